/* Reading one record at a time. */

#include "inspect/formats/nrbf/nrbf-stream.h"

#define FIRST_SHAPE_WITH_BOUNDS 3
#define LAST_SHAPE 5

static SvlNrbfPrimitive
take_primitive_code (SvlReader *in)
{
  guint code = svl_reader_take_u8 (in);

  return svl_reader_expect (in, code <= SVL_NRBF_LAST_STORED && svl_nrbf_primitives[code].name)
           ? code
           : SVL_NRBF_BOOL;
}

void
svl_nrbf_read_slot_type (SvlReader *in, guint kind, SvlNrbfSlot *slot)
{
  *slot = (SvlNrbfSlot){ kind };
  svl_reader_expect (in, kind <= SVL_NRBF_SLOT_PRIMITIVE_ARRAY);
  if (kind == SVL_NRBF_SLOT_PRIMITIVE || kind == SVL_NRBF_SLOT_PRIMITIVE_ARRAY)
    slot->primitive = take_primitive_code (in);
  if (kind == SVL_NRBF_SLOT_SYSTEM_CLASS || kind == SVL_NRBF_SLOT_CLASS)
    slot->class_name = svl_nrbf_take_string (in);
  if (kind == SVL_NRBF_SLOT_CLASS)
    slot->library = svl_reader_take_u32 (in);
}

static void
read_class_object (const SvlNrbfStream *stream, SvlReader *in, SvlNrbfRecord *record)
{
  gboolean is_known = record->type == SVL_NRBF_KNOWN_OBJECT;
  SvlNrbfClass *class;
  guint32 class_id;

  record->id = svl_reader_take_u32 (in);
  class_id = is_known ? svl_reader_take_u32 (in) : record->id;
  class = stream->at_hand[class_id % G_N_ELEMENTS (stream->at_hand)];
  if (G_UNLIKELY (!class || class->id != class_id))
    class = g_hash_table_lookup (stream->by_id, GUINT_TO_POINTER (class_id));
  if (!svl_reader_expect (in, class != NULL))
    return;

  if (!is_known)
    svl_reader_take (in, class->description.length);
  record->class = class;
  record->count = class->n_fields;
  record->has_slots = !class->scalar;
  if (class->scalar)
    record->value = svl_nrbf_take_primitive (in, record->item.primitive = class->scalar);
}

static void
read_array_type (SvlReader *in, SvlNrbfRecord *record)
{
  guint shape, rank;

  if (record->type != SVL_NRBF_ARRAY) {
    record->lengths = svl_reader_take (in, 4);
    svl_nrbf_read_slot_type (in,
                             record->type == SVL_NRBF_PRIMITIVE_ARRAY ? SVL_NRBF_SLOT_PRIMITIVE
                             : record->type == SVL_NRBF_STRING_ARRAY  ? SVL_NRBF_SLOT_STRING
                                                                      : SVL_NRBF_SLOT_OBJECT,
                             &record->item);
    return;
  }

  shape = svl_reader_take_u8 (in);
  rank = svl_reader_take_u32 (in);
  if (!svl_reader_expect (in, shape <= LAST_SHAPE && rank >= 1 && rank <= SVL_NRBF_MOST_DIMENSIONS))
    return;

  record->lengths = svl_reader_take (in, 4 * rank);
  if (shape >= FIRST_SHAPE_WITH_BOUNDS)
    svl_reader_take (in, 4 * rank);
  svl_nrbf_read_slot_type (in, svl_reader_take_u8 (in), &record->item);
}

static void
read_array (const SvlNrbfStream *stream, SvlReader *in, SvlNrbfRecord *record)
{
  SvlNrbfPrimitive bare;
  guint64 count = 1;
  const char *items;

  record->id = svl_reader_take_u32 (in);
  read_array_type (in, record);
  for (gsize i = 0; i < record->lengths.length; i += 4)
    count = MIN (count, G_MAXUINT32) * svl_get_u32 (record->lengths.data + i);
  if (!svl_reader_expect (in, count <= G_MAXINT32))
    return;

  record->count = record->at == stream->torn ? stream->torn_count : (guint32) count;
  bare = svl_nrbf_slot_get_bare (&record->item);
  record->has_slots = !bare;
  items = in->at;
  if (bare && svl_nrbf_primitives[bare].width > 0)
    svl_reader_take (in, count * svl_nrbf_primitives[bare].width);
  else
    for (; bare && count > 0 && in->status == SVL_READ_OK; count--)
      svl_nrbf_take_varying (in, bare);
  record->value = svl_text_between (items, in->at);
}

static void
read_fields (const SvlNrbfStream *stream, SvlReader *in, SvlNrbfRecord *record)
{
  switch (record->type) {
  case SVL_NRBF_KNOWN_OBJECT:
  case SVL_NRBF_SYSTEM_OBJECT:
  case SVL_NRBF_OBJECT:
    read_class_object (stream, in, record);
    break;
  case SVL_NRBF_STRING:
    record->id = svl_reader_take_u32 (in);
    record->value = svl_nrbf_take_string (in);
    break;
  case SVL_NRBF_BOXED:
    record->item.primitive = take_primitive_code (in);
    record->value = svl_nrbf_take_primitive (in, record->item.primitive);
    break;
  case SVL_NRBF_REFERENCE:
    record->id = svl_reader_take_u32 (in);
    break;
  case SVL_NRBF_NULL:
    record->count = 1;
    break;
  case SVL_NRBF_FEW_NULLS:
  case SVL_NRBF_MANY_NULLS:
    record->count = record->type == SVL_NRBF_FEW_NULLS ? svl_reader_take_u8 (in)
                                                       : svl_reader_take_u32 (in);
    svl_reader_expect (in, record->count > 0);
    break;
  case SVL_NRBF_ARRAY:
  case SVL_NRBF_PRIMITIVE_ARRAY:
  case SVL_NRBF_OBJECT_ARRAY:
  case SVL_NRBF_STRING_ARRAY:
    read_array (stream, in, record);
    break;
  default:
    svl_reader_expect (in, FALSE);
  }
}

static inline void
reset (SvlNrbfRecord *record, const char *at)
{
  record->type = SVL_NRBF_BARE;
  record->at = record->start = at;
  record->id = record->count = 0;
  record->class = NULL;
  record->lengths.length = 0;
  record->has_slots = FALSE;
}

gboolean
svl_nrbf_read_record (const SvlNrbfStream *stream, SvlReader *in, SvlNrbfRecord *record)
{
  reset (record, in->at);
  while ((record->type = svl_reader_take_u8 (in)) == SVL_NRBF_LIBRARY) {
    svl_reader_take_u32 (in);
    svl_nrbf_take_string (in);
    record->start = in->at;
  }
  read_fields (stream, in, record);
  return in->status == SVL_READ_OK;
}

SvlNrbfObject *
svl_nrbf_find_far_object (const SvlNrbfStream **stream, guint32 id)
{
  for (const SvlNrbfStream *each = *stream; each; each = each->outer) {
    SvlNrbfObject *object = each->far ? g_hash_table_lookup (each->far, GUINT_TO_POINTER (id))
                                      : NULL;

    if (!object && id < each->objects->len)
      object = &g_array_index (each->objects, SvlNrbfObject, id);
    if (object && object->at > 0) {
      *stream = each;
      return object;
    }
  }
  return NULL;
}

SvlReader
svl_nrbf_read_object (const SvlNrbfStream *stream,
                      const SvlNrbfObject *object,
                      SvlNrbfRecord *record)
{
  SvlReader in = svl_nrbf_stream_read_at (stream, stream->content.data + object->at);

  svl_nrbf_read_record (stream, &in, record);
  return in;
}

SvlText
svl_nrbf_find_library (const SvlNrbfStream *stream, guint32 id)
{
  for (; stream; stream = stream->outer) {
    const char *record = g_hash_table_lookup (stream->libraries, GUINT_TO_POINTER (id));
    SvlReader in = svl_nrbf_stream_read_at (stream, record ? record + 5 : NULL);

    if (record)
      return svl_nrbf_take_string (&in);
  }
  return svl_text ("");
}

gboolean
svl_nrbf_walk_next (SvlNrbfWalk *walk, SvlNrbfRecord *record)
{
  SvlNrbfLevel *level = svl_nrbf_walk_get_level (walk);
  SvlNrbfPrimitive bare = svl_nrbf_walk_peek (walk);
  guint32 n_filled;

  if (bare) {
    reset (record, walk->in.at);
    record->value = svl_nrbf_take_primitive (&walk->in, bare);
  } else {
    svl_nrbf_read_record (walk->stream, &walk->in, record);
  }

  if (walk->skips_bare && record->class && record->has_slots && record->class->bare_width > 0) {
    svl_reader_take (&walk->in, record->class->bare_width);
    record->has_slots = FALSE;
  }

  n_filled = svl_nrbf_record_is_null (record) ? record->count : 1;
  if (!svl_reader_expect (&walk->in, !level || n_filled <= level->count - level->next))
    return FALSE;

  if (level)
    level->next += n_filled;
  if (record->has_slots)
    g_array_append_vals (walk->levels,
                         &(SvlNrbfLevel){ record->class, record->id, 0, record->count }, 1);
  while ((level = svl_nrbf_walk_get_level (walk)) && level->next == level->count)
    walk->levels->len--;
  return TRUE;
}
