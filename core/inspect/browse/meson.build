inspect_sources += files(
  'sort-keys.c',
)
