inspect_sources += files(
  'digests.c',
)
