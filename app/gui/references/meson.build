gui_sources += files(
  'references-view.c',
)

gui_sources += gnome.compile_resources('references-resources', 'references.gresource.xml',
  c_name: 'svl_references',
)
