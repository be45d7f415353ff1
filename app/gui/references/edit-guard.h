/* Keeps edits from breaking references unawares. It asks before any is left dangling, lets them
 * follow a new id, and gives a duplicate fresh ids. An edit waits for the analysis if it must. */

#pragma once

#include "references/tracker.h"
#include "shell/addin.h"

#define SVL_TYPE_EDIT_GUARD (svl_edit_guard_get_type ())
G_DECLARE_FINAL_TYPE (SvlEditGuard, svl_edit_guard, SVL, EDIT_GUARD, GObject)

/* Questions go over the window of @parent. */
SvlEditGuard *svl_edit_guard_new (SvlReferenceTracker *tracker, GtkWidget *parent);

/* As an addin's `take_over` and `approve`. */
gboolean svl_edit_guard_take_over (SvlEditGuard *self, const SvlEditRequest *request);
gboolean svl_edit_guard_approve (SvlEditGuard *self,
                                 const SvlEditRequest *request,
                                 const SvlEditResult *result);
