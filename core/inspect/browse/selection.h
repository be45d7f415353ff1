/* Selections of many nodes, each an array of SvlNode. */

#pragma once

#include "document/document.h"

/* The children of @node but for its attributes. */
GArray *svl_node_list_items (const SvlDocument *document, SvlNode node);

/* @node and its siblings, of which attributes go only with attributes. */
GArray *svl_node_list_peers (const SvlDocument *document, SvlNode node);

gboolean svl_nodes_are_all_in (const GArray *nodes, const SvlDocument *document);

/* Each parent once, in document order. */
GArray *svl_nodes_list_parents (const GArray *nodes, const SvlDocument *document);

/* A pattern that matches just @nodes: @candidate, which may be NULL, if that does; or else one for
 * a field of all the records in a list. NULL if there is none. */
char *svl_nodes_dup_pattern (const GArray *nodes,
                             const SvlDocument *document,
                             const char *candidate);

/* What to select once @nodes are gone from @before: the nearest node that @after has too. */
SvlNode svl_nodes_find_survivor (const GArray *nodes,
                                 const SvlDocument *before,
                                 const SvlDocument *after);
