gui_sources += files(
  'chart.c',
  'frame-chart.c',
  'frame-details.c',
  'load-actions.c',
  'load-files.c',
  'load-tables.c',
  'load-view.c',
  'loading-screen.c',
  'painter.c',
  'phrases.c',
  'player.c',
  'schedule-list.c',
  'timeline-chart.c',
)

gui_sources += gnome.compile_resources('load-resources', 'load.gresource.xml',
  c_name: 'svl_load',
)
