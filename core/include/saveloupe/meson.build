public_headers = files(
  'clock.h',
  'error.h',
  'listfile.h',
  'load.h',
  'macros.h',
  'members.h',
  'record.h',
  'save.h',
  'saveloupe.h',
  'scenes.h',
  'schedule.h',
  'store.h',
  'trace.h',
  'world.h',
)

install_headers(public_headers, subdir: 'saveloupe')
