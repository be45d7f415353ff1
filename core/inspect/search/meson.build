inspect_sources += files(
  'search.c',
)
