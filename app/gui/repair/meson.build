gui_sources += files('repair-dialog.c')

gui_sources += gnome.compile_resources('repair-resources', 'repair.gresource.xml',
  c_name: 'svl_repair',
)
