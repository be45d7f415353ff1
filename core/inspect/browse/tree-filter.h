/* The children that an outline shows of each node: all of them, or only those that lead to chosen
 * nodes. A chosen node shows all of its own, unless it holds other chosen ones. The root is the one
 * child of SVL_NO_NODE. */

#pragma once

#include "document/document.h"

typedef struct _SvlTreeFilter SvlTreeFilter;

/* Starts by showing everything. The document is borrowed. */
SvlTreeFilter *svl_tree_filter_new (const SvlDocument *document);
void svl_tree_filter_free (SvlTreeFilter *filter);

void svl_tree_filter_set_document (SvlTreeFilter *filter, const SvlDocument *document);

/* Chooses @nodes, an array of SvlNode, or shows everything for NULL. */
void svl_tree_filter_set_nodes (SvlTreeFilter *filter, const GArray *nodes);

/* Chooses @node too, if it is hidden. */
void svl_tree_filter_admit (SvlTreeFilter *filter, SvlNode node);

guint32 svl_tree_filter_count (const SvlTreeFilter *filter, SvlNode parent);
SvlNode svl_tree_filter_get (const SvlTreeFilter *filter, SvlNode parent, guint32 position);

/* Whether its parent shows @node, and if so where. */
gboolean svl_tree_filter_find (const SvlTreeFilter *filter, SvlNode node, guint32 *position);
