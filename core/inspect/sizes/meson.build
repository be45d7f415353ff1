inspect_sources += files(
  'advice.c',
  'advise-pairs.c',
  'advise-repeats.c',
  'advise-text.c',
  'measurement.c',
  'sizes.c',
)
