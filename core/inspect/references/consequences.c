#include "inspect/references/consequences.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/references/map-keys.h"

GArray *
svl_references_find_followers (const SvlReferences *references, guint32 entity)
{
  GArray *followers = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32 count;
  const guint32 *incoming = svl_references_get_incoming (references, entity, &count);

  for (guint32 i = 0; i < count; i++) {
    if (svl_references_get_all (references, NULL)[incoming[i]].target == entity)
      g_array_append_val (followers, incoming[i]);
  }
  return followers;
}

guint32
svl_references_find_id (const SvlReferences *references, guint32 space, const char *id)
{
  guint32 count;
  const SvlEntity *entities = svl_references_get_entities (references, &count);

  for (guint32 i = 0; i < count; i++) {
    if (entities[i].space == space && g_str_equal (entities[i].id, id))
      return i;
  }
  return SVL_NO_INDEX;
}

gboolean
svl_reference_set_id (const SvlReference *reference,
                      SvlEdit *edit,
                      SvlNode node,
                      SvlText id,
                      GError **error)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  SvlText old = svl_reference_get_text (reference, svl_edit_get_draft (edit), node, scratch);
  g_autoptr (GString) value = g_string_new_len (old.data, reference->id_start);

  svl_append_text (value, id);
  svl_append_text (value, svl_text_between (old.data + reference->id_start + reference->id_length,
                                            old.data + old.length));
  return reference->is_key
           ? svl_edit_rename (edit, node, svl_text_of_string (value), error)
           : svl_edit_set_value (edit, node, svl_text_of_string (value), SVL_SET_FORCE, error);
}

SvlDocument *
svl_references_change_id (const SvlReferences *references,
                          guint32 entity,
                          const char *id,
                          SvlSetMode mode,
                          GError **error)
{
  g_autoptr (SvlEdit) edit = svl_edit_new (svl_references_get_document (references));
  g_autoptr (GArray) followers = svl_references_find_followers (references, entity);
  SvlNode id_node = svl_references_get_entities (references, NULL)[entity].id_node;

  if (!svl_edit_set_value (edit, id_node, svl_text (id), mode, error))
    return NULL;

  for (guint i = followers->len; i-- > 0;) {
    const SvlReference *reference =
      &svl_references_get_all (references, NULL)[g_array_index (followers, guint32, i)];

    if (!svl_reference_set_id (reference, edit, reference->node, svl_text_strip (svl_text (id)),
                               error))
      return NULL;
  }
  return svl_edit_commit (edit);
}

GArray *
svl_references_list_dangling (const SvlReferences *references, const GArray *nodes)
{
  const SvlReference *all = svl_references_get_all (references, NULL);
  GArray *indices = svl_references_list_touching (references, nodes);
  guint count = 0;

  for (guint i = 0; i < indices->len; i++) {
    if (all[g_array_index (indices, guint32, i)].target == SVL_NO_INDEX)
      g_array_index (indices, guint32, count++) = g_array_index (indices, guint32, i);
  }
  return g_array_set_size (indices, count);
}

/* A path, or a format's own link, is not set by writing an id. A position is. */
static gboolean
can_be_spelled (const SvlEntity *entity)
{
  return entity->field != SVL_NO_INDEX || svl_entity_is_position (entity);
}

/* The id by which @reference would reach the node of entity @index, or NULL. */
static const char *
find_id_for (const SvlReferences *references, const SvlReference *reference, guint32 index)
{
  const SvlDocument *document = svl_references_get_document (references);
  guint32 count;
  const SvlEntity *entities = svl_references_get_entities (references, &count);

  for (guint32 i = entities[index].primary; i < count && entities[i].node == entities[index].node;
       i++) {
    const SvlEntity *entity = &entities[i];

    if (entity->space == reference->space && entity->original == SVL_NO_INDEX &&
        can_be_spelled (entity) &&
        (entity->scope == SVL_NO_NODE ||
         svl_node_is_within (document, reference->node, entity->scope)))
      return entity->id;
  }
  return NULL;
}

gboolean
svl_references_retarget (const SvlReferences *references,
                         const GArray *indices,
                         guint32 entity,
                         SvlEdit *edit,
                         GArray *changed,
                         GError **error)
{
  const SvlReference *all = svl_references_get_all (references, NULL);

  for (guint i = indices->len; i-- > 0;) {
    const SvlReference *reference = &all[g_array_index (indices, guint32, i)];
    const char *id = find_id_for (references, reference, entity);
    g_autofree char *path = NULL;

    if (id && svl_reference_set_id (reference, edit, reference->node, svl_text (id), error))
      continue;
    if (!id)
      svl_fail (error, SVL_ERROR_REFUSED, _ ("It can only refer to one of “%s” that it can reach"),
                svl_references_get_spaces (references, NULL)[reference->space].name);
    path = svl_node_dup_path (svl_references_get_document (references), reference->node);
    return svl_prefix_place (error, path, 0);
  }

  for (guint i = 0; i < indices->len; i++) {
    SvlNode node = all[g_array_index (indices, guint32, i)].node;

    if (i == 0 || node != all[g_array_index (indices, guint32, i - 1)].node)
      g_array_append_val (changed, node);
  }
  return TRUE;
}
