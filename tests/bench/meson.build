has_cpp = add_languages('cpp', native: false, required: false)
msgpack_dep = dependency('msgpack', 'msgpack-c', include_type: 'system', required: false, disabler: true)
flatbuffers_dep = dependency('flatbuffers', include_type: 'system', required: false)
flatc = find_program('flatc', required: false)
if has_cpp and flatbuffers_dep.found() and flatc.found()
  flat_header = custom_target(
    input: 'creature.fbs',
    output: 'creature_generated.h',
    command: [flatc, '--cpp', '-o', '@OUTDIR@', '@INPUT@'],
  )
  flat_rival_dep = declare_dependency(
    sources: ['binary-rival-flat.cpp', flat_header],
    dependencies: flatbuffers_dep,
    compile_args: ['-DHAVE_FLATBUFFERS', '-Wno-missing-field-initializers'],
  )
else
  flat_rival_dep = []
endif

# What a benchmark runs beside saveloupe-cli.
bench_env = test_env
bench_programs = [saveloupe_cli]
open_rival_deps = [
  dependency('pugixml', include_type: 'system', required: false),
  dependency('simdjson', include_type: 'system', required: false),
]
if has_cpp and open_rival_deps[0].found() and open_rival_deps[1].found()
  open_rivals = executable('open-rivals', 'open-rivals.cpp',
    dependencies: open_rival_deps,
    build_by_default: false,
  )
  bench_env.set('SAVELOUPE_OPEN_RIVALS', open_rivals.full_path())
  bench_programs += open_rivals
endif

against_info_dep = declare_dependency(sources: 'against-info.c')

# Each name stands for bench-NAME.c, with what it needs beside the core.
benchmarks = {
  'binary': declare_dependency(sources: 'binary-rivals.c', dependencies: [msgpack_dep, flat_rival_dep]),
  'compare': [],
  'formats': declare_dependency(
    sources: [
      'formats-engines.c',
      'formats-nbt.c',
      'formats-packed.c',
      'formats-text.c',
    ],
    dependencies: msgpack_dep,
  ),
  'growth': [],
  'loading': [],
  'open': [],
  'projects': [],
  'queries': [],
  'refs': against_info_dep,
  'scenes': [],
  'sizes': against_info_dep,
  'traces': [],
}

foreach name, dependencies : benchmarks
  program = executable('bench-' + name, 'bench-@0@.c'.format(name),
    dependencies: [support_dep, dependencies],
    build_by_default: false,
  )
  benchmark(name, program, env: bench_env, timeout: 900, depends: bench_programs)
endforeach

# These drive the window.
foreach name : ['scenes-window', 'trace-window', 'window']
  program = executable('bench-' + name, 'bench-@0@.c'.format(name), 'stalls.c',
    dependencies: harness_dep,
    build_by_default: false,
  )
  benchmark(name, on_display, args: program, env: test_env, depends: compiled_schemas, timeout: 900)
endforeach
