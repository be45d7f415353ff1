/* The tag before each member. UE 5.4 put a tree of type names in place of the old fixed fields. */

#include "inspect/formats/gvas/gvas-private.h"

#define LONGEST_NAME 1024
#define MOST_TYPE_ARGUMENTS 4
#define DEEPEST_TYPE 4
#define GUID_DIGITS 32

/* The flags of a new tag. */
#define HAS_INDEX 0x01
#define HAS_GUID 0x02
#define HAS_EXTENSION 0x04
#define IS_NATIVE 0x08
#define ALL_FLAGS 0x3F
#define EXTENSION_OVERRIDES 0x02
#define OVERRIDES_LENGTH 5

static const SvlText suffix = { "Property", sizeof "Property" };

/* A length that no name has is wrong, even where the file is too short for it. */
static inline SvlText
take_name (SvlReader *in)
{
  gint32 count = svl_reader_get_left (in) >= 4 ? (gint32) svl_get_u32 (in->at) : 1;

  svl_reader_expect (in, count != 0 && count >= -LONGEST_NAME && count <= LONGEST_NAME);
  return svl_gvas_take_string (in);
}

/* Returns the name of a type without "Property". */
static inline SvlText
take_property (SvlReader *in)
{
  SvlText stored = take_name (in);

  if (!svl_reader_expect (in, stored.length > 4 + suffix.length &&
                                memcmp (in->at - suffix.length, suffix.data, suffix.length) == 0))
    return (SvlText){ "", 0 };
  return (SvlText){ stored.data + 4, stored.length - 4 - suffix.length };
}

static void
skip_type_arguments (SvlReader *in)
{
  for (guint32 n_left = 1; n_left > 0 && in->status == SVL_READ_OK;) {
    guint32 count = svl_reader_take_u32 (in);

    svl_reader_expect (in, count <= MOST_TYPE_ARGUMENTS);
    if ((n_left += count - 1) > 0)
      take_name (in);
  }
}

static void
read_new_fields (SvlReader *in, SvlGvasTag *tag)
{
  guint flags;

  skip_type_arguments (in);
  tag->type = svl_text_between (tag->type.data, in->at);
  tag->extras = (SvlText){ tag->size_at = in->at, 0 };
  tag->size = svl_reader_take_u32 (in);
  tag->truth_at = in->at;
  flags = svl_reader_take_u8 (in);
  svl_reader_expect (in, flags <= ALL_FLAGS);

  tag->index = flags & HAS_INDEX ? svl_reader_take_u32 (in) : 0;
  tag->guid = flags & HAS_GUID ? svl_reader_take (in, SVL_GVAS_GUID_LENGTH).data : NULL;
  if ((flags & HAS_EXTENSION) && (svl_reader_take_u8 (in) & EXTENSION_OVERRIDES))
    svl_reader_take (in, OVERRIDES_LENGTH);
}

static inline gboolean
has_item (SvlText property)
{
  return svl_text_is (property, "Array") || svl_text_is (property, "Set") ||
         svl_text_is (property, "Optional");
}

static inline gboolean
has_detail (SvlText property)
{
  return svl_text_is (property, "Struct") || svl_text_is (property, "Byte") ||
         svl_text_is (property, "Enum");
}

static void
read_old_fields (SvlReader *in, const SvlGvasDialect *dialect, SvlText property, SvlGvasTag *tag)
{
  guint has_guid;

  tag->type = svl_text_between (tag->type.data, tag->size_at = in->at);
  tag->size = svl_reader_take_u32 (in);
  tag->index = svl_reader_take_u32 (in);

  tag->extras.data = in->at;
  if (svl_text_is (property, "Map"))
    take_property (in);
  if (svl_text_is (property, "Map") || has_item (property))
    take_property (in);
  else if (has_detail (property))
    take_name (in);
  if (svl_text_is (property, "Struct") && dialect->has_struct_guids)
    svl_reader_take (in, SVL_GVAS_GUID_LENGTH);
  tag->extras = svl_text_between (tag->extras.data, tag->truth_at = in->at);

  if (svl_text_is (property, "Bool"))
    svl_reader_take_u8 (in);
  has_guid = dialect->has_property_guids ? svl_reader_take_u8 (in) : 0;
  tag->guid = svl_reader_expect (in, has_guid <= 1) && has_guid
                ? svl_reader_take (in, SVL_GVAS_GUID_LENGTH).data
                : NULL;
}

gboolean
svl_gvas_read_tag (SvlReader *in, const SvlGvasDialect *dialect, SvlGvasTag *tag)
{
  SvlText property;

  tag->name = take_name (in);
  if (in->status != SVL_READ_OK || svl_text_equal (tag->name, SVL_GVAS_NONE))
    return FALSE;

  tag->type.data = in->at;
  property = take_property (in);
  if (dialect->has_new_tags)
    read_new_fields (in, tag);
  else
    read_old_fields (in, dialect, property, tag);
  return in->status == SVL_READ_OK;
}

static SvlGvasType *
get_detailed (SvlGvasTypes *types, SvlText property, SvlText stored_detail)
{
  g_autoptr (GString) detail = g_string_new (NULL);

  svl_gvas_decode_string (stored_detail, detail);
  return svl_gvas_types_get_declared (types, property, svl_text_of_string (detail));
}

/* It recurses DEEPEST_TYPE times at most. */
static SvlGvasType *
take_type_tree (SvlReader *in, SvlGvasTypes *types, guint depth)
{
  const char *start = in->at;
  SvlText property = take_property (in);
  SvlReader arguments = *in;
  guint32 count = svl_reader_take_u32 (&arguments);
  SvlGvasType *type, *first;

  skip_type_arguments (in);
  if (depth < DEEPEST_TYPE && count == 1 && has_item (property)) {
    first = take_type_tree (&arguments, types, depth + 1);
    type = svl_gvas_types_compose (types, property, first->name, NULL);
  } else if (depth < DEEPEST_TYPE && count == 2 && svl_text_is (property, "Map")) {
    first = take_type_tree (&arguments, types, depth + 1);
    type = svl_gvas_types_compose (types, property, first->name,
                                   take_type_tree (&arguments, types, depth + 1)->name);
  } else {
    type =
      get_detailed (types, property.length > 0 ? property : svl_text ("Unknown"),
                    count > 0 && has_detail (property) ? take_name (&arguments) : svl_text (""));
  }

  if (!type->stored.data && in->status == SVL_READ_OK)
    type->stored = svl_text_between (start, in->at);
  return type;
}

/* Bytes in a map or a set are likelier to be enumerators, and those show by their lengths. */
static const char *
take_old_item (SvlReader *in, SvlGvasTypes *types, SvlText container)
{
  SvlText property = take_property (in);

  return svl_text_is (property, "Byte") && !svl_text_is (container, "Array")
           ? "Byte"
           : svl_gvas_types_get_declared (types, property, svl_text (""))->name;
}

SvlGvasType *
svl_gvas_tag_get_type (const SvlGvasTag *tag, const SvlGvasDialect *dialect, SvlGvasTypes *types)
{
  SvlReader in = svl_reader (tag->type), extras = svl_reader (tag->extras);
  const char *first;
  SvlGvasType *type;
  SvlText property;

  if (dialect->has_new_tags)
    return take_type_tree (&in, types, 0);

  property = take_property (&in);
  if (has_item (property) || svl_text_is (property, "Map")) {
    first = take_old_item (&extras, types, property);
    return svl_gvas_types_compose (types, property, first,
                                   has_item (property) ? NULL
                                                       : take_old_item (&extras, types, property));
  }

  type = get_detailed (types, property, svl_gvas_take_string (&extras));
  if (!type->stored.data && extras.at < extras.end)
    type->stored = svl_text_between (extras.at, extras.end);
  return type;
}

gsize
svl_gvas_shorten_name (SvlText name)
{
  gsize end = name.length - MIN (name.length, GUID_DIGITS + 1), start = end;

  if (end == 0 || name.data[end] != '_')
    return name.length;
  for (gsize i = end + 1; i < name.length; i++)
    if (!g_ascii_isxdigit (name.data[i]))
      return name.length;

  while (start > 0 && g_ascii_isdigit (name.data[start - 1]))
    start--;
  return start > 1 && start < end && name.data[start - 1] == '_' ? start - 1 : name.length;
}

static SvlText
find_stored (const SvlGvasData *model, const SvlGvasType *type)
{
  SvlName id = svl_names_find (model->types.names, svl_text (type->name));

  return id != SVL_NO_NAME ? ((const SvlGvasType *) model->types.list->pdata[id])->stored
                           : (SvlText){ NULL, 0 };
}

static void
write_property (const SvlGvasType *type, GString *out)
{
  svl_append_u32 (out, type->property.length + suffix.length);
  svl_append_text (out, type->property);
  svl_append_text (out, suffix);
}

/* The types that a container's tag names, of which @parts has room for two. */
static guint
list_parts (const SvlGvasType *type, const SvlGvasType **parts)
{
  parts[0] = type->value ? type->key : type->item;
  parts[1] = type->value;
  return type->value ? 2 : type->item && has_item (type->property);
}

/* The engine goes by the name of a struct or an enum where its package is left out. */
static void
write_type_tree (const SvlGvasData *model, const SvlGvasType *type, GString *out)
{
  SvlText stored = find_stored (model, type);
  const SvlGvasType *parts[2];
  guint n_parts = list_parts (type, parts);

  if (stored.data) {
    svl_append_text (out, stored);
    return;
  }

  write_property (type, out);
  svl_append_u32 (out, n_parts + (type->detail.length > 0));
  for (guint i = 0; i < n_parts; i++)
    write_type_tree (model, parts[i], out);
  if (type->detail.length > 0) {
    svl_gvas_encode_string (type->detail, out);
    svl_append_u32 (out, 0);
  }
}

static gboolean
is_native (const SvlGvasType *type)
{
  const SvlGvasType *parts[2];
  guint n_parts = list_parts (type, parts);

  if (svl_gvas_type_is (type, "Struct"))
    return type->kind != SVL_GVAS_PROPERTIES;
  return (n_parts > 0 && is_native (parts[0])) || (n_parts > 1 && is_native (parts[1]));
}

static void
write_old_extras (const SvlGvasData *model, const SvlGvasType *type, GString *out)
{
  SvlText guid = find_stored (model, type);
  const SvlGvasType *parts[2];

  for (guint i = 0; i < list_parts (type, parts); i++)
    write_property (parts[i], out);
  if (has_detail (type->property))
    svl_gvas_encode_string (type->detail.length > 0 ? type->detail : svl_text ("None"), out);

  if (!svl_gvas_type_is (type, "Struct") || !model->dialect.has_struct_guids)
    return;
  if (guid.data)
    svl_append_text (out, guid);
  else
    svl_append_zeros (out, SVL_GVAS_GUID_LENGTH);
}

/* Takes "[2]" off the end of @name. */
static guint32
split_index (SvlText *name)
{
  gsize start = name->length - 1;
  guint32 index;

  if (name->length == 0 || name->data[start] != ']')
    return 0;
  while (start > 0 && g_ascii_isdigit (name->data[start - 1]))
    start--;

  index = start > 1 && name->data[start - 1] == '['
            ? svl_bytes_get_decimal (svl_bytes_from (*name, start))
            : 0;
  if (index > 0)
    name->length = start - 1;
  return index;
}

gsize
svl_gvas_write_tag (const SvlGvasData *model,
                    SvlText name,
                    SvlText guid,
                    const SvlGvasType *type,
                    gboolean is_true,
                    GString *out)
{
  gboolean is_opaque = type->kind == SVL_GVAS_OPAQUE;
  const SvlGvasType *declared = is_opaque ? type->item : type;
  guint32 index = split_index (&name);
  gsize size_at;

  svl_gvas_encode_string (name, out);
  if (model->dialect.has_new_tags)
    write_type_tree (model, declared, out);
  else
    write_property (declared, out);
  size_at = out->len;
  svl_append_u32 (out, 0);

  if (model->dialect.has_new_tags) {
    gboolean has_native = is_native (declared) || (is_opaque && declared->detail.length > 0);

    g_string_append_c (out, (char) ((index > 0 ? HAS_INDEX : 0) | (has_native ? IS_NATIVE : 0) |
                                    (guid.length > 0 ? HAS_GUID : 0) |
                                    (is_true ? SVL_GVAS_TRUE_FLAG : 0)));
    if (index > 0)
      svl_append_u32 (out, index);
    svl_append_text (out, guid);
    return size_at;
  }

  svl_append_u32 (out, index);
  write_old_extras (model, declared, out);
  if (svl_gvas_type_is (declared, "Bool"))
    g_string_append_c (out, (char) is_true);
  if (model->dialect.has_property_guids)
    svl_append_text (g_string_append_c (out, guid.length > 0), guid);
  return size_at;
}
