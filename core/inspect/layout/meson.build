inspect_sources += files(
  'graph.c',
  'graphviz.c',
  'treemap.c',
  'weight-tree.c',
)
