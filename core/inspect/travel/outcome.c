#include "inspect/travel/outcome.h"

SvlTravelOutcome *
svl_outcome_new (SvlWorld *world,
                 GArray *route,
                 const SvlTravelOptions *options,
                 const SvlProgress *progress,
                 GError **error)
{
  SvlTravelOptions settled = *options;
  SvlTravelOutcome *outcome;
  SvlRun *run;

  if (settled.budget == 0)
    settled.budget = svl_find_default_budget (world, route, options->platform, options->order);
  run = svl_simulate (world, route, &settled, progress, error);
  if (!run)
    return NULL;

  outcome = g_atomic_rc_box_new0 (SvlTravelOutcome);
  outcome->run = run;
  outcome->route = g_array_ref (route);
  outcome->weights = svl_world_weigh_scenes (world, options->platform);
  outcome->world_bytes = svl_world_weigh (world, options->platform);
  outcome->safe = svl_find_safe_budget (world, route, options->platform, options->order);
  for (guint i = 0; i < world->scenes->len; i++)
    outcome->heaviest_bytes = MAX (outcome->heaviest_bytes, outcome->weights[i].bytes);
  return outcome;
}

SvlTravelOutcome *
svl_outcome_ref (SvlTravelOutcome *outcome)
{
  return g_atomic_rc_box_acquire (outcome);
}

static void
clear_outcome (gpointer data)
{
  SvlTravelOutcome *outcome = data;

  svl_run_free (outcome->run);
  g_array_unref (outcome->route);
  g_free (outcome->weights);
}

void
svl_outcome_unref (SvlTravelOutcome *outcome)
{
  g_atomic_rc_box_release_full (outcome, clear_outcome);
}

guint
svl_run_find_telling_moment (const SvlRun *run)
{
  guint found = run->steps->len;
  double longest_ms = 0;

  for (guint i = 0; i < run->steps->len; i++) {
    const SvlTravelStep *step = svl_run_get_step (run, i);

    if (run->total.steps_over_budget > 0 && step->peak_bytes == run->total.peak_bytes)
      return i + 1;

    for (guint e = 0; e < step->n_evictions; e++) {
      const SvlStanding *victim = &svl_run_get_eviction (run, step, e)->victim;
      double wait_ms = svl_run_get_step (run, i + victim->moves_until_visit)->wait_ms;

      if (svl_standing_is_wanted_soon (victim) && wait_ms > longest_ms) {
        longest_ms = wait_ms;
        found = i + 1;
      }
    }
  }
  return found;
}

SvlTravelStep
svl_run_merge_steps (const SvlRun *run, guint first, guint end)
{
  SvlTravelStep worst = *svl_run_get_step (run, first);

  for (guint i = first + 1; i < end; i++) {
    const SvlTravelStep *step = svl_run_get_step (run, i);

    worst.hit &= step->hit;
    worst.wait_ms = MAX (worst.wait_ms, step->wait_ms);
    worst.stutter_ms = MAX (worst.stutter_ms, step->stutter_ms);
    worst.peak_bytes = MAX (worst.peak_bytes, step->peak_bytes);
    worst.resident_bytes = MAX (worst.resident_bytes, step->resident_bytes);
  }
  return worst;
}
