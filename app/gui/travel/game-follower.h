/* Takes the journey's route from a game while it runs, and shows the game's memory beside the
 * simulation's. */

#pragma once

#include "inspect/travel/journey.h"
#include "load/memory-chart.h"
#include "shell/view-part.h"
#include "widgets/notice.h"

#define SVL_TYPE_GAME_FOLLOWER (svl_game_follower_get_type ())
G_DECLARE_FINAL_TYPE (SvlGameFollower, svl_game_follower, SVL, GAME_FOLLOWER, SvlViewPart)

/* @memory and @warnings are widgets of @view. */
SvlGameFollower *svl_game_follower_new (SvlView *view,
                                        SvlJourney *journey,
                                        SvlMemoryChart *memory,
                                        SvlNotice *warnings);

/* For a route that was read from a trace which stops short. It shows @damage, and takes that back
 * if a game turns out to be still writing the trace. */
void svl_game_follower_watch (SvlGameFollower *self, const char *path, const char *damage);
