#include "inspect/formats/nrbf/nrbf-names.h"

/* Arguments deeper than this stay as they are stored, which bounds the recursion. */
#define DEEPEST_ARGUMENT 12

#define GENERIC "System.Collections.Generic."
#define SYSTEM_VERSION ", Version=4.0.0.0, Culture=neutral, PublicKeyToken=b77a5c561934e089"

/* Where a type is from, by its short name and the number of its arguments. */
typedef struct {
  SvlText stored;
  SvlText library;
} Home;

static const char *const keywords[][2] = {
  { "string", "System.String" },
  { "object", "System.Object" },
};

/* The length of @text up to the first comma or closing bracket that no brackets enclose. */
static gsize
measure_item (SvlText text, char opening, char closing)
{
  gsize length = 0;

  for (guint depth = 0; length < text.length; length++) {
    char c = text.data[length];

    if (depth == 0 && (c == ',' || c == closing))
      break;
    depth += (guint) ((c == opening) - (c == closing));
  }
  return length;
}

static void
append_short_base (SvlText base, gboolean has_arguments, GString *out)
{
  gsize length = base.length;

  for (guint i = 0; i < G_N_ELEMENTS (keywords); i++)
    if (svl_text_is (base, keywords[i][1]))
      base = svl_text (keywords[i][0]);
  for (guint i = 0; i < SVL_NRBF_N_PRIMITIVES; i++)
    if (svl_nrbf_primitives[i].name && svl_text_is (base, svl_nrbf_primitives[i].system_name))
      base = svl_text (svl_nrbf_primitives[i].name);

  while (has_arguments && length > 0 && length <= base.length &&
         g_ascii_isdigit (base.data[length - 1]))
    length--;
  if (has_arguments && length > 0 && length <= base.length && base.data[length - 1] == '`')
    base.length = length - 1;
  svl_append_text (
    out, svl_text_has_prefix (base, GENERIC) ? svl_bytes_from (base, strlen (GENERIC)) : base);
}

static void
note_home (SvlNrbfGlossary *glossary, SvlText name, guint n_arguments, Home home)
{
  if (svl_text_has_prefix (home.library, "mscorlib")) {
    glossary->system_library = home.library;
    home.library.length = 0;
  }
  g_hash_table_insert (glossary->homes,
                       g_strdup_printf ("%.*s %u", (int) name.length, name.data, n_arguments),
                       g_memdup2 (&home, sizeof home));
}

/* @glossary may be NULL. */
static void
shorten (SvlText stored, SvlText library, SvlNrbfGlossary *glossary, guint depth, GString *out)
{
  const char *bracket = memchr (stored.data, '[', stored.length);
  SvlText base = bracket ? svl_text_between (stored.data, bracket) : stored;
  SvlText rest = svl_bytes_from (stored, base.length);
  gboolean has_arguments = svl_text_has_prefix (rest, "[[") && depth < DEEPEST_ARGUMENT;
  gsize start = out->len, end;
  guint count = 0;

  append_short_base (base, has_arguments, out);
  end = out->len;
  for (; has_arguments && svl_text_has_prefix (rest, count == 0 ? "[[" : ",["); count++) {
    SvlText argument = svl_bytes_from (rest, 2);
    SvlText type = svl_bytes_slice (argument, 0, measure_item (argument, '[', ']'));
    SvlText after = svl_bytes_from (argument, type.length);
    const char *closing = memchr (after.data, ']', after.length);
    gsize length = closing ? (gsize) (closing - after.data) : after.length;

    g_string_append (out, count == 0 ? "<" : ", ");
    shorten (type, svl_text_strip (svl_bytes_from (svl_bytes_slice (after, 0, length), 1)),
             glossary, depth + 1, out);
    rest = svl_bytes_from (after, length + 1);
  }

  if (count > 0)
    g_string_append_c (out, '>');
  svl_append_text (out, svl_bytes_from (rest, count > 0));
  if (glossary)
    note_home (glossary, (SvlText){ out->str + start, end - start }, count,
               (Home){ base, library });
}

char *
svl_nrbf_dup_short_name (SvlText stored)
{
  g_autoptr (GString) name = g_string_new (NULL);

  shorten (stored, svl_text (""), NULL, 0, name);
  return g_utf8_make_valid (name->str, (gssize) name->len);
}

char *
svl_nrbf_dup_slot_name (const SvlNrbfSlot *slot)
{
  gboolean is_array = slot->kind >= SVL_NRBF_SLOT_OBJECT_ARRAY;
  gboolean is_string = slot->kind == SVL_NRBF_SLOT_STRING ||
                       slot->kind == SVL_NRBF_SLOT_STRING_ARRAY;

  if (slot->kind == SVL_NRBF_SLOT_SYSTEM_CLASS || slot->kind == SVL_NRBF_SLOT_CLASS)
    return svl_nrbf_dup_short_name (slot->class_name);
  return g_strconcat (slot->primitive ? svl_nrbf_primitives[slot->primitive].name
                      : is_string     ? "string"
                                      : "object",
                      is_array ? "[]" : "", NULL);
}

char *
svl_nrbf_dup_element_name (const char *name, guint *rank)
{
  const char *bracket = strrchr (name, '[');
  gsize n_commas = bracket ? strspn (bracket + 1, ",") : 0;

  if (!bracket || !g_str_equal (bracket + 1 + n_commas, "]"))
    return NULL;

  if (rank)
    *rank = (guint) n_commas + 1;
  return g_strndup (name, (gsize) (bracket - name));
}

GStrv
svl_nrbf_split_arguments (const char *name)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  const char *at = g_str_has_suffix (name, ">") ? strchr (name, '<') : NULL;

  while (at && *at && *at != '>') {
    g_autofree char *argument = NULL;
    gsize length = measure_item (svl_text (++at), '<', '>');

    /* The comma in "A[,]" parts nothing. */
    while (at[length] == ',' && (at[length + 1] == ',' || at[length + 1] == ']'))
      length += 1 + measure_item (svl_text (at + length + 1), '<', '>');
    g_strv_builder_add (arguments, g_strstrip (argument = g_strndup (at, length)));
    at += length;
  }
  return g_strv_builder_end (arguments);
}

void
svl_nrbf_glossary_init (SvlNrbfGlossary *glossary, const SvlNrbfStream *stream)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  *glossary = (SvlNrbfGlossary){ g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                                 svl_text ("Assembly-CSharp"),
                                 svl_text ("mscorlib" SYSTEM_VERSION) };
  for (guint i = stream->classes->len; i-- > 0;) {
    const SvlNrbfClass *class = stream->classes->pdata[i];
    SvlText library = svl_nrbf_find_library (stream, class->library);

    for (guint k = 0; k < class->n_fields; k++)
      if (class->fields[k].slot.class_name.length > 0)
        shorten (class->fields[k].slot.class_name,
                 svl_nrbf_find_library (stream, class->fields[k].slot.library), glossary, 0,
                 scratch);
    shorten (class->stored_name, library, glossary, 0, g_string_truncate (scratch, 0));
    if (library.length > 0 && !svl_text_has_prefix (library, "System"))
      glossary->game_library = library;
  }
}

void
svl_nrbf_glossary_clear (SvlNrbfGlossary *glossary)
{
  g_clear_pointer (&glossary->homes, g_hash_table_unref);
}

static SvlText
expand_base (const SvlNrbfGlossary *glossary, const char *base, guint n_arguments, GString *out)
{
  static const char *const generic[] = {
    "List",
    "Dictionary",
    "KeyValuePair",
    "HashSet",
    "Stack",
    "Queue",
    "LinkedList",
    "SortedDictionary",
    "SortedList",
    "SortedSet",
    "GenericEqualityComparer",
    "ObjectEqualityComparer",
    "GenericComparer",
    "ObjectComparer",
    NULL,
  };
  g_autofree char *key = g_strdup_printf ("%s %u", base, n_arguments);
  const Home *home = g_hash_table_lookup (glossary->homes, key);
  SvlNrbfPrimitive primitive = svl_nrbf_find_primitive (base);
  gboolean is_generic = n_arguments > 0 && g_strv_contains (generic, base);

  if (home) {
    svl_append_text (out, home->stored);
    return home->library;
  }

  for (guint i = 0; i < G_N_ELEMENTS (keywords); i++)
    base = g_str_equal (base, keywords[i][0]) ? keywords[i][1] : base;
  base = primitive ? svl_nrbf_primitives[primitive].system_name : base;
  g_string_append (g_string_append (out, is_generic ? GENERIC : ""), base);
  if (n_arguments > 0 && !strchr (base, '`'))
    g_string_append_printf (out, "`%u", n_arguments);

  if (is_generic && g_str_equal (base, "HashSet"))
    return svl_text ("System.Core" SYSTEM_VERSION);
  if (is_generic && (*base == 'S' || *base == 'Q' || g_str_equal (base, "LinkedList")))
    return svl_text ("System" SYSTEM_VERSION);
  return is_generic || g_str_has_prefix (base, "System.") ? svl_text ("") : glossary->game_library;
}

static SvlText
expand (const SvlNrbfGlossary *glossary, const char *name, guint depth, GString *out)
{
  const char *closing = strrchr (name, '>');
  gsize length = closing ? (gsize) (closing + 1 - name) : strcspn (name, "[");
  g_autofree char *base = g_strndup (name, length);
  g_auto (GStrv) arguments = svl_nrbf_split_arguments (depth < DEEPEST_ARGUMENT ? base : "");
  SvlText library;

  if (*arguments)
    *strchr (base, '<') = '\0';
  library = expand_base (glossary, base, g_strv_length (arguments), out);

  for (guint i = 0; arguments[i]; i++) {
    SvlText own =
      expand (glossary, arguments[i], depth + 1, g_string_append (out, i ? ",[" : "[["));

    svl_append_text (g_string_append (out, ", "), own.length > 0 ? own : glossary->system_library);
    g_string_append (out, arguments[i + 1] ? "]" : "]]");
  }
  g_string_append (out, name + length);
  return library;
}

SvlText
svl_nrbf_glossary_expand (const SvlNrbfGlossary *glossary, const char *name, GString *out)
{
  return expand (glossary, name, 0, out);
}
