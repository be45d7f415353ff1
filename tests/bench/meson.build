# Each name stands for bench-NAME.c, with what it needs beside the core.
benchmarks = {
  'projects': [],
}

foreach name, dependencies : benchmarks
  program = executable('bench-' + name, 'bench-@0@.c'.format(name),
    dependencies: [support_dep, dependencies],
    build_by_default: false,
  )
  benchmark(name, program, env: test_env, timeout: 900, depends: saveloupe_cli)
endforeach
