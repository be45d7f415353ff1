inspect_sources += files(
  'fields.c',
  'outline.c',
  'records.c',
  'section-lookup.c',
  'sort-keys.c',
  'summary.c',
  'tree-filter.c',
)
