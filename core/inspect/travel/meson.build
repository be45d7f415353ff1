inspect_sources += files(
  'csv-header.c',
  'csv.c',
  'explain.c',
  'figures.c',
  'plan.c',
  'route-file.c',
  'route.c',
  'simulation.c',
  'steps-csv.c',
  'weights.c',
  'world-csv.c',
  'world-open.c',
)
