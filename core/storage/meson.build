core_sources += files(
  'backups.c',
  'damage.c',
  'encoding.c',
  'identify.c',
  'save-file.c',
  'unwrapper.c',
)
