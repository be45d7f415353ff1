core_sources += files(
  'binary.c',
  'decoder.c',
  'dictionary.c',
  'encode-document.c',
  'encoder.c',
  'header.c',
  'packer.c',
  'pool.c',
  'printer.c',
  'resume.c',
  'seal.c',
  'value.c',
)
