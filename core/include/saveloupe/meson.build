public_headers = files(
  'error.h',
  'macros.h',
  'saveloupe.h',
)

install_headers(public_headers, subdir: 'saveloupe')
