inspect_sources += files(
  'repair.c',
  'resume.c',
  'take-missing.c',
  'tear.c',
)
