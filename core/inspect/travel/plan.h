/* Every policy across budgets, on one route. */

#pragma once

#include "inspect/travel/simulation.h"
#include "inspect/travel/weights.h"

typedef struct {
  guint64 budget;
  SvlTravelTally policies[SVL_N_POLICIES];
} SvlPlanRow;

/* Puts @budget in its place among rising @budgets, of guint64, unless it is there. */
void svl_plan_add_budget (GArray *budgets, guint64 budget);

/* Adds budgets from the least that is workable to one that holds all that @route
 * visits, with the platform's own among them. */
void svl_plan_choose_budgets (GArray *budgets,
                              const SvlWorld *world,
                              const GArray *route,
                              const SvlTravelOptions *options);

/* An SvlPlanRow for each of @budgets. The budget and policy of @options are ignored. It fails only
 * when it is cancelled. */
GArray *svl_plan (SvlWorld *world,
                  const GArray *route,
                  const SvlTravelOptions *options,
                  const GArray *budgets,
                  const SvlProgress *progress,
                  GError **error);

/* A sentence on how much less the best policy in @row loads than @policy, or NULL if it is none. */
char *svl_plan_row_dup_advice (const SvlPlanRow *row, guint policy);

/* Of the policies that a game can use, the one that loads least. Of several, it is the one that
 * waits least, and then the plainest. */
guint svl_plan_row_find_best (const SvlPlanRow *row);
