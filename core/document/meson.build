core_sources += files(
  'history.c',
)
