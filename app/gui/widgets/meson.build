gui_sources += files(
  'cell.c',
  'dialogs.c',
  'notice.c',
  'palette.c',
  'rows.c',
  'sorting.c',
  'table.c',
)

gui_sources += gnome.compile_resources('widgets-resources', 'widgets.gresource.xml',
  c_name: 'svl_widgets',
)
