#include "inspect/references/renewing.h"

#include "inspect/references/consequences.h"
#include "inspect/references/fresh-ids.h"
#include "inspect/references/id-counters.h"
#include "inspect/references/map-keys.h"
#include "inspect/references/positions.h"

/* A new node, and the entity or reference that it holds or is a copy of. */
typedef struct {
  SvlNode node;
  guint32 index;
} Twin;

/* A key to change, which waits until all that lies within its node is done. */
typedef struct {
  SvlNode node;
  const char *key;
  const SvlReference *reference; /* NULL if the key is an id. */
} Renaming;

typedef struct {
  const SvlReferences *references;
  const SvlEntity *entities;
  const SvlReference *all;
  SvlNode top; /* What is copied, or what was pasted. */
  gboolean is_copied;
  SvlEdit *edit;
  SvlFreshIds *fresh;
  GHashTable *ids; /* From an entity, to the id that the new references to it get. */
  guint32 *shifts; /* By entity: how far positions move. */
  GArray *links;   /* Of Twin: the new references. */
  GArray *renamings;
  GPtrArray *positions;
  guint n_ids;
} Renewal;

static Renewal
renewal_make (const SvlReferences *references, SvlNode top, gboolean is_copied)
{
  return (Renewal){
    references,
    svl_references_get_entities (references, NULL),
    svl_references_get_all (references, NULL),
    top,
    is_copied,
    svl_edit_new (svl_references_get_document (references)),
    .ids = g_hash_table_new (NULL, NULL),
    .shifts = svl_references_make_room (references, top),
    .links = g_array_new (FALSE, FALSE, sizeof (Twin)),
    .renamings = g_array_new (FALSE, FALSE, sizeof (Renaming)),
    .positions = g_ptr_array_new_with_free_func (g_free),
  };
}

static void
renewal_clear (Renewal *renewal)
{
  svl_edit_free (renewal->edit);
  g_clear_pointer (&renewal->fresh, svl_fresh_ids_free);
  g_hash_table_unref (renewal->ids);
  g_free (renewal->shifts);
  g_array_unref (renewal->links);
  g_array_unref (renewal->renamings);
  g_ptr_array_unref (renewal->positions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Renewal, renewal_clear)

/* The entity that references to the id of entity @index have for their target. */
static guint32
get_original (const Renewal *renewal, guint32 index)
{
  guint32 original = renewal->entities[index].original;

  return original != SVL_NO_INDEX ? original : index;
}

/* Makes @id stand for that of entity @index in what is new, and for any equal id of its node. */
static void
replace_id (Renewal *renewal, guint32 index, const char *id)
{
  guint32 count;
  const SvlEntity *entities = svl_references_get_entities (renewal->references, &count);

  for (guint32 i = entities[index].primary; i < count && entities[i].node == entities[index].node;
       i++) {
    if (entities[i].field != SVL_NO_INDEX && g_str_equal (entities[i].id, entities[index].id))
      g_hash_table_insert (renewal->ids, GUINT_TO_POINTER (get_original (renewal, i)),
                           (gpointer) id);
  }
  renewal->n_ids++;
}

static const char *
ensure_fresh_id (Renewal *renewal, guint32 index)
{
  const char *id =
    g_hash_table_lookup (renewal->ids, GUINT_TO_POINTER (get_original (renewal, index)));

  if (id)
    return id;
  if (!renewal->fresh)
    renewal->fresh = svl_fresh_ids_new (renewal->references);
  id = svl_fresh_ids_make (renewal->fresh, &renewal->entities[index]);
  replace_id (renewal, index, id);
  return id;
}

static gboolean
raise_counter (const Renewal *renewal, guint32 index, const char *id, GError **error)
{
  const SvlCounter *counter =
    svl_references_find_counter (renewal->references, &renewal->entities[index]);

  return !counter || svl_counter_raise (counter, renewal->edit, svl_id_get_number (id), error);
}

/* Gives entity @index a fresh id in @node, which has it for a key if @is_key. */
static gboolean
renew_id (Renewal *renewal, guint32 index, SvlNode node, gboolean is_key, GError **error)
{
  Renaming renaming = { node, ensure_fresh_id (renewal, index) };

  if (is_key)
    g_array_append_val (renewal->renamings, renaming);
  else if (!svl_edit_set_value (renewal->edit, node, svl_text (renaming.key), SVL_SET_FORCE, error))
    return FALSE;
  return raise_counter (renewal, index, renaming.key, error);
}

static void
add_links (Renewal *renewal, SvlNode model, SvlNode node)
{
  Twin link = { node, svl_references_find_reference (renewal->references, model) };

  for (guint32 n = svl_references_count_held (renewal->references, model); n > 0; n--) {
    g_array_append_val (renewal->links, link);
    link.index++;
  }
}

/* Gives @node, which holds @reference or a copy of it, @id. For NULL it follows a target that has
 * another position now. */
static gboolean
redirect (Renewal *renewal,
          const SvlReference *reference,
          SvlNode node,
          const char *id,
          GError **error)
{
  Renaming renaming = { node, id, reference };

  if (!id && reference->target != SVL_NO_INDEX && renewal->shifts[reference->target] > 0) {
    g_ptr_array_add (renewal->positions,
                     svl_entity_dup_position (&renewal->entities[reference->target],
                                              renewal->shifts[reference->target]));
    renaming.key = renewal->positions->pdata[renewal->positions->len - 1];
  }
  if (renaming.key && reference->is_key)
    g_array_append_val (renewal->renamings, renaming);
  return !renaming.key || reference->is_key ||
         svl_reference_set_id (reference, renewal->edit, node, svl_text (renaming.key), error);
}

static int
compare_renamings (gconstpointer a, gconstpointer b)
{
  SvlNode first = ((const Renaming *) a)->node;
  SvlNode second = ((const Renaming *) b)->node;

  return (first < second) - (first > second);
}

/* Whether @reference, which the analysis has, must follow its target if that moves. A copy comes
 * after its original, and what was pasted has its references among the links. */
static gboolean
may_be_displaced (const Renewal *renewal, const SvlReference *reference)
{
  return reference->target != SVL_NO_INDEX &&
         !svl_node_is_within (svl_references_get_document (renewal->references),
                              renewal->is_copied ? renewal->entities[reference->target].node
                                                 : reference->node,
                              renewal->top);
}

/* Mends the references, and changes the keys. */
static SvlDocument *
finish (Renewal *renewal, SvlRenewed *renewed, GError **error)
{
  guint32 count;

  for (guint i = renewal->links->len; i-- > 0;) {
    const Twin *twin = &g_array_index (renewal->links, Twin, i);
    const SvlReference *reference = &renewal->all[twin->index];

    if (!redirect (renewal, reference, twin->node,
                   g_hash_table_lookup (renewal->ids, GUINT_TO_POINTER (reference->target)), error))
      return NULL;
  }
  for (svl_references_get_all (renewal->references, &count); count-- > 0;) {
    const SvlReference *reference = &renewal->all[count];

    if (may_be_displaced (renewal, reference) &&
        !redirect (renewal, reference, reference->node, NULL, error))
      return NULL;
  }

  /* A parent's id is below its children's. */
  g_array_sort (renewal->renamings, compare_renamings);
  for (guint i = 0; i < renewal->renamings->len; i++) {
    const Renaming *each = &g_array_index (renewal->renamings, Renaming, i);

    if (each->reference ? !svl_reference_set_id (each->reference, renewal->edit, each->node,
                                                 svl_text (each->key), error)
                        : !svl_edit_rename (renewal->edit, each->node, svl_text (each->key), error))
      return NULL;
  }
  renewed->n_ids = renewal->n_ids;
  renewed->n_positions = renewal->positions->len;
  return svl_edit_commit (renewal->edit);
}

/* Ids that need only differ within something that is copied whole can stay. */
static gboolean
needs_fresh_id (const Renewal *renewal, guint32 index)
{
  return index != SVL_NO_INDEX &&
         (renewal->entities[index].scope == SVL_NO_NODE ||
          !svl_node_is_within (svl_references_get_document (renewal->references),
                               renewal->entities[index].scope, renewal->top));
}

static SvlNode
add_copy (Renewal *renewal, SvlNode node, GError **error)
{
  guint32 owner = svl_references_find_key_owner (renewal->references, node);
  g_autoptr (GString) source = g_string_new (NULL);
  g_autofree char *renamed = NULL;
  const char *id;

  if (owner == SVL_NO_INDEX)
    return svl_edit_duplicate (renewal->edit, node, error);

  id = ensure_fresh_id (renewal, owner);
  svl_node_append_source (svl_edit_get_draft (renewal->edit), node, G_MAXSIZE, source);
  renamed = svl_source_dup_with_key (svl_text_of_string (source), svl_text (id));
  return raise_counter (renewal, owner, id, error)
           ? svl_edit_insert_after (renewal->edit, node, svl_text (renamed), error)
           : SVL_NO_NODE;
}

static gboolean
renew_twin (Renewal *renewal, SvlNode node, SvlNode twin, GError **error)
{
  guint32 key = node != renewal->top ? svl_references_find_key_owner (renewal->references, node)
                                     : SVL_NO_INDEX;
  guint32 id = node != renewal->top ? svl_references_find_id_owner (renewal->references, node)
                                    : SVL_NO_INDEX;

  add_links (renewal, node, twin);
  return (!needs_fresh_id (renewal, key) || renew_id (renewal, key, twin, TRUE, error)) &&
         (!needs_fresh_id (renewal, id) || renew_id (renewal, id, twin, FALSE, error));
}

SvlDocument *
svl_references_duplicate (const SvlReferences *references,
                          SvlNode node,
                          SvlRenewed *renewed,
                          GError **error)
{
  g_auto (Renewal) renewal = renewal_make (references, node, TRUE);
  const SvlDocument *draft = svl_edit_get_draft (renewal.edit);
  SvlNode twin = renewed->node = add_copy (&renewal, node, error);

  if (twin == SVL_NO_NODE)
    return NULL;

  /* The copy has no documents inside its values yet. */
  for (SvlNode each = node; each != SVL_NO_NODE && twin != SVL_NO_NODE;) {
    if (svl_node_is_inner_root (draft, each) && !svl_node_is_inner_root (draft, twin)) {
      each = svl_node_skip (draft, each, node);
      continue;
    }
    if (!renew_twin (&renewal, each, twin, error))
      return NULL;
    each = svl_node_get_next (draft, each, node);
    twin = svl_node_get_next (draft, twin, renewed->node);
  }
  return finish (&renewal, renewed, error);
}

/* By original: whether an entity outside @pasted has its id. */
static guint8 *
find_taken (const Renewal *renewal, SvlNode pasted)
{
  const SvlDocument *document = svl_references_get_document (renewal->references);
  guint32 count;
  guint8 *is_taken;

  svl_references_get_entities (renewal->references, &count);
  is_taken = g_new0 (guint8, count + 1);
  for (guint32 i = 0; i < count; i++) {
    if (!svl_node_is_within (document, renewal->entities[i].node, pasted))
      is_taken[get_original (renewal, i)] = TRUE;
  }
  return is_taken;
}

static gboolean
adopt_id (Renewal *renewal, const guint8 *is_taken, guint32 index, SvlNode node, GError **error)
{
  const char *id;

  if (index == SVL_NO_INDEX)
    return TRUE;
  if (is_taken[get_original (renewal, index)])
    return renew_id (renewal, index, node, node == renewal->entities[index].node, error);

  /* "Shell1212" does not say where its number starts, so only a whole number raises a counter. */
  id = renewal->entities[index].id;
  return !(g_ascii_isdigit (*id) || strchr (id, ':')) || raise_counter (renewal, index, id, error);
}

/* @rival is the member whose key @pasted came with, and has been given another for; or SVL_NO_NODE.
 */
static SvlDocument *
adopt (const SvlReferences *references,
       SvlNode pasted,
       SvlNode rival,
       SvlRenewed *renewed,
       GError **error)
{
  const SvlDocument *document = svl_references_get_document (references);
  g_auto (Renewal) renewal = renewal_make (references, pasted, FALSE);
  g_autofree guint8 *is_taken = find_taken (&renewal, pasted);
  guint32 old_key = svl_references_find_key_owner (references, rival);

  if (old_key != SVL_NO_INDEX)
    replace_id (&renewal, old_key, svl_node_get_name (document, pasted).data);

  SVL_FOREACH_NODE (node, document, pasted) {
    guint32 id = node != pasted ? svl_references_find_id_owner (references, node) : SVL_NO_INDEX;

    add_links (&renewal, node, node);
    if (!adopt_id (&renewal, is_taken, svl_references_find_key_owner (references, node), node,
                   error) ||
        !adopt_id (&renewal, is_taken, id, node, error))
      return NULL;
  }
  return finish (&renewal, renewed, error);
}

SvlNode
svl_references_find_rival (const SvlReferences *references,
                           const SvlDocument *document,
                           const SvlPasting *pasting)
{
  SvlName key = svl_document_find_name (document, svl_source_find_key (pasting->source));
  SvlNode map = pasting->is_inside ? pasting->place
                                   : svl_node_get_parent (document, pasting->place);

  if (key == SVL_NO_NAME || map == SVL_NO_NODE)
    return SVL_NO_NODE;

  SVL_FOREACH_CHILD (child, document, map) {
    if (svl_node_get_name_id (document, child) == key &&
        svl_references_find_key_owner (references, child) != SVL_NO_INDEX)
      return child;
  }
  return SVL_NO_NODE;
}

SvlDocument *
svl_references_paste (const SvlReferences *references,
                      const SvlPasting *pasting,
                      SvlRenewed *renewed,
                      const SvlProgress *progress,
                      GError **error)
{
  SvlDocument *document = svl_references_get_document (references);
  SvlNode rival = svl_references_find_rival (references, document, pasting);
  g_autoptr (SvlEdit) edit = svl_edit_new (document);
  g_autoptr (SvlDocument) revision = NULL;
  g_autoptr (SvlReferences) revised = NULL;
  g_autofree char *renamed = NULL;

  if (rival != SVL_NO_NODE) {
    g_autoptr (SvlFreshIds) fresh = svl_fresh_ids_new (references);
    const SvlEntity *model = &svl_references_get_entities (
      references, NULL)[svl_references_find_key_owner (references, rival)];
    const SvlCounter *counter = svl_references_find_counter (references, model);
    const char *id = svl_fresh_ids_make (fresh, model);

    renamed = svl_source_dup_with_key (pasting->source, svl_text (id));
    if (counter && !svl_counter_raise (counter, edit, svl_id_get_number (id), error))
      return NULL;
  }
  renewed->node = (pasting->is_inside ? svl_edit_append : svl_edit_insert_after) (
    edit, pasting->place, renamed ? svl_text (renamed) : pasting->source, error);
  if (renewed->node == SVL_NO_NODE)
    return NULL;

  revision = svl_edit_commit (edit);
  revised = svl_references_new_revised (references, revision, progress, error);
  return revised ? adopt (revised, renewed->node, rival, renewed, error) : NULL;
}
