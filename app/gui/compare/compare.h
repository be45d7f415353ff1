/* The session's save, as the new one, against an old one. It follows edits and the selection.
 *
 * Its read-only properties:
 *   "comparison"  Notified when there is another, or none.
 *   "current"     See svl_compare_get_current(). Notified after that, and with each selection.
 *   "active"      Whether there is an old save, even if it has yet to be compared. */

#pragma once

#include "inspect/compare/growth.h"
#include "shell/session.h"

#define SVL_TYPE_COMPARE (svl_compare_get_type ())
G_DECLARE_FINAL_TYPE (SvlCompare, svl_compare, SVL, COMPARE, GObject)

/* @session outlives it. */
SvlCompare *svl_compare_new (SvlSession *session);
SvlSession *svl_compare_get_session (SvlCompare *self);

/* @name ends sentences such as "3 changes since …". */
void svl_compare_start (SvlCompare *self, SvlDocument *old, const char *name);
/* Also forgets the ignored patterns. */
void svl_compare_stop (SvlCompare *self);
/* NULL unless it is active. */
SvlDocument *svl_compare_get_old (SvlCompare *self);

/* These give NULL while nothing is compared. Just after an edit, all but the first are still those
 * of the revision before. */
const char *svl_compare_get_name (SvlCompare *self);
SvlComparison *svl_compare_get_comparison (SvlCompare *self);
SvlGrowth *svl_compare_get_growth (SvlCompare *self);
/* The nodes that have differences. */
GArray *svl_compare_get_places (SvlCompare *self);

guint32 svl_compare_count_differences (SvlCompare *self);
const SvlDifference *svl_compare_get_difference (SvlCompare *self, guint32 position);
/* Whether @node, which may be SVL_NO_NODE, is in the revision that was compared. */
gboolean svl_compare_has_node (SvlCompare *self, SvlNode node);

/* Leaves what @pattern matches out of the comparison, or for NULL nothing any more. */
void svl_compare_ignore (SvlCompare *self, const char *pattern);
guint svl_compare_get_n_ignored (SvlCompare *self);

/* The differences at the selected node or within it. */
SvlDifferenceRange svl_compare_find_selected (SvlCompare *self);

/* The position of the difference that is shown for the selected node, or SVL_NO_INDEX. */
guint32 svl_compare_get_current (SvlCompare *self);
void svl_compare_go_to (SvlCompare *self, guint32 position);
