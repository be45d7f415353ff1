inspect_deps = [
  core_dep,
  dependency('libarchive', include_type: 'system'),
  dependency('libdeflate', include_type: 'system'),
  dependency('liblz4', include_type: 'system'),
  dependency('liblzma', include_type: 'system'),
  cc.find_library('bz2', has_headers: 'bzlib.h'),
  dependency('nettle', include_type: 'system'),
  dependency('yaml-0.1', include_type: 'system'),
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
]

inspect_sources = program_sources
subdir('archive')
subdir('browse')
subdir('compare')
subdir('digests')
subdir('edit')
subdir('formats')
subdir('forms')
subdir('layout')
subdir('nested')
subdir('opening')
subdir('patches')
subdir('paths')
subdir('profile')
subdir('projects')
subdir('references')
subdir('repair')
subdir('report')
subdir('rules')
subdir('saves')
subdir('scan')
subdir('search')
subdir('sizes')
subdir('source')
subdir('tables')
subdir('travel')
subdir('wrappers')

inspect_lib = static_library('saveloupe-inspect', inspect_sources,
  dependencies: inspect_deps,
  gnu_symbol_visibility: 'hidden',
)
inspect_dep = declare_dependency(link_with: inspect_lib, dependencies: inspect_deps)
