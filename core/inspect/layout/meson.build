inspect_sources += files(
  'treemap.c',
  'weight-tree.c',
)
