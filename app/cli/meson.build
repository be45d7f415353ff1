cli_sources = files(
  'cli.c',
  'main.c',
  'progress-line.c',
  'table.c',
)

saveloupe_cli = executable('saveloupe-cli', cli_sources, dependencies: inspect_dep, install: true)
