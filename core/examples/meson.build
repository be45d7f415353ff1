# It links the shared library, and sees only the public headers, as any game does.
island = executable('island',
  'main.c',
  'play.c',
  'saving.c',
  'scenes.c',
  dependencies: saveloupe_dep,
  build_by_default: not meson.is_subproject(),
)
