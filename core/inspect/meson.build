inspect_deps = [
  core_dep,
  dependency('libarchive', include_type: 'system'),
  dependency('yaml-0.1', include_type: 'system'),
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
]

inspect_sources = []
subdir('archive')
subdir('browse')
subdir('profile')
subdir('compare')
subdir('digests')
subdir('forms')
subdir('layout')
subdir('projects')
subdir('references')
subdir('rules')
subdir('repair')
subdir('search')
subdir('travel')
subdir('sizes')

inspect_lib = static_library('saveloupe-inspect', inspect_sources, dependencies: inspect_deps)
inspect_dep = declare_dependency(link_with: inspect_lib, dependencies: inspect_deps)
