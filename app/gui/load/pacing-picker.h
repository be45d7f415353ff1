/* Chooses the schedule of a load, and the budget of a frame. It emits "schedule-changed", and
 * "budget-changed", which also brings the schedule that keeps a budget. */

#pragma once

#include <adwaita.h>

#include "inspect/profile/playback.h"

#define SVL_TYPE_PACING_PICKER (svl_pacing_picker_get_type ())
G_DECLARE_FINAL_TYPE (SvlPacingPicker, svl_pacing_picker, SVL, PACING_PICKER, GtkBox)

/* Goes back to how a trace was recorded, or for a save to the budget. It emits nothing. */
void svl_pacing_picker_reset (SvlPacingPicker *self, gboolean is_trace);

void svl_pacing_picker_set_schedule (SvlPacingPicker *self, SvlSchedule schedule);

/* NULL for a trace as it was recorded. It lasts until the next call. */
const SvlPacing *svl_pacing_picker_get_pacing (SvlPacingPicker *self);
double svl_pacing_picker_get_budget (SvlPacingPicker *self);
