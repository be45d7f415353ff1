cli_sources = files(
  'cli.c',
  'editing.c',
  'find.c',
  'get.c',
  'info.c',
  'insert.c',
  'ls.c',
  'main.c',
  'matches.c',
  'progress-line.c',
  'remove.c',
  'save-options.c',
  'set.c',
  'plan.c',
  'progress-line.c',
  'scenes.c',
  'simulate.c',
  'table.c',
  'travel-options.c',
)

saveloupe_cli = executable('saveloupe-cli', cli_sources, dependencies: inspect_dep, install: true)
