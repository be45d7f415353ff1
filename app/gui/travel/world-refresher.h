/* Brings the weights and doors of the journey's world up to date: from its project with the action
 * "refresh", and from a trace with "measure", or "measure-from" which takes the path. It also has
 * the notice of what an import could not follow. */

#pragma once

#include "inspect/travel/journey.h"
#include "shell/view-part.h"
#include "widgets/notice.h"

#define SVL_TYPE_WORLD_REFRESHER (svl_world_refresher_get_type ())
G_DECLARE_FINAL_TYPE (SvlWorldRefresher, svl_world_refresher, SVL, WORLD_REFRESHER, SvlViewPart)

/* @warnings is a widget of @view. */
SvlWorldRefresher *svl_world_refresher_new (SvlView *view,
                                            SvlJourney *journey,
                                            SvlNotice *warnings);

void svl_world_refresher_hide_problems (SvlWorldRefresher *self);
