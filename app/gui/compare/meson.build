gui_sources += files(
  'compare-addin.c',
  'compare-bar.c',
  'compare-job.c',
  'compare-mode.c',
  'compare-pane.c',
  'compare-take.c',
  'compare.c',
  'ignore-form.c',
  'old-saves.c',
)

gui_sources += gnome.compile_resources('compare-resources', 'compare.gresource.xml',
  c_name: 'svl_compare',
)
