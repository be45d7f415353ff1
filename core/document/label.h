#pragma once

#include "document/document.h"

/* The child whose value best tells a record from its siblings: its name, or else its type or id.
 * Only the first few dozen children are considered. SVL_NO_NODE if none will do. */
SvlNode svl_node_find_label (const SvlDocument *document, SvlNode node);

/* That value as one short line, or NULL. */
char *svl_node_dup_label (const SvlDocument *document, SvlNode node);

/* The same for a value that is known to be the label. NULL for SVL_NO_NODE. */
char *svl_label_dup_text (const SvlDocument *document, SvlNode label);
