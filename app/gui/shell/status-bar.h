/* The line at the foot of the window: the file in front, and the work under way. */

#pragma once

#include "shell/view.h"

#define SVL_TYPE_STATUS_BAR (svl_status_bar_get_type ())
G_DECLARE_FINAL_TYPE (SvlStatusBar, svl_status_bar, SVL, STATUS_BAR, GtkBox)

void svl_status_bar_set_jobs (SvlStatusBar *self, SvlJobs *jobs);

/* The view whose file is in front, or NULL if the window holds none. */
void svl_status_bar_set_view (SvlStatusBar *self, SvlView *view);

/* The panes that can be shown and hidden just now. */
void svl_status_bar_set_panes (SvlStatusBar *self, SvlPanes panes);
