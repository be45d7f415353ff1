#include "inspect/browse/selection.h"

#include "inspect/edit/draft.h"
#include "inspect/patches/naming.h"

static gboolean
is_attribute (const SvlDocument *document, SvlNode node)
{
  return svl_node_get_kind (document, node) == SVL_NODE_ATTRIBUTE;
}

static GArray *
list_children (const SvlDocument *document, SvlNode parent, gboolean attributes)
{
  GArray *children = g_array_new (FALSE, FALSE, sizeof (SvlNode));

  SVL_FOREACH_CHILD (child, document, parent) {
    if (is_attribute (document, child) == attributes)
      g_array_append_val (children, child);
  }
  return children;
}

GArray *
svl_node_list_items (const SvlDocument *document, SvlNode node)
{
  return list_children (document, node, FALSE);
}

GArray *
svl_node_list_peers (const SvlDocument *document, SvlNode node)
{
  SvlNode parent = svl_node_get_parent (document, node);

  return parent == SVL_NO_NODE ? svl_node_list_lineage (document, node)
                               : list_children (document, parent, is_attribute (document, node));
}

gboolean
svl_nodes_are_all_in (const GArray *nodes, const SvlDocument *document)
{
  SvlNode previous = SVL_NO_NODE;

  for (guint i = 0; i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);

    /* Beside a sibling that is there, there is no need to climb to the root. */
    if (MAX (node, previous) < document->n_spans &&
            svl_node_get_parent (document, node) == svl_node_get_parent (document, previous)
          ? svl_node_is_removed (document, node)
          : !svl_document_contains (document, node))
      return FALSE;
    previous = node;
  }
  return TRUE;
}

GArray *
svl_nodes_list_parents (const GArray *nodes, const SvlDocument *document)
{
  GArray *parents = g_array_new (FALSE, FALSE, sizeof (SvlNode));

  for (guint i = 0; i < nodes->len; i++) {
    SvlNode parent = svl_node_get_parent (document, g_array_index (nodes, SvlNode, i));

    if (parent != SVL_NO_NODE)
      g_array_append_val (parents, parent);
  }
  svl_nodes_sort (parents, document);
  return parents;
}

static gboolean
matches_just (const char *pattern, const GArray *sorted, const SvlDocument *document)
{
  g_autoptr (GArray) matches = svl_document_find (document, pattern, NULL);

  return matches && matches->len == sorted->len &&
         memcmp (matches->data, sorted->data, sorted->len * sizeof (SvlNode)) == 0;
}

/* The path of the list, and then the steps to the first node without their places. */
static char *
dup_field_pattern (const GArray *sorted, const SvlDocument *document, gboolean any_item)
{
  g_autoptr (GArray) lineage = svl_node_list_lineage (document, g_array_index (sorted, SvlNode, 0));
  g_autoptr (SvlQuery) query = svl_query_new (document, NULL);
  g_autoptr (SvlNamer) namer = svl_namer_new (document, query, NULL);
  SvlNode last = g_array_index (sorted, SvlNode, sorted->len - 1);
  guint depth = lineage->len - 1;
  g_autofree char *list = NULL;
  GString *pattern;

  while (depth > 1 &&
         !svl_node_is_within (document, last, g_array_index (lineage, SvlNode, depth - 1)))
    depth--;

  list = svl_namer_dup_path (namer, g_array_index (lineage, SvlNode, MAX (depth, 1) - 1), FALSE);
  pattern = g_string_new (g_str_equal (list, "/") ? "" : list);
  for (guint i = MAX (depth, 1); i < lineage->len; i++) {
    SvlNode step = g_array_index (lineage, SvlNode, i);

    svl_path_append_step (
      document, any_item && i == depth ? SVL_NO_NAME : svl_node_get_name_id (document, step),
      is_attribute (document, step), pattern);
  }
  return g_string_free (pattern, FALSE);
}

char *
svl_nodes_dup_pattern (const GArray *nodes, const SvlDocument *document, const char *candidate)
{
  g_autoptr (GArray) sorted = g_array_copy ((GArray *) nodes);

  svl_nodes_sort (sorted, document);
  if (sorted->len > 0 && candidate && matches_just (candidate, sorted, document))
    return g_strdup (candidate);

  for (gboolean any_item = FALSE; sorted->len > 1 && any_item <= TRUE; any_item++) {
    g_autofree char *pattern = dup_field_pattern (sorted, document, any_item);

    if (matches_just (pattern, sorted, document))
      return g_steal_pointer (&pattern);
  }
  return NULL;
}

SvlNode
svl_nodes_find_survivor (const GArray *nodes, const SvlDocument *before, const SvlDocument *after)
{
  SvlNode gone = g_array_index (nodes, SvlNode, 0);
  SvlNode parent = svl_node_get_parent (before, gone);
  guint32 count;

  for (; !svl_document_contains (after, parent); parent = svl_node_get_parent (before, parent))
    gone = parent;

  for (SvlNode next = gone; next != SVL_NO_NODE; next = svl_node_get_next_sibling (before, next))
    if (svl_document_contains (after, next))
      return next;

  count = svl_node_get_n_children (after, parent);
  return count > 0 ? svl_node_get_nth_child (after, parent, count - 1) : parent;
}
