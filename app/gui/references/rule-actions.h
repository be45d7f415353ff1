/* What a person does to the rules of the open save. Corrections take effect at once, and last
 * beyond the window only when they are saved. */

#pragma once

#include "references/tracker.h"

/* Says that the values like the one in @node have @role. */
void svl_rule_actions_assign (SvlReferenceTracker *tracker, SvlNode node, SvlFieldRole role);

/* @field is one of the tracker's latest result. */
void svl_rule_actions_allow (SvlReferenceTracker *tracker, guint32 field, SvlProblemKind kind);
void svl_rule_actions_forget (SvlReferenceTracker *tracker, guint32 field);

/* Saves the rules under the name that they have. Reports a failure, and then returns FALSE. */
gboolean svl_rule_actions_keep (SvlReferenceTracker *tracker);

/* Each shows a dialog over the window of @parent. */
void svl_rule_actions_save (SvlReferenceTracker *tracker, GtkWidget *parent);
void svl_rule_actions_open (SvlReferenceTracker *tracker, GtkWidget *parent);
