/* How a scene's place in memory looks, on the map and in the memory bar alike. */

#pragma once

#include "inspect/travel/simulation.h"
#include "widgets/palette.h"

typedef struct {
  GdkRGBA fill;
  GdkRGBA border;
  GdkRGBA text;
  GdkRGBA dim_text;
} SvlRoleColors;

SvlRoleColors svl_get_role_colors (const SvlPalette *palette, SvlSceneRole role);

/* The scene that would be evicted next, or SVL_NO_SCENE. */
guint svl_moment_get_next_victim (const SvlMoment *moment);
