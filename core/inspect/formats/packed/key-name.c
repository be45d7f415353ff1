/* A key that is no string is named as the notation would spell it, so that it can be pasted. */

#include "inspect/formats/packed/key-name.h"

#include "base/json-writer.h"

#define LONGEST_LITERAL 1000

/* Whether a value that is written without a type would be equal to this one, as a key. */
static gboolean
goes_without_type (SvlPlace place, const char *type, SvlText value)
{
  const SvlPackedFormat *format = svl_packed_get_format (place.tree);

  if (place.span->kind != SVL_NODE_STRING)
    return place.span->kind != SVL_NODE_ARRAY || !g_str_has_suffix (type, "set");
  return g_str_equal (type, "string") || g_str_equal (type, "ascii") ||
         (g_strcmp0 (type, format->key_types[SVL_KEY_RAW_STRING]) == 0 &&
          svl_packed_is_ascii (value));
}

static const char *
get_type (SvlPlace place)
{
  return place.tree->format->describe_type (place.tree, svl_place_get_tag (place));
}

/* An object has an identity, which no name can give back. All have one name, since an edit
 * elsewhere may change both their order and which of them are links. */
static gboolean
is_object (SvlPlace place)
{
  return place.span->kind == SVL_NODE_OBJECT || svl_place_get_tag (place) & SVL_PACKED_FIXED;
}

static void
append_part (SvlPlace place, GString *scratch, GString *out)
{
  const char *type = get_type (place);
  SvlText value = { "", 0 };

  if (is_object (place)) {
    g_string_append (out, "<object>");
    return;
  }

  if (place.span->has_value)
    value = svl_place_get_value (place, scratch);
  if (!goes_without_type (place, type, value))
    g_string_append_printf (out, strpbrk (type, " -:") ? "(\"%s\") " : "%s ", type);

  if (!place.span->has_value)
    g_string_append_c (out, '[');
  else if (value.length > LONGEST_LITERAL)
    g_string_append (out, "…");
  else if (place.span->kind == SVL_NODE_STRING)
    svl_json_append_quoted (out, value);
  else
    svl_append_text (out, value);
}

static void
append_literal (SvlPlace key, GString *scratch, GString *out)
{
  const SvlSpan *spans = svl_tree_get_spans (key.tree);
  guint32 top = (guint32) (key.span - spans);

  for (guint32 i = top, next; i < key.span->after; i = next) {
    SvlPlace place = { key.tree, &spans[i] };
    guint32 open = spans[i].has_value || is_object (place) ? spans[i].parent : i;

    if (out->len > LONGEST_LITERAL) {
      g_string_append (out, "…");
      return;
    }
    if (i > top && spans[i].parent != i - 1)
      g_string_append (out, ", ");
    append_part (place, scratch, out);

    next = open == i ? i + 1 : spans[i].after;
    for (; open != key.span->parent && spans[open].after == next; open = spans[open].parent)
      g_string_append_c (out, ']');
  }
}

SvlPackedKey
svl_packed_name_key (SvlPlace key, GString *out)
{
  const SvlPackedFormat *format = svl_packed_get_format (key.tree);
  g_autoptr (GString) scratch = g_string_new (NULL);

  if (key.span->kind == SVL_NODE_STRING && !is_object (key)) {
    SvlText value = svl_place_get_value (key, scratch);
    const char *type = get_type (key);
    SvlPackedKey found = goes_without_type (key, type, value) ? SVL_KEY_STRING : SVL_KEY_BYTES;

    while (found != SVL_KEY_STRING && found < SVL_N_KEY_TYPES &&
           g_strcmp0 (type, format->key_types[found]) != 0)
      found++;
    if (found < SVL_N_KEY_TYPES) {
      svl_append_text (out, value);
      return found;
    }
  }

  append_literal (key, scratch, out);
  return SVL_KEY_LITERAL;
}
