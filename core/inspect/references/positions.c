#include "inspect/references/positions.h"

#include "inspect/references/pair.h"

gboolean
svl_rules_have_positions (const SvlRules *rules)
{
  for (guint i = 0; i < svl_rules_get_count (rules); i++) {
    if (svl_rule_get_id_source (svl_rules_get (rules, i)) == SVL_ID_FROM_POSITION)
      return TRUE;
  }
  return FALSE;
}

static guint64
get_list (const SvlEntity *entity)
{
  return svl_pair (entity->space, entity->scope);
}

static void
count_in_list (GHashTable *counts, const SvlEntity *entity)
{
  svl_pair_table_set (counts, get_list (entity),
                      svl_pair_table_get (counts, get_list (entity), 0) + 1);
}

guint32 *
svl_references_measure_shifts (const SvlReferences *references, const SvlDocument *revision)
{
  g_autoptr (GHashTable) gaps = svl_pair_table_new ();
  guint32 count;
  const SvlEntity *entities = svl_references_get_entities (references, &count);
  guint32 *shifts = g_new0 (guint32, count + 1);

  for (guint32 i = 0; i < count; i++) {
    if (!svl_entity_is_position (&entities[i]))
      continue;
    if (svl_document_contains (revision, entities[i].node))
      shifts[i] = svl_pair_table_get (gaps, get_list (&entities[i]), 0);
    else
      count_in_list (gaps, &entities[i]);
  }
  return shifts;
}

static guint32
count_namesakes_before (const SvlDocument *document, SvlNode node)
{
  return svl_node_get_name_id (document, node) == SVL_NO_NAME
           ? svl_node_get_position (document, node)
           : MAX (svl_node_get_occurrence (document, node), 1) - 1;
}

gboolean
svl_references_is_pushed_down (const SvlReferences *references,
                               const SvlEntity *entity,
                               const SvlDocument *revision)
{
  return svl_entity_is_position (entity) && svl_document_contains (revision, entity->node) &&
         count_namesakes_before (revision, entity->node) >
           count_namesakes_before (svl_references_get_document (references), entity->node);
}

guint32 *
svl_references_make_room (const SvlReferences *references, SvlNode top)
{
  const SvlDocument *document = svl_references_get_document (references);
  g_autoptr (GHashTable) added = svl_pair_table_new ();
  guint32 count;
  const SvlEntity *entities = svl_references_get_entities (references, &count);
  guint32 *shifts = g_new0 (guint32, count + 1);
  guint32 first = count;

  for (guint32 i = 0; i < count; i++) {
    const SvlEntity *entity = &entities[i];

    if (svl_entity_is_position (entity) && svl_node_is_within (document, entity->node, top) &&
        (entity->scope == SVL_NO_NODE || !svl_node_is_within (document, entity->scope, top))) {
      count_in_list (added, entity);
      first = MIN (first, i);
    }
  }
  for (guint32 i = first; i < count; i++)
    shifts[i] = svl_pair_table_get (added, get_list (&entities[i]), 0);
  return shifts;
}

char *
svl_entity_dup_position (const SvlEntity *entity, gint64 places)
{
  return g_strdup_printf ("%" G_GINT64_FORMAT, g_ascii_strtoll (entity->id, NULL, 10) + places);
}

static SvlNode
get_target_node (const SvlReferences *references, const SvlReference *reference)
{
  return reference->target != SVL_NO_INDEX
           ? svl_references_get_entities (references, NULL)[reference->target].node
           : SVL_NO_NODE;
}

guint32
svl_references_count_misled (const SvlReferences *before, const SvlReferences *after)
{
  const SvlEntity *entities = svl_references_get_entities (before, NULL);
  guint32 count;
  const SvlReference *all = svl_references_get_all (before, &count);
  guint32 n_misled = 0;

  for (guint32 i = 0; i < count; i++) {
    guint32 place = i - svl_references_find_reference (before, all[i].node);
    const SvlReference *now;

    if (all[i].target == SVL_NO_INDEX || !svl_entity_is_position (&entities[all[i].target]) ||
        place >= svl_references_count_held (after, all[i].node))
      continue;

    now = &svl_references_get_all (
      after, NULL)[svl_references_find_reference (after, all[i].node) + place];
    n_misled += get_target_node (after, now) != entities[all[i].target].node &&
                (now->target == SVL_NO_INDEX ||
                 g_str_equal (svl_references_get_entities (after, NULL)[now->target].id,
                              entities[all[i].target].id));
  }
  return n_misled;
}

guint
svl_references_drop_displaced (const SvlReferences *references,
                               const SvlDocument *revision,
                               GArray *orphans)
{
  guint count = orphans->len;
  guint n_kept = 0;

  for (guint i = 0; i < count; i++) {
    guint32 index = g_array_index (orphans, guint32, i);
    const SvlEntity *target = &svl_references_get_entities (
      references, NULL)[svl_references_get_all (references, NULL)[index].target];

    if (!svl_entity_is_position (target) || !svl_document_contains (revision, target->node))
      g_array_index (orphans, guint32, n_kept++) = index;
  }
  return count - g_array_set_size (orphans, n_kept)->len;
}
