inspect_sources += files(
  'csv-header.c',
  'csv.c',
  'world-csv.c',
  'world-open.c',
)
