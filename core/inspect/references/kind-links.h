/* How many references run from each kind of entity to each other kind. */

#pragma once

#include "inspect/references/references.h"

typedef struct {
  guint32 from; /* A kind, or SVL_NO_INDEX for references that lie in no entity. */
  guint32 to;
  guint32 count;
} SvlKindLink;

/* An array of SvlKindLink, the most numerous first. Dangling references are left out. */
GArray *svl_references_list_kind_links (const SvlReferences *references);

/* Adds up those of @links that have the same ends, and puts the most numerous first. */
void svl_kind_links_merge (GArray *links);

/* The name of @kind, or a translated one for SVL_NO_INDEX. */
const char *svl_references_get_kind_name (const SvlReferences *references, guint32 kind);

/* These give arrays of SvlNode: the entities of one kind, or for SVL_NO_INDEX the references that
 * lie in none; and the references that @link counts. */
GArray *svl_references_list_kind_nodes (const SvlReferences *references, guint32 kind);
GArray *svl_references_list_link_nodes (const SvlReferences *references, const SvlKindLink *link);

/* The same for the ids or references in @field. */
GArray *svl_references_list_field_nodes (const SvlReferences *references, guint32 field);

/* The same for all entities. */
GArray *svl_references_list_entity_nodes (const SvlReferences *references);
