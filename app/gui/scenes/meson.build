gui_sources += files(
  'scenes-view.c',
)

gui_sources += gnome.compile_resources('scenes-resources', 'scenes.gresource.xml',
  c_name: 'svl_scenes',
)
