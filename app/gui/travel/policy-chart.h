/* Paints a line for each policy: the bytes that the player waits for, against the budget. */

#pragma once

#include "inspect/travel/outcome.h"
#include "widgets/plot.h"

/* @rows are SvlPlanRow, at least one. @outcome gives the chosen policy and budget, and the safe
 * one. */
void svl_policy_chart_draw (const SvlPlot *plot,
                            const GArray *rows,
                            const SvlTravelOutcome *outcome);

/* The row whose budget is nearest to @x, in a chart of @width. */
guint svl_policy_chart_find_row (const GArray *rows, double width, double x);
