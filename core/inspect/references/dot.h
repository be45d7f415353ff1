/* References in Graphviz's language. A save's text only ever goes into quoted labels. */

#pragma once

#include "inspect/references/references.h"

/* A box for each entity at an end of @indices, an array of guint32, and an arrow for each of them.
 */
char *svl_references_dup_entity_dot (const SvlReferences *references, const GArray *indices);

/* A box for each kind that has links, and an arrow with a count between kinds. */
char *svl_references_dup_kind_dot (const SvlReferences *references);
