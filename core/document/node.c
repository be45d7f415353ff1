/* Moving about the tree. */

#include "document/revision.h"

static inline SvlNode
id_of (const SvlTree *tree, guint32 index)
{
  if (G_UNLIKELY (tree->is_fragment) && index <= 1)
    return index == 0 ? tree->parent : tree->top;
  return tree->first_id + index;
}

SvlNodeKind
svl_node_get_kind (const SvlDocument *document, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (document, node);

  return patch ? patch->kind : (SvlNodeKind) svl_node_get_home (document, node).span->kind;
}

SvlName
svl_node_get_name_id (const SvlDocument *document, SvlNode node)
{
  return svl_node_get_body (document, node).span->name;
}

SvlText
svl_node_get_name (const SvlDocument *document, SvlNode node)
{
  return svl_document_get_name (document, svl_node_get_name_id (document, node));
}

SvlNode
svl_node_get_parent (const SvlDocument *document, SvlNode node)
{
  SvlPlace home = svl_node_get_home (document, node);

  return id_of (home.tree, home.span->parent);
}

gboolean
svl_document_has_inner (const SvlDocument *document)
{
  return document->trees != NULL;
}

gboolean
svl_document_lets_patterns_in (const SvlDocument *document)
{
  return document->origin->lets_patterns_in;
}

gboolean
svl_node_is_inner_root (const SvlDocument *document, SvlNode node)
{
  return document->trees && node < document->n_spans && document->trees[node]->mount &&
         document->trees[node]->mount->root == node;
}

gboolean
svl_node_is_inside_value (const SvlDocument *document, SvlNode node)
{
  return document->trees && svl_node_get_whole_tree (document, node)->mount;
}

SvlNode
svl_node_get_inner_root (const SvlDocument *document, SvlNode node)
{
  if (!document->trees || !svl_node_get_body (document, node).span->has_value)
    return SVL_NO_NODE;

  SVL_FOREACH_CHILD (child, document, node)
    if (svl_node_is_inner_root (document, child))
      return child;
  return SVL_NO_NODE;
}

SvlNode
svl_node_get_own_parent (const SvlDocument *document, SvlNode node)
{
  return svl_node_is_inner_root (document, node) ? SVL_NO_NODE
                                                 : svl_node_get_parent (document, node);
}

SvlNode
svl_place_get_first_child (SvlPlace place)
{
  guint32 next = (guint32) (place.span - svl_tree_get_spans (place.tree)) + 1;

  return place.span->after > next ? place.tree->first_id + next : SVL_NO_NODE;
}

static inline SvlNode
get_parsed_next (SvlPlace home)
{
  guint32 parent = home.span->parent;

  if (parent == SVL_NO_NODE || home.span->after == svl_tree_get_spans (home.tree)[parent].after)
    return SVL_NO_NODE;
  return home.tree->first_id + home.span->after;
}

SvlNode
svl_node_get_first_link (const SvlDocument *document, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (document, node);

  return patch ? patch->first_child
               : svl_place_get_first_child (svl_node_get_home (document, node));
}

SvlNode
svl_node_get_next_link (const SvlDocument *document, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (document, node);

  return patch ? patch->next : get_parsed_next (svl_node_get_home (document, node));
}

static inline SvlNode
skip_removed (const SvlDocument *document, SvlNode node)
{
  const SvlPatch *patch;

  while ((patch = svl_node_get_patch (document, node)) && patch->removed)
    node = patch->next;
  return node;
}

SvlNode
svl_node_get_first_child (const SvlDocument *document, SvlNode node)
{
  return skip_removed (document, svl_node_get_first_link (document, node));
}

SvlNode
svl_node_get_next_sibling (const SvlDocument *document, SvlNode node)
{
  return skip_removed (document, svl_node_get_next_link (document, node));
}

SvlNode
svl_node_skip (const SvlDocument *document, SvlNode node, SvlNode top)
{
  if (!document->patches)
    return document->spans[node].after < document->spans[top].after ? document->spans[node].after
                                                                    : SVL_NO_NODE;

  for (; node != top; node = svl_node_get_parent (document, node)) {
    SvlNode next = svl_node_get_next_sibling (document, node);

    if (next != SVL_NO_NODE)
      return next;
  }
  return SVL_NO_NODE;
}

SvlNode
svl_node_get_next (const SvlDocument *document, SvlNode node, SvlNode top)
{
  SvlNode child;

  if (!document->patches)
    return node + 1 < document->spans[top].after ? node + 1 : SVL_NO_NODE;

  child = svl_node_get_first_child (document, node);
  return child != SVL_NO_NODE ? child : svl_node_skip (document, node, top);
}

gboolean
svl_node_is_within (const SvlDocument *document, SvlNode node, SvlNode ancestor)
{
  if (node < document->n_spans && ancestor < document->n_spans)
    return node >= ancestor && node < document->spans[ancestor].after;

  while (node != SVL_NO_NODE && node > ancestor)
    node = svl_node_get_parent (document, node);
  return node == ancestor;
}

GArray *
svl_node_list_lineage (const SvlDocument *document, SvlNode node)
{
  guint depth = 0;
  GArray *lineage;

  for (SvlNode at = node; at != SVL_NO_NODE; at = svl_node_get_parent (document, at))
    depth++;

  lineage = g_array_set_size (g_array_sized_new (FALSE, FALSE, sizeof (SvlNode), depth), depth);
  for (; depth > 0; node = svl_node_get_parent (document, node))
    g_array_index (lineage, SvlNode, --depth) = node;
  return lineage;
}

gboolean
svl_document_contains (const SvlDocument *document, SvlNode node)
{
  if (node >= document->node_limit)
    return FALSE;

  while (document->patches && node != svl_document_get_root (document)) {
    const SvlPatch *patch = svl_node_get_patch (document, node);
    SvlPlace home = svl_node_get_home (document, node);
    SvlNode parent = id_of (home.tree, home.span->parent);
    gboolean was_added = home.tree->is_fragment && home.span->parent == 0;

    if (patch && patch->removed)
      return FALSE;
    if (node < document->n_spans && !document->is_pruned)
      return TRUE;
    if ((was_added ? (patch ? patch->added_to : NULL)
                   : &svl_tree_get_spans (home.tree)[home.span->parent]) !=
        svl_node_get_body (document, parent).span)
      return FALSE;
    node = parent;
  }
  return TRUE;
}

SvlNode
svl_node_find_child (const SvlDocument *document, SvlNode node, const char *name)
{
  SvlName id = svl_document_find_name (document, svl_text (name));

  if (id == SVL_NO_NAME)
    return SVL_NO_NODE;

  SVL_FOREACH_CHILD (child, document, node)
    if (svl_node_get_name_id (document, child) == id)
      return child;
  return SVL_NO_NODE;
}
