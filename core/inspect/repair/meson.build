inspect_sources += files(
  'alignment.c',
  'gaps.c',
  'mend-text.c',
  'repair.c',
  'repaired-copy.c',
  'reseal.c',
  'resume.c',
  'summary.c',
  'take-missing.c',
  'tear.c',
)
