/* References that need no inference, because the save's format has links of its own: a shared
 * object, a SubResource, an alias. A shared string or number is only a value, and refers to
 * nothing. */

#include "document/format.h"
#include "inspect/edit/changes.h"
#include "inspect/references/infer/analysis.h"

#define SPACE_NAME "object"

static gboolean
is_stored_like (const SvlDocument *document, SvlNode node, SvlNode link)
{
  const char *type = svl_node_get_type_name (document, node);

  return type && svl_node_has_value (document, node) &&
         svl_node_get_kind (document, node) == svl_node_get_kind (document, link) &&
         g_strcmp0 (type, svl_node_get_type_name (document, link)) == 0;
}

/* A format says nothing of a link without a target. It is known by having had one before an edit,
 * or by being stored like @model, a link that has. */
static gboolean
is_broken_link (const SvlAnalysis *analysis, SvlNode node, SvlNode model)
{
  const SvlReferences *earlier = analysis->earlier;
  guint32 index = earlier ? svl_references_find_reference (earlier, node) : SVL_NO_INDEX;

  if (index != SVL_NO_INDEX) {
    guint32 field = svl_references_get_all (earlier, NULL)[index].field;

    return svl_references_get_fields (earlier, NULL)[field].reason == SVL_REASON_FORMAT &&
           svl_node_get_change (analysis->document, svl_references_get_document (earlier), node) ==
             SVL_CHANGE_NONE;
  }
  return model != SVL_NO_NODE && is_stored_like (analysis->document, node, model);
}

static SvlNode
find_model (const SvlDocument *document, const GArray *nodes)
{
  for (guint i = 0; i < nodes->len; i++) {
    SvlNode target = svl_node_get_link_target (document, g_array_index (nodes, SvlNode, i));

    if (target != SVL_NO_NODE && !svl_node_has_value (document, target))
      return g_array_index (nodes, SvlNode, i);
  }
  return SVL_NO_NODE;
}

void
svl_analysis_set_format_links_aside (SvlAnalysis *analysis, GArray *nodes)
{
  const SvlDocument *document = analysis->document;
  guint n_kept = 0;
  SvlNode model;

  if (!svl_node_get_format (document, g_array_index (nodes, SvlNode, 0))->get_link_target)
    return;

  model = find_model (document, nodes);
  for (guint i = 0; i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);
    SvlFormatLink link = { node, svl_node_get_link_target (document, node) };

    if (link.target != SVL_NO_NODE ? !svl_node_has_value (document, link.target)
                                   : is_broken_link (analysis, node, model))
      g_array_append_val (analysis->format_links, link);
    else
      g_array_index (nodes, SvlNode, n_kept++) = node;
  }
  g_array_set_size (nodes, n_kept);
}

/* An object has no id but its number among the nodes. */
static guint32
declare_target (SvlAnalysis *analysis, SvlNode target, guint32 space)
{
  guint32 key;
  guint32 found;

  g_string_printf (analysis->scratch, "#%u", target);
  key = svl_keys_intern (&analysis->keys, svl_text_of_string (analysis->scratch), SVL_SHAPE_TOKEN);
  found = svl_analysis_look_up (analysis, key, space);
  return found != SVL_NO_INDEX
           ? found
           : svl_analysis_declare (analysis, (SvlDeclaration){ target, SVL_NO_NODE, key, space,
                                                               SVL_NO_INDEX, SVL_NO_INDEX });
}

void
svl_analysis_add_format_links (SvlAnalysis *analysis)
{
  const SvlNaming *nameless = svl_columns_read_name (&analysis->columns, SVL_NO_NAME);
  SvlGroup *group;
  SvlDraftSpace *space;
  guint32 index;

  if (analysis->format_links->len == 0)
    return;

  index = svl_analysis_add_space (analysis, SPACE_NAME, SVL_SHAPE_PATH);
  space = svl_analysis_get_space (analysis, index);
  space->renumbered = space->is_closed = TRUE;
  space->n_links = analysis->format_links->len;

  group = svl_analysis_add_group (analysis, &(SvlGroup){ .name = "",
                                                         .context = "",
                                                         .naming = nameless,
                                                         .context_naming = nameless,
                                                         .is_taken = TRUE,
                                                         .role = SVL_FIELD_REFERENCE });
  group->verdict = (SvlVerdict){ 1, SVL_REASON_FORMAT, index };

  for (guint i = 0; i < analysis->format_links->len; i++) {
    const SvlFormatLink *found = &g_array_index (analysis->format_links, SvlFormatLink, i);
    SvlDraftLink link = { found->node, svl_columns_find (&analysis->columns, found->node),
                          group->index, index, SVL_NO_INDEX };

    if (found->target != SVL_NO_NODE)
      link.declaration = declare_target (analysis, found->target, index);
    g_array_append_val (analysis->links, link);
  }
}
