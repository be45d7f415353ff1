#include "load/load-charts.h"

#include <glib/gi18n.h>

#include "load/frame-chart.h"
#include "load/phrases.h"
#include "load/stage-legend.h"
#include "load/timeline-chart.h"

struct _SvlLoadCharts {
  GtkBox parent_instance;

  GtkLabel *legend;
  GtkLabel *totals;
  GtkWidget *captions;
  GtkLabel *caption;
  GtkLabel *baseline_caption;
  SvlLoadChart *frame_chart;
  SvlLoadChart *baseline_frames;
  SvlStageLegend *stages;
  SvlLoadChart *timeline;
  SvlLoadChart *baseline_timeline;
  SvlMemoryChart *memory;
};

G_DEFINE_FINAL_TYPE (SvlLoadCharts, svl_load_charts, GTK_TYPE_BOX)

static void
on_changed (SvlLoadCharts *self, SvlLoadPlayer *player)
{
  const SvlLoadState *state = svl_load_player_get_state (player);
  g_autofree char *legend = state ? svl_describe_frame_limit (state->profile) : NULL;
  g_autofree char *totals = state ? svl_describe_totals (&state->summary) : NULL;

  gtk_label_set_text (self->legend, legend);
  gtk_label_set_text (self->totals, totals);
}

void
svl_load_charts_bind (SvlLoadCharts *self, SvlLoadPlayer *player, SvlBaseline *baseline)
{
  SvlLoadPlayer *old = svl_baseline_get_player (baseline);

  svl_load_chart_set_player (self->frame_chart, player, old);
  svl_load_chart_set_player (self->timeline, player, old);
  svl_load_chart_set_player (self->baseline_frames, old, player);
  svl_load_chart_set_player (self->baseline_timeline, old, player);
  svl_stage_legend_set_players (self->stages, player, old);
  g_signal_connect_object (player, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);

  g_object_bind_property (baseline, "is-shown", self->captions, "visible", G_BINDING_SYNC_CREATE);
  g_object_bind_property (baseline, "is-shown", self->baseline_frames, "visible",
                          G_BINDING_SYNC_CREATE);
  g_object_bind_property (baseline, "is-shown", self->baseline_timeline, "visible",
                          G_BINDING_SYNC_CREATE);
  g_object_bind_property (baseline, "caption", self->baseline_caption, "label", G_BINDING_DEFAULT);
  g_object_bind_property (baseline, "caption", self->baseline_caption, "tooltip-text",
                          G_BINDING_DEFAULT);
}

void
svl_load_charts_show_trace (SvlLoadCharts *self, SvlTraceWatch *watch)
{
  gtk_label_set_text (self->caption, watch ? svl_trace_watch_get_name (watch) : _ ("Save File"));
  svl_memory_chart_show (self->memory, watch, 0);
}

void
svl_load_charts_zoom (SvlLoadCharts *self, double factor)
{
  svl_load_chart_zoom (self->timeline, factor);
  if (factor == 0)
    svl_load_chart_zoom (self->frame_chart, 0);
}

SvlMemoryChart *
svl_load_charts_get_memory (SvlLoadCharts *self)
{
  return self->memory;
}

static void
svl_load_charts_class_init (SvlLoadChartsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (SVL_TYPE_FRAME_CHART);
  g_type_ensure (SVL_TYPE_MEMORY_CHART);
  g_type_ensure (SVL_TYPE_STAGE_LEGEND);
  g_type_ensure (SVL_TYPE_TIMELINE_CHART);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/load/load-charts.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlLoadCharts, legend);
  gtk_widget_class_bind_template_child (widget_class, SvlLoadCharts, totals);
  gtk_widget_class_bind_template_child (widget_class, SvlLoadCharts, captions);
  gtk_widget_class_bind_template_child (widget_class, SvlLoadCharts, caption);
  gtk_widget_class_bind_template_child (widget_class, SvlLoadCharts, baseline_caption);
  gtk_widget_class_bind_template_child (widget_class, SvlLoadCharts, frame_chart);
  gtk_widget_class_bind_template_child (widget_class, SvlLoadCharts, baseline_frames);
  gtk_widget_class_bind_template_child (widget_class, SvlLoadCharts, stages);
  gtk_widget_class_bind_template_child (widget_class, SvlLoadCharts, timeline);
  gtk_widget_class_bind_template_child (widget_class, SvlLoadCharts, baseline_timeline);
  gtk_widget_class_bind_template_child (widget_class, SvlLoadCharts, memory);
}

static void
svl_load_charts_init (SvlLoadCharts *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
