inspect_sources += files(
  'profile.c',
)
