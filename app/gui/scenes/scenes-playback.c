#include "scenes/scenes-private.h"

#define STEP_INTERVAL_MS 700

void
svl_scenes_view_pause (SvlScenesView *self)
{
  if (self->playing)
    svl_transport_bar_set_playing (self->transport, FALSE);
  g_clear_handle_id (&self->playing, g_source_remove);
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

static gboolean
on_tick (gpointer data)
{
  SvlScenesView *self = data;

  if (!svl_journey_is_simulating (self->journey))
    move_by (self, 1);
  if (is_at_end (self))
    svl_scenes_view_pause (self);
  return G_SOURCE_CONTINUE;
}

static void
play (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlScenesView *self = data;

  if (self->playing) {
    svl_scenes_view_pause (self);
    return;
  }

  svl_journey_seek (self->journey,
                    is_at_end (self) ? 1 : svl_journey_get_position (self->journey) + 1);
  self->playing = g_timeout_add (STEP_INTERVAL_MS, on_tick, self);
  svl_transport_bar_set_playing (self->transport, TRUE);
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

void
svl_scenes_view_add_playback_actions (SvlScenesView *self)
{
  static const GActionEntry entries[] = {
    { "play", play },
    { "step", step },
    { "step-back", step_back },
    { "restart", restart },
  };

  svl_view_add_actions (SVL_VIEW (self), entries, G_N_ELEMENTS (entries));
  svl_view_add_playback_keys (SVL_VIEW (self));
}
