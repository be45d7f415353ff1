gui_sources += files(
  'compare-actions.c',
  'compare-bar.c',
  'compare-job.c',
  'compare-pane.c',
  'compare-questions.c',
  'compare-take.c',
  'compare.c',
)

gui_sources += gnome.compile_resources('compare-resources', 'compare.gresource.xml',
  c_name: 'svl_compare',
)
