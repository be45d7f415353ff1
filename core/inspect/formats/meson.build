inspect_sources += files(
  'mending.c',
  'numbers.c',
  'read-back.c',
  'relatives.c',
  'tools-catalogue.c',
)

subdir('bson')
subdir('cbor')
subdir('godot-binary')
subdir('godot-text')
subdir('gvas')
subdir('ini')
subdir('json')
subdir('ksp')
subdir('lua')
subdir('marshal')
subdir('msgpack')
subdir('nbt')
subdir('nrbf')
subdir('packed')
subdir('paradox')
subdir('pickle')
subdir('series')
subdir('text')
subdir('xml')
subdir('yaml')
