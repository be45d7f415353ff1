#include "inspect/travel/journey-state.h"

#include <glib/gi18n-lib.h>

SvlJourneyState *
svl_journey_state_new (SvlWorld *world, GArray *route, const char *route_name)
{
  SvlJourneyState *state = g_rc_box_new (SvlJourneyState);

  *state = (SvlJourneyState){ svl_world_ref (world), g_array_ref (route), g_strdup (route_name),
                              SVL_NOT_A_WALK };
  return state;
}

SvlJourneyState *
svl_journey_state_new_walk (SvlWorld *world, guint n_visits, guint32 seed)
{
  g_autoptr (GArray) route = svl_route_new_walk (world, n_visits, seed);
  g_autofree char *name = g_strdup_printf (_ ("Random Walk %u"), seed);
  SvlJourneyState *state = svl_journey_state_new (world, route, name);

  state->seed = seed;
  return state;
}

SvlJourneyState *
svl_journey_state_carry_over (const SvlJourneyState *state, SvlWorld *world)
{
  g_autoptr (GArray) route = svl_route_carry_over (state->route, state->world, world);
  SvlJourneyState *carried = svl_journey_state_new (world, route, state->route_name);

  carried->seed = state->seed;
  return carried;
}

SvlJourneyState *
svl_journey_state_ref (SvlJourneyState *state)
{
  return g_rc_box_acquire (state);
}

static void
clear_state (gpointer data)
{
  SvlJourneyState *state = data;

  svl_world_unref (state->world);
  g_array_unref (state->route);
  g_free (state->route_name);
}

void
svl_journey_state_unref (SvlJourneyState *state)
{
  g_rc_box_release_full (state, clear_state);
}
