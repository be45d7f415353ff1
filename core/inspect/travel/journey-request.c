#include "inspect/travel/journey-request.h"

gboolean
svl_journey_request_run (SvlJourneyRequest *request, const SvlProgress *progress, GError **error)
{
  SvlProgressPart part;
  const SvlRun *run;
  guint position;

  if (!request->outcome)
    request->outcome = svl_outcome_new (request->world, request->route, &request->options,
                                        svl_progress_part (&part, progress, 0, 0.5), error);
  if (!request->outcome)
    return FALSE;

  run = request->outcome->run;
  position = request->position == SVL_TELLING_POSITION ? svl_run_find_telling_moment (run)
                                                       : request->position;
  request->moment = svl_simulate_until (run->world, request->route, &run->options, position,
                                        svl_progress_part (&part, progress, 0.5, 1), error);
  return request->moment != NULL;
}

void
svl_journey_request_free (SvlJourneyRequest *request)
{
  svl_world_unref (request->world);
  g_array_unref (request->route);
  g_clear_pointer (&request->outcome, svl_outcome_unref);
  g_clear_pointer (&request->moment, svl_moment_unref);
  g_free (request);
}
