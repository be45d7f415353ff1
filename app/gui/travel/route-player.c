#include "travel/route-player.h"

#include "travel/journey-job.h"

#define STEP_INTERVAL_MS 700

struct _SvlRoutePlayer {
  SvlViewPart parent_instance;

  SvlJourney *journey;
  SvlTicker *ticker;
};

G_DEFINE_FINAL_TYPE (SvlRoutePlayer, svl_route_player, SVL_TYPE_VIEW_PART)

SvlTicker *
svl_route_player_get_ticker (SvlRoutePlayer *self)
{
  return self->ticker;
}

void
svl_route_player_pause (SvlRoutePlayer *self)
{
  svl_ticker_set_playing (self->ticker, FALSE);
}

static gboolean
is_at_end (SvlRoutePlayer *self)
{
  return svl_journey_get_position (self->journey) == svl_journey_get_route (self->journey)->len;
}

static void
move_by (SvlRoutePlayer *self, gint64 steps)
{
  svl_journey_seek (self->journey, svl_journey_get_position (self->journey) + steps);
}

static void
on_tick (SvlRoutePlayer *self)
{
  if (!svl_journey_is_simulating_on (self->journey, svl_view_part_get_jobs (self)))
    move_by (self, 1);
  if (is_at_end (self))
    svl_route_player_pause (self);
}

static void
play (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlRoutePlayer *self = data;

  if (svl_ticker_is_playing (self->ticker)) {
    svl_route_player_pause (self);
    return;
  }

  svl_journey_seek (self->journey,
                    is_at_end (self) ? 1 : svl_journey_get_position (self->journey) + 1);
  svl_ticker_set_playing (self->ticker, TRUE);
}

static void
step (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  svl_route_player_pause (data);
  move_by (data, 1);
}

static void
step_back (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  svl_route_player_pause (data);
  move_by (data, -1);
}

static void
restart (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  svl_journey_seek (SVL_ROUTE_PLAYER (data)->journey, 0);
}

static void
finish (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  svl_route_player_pause (data);
  move_by (data, G_MAXUINT);
}

static void
on_journey_changed (SvlRoutePlayer *self, SvlJourneyChange change)
{
  if (change & SVL_JOURNEY_OPENED)
    svl_route_player_pause (self);
}

static void
svl_route_player_finalize (GObject *object)
{
  SvlRoutePlayer *self = SVL_ROUTE_PLAYER (object);

  g_object_unref (self->ticker);
  g_object_unref (self->journey);
  G_OBJECT_CLASS (svl_route_player_parent_class)->finalize (object);
}

static void
svl_route_player_class_init (SvlRoutePlayerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_route_player_finalize;
}

static void
svl_route_player_init (SvlRoutePlayer *self)
{
  self->ticker = svl_ticker_new (STEP_INTERVAL_MS);
  g_signal_connect_object (self->ticker, "tick", G_CALLBACK (on_tick), self, G_CONNECT_SWAPPED);
}

SvlRoutePlayer *
svl_route_player_new (SvlView *view, SvlJourney *journey)
{
  static const GActionEntry entries[] = {
    { "play", play },       { "step", step },     { "step-back", step_back },
    { "restart", restart }, { "finish", finish },
  };
  SvlRoutePlayer *self = svl_view_part_new (SVL_TYPE_ROUTE_PLAYER, view);

  self->journey = g_object_ref (journey);
  g_signal_connect_object (journey, "changed", G_CALLBACK (on_journey_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "unmap", G_CALLBACK (svl_route_player_pause), self,
                           G_CONNECT_SWAPPED);

  svl_view_part_add_actions (self, entries, G_N_ELEMENTS (entries));
  svl_view_bind_actions (view, journey, "has-route", "play", "step", "step-back", "restart",
                         "finish", NULL);
  svl_view_add_playback_keys (view);
  return self;
}
