/* Edits that keep references whole. Each works on the very revision that @references describe. */

#pragma once

#include "inspect/edit/edit.h"
#include "inspect/references/references.h"

/* The references, as an array of guint32, that spell out the id of @entity. */
GArray *svl_references_find_followers (const SvlReferences *references, guint32 entity);

/* The first entity that has @id in @space, or SVL_NO_INDEX. A linear search. */
guint32 svl_references_find_id (const SvlReferences *references, guint32 space, const char *id);

/* Gives @entity, which has an id node, the id @id, and makes its followers say the same. */
SvlDocument *svl_references_change_id (const SvlReferences *references,
                                       guint32 entity,
                                       const char *id,
                                       SvlSetMode mode,
                                       GError **error);

/* The references, as an array of guint32, that dangle at or within one of @nodes. */
GArray *svl_references_list_dangling (const SvlReferences *references, const GArray *nodes);

/* Makes the references at @indices, an ascending array of guint32, refer to the node of @entity, in
 * @edit. Their nodes are added to @changed. It fails if one could not reach that entity. */
gboolean svl_references_retarget (const SvlReferences *references,
                                  const GArray *indices,
                                  guint32 entity,
                                  SvlEdit *edit,
                                  GArray *changed,
                                  GError **error);

/* Puts @id in the place that @reference has in @node, which is its own or a copy. That moves what
 * follows, and a new key renews the nodes within, so change references from the last to the first.
 */
gboolean svl_reference_set_id (const SvlReference *reference,
                               SvlEdit *edit,
                               SvlNode node,
                               SvlText id,
                               GError **error);
