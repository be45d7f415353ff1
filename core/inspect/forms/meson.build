inspect_sources += files(
  'form-costs.c',
)
