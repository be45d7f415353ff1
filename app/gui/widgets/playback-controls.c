#include "widgets/playback-controls.h"

#include <glib/gi18n.h>

struct _SvlPlaybackControls {
  AdwBin parent_instance;

  GtkWidget *play;
};

G_DEFINE_FINAL_TYPE (SvlPlaybackControls, svl_playback_controls, ADW_TYPE_BIN)

static void
on_toggled (SvlPlaybackControls *self, GParamSpec *pspec, SvlTicker *ticker)
{
  gboolean playing = svl_ticker_is_playing (ticker);
  const char *verb = playing ? _ ("Pause") : _ ("Play");

  gtk_button_set_icon_name (GTK_BUTTON (self->play), playing ? "media-playback-pause-symbolic"
                                                             : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text (self->play, verb);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->play), GTK_ACCESSIBLE_PROPERTY_LABEL, verb,
                                  -1);
}

static void
svl_playback_controls_class_init (SvlPlaybackControlsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (
    widget_class, "/org/saveloupe/Saveloupe/widgets/playback-controls.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlPlaybackControls, play);
}

static void
svl_playback_controls_init (SvlPlaybackControls *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
svl_playback_controls_bind (SvlPlaybackControls *self, const char *prefix, SvlTicker *ticker)
{
  /* Each button's id is the name of its action. */
  for (GtkWidget *button = gtk_widget_get_first_child (adw_bin_get_child (ADW_BIN (self))); button;
       button = gtk_widget_get_next_sibling (button)) {
    g_autofree char *action =
      g_strjoin (".", prefix, gtk_buildable_get_buildable_id (GTK_BUILDABLE (button)), NULL);

    gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  }
  g_signal_connect_object (ticker, "notify::playing", G_CALLBACK (on_toggled), self,
                           G_CONNECT_SWAPPED);
}

gboolean
svl_playback_controls_focus_play (SvlPlaybackControls *self)
{
  return gtk_widget_grab_focus (self->play);
}
