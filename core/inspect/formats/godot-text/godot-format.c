/* Writing edits into Godot's containers, and what may not be done to them. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/godot-text/godot-text-private.h"

static const SvlListStyle list_style = { ",", "", svl_gd_skip_comment };

guint32
svl_gd_get_children_start (SvlPlace body)
{
  SvlGdShape shape = svl_gd_get_shape (svl_place_get_tag (body));
  const char *p = body.tree->text.data + body.span->content;
  SvlGdOpener opener;

  if (shape == SVL_GD_SECTION)
    return svl_gd_section_get_children_start (body);
  if (shape != SVL_GD_FILE)
    svl_gd_scan_opener (&p, &opener);
  return (guint32) (p - body.tree->text.data);
}

static void
make_lead (const SvlDocument *document,
           SvlNode parent,
           SvlNode sibling,
           SvlNodeKind kind,
           GString *out)
{
  if (svl_gd_node_get_shape (document, parent) <= SVL_GD_SECTION)
    g_string_append (out, svl_node_get_line_end (document, parent));
  else
    svl_list_make_lead (&list_style, document, parent, sibling, out);
}

/* The two brackets that end a typed container may stand apart. */
static char *
dup_closer (SvlPlace body)
{
  const char *closer = svl_gd_get_closer (svl_gd_get_shape (svl_place_get_tag (body)));
  const SvlSpan *last = svl_place_find_last_child (body);
  const char *text = body.tree->text.data;
  const char *p;

  if (!closer[1] || body.span->torn)
    return g_strdup (closer);

  p = svl_gd_skip_blank (text + (last ? last->end : svl_gd_get_children_start (body)));
  p = *p == ',' ? svl_gd_skip_blank (p + 1) : p;
  return g_strndup (p, (gsize) (text + body.span->end - p));
}

static void
check_items_are_whole (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  const char *name = svl_gd_describe_type (patch->body.tree, patch->tag);
  const SvlGdType *type = name ? svl_gd_find_type (svl_text (name)) : NULL;
  guint32 n_read = patch->body.span->after - 1 -
                   (guint32) (patch->body.span - svl_tree_get_spans (patch->body.tree));
  guint32 count;

  if (!type || !type->is_packed || type->count == 1)
    return;

  svl_patch_measure_children (document, patch, &count);
  if (count % type->count != 0 && count != n_read)
    svl_pieces_fail (pieces, _ ("A packed array of vectors or colours has lost or gained only a "
                                "part of one. Add or remove all of its numbers"));
}

static void
lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  g_autofree char *closer = NULL;

  if (patch->body.span->has_value) {
    svl_leaf_lay_out (patch, pieces);
  } else if (svl_gd_get_shape (patch->tag) <= SVL_GD_SECTION) {
    svl_gd_statements_lay_out (document, patch, pieces);
  } else {
    closer = dup_closer (patch->body);
    svl_list_lay_out (
      &list_style, document, patch,
      patch->body.span->torn ? svl_gd_get_closer (svl_gd_get_shape (patch->tag)) : closer, pieces);
    check_items_are_whole (document, patch, pieces);
  }
}

/* Where a suffix goes in the name of @node, from its start; or 0 if the key is of another type. */
static gsize
find_name_end (const SvlDocument *document, SvlNode node)
{
  SvlPlace body = svl_node_get_body (document, node);
  SvlGdShape outer = svl_gd_node_get_shape (document, svl_node_get_parent (document, node));
  const char *start = body.tree->text.data + body.span->start;
  const char *p = start;

  if (svl_gd_node_get_shape (document, node) == SVL_GD_SECTION)
    return svl_text_strip (svl_text_between (start, svl_gd_skip_text (start, ']'))).length;
  if (outer <= SVL_GD_SECTION && *p != '"')
    return svl_text_strip (svl_text_between (start, strchr (start, '='))).length;

  svl_gd_scan_value (&p);
  return p[-1] == '"' || g_ascii_isdigit (p[-1]) ? (gsize) (p - start) - (p[-1] == '"') : 0;
}

static void
extend_name (const SvlDocument *document, SvlNode node, const char *suffix, GString *stored)
{
  g_string_insert (stored, (gssize) find_name_end (document, node), suffix);
}

static gboolean
has_fixed_parts (const SvlDocument *document, SvlNode node)
{
  const SvlGdType *type = svl_gd_node_get_type (document, node);

  return type && !type->is_packed;
}

static gboolean
check_operation (const SvlDocument *document, SvlNode node, SvlOperation operation, GError **error)
{
  SvlNode parent = svl_node_get_own_parent (document, node);
  SvlNode holder = operation == SVL_OPERATION_ADD_CHILD ? node : parent;
  SvlText name = svl_node_get_name (document, node);

  if (operation == SVL_OPERATION_SET || holder == SVL_NO_NODE)
    return TRUE;
  if (has_fixed_parts (document, holder))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The parts of a %s are fixed. Set their values, or replace all of it"),
                     svl_node_get_type_name (document, holder));
  if (operation != SVL_OPERATION_REMOVE && operation != SVL_OPERATION_DUPLICATE)
    return TRUE;

  if (svl_node_get_tag (document, parent) & SVL_GD_REPEATING)
    return (!svl_text_has_prefix (name, "gd_") && !svl_text_is (name, "resource")) ||
           svl_fail (error, SVL_ERROR_REFUSED, _ ("Godot needs exactly one [%s]"), name.data);
  if (operation == SVL_OPERATION_DUPLICATE &&
      svl_node_get_kind (document, parent) == SVL_NODE_OBJECT && !find_name_end (document, node))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("Its key cannot be numbered. Add an entry with another key instead"));
  return TRUE;
}

static void
append_escape (gunichar c, GString *out)
{
  g_string_append_printf (out, c < 0x10000 ? "\\u%04x" : "\\U%06x", c);
}

#define SHARED_FIELDS                                                                              \
  .name = "godot-text", .paths = SVL_PATHS_POINTER, .leading_tag = SVL_GD_LEADING,                 \
  .repeating_tag = SVL_GD_REPEATING, .begin = svl_gd_parser_new, .parse = svl_gd_parser_parse,     \
  .end = svl_gd_parser_free, .get_raw_value = svl_gd_get_raw_value, .decode = svl_gd_decode,       \
  .encode = svl_gd_encode, .parse_fragment = svl_gd_parse_fragment, .lay_out = lay_out,            \
  .describe_type = svl_gd_describe_type, .extend_name = extend_name,                               \
  .check_operation = check_operation, .mending = &svl_gd_mending,                                  \
  .get_children_start = svl_gd_get_children_start, .make_lead = make_lead,                         \
  .append_escape = append_escape

const SvlFormat svl_godot_resource_format = {
  SHARED_FIELDS,
  .title = N_ ("Godot text resource"),
  .probe = svl_gd_probe_resource,
  .get_link_target = svl_gd_get_link_target,
  .example_child = "position = Vector2(0, 0)",
};

const SvlFormat svl_godot_config_format = {
  SHARED_FIELDS,
  .title = N_ ("Godot ConfigFile"),
  .probe = svl_gd_probe_config,
  .example_child = "position=Vector2(0, 0)",
};

const SvlFormat svl_godot_value_format = {
  SHARED_FIELDS,
  .title = N_ ("Godot value"),
  .flags = SVL_FORMAT_NESTS,
  .probe = svl_gd_probe_value,
};
