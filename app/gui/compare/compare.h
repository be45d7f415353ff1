/* Compare mode: the session's save, as the new one, against an old one. It follows edits, and adds
 * its marks, its bar and its part of the selection pane to Browse.
 *
 * It emits "changed" when there is another comparison or none, and "moved" when another difference
 * is the current one. */

#pragma once

#include "inspect/compare/growth.h"
#include "shell/view.h"

#define SVL_TYPE_COMPARE (svl_compare_get_type ())
G_DECLARE_FINAL_TYPE (SvlCompare, svl_compare, SVL, COMPARE, GObject)

/* Attaches one to the session of @view, to which it adds its actions and menu items. */
SvlCompare *svl_compare_attach (SvlView *view);

SvlSession *svl_compare_get_session (SvlCompare *self);

/* These three give NULL while nothing is compared. Just after an edit, the last two are still those
 * of the revision before. */
const char *svl_compare_get_name (SvlCompare *self);
SvlComparison *svl_compare_get_comparison (SvlCompare *self);
SvlGrowth *svl_compare_get_growth (SvlCompare *self);

guint svl_compare_get_n_ignored (SvlCompare *self);

/* The differences at the selected node or within it. */
SvlDifferenceRange svl_compare_find_selected (SvlCompare *self);

/* The position of the difference that is shown for the selected node, or SVL_NO_INDEX. */
guint32 svl_compare_get_current (SvlCompare *self);
void svl_compare_go_to (SvlCompare *self, guint32 position);
