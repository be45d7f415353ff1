#include "inspect/references/kind-links.h"

#include <glib/gi18n-lib.h>

#include "inspect/references/pair.h"

static guint32
get_kind (const SvlReferences *references, guint32 entity)
{
  return entity == SVL_NO_INDEX ? SVL_NO_INDEX
                                : svl_references_get_entities (references, NULL)[entity].kind;
}

static int
compare_counts (gconstpointer a, gconstpointer b)
{
  guint32 first = ((const SvlKindLink *) a)->count;
  guint32 second = ((const SvlKindLink *) b)->count;

  return (first < second) - (first > second);
}

void
svl_kind_links_merge (GArray *links)
{
  g_autoptr (GHashTable) places = svl_pair_table_new ();
  guint32 n_merged = 0;

  for (guint i = 0; i < links->len; i++) {
    SvlKindLink link = g_array_index (links, SvlKindLink, i);
    guint32 place = svl_pair_table_get (places, svl_pair (link.from, link.to), n_merged);

    if (place == n_merged) {
      svl_pair_table_set (places, svl_pair (link.from, link.to), place);
      g_array_index (links, SvlKindLink, n_merged++) = link;
    } else {
      g_array_index (links, SvlKindLink, place).count += link.count;
    }
  }
  g_array_sort (g_array_set_size (links, n_merged), compare_counts);
}

GArray *
svl_references_list_kind_links (const SvlReferences *references)
{
  GArray *links = g_array_new (FALSE, FALSE, sizeof (SvlKindLink));
  guint32 count;
  const SvlReference *all = svl_references_get_all (references, &count);

  for (guint32 i = 0; i < count; i++) {
    SvlKindLink link = { get_kind (references, all[i].source), get_kind (references, all[i].target),
                         1 };

    if (link.to != SVL_NO_INDEX)
      g_array_append_val (links, link);
  }
  svl_kind_links_merge (links);
  return links;
}

const char *
svl_references_get_kind_name (const SvlReferences *references, guint32 kind)
{
  return kind == SVL_NO_INDEX ? _ ("Rest of the save")
                              : svl_references_get_kinds (references, NULL)[kind].name;
}

GArray *
svl_references_list_kind_nodes (const SvlReferences *references, guint32 kind)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  guint32 count;
  guint32 n_references;
  const SvlEntity *entities = svl_references_get_entities (references, &count);
  const SvlReference *all = svl_references_get_all (references, &n_references);

  for (guint32 i = 0; kind == SVL_NO_INDEX && i < n_references; i++) {
    if (all[i].source == SVL_NO_INDEX)
      g_array_append_val (nodes, all[i].node);
  }
  for (guint32 i = 0; i < count; i++) {
    if (entities[i].kind == kind && entities[i].primary == i)
      g_array_append_val (nodes, entities[i].node);
  }
  return nodes;
}

GArray *
svl_references_list_link_nodes (const SvlReferences *references, const SvlKindLink *link)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  guint32 count;
  const SvlReference *all = svl_references_get_all (references, &count);

  for (guint32 i = 0; i < count; i++) {
    if (get_kind (references, all[i].source) == link->from &&
        get_kind (references, all[i].target) == link->to)
      g_array_append_val (nodes, all[i].node);
  }
  return nodes;
}

GArray *
svl_references_list_field_nodes (const SvlReferences *references, guint32 field)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  guint32 n_references;
  guint32 n_entities;
  const SvlReference *all = svl_references_get_all (references, &n_references);
  const SvlEntity *entities = svl_references_get_entities (references, &n_entities);

  for (guint32 i = 0; i < n_references; i++) {
    if (all[i].field == field)
      g_array_append_val (nodes, all[i].node);
  }
  for (guint32 i = 0; i < n_entities; i++) {
    if (entities[i].field == field)
      g_array_append_val (nodes, entities[i].node);
  }
  return nodes;
}

GArray *
svl_references_list_entity_nodes (const SvlReferences *references)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  guint32 count;
  const SvlEntity *entities = svl_references_get_entities (references, &count);

  for (guint32 i = 0; i < count; i++) {
    if (entities[i].primary == i)
      g_array_append_val (nodes, entities[i].node);
  }
  return nodes;
}
