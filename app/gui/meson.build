gui_deps = [
  inspect_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('gtksourceview-5', version: '>= 5.4', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  declare_dependency(
    include_directories: include_directories('.'),
    compile_args: [
      '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
      '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
      '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
      '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
    ],
  ),
]

gui_sources = [icon_resources]
subdir('widgets')
subdir('shell')
subdir('browse')
subdir('repair')
subdir('compare')
subdir('sizes')
subdir('references')
subdir('load')
subdir('assets')
subdir('travel')

# The tests link this too. It is linked whole, since nothing refers to the resources by name.
gui_lib = static_library('saveloupe-gui', gui_sources, dependencies: gui_deps)
gui_dep = declare_dependency(link_whole: gui_lib, dependencies: gui_deps)

saveloupe_gui = executable('saveloupe', 'main.c', program_resources,
  dependencies: gui_dep,
  win_subsystem: 'windows',
  install: true,
)
