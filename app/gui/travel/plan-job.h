/* Runs every policy on a worker, for the panes that compare them. */

#pragma once

#include "inspect/travel/plan.h"
#include "travel/pane.h"

/* Takes @rows, of SvlPlanRow, which are NULL if the work was cancelled. */
typedef void (*SvlPlannedFunc) (gpointer pane, GArray *rows);

/* Plans on the pane's outcome: across the usual budgets, or else at the outcome's own. */
void svl_scenes_pane_plan (gpointer pane, gboolean across_budgets, SvlPlannedFunc planned);

/* Whether a plan across budgets would be the same for both. */
gboolean svl_outcomes_share_plan (const SvlTravelOutcome *a, const SvlTravelOutcome *b);
