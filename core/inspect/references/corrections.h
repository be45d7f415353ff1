/* Turns a person's verdict on a field into rules. Each function returns the rules of @references
 * with that one change. If there were none, the new ones are called @game. */

#pragma once

#include "inspect/references/problems.h"

/* The field that @node holds an id or a reference of, or that a rule calls plain; or SVL_NO_INDEX.
 */
guint32 svl_references_find_field (const SvlReferences *references, SvlNode node);

/* Says that the values like the one in @node have @role. */
SvlRules *svl_references_assign_role (const SvlReferences *references,
                                      SvlNode node,
                                      SvlFieldRole role,
                                      const char *game,
                                      GError **error);

/* Says that the findings of @kind in @field are harmless. */
SvlRules *svl_references_allow (const SvlReferences *references,
                                guint32 field,
                                SvlProblemKind kind,
                                const char *game,
                                GError **error);

/* Leaves @field to inference again. NULL if no rule is about it. */
SvlRules *svl_references_forget_role (const SvlReferences *references, guint32 field);
