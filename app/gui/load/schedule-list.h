/* The three schedules side by side. Activating one sets the action "load.schedule". */

#pragma once

#include <adwaita.h>

#include "inspect/profile/playback.h"
#include "shell/jobs.h"

#define SVL_TYPE_SCHEDULE_LIST (svl_schedule_list_get_type ())
G_DECLARE_FINAL_TYPE (SvlScheduleList, svl_schedule_list, SVL, SCHEDULE_LIST, AdwBin)

/* Drops the figures, and any work on them. */
void svl_schedule_list_clear (SvlScheduleList *self, SvlJobs *jobs);

/* Works the figures out in the background. */
void svl_schedule_list_compare (SvlScheduleList *self,
                                SvlJobs *jobs,
                                SvlPlayback *playback,
                                double budget_ms);

/* Marks the schedule that is shown, or none for NULL. */
void svl_schedule_list_set_current (SvlScheduleList *self, const SvlPacing *pacing);
