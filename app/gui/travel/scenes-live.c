/* Takes the route from a game while it runs, and shows its memory beside the simulation's. */

#include "travel/scenes-private.h"

#include "load/trace-watch.h"

static SvlTraceWatch *
get_watch (SvlScenesView *self)
{
  return svl_trace_watch_get (svl_view_get_session (SVL_VIEW (self)));
}

/* Whether the route is that of the trace. The person may have chosen another since. */
static gboolean
is_on_trace (SvlScenesView *self)
{
  const char *name = svl_trace_watch_get_name (get_watch (self));

  return name && svl_journey_get_world (self->journey) &&
         g_strcmp0 (svl_journey_get_route_name (self->journey), name) == 0;
}

static void
follow_visits (SvlScenesView *self, const SvlProfile *samples)
{
  g_autoptr (GArray) route = NULL;
  guint32 n_visits;

  svl_profile_get_visits (samples, &n_visits);
  if (self->has_joined_game && (!is_on_trace (self) || n_visits == self->n_followed_visits))
    return;

  self->n_followed_visits = n_visits;
  route = svl_route_new_from_visits (svl_journey_get_world (self->journey), samples);
  if (route->len == 0)
    return;

  if (!self->has_joined_game) {
    self->has_joined_game = TRUE;
    if (is_on_trace (self))
      svl_notice_set_text (self->warnings, NULL);
    svl_journey_set_route (self->journey, route, svl_trace_watch_get_name (get_watch (self)));
  }
  svl_journey_extend_route (self->journey, route);
}

static void
show_memory (SvlScenesView *self)
{
  const SvlOutcome *outcome = svl_journey_get_outcome (self->journey);

  svl_memory_chart_show (self->game_memory, is_on_trace (self) ? get_watch (self) : NULL,
                         outcome ? outcome->run->options.budget : 0);
}

static void
on_trace_changed (SvlScenesView *self, SvlTraceChange change)
{
  if (change == SVL_TRACE_STARTED)
    self->has_joined_game = FALSE;
  if (svl_trace_watch_is_live (get_watch (self)) && svl_journey_get_world (self->journey))
    follow_visits (self, svl_trace_watch_get_samples (get_watch (self)));
  show_memory (self);
}

static void
on_journey_changed (SvlScenesView *self, SvlJourneyChange change)
{
  if (change & SVL_JOURNEY_OPENED)
    self->has_joined_game = FALSE;
  show_memory (self);
}

void
svl_scenes_view_follow_games (SvlScenesView *self)
{
  g_signal_connect_object (get_watch (self), "changed", G_CALLBACK (on_trace_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->journey, "changed", G_CALLBACK (on_journey_changed), self,
                           G_CONNECT_SWAPPED);
}
