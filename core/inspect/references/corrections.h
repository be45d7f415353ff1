/* Turns a person's verdict on a field into a rule. */

#pragma once

#include "inspect/references/references.h"

/* The field that @node holds an id or a reference of, or that a rule calls plain; or SVL_NO_INDEX.
 */
guint32 svl_references_find_field (const SvlReferences *references, SvlNode node);

/* Fills @rule, which says that the values like the one in @node have @role. It borrows from
 * @references, and from @pattern, which the caller frees. Returns FALSE if there is no such value,
 * or a rule says so already. */
gboolean svl_references_draft_rule (const SvlReferences *references,
                                    SvlNode node,
                                    SvlFieldRole role,
                                    SvlRule *rule,
                                    char **pattern);
