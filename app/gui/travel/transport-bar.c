#include "travel/transport-bar.h"

#include "inspect/travel/explain.h"
#include "widgets/bindings.h"
#include "widgets/playback-controls.h"

struct _SvlTransportBar {
  SvlScenesPane parent_instance;

  SvlPlaybackControls *controls;
  GtkGrid *figures;
};

G_DEFINE_FINAL_TYPE (SvlTransportBar, svl_transport_bar, SVL_TYPE_SCENES_PANE)

static GtkLabel *
get_label (SvlTransportBar *self, int column, int row)
{
  GtkWidget *label = gtk_grid_get_child_at (self->figures, column, row);

  if (!label) {
    label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                          row == 0 ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class (label, row == 0 ? "svl-figure" : "svl-figure-detail");
    gtk_grid_attach (self->figures, label, column, row, 1, 1);
  }
  return GTK_LABEL (label);
}

static void
show_figure (SvlTransportBar *self, int column, const SvlFigure *figure)
{
  g_autofree char *markup = g_markup_printf_escaped ("%s <b>%s</b>", figure->name, figure->value);
  GtkLabel *headline = get_label (self, column, 0);
  GtkLabel *detail = get_label (self, column, 1);

  gtk_label_set_markup (headline, markup);
  gtk_label_set_text (detail, figure->detail);
  gtk_widget_set_tooltip_text (GTK_WIDGET (detail), figure->detail);
  svl_set_css_class (headline, "error", figure->is_alarming);
}

static void
svl_transport_bar_update (SvlScenesPane *pane, SvlJourneyChange change)
{
  SvlTransportBar *self = SVL_TRANSPORT_BAR (pane);
  g_autoptr (GArray) figures = NULL;

  if (!(change & SVL_JOURNEY_OUTCOME))
    return;

  figures = svl_run_list_figures (svl_scenes_pane_get_run (self));
  for (guint i = 0; i < figures->len; i++)
    show_figure (self, (int) i, &g_array_index (figures, SvlFigure, i));
  while (gtk_grid_get_child_at (self->figures, (int) figures->len, 0))
    gtk_grid_remove_column (self->figures, (int) figures->len);
}

void
svl_transport_bar_set_ticker (SvlTransportBar *self, SvlTicker *ticker)
{
  svl_playback_controls_bind (self->controls, "scenes", ticker);
}

static void
svl_transport_bar_class_init (SvlTransportBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  SVL_SCENES_PANE_CLASS (klass)->update = svl_transport_bar_update;
  g_type_ensure (SVL_TYPE_PLAYBACK_CONTROLS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/travel/transport-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlTransportBar, controls);
  gtk_widget_class_bind_template_child (widget_class, SvlTransportBar, figures);
}

static void
svl_transport_bar_init (SvlTransportBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
