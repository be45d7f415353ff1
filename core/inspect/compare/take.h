/* Takes differences back from the old save into the new one, as one edit.
 *
 * An entity is never left in two places or in none. So taking what holds an entity that moved takes
 * that entity too, whole, and taking a move restores the container that it came from. */

#pragma once

#include "inspect/compare/comparison.h"

typedef struct _SvlTake SvlTake;

SvlTake *svl_take_new (SvlComparison *comparison);
void svl_take_free (SvlTake *take);

void svl_take_add (SvlTake *take, const SvlDifference *difference);

/* Adds all that makes @node, of the new save, what it is in the old one. */
void svl_take_add_node (SvlTake *take, SvlNode node);

/* The references that resolve now, in their own save, and would dangle afterwards. @example, if
 * there are any, gets the path of one. */
guint32 svl_take_count_dangling (const SvlTake *take, char **example);

/* Returns the new save's next revision. */
SvlDocument *svl_take_apply (const SvlTake *take, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlTake, svl_take_free)
