core_sources += files(
  'listfile.c',
  'scalar.c',
)
