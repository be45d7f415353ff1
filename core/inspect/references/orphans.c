#include "inspect/references/orphans.h"

#include "inspect/edit/changes.h"
#include "inspect/references/positions.h"

/* The entities of an analysis that another revision has lost. */
typedef struct {
  const SvlReferences *references;
  const SvlDocument *analysed;
  const SvlEntity *entities;
  guint32 n_entities;
  guint8 *is_lost;
} Losses;

static void
lose_within (Losses *losses, SvlNode top)
{
  SVL_FOREACH_NODE (node, losses->analysed, top) {
    guint32 primary = svl_references_find_entity (losses->references, node);
    guint32 owner = svl_references_find_id_owner (losses->references, node);

    for (guint32 i = primary; i < losses->n_entities && losses->entities[i].primary == primary; i++)
      losses->is_lost[i] = TRUE;
    if (owner != SVL_NO_INDEX)
      losses->is_lost[owner] = TRUE;
  }
}

/* How an id is known in new source: by its name and value, or as a key by its name alone. */
static char *
dup_spelling (const SvlDocument *document, SvlNode node, gboolean with_value)
{
  g_autofree char *value = with_value ? svl_node_dup_value (document, node) : NULL;

  return g_strdup_printf ("%u %s", svl_node_get_name_id (document, node), value ? value : "");
}

static GHashTable *
collect_spellings (const SvlDocument *document, const GArray *changes)
{
  GHashTable *spellings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < changes->len; i++) {
    const SvlChange *change = &g_array_index (changes, SvlChange, i);

    if (change->kind != SVL_CHANGE_SOURCE && change->kind != SVL_CHANGE_ADDED)
      continue;
    SVL_FOREACH_NODE (node, document, change->node) {
      g_hash_table_add (spellings, dup_spelling (document, node, TRUE));
      g_hash_table_add (spellings, dup_spelling (document, node, FALSE));
    }
  }
  return spellings;
}

static void
find_again (Losses *losses, GHashTable *spellings)
{
  for (guint32 i = 0; g_hash_table_size (spellings) > 0 && i < losses->n_entities; i++) {
    const SvlEntity *entity = &losses->entities[i];
    gboolean has_id = entity->id_node != SVL_NO_NODE;
    g_autofree char *spelling =
      losses->is_lost[i]
        ? dup_spelling (losses->analysed, has_id ? entity->id_node : entity->node, has_id)
        : NULL;

    if (spelling && g_hash_table_contains (spellings, spelling))
      losses->is_lost[i] = FALSE;
  }
}

/* For each entity, whether @revision lacks its id. A duplicate stands in for its original. */
static guint8 *
find_lost (const SvlReferences *references, const SvlDocument *revision)
{
  Losses losses = { references, svl_references_get_document (references) };
  g_autoptr (GArray) changes = svl_document_list_changes (revision, losses.analysed);
  g_autoptr (GHashTable) spellings = collect_spellings (revision, changes);
  g_autofree guint32 *shifts = svl_references_measure_shifts (references, revision);

  losses.entities = svl_references_get_entities (references, &losses.n_entities);
  losses.is_lost = g_new0 (guint8, losses.n_entities + 1);

  for (guint i = 0; i < changes->len; i++) {
    const SvlChange *change = &g_array_index (changes, SvlChange, i);

    if (change->kind == SVL_CHANGE_REMOVED || change->kind == SVL_CHANGE_SOURCE)
      lose_within (&losses, change->node);
    else if (change->kind == SVL_CHANGE_VALUE &&
             svl_references_find_id_owner (references, change->node) != SVL_NO_INDEX)
      losses.is_lost[svl_references_find_id_owner (references, change->node)] = TRUE;
  }

  find_again (&losses, spellings);
  for (guint32 i = 0; i < losses.n_entities; i++)
    losses.is_lost[i] |= shifts[i] > 0 ||
                         svl_references_is_pushed_down (references, &losses.entities[i], revision);
  for (guint32 i = 0; i < losses.n_entities; i++)
    if (!losses.is_lost[i] && losses.entities[i].original != SVL_NO_INDEX)
      losses.is_lost[losses.entities[i].original] = FALSE;
  return losses.is_lost;
}

/* Whether @revision still has @reference, as it was or in new source. */
static gboolean
is_kept (const SvlDocument *analysed,
         const SvlDocument *revision,
         const SvlReference *reference,
         GHashTable *spellings)
{
  SvlNode node = reference->node;
  g_autofree char *before = dup_spelling (analysed, node, !reference->is_key);
  g_autofree char *after = svl_document_contains (revision, node)
                             ? dup_spelling (revision, node, !reference->is_key)
                             : NULL;

  return after ? g_str_equal (before, after) : g_hash_table_contains (spellings, before);
}

GArray *
svl_references_find_stranded (const SvlReferences *references,
                              const SvlDocument *before,
                              const SvlDocument *after)
{
  g_autofree guint8 *was_lost = find_lost (references, before);
  g_autofree guint8 *is_lost = find_lost (references, after);
  g_autoptr (GArray) changes = svl_document_list_changes (after, before);
  g_autoptr (GHashTable) spellings = collect_spellings (after, changes);
  GArray *stranded = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32 count;
  const SvlReference *all = svl_references_get_all (references, &count);

  for (guint32 i = 0; i < count; i++) {
    if (all[i].target != SVL_NO_INDEX && is_lost[all[i].target] && !was_lost[all[i].target] &&
        is_kept (svl_references_get_document (references), after, &all[i], spellings))
      g_array_append_val (stranded, i);
  }
  return stranded;
}

static gboolean
is_known_to_be_plain (const SvlReferences *references, const SvlDocument *document, SvlNode top)
{
  SVL_FOREACH_NODE (node, document, top) {
    if (!svl_document_contains (svl_references_get_document (references), node) ||
        svl_references_find_entity (references, node) != SVL_NO_INDEX ||
        svl_references_find_id_owner (references, node) != SVL_NO_INDEX)
      return FALSE;
  }
  return TRUE;
}

gboolean
svl_references_can_judge (const SvlReferences *references,
                          const SvlDocument *before,
                          const SvlDocument *after)
{
  g_autoptr (GArray) between =
    svl_document_list_changes (before, svl_references_get_document (references));
  g_autoptr (GArray) step = svl_document_list_changes (after, before);
  gboolean only_removals = TRUE;

  for (guint i = 0; i < between->len; i++)
    only_removals &= g_array_index (between, SvlChange, i).kind == SVL_CHANGE_REMOVED;

  for (guint i = 0; !only_removals && i < step->len; i++) {
    const SvlChange *change = &g_array_index (step, SvlChange, i);

    if (change->kind != SVL_CHANGE_ADDED &&
        !is_known_to_be_plain (references, before, change->node))
      return FALSE;
  }
  return TRUE;
}
