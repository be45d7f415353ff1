/* Assembling objects, arrays and collections. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/nrbf/nrbf-assembler.h"
#include "inspect/formats/numbers.h"

/* No edit takes as many ids as are left above this. */
#define HIGHEST_FIRST_ID (1 << 30)

const char *
svl_nrbf_assembler_keep (SvlNrbfAssembler *assembler, char *name)
{
  g_autofree char *taken = name;

  return taken ? g_string_chunk_insert_const (assembler->names, taken) : NULL;
}

guint32
svl_nrbf_assembler_get_id (SvlNrbfAssembler *assembler, SvlNode node)
{
  guint32 id = GPOINTER_TO_UINT (g_hash_table_lookup (assembler->ids, GUINT_TO_POINTER (node)));

  if (id == 0) {
    id = svl_nrbf_describer_take_id (&assembler->describer);
    g_hash_table_insert (assembler->ids, GUINT_TO_POINTER (node), GUINT_TO_POINTER (id));
  }
  return id;
}

void
svl_nrbf_assembler_defer (SvlNrbfAssembler *assembler, SvlNrbfPending pending)
{
  svl_append_u32 (g_string_append_c (assembler->out, SVL_NRBF_REFERENCE), pending.id);
  g_array_append_val (assembler->pending, pending);
}

void
svl_nrbf_open_object (SvlNrbfAssembler *assembler,
                      SvlNode node,
                      const SvlNrbfClass *class,
                      guint32 id)
{
  svl_nrbf_begin_object (&assembler->describer, class, id);
  g_array_append_vals (assembler->open, &(SvlNrbfOpen){ { node, node }, class }, 1);
}

/* Sets the length of each dimension, unless the rows differ. */
static gboolean
measure_grid (const SvlDocument *typed, SvlNode node, guint32 *lengths, guint rank)
{
  SvlTour tour = { node, node };
  guint depth = 0, n_known = 0;

  do {
    guint32 count;

    if (tour.is_leaving) {
      depth--;
    } else if (depth == rank) {
      tour.is_leaving = TRUE;
    } else {
      count = svl_node_get_n_children (typed, tour.node);
      if (svl_node_get_kind (typed, tour.node) != SVL_NODE_ARRAY ||
          (depth < n_known && lengths[depth] != count))
        return FALSE;
      lengths[depth++] = count;
      n_known = MAX (n_known, depth);
    }
  } while (svl_tour_advance (&tour, typed));
  return TRUE;
}

static gboolean
open_array (SvlNrbfAssembler *assembler,
            const SvlNrbfPending *array,
            const char *item_type,
            guint rank,
            GError **error)
{
  const SvlDocument *typed = assembler->typed;
  g_autoptr (GString) bytes = g_string_new (NULL);
  guint32 lengths[SVL_NRBF_MOST_DIMENSIONS] = { 0 };

  if (svl_node_has_value (typed, array->node)) {
    if (!svl_bytes_encode (svl_node_get_value (typed, array->node, assembler->scratch), bytes,
                           error))
      return FALSE;
    svl_nrbf_begin_array (&assembler->describer, item_type, array->id,
                          &(guint32){ (guint32) bytes->len }, 1);
    svl_append_text (assembler->out, svl_text_of_string (bytes));
    return TRUE;
  }

  lengths[0] = svl_node_get_n_children (typed, array->node);
  if (rank > 1 &&
      (rank > SVL_NRBF_MOST_DIMENSIONS || !measure_grid (typed, array->node, lengths, rank)))
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("The rows of a %s must be lists of one length"),
                     array->type);

  svl_nrbf_begin_array (&assembler->describer, item_type, array->id, lengths, rank);
  g_array_append_vals (assembler->open,
                       &(SvlNrbfOpen){ { array->node, array->node },
                                       .item_type = item_type,
                                       .rank = rank,
                                       .part = array->part,
                                       .key_type = array->key_type },
                       1);
  return TRUE;
}

static gboolean
begin_pending (SvlNrbfAssembler *assembler, const SvlNrbfPending *pending, GError **error)
{
  SvlNrbfDescriber *describer = &assembler->describer;
  const SvlDocument *typed = assembler->typed;
  guint rank;
  const char *item_type =
    svl_nrbf_assembler_keep (assembler, svl_nrbf_dup_element_name (pending->type, &rank));
  const SvlNrbfClass *class;

  if (item_type)
    return open_array (assembler, pending, item_type, rank, error);
  if (pending->node == SVL_NO_NODE) {
    svl_nrbf_begin_object (
      describer, svl_nrbf_make_class (describer, pending->type, (const char *const[]){ NULL }),
      pending->id);
    return TRUE;
  }

  if ((class = svl_nrbf_choose_collection (assembler, pending->node, pending->type)))
    return svl_nrbf_write_collection (assembler, pending, class, error);
  if (svl_node_get_kind (typed, pending->node) == SVL_NODE_ARRAY)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The save does not show how a %s keeps its items"), pending->type);
  if (!(class = svl_nrbf_choose_class (assembler, pending->node, pending->type, error)))
    return FALSE;

  svl_nrbf_open_object (assembler, pending->node, class, pending->id);
  return TRUE;
}

/* Moves to the next node that fills a slot, which in a grid lies below its rows. */
static gboolean
advance (const SvlDocument *typed, SvlNrbfOpen *open)
{
  while (svl_tour_advance (&open->tour, typed)) {
    if (open->tour.is_leaving) {
      open->depth--;
    } else if (open->depth + 1 < open->rank) {
      open->depth++;
    } else {
      open->tour.is_leaving = TRUE;
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
write_next (SvlNrbfAssembler *assembler, GError **error)
{
  SvlNrbfOpen *open = &g_array_index (assembler->open, SvlNrbfOpen, assembler->open->len - 1);
  const SvlDocument *typed = assembler->typed;
  const SvlNrbfSlot *slot;

  if (!advance (typed, open)) {
    assembler->open->len--;
    return TRUE;
  }

  if (open->part == SVL_NRBF_TABLE_KEYS)
    return svl_nrbf_write_key (assembler, svl_node_get_name (typed, open->tour.node),
                               svl_nrbf_find_bare (open->item_type), open->key_type, error);
  if (!open->class && open->part == SVL_NRBF_CHILDREN &&
      svl_node_get_kind (typed, open->tour.top) == SVL_NODE_OBJECT)
    return svl_nrbf_write_entry (assembler, open->tour.node,
                                 svl_node_get_name (typed, open->tour.node), open->item_type,
                                 error);
  if (!open->class)
    return svl_nrbf_write_slot (assembler, open->tour.node, svl_nrbf_find_bare (open->item_type),
                                open->item_type, error);

  slot = &open->class->fields[open->next_field++].slot;
  return svl_nrbf_write_slot (assembler, open->tour.node, svl_nrbf_slot_get_bare (slot),
                              svl_nrbf_assembler_keep (assembler, svl_nrbf_dup_slot_name (slot)),
                              error);
}

static gboolean
start (SvlNrbfAssembler *assembler, gint *next_id, guint32 root, GError **error)
{
  const SvlNrbfStream *stream = svl_nrbf_get_whole_stream (assembler->document, assembler->parent);

  svl_nrbf_describer_init (&assembler->describer, stream,
                           next_id ? next_id : (gint *) &stream->next_id, assembler->out);
  assembler->open = g_array_new (FALSE, FALSE, sizeof (SvlNrbfOpen));
  assembler->pending = g_array_new (FALSE, FALSE, sizeof (SvlNrbfPending));
  assembler->ids = g_hash_table_new (NULL, NULL);
  assembler->names = g_string_chunk_new (256);
  assembler->scratch = g_string_new (NULL);
  if (g_atomic_int_get (assembler->describer.next_id) > HIGHEST_FIRST_ID)
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("The save has no ids left for new objects"));

  assembler->root = root ? root : svl_nrbf_describer_take_id (&assembler->describer);
  svl_append_u32 (g_string_append_c (assembler->out, 0), assembler->root);
  svl_append_text (assembler->out,
                   svl_bytes_from ((SvlText){ stream->start, SVL_NRBF_HEADER_LENGTH }, 5));
  return TRUE;
}

static gboolean
finish (SvlNrbfAssembler *assembler, gboolean is_well, GError **error)
{
  for (guint next = 0; is_well && (assembler->open->len > 0 || next < assembler->pending->len);) {
    SvlNrbfPending pending;

    if (assembler->open->len > 0) {
      is_well = write_next (assembler, error);
    } else {
      pending = g_array_index (assembler->pending, SvlNrbfPending, next++);
      is_well = begin_pending (assembler, &pending, error);
    }
  }
  g_string_append_c (assembler->out, SVL_NRBF_END);

  svl_nrbf_describer_clear (&assembler->describer);
  g_array_unref (assembler->open);
  g_array_unref (assembler->pending);
  g_hash_table_unref (assembler->ids);
  g_string_chunk_free (assembler->names);
  g_string_free (assembler->scratch, TRUE);
  return is_well;
}

static gboolean
has_key (const SvlDocument *document, SvlNode table, SvlText key)
{
  SVL_FOREACH_CHILD (child, document, table)
    if (svl_text_equal (svl_node_get_name (document, child), key))
      return TRUE;
  return FALSE;
}

/* The name that a new child of a table will have. */
static gboolean
name_table_value (SvlNrbfAssembler *assembler, SvlText key, GString *name, GError **error)
{
  const SvlDocument *document = assembler->document;
  const char *type = svl_node_get_type_name (document, assembler->parent);

  if (!svl_nrbf_normalise_key (assembler, key,
                               svl_nrbf_plan_keys (assembler, assembler->parent, type, 0).key_type,
                               name, error))
    return FALSE;
  return !svl_nrbf_class_has (svl_nrbf_get_class (document, assembler->parent),
                              SVL_NRBF_IS_SORTED) ||
         has_key (document, assembler->parent, svl_text_of_string (name)) ||
         svl_fail (error, SVL_ERROR_REFUSED,
                   _ ("Only the game knows how a %s orders its keys, so none can be added"), type);
}

static gboolean
assemble_child (SvlNrbfAssembler *assembler, SvlText key, GError **error)
{
  SvlNrbfForm form = svl_nrbf_get_form (assembler->document, assembler->parent);
  const SvlNrbfField *field;
  g_autofree char *declared =
    svl_nrbf_dup_child_type (assembler->document, assembler->parent, key, &field);
  SvlNrbfPrimitive bare = field ? svl_nrbf_slot_get_bare (&field->slot)
                                : svl_nrbf_find_bare (declared);
  g_autoptr (GString) name = g_string_new (field ? field->name : "");
  g_autoptr (GString) lead = g_string_new (NULL);
  gboolean is_well;

  if (!declared)
    return form == SVL_NRBF_FORM_OBJECT
             ? svl_fail (error, SVL_ERROR_REFUSED,
                         _ ("The fields of a .NET object are fixed by its class"))
             : svl_fail (error, SVL_ERROR_REFUSED,
                         _ ("The save does not show how a %s keeps its items"),
                         svl_node_get_type_name (assembler->document, assembler->parent));

  is_well = start (assembler, NULL, 0, error) &&
            (form != SVL_NRBF_FORM_TABLE || name_table_value (assembler, key, name, error));
  if (is_well) {
    svl_nrbf_append_string (lead, svl_text_of_string (name));
    g_string_prepend_len (assembler->out, lead->str, (gssize) lead->len);
    svl_nrbf_begin_array (&assembler->describer, bare ? declared : "object", assembler->root,
                          (guint32[]){ 1 }, 1);
    is_well = form == SVL_NRBF_FORM_DICTIONARY
                ? svl_nrbf_write_entry (assembler, assembler->top, key, declared, error)
                : svl_nrbf_write_slot (assembler, assembler->top, bare, declared, error);
  }
  return finish (assembler, is_well, error);
}

gboolean
svl_nrbf_assemble (const SvlDocument *typed,
                   SvlNode node,
                   const SvlDocument *document,
                   SvlNode parent,
                   SvlAssembled *out,
                   GError **error)
{
  return assemble_child (&(SvlNrbfAssembler){ typed, node, document, parent, .out = out->stored },
                         svl_node_get_name (typed, node), error);
}

gboolean
svl_nrbf_assemble_collection (const SvlDocument *document,
                              SvlNode node,
                              guint32 id,
                              gboolean only_keys,
                              gint *next_id,
                              GString *out,
                              GError **error)
{
  SvlNrbfAssembler assembler = { document, node, document, node, .out = out };
  SvlNrbfPending pending = { node, id, svl_node_get_type_name (document, node) };
  gboolean is_well = start (&assembler, next_id, id, error);

  if (only_keys)
    pending = svl_nrbf_plan_keys (&assembler, node, pending.type, id);
  g_hash_table_insert (assembler.ids, GUINT_TO_POINTER (node), GUINT_TO_POINTER (id));
  g_array_append_val (assembler.pending, pending);
  return finish (&assembler, is_well, error);
}
