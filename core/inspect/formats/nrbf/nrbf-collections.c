#include "inspect/formats/nrbf/nrbf-collections.h"

#include "inspect/formats/nrbf/nrbf-names.h"

/* clang-format off */
#define FIELD(name, role) { name, SVL_NRBF_ROLE_##role }
#define MAYBE(name, role) { name, SVL_NRBF_ROLE_##role, TRUE }

static const SvlNrbfKnownField list[] = {
  FIELD ("_items", ITEMS), FIELD ("_size", COUNT), FIELD ("_version", VERSION),
  MAYBE ("_syncRoot", UNUSED), { NULL },
};
static const SvlNrbfKnownField stack[] = {
  FIELD ("_array", ITEMS), FIELD ("_size", COUNT), FIELD ("_version", VERSION),
  MAYBE ("_syncRoot", UNUSED), { NULL },
};
static const SvlNrbfKnownField queue[] = {
  FIELD ("_array", ITEMS), FIELD ("_head", HEAD), FIELD ("_tail", TAIL), FIELD ("_size", COUNT),
  FIELD ("_version", VERSION), MAYBE ("_syncRoot", UNUSED), { NULL },
};
static const SvlNrbfKnownField old_queue[] = {
  FIELD ("_array", ITEMS), FIELD ("_head", HEAD), FIELD ("_tail", TAIL), FIELD ("_size", COUNT),
  FIELD ("_growFactor", GROW_FACTOR), FIELD ("_version", VERSION), MAYBE ("_syncRoot", UNUSED),
  { NULL },
};
static const SvlNrbfKnownField linked_list[] = {
  FIELD ("Version", VERSION), FIELD ("Count", COUNT), MAYBE ("Data", ITEMS), { NULL },
};
static const SvlNrbfKnownField hash_set[] = {
  FIELD ("Version", VERSION), FIELD ("Comparer", COMPARER), FIELD ("Capacity", BUCKETS),
  MAYBE ("Elements", ITEMS), { NULL },
};
static const SvlNrbfKnownField dictionary[] = {
  FIELD ("Version", VERSION), FIELD ("Comparer", COMPARER), FIELD ("HashSize", BUCKETS),
  MAYBE ("KeyValuePairs", ITEMS), { NULL },
};
static const SvlNrbfKnownField sorted_set[] = {
  FIELD ("Count", COUNT), FIELD ("Comparer", COMPARER), FIELD ("Version", VERSION),
  MAYBE ("Items", ITEMS), { NULL },
};
static const SvlNrbfKnownField hashtable[] = {
  FIELD ("LoadFactor", LOAD_FACTOR), FIELD ("Version", VERSION), MAYBE ("Comparer", UNUSED),
  MAYBE ("HashCodeProvider", UNUSED), MAYBE ("KeyComparer", COMPARER),
  FIELD ("HashSize", BUCKETS), FIELD ("Keys", KEYS), FIELD ("Values", ITEMS), { NULL },
};
static const SvlNrbfKnownField sorted_list[] = {
  FIELD ("keys", KEYS), FIELD ("values", ITEMS), FIELD ("_size", COUNT), FIELD ("version", VERSION),
  FIELD ("comparer", COMPARER), FIELD ("keyList", UNUSED), FIELD ("valueList", UNUSED), { NULL },
};
/* clang-format on */

static const SvlNrbfCollectionKind kinds[] = {
  { "List", list, SVL_NRBF_IS_INHERITED },
  { "Stack", stack, SVL_NRBF_IS_INHERITED },
  { "Queue", queue, SVL_NRBF_IS_INHERITED },
  { "LinkedList", linked_list },
  { "HashSet", hash_set, SVL_NRBF_IS_INHERITED, "ObjectEqualityComparer" },
  { "SortedSet", sorted_set, SVL_NRBF_IS_UNIQUE, "ObjectComparer" },
  { "Dictionary", dictionary, SVL_NRBF_IS_INHERITED | SVL_NRBF_HAS_PAIRS | SVL_NRBF_IS_UNIQUE,
    "ObjectEqualityComparer" },
  /* It is the one field of a SortedDictionary. */
  { "TreeSet", sorted_set, SVL_NRBF_HAS_PAIRS | SVL_NRBF_IS_UNIQUE },
  { "SortedList", sorted_list, SVL_NRBF_IS_TABLE | SVL_NRBF_IS_SORTED, "ObjectComparer" },
  { "System.Collections.ArrayList", list },
  { "System.Collections.Stack", stack },
  { "System.Collections.Queue", old_queue, SVL_NRBF_IS_INHERITED },
  { "System.Collections.Hashtable", hashtable, SVL_NRBF_IS_TABLE },
  { "System.Collections.SortedList", sorted_list, SVL_NRBF_IS_TABLE | SVL_NRBF_IS_SORTED },
};

SvlNrbfPrimitive
svl_nrbf_role_get_bare (SvlNrbfRole role)
{
  if (role == SVL_NRBF_ROLE_LOAD_FACTOR)
    return SVL_NRBF_FLOAT32;
  return role >= SVL_NRBF_ROLE_COUNT ? SVL_NRBF_INT32 : 0;
}

const SvlNrbfCollectionKind *
svl_nrbf_find_collection_kind (const char *name)
{
  SvlText base = { name, strcspn (name, "<") };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (svl_text_is (base, kinds[i].name) &&
        (g_str_has_suffix (name, ">") || g_str_has_prefix (name, "System.")))
      return &kinds[i];
  return NULL;
}

/* Gives the fields their roles as it goes. */
static gboolean
is_of_kind (SvlNrbfClass *class, const SvlNrbfCollectionKind *kind)
{
  guint n_found = 0;

  class->items_field = -1;
  for (const SvlNrbfKnownField *known = kind->fields; known->name; known++) {
    guint i = 0;

    while (i < class->n_fields && !g_str_equal (class->fields[i].name, known->name))
      i++;
    if (i == class->n_fields && known->is_optional)
      continue;
    if (i == class->n_fields ||
        svl_nrbf_slot_get_bare (&class->fields[i].slot) != svl_nrbf_role_get_bare (known->role))
      return FALSE;

    class->fields[i].role = known->role;
    class->items_field = known->role == SVL_NRBF_ROLE_ITEMS ? (int) i : class->items_field;
    n_found++;
  }
  return n_found == class->n_fields;
}

void
svl_nrbf_recognise_collection (SvlNrbfClass *class)
{
  const SvlNrbfCollectionKind *named = svl_nrbf_find_collection_kind (class->name);
  g_autofree char *item_type = NULL;

  if (named && is_of_kind (class, named) &&
      !(svl_nrbf_kind_is_untyped_table (named) && strchr (class->name, '<')))
    class->collection = named;
  for (guint i = 0; !class->collection && i < G_N_ELEMENTS (kinds); i++)
    if ((kinds[i].traits & SVL_NRBF_IS_INHERITED) && is_of_kind (class, &kinds[i]))
      class->collection = &kinds[i];

  if (class->collection)
    class->bare_items =
      svl_nrbf_find_bare (item_type = svl_nrbf_dup_item_type (class->name, class));
}

gboolean
svl_nrbf_take_key (const SvlNrbfStream *stream,
                   SvlReader *in,
                   SvlNrbfPrimitive bare,
                   SvlNrbfRecord *key)
{
  const SvlNrbfObject *object;

  if (bare) {
    *key = (SvlNrbfRecord){ .item.primitive = bare, .value = svl_nrbf_take_primitive (in, bare) };
    return TRUE;
  }

  svl_nrbf_read_record (stream, in, key);
  if (key->type == SVL_NRBF_REFERENCE && (object = svl_nrbf_find_object (&stream, key->id)))
    svl_nrbf_read_object (stream, object, key);
  return key->type == SVL_NRBF_STRING || key->type == SVL_NRBF_BOXED ||
         (key->class && key->class->scalar);
}

void
svl_nrbf_append_key (const SvlNrbfRecord *key, GString *out)
{
  if (key->type == SVL_NRBF_STRING)
    svl_append_valid_utf8 (out, key->value);
  else
    svl_nrbf_decode_primitive (key->item.primitive, key->value, out);
}

/* Finds the array in @slot. Empty collections share one, and damage may have taken it. Those have
 * none of their own. */
static gboolean
find_array (const SvlNrbfStream *stream,
            const char *slot,
            SvlNrbfObject **own,
            SvlNrbfRecord *record)
{
  SvlReader in = svl_nrbf_stream_read_at (stream, slot);
  const SvlNrbfStream *home = stream;
  SvlNrbfObject *array;

  if (!slot || !svl_nrbf_read_record (stream, &in, record) ||
      !(array = svl_nrbf_find_object (&home, record->id)))
    return TRUE;

  svl_nrbf_read_object (home, array, record);
  if (record->lengths.length != 4)
    return FALSE;
  if (record->count == 0 && array->n_uses > 1)
    return TRUE;

  *own = array;
  return home == stream &&
         (array->owner > 0 ? stream->content.data + array->owner == slot
                           : array->n_uses == 1 && array->end > 0 && record->id != stream->root);
}

static gboolean
place_queue (const SvlNrbfStream *stream, const SvlNrbfRecord *array, SvlNrbfCollection *ring)
{
  guint32 head = svl_get_u32 (ring->fields[SVL_NRBF_ROLE_HEAD]);

  if (array->at == stream->torn)
    ring->count = MIN (ring->count, array->count - MIN (array->count, head));
  ring->head = ring->count > 0 ? head : 0;
  return ring->count == 0 || head < array->count;
}

/* Keys are written anew from their names, so all have to be of one type that a name gives back. */
static gboolean
read_keys (const SvlNrbfStream *stream, const SvlNrbfClass *class, SvlNrbfCollection *table)
{
  g_autofree char *declared = svl_nrbf_dup_key_type (class->name);
  SvlNrbfRecord array, key;
  SvlReader in;

  if (!find_array (stream, table->fields[SVL_NRBF_ROLE_KEYS], &table->keys, &array))
    return FALSE;
  if (!table->keys || !table->array) {
    table->array = table->keys = NULL;
    table->count = 0;
    return TRUE;
  }

  table->count = MIN (table->count, array.count);
  in = svl_nrbf_stream_read_at (stream, array.value.data);
  for (guint32 i = 0; i < table->count; i++) {
    const char *type;

    if (!svl_nrbf_take_key (stream, &in, svl_nrbf_slot_get_bare (&array.item), &key) ||
        (key.type == SVL_NRBF_STRING && !svl_text_is_utf8 (key.value)))
      return FALSE;

    type = key.type == SVL_NRBF_STRING ? "string"
           : key.class                 ? key.class->name
                                       : svl_nrbf_primitives[key.item.primitive].name;
    if (i == 0)
      table->key_type = type;
    if (!g_str_equal (type, declared ? declared : table->key_type))
      return FALSE;
  }
  return TRUE;
}

static gboolean
read_fields (const SvlNrbfStream *stream,
             const SvlNrbfClass *class,
             SvlReader in,
             SvlNrbfCollection *collection)
{
  for (guint i = 0; i < class->n_fields; i++) {
    const SvlNrbfField *field = &class->fields[i];
    SvlNrbfRecord slot;

    collection->fields[field->role] = in.at;
    if (field->slot.kind == SVL_NRBF_SLOT_PRIMITIVE)
      svl_nrbf_take_primitive (&in, field->slot.primitive);
    else if (!svl_nrbf_read_record (stream, &in, &slot) ||
             (slot.type != SVL_NRBF_REFERENCE && slot.type != SVL_NRBF_NULL))
      return FALSE;
    else if (slot.type == SVL_NRBF_REFERENCE)
      collection->is_lost |= !svl_nrbf_find_object (&(const SvlNrbfStream *){ stream }, slot.id);
  }
  collection->end = in.at;
  return TRUE;
}

gboolean
svl_nrbf_read_collection (const SvlNrbfStream *stream,
                          const SvlNrbfClass *class,
                          SvlReader in,
                          SvlNrbfCollection *collection)
{
  const char *const *fields = collection->fields;
  SvlNrbfRecord array;

  *collection = (SvlNrbfCollection){ .key_type = "string" };
  if (!read_fields (stream, class, in, collection) ||
      !find_array (stream, fields[SVL_NRBF_ROLE_ITEMS], &collection->array, &array))
    return FALSE;

  if (collection->array) {
    collection->count = fields[SVL_NRBF_ROLE_COUNT]
                          ? MIN (array.count, svl_get_u32 (fields[SVL_NRBF_ROLE_COUNT]))
                          : array.count;
    if (svl_nrbf_slot_get_bare (&array.item) != class->bare_items ||
        (fields[SVL_NRBF_ROLE_HEAD] && !place_queue (stream, &array, collection)))
      return FALSE;
  }
  return !fields[SVL_NRBF_ROLE_KEYS] || read_keys (stream, class, collection);
}

char *
svl_nrbf_dup_item_type (const char *name, const SvlNrbfClass *class)
{
  const SvlNrbfCollectionKind *kind = svl_nrbf_find_collection_kind (name);
  g_auto (GStrv) arguments = svl_nrbf_split_arguments (name);
  guint count = g_strv_length (arguments);
  g_autofree char *array = NULL;

  if (kind && g_str_has_prefix (name, "System."))
    return g_strdup ("object");
  if (kind && count == 2 && (kind->traits & SVL_NRBF_IS_TABLE))
    return g_strdup (arguments[1]);
  if (kind && count == 2 && (kind->traits & SVL_NRBF_HAS_PAIRS))
    return g_strdup_printf ("KeyValuePair<%s, %s>", arguments[0], arguments[1]);
  if (class && class->items_field >= 0) {
    array = svl_nrbf_dup_slot_name (&class->fields[class->items_field].slot);
    return svl_nrbf_dup_element_name (array, NULL);
  }
  return count == 1 ? g_strdup (arguments[0]) : NULL;
}

char *
svl_nrbf_dup_key_type (const char *name)
{
  g_auto (GStrv) arguments = svl_nrbf_split_arguments (name);

  return g_strdup (*arguments);
}
