#include "travel/roles.h"

enum {
  BLUE = 0,
  GREEN = 2,
  PURPLE = 3,
  TEAL = 6,
};

static SvlRoleColors
get_tinted (const SvlPalette *palette, guint hue)
{
  return (SvlRoleColors){ palette->fills[hue], palette->series[hue], palette->text,
                          svl_color_mix (palette->fills[hue], palette->text, 0.8) };
}

SvlRoleColors
svl_get_role_colors (const SvlPalette *palette, SvlSceneRole role)
{
  switch (role) {
  case SVL_ROLE_CURRENT:
    return (SvlRoleColors){ palette->series[BLUE], palette->series[BLUE], palette->background,
                            palette->background };
  case SVL_ROLE_PINNED:
    return get_tinted (palette, PURPLE);
  case SVL_ROLE_PRELOADING:
  case SVL_ROLE_PRELOADED:
    return get_tinted (palette, TEAL);
  case SVL_ROLE_CACHED:
    return get_tinted (palette, GREEN);
  case SVL_ROLE_UNLOADED:
  default:
    return (SvlRoleColors){ palette->background, svl_color_mix (palette->grid, palette->text, 0.2),
                            palette->dim_text, palette->dim_text };
  }
}

guint
svl_moment_get_next_victim (const SvlMoment *moment)
{
  return moment->queue->len > 0 ? g_array_index (moment->queue, SvlStanding, 0).scene
                                : SVL_NO_SCENE;
}
