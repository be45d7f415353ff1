gui_sources += files(
  'addin.c',
  'application.c',
  'edits.c',
  'jobs.c',
  'playback-keys.c',
  'recent-files.c',
  'revision.c',
  'samples.c',
  'selection-pane.c',
  'session.c',
  'sidebar.c',
  'start-page.c',
  'status-bar.c',
  'value-editor.c',
  'view.c',
  'window-actions.c',
  'window-open.c',
  'window.c',
)

gui_sources += gnome.compile_resources('shell-resources', 'shell.gresource.xml',
  c_name: 'svl_shell',
)
