# A sanitized library cannot be linked into a plain program.
if get_option('b_sanitize') == 'none'
  foreach name : ['installed', 'subproject']
    test('library-' + name, find_program('test-' + name),
      suite: 'install',
      protocol: 'tap',
      env: test_env,
      timeout: 900,
    )
  endforeach
endif
