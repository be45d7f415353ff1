#include "inspect/browse/section-lookup.h"

/* From each ancestor of @node to its child on the way there. */
static GHashTable *
map_way (const SvlDocument *document, SvlNode node)
{
  GHashTable *way = g_hash_table_new (NULL, NULL);

  for (; node != SVL_NO_NODE; node = svl_node_get_parent (document, node))
    g_hash_table_insert (way, GUINT_TO_POINTER (svl_node_get_parent (document, node)),
                         GUINT_TO_POINTER (node));
  return way;
}

gboolean
svl_section_lookup (const GPtrArray *sections,
                    const SvlDocument *document,
                    SvlNode node,
                    guint *index)
{
  g_autoptr (GHashTable) way = map_way (document, node);

  for (*index = 0; *index < sections->len; (*index)++) {
    const SvlSection *section = g_ptr_array_index (sections, *index);
    SvlNode first = g_array_index (section->nodes, SvlNode, 0);
    gpointer found;

    if (!svl_document_contains (document, first) ||
        !g_hash_table_lookup_extended (
          way, GUINT_TO_POINTER (svl_node_get_parent (document, first)), NULL, &found))
      continue;

    node = GPOINTER_TO_UINT (found);
    if (node == first || (section->nodes->len > 1 && svl_node_get_name_id (document, node) ==
                                                       svl_node_get_name_id (document, first)))
      return TRUE;
  }
  return FALSE;
}
