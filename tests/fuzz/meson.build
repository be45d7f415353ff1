# Each name stands for fuzz-NAME.c, with its kept inputs in inputs/NAME.
fuzz_targets = [
  'binary',
  'code',
  'formats',
  'godot',
  'listfile',
  'media',
  'query',
  'route',
  'rules',
  'save',
  'text',
  'tiled',
  'trace',
  'unity',
  'world',
]

foreach name : fuzz_targets
  source = 'fuzz-@0@.c'.format(name)

  replay = executable('replay-' + name, source, 'replay.c',
    c_args: '-DFUZZ_INPUTS="@0@"'.format(meson.current_source_dir() / 'inputs' / name),
    dependencies: support_dep,
    build_by_default: false,
  )
  test('replay-' + name, replay, suite: 'fuzz', protocol: 'tap', env: test_env, timeout: 300)

  if cc.get_id() == 'clang'
    executable('fuzz-' + name, source, 'abort.c',
      link_args: '-fsanitize=fuzzer',
      dependencies: support_dep,
      build_by_default: false,
    )
  endif
endforeach
