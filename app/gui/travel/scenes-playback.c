#include "travel/scenes-private.h"

#define STEP_INTERVAL_MS 700

void
svl_scenes_view_pause (SvlScenesView *self)
{
  svl_ticker_set_playing (self->ticker, FALSE);
}

static gboolean
is_at_end (SvlScenesView *self)
{
  return svl_journey_get_position (self->journey) == svl_journey_get_route (self->journey)->len;
}

static void
move_by (SvlScenesView *self, gint64 steps)
{
  svl_journey_seek (self->journey, svl_journey_get_position (self->journey) + steps);
}

static void
on_tick (SvlScenesView *self)
{
  if (!svl_journey_is_simulating (self->journey))
    move_by (self, 1);
  if (is_at_end (self))
    svl_scenes_view_pause (self);
}

static void
play (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlScenesView *self = data;

  if (svl_ticker_is_playing (self->ticker)) {
    svl_scenes_view_pause (self);
    return;
  }

  svl_journey_seek (self->journey,
                    is_at_end (self) ? 1 : svl_journey_get_position (self->journey) + 1);
  svl_ticker_set_playing (self->ticker, TRUE);
}

static void
step (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  svl_scenes_view_pause (data);
  move_by (data, 1);
}

static void
step_back (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  svl_scenes_view_pause (data);
  move_by (data, -1);
}

static void
restart (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  svl_journey_seek (SVL_SCENES_VIEW (data)->journey, 0);
}

static void
finish (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  svl_scenes_view_pause (data);
  move_by (data, G_MAXUINT);
}

void
svl_scenes_view_add_playback_actions (SvlScenesView *self)
{
  static const GActionEntry entries[] = {
    { "play", play },       { "step", step },     { "step-back", step_back },
    { "restart", restart }, { "finish", finish },
  };

  self->ticker = svl_ticker_new (STEP_INTERVAL_MS);
  g_signal_connect_object (self->ticker, "tick", G_CALLBACK (on_tick), self, G_CONNECT_SWAPPED);
  svl_transport_bar_set_ticker (self->transport, self->ticker);
  svl_view_add_actions (SVL_VIEW (self), entries, G_N_ELEMENTS (entries));
  svl_view_add_playback_keys (SVL_VIEW (self));
}
