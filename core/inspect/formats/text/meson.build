inspect_sources += files(
  'blocks.c',
  'line-layout.c',
  'read-back.c',
  'scanner.c',
  'words.c',
)
