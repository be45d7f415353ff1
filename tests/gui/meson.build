harness_lib = static_library('test-harness', 'harness.c',
  dependencies: [support_dep, gui_deps],
  build_by_default: false,
)
harness_dep = declare_dependency(link_with: harness_lib, dependencies: [support_dep, gui_dep])

# Runs the program that is its argument on a display and a bus of its own.
on_display = find_program('on-display')

# Each name stands for test-NAME.c, and runs as gui-NAME.
gui_tests = [
  'assets',
  'forms',
  'load',
  'references-view',
  'repair',
  'compare-mode',
  'scenes-view',
  'sizes-view',
  'table',
]

foreach name : gui_tests
  program = executable('test-' + name, 'test-@0@.c'.format(name),
    dependencies: harness_dep,
    build_by_default: false,
  )
  test('gui-' + name, on_display,
    args: program,
    suite: 'gui',
    protocol: 'tap',
    env: test_env,
    depends: compiled_schemas,
    timeout: 600,
  )
endforeach
