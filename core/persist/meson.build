core_sources += files(
  'binary-entries.c',
  'binary-input.c',
  'listfile.c',
)
