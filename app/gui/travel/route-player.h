/* Moves the journey along its route. It has the actions of SvlPlaybackControls, and stops when the
 * view goes out of sight or another world is opened. */

#pragma once

#include "inspect/travel/journey.h"
#include "shell/view-part.h"
#include "widgets/ticker.h"

#define SVL_TYPE_ROUTE_PLAYER (svl_route_player_get_type ())
G_DECLARE_FINAL_TYPE (SvlRoutePlayer, svl_route_player, SVL, ROUTE_PLAYER, SvlViewPart)

SvlRoutePlayer *svl_route_player_new (SvlView *view, SvlJourney *journey);

SvlTicker *svl_route_player_get_ticker (SvlRoutePlayer *self);
void svl_route_player_pause (SvlRoutePlayer *self);
