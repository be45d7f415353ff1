gui_sources += files(
  'load-view.c',
)

gui_sources += gnome.compile_resources('load-resources', 'load.gresource.xml',
  c_name: 'svl_load',
)
