#include "inspect/formats/gvas/gvas-types.h"

#include "inspect/formats/gvas/gvas-builtins.h"

/* No type of the engine has as many, and this bounds the recursion. */
#define MOST_BRACKETS 8

static SvlGvasType *get_type (SvlGvasTypes *types, SvlText name);

static void
free_type (gpointer data)
{
  SvlGvasType *type = data;

  if (type)
    g_free (type->fields);
  g_free (type);
}

void
svl_gvas_types_init (SvlGvasTypes *types)
{
  types->names = svl_names_new ();
  types->list = g_ptr_array_new_with_free_func (free_type);
  g_ptr_array_add (types->list, NULL);
}

void
svl_gvas_types_clear (SvlGvasTypes *types)
{
  g_clear_pointer (&types->names, svl_names_free);
  g_clear_pointer (&types->list, g_ptr_array_unref);
}

static const SvlGvasBuiltin *
find_builtin (SvlText name, int *history)
{
  for (guint i = 0; i < svl_gvas_n_builtins; i++)
    if (*svl_gvas_builtins[i].name == *name.data && svl_text_is (name, svl_gvas_builtins[i].name))
      return &svl_gvas_builtins[i];
  for (int i = 0; history && i < SVL_GVAS_N_HISTORIES; i++)
    if (svl_text_is (name, svl_gvas_texts[i].name))
      return &svl_gvas_texts[*history = i];
  return NULL;
}

static void
add_field (SvlGvasType *record, SvlText name, SvlGvasType *type)
{
  record->fields = g_renew (SvlGvasField, record->fields, record->n_fields + 1);
  record->fields[record->n_fields++] = (SvlGvasField){ name, type };
}

static void
define_builtin (SvlGvasTypes *types, SvlGvasType *type, const SvlGvasBuiltin *builtin)
{
  const char *parts = builtin->parts;

  type->kind = builtin->kind;
  type->traits = builtin->traits;
  type->property = svl_text (builtin->property);
  if (svl_gvas_type_is (type, "Struct") && type->kind != SVL_GVAS_PROPERTIES)
    type->detail = svl_text (builtin->name);

  if (type->kind == SVL_GVAS_NUMBER) {
    while (!g_str_equal (svl_number_type_get_name (type->number), parts ? parts : type->name))
      type->number++;
  } else if (type->kind == SVL_GVAS_RECORD) {
    for (const char *colon, *end; (colon = strchr (parts, ':')); parts = end + (*end == ' ')) {
      end = colon + strcspn (colon, " ");
      add_field (type, svl_text_between (parts, colon),
                 get_type (types, svl_text_between (colon + 1, end)));
    }
  } else if (parts) {
    type->item = svl_gvas_types_get (types, parts);
    type->key = type->kind == SVL_GVAS_MAP ? svl_gvas_types_get (types, "string") : NULL;
  }
}

/* Splits "A<B, C>, D" at the comma that no brackets enclose. */
static gboolean
split_pair (SvlText text, SvlText *first, SvlText *second)
{
  int depth = 0;

  for (gsize i = 0; i < text.length; i++) {
    depth += (text.data[i] == '<') - (text.data[i] == '>');
    if (depth == 0 && text.data[i] == ',') {
      *first = svl_text_strip (svl_bytes_slice (text, 0, i));
      *second = svl_text_strip (svl_bytes_from (text, i + 1));
      return TRUE;
    }
  }
  return FALSE;
}

static void
define_pair (SvlGvasTypes *types, SvlGvasType *type, SvlText head)
{
  if (svl_text_is (head, "Entry")) {
    type->kind = SVL_GVAS_RECORD;
    type->property.length = 0;
    add_field (type, svl_text ("Key"), type->key);
    add_field (type, svl_text ("Value"), type->value);
    return;
  }

  type->traits = SVL_GVAS_LISTS_REMOVED;
  type->kind = type->key->kind <= SVL_GVAS_GUID ? SVL_GVAS_MAP : SVL_GVAS_LIST;
  type->item =
    type->kind == SVL_GVAS_MAP
      ? type->value
      : svl_gvas_types_compose (types, svl_text ("Entry"), type->key->name, type->value->name);
}

/* One that is none of these stays unknown. */
static void
define_generic (SvlGvasTypes *types, SvlGvasType *type, SvlText head, SvlText inner)
{
  SvlText first, second;

  type->property = head;
  if (svl_text_is (head, "Struct") || svl_text_is (head, "Enum") || svl_text_is (head, "Byte")) {
    type->kind = svl_text_is (head, "Struct") ? SVL_GVAS_PROPERTIES : SVL_GVAS_STRING;
    type->detail = inner;
  } else if (svl_text_is (head, "Opaque")) {
    type->kind = SVL_GVAS_OPAQUE;
    type->item = get_type (types, inner);
    type->property = type->item->property;
  } else if (svl_text_is (head, "Array") || svl_text_is (head, "Set") ||
             svl_text_is (head, "Optional")) {
    type->kind = SVL_GVAS_LIST;
    type->traits = *head.data == 'S'   ? SVL_GVAS_LISTS_REMOVED
                   : *head.data == 'O' ? SVL_GVAS_AT_MOST_ONE
                                       : 0;
    type->item = get_type (types, inner);
  } else if ((svl_text_is (head, "Map") || svl_text_is (head, "Entry")) &&
             split_pair (inner, &first, &second)) {
    type->key = get_type (types, first);
    type->value = get_type (types, second);
    define_pair (types, type, head);
  } else {
    type->property.length = 0;
  }
}

static gboolean
is_property_name (SvlText name)
{
  return name.length > strlen ("Property") &&
         svl_bytes_have_tag (name, name.length - strlen ("Property"), "Property");
}

static guint
count_brackets (SvlText name)
{
  guint count = 0;

  for (gsize i = 0; i < name.length; i++)
    count += name.data[i] == '<';
  return count;
}

static SvlGvasType *
get_type (SvlGvasTypes *types, SvlText name)
{
  SvlName id =
    svl_names_intern (types->names, svl_text_is (name, "Array<uint8>") ? svl_text ("bytes") : name);
  const SvlGvasBuiltin *builtin;
  const char *bracket;
  SvlGvasType *type;

  if (id < types->list->len)
    return types->list->pdata[id];

  name = svl_names_get (types->names, id);
  type = g_new (SvlGvasType, 1);
  *type = (SvlGvasType){ id,
                         name.data,
                         SVL_GVAS_UNKNOWN,
                         .history = -1,
                         .plain = type,
                         .property = { "", 0 },
                         .detail = { "", 0 } };
  g_ptr_array_add (types->list, type);

  if ((builtin = find_builtin (name, &type->history))) {
    define_builtin (types, type, builtin);
  } else if ((bracket = strchr (name.data, '<'))) {
    if (name.data[name.length - 1] == '>' && count_brackets (name) < MOST_BRACKETS)
      define_generic (types, type, svl_text_between (name.data, bracket),
                      svl_text_between (bracket + 1, name.data + name.length - 1));
  } else if (is_property_name (name)) {
    type->property = svl_bytes_slice (name, 0, name.length - strlen ("Property"));
  } else {
    type->kind = SVL_GVAS_PROPERTIES;
    type->property = svl_text ("Struct");
    type->detail = name;
  }
  return type;
}

SvlGvasType *
svl_gvas_types_get (SvlGvasTypes *types, const char *name)
{
  return get_type (types, svl_text (name));
}

SvlGvasType *
svl_gvas_types_compose (SvlGvasTypes *types, SvlText head, const char *first, const char *second)
{
  g_autoptr (GString) name = g_string_new_len (head.data, (gssize) head.length);

  g_string_append (g_string_append_c (name, '<'), first);
  if (second)
    g_string_append (g_string_append (name, ", "), second);
  return svl_gvas_types_get (types, g_string_append_c (name, '>')->str);
}

SvlGvasType *
svl_gvas_types_add_note (SvlGvasTypes *types, SvlGvasType *plain, const char *note)
{
  g_autofree char *name = g_strconcat (plain->name, note, NULL);
  SvlGvasType *noted = svl_gvas_types_get (types, name);

  noted->plain = plain;
  return noted;
}

SvlGvasType *
svl_gvas_types_split_note (SvlGvasTypes *types, const char *name, const char **note)
{
  const char *closing = strrchr (name, '>');
  const char *rest = closing ? closing : name;

  *note = rest + strcspn (rest, ",");
  return get_type (types, svl_text_between (name, *note));
}

/* A file's names must not read as the punctuation of ours. */
static char *
dup_clean (SvlText name, const char *suffix)
{
  g_autofree char *valid = g_utf8_make_valid (name.data, (gssize) name.length);

  return g_strconcat (g_strdelimit (valid, "<>,", '_'), suffix, NULL);
}

SvlGvasType *
svl_gvas_types_get_declared (SvlGvasTypes *types, SvlText property, SvlText detail)
{
  g_autofree char *name = NULL;
  const SvlGvasBuiltin *builtin;

  if (detail.length == 0 || svl_text_is (detail, "None")) {
    for (guint i = 0; i < svl_gvas_n_builtins; i++)
      if (svl_text_is (property, svl_gvas_builtins[i].property) &&
          svl_gvas_builtins[i].kind != SVL_GVAS_BYTES)
        return svl_gvas_types_get (types, svl_gvas_builtins[i].name);
    return svl_gvas_types_get (types, name = dup_clean (property, "Property"));
  }

  builtin = find_builtin (svl_text (name = dup_clean (detail, "")), NULL);
  if (svl_text_is (property, "Struct") &&
      (builtin ? g_str_equal (builtin->property, "Struct") : !is_property_name (detail)))
    return svl_gvas_types_get (types, name);
  return svl_gvas_types_compose (types, property, name, NULL);
}

SvlGvasType *
svl_gvas_types_get_text (SvlGvasTypes *types, guint history)
{
  return history < SVL_GVAS_N_HISTORIES ? svl_gvas_types_get (types, svl_gvas_texts[history].name)
                                        : NULL;
}

SvlGvasType *
svl_gvas_types_get_argument (SvlGvasTypes *types, guint code, gboolean is_narrow)
{
  static const char *const names[] = { "int64", "uint64", "float32", "float64", "Text", "uint8" };

  if (code >= G_N_ELEMENTS (names))
    return NULL;
  return svl_gvas_types_get (types, code == 0 && is_narrow ? "int32" : names[code]);
}
