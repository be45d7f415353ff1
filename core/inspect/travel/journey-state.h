/* A world with a route through it: one state in the history of a journey. It is counted. */

#pragma once

#include "inspect/travel/route.h"

#define SVL_NOT_A_WALK (-1)

typedef struct {
  SvlWorld *world;
  GArray *route; /* The one member that changes, while a running game adds to it. */
  char *route_name;
  gint64 seed; /* Of a random walk, or SVL_NOT_A_WALK. */
} SvlJourneyState;

/* Both take references of their own. */
SvlJourneyState *svl_journey_state_new (SvlWorld *world, GArray *route, const char *route_name);
SvlJourneyState *svl_journey_state_new_walk (SvlWorld *world, guint n_visits, guint32 seed);

/* The route of @state in another version of its world. */
SvlJourneyState *svl_journey_state_carry_over (const SvlJourneyState *state, SvlWorld *world);

SvlJourneyState *svl_journey_state_ref (SvlJourneyState *state);
void svl_journey_state_unref (SvlJourneyState *state);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlJourneyState, svl_journey_state_unref)
