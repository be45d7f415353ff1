/* For the loops that visit every node: document.h's functions of the same names, inlined for a
 * revision without edits. */

#pragma once

#include "document/revision.h"

/* The spans of @document by node, or NULL if it has edits. */
static inline const SvlSpan *
svl_document_get_unedited_spans (const SvlDocument *document)
{
  return document->patches ? NULL : document->spans;
}

/* Visits every node, in document order. */
#define SVL_QUICK_FOREACH_NODE(node, document)                                                     \
  for (SvlNode node = svl_document_get_root (document); (node) != SVL_NO_NODE;                     \
       (node) = svl_quick_get_next (document, node))

static inline SvlNode
svl_quick_get_next (const SvlDocument *document, SvlNode node)
{
  if (document->patches)
    return svl_node_get_next (document, node, svl_document_get_root (document));
  return node + 1 < document->spans[0].after ? node + 1 : SVL_NO_NODE;
}

static inline SvlNode
svl_quick_get_parent (const SvlDocument *document, SvlNode node)
{
  return document->patches ? svl_node_get_parent (document, node) : document->spans[node].parent;
}

static inline SvlName
svl_quick_get_name_id (const SvlDocument *document, SvlNode node)
{
  return document->patches ? svl_node_get_name_id (document, node) : document->spans[node].name;
}

static inline SvlNodeKind
svl_quick_get_kind (const SvlDocument *document, SvlNode node)
{
  return document->patches ? svl_node_get_kind (document, node)
                           : (SvlNodeKind) document->spans[node].kind;
}
