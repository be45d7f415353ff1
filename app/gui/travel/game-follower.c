#include "travel/game-follower.h"

struct _SvlGameFollower {
  SvlViewPart parent_instance;

  SvlJourney *journey;
  SvlMemoryChart *memory;
  SvlNotice *warnings;
  gboolean has_joined_game; /* The route was taken from the running game, once. */
  guint32 n_followed_visits;
};

G_DEFINE_FINAL_TYPE (SvlGameFollower, svl_game_follower, SVL_TYPE_VIEW_PART)

static SvlTraceWatch *
get_watch (SvlGameFollower *self)
{
  return svl_trace_watch_get (svl_view_part_get_session (self));
}

/* Whether the route is that of the trace. The person may have chosen another since. */
static gboolean
is_on_trace (SvlGameFollower *self)
{
  const char *name = svl_trace_watch_get_name (get_watch (self));

  return name && svl_journey_get_world (self->journey) &&
         g_strcmp0 (svl_journey_get_route_name (self->journey), name) == 0;
}

static void
follow_visits (SvlGameFollower *self, const SvlProfile *samples)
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
show_memory (SvlGameFollower *self)
{
  const SvlTravelOutcome *outcome = svl_journey_get_outcome (self->journey);

  svl_memory_chart_show (self->memory, is_on_trace (self) ? get_watch (self) : NULL,
                         outcome ? outcome->run->options.budget : 0);
}

static void
on_trace_changed (SvlGameFollower *self, SvlTraceChange change)
{
  if (change == SVL_TRACE_STARTED)
    self->has_joined_game = FALSE;
  if (svl_trace_watch_is_live (get_watch (self)) && svl_journey_get_world (self->journey))
    follow_visits (self, svl_trace_watch_get_samples (get_watch (self)));
  show_memory (self);
}

static void
on_journey_changed (SvlGameFollower *self, SvlJourneyChange change)
{
  if (change & SVL_JOURNEY_OPENED)
    self->has_joined_game = FALSE;
  show_memory (self);
}

void
svl_game_follower_watch (SvlGameFollower *self, const char *path, const char *damage)
{
  svl_notice_set_text (self->warnings, damage);
  self->has_joined_game = FALSE;
  if (g_strcmp0 (path, svl_trace_watch_get_path (get_watch (self))) != 0)
    svl_trace_watch_open (get_watch (self), path);
}

static void
svl_game_follower_finalize (GObject *object)
{
  SvlGameFollower *self = SVL_GAME_FOLLOWER (object);

  g_object_unref (self->journey);
  G_OBJECT_CLASS (svl_game_follower_parent_class)->finalize (object);
}

static void
svl_game_follower_class_init (SvlGameFollowerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_game_follower_finalize;
}

static void
svl_game_follower_init (SvlGameFollower *self)
{
}

SvlGameFollower *
svl_game_follower_new (SvlView *view,
                       SvlJourney *journey,
                       SvlMemoryChart *memory,
                       SvlNotice *warnings)
{
  SvlGameFollower *self = svl_view_part_new (SVL_TYPE_GAME_FOLLOWER, view);

  self->journey = g_object_ref (journey);
  self->memory = memory;
  self->warnings = warnings;
  g_signal_connect_object (get_watch (self), "changed", G_CALLBACK (on_trace_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (journey, "changed", G_CALLBACK (on_journey_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
