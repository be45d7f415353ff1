/* The commands of the Route menu that open, make and save the journey's route, and export its
 * steps. The action "take-route" takes the path of a route or a trace. */

#pragma once

#include "travel/game-follower.h"

#define SVL_TYPE_ROUTE_MENU (svl_route_menu_get_type ())
G_DECLARE_FINAL_TYPE (SvlRouteMenu, svl_route_menu, SVL, ROUTE_MENU, SvlViewPart)

SvlRouteMenu *svl_route_menu_new (SvlView *view, SvlJourney *journey, SvlGameFollower *follower);

/* Reads a route or a trace on a worker. @path may be NULL, which does nothing. */
void svl_route_menu_open (SvlRouteMenu *self, const char *path);
