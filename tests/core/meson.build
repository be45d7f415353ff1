# Each name stands for test-NAME.c.
core_tests = [
  'binary-damage',
  'binary-format',
  'compare',
  'example',
  'levels',
  'listfile',
  'load-contents',
  'load-schedules',
  'measure',
  'edit',
  'parser',
  'path',
  'project-godot',
  'project-media',
  'project-refresh',
  'project-tiled',
  'project-unity',
  'recorders',
  'records',
  'rescheduling',
  'saving',
  'scene-assets',
  'repair',
  'safe-write',
  'save-file',
  'sizes',
  'timeline',
  'trace-reading',
  'trace-writing',
  'treemap',
]

foreach name : core_tests
  program = executable('test-' + name, 'test-@0@.c'.format(name),
    dependencies: support_dep,
    build_by_default: false,
  )
  test(name, program, suite: 'core', protocol: 'tap', env: test_env, timeout: 300, depends: island)
endforeach
