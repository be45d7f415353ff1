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

/* Fields keep all three keys, and a button that the keyboard has reached keeps Space. */
static gboolean
on_key (SvlScenesView *self, guint key, guint code, GdkModifierType state)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  const char *action = key == GDK_KEY_space    ? "play"
                       : key == GDK_KEY_period ? "step"
                       : key == GDK_KEY_comma  ? "step-back"
                                               : NULL;
  GActionGroup *actions = svl_view_get_actions (SVL_VIEW (self));
  gboolean is_on_button = GTK_IS_BUTTON (focus) || GTK_IS_CHECK_BUTTON (focus) ||
                          GTK_IS_SWITCH (focus);

  if (!action || state & (GDK_CONTROL_MASK | GDK_ALT_MASK) || GTK_IS_EDITABLE (focus) ||
      (focus && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER)))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_space && is_on_button && gtk_widget_has_visible_focus (focus))
    return GDK_EVENT_PROPAGATE;

  g_action_group_activate_action (actions, action, NULL);
  return GDK_EVENT_STOP;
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
  GtkEventController *keys = gtk_event_controller_key_new ();

  svl_view_add_actions (SVL_VIEW (self), entries, G_N_ELEMENTS (entries));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
