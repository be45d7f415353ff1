inspect_sources += files(
  'aes.c',
  'codecs.c',
  'compression.c',
  'fastlz.c',
  'godot-blocks.c',
  'godot-cipher.c',
  'inflate.c',
  'lz-string.c',
  'lzw.c',
  'percent.c',
  'utf8-bytes.c',
  'xor.c',
)
