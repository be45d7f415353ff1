core_sources += files(
  'backups.c',
  'bake.c',
  'binary-save.c',
  'damage.c',
  'encoding.c',
  'folder-list.c',
  'folder.c',
  'forms.c',
  'identify.c',
  'save-file.c',
  'unwrapper.c',
)
