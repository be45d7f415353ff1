#include "inspect/travel/plan.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/units.h"
#include "scenes/footprint.h"

#define N_BUDGETS 10

static guint64
weigh_visited (const SvlWorld *world, const GArray *route, const SvlPlatform *platform)
{
  g_autofree gboolean *visited = g_new0 (gboolean, world->scenes->len);
  g_auto (SvlFootprint) footprint = { 0 };

  for (guint i = 0; i < route->len; i++)
    visited[svl_route_get_stop (route, i)->scene] = TRUE;

  svl_footprint_init (&footprint, world, platform);
  for (guint i = 0; i < world->scenes->len; i++)
    if (visited[i] || svl_world_get_scene (world, i)->pinned)
      svl_footprint_add (&footprint, svl_world_get_scene (world, i));
  return footprint.bytes;
}

static guint64
round_up_to_two_digits (double bytes)
{
  double unit = MAX (pow (10, floor (log10 (bytes)) - 1), 1);

  return (guint64) (ceil (bytes / unit) * unit);
}

void
svl_plan_add_budget (GArray *budgets, guint64 budget)
{
  guint place = 0;

  while (place < budgets->len && g_array_index (budgets, guint64, place) < budget)
    place++;
  if (place == budgets->len || g_array_index (budgets, guint64, place) != budget)
    g_array_insert_val (budgets, place, budget);
}

void
svl_plan_choose_budgets (GArray *budgets,
                         const SvlWorld *world,
                         const GArray *route,
                         const SvlTravelOptions *options)
{
  /* Loading first is safe only when nothing is ever evicted, which would leave nothing to compare.
   */
  SvlEvictionOrder order = options->order == SVL_ORDER_LOAD_FIRST ? SVL_ORDER_KEEP_CURRENT
                                                                  : options->order;
  SvlSafeBudget safe = svl_find_safe_budget (world, options->platform, order);
  guint64 least = MAX (safe.bytes, 1);
  double span = (double) weigh_visited (world, route, options->platform) / (double) least;

  svl_plan_add_budget (budgets, least);
  for (guint i = 1; i < N_BUDGETS && span > 1; i++)
    svl_plan_add_budget (
      budgets, round_up_to_two_digits ((double) least * pow (span, i / (N_BUDGETS - 1.0))));
  if (options->platform && options->platform->budget > 0)
    svl_plan_add_budget (budgets, options->platform->budget);
}

GArray *
svl_plan (SvlWorld *world,
          const GArray *route,
          const SvlTravelOptions *options,
          const GArray *budgets,
          const SvlProgress *progress,
          GError **error)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, TRUE, sizeof (SvlPlanRow));
  guint n_runs = budgets->len * SVL_N_POLICIES;
  SvlTravelOptions trial = *options;

  g_array_set_size (rows, budgets->len);
  for (guint i = 0; i < n_runs; i++) {
    SvlPlanRow *row = &g_array_index (rows, SvlPlanRow, i / SVL_N_POLICIES);
    g_autoptr (SvlRun) run = NULL;
    SvlProgressPart part;

    trial.budget = row->budget = g_array_index (budgets, guint64, i / SVL_N_POLICIES);
    trial.policy = i % SVL_N_POLICIES;
    run = svl_simulate (
      world, route, &trial,
      svl_progress_part (&part, progress, (double) i / n_runs, (i + 1.0) / n_runs), error);
    if (!run)
      return NULL;
    row->policies[trial.policy] = run->total;
  }
  return g_steal_pointer (&rows);
}

guint
svl_plan_row_find_best (const SvlPlanRow *row)
{
  static const guint plainest_first[] = {
    SVL_POLICY_LRU, SVL_POLICY_FIFO, SVL_POLICY_FREQUENT,
    SVL_POLICY_LFU, SVL_POLICY_GDSF, SVL_POLICY_DOORS,
  };
  guint best = SVL_POLICY_LRU;

  for (guint i = 0; i < G_N_ELEMENTS (plainest_first); i++) {
    const SvlTravelTally *rival = &row->policies[plainest_first[i]];
    const SvlTravelTally *leader = &row->policies[best];

    if (rival->loaded_bytes == leader->loaded_bytes ? rival->wait_ms < leader->wait_ms
                                                    : rival->loaded_bytes < leader->loaded_bytes)
      best = plainest_first[i];
  }
  return best;
}

char *
svl_plan_row_dup_advice (const SvlPlanRow *row, guint policy)
{
  guint best = svl_plan_row_find_best (row);
  const SvlTravelTally *present = &row->policies[policy];
  const SvlTravelTally *better = &row->policies[best];
  g_autofree char *bytes = NULL;
  g_autofree char *wait = NULL;

  if (better->loaded_bytes >= present->loaded_bytes || better->wait_ms >= present->wait_ms)
    return NULL;

  bytes = g_format_size (present->loaded_bytes - better->loaded_bytes);
  wait = svl_format_duration (present->wait_ms - better->wait_ms);
  return g_strdup_printf (_ ("On this route, “%s” loads %s less and waits %s less."),
                          svl_policy_names[best], bytes, wait);
}
