#include "travel/journey-private.h"

#include <glib/gi18n.h>

/* A route of fewer stops is done too soon to be worth a word in the status line. */
#define LONG_ROUTE 5000

typedef struct {
  SvlWorld *world;
  GArray *route;
  SvlTravelOptions options;
  guint position;
  SvlOutcome *outcome; /* Made by the worker, unless only the position has changed. */
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  svl_world_unref (request->world);
  g_array_unref (request->route);
  g_clear_pointer (&request->outcome, svl_outcome_unref);
  g_free (request);
}

static gpointer
simulate (gpointer input, const SvlProgress *progress, GError **error)
{
  Request *request = input;
  SvlProgressPart part;
  const SvlRun *run;

  if (!request->outcome)
    request->outcome = svl_outcome_new (request->world, request->route, &request->options,
                                        svl_progress_part (&part, progress, 0, 0.5), error);
  if (!request->outcome)
    return NULL;

  run = request->outcome->run;
  if (request->position == SVL_TELLING_POSITION)
    request->position = svl_run_find_telling_moment (run);
  return svl_simulate_until (run->world, request->route, &run->options, request->position,
                             svl_progress_part (&part, progress, 0.5, 1), error);
}

static void
on_simulated (gpointer owner, gpointer input, gpointer moment, const GError *error)
{
  SvlJourney *self = owner;
  Request *request = input;
  SvlJourneyChange change = SVL_JOURNEY_MOMENT;

  if (!moment)
    return;

  if (self->outcome != request->outcome) {
    g_clear_pointer (&self->outcome, svl_outcome_unref);
    self->outcome = svl_outcome_ref (request->outcome);
    change |= SVL_JOURNEY_OUTCOME;
  }
  g_clear_pointer (&self->moment, svl_moment_unref);
  self->moment = moment;
  self->position = self->moment->n_steps;
  self->outcome_is_stale = FALSE;
  svl_journey_emit (self, change);
}

static const SvlJobType simulate_job = {
  .run = simulate,
  .done = on_simulated,
  .free_input = request_free,
  .free_result = (GDestroyNotify) svl_moment_unref,
};

void
svl_journey_simulate (SvlJourney *self)
{
  Request *request = g_new0 (Request, 1);

  request->world = svl_world_ref (self->revision->world);
  request->route = g_array_ref (self->revision->route);
  request->options = self->options;
  request->position = self->position;
  if (!self->outcome_is_stale)
    request->outcome = svl_outcome_ref (self->outcome);
  svl_jobs_start (self->jobs, &simulate_job, self,
                  request->route->len >= LONG_ROUTE ? _ ("Simulating…") : NULL, request);
}

gboolean
svl_journey_is_simulating (SvlJourney *self)
{
  return svl_jobs_is_running (self->jobs, &simulate_job, self);
}

SvlOutcome *
svl_journey_get_outcome (SvlJourney *self)
{
  return self->outcome;
}

SvlMoment *
svl_journey_get_moment (SvlJourney *self)
{
  return self->moment;
}
