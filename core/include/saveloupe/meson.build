public_headers = files(
  'clock.h',
  'error.h',
  'macros.h',
  'saveloupe.h',
  'trace.h',
)

install_headers(public_headers, subdir: 'saveloupe')
