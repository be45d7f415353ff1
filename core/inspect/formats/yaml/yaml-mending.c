/* After damage, a line's indentation says which of the open blocks it can belong to. */

#include "inspect/formats/text/blocks.h"
#include "inspect/formats/yaml/yaml-private.h"

static void
append_closer (const SvlDocument *document, SvlNode collection, GString *out)
{
  SvlPlace body = svl_node_get_body (document, collection);
  YamlStyle style = svl_yaml_get_place_style (body);
  gboolean is_list = body.span->kind == SVL_NODE_ARRAY;

  svl_block_append_no_closer (document, collection, out);
  if (style == STYLE_FLOW)
    g_string_append_c (out, is_list ? ']' : '}');
  else if (style == STYLE_BLOCK && out->len <= body.span->content)
    g_string_append (out, is_list ? " []" : " {}");
}

/* Unity's heading makes a list of the documents, however few are left. */
static void
append_opener (const SvlDocument *document, SvlNode block, GString *out)
{
  SvlPlace body = svl_node_get_body (document, block);

  if (block == svl_document_get_root (document))
    return;
  if (svl_yaml_get_outer_style (body) == STYLE_STREAM)
    g_string_append (out, UNITY_HEADING "0\n");
  else
    g_string_append_printf (out, "%*s%s\n", svl_yaml_get_column (body.tree, body.span->start), "",
                            body.span->name == SVL_NO_NAME ? "-" : "_:");
}

static gsize
find_start (SvlText text, gsize from)
{
  const char *end = from < text.length ? memchr (text.data + from, '\n', text.length - from) : NULL;

  return end ? (gsize) (end + 1 - text.data) : 0;
}

static gboolean
may_continue (const SvlDocument *document, SvlNode collection, SvlText rest)
{
  SvlPlace body = svl_node_get_body (document, collection);
  const char *first = rest.data + strspn (rest.data, " ");

  if (svl_yaml_get_place_style (body) == STYLE_STREAM)
    return svl_yaml_is_at_mark (rest.data, "---");
  if (svl_yaml_get_place_style (body) != STYLE_BLOCK ||
      svl_place_get_first_child (body) == SVL_NO_NODE ||
      first - rest.data != svl_yaml_get_column (body.tree, body.span[1].start))
    return FALSE;
  return svl_yaml_is_at_mark (first, "-")
           ? body.span->kind == SVL_NODE_ARRAY
           : body.span->kind == SVL_NODE_OBJECT && svl_yaml_skip_key (first) != NULL;
}

const SvlMending svl_yaml_mending = {
  .find_children = svl_block_find_children,
  .append_closer = append_closer,
  .has_bare_values = TRUE,
  .append_opener = append_opener,
  .find_start = find_start,
  .may_continue = may_continue,
  .is_out_of_place = svl_block_is_out_of_place,
  .separator = "",
  .guesses = (const SvlMendGuess[]){ NULL },
};
