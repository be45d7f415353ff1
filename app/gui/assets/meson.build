gui_sources += files(
  'asset-details.c',
  'asset-table.c',
  'assets-pane.c',
  'findings.c',
  'thumbnail.c',
  'thumbnails.c',
)

gui_sources += gnome.compile_resources('assets-resources', 'assets.gresource.xml',
  c_name: 'svl_assets',
)
