inspect_sources += files(
  'comparison.c',
  'growth.c',
  'match-distance.c',
  'match-entities.c',
  'match-items.c',
  'matching.c',
  'take-edit.c',
  'take.c',
)
