core_sources += files(
  'xml-format.c',
  'xml-judge.c',
  'xml-layout.c',
  'xml-names.c',
  'xml-parse.c',
  'xml-scanner.c',
  'xml-writer.c',
)
