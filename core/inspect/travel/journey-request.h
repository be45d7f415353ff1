/* The simulation that a journey is waiting for. It has its own references on all that it needs, so
 * any thread may run it. */

#pragma once

#include "inspect/travel/outcome.h"

/* Stands for the position that svl_run_find_telling_moment() gives. */
#define SVL_TELLING_POSITION G_MAXUINT

typedef struct {
  SvlWorld *world;
  GArray *route;
  SvlTravelOptions options;
  guint position;

  /* The results. The outcome is there from the start if only the position has changed. */
  SvlTravelOutcome *outcome;
  SvlMoment *moment;
} SvlJourneyRequest;

/* Fills in the results. It fails only when it is cancelled. */
gboolean svl_journey_request_run (SvlJourneyRequest *request,
                                  const SvlProgress *progress,
                                  GError **error);

void svl_journey_request_free (SvlJourneyRequest *request);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlJourneyRequest, svl_journey_request_free)
