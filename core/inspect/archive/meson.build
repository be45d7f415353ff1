inspect_sources += files(
  'zip.c',
)
