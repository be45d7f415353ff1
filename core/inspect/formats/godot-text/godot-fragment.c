/* Parses what was typed or copied, as a child of the node that it is to join. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/godot-text/godot-text-private.h"

/* Godot writes name="a" in a heading and name = "a" below it, so that tells them apart. */
static gboolean
is_attribute (const SvlDocument *document, SvlNode section, SvlText stored, guint32 tag)
{
  static const char *const known[] = {
    "type",
    "name",
    "parent",
    "id",
    "path",
    "uid",
    "instance",
    "groups",
    "index",
    "owner",
    "format",
    "flags",
    "unique_id",
    "node_paths",
    "load_steps",
    "script_class",
    "instance_placeholder",
    "parent_id_path",
    "owner_uid_path",
    NULL,
  };
  static const char *const with_properties[] = { "node", "resource", "sub_resource", NULL };
  const char *equals = memchr (stored.data, '=', stored.length);
  g_autofree char *key = g_strndup (stored.data, equals ? (gsize) (equals - stored.data) : 0);

  if (tag != 0)
    return (tag & SVL_GD_LEADING) != 0;
  return g_strv_contains (known, key) ||
         !g_strv_contains (with_properties, svl_node_get_name (document, section).data);
}

/* An item of an Array[int] and the like has to have that type. */
static gboolean
check_item (const SvlDocument *document, SvlNode parent, const SvlTree *tree, GError **error)
{
  const char *type = svl_node_get_type_name (document, parent);
  guint32 tag = svl_place_get_tag ((SvlPlace){ tree, &svl_tree_get_spans (tree)[1] });
  const char *given = svl_gd_describe_type (tree, tag);
  g_autofree char *item = NULL;

  if (!type || !g_str_has_prefix (type, "Array["))
    return TRUE;

  item = g_strndup (type + strlen ("Array["), strlen (type) - strlen ("Array[]"));
  if (g_strcmp0 (item, given) == 0 ||
      !(svl_gd_find_type (svl_text (item)) || g_ascii_islower (*item) ||
        g_str_has_prefix (item, "String")) ||
      g_str_equal (item, "Resource"))
    return TRUE;
  return svl_fail (error, SVL_ERROR_REFUSED, _ ("Only values of the type %s fit here"), item);
}

/* What closes @parent after the text. */
static const char *
get_ending (const SvlDocument *document, SvlNode parent, gboolean in_heading)
{
  if (parent == SVL_NO_NODE)
    return svl_node_get_format (document, 0) == &svl_godot_value_format ? "]" : "";
  return in_heading ? "]" : svl_gd_get_closer (svl_gd_node_get_shape (document, parent));
}

static SvlTree *
parse_child (const SvlDocument *document,
             SvlNode parent,
             SvlText stored,
             guint32 tag,
             GError **error)
{
  const SvlFormat *format = svl_node_get_format (document, parent == SVL_NO_NODE ? 0 : parent);
  SvlGdShape shape = parent == SVL_NO_NODE ? SVL_GD_ARRAY
                                           : svl_gd_node_get_shape (document, parent);
  gboolean in_heading = shape == SVL_GD_SECTION && format == &svl_godot_resource_format &&
                        is_attribute (document, parent, stored, tag);
  g_auto (SvlBuffer) content = { 0 };
  g_auto (SvlBuilder) builder = { 0 };
  SvlGdParser *parser;

  if (!svl_buffer_append (&content, stored, error) ||
      !svl_buffer_append (&content, svl_text ("\n"), error) ||
      !svl_buffer_append (&content, svl_text (get_ending (document, parent, in_heading)), error) ||
      !svl_builder_init (&builder, format, &content, error))
    return NULL;

  parser = svl_gd_parser_new (&builder);
  parser->is_fragment = TRUE;
  parser->in_heading = in_heading;
  parser->last_end = builder.cursor;
  parser->call = parent == SVL_NO_NODE ? NULL : svl_gd_node_get_type (document, parent);

  /* Span 0 stands in for the parent. */
  if (svl_builder_open (&builder, SVL_NODE_OBJECT, SVL_NO_NAME, builder.text, builder.text) &&
      svl_builder_tag (&builder, shape) &&
      (parent != SVL_NO_NODE || format == &svl_godot_value_format ||
       svl_gd_parser_open_file (parser, builder.cursor)))
    svl_gd_parser_parse (parser, builder.limit + 1);
  svl_gd_parser_free (parser);
  return svl_builder_finish_fragment (&builder, 0, stored.length, error);
}

SvlTree *
svl_gd_parse_fragment (const SvlDocument *document,
                       SvlNode parent,
                       SvlText stored,
                       guint32 tag,
                       GError **error)
{
  g_autoptr (SvlTree) tree = parse_child (document, parent, stored, tag, error);

  return tree && (parent == SVL_NO_NODE || check_item (document, parent, tree, error))
           ? g_steal_pointer (&tree)
           : NULL;
}
