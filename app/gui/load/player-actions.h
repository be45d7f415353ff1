/* The commands on the load that a player has: those of SvlPlaybackControls, "reveal" for the
 * selected section, and "export", or "export-to" which takes the path. */

#pragma once

#include "load/player.h"
#include "shell/view-part.h"

#define SVL_TYPE_PLAYER_ACTIONS (svl_player_actions_get_type ())
G_DECLARE_FINAL_TYPE (SvlPlayerActions, svl_player_actions, SVL, PLAYER_ACTIONS, SvlViewPart)

SvlPlayerActions *svl_player_actions_new (SvlView *view, SvlLoadPlayer *player);
