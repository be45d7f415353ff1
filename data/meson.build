subdir('icons')

install_subdir('recorder', install_dir: pkgdatadir)
install_subdir('rules', install_dir: pkgdatadir)
install_subdir('samples', install_dir: pkgdatadir)

schema = files(app_id + '.gschema.xml')
install_data(schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: schema)

install_man('man/saveloupe.1', 'man/saveloupe-cli.1')
install_data('saveloupe-cli.bash',
  rename: 'saveloupe-cli',
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)
install_subdir('docs',
  strip_directory: true,
  install_dir: get_option('datadir') / 'doc' / meson.project_name(),
)
