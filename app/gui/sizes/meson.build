gui_sources += files(
  'advice-row.c',
  'exporter.c',
  'forms-page.c',
  'pattern-table.c',
  'picking.c',
  'sizes-view.c',
)

gui_sources += gnome.compile_resources('sizes-resources', 'sizes.gresource.xml',
  c_name: 'svl_sizes',
)
