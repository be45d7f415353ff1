core_sources += files(
  'buffer.c',
  'error.c',
  'file.c',
  'json-writer.c',
  'progress.c',
  'safe-write.c',
  'text-file.c',
  'text.c',
  'units.c',
  'xml-file.c',
)
