/* Reading YAML's values and links, and what may be done to its nodes. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "formats/parser.h"
#include "inspect/formats/text/read-back.h"
#include "inspect/formats/tour.h"
#include "inspect/formats/yaml/yaml-private.h"

static SvlText
get_raw_value (SvlPlace body)
{
  YamlStyle style = svl_yaml_get_place_style (body);
  guint32 quote = style == STYLE_SINGLE_QUOTED || style == STYLE_DOUBLE_QUOTED ? 1 : 0;

  return svl_place_get_text (body, body.span->content + quote, body.span->end - quote);
}

static void
decode (SvlPlace body, SvlText raw, GString *out)
{
  svl_append_text (out,
                   svl_names_get (body.tree->types,
                                  svl_yaml_get_detail (body.tree, svl_place_get_tag (body))->text));
}

static const char *
describe_type (const SvlTree *tree, guint32 tag)
{
  SvlName type = svl_yaml_get_detail (tree, tag)->type;

  if (svl_yaml_get_style (tag) == STYLE_ALIAS || svl_yaml_get_style (tag) == STYLE_FILE_ID)
    return svl_yaml_get_style (tag) == STYLE_ALIAS ? "alias" : "reference";
  return type != SVL_NO_NAME ? svl_names_get (tree->types, type).data : NULL;
}

static SvlNode
get_link_target (const SvlDocument *document, SvlNode node)
{
  guint32 tag = svl_node_get_tag (document, node);
  const SvlTree *tree;
  SvlText anchor;
  gpointer index;

  if (svl_yaml_get_style (tag) != STYLE_ALIAS && svl_yaml_get_style (tag) != STYLE_FILE_ID)
    return SVL_NO_NODE;

  /* An alias means the last anchor of its name before it, which only the parser knew. */
  tree = svl_node_get_body (document, node).tree;
  if (!tree->is_fragment && svl_yaml_get_detail (tree, tag)->target != SVL_NO_NODE)
    return svl_tree_get_node (tree, svl_yaml_get_detail (tree, tag)->target);

  tree = svl_tree_get_whole (tree);
  anchor = svl_node_get_raw_value (document, node);
  if (svl_yaml_get_style (tag) == STYLE_ALIAS)
    anchor = (SvlText){ anchor.data + 1, anchor.length - 1 };
  return tree->types && g_hash_table_lookup_extended (
                          ((const YamlData *) tree->data)->anchors,
                          GUINT_TO_POINTER (svl_names_find (tree->types, anchor)), NULL, &index)
           ? svl_tree_get_node (tree, GPOINTER_TO_UINT (index))
           : SVL_NO_NODE;
}

static void
extend_name (const SvlDocument *document, SvlNode node, const char *suffix, GString *stored)
{
  const char *key = stored->str;
  const char *end = svl_yaml_skip_key (key);

  if (!end)
    end = svl_scan_back (key, svl_scan_to (key, SVL_CHAR_BREAK));
  g_string_insert (stored, end - stored->str - (end > key && (*key == '"' || *key == '\'')),
                   suffix);
}

static gboolean
check_operation (const SvlDocument *document, SvlNode node, SvlOperation operation, GError **error)
{
  SvlNode parent = operation == SVL_OPERATION_ADD_CHILD ? node
                                                        : svl_node_get_own_parent (document, node);
  YamlStyle outer =
    parent == SVL_NO_NODE ? STYLE_BLOCK : svl_yaml_get_style (svl_node_get_tag (document, parent));
  SvlPlace body = svl_node_get_body (document, node);

  if (operation == SVL_OPERATION_SET)
    return svl_yaml_get_place_style (body) != STYLE_ABSENT ||
           svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("It is a key with no place for a value. Edit its source"));
  if (operation == SVL_OPERATION_DUPLICATE &&
      svl_node_get_name_id (document, node) != SVL_NO_NAME &&
      strchr ("?*[{", body.tree->text.data[body.span->start]))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("Its key is no plain name, so a copy cannot be given another. Insert the "
                        "copy as source"));
  if (outer == STYLE_PAIR)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("This mapping has no braces, so it holds one entry. Edit its source"));

  /* One document alone is no list, so every path would change. */
  if (outer == STYLE_STREAM && operation == SVL_OPERATION_REMOVE &&
      svl_node_get_nth_child (
        document, parent,
        g_str_has_prefix (body.tree->text.data + body.span->start, UNITY_HEADING) ? 1 : 2) ==
        SVL_NO_NODE)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("Without this document, the file would no longer be a list of documents"));
  return TRUE;
}

/* An alias means the last anchor of its name, so a pasted copy could take it from the original.
 * @read has the same nodes as @document. */
static gboolean
check_links (const SvlDocument *document, const SvlDocument *read, GError **error)
{
  g_autofree SvlNode *origins = g_new (SvlNode, svl_document_get_node_limit (read));
  SvlTour tour = { 0 };
  guint32 count = 0;

  do {
    if (!tour.is_leaving)
      origins[count++] = tour.node;
  } while (svl_tour_advance (&tour, document));

  for (SvlNode node = 0; node < count; node++) {
    SvlNode was = svl_node_get_link_target (document, origins[node]);
    SvlNode is = svl_node_get_link_target (read, node);

    if (was != SVL_NO_NODE && is != SVL_NO_NODE && origins[is] != was)
      return svl_fail (
        error, SVL_ERROR_REFUSED,
        _ ("The new text repeats the name of an anchor, so what refers to that would "
           "lead elsewhere. Give the anchor another name after its “&”"));
  }
  return TRUE;
}

static gboolean
check_reads_back (const SvlDocument *document, SvlNode root, GString *content, GError **error)
{
  const YamlData *was = svl_node_get_home (document, root).tree->data;
  g_autoptr (SvlDocument) read = NULL;

  if (!svl_node_get_patch (document, root))
    return TRUE;

  read = svl_parse_like (document, svl_text_of_string (content), NULL);
  if (read && ((const YamlData *) read->origin->base->data)->n_lost_aliases > was->n_lost_aliases)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("An alias would be left without the anchor that it names"));
  return svl_check_reads_as (document, read, error) && check_links (document, read, error);
}

const SvlFormat svl_yaml_format = {
  .name = "yaml",
  .title = N_ ("YAML"),
  .paths = SVL_PATHS_POINTER,
  .flags = SVL_FORMAT_LINES | SVL_FORMAT_INDENTED,
  .probe = svl_yaml_probe,
  .begin = svl_yaml_begin,
  .parse = svl_yaml_parse,
  .end = svl_yaml_end,
  .get_raw_value = get_raw_value,
  .decode = decode,
  .encode = svl_yaml_encode,
  .parse_fragment = svl_yaml_parse_fragment,
  .lay_out = svl_yaml_lay_out,
  .describe_type = describe_type,
  .get_link_target = get_link_target,
  .extend_name = extend_name,
  .check_operation = check_operation,
  .finish = check_reads_back,
  .mending = &svl_yaml_mending,
  .get_children_start = svl_yaml_get_children_start,
  .make_lead = svl_yaml_make_lead,
  .example_child = "name: value",
};
