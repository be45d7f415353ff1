/* The base of a piece of a view that is no widget: it has some of the view's actions and jobs, and
 * state of its own. The view owns it, and lets go of it when it is disposed. */

#pragma once

#include "shell/view.h"
#include "widgets/notice.h"

#define SVL_TYPE_VIEW_PART (svl_view_part_get_type ())
G_DECLARE_DERIVABLE_TYPE (SvlViewPart, svl_view_part, SVL, VIEW_PART, GObject)

struct _SvlViewPartClass {
  GObjectClass parent_class;
};

/* For the constructor of a part of @type. */
gpointer svl_view_part_new (GType type, SvlView *view);

/* Each of the rest takes any part. */

SvlView *svl_view_part_get_view (gpointer self);
SvlSession *svl_view_part_get_session (gpointer self);
SvlJobs *svl_view_part_get_jobs (gpointer self);

/* Adds actions to the view's, whose callbacks get the part as their data. */
void svl_view_part_add_actions (gpointer self, const GActionEntry *entries, gsize n_entries);

/* Adds a warning that can be dismissed to the notices of @view, which owns it. It starts hidden. */
SvlNotice *svl_view_add_warning_notice (SvlView *view);
