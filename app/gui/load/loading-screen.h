/* The load as a player would see it, with the counts of what has come back. */

#pragma once

#include <adwaita.h>

#include "load/player.h"

#define SVL_TYPE_LOADING_SCREEN (svl_loading_screen_get_type ())
G_DECLARE_FINAL_TYPE (SvlLoadingScreen, svl_loading_screen, SVL, LOADING_SCREEN, AdwBin)

void svl_loading_screen_set_player (SvlLoadingScreen *self, SvlLoadPlayer *player);
