inspect_sources += files(
  'repair.c',
  'repaired-copy.c',
  'resume.c',
  'take-missing.c',
  'tear.c',
)
