#pragma once

#include "inspect/edit/history.h"
#include "travel/journey.h"

/* One state of the history. It is counted, and only a running game changes it: by its route. */
typedef struct {
  SvlWorld *world;
  GArray *route;
  char *route_name;
  gint64 seed; /* -1 unless the route is a walk. */
} SvlJourneyRevision;

/* A position that stands for the most telling one, until the simulation has found it. */
#define SVL_TELLING_POSITION G_MAXUINT

struct _SvlJourney {
  GObject parent_instance;

  SvlJobs *jobs;
  SvlProject *project;
  SvlHistory *history;
  SvlJourneyRevision *revision;

  SvlTravelOptions options;
  const SvlScene *selection;
  guint position;
  gboolean editing;

  SvlOutcome *outcome;
  SvlMoment *moment;
  gboolean outcome_is_stale;
};

void svl_journey_emit (SvlJourney *self, SvlJourneyChange change);

/* Starts the work for a new moment, and for a new outcome if that is stale. */
void svl_journey_simulate (SvlJourney *self);
