#include "inspect/formats/nrbf/nrbf-describer.h"

enum {
  SHAPE_PLAIN,
  SHAPE_JAGGED,
  SHAPE_RECTANGULAR
};

void
svl_nrbf_describer_init (SvlNrbfDescriber *describer,
                         const SvlNrbfStream *stream,
                         gint *next_id,
                         GString *out)
{
  *describer = (SvlNrbfDescriber){
    stream,
    next_id,
    out,
    .described = g_hash_table_new (NULL, NULL),
    .made = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                                   (GDestroyNotify) svl_nrbf_class_free),
    .new_libraries = g_array_new (FALSE, FALSE, sizeof (SvlNrbfNewLibrary)),
  };
}

void
svl_nrbf_describer_clear (SvlNrbfDescriber *describer)
{
  svl_nrbf_glossary_clear (&describer->glossary);
  g_hash_table_unref (describer->described);
  g_hash_table_unref (describer->made);
  g_array_unref (describer->new_libraries);
}

const SvlNrbfClass *
svl_nrbf_find_class (const SvlNrbfStream *stream, const char *name, guint *index)
{
  while (*index < stream->classes->len) {
    const SvlNrbfClass *class = stream->classes->pdata[(*index)++];

    if (g_str_equal (class->name, name))
      return class;
  }
  return NULL;
}

static guint32
get_library_id (SvlNrbfDescriber *describer, SvlText name)
{
  SvlNrbfNewLibrary library = { name };
  GHashTableIter each;
  gpointer id;

  g_hash_table_iter_init (&each, describer->stream->libraries);
  while (g_hash_table_iter_next (&each, &id, NULL))
    if (svl_text_equal (svl_nrbf_find_library (describer->stream, GPOINTER_TO_UINT (id)), name))
      return GPOINTER_TO_UINT (id);

  for (guint i = 0; i < describer->new_libraries->len; i++)
    if (svl_text_equal (g_array_index (describer->new_libraries, SvlNrbfNewLibrary, i).name, name))
      return g_array_index (describer->new_libraries, SvlNrbfNewLibrary, i).id;

  library.id = svl_nrbf_describer_take_id (describer);
  g_array_append_val (describer->new_libraries, library);
  return library.id;
}

static void
write_new_libraries (SvlNrbfDescriber *describer)
{
  while (describer->n_libraries_written < describer->new_libraries->len) {
    const SvlNrbfNewLibrary *library = &g_array_index (describer->new_libraries, SvlNrbfNewLibrary,
                                                       describer->n_libraries_written++);

    svl_append_u32 (g_string_append_c (describer->out, SVL_NRBF_LIBRARY), library->id);
    svl_nrbf_append_string (describer->out, library->name);
  }
}

/* Appends the stored name as a string, and returns the id of its library, or 0 for .NET's own. */
static guint32
append_type_name (SvlNrbfDescriber *describer, const char *name, GString *out)
{
  g_autoptr (GString) stored = g_string_new (NULL);
  SvlText library;

  if (!describer->glossary.homes)
    svl_nrbf_glossary_init (&describer->glossary, describer->stream);
  library = svl_nrbf_glossary_expand (&describer->glossary, name, stored);
  svl_nrbf_append_string (out, svl_text_of_string (stored));
  return library.length > 0 ? get_library_id (describer, library) : 0;
}

/* Returns the kind of a slot of @type, and appends what has to be said beyond that. */
static SvlNrbfSlotKind
describe_slot (SvlNrbfDescriber *describer, const char *type, GString *extra)
{
  guint rank = 1;
  g_autofree char *element = svl_nrbf_dup_element_name (type, &rank);
  gboolean is_array = element && rank == 1;
  const char *name = is_array ? element : type;
  guint32 library;

  if (svl_nrbf_find_bare (name)) {
    g_string_append_c (extra, (char) svl_nrbf_find_bare (name));
    return is_array ? SVL_NRBF_SLOT_PRIMITIVE_ARRAY : SVL_NRBF_SLOT_PRIMITIVE;
  }
  if (g_str_equal (name, "string"))
    return is_array ? SVL_NRBF_SLOT_STRING_ARRAY : SVL_NRBF_SLOT_STRING;
  if (g_str_equal (name, "object"))
    return is_array ? SVL_NRBF_SLOT_OBJECT_ARRAY : SVL_NRBF_SLOT_OBJECT;
  if (!(library = append_type_name (describer, type, extra)))
    return SVL_NRBF_SLOT_SYSTEM_CLASS;

  svl_append_u32 (extra, library);
  return SVL_NRBF_SLOT_CLASS;
}

const SvlNrbfClass *
svl_nrbf_make_class (SvlNrbfDescriber *describer, const char *name, const char *const *fields)
{
  GString *record = g_string_new_len ("\0\0\0\0", 5);
  g_autoptr (GString) extras = g_string_new (NULL);
  guint32 library = append_type_name (describer, name, record);
  g_autoptr (GBytes) bytes = NULL;
  SvlNrbfClass *class;
  SvlReader in;

  record->str[0] = library ? SVL_NRBF_OBJECT : SVL_NRBF_SYSTEM_OBJECT;
  svl_append_u32 (record, g_strv_length ((char **) fields) / 2);
  for (guint i = 0; fields[i]; i += 2)
    svl_nrbf_append_string (record, svl_text (fields[i]));
  for (guint i = 0; fields[i]; i += 2) {
    SvlNrbfSlotKind kind = describe_slot (describer, fields[i + 1], extras);

    g_string_append_c (record, (char) kind);
  }
  svl_append_text (record, svl_text_of_string (extras));
  if (library)
    svl_append_u32 (record, library);

  bytes = g_string_free_to_bytes (record);
  if (!(class = g_hash_table_lookup (describer->made, bytes))) {
    in = svl_reader (svl_text_of_bytes (bytes));
    class = svl_nrbf_class_new (&in);
    class->is_inline = !class->collection;
    g_hash_table_insert (describer->made, g_steal_pointer (&bytes), class);
  }
  return class;
}

const SvlNrbfClass *
svl_nrbf_get_scalar_class (SvlNrbfDescriber *describer, const char *name)
{
  static const char *const guid[] = {
    "_a", "int32", "_b", "int16", "_c", "int16", "_d", "uint8", "_e", "uint8", "_f", "uint8",
    "_g", "uint8", "_h", "uint8", "_i", "uint8", "_j", "uint8", "_k", "uint8", NULL,
  };
  static const char *const enumeration[] = { "value__", "int32", NULL };
  const SvlNrbfClass *class = svl_nrbf_find_class (describer->stream, name, &(guint){ 0 });

  return class ? class
               : svl_nrbf_make_class (describer, name,
                                      g_str_equal (name, "Guid") ? guid : enumeration);
}

static const SvlNrbfClass *
make_collection_class (SvlNrbfDescriber *describer,
                       const char *name,
                       const SvlNrbfCollectionKind *kind)
{
  g_autofree char *item = svl_nrbf_dup_item_type (name, NULL);
  g_autofree char *array = item ? g_strconcat (item, "[]", NULL) : NULL;
  const char *fields[2 * SVL_NRBF_MOST_COLLECTION_FIELDS + 1] = { NULL }, **next = fields;

  for (const SvlNrbfKnownField *known = kind->fields; known->name; known++) {
    SvlNrbfPrimitive bare = svl_nrbf_role_get_bare (known->role);

    if (known->role == SVL_NRBF_ROLE_ITEMS) {
      *next++ = known->name;
      *next++ = array;
    } else if (!known->is_optional) {
      *next++ = known->name;
      *next++ = bare ? svl_nrbf_primitives[bare].name : "object";
    }
  }
  return array ? svl_nrbf_make_class (describer, name, fields) : NULL;
}

const SvlNrbfClass *
svl_nrbf_get_collection_class (SvlNrbfDescriber *describer,
                               const char *name,
                               gboolean may_lack_items)
{
  const SvlNrbfCollectionKind *kind = svl_nrbf_find_collection_kind (name);
  const SvlNrbfClass *class;

  /* Without the type of its keys, it is one that is shown as its fields. */
  if (svl_nrbf_kind_is_untyped_table (kind)) {
    if (!g_str_has_suffix (name, ">"))
      return NULL;
    name = kind->name;
  }

  for (guint index = 0; (class = svl_nrbf_find_class (describer->stream, name, &index));)
    if (class->collection && (class->items_field >= 0 || may_lack_items))
      return class;
  class = kind ? make_collection_class (describer, name, kind) : NULL;
  return class && class->collection ? class : NULL;
}

void
svl_nrbf_begin_object (SvlNrbfDescriber *describer, const SvlNrbfClass *class, guint32 id)
{
  guint32 first = GPOINTER_TO_UINT (g_hash_table_lookup (describer->described, class));

  write_new_libraries (describer);
  svl_append_u32 (g_string_append_c (describer->out, first ? SVL_NRBF_KNOWN_OBJECT : *class->first),
                  id);
  if (first) {
    svl_append_u32 (describer->out, first);
  } else {
    svl_append_text (describer->out, class->description);
    g_hash_table_insert (describer->described, (gpointer) class, GUINT_TO_POINTER (id));
  }
}

void
svl_nrbf_begin_array (SvlNrbfDescriber *describer,
                      const char *item_type,
                      guint32 id,
                      const guint32 *lengths,
                      guint rank)
{
  static const char short_records[] = { SVL_NRBF_PRIMITIVE_ARRAY, SVL_NRBF_STRING_ARRAY,
                                        SVL_NRBF_OBJECT_ARRAY };
  g_autoptr (GString) extra = g_string_new (NULL);
  SvlNrbfSlotKind kind = describe_slot (describer, item_type, extra);
  gboolean is_short = rank == 1 && kind < G_N_ELEMENTS (short_records);
  GString *out = describer->out;

  write_new_libraries (describer);
  svl_append_u32 (g_string_append_c (out, is_short ? short_records[kind] : SVL_NRBF_ARRAY), id);
  if (!is_short) {
    g_string_append_c (out, rank > 1                            ? SHAPE_RECTANGULAR
                            : g_str_has_suffix (item_type, "]") ? SHAPE_JAGGED
                                                                : SHAPE_PLAIN);
    svl_append_u32 (out, rank);
  }
  for (guint i = 0; i < rank; i++)
    svl_append_u32 (out, lengths[i]);
  if (!is_short)
    g_string_append_c (out, (char) kind);
  svl_append_text (out, svl_text_of_string (extra));
}
