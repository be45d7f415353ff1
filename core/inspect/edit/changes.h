/* What differs between two revisions of one document, such as the saved one and the one on screen.
 * The time this takes follows the number of edits, not the size of the document. */

#pragma once

#include "document/document.h"

typedef enum {
  SVL_CHANGE_NONE,
  SVL_CHANGE_VALUE,
  SVL_CHANGE_SOURCE,
  SVL_CHANGE_ADDED,
  SVL_CHANGE_REMOVED, /* Only the baseline has the node. */
} SvlChangeKind;

typedef struct {
  SvlChangeKind kind;
  SvlNode node;
} SvlChange;

/* An array of SvlChange, by node id. What lies within an added, removed or rewritten node is part
 * of that change, and is not listed. */
GArray *svl_document_list_changes (const SvlDocument *document, const SvlDocument *baseline);

/* The node of the first change in that list, or SVL_NO_NODE. */
SvlNode svl_document_find_first_change (const SvlDocument *document, const SvlDocument *baseline);

/* The change that @node has in that list, if any. */
SvlChangeKind svl_node_get_change (const SvlDocument *document,
                                   const SvlDocument *baseline,
                                   SvlNode node);

/* A value that was set, but that the game may not load. */
typedef struct {
  const char *sentence; /* Translated, and never freed. */
  SvlNode first;
  guint count;
} SvlValueWarning;

/* An array of SvlValueWarning for the values that differ from @baseline, one for each sentence. */
GArray *svl_document_list_warnings (const SvlDocument *document, const SvlDocument *baseline);
