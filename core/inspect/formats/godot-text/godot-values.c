/* Reading and setting the leaves. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/godot-text/godot-text-private.h"

/* The number or the quoted string of a leaf, without any sigil or call around it. */
static SvlText
get_literal (SvlPlace body)
{
  SvlText whole = svl_place_get_text (body, body.span->content, body.span->end);
  SvlGdShape shape = svl_gd_get_shape (svl_place_get_tag (body));
  const char *start, *end;
  gboolean escaped;

  if (shape == SVL_GD_STRING_NAME)
    return (SvlText){ whole.data + 1, whole.length - 1 };
  if (shape != SVL_GD_HANDLE)
    return whole;

  end = start = svl_gd_skip_blank (strchr (whole.data, '(') + 1);
  svl_gd_scan_literal (&end, &shape, &escaped);
  return svl_text_between (start, end);
}

SvlText
svl_gd_get_raw_value (SvlPlace body)
{
  SvlText literal = get_literal (body);

  return body.span->kind == SVL_NODE_STRING ? (SvlText){ literal.data + 1, literal.length - 2 }
                                            : literal;
}

void
svl_gd_decode (SvlPlace body, SvlText raw, GString *out)
{
  svl_gd_unescape (raw, out);
}

const char *
svl_gd_describe_type (const SvlTree *tree, guint32 tag)
{
  static const char *const names[] = {
    [SVL_GD_DICTIONARY] = "Dictionary",
    [SVL_GD_ARRAY] = "Array",
    [SVL_GD_BOOL] = "bool",
    [SVL_GD_INT] = "int",
    [SVL_GD_FLOAT] = "float",
    [SVL_GD_STRING] = "String",
    [SVL_GD_STRING_NAME] = "StringName",
    [SVL_GD_BYTE] = "uint8",
    [SVL_GD_INT32] = "int32",
    [SVL_GD_INT64] = "int64",
    [SVL_GD_REAL] = "float",
    [SVL_GD_TEXT] = "String",
  };

  return tag >> SVL_GD_TYPE_SHIFT ? svl_names_get (tree->types, tag >> SVL_GD_TYPE_SHIFT).data
                                  : names[svl_gd_get_shape (tag)];
}

const SvlGdType *
svl_gd_node_get_type (const SvlDocument *document, SvlNode node)
{
  const char *name = svl_gd_node_get_shape (document, node) == SVL_GD_CALL
                       ? svl_node_get_type_name (document, node)
                       : NULL;
  const SvlGdType *type = name ? svl_gd_find_type (svl_text (name)) : NULL;

  return type && type->argument != SVL_GD_HANDLE ? type : NULL;
}

/* Like Godot, this leaves line breaks and tabs as they are. */
static gboolean
append_string (const SvlDocument *document, SvlNode node, SvlNewValue *value, GError **error)
{
  g_autoptr (GString) quoted = g_string_new ("\"");

  for (gsize i = 0; i < value->text.length; i++) {
    char c = value->text.data[i];

    if (c == '"' || c == '\\')
      g_string_append_c (quoted, '\\');
    if (c)
      g_string_append_c (quoted, c);
    else
      g_string_append (quoted, "\\u0000");
  }
  g_string_append_c (quoted, '"');
  return svl_node_append_encodable (document, node, svl_text_of_string (quoted), value->stored,
                                    error);
}

/* What @text is if it is written bare. Anything that is no literal is a string. */
static SvlGdShape
read_shape (SvlText text)
{
  g_autofree char *copy = g_strndup (text.data, text.length);
  const char *end = copy;
  SvlGdShape shape;
  gboolean escaped;

  return svl_gd_scan_literal (&end, &shape, &escaped) && end == copy + text.length &&
             shape < SVL_GD_STRING
           ? shape
           : SVL_GD_STRING;
}

static gboolean
refuse (SvlGdShape wanted, GError **error)
{
  if (wanted == SVL_GD_FLOAT || wanted == SVL_GD_REAL)
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("It holds a number, such as 12 or -0.5"));
  return svl_fail (error, SVL_ERROR_REFUSED, _ ("It holds a whole number from %s to %s"),
                   wanted == SVL_GD_BYTE    ? "0"
                   : wanted == SVL_GD_INT32 ? "-2147483648"
                                            : "-9223372036854775808",
                   wanted == SVL_GD_BYTE    ? "255"
                   : wanted == SVL_GD_INT32 ? "2147483647"
                                            : "9223372036854775807");
}

static void
change_type (SvlNewValue *value, SvlGdShape shape)
{
  value->tag = (value->tag & SVL_GD_LEADING) | shape;
  value->kind = svl_gd_get_leaf_kind (shape);
}

static gboolean
append_bare (SvlNewValue *value, SvlGdShape given, GError **error)
{
  SvlGdShape wanted = svl_gd_get_shape (value->tag);
  gboolean is_fixed = wanted >= SVL_GD_HANDLE;

  wanted = wanted == SVL_GD_HANDLE ? SVL_GD_INT : wanted;
  if (!svl_gd_argument_fits (wanted, given, value->text)) {
    if (is_fixed || (wanted == SVL_GD_INT && given == SVL_GD_FLOAT && !value->may_change_type))
      return refuse (wanted, error);
    if (given == SVL_GD_INT && !svl_gd_argument_fits (given, given, value->text))
      return refuse (given, error);
    change_type (value, given);
  } else if (wanted == SVL_GD_FLOAT && given == SVL_GD_INT) {
    g_string_append (value->reads_as, ".0");
  }

  if (value->kind != SVL_NODE_STRING)
    svl_append_text (value->stored, svl_text_of_string (value->reads_as));
  return TRUE;
}

gboolean
svl_gd_encode (const SvlDocument *document, SvlNode node, SvlNewValue *value, GError **error)
{
  SvlPlace body = svl_node_get_body (document, node);
  SvlText whole = svl_place_get_text (body, body.span->content, body.span->end);
  SvlText literal = get_literal (body);

  svl_append_text (value->stored, svl_text_between (whole.data, literal.data));
  if ((value->kind != SVL_NODE_STRING && !append_bare (value, read_shape (value->text), error)) ||
      (value->kind == SVL_NODE_STRING && !append_string (document, node, value, error)))
    return FALSE;

  svl_append_text (value->stored,
                   svl_text_between (literal.data + literal.length, whole.data + whole.length));
  return TRUE;
}
