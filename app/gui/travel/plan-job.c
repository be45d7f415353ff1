#include "travel/plan-job.h"

#include <glib/gi18n.h>

typedef struct {
  SvlTravelOutcome *outcome;
  gboolean across_budgets;
  SvlPlannedFunc planned;
  guint32 seed;
  guint n_routes;
} Request;

static gpointer
plan (gpointer input, const SvlProgress *progress, GError **error)
{
  const Request *request = input;
  const SvlRun *run = request->outcome->run;
  g_autoptr (GArray) budgets = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_autoptr (GPtrArray) routes =
    svl_plan_list_routes (run->world, request->outcome->route, request->seed, request->n_routes);

  if (request->across_budgets)
    svl_plan_choose_budgets (budgets, run->world, request->outcome->route, &run->options);
  else
    svl_plan_add_budget (budgets, run->options.budget);
  return svl_plan (run->world, routes, &run->options, budgets, progress, error);
}

static void
on_planned (gpointer pane, gpointer request, gpointer rows, const GError *error)
{
  ((Request *) request)->planned (pane, rows);
}

static void
request_free (gpointer request)
{
  svl_outcome_unref (((Request *) request)->outcome);
  g_free (request);
}

static const SvlJobType plan_job = {
  .run = plan,
  .done = on_planned,
  .free_input = request_free,
  .free_result = (GDestroyNotify) g_array_unref,
};

void
svl_scenes_pane_plan (gpointer pane, gboolean across_budgets, SvlPlannedFunc planned)
{
  Request request = { svl_outcome_ref (svl_scenes_pane_get_outcome (pane)), across_budgets, planned,
                      0, 1 };

  /* One walk is luck. */
  if (svl_journey_get_walk_seed (svl_scenes_pane_get_journey (pane), &request.seed))
    request.n_routes = SVL_DEFAULT_PLAN_SEEDS;
  svl_jobs_start (svl_session_get_jobs (svl_scenes_pane_get_session (pane)), &plan_job, pane,
                  across_budgets ? _ ("Comparing policies…") : NULL,
                  g_memdup2 (&request, sizeof request));
}

gboolean
svl_outcomes_share_plan (const SvlTravelOutcome *a, const SvlTravelOutcome *b)
{
  const SvlTravelOptions *first = &a->run->options;
  const SvlTravelOptions *second = &b->run->options;

  return a->run->world == b->run->world && a->route == b->route &&
         first->platform == second->platform && first->order == second->order &&
         first->preload == second->preload;
}
