public_headers = files(
  'clock.h',
  'error.h',
  'macros.h',
  'saveloupe.h',
  'scenes.h',
  'trace.h',
  'world.h',
)

install_headers(public_headers, subdir: 'saveloupe')
