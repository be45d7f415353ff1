inspect_sources += files(
  'json-lines.c',
  'json-series.c',
  'series.c',
  'xml-series.c',
)
