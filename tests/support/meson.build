support_lib = static_library('test-support',
  files(
    'against-info.c',
    'bench.c',
    'binary.c',
    'documents.c',
    'links.c',
    'run-cli.c',
    'sample-project.c',
    'sample-save.c',
    'scratch.c',
    'toy-game.c',
    'traces.c',
    'worlds.c',
  ),
  include_directories: include_directories('..'),
  dependencies: inspect_dep,
  build_by_default: false,
)
support_dep = declare_dependency(
  link_with: support_lib,
  include_directories: include_directories('..'),
  dependencies: inspect_dep,
)
