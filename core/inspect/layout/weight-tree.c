#include "inspect/layout/weight-tree.h"

typedef struct {
  guint32 parent;
  guint32 first_child; /* A position in `children`. */
  guint32 n_children;
  guint64 own;
  guint64 total;
} Item;

struct _SvlWeightTree {
  Item *items;
  guint32 n_items;
  guint32 *children; /* Every item but the root, by parent and then by weight. */
  guint64 largest_own;
};

static int
compare_children (gconstpointer a, gconstpointer b, gpointer data)
{
  const Item *items = data;
  const Item *first = &items[*(const guint32 *) a];
  const Item *second = &items[*(const guint32 *) b];

  if (first->parent != second->parent)
    return first->parent < second->parent ? -1 : 1;
  return (first->total < second->total) - (first->total > second->total);
}

SvlWeightTree *
svl_weight_tree_new (const SvlWeightItem *items, guint32 n_items)
{
  SvlWeightTree *tree;

  g_return_val_if_fail (n_items > 0, NULL);

  tree = g_atomic_rc_box_new (SvlWeightTree);
  *tree = (SvlWeightTree){ g_new (Item, n_items), n_items, g_new (guint32, n_items) };
  for (guint32 i = 0; i < n_items; i++) {
    tree->items[i] = (Item){ items[i].parent, 0, 0, items[i].own, items[i].own };
    tree->largest_own = MAX (tree->largest_own, items[i].own);
  }

  for (guint32 i = n_items - 1; i > 0; i--) {
    tree->items[items[i].parent].total += tree->items[i].total;
    tree->items[items[i].parent].n_children++;
    tree->children[i - 1] = i;
  }
  for (guint32 i = 1; i < n_items; i++)
    tree->items[i].first_child = tree->items[i - 1].first_child + tree->items[i - 1].n_children;

  g_qsort_with_data (tree->children, (int) n_items - 1, sizeof (guint32), compare_children,
                     tree->items);
  return tree;
}

SvlWeightTree *
svl_weight_tree_ref (SvlWeightTree *tree)
{
  return g_atomic_rc_box_acquire (tree);
}

static void
clear_tree (gpointer data)
{
  SvlWeightTree *tree = data;

  g_free (tree->items);
  g_free (tree->children);
}

void
svl_weight_tree_unref (SvlWeightTree *tree)
{
  g_atomic_rc_box_release_full (tree, clear_tree);
}

guint32
svl_weight_tree_get_parent (const SvlWeightTree *tree, guint32 item)
{
  return tree->items[item].parent;
}

guint64
svl_weight_tree_get_own (const SvlWeightTree *tree, guint32 item)
{
  return tree->items[item].own;
}

guint64
svl_weight_tree_get_total (const SvlWeightTree *tree, guint32 item)
{
  return tree->items[item].total;
}

guint64
svl_weight_tree_get_largest_own (const SvlWeightTree *tree)
{
  return tree->largest_own;
}

const guint32 *
svl_weight_tree_get_children (const SvlWeightTree *tree, guint32 item, guint32 *n_children)
{
  *n_children = tree->items[item].n_children;
  return tree->children + tree->items[item].first_child;
}

gboolean
svl_weight_tree_is_within (const SvlWeightTree *tree, guint32 item, guint32 ancestor)
{
  while (item != SVL_NO_ITEM && item > ancestor)
    item = tree->items[item].parent;
  return item == ancestor;
}
