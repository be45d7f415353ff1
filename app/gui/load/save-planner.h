/* Works out, on a worker, how to measure a load of the session's save. It emits "planned" when it
 * has a plan or an error. */

#pragma once

#include "inspect/profile/measure.h"
#include "shell/view-part.h"

#define SVL_TYPE_SAVE_PLANNER (svl_save_planner_get_type ())
G_DECLARE_FINAL_TYPE (SvlSavePlanner, svl_save_planner, SVL, SAVE_PLANNER, SvlViewPart)

SvlSavePlanner *svl_save_planner_new (SvlView *view);

/* Does nothing without a save, or if the work is done or under way. */
void svl_save_planner_start (SvlSavePlanner *self);

/* Drops the result, and any work on it. */
void svl_save_planner_forget (SvlSavePlanner *self);

/* Both are NULL until "planned". */
SvlMeasurePlan *svl_save_planner_get_plan (SvlSavePlanner *self);
const GError *svl_save_planner_get_error (SvlSavePlanner *self);
