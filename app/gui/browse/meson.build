gui_sources += files(
  'browse-view.c',
)

gui_sources += gnome.compile_resources('browse-resources', 'browse.gresource.xml',
  c_name: 'svl_browse',
)
