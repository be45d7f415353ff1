#include "inspect/references/references-private.h"

#include "base/array.h"

guint32 *
svl_indices_new (gsize count)
{
  return memset (g_new (guint32, count + 1), 0xFF, count * sizeof (guint32));
}

SvlReferences *
svl_references_new_empty (SvlDocument *document, SvlRules *rules)
{
  SvlReferences *references = g_atomic_rc_box_new0 (SvlReferences);

  references->document = svl_document_ref (document);
  references->rules = svl_rules_ref (rules);
  references->strings = g_string_chunk_new (64 * 1024);
  references->spaces = g_array_new (FALSE, FALSE, sizeof (SvlIdSpace));
  references->kinds = g_array_new (FALSE, FALSE, sizeof (SvlEntityKind));
  references->fields = g_array_new (FALSE, FALSE, sizeof (SvlField));
  references->entities = g_array_new (FALSE, FALSE, sizeof (SvlEntity));
  references->references = g_array_new (FALSE, FALSE, sizeof (SvlReference));
  references->counters = g_array_new (FALSE, FALSE, sizeof (SvlCounter));
  references->suggestions = g_array_new (FALSE, FALSE, sizeof (SvlSuggestion));
  references->node_limit = svl_document_get_node_limit (document);
  references->enclosing = svl_indices_new (references->node_limit);
  references->held = svl_indices_new (references->node_limit);
  return references;
}

SvlReferences *
svl_references_ref (SvlReferences *references)
{
  return g_atomic_rc_box_acquire (references);
}

static void
clear_references (gpointer data)
{
  SvlReferences *references = data;

  svl_document_unref (references->document);
  g_clear_pointer (&references->rules, svl_rules_unref);
  g_string_chunk_free (references->strings);
  g_array_unref (references->spaces);
  g_array_unref (references->kinds);
  g_array_unref (references->fields);
  g_array_unref (references->entities);
  g_array_unref (references->references);
  g_array_unref (references->counters);
  g_array_unref (references->suggestions);
  g_free (references->incoming.starts);
  g_free (references->incoming.references);
  g_free (references->outgoing.starts);
  g_free (references->outgoing.references);
  g_free (references->enclosing);
  g_free (references->held);
}

void
svl_references_unref (SvlReferences *references)
{
  g_atomic_rc_box_release_full (references, clear_references);
}

static const SvlEntity *
get_entity (const SvlReferences *references, guint32 index)
{
  return &g_array_index (references->entities, SvlEntity, index);
}

/* Lists the references by their sources or by their targets, and counts them for those kinds. */
static SvlAdjacency
build_adjacency (SvlReferences *references, gboolean of_targets)
{
  const SvlReference *all = (const SvlReference *) references->references->data;
  guint32 n_entities = references->entities->len;
  guint32 count = references->references->len;
  SvlAdjacency adjacency = { g_new0 (guint32, n_entities + 1), g_new (guint32, count + 1) };
  g_autofree guint32 *primaries = svl_indices_new (count);

  for (guint32 i = 0; i < count; i++) {
    guint32 end = of_targets ? all[i].target : all[i].source;
    const SvlEntity *entity = end != SVL_NO_INDEX ? get_entity (references, end) : NULL;

    if (entity) {
      primaries[i] = entity->primary;
      g_array_index (references->kinds, SvlEntityKind, entity->kind).n_links += all[i].target !=
                                                                                SVL_NO_INDEX;
    }
  }
  for (guint32 i = 0; i < count; i++) {
    if (primaries[i] != SVL_NO_INDEX)
      adjacency.starts[primaries[i]]++;
  }
  for (guint32 i = 1; i <= n_entities; i++)
    adjacency.starts[i] += adjacency.starts[i - 1];
  for (guint32 i = count; i-- > 0;) {
    if (primaries[i] != SVL_NO_INDEX)
      adjacency.references[--adjacency.starts[primaries[i]]] = i;
  }
  return adjacency;
}

static int
compare_kinds (gconstpointer a, gconstpointer b)
{
  const SvlEntityKind *first = *(SvlEntityKind *const *) a;
  const SvlEntityKind *second = *(SvlEntityKind *const *) b;

  if (first->n_links != second->n_links)
    return first->n_links > second->n_links ? -1 : 1;
  return (first->n_entities < second->n_entities) - (first->n_entities > second->n_entities);
}

static void
rank_kinds (SvlReferences *references)
{
  g_autoptr (GPtrArray) ranking = g_ptr_array_new ();
  SvlEntityKind *kinds = (SvlEntityKind *) references->kinds->data;

  for (guint i = 0; i < references->kinds->len; i++)
    g_ptr_array_add (ranking, &kinds[i]);
  g_ptr_array_sort (ranking, compare_kinds);
  for (guint i = 0; i < ranking->len; i++)
    ((SvlEntityKind *) ranking->pdata[i])->rank = i;
}

void
svl_references_index (SvlReferences *references)
{
  references->incoming = build_adjacency (references, TRUE);
  references->outgoing = build_adjacency (references, FALSE);
  rank_kinds (references);
}

SvlDocument *
svl_references_get_document (const SvlReferences *references)
{
  return references->document;
}

SvlRules *
svl_references_get_rules (const SvlReferences *references)
{
  return references->rules;
}

const SvlIdSpace *
svl_references_get_spaces (const SvlReferences *references, guint32 *count)
{
  return svl_array_lend (references->spaces, count);
}

const SvlEntityKind *
svl_references_get_kinds (const SvlReferences *references, guint32 *count)
{
  return svl_array_lend (references->kinds, count);
}

const SvlField *
svl_references_get_fields (const SvlReferences *references, guint32 *count)
{
  return svl_array_lend (references->fields, count);
}

const SvlEntity *
svl_references_get_entities (const SvlReferences *references, guint32 *count)
{
  return svl_array_lend (references->entities, count);
}

const SvlReference *
svl_references_get_all (const SvlReferences *references, guint32 *count)
{
  return svl_array_lend (references->references, count);
}

const SvlCounter *
svl_references_get_counters (const SvlReferences *references, guint32 *count)
{
  return svl_array_lend (references->counters, count);
}

const SvlSuggestion *
svl_references_get_suggestions (const SvlReferences *references, guint32 *count)
{
  return svl_array_lend (references->suggestions, count);
}

guint32
svl_references_find_enclosing (const SvlReferences *references, SvlNode node)
{
  return node < references->node_limit ? references->enclosing[node] : SVL_NO_INDEX;
}

guint32
svl_references_find_entity (const SvlReferences *references, SvlNode node)
{
  guint32 entity = svl_references_find_enclosing (references, node);

  return entity != SVL_NO_INDEX && get_entity (references, entity)->node == node ? entity
                                                                                 : SVL_NO_INDEX;
}

static guint32
get_held (const SvlReferences *references, SvlNode node)
{
  return node < references->node_limit ? references->held[node] : SVL_NO_INDEX;
}

guint32
svl_references_find_id_owner (const SvlReferences *references, SvlNode node)
{
  guint32 held = get_held (references, node);

  return held != SVL_NO_INDEX && (held & SVL_HELD_ID) ? held & ~SVL_HELD_ID : SVL_NO_INDEX;
}

guint32
svl_references_find_reference (const SvlReferences *references, SvlNode node)
{
  guint32 held = get_held (references, node);

  return held & SVL_HELD_ID ? SVL_NO_INDEX : held;
}

guint32
svl_references_count_held (const SvlReferences *references, SvlNode node)
{
  guint32 first = svl_references_find_reference (references, node);
  guint32 end = first;

  while (end < references->references->len &&
         g_array_index (references->references, SvlReference, end).node == node)
    end++;
  return end - first;
}

static const guint32 *
get_adjacent (const SvlAdjacency *adjacency, guint32 primary, guint32 *count)
{
  *count = adjacency->starts[primary + 1] - adjacency->starts[primary];
  return adjacency->references + adjacency->starts[primary];
}

const guint32 *
svl_references_get_incoming (const SvlReferences *references, guint32 entity, guint32 *count)
{
  return get_adjacent (&references->incoming, get_entity (references, entity)->primary, count);
}

const guint32 *
svl_references_get_outgoing (const SvlReferences *references, guint32 entity, guint32 *count)
{
  return get_adjacent (&references->outgoing, get_entity (references, entity)->primary, count);
}

guint32
svl_references_count_nodes (const SvlReferences *references)
{
  guint32 count = 0;

  for (guint i = 0; i < references->kinds->len; i++)
    count += g_array_index (references->kinds, SvlEntityKind, i).n_entities;
  return count;
}

GArray *
svl_references_list_touching (const SvlReferences *references, const GArray *nodes)
{
  g_autofree guint8 *is_within = g_new0 (guint8, references->node_limit);
  GArray *indices = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint i = 0; i < nodes->len; i++) {
    SvlNode top = g_array_index (nodes, SvlNode, i);

    if (top == svl_document_get_root (references->document))
      memset (is_within, TRUE, references->node_limit);
    if (is_within[top])
      continue;

    SVL_FOREACH_NODE (node, references->document, top)
      is_within[node] = TRUE;
  }

  for (guint32 i = 0; i < references->references->len; i++) {
    const SvlReference *reference = &g_array_index (references->references, SvlReference, i);

    if (is_within[reference->node] || (reference->target != SVL_NO_INDEX &&
                                       is_within[get_entity (references, reference->target)->node]))
      g_array_append_val (indices, i);
  }
  return indices;
}

SvlNode
svl_references_find_busiest (const SvlReferences *references, const GArray *nodes)
{
  SvlNode busiest = SVL_NO_NODE;
  guint32 most = 0;

  for (guint i = 0; i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);
    guint32 n_incoming;
    guint32 n_outgoing;

    svl_references_get_incoming (references, references->enclosing[node], &n_incoming);
    svl_references_get_outgoing (references, references->enclosing[node], &n_outgoing);
    if (i == 0 || n_incoming + n_outgoing > most) {
      busiest = node;
      most = n_incoming + n_outgoing;
    }
  }
  return busiest;
}
