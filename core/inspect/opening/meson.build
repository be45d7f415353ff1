inspect_sources += files(
  'attempt.c',
  'candidates.c',
  'envelope.c',
  'head.c',
  'reading.c',
  'rewrap.c',
  'secret.c',
  'sums.c',
)
