inspect_sources += files(
  'zip-splice.c',
  'zip.c',
)
