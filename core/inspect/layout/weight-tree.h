/* A tree of weights, such as bytes by path pattern or by asset. Immutable and counted. */

#pragma once

#include <glib.h>

#define SVL_NO_ITEM G_MAXUINT32

typedef struct {
  guint32 parent; /* Below the item's own index. Item 0 is the root, and has SVL_NO_ITEM. */
  guint64 own;    /* Its weight without its children. */
} SvlWeightItem;

typedef struct _SvlWeightTree SvlWeightTree;

/* Copies @items, of which there is at least one. An item is known by its index. */
SvlWeightTree *svl_weight_tree_new (const SvlWeightItem *items, guint32 n_items);
SvlWeightTree *svl_weight_tree_ref (SvlWeightTree *tree);
void svl_weight_tree_unref (SvlWeightTree *tree);

guint32 svl_weight_tree_get_parent (const SvlWeightTree *tree, guint32 item);
guint64 svl_weight_tree_get_own (const SvlWeightTree *tree, guint32 item);
guint64 svl_weight_tree_get_total (const SvlWeightTree *tree, guint32 item);
guint64 svl_weight_tree_get_largest_own (const SvlWeightTree *tree);

/* Heaviest first. @n_children gets their number. */
const guint32 *svl_weight_tree_get_children (const SvlWeightTree *tree,
                                             guint32 item,
                                             guint32 *n_children);

/* Whether @item is @ancestor or lies within it. */
gboolean svl_weight_tree_is_within (const SvlWeightTree *tree, guint32 item, guint32 ancestor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlWeightTree, svl_weight_tree_unref)
