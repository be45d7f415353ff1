gui_sources += files(
  'diagram-paint.c',
  'edit-guard.c',
  'list-sources.c',
  'list.c',
  'mending.c',
  'questions.c',
  'reference-lists.c',
  'references-actions.c',
  'references-addin.c',
  'references-pane.c',
  'references-view.c',
  'rule-actions.c',
  'screening.c',
  'tracker.c',
  'verdict-bar.c',
)

gui_sources += gnome.compile_resources('references-resources', 'references.gresource.xml',
  c_name: 'svl_references',
)
