inspect_sources += files(
)
