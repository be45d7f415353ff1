gui_sources += files(
  'advice-row.c',
  'backup-picker.c',
  'canvas-input.c',
  'canvas.c',
  'cell.c',
  'dialogs.c',
  'drawing.c',
  'meter.c',
  'notice.c',
  'options.c',
  'palette.c',
  'plain-text.c',
  'rows.c',
  'sorting.c',
  'table.c',
  'treemap-input.c',
  'treemap-paint.c',
  'treemap.c',
)

gui_sources += gnome.compile_resources('widgets-resources', 'widgets.gresource.xml',
  c_name: 'svl_widgets',
)
