#include "shell/view.h"

/* Fields keep all three keys, and a button that the keyboard has reached keeps Space. */
static gboolean
on_playback_key (SvlView *self, guint key, guint code, GdkModifierType state)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  const char *action = key == GDK_KEY_space    ? "play"
                       : key == GDK_KEY_period ? "step"
                       : key == GDK_KEY_comma  ? "step-back"
                                               : NULL;
  GActionGroup *actions = svl_view_get_actions (self);
  gboolean is_on_button = GTK_IS_BUTTON (focus) || GTK_IS_CHECK_BUTTON (focus) ||
                          GTK_IS_SWITCH (focus);

  if (!action || !g_action_group_has_action (actions, action) ||
      state & (GDK_CONTROL_MASK | GDK_ALT_MASK) || GTK_IS_EDITABLE (focus) ||
      (focus && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER)))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_space && is_on_button && gtk_widget_has_visible_focus (focus))
    return GDK_EVENT_PROPAGATE;

  g_action_group_activate_action (actions, action, NULL);
  return GDK_EVENT_STOP;
}

void
svl_view_add_playback_keys (SvlView *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_playback_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
