core_sources += files(
  'builder.c',
  'json-parse.c',
  'json-syntax.c',
  'parser.c',
  'wrapper-base64.c',
  'wrapper-charset.c',
  'wrapper-deflate.c',
  'wrapper.c',
  'xml-parse.c',
  'xml-scanner.c',
  'xml-syntax.c',
)

subdir('binary')
