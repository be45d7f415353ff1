#include "travel/journey-job.h"

#include <glib/gi18n.h>

/* A route of fewer stops is done too soon to be worth a word in the status line. */
#define LONG_ROUTE 5000

static gpointer
simulate (gpointer request, const SvlProgress *progress, GError **error)
{
  return svl_journey_request_run (request, progress, error) ? request : NULL;
}

/* After Cancel the earlier results stay. Without any, the world is shown with an empty route. */
static void
on_simulated (gpointer journey, gpointer request, gpointer result, const GError *error)
{
  if (!error) {
    svl_journey_take_results (journey, request);
  } else if (!svl_journey_get_outcome (journey)) {
    g_autoptr (GArray) route = svl_route_new ();

    svl_journey_set_route (journey, route, _ ("Your Route"));
  }
}

static const SvlJobType simulate_job = { simulate, on_simulated,
                                         (GDestroyNotify) svl_journey_request_free };

static void
on_outdated (SvlJourney *journey, SvlJobs *jobs)
{
  SvlJourneyRequest *request = svl_journey_dup_request (journey);

  svl_jobs_start (jobs, &simulate_job, journey,
                  request->route->len >= LONG_ROUTE ? _ ("Simulating…") : NULL, request);
}

void
svl_journey_simulate_on (SvlJourney *journey, SvlJobs *jobs)
{
  g_signal_connect_object (journey, "outdated", G_CALLBACK (on_outdated), jobs, G_CONNECT_DEFAULT);
}

gboolean
svl_journey_is_simulating_on (SvlJourney *journey, SvlJobs *jobs)
{
  return svl_jobs_is_running (jobs, &simulate_job, journey);
}
