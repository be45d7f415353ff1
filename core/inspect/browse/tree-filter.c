#include "inspect/browse/tree-filter.h"

struct _SvlTreeFilter {
  const SvlDocument *document;
  GArray *chosen;    /* NULL while everything is shown. */
  GHashTable *shown; /* From a node that hides children to the sorted positions of the rest. */
};

static int
compare_positions (gconstpointer a, gconstpointer b)
{
  return (*(const guint32 *) a > *(const guint32 *) b) -
         (*(const guint32 *) a < *(const guint32 *) b);
}

static GArray *
get_shown (const SvlTreeFilter *filter, SvlNode parent)
{
  return g_hash_table_lookup (filter->shown, GUINT_TO_POINTER (parent));
}

static GArray *
ensure_shown (SvlTreeFilter *filter, SvlNode parent)
{
  GArray *positions = get_shown (filter, parent);

  if (!positions) {
    positions = g_array_new (FALSE, FALSE, sizeof (guint32));
    g_hash_table_insert (filter->shown, GUINT_TO_POINTER (parent), positions);
  }
  return positions;
}

/* Shows @node and its ancestors, as far up as they are not yet @seen. */
static void
show_way (SvlTreeFilter *filter, SvlNode node, guint8 *seen)
{
  SvlNode parent;

  while (!seen[node] && (parent = svl_node_get_parent (filter->document, node)) != SVL_NO_NODE) {
    guint32 position = svl_node_get_position (filter->document, node);

    g_array_append_val (ensure_shown (filter, parent), position);
    seen[node] = TRUE;
    node = parent;
  }
}

/* Shows the chosen nodes after the one at @index for as long as each is the next sibling of the one
 * before, whose position is known. Returns the index of the last. */
static guint
show_run (SvlTreeFilter *filter, guint index, guint8 *seen)
{
  SvlNode node = g_array_index (filter->chosen, SvlNode, index);
  GArray *positions = get_shown (filter, svl_node_get_parent (filter->document, node));

  while (index + 1 < filter->chosen->len &&
         (node = svl_node_get_next_sibling (filter->document, node)) ==
           g_array_index (filter->chosen, SvlNode, index + 1) &&
         !seen[node]) {
    guint32 position = g_array_index (positions, guint32, positions->len - 1) + 1;

    g_array_append_val (positions, position);
    seen[node] = TRUE;
    index++;
  }
  return index;
}

static gboolean
is_sorted (const GArray *positions)
{
  for (guint i = 1; i < positions->len; i++)
    if (g_array_index (positions, guint32, i - 1) > g_array_index (positions, guint32, i))
      return FALSE;
  return TRUE;
}

static void
rebuild (SvlTreeFilter *filter)
{
  const GArray *chosen = filter->chosen;
  g_autofree guint8 *seen = NULL;
  GHashTableIter iter;
  gpointer positions;

  g_hash_table_remove_all (filter->shown);
  if (!chosen)
    return;

  seen = g_malloc0 (svl_document_get_node_limit (filter->document));
  ensure_shown (filter, svl_document_get_root (filter->document));
  for (guint i = 0; i < chosen->len; i++) {
    SvlNode node = g_array_index (chosen, SvlNode, i);

    if (svl_document_contains (filter->document, node) && !seen[node]) {
      show_way (filter, node, seen);
      i = show_run (filter, i, seen);
    }
  }

  g_hash_table_iter_init (&iter, filter->shown);
  while (g_hash_table_iter_next (&iter, NULL, &positions))
    if (!is_sorted (positions))
      g_array_sort (positions, compare_positions);
}

SvlTreeFilter *
svl_tree_filter_new (const SvlDocument *document)
{
  SvlTreeFilter *filter = g_new0 (SvlTreeFilter, 1);

  filter->document = document;
  filter->shown = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  return filter;
}

void
svl_tree_filter_free (SvlTreeFilter *filter)
{
  g_clear_pointer (&filter->chosen, g_array_unref);
  g_hash_table_unref (filter->shown);
  g_free (filter);
}

void
svl_tree_filter_set_document (SvlTreeFilter *filter, const SvlDocument *document)
{
  filter->document = document;
  rebuild (filter);
}

void
svl_tree_filter_set_nodes (SvlTreeFilter *filter, const GArray *nodes)
{
  g_clear_pointer (&filter->chosen, g_array_unref);
  if (nodes)
    filter->chosen =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (SvlNode)), nodes->data, nodes->len);
  rebuild (filter);
}

void
svl_tree_filter_admit (SvlTreeFilter *filter, SvlNode node)
{
  guint32 position;

  for (SvlNode step = node; filter->chosen && step != SVL_NO_NODE;
       step = svl_node_get_parent (filter->document, step)) {
    if (!svl_tree_filter_find (filter, step, &position)) {
      g_array_append_val (filter->chosen, node);
      rebuild (filter);
      return;
    }
  }
}

guint32
svl_tree_filter_count (const SvlTreeFilter *filter, SvlNode parent)
{
  const GArray *positions = get_shown (filter, parent);

  if (parent == SVL_NO_NODE)
    return 1;
  return positions ? positions->len : svl_node_get_n_children (filter->document, parent);
}

SvlNode
svl_tree_filter_get (const SvlTreeFilter *filter, SvlNode parent, guint32 position)
{
  const GArray *positions = get_shown (filter, parent);

  if (parent == SVL_NO_NODE)
    return svl_document_get_root (filter->document);
  return svl_node_get_nth_child (
    filter->document, parent, positions ? g_array_index (positions, guint32, position) : position);
}

gboolean
svl_tree_filter_find (const SvlTreeFilter *filter, SvlNode node, guint32 *position)
{
  SvlNode parent = svl_node_get_parent (filter->document, node);
  GArray *positions = get_shown (filter, parent);
  guint32 among_all = parent == SVL_NO_NODE ? 0 : svl_node_get_position (filter->document, node);

  *position = among_all;
  return !positions || g_array_binary_search (positions, &among_all, compare_positions, position);
}
