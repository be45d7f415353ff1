core_sources += files(
  'scene.c',
  'world-copy.c',
  'world-reader.c',
  'world-writer.c',
  'world.c',
)
