/* The second pass: from a flat stream to the tree of its objects. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/nrbf/nrbf-private.h"

/* Five bytes can stand for any number of nulls. */
#define LEAST_FREE_NODES (1 << 22)
#define FREE_NODES_PER_BYTE 4

/* An open container. */
typedef struct {
  SvlNrbfForm form;
  SvlNrbfClass *class;   /* Of an object. */
  SvlNrbfPrimitive bare; /* Of the items of any other. */
  guint32 next;
  guint32 count;
  SvlText lengths;    /* Of the rows within it. */
  const char *end;    /* Of a list's array, which may have room to spare. */
  const char *resume; /* Where the parent goes on, or NULL if that is after this one. */

  /* In a table, the next key. In a queue, where the items from the number `wrap` on are. */
  const char *other;
  SvlNrbfPrimitive bare_keys;
  guint32 wrap;
} Frame;

/* A node on its way into the tree. */
typedef struct {
  SvlName name;
  const char *slot;
  guint32 start;
  guint32 flags;
} Node;

void
svl_nrbf_grower_init (SvlNrbfGrower *grower, SvlBuilder *builder)
{
  *grower = (SvlNrbfGrower){
    builder,
    .nodes_left = LEAST_FREE_NODES + FREE_NODES_PER_BYTE * (guint64) builder->tree->text.length,
    .frames = g_array_new (FALSE, FALSE, sizeof (Frame)),
    .links = g_array_new (FALSE, FALSE, sizeof (SvlNrbfLink)),
    .array_keys = svl_names_new (),
    .array_types = g_array_new (FALSE, TRUE, sizeof (guint32)),
    .scratch = g_string_new (NULL),
  };
}

void
svl_nrbf_grower_clear (SvlNrbfGrower *grower)
{
  g_array_unref (grower->frames);
  g_array_unref (grower->links);
  svl_names_free (grower->array_keys);
  g_array_unref (grower->array_types);
  g_string_free (grower->scratch, TRUE);
}

static inline Frame *
get_top (const SvlNrbfGrower *grower)
{
  return &g_array_index (grower->frames, Frame, grower->frames->len - 1);
}

static inline void
measure (SvlNrbfGrower *grower, const char *start, const char *end)
{
  grower->measured += (guint32) (end - start);
}

static inline gboolean
add_leaf (SvlNrbfGrower *grower, const Node *node, SvlNodeKind kind, guint32 tag, gboolean escaped)
{
  const char *text = grower->builder->text;
  SvlSpan *span = svl_builder_add (grower->builder, kind, node->name, text + node->start,
                                   node->slot, text + grower->measured);

  if (span)
    span->escaped = escaped != FALSE;
  return span && svl_builder_tag (grower->builder, tag | node->flags);
}

static inline gboolean
add_primitive (SvlNrbfGrower *grower,
               const Node *node,
               SvlNrbfForm form,
               SvlNrbfPrimitive primitive,
               guint32 type_id)
{
  return add_leaf (grower, node, svl_nrbf_primitives[primitive].node_kind,
                   svl_nrbf_make_tag (form, primitive, type_id), TRUE);
}

static gboolean
open_frame (SvlNrbfGrower *grower, const Node *node, const Frame *frame, guint32 type_id)
{
  gboolean has_names = frame->form == SVL_NRBF_FORM_OBJECT ||
                       frame->form == SVL_NRBF_FORM_DICTIONARY ||
                       frame->form == SVL_NRBF_FORM_TABLE;

  g_array_append_vals (grower->frames, frame, 1);
  return svl_builder_open (grower->builder, has_names ? SVL_NODE_OBJECT : SVL_NODE_ARRAY,
                           node->name, grower->builder->text + node->start, node->slot) &&
         svl_builder_tag (grower->builder,
                          svl_nrbf_make_tag (frame->form, 0, type_id) | node->flags);
}

static gboolean
close_frame (SvlNrbfGrower *grower)
{
  const Frame *frame = get_top (grower);

  if (frame->end)
    measure (grower, grower->in.at, frame->end);
  if (frame->end || frame->wrap > 0)
    grower->n_nulls = 0;
  if (frame->resume)
    grower->in.at = frame->resume;
  svl_builder_close (grower->builder, grower->builder->text + grower->measured);
  grower->frames->len--;
  return TRUE;
}

/* The last of the slots may be within a run of nulls. */
static void
skip_slots (SvlNrbfGrower *grower, SvlNrbfPrimitive bare, guint32 count)
{
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (SvlNrbfLevel));
  SvlNrbfWalk walk = { grower->stream, grower->in, levels };
  SvlNrbfRecord record;
  guint64 n_skipped = 0;

  for (; bare && n_skipped < count; n_skipped++)
    svl_nrbf_take_primitive (&walk.in, bare);
  while (n_skipped < count && svl_nrbf_walk_next (&walk, &record)) {
    n_skipped += svl_nrbf_record_is_null (&record) ? record.count : 1;
    grower->run = record.at;
    while (levels->len > 0 && svl_nrbf_walk_next (&walk, &record))
      continue;
  }
  grower->in.at = walk.in.at;
  grower->n_nulls = (guint32) (MAX (n_skipped, count) - count);
}

/* Reads the head of an array that has no node, since the one that is added next stands for it. */
static SvlNrbfRecord
absorb_array (SvlNrbfGrower *grower, SvlNrbfObject *array)
{
  SvlNrbfRecord record;

  array->span = svl_tree_get_n_spans (grower->builder->tree) + 1;
  svl_nrbf_read_object (grower->stream, array, &record);
  measure (grower, record.at, record.value.data);
  return record;
}

static gboolean
open_collection (SvlNrbfGrower *grower,
                 const Node *node,
                 SvlNrbfClass *class,
                 const SvlNrbfCollection *collection,
                 const char *resume)
{
  Frame frame = { svl_nrbf_has_named_keys (grower->stream, class) ? SVL_NRBF_FORM_DICTIONARY
                                                                  : SVL_NRBF_FORM_LIST,
                  .bare = class->bare_items, .count = collection->count,
                  .resume = resume ? resume : collection->end };
  SvlNrbfRecord array;

  measure (grower, grower->in.at, collection->end);
  if (collection->keys) {
    array = absorb_array (grower, collection->keys);
    frame.other = array.value.data;
    frame.bare_keys = svl_nrbf_slot_get_bare (&array.item);
  }
  if (collection->array) {
    array = absorb_array (grower, collection->array);
    grower->in.at = array.value.data;
    if (collection->head > 0) {
      frame.other = array.value.data;
      frame.wrap = array.count - collection->head;
      skip_slots (grower, frame.bare, collection->head);
    } else {
      frame.end = grower->stream->content.data + collection->array->end;
    }
  }

  if (!svl_nrbf_class_has (class, SVL_NRBF_IS_TABLE))
    return open_frame (grower, node, &frame, class->type_id);

  frame.form = SVL_NRBF_FORM_TABLE;
  return open_frame (grower, node, &frame,
                     svl_nrbf_intern_table_type (grower, class, collection->key_type));
}

static gboolean
add_array (SvlNrbfGrower *grower, const Node *node, const SvlNrbfRecord *record, const char *resume)
{
  Frame frame = { SVL_NRBF_FORM_ARRAY, .bare = svl_nrbf_slot_get_bare (&record->item),
                  .count = record->count, .resume = resume };

  if (svl_nrbf_record_is_bytes (record)) {
    measure (grower, record->value.data, grower->in.at);
    grower->in.at = resume ? resume : grower->in.at;
    return add_leaf (grower, node, SVL_NODE_STRING, svl_nrbf_make_tag (SVL_NRBF_FORM_BYTES, 0, 0),
                     TRUE);
  }

  if (record->lengths.length > 4) {
    frame.form = SVL_NRBF_FORM_GRID;
    frame.count = record->count > 0 ? svl_get_u32 (record->lengths.data) : 0;
    frame.lengths = svl_bytes_from (record->lengths, 4);
  }
  grower->in.at = record->value.data;
  return open_frame (grower, node, &frame, svl_nrbf_intern_type (grower, record));
}

/* The reader is past @record. @resume is NULL if that stands in the slot itself. */
static gboolean
add_object (SvlNrbfGrower *grower,
            const Node *node,
            const SvlNrbfRecord *record,
            const char *resume)
{
  const SvlNrbfStream *stream = grower->stream;
  SvlNrbfObject *object = (gint32) record->id > 0 ? svl_nrbf_find_object (&stream, record->id)
                                                  : NULL;
  SvlNrbfClass *class = record->class;
  SvlNrbfCollection collection;
  guint32 type_id;

  if (object)
    object->span = svl_tree_get_n_spans (grower->builder->tree) + 1;
  measure (grower, record->at, class ? grower->in.at : record->value.data);
  if (!class)
    return add_array (grower, node, record, resume);

  type_id = class->type_id ? class->type_id : svl_nrbf_intern_type (grower, record);
  if (class->scalar) {
    grower->in.at = resume ? resume : grower->in.at;
    return add_primitive (grower, node, SVL_NRBF_FORM_SCALAR, class->scalar, type_id);
  }
  if (class->collection && svl_nrbf_read_collection (stream, class, grower->in, &collection))
    return open_collection (grower, node, class, &collection, resume);
  return open_frame (
    grower, node,
    &(Frame){ SVL_NRBF_FORM_OBJECT, class, .count = class->n_fields, .resume = resume }, type_id);
}

static gboolean
add_null (SvlNrbfGrower *grower, const Node *node)
{
  return add_leaf (grower, node, SVL_NODE_NULL, svl_nrbf_make_tag (SVL_NRBF_FORM_NULL, 0, 0),
                   FALSE);
}

static gboolean
add_string (SvlNrbfGrower *grower, const Node *node, const SvlNrbfObject *string)
{
  return add_leaf (grower, node, SVL_NODE_STRING, svl_nrbf_make_tag (SVL_NRBF_FORM_STRING, 0, 0),
                   string->is_flawed);
}

/* What damage has taken is left out, unless that would move the items of an array. */
static gboolean
add_reference (SvlNrbfGrower *grower, const Node *node, const SvlNrbfRecord *reference)
{
  const SvlNrbfStream *home = grower->stream;
  const SvlNrbfObject *object = svl_nrbf_find_object (&home, reference->id);
  const char *resume = grower->in.at;
  SvlNrbfForm form = get_top (grower)->form;
  SvlNrbfRecord record;
  SvlReader in;

  if (!object && form == SVL_NRBF_FORM_OBJECT)
    svl_builder_warn (grower->builder,
                      _ ("Some fields have lost their objects. A repair sets those to null, which "
                         "the game may not expect."));
  if (!object)
    return (form != SVL_NRBF_FORM_ARRAY && form != SVL_NRBF_FORM_ROW) || add_null (grower, node);
  if (object->is_string)
    return add_string (grower, node, object);

  in = svl_nrbf_read_object (home, object, &record);
  if (home == grower->stream && object->span == 0 &&
      (object->owner == 0 || home->content.data + object->owner == reference->at)) {
    grower->in = in;
    return add_object (grower, node, &record, resume);
  }

  if (home == grower->stream)
    g_array_append_vals (
      grower->links, &(SvlNrbfLink){ record.id, svl_tree_get_n_spans (grower->builder->tree) }, 1);
  return add_leaf (grower, node, SVL_NODE_STRING, svl_nrbf_make_tag (SVL_NRBF_FORM_LINK, 0, 0),
                   TRUE);
}

static gboolean
spend_free_node (SvlNrbfGrower *grower)
{
  return grower->nodes_left-- > 0 ||
         svl_fail (&grower->builder->error, SVL_ERROR_LIMIT,
                   _ ("Its arrays have more empty places than can be shown"));
}

static inline gboolean
add_slot (SvlNrbfGrower *grower, Node *node, SvlNrbfPrimitive bare)
{
  const SvlNrbfStream *stream = grower->stream;
  SvlNrbfRecord record;

  if (G_UNLIKELY (grower->n_nulls > 0)) {
    grower->n_nulls--;
    node->slot = node->flags ? node->slot : grower->run;
    return spend_free_node (grower) && add_null (grower, node);
  }
  if (bare) {
    grower->measured += (guint32) svl_nrbf_take_primitive (&grower->in, bare).length;
    return add_primitive (grower, node, SVL_NRBF_FORM_BARE, bare, 0);
  }

  svl_nrbf_read_record (stream, &grower->in, &record);
  if (record.class || svl_nrbf_record_is_array (&record))
    return add_object (grower, node, &record, NULL);

  measure (grower, record.at, grower->in.at);
  if (record.type == SVL_NRBF_REFERENCE)
    return add_reference (grower, node, &record);
  if (record.type == SVL_NRBF_STRING)
    return add_string (grower, node, svl_nrbf_find_object (&stream, record.id));
  if (record.type == SVL_NRBF_BOXED)
    return add_primitive (grower, node, SVL_NRBF_FORM_BOXED, record.item.primitive, 0);

  grower->n_nulls = record.count - 1;
  grower->run = record.at;
  return add_null (grower, node);
}

static gboolean
add_entry (SvlNrbfGrower *grower, Node *node)
{
  GString *key = g_string_truncate (grower->scratch, 0);
  const SvlNrbfClass *pair = get_top (grower)->bare || grower->n_nulls > 0
                               ? NULL
                               : svl_nrbf_read_key (grower->stream, &grower->in, key);

  if (!pair)
    return svl_builder_refuse (
      grower->builder, _ ("It has a dictionary whose entries are not pairs of a key and a value"));

  measure (grower, node->slot, grower->in.at);
  node->name = svl_names_intern (grower->builder->tree->names, svl_text_of_string (key));
  node->flags = SVL_NRBF_TAG_ENTRY;
  return add_slot (grower, node, svl_nrbf_slot_get_bare (&pair->fields[1].slot));
}

static gboolean
add_table_value (SvlNrbfGrower *grower, Frame *frame, Node *node)
{
  SvlReader keys = svl_nrbf_stream_read_at (grower->stream, frame->other);
  SvlNrbfRecord key;

  svl_nrbf_take_key (grower->stream, &keys, frame->bare_keys, &key);
  svl_nrbf_append_key (&key, g_string_truncate (grower->scratch, 0));
  node->name =
    svl_names_intern (grower->builder->tree->names, svl_text_of_string (grower->scratch));
  measure (grower, frame->other, keys.at);
  frame->other = keys.at;
  return add_slot (grower, node, frame->bare);
}

gboolean
svl_nrbf_grow_next (SvlNrbfGrower *grower)
{
  Frame *frame = get_top (grower);
  Node node = { SVL_NO_NAME, grower->in.at, grower->measured };
  SvlNrbfField *field;

  if (frame->next++ == frame->count)
    return close_frame (grower);
  if (frame->form == SVL_NRBF_FORM_DICTIONARY)
    return add_entry (grower, &node);
  if (frame->form == SVL_NRBF_FORM_TABLE)
    return add_table_value (grower, frame, &node);
  if (G_UNLIKELY (frame->wrap > 0 && frame->next - 1 == frame->wrap))
    node.slot = grower->in.at = frame->other;
  if (frame->lengths.length > 0)
    return spend_free_node (grower) &&
           open_frame (grower, &node,
                       &(Frame){ SVL_NRBF_FORM_ROW, .bare = frame->bare,
                                 .count = svl_get_u32 (frame->lengths.data),
                                 .lengths = svl_bytes_from (frame->lengths, 4) },
                       0);
  if (!frame->class)
    return add_slot (grower, &node, frame->bare);

  field = &frame->class->fields[frame->next - 1];
  if (G_UNLIKELY (field->name_id == SVL_NO_NAME))
    field->name_id = svl_names_intern (grower->builder->tree->names, svl_text (field->name));
  node.name = field->name_id;
  return add_slot (grower, &node, svl_nrbf_slot_get_bare (&field->slot));
}

gboolean
svl_nrbf_grow_root (SvlNrbfGrower *grower)
{
  const SvlNrbfStream *stream = grower->stream;
  const SvlNrbfObject *root = svl_nrbf_find_object (&stream, stream->root);
  Node node = { SVL_NO_NAME, root ? stream->content.data + root->at : NULL, grower->measured };

  grower->measured += SVL_NRBF_HEADER_LENGTH;
  grower->in = svl_nrbf_stream_read_at (stream, node.slot);
  return !root || add_slot (grower, &node, 0);
}

gboolean
svl_nrbf_grow_wrapper (SvlNrbfGrower *grower, SvlNrbfForm form)
{
  const SvlNrbfStream *stream = grower->stream;
  SvlNrbfRecord array;

  grower->in = svl_nrbf_read_object (stream, svl_nrbf_find_object (&stream, stream->root), &array);
  grower->in.at = array.value.data;
  return open_frame (grower, &(Node){ SVL_NO_NAME, array.at },
                     &(Frame){ form, .bare = svl_nrbf_slot_get_bare (&array.item), .count = 1 }, 0);
}
