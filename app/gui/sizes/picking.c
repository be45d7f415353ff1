#include "sizes/picking.h"

#include "shell/requests.h"

SvlPatternId
svl_find_pattern (const SvlPatterns *patterns, SvlNode node)
{
  if (node == SVL_NO_NODE || !svl_document_contains (svl_patterns_get_document (patterns), node))
    return SVL_NO_PATTERN;
  return svl_patterns_of_node (patterns, node);
}

void
svl_pick_pattern (SvlSession *session, const SvlPatterns *patterns, SvlPatternId id)
{
  if (id != SVL_NO_PATTERN &&
      id != svl_find_pattern (patterns, svl_session_get_selection (session)))
    svl_session_select (session, svl_patterns_get (patterns, id)->first);
}

void
svl_browse_pattern (SvlSession *session, const SvlPatterns *patterns, SvlPatternId id)
{
  const SvlDocument *current = svl_session_get_document (session);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  g_autofree char *title = NULL;
  const SvlNode *all;

  if (id == SVL_NO_PATTERN)
    return;

  all = svl_patterns_get_nodes (patterns, id);
  for (guint32 i = 0; i < svl_patterns_get (patterns, id)->count; i++)
    if (current == svl_patterns_get_document (patterns) || svl_document_contains (current, all[i]))
      g_array_append_val (nodes, all[i]);

  title = svl_patterns_dup_text (patterns, id);
  if (nodes->len == 1)
    svl_request_reveal (session, g_array_index (nodes, SvlNode, 0));
  else
    svl_request_show_nodes (session, title, nodes);
}
