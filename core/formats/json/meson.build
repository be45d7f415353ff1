core_sources += files(
  'json-format.c',
  'json-parse.c',
  'json-scanner.c',
  'json-tree-writer.c',
)
