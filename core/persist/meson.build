core_sources += files(
  'listfile.c',
)
