/* Reading Lua's values, and writing edits in the layout that the file has. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "formats/list-layout.h"
#include "formats/parser.h"
#include "inspect/formats/lua/lua-private.h"
#include "inspect/formats/text/blocks.h"
#include "inspect/formats/text/words.h"

static SvlText
get_raw_value (SvlPlace body)
{
  SvlText text = svl_place_get_text (body, body.span->content, body.span->end);

  return body.span->kind == SVL_NODE_STRING && !svl_lua_is_letter (text.data[0])
           ? svl_lua_get_inside (text)
           : text;
}

static void
decode (SvlPlace body, SvlText raw, GString *out)
{
  svl_lua_unescape (raw, raw.data[-1] == '[', out);
}

static const char *
describe_type (const SvlTree *tree, guint32 tag)
{
  return tag == LUA_TAG_VARIABLE ? "variable" : NULL;
}

static SvlTree *
parse_field (SvlText stored, GError **error)
{
  return svl_parse_fragment (&svl_lua_format, svl_text ("{"), stored, svl_text ("\n}"), error);
}

static gboolean
encode (const SvlDocument *document, SvlNode node, SvlNewValue *value, GError **error)
{
  SvlPlace body = svl_node_get_body (document, node);
  SvlText text = svl_new_value_spell_like (value, body);
  gboolean was_variable = value->tag == LUA_TAG_VARIABLE;
  g_autoptr (GString) spelled = g_string_new (NULL);
  g_autoptr (SvlTree) literal =
    value->kind != SVL_NODE_STRING || was_variable ? parse_field (text, NULL) : NULL;
  const SvlSpan *span = literal ? &svl_tree_get_spans (literal)[1] : NULL;

  /* A variable may become another, but a word in place of a number is a string. */
  if (span && span->has_value && span->name == SVL_NO_NAME &&
      (span->kind != SVL_NODE_STRING || (was_variable && svl_lua_is_letter (text.data[0])))) {
    value->kind = (SvlNodeKind) span->kind;
    value->tag = svl_place_get_tag ((SvlPlace){ literal, span });
    svl_append_text (spelled, text);
  } else {
    value->kind = SVL_NODE_STRING;
    value->tag = 0;
    svl_lua_append_string (text, svl_place_get_text (body, body.span->content, body.span->end),
                           spelled);
  }
  return svl_node_append_encodable (document, node, svl_text_of_string (spelled), value->stored,
                                    error);
}

static SvlTree *
parse_root (const SvlDocument *document, SvlText stored, GError **error)
{
  if (svl_place_is_bare_root (svl_node_get_body (document, 0)) ==
      svl_text_has_prefix (stored, "{")) {
    svl_fail (error, SVL_ERROR_MALFORMED,
              _ ("The text must be a table if the file returns one, or else assignments"));
    return NULL;
  }
  return svl_parse_root_fragment (&svl_lua_format, stored, error);
}

static SvlTree *
parse_fragment (const SvlDocument *document,
                SvlNode parent,
                SvlText stored,
                guint32 tag,
                GError **error)
{
  if (parent == SVL_NO_NODE)
    return parse_root (document, stored, error);
  if (!svl_place_is_bare_root (svl_node_get_body (document, parent))) {
    stored.length -= svl_text_ends_in (stored, ",;") ? 1 : 0;
    return parse_field (stored, error);
  }

  if (stored.length == 0 || !svl_lua_is_letter (stored.data[0]) ||
      svl_lua_is_at_word (stored.data, "return") || svl_lua_is_at_word (stored.data, "local")) {
    svl_fail (error, SVL_ERROR_MALFORMED, _ ("The text must start with a key, as in %s"),
              svl_lua_format.example_child);
    return NULL;
  }
  return svl_parse_fragment (&svl_lua_format, svl_text (""), stored, svl_text ("\n"), error);
}

/* Statements that lead up to a return depend on each other, and on their order. */
static gboolean
check_operation (const SvlDocument *document, SvlNode node, SvlOperation operation, GError **error)
{
  SvlNode list = operation == SVL_OPERATION_ADD_CHILD ? node
                                                      : svl_node_get_own_parent (document, node);

  if (operation != SVL_OPERATION_SET && list != SVL_NO_NODE &&
      svl_place_is_bare_root (svl_node_get_body (document, list)) &&
      svl_node_find_child (document, list, "return") != SVL_NO_NODE)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The statements of this file build on each other. Edit within them"));
  return svl_check_root_is_kept (document, node, operation, error);
}

static gint64
find_next_index (const SvlDocument *document, SvlNode table)
{
  gint64 highest = 0;

  SVL_FOREACH_CHILD (child, document, table)
    if (svl_text_is_integer (svl_node_get_name (document, child)))
      highest = MAX (highest, g_ascii_strtoll (svl_node_get_name (document, child).data, NULL, 10));
  return MIN (highest, G_MAXINT64 - 1) + 1;
}

/* Of two fields with one key, Lua keeps the last. A copy of [3] goes to the end of its list. */
static void
extend_name (const SvlDocument *document, SvlNode node, const char *suffix, GString *stored)
{
  const SvlSpan *body = svl_node_get_body (document, node).span;
  gsize end = body->content - body->start;
  g_autofree char *index = NULL;

  while (end > 0 && stored->str[--end] != '=')
    continue;
  end = (gsize) (svl_scan_back (stored->str, stored->str + end) - stored->str);
  if (end == 0)
    return;

  if (stored->str[end - 1] == ']')
    end = (gsize) (svl_scan_back (stored->str, stored->str + end - 1) - stored->str);
  if (stored->str[end - 1] == '"' || stored->str[end - 1] == '\'') {
    end--;
  } else if (svl_text_is_integer (svl_node_get_name (document, node))) {
    suffix = index = g_strdup_printf (
      "%" G_GINT64_FORMAT, find_next_index (document, svl_node_get_parent (document, node)));
    g_string_erase (stored, 1, (gssize) end - 1);
    end = 1;
  }
  g_string_insert (stored, (gssize) end, suffix);
}

static guint32
get_children_start (SvlPlace body)
{
  return body.span->content + (svl_place_is_bare_root (body) ? 0 : 1);
}

/* New children are parted as the first one that was read is from what follows it. */
static const SvlListStyle *
get_style (SvlPlace body)
{
  static const SvlListStyle styles[2][2] = {
    { { ",;", "", svl_lua_skip_comment }, { ";,", "", svl_lua_skip_comment } },
    { { "", "\n", svl_lua_skip_comment }, { ";", "", svl_lua_skip_comment } },
  };
  gboolean has_semicolon = svl_place_get_first_child (body) != SVL_NO_NODE &&
                           body.tree->text.data[body.span[1].end] == ';';

  return &styles[svl_place_is_bare_root (body)][has_semicolon];
}

static void
make_lead (const SvlDocument *document,
           SvlNode parent,
           SvlNode sibling,
           SvlNodeKind kind,
           GString *out)
{
  SvlPlace body = svl_node_get_body (document, parent);

  if (svl_place_is_bare_root (body))
    g_string_append_printf (out, "%s%s", get_style (body)->separators,
                            svl_node_get_line_end (document, parent));
  else
    svl_list_make_lead (get_style (body), document, parent, sibling, out);
}

static void
lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  if (patch->body.span->has_value)
    svl_leaf_lay_out (patch, pieces);
  else
    svl_list_lay_out (get_style (patch->body), document, patch,
                      svl_place_is_bare_root (patch->body) ? "" : "}", pieces);
}

/* A file that ends within the name of a variable reads as cut off, unless it has that name for a
 * key too. So an edit that leaves it so ends the line. */
static gboolean
finish (const SvlDocument *document, SvlNode root, GString *content, GError **error)
{
  g_autoptr (SvlDocument) read = NULL;

  if (svl_node_get_patch (document, root) &&
      svl_place_is_bare_root (svl_node_get_body (document, root)) && content->len > 0 &&
      !svl_is_space (content->str[content->len - 1]) &&
      (!(read = svl_parse_as (&svl_lua_format, svl_text_of_string (content), NULL)) ||
       svl_document_get_damage (read)))
    g_string_append (content, svl_node_get_line_end (document, root));
  return TRUE;
}

const SvlFormat svl_lua_format = {
  .name = "lua",
  .title = N_ ("Lua"),
  .paths = SVL_PATHS_POINTER,
  .flags = SVL_FORMAT_NESTS,
  .probe = svl_lua_probe,
  .begin = svl_lua_begin,
  .parse = svl_lua_parse,
  .end = g_free,
  .get_raw_value = get_raw_value,
  .decode = decode,
  .encode = encode,
  .parse_fragment = parse_fragment,
  .lay_out = lay_out,
  .describe_type = describe_type,
  .extend_name = extend_name,
  .check_operation = check_operation,
  .finish = finish,
  .mending = &svl_lua_mending,
  .get_children_start = get_children_start,
  .make_lead = make_lead,
  .example_child = "name = \"value\"",
};
