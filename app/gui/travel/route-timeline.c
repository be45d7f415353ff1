#include "travel/route-timeline.h"

#include <glib/gi18n.h>
#include <math.h>

#include "inspect/travel/explain.h"
#include "widgets/plot.h"

#define LEFT SVL_PLOT_GUTTER
#define RIGHT 12
#define TOP 10
#define LEAST_COLUMN_WIDTH 2.0
#define LEAST_LABELLED_WIDTH 30
#define FEWEST_COLUMNS 12

struct _SvlRouteTimeline {
  SvlScenesPane parent_instance;

  GtkWidget *area;
};

G_DEFINE_FINAL_TYPE (SvlRouteTimeline, svl_route_timeline, SVL_TYPE_SCENES_PANE)

/* The three rows of the chart, from the top. Each spans all steps. */
typedef struct {
  const SvlPlot *plot;
  const SvlRun *run;
  SvlRect memory;
  SvlRect waits;
  SvlRect names;
  double most_bytes;
} Chart;

static double
get_step_width (SvlRouteTimeline *self)
{
  guint n_steps = svl_scenes_pane_get_run (self)->steps->len;

  return MAX (gtk_widget_get_width (self->area) - LEFT - RIGHT, 1) /
         (double) MAX (n_steps, FEWEST_COLUMNS);
}

static double
get_y (const Chart *chart, guint64 bytes)
{
  return round (chart->memory.y + chart->memory.height * (1 - (double) bytes / chart->most_bytes));
}

static void
draw_band (const Chart *chart, SvlRect column, guint64 from_bytes, guint64 to_bytes, GdkRGBA color)
{
  column.y = get_y (chart, to_bytes);
  column.height = get_y (chart, from_bytes) - column.y;
  if (to_bytes > from_bytes)
    svl_plot_fill (chart->plot, column, color);
}

static void
draw_wait (const Chart *chart, SvlRect column, const SvlTravelStep *step)
{
  const SvlPalette *palette = &chart->plot->palette;
  SvlRect cell = { column.x, chart->waits.y, column.width, chart->waits.height };
  double share = step->wait_ms / chart->run->total.longest_wait_ms;
  g_autofree char *time = NULL;

  if (column.width < LEAST_LABELLED_WIDTH) {
    cell.height = MAX (round (cell.height * share), 1);
    svl_plot_fill (chart->plot, cell, palette->series[1]);
    return;
  }

  time = g_strdup_printf (_ ("%.1f s"), step->wait_ms / 1000);
  svl_plot_fill (chart->plot, cell,
                 svl_color_mix (palette->background, palette->series[1], 0.14 + 0.4 * share));
  svl_plot_whole_text (chart->plot, time, cell, palette->text, SVL_TEXT_CENTRED);
}

static void
draw_column (const Chart *chart,
             SvlRect column,
             const SvlTravelStep *step,
             guint first,
             guint end,
             guint position)
{
  const SvlPalette *palette = &chart->plot->palette;
  gboolean is_now = position > first && position <= end;
  double strength = is_now ? 1 : first < position ? 0.45 : 0.2;
  guint64 budget = chart->run->options.budget;

  draw_band (chart, column, 0, step->resident_bytes,
             svl_color_mix (palette->background, palette->series[0], strength));
  draw_band (chart, column, step->resident_bytes, step->peak_bytes,
             svl_color_mix (palette->background, palette->series[0], strength / 2));
  draw_band (chart, column, budget, step->peak_bytes, palette->error);
  if (step->wait_ms > 0)
    draw_wait (chart, column, step);

  if (column.width >= LEAST_LABELLED_WIDTH)
    svl_plot_text (chart->plot, chart->run->labels[step->scene],
                   (SvlRect){ column.x - 1, chart->names.y, column.width + 2, chart->names.height },
                   is_now ? palette->text : palette->dim_text, SVL_TEXT_CENTRED);
}

static void
draw_columns (const Chart *chart, double step_width, guint position)
{
  guint n_steps = chart->run->steps->len;
  guint per_column = (guint) ceil (LEAST_COLUMN_WIDTH / step_width);
  double gap = step_width >= 6 ? 1 : 0;

  for (guint first = 0; first < n_steps; first += per_column) {
    guint end = MIN (first + per_column, n_steps);
    SvlTravelStep step = svl_run_merge_steps (chart->run, first, end);
    double x = round (LEFT + first * step_width);

    draw_column (chart, (SvlRect){ x, 0, round (LEFT + end * step_width) - x - gap }, &step, first,
                 end, position);
  }
}

static void
draw_axis (const Chart *chart)
{
  const SvlPlot *plot = chart->plot;
  g_autofree char *budget = svl_format_budget (chart->run->options.budget);
  double y = get_y (chart, chart->run->options.budget);
  SvlRect label = { .width = LEFT - 8, .height = plot->line_height };

  svl_plot_budget_line (plot, (SvlRect){ .x = LEFT, .width = plot->width - LEFT - RIGHT }, y,
                        budget);

  label.y = chart->memory.y + chart->memory.height - plot->line_height;
  if (label.y > y + plot->line_height / 3)
    svl_plot_text (plot, _ ("Memory"), label, plot->palette.dim_text, SVL_TEXT_AT_END);
  label.y = chart->waits.y;
  svl_plot_text (plot, _ ("Waiting"), label, plot->palette.dim_text, SVL_TEXT_AT_END);
}

static void
draw (gpointer data, const SvlPlot *plot)
{
  SvlRouteTimeline *self = data;
  Chart chart = { plot, svl_scenes_pane_get_run (self) };
  double step_width, x;
  double names_height;
  guint position;

  if (!chart.run)
    return;

  step_width = get_step_width (self);
  position = svl_scenes_pane_get_moment (self)->n_steps;
  names_height = step_width > LEAST_LABELLED_WIDTH ? plot->line_height : 4;
  chart.most_bytes = (double) MAX (chart.run->total.peak_bytes, chart.run->options.budget);
  chart.names = (SvlRect){ .y = plot->height - names_height - 2, .height = names_height };
  chart.waits = (SvlRect){ .y = chart.names.y - plot->line_height, .height = plot->line_height };
  chart.memory = (SvlRect){ .y = TOP, .height = chart.waits.y - TOP - 1 };

  draw_columns (&chart, step_width, position);
  draw_axis (&chart);

  x = round (LEFT + position * step_width);
  svl_plot_line (plot, (SvlPoint){ x, TOP - 2 }, (SvlPoint){ x, chart.names.y }, plot->palette.text,
                 2, 0);
  svl_draw_arrowhead (plot->cr, (SvlPoint){ x, 0 }, (SvlPoint){ x, TOP + 2 }, 11);
}

static gint64
find_position (SvlRouteTimeline *self, double x)
{
  return (gint64) ceil ((x - LEFT) / get_step_width (self));
}

static void
on_dragged (SvlRouteTimeline *self, double x, double y, GtkGesture *gesture)
{
  if (!svl_scenes_pane_is_listening (self) || !gtk_gesture_get_point (gesture, NULL, &x, &y))
    return;

  gtk_widget_grab_focus (self->area);
  svl_journey_seek (svl_scenes_pane_get_journey (self), find_position (self, x));
}

static gboolean
on_key (SvlRouteTimeline *self, guint key, guint code, GdkModifierType state)
{
  SvlJourney *journey = svl_scenes_pane_get_journey (self);
  gint64 position = svl_journey_get_position (journey);
  gint64 length = svl_journey_get_route (journey)->len;

  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    svl_journey_seek (journey, position + (key == GDK_KEY_Right ? 1 : -1));
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    svl_journey_seek (journey, position + (key == GDK_KEY_Page_Down ? 1 : -1) * (length / 10 + 1));
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    svl_journey_seek (journey, key == GDK_KEY_End ? length : 0);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean
on_query_tooltip (SvlRouteTimeline *self, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip)
{
  const SvlRun *run = svl_scenes_pane_get_run (self);
  gint64 position = run && !from_keyboard ? find_position (self, x) : 0;
  g_autofree char *text = NULL;

  if (position < 1 || position > run->steps->len)
    return FALSE;

  text = svl_describe_arrival (run, svl_run_get_step (run, (guint) position - 1));
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
svl_route_timeline_update (SvlScenesPane *pane, SvlJourneyChange change)
{
  SvlRouteTimeline *self = SVL_ROUTE_TIMELINE (pane);
  double length = svl_scenes_pane_get_run (self)->steps->len;
  double position = svl_scenes_pane_get_moment (self)->n_steps;

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->area), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN,
                                  0.0, GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, length,
                                  GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, position, -1);
  gtk_widget_queue_draw (self->area);
}

static void
svl_route_timeline_class_init (SvlRouteTimelineClass *klass)
{
  SVL_SCENES_PANE_CLASS (klass)->update = svl_route_timeline_update;
}

static void
svl_route_timeline_init (SvlRouteTimeline *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->area = svl_plot_area_new (_ ("Memory and waiting over the route"),
                                  GTK_ACCESSIBLE_ROLE_SLIDER, 4.8, draw, self);
  gtk_widget_set_focusable (self->area, TRUE);
  gtk_widget_set_has_tooltip (self->area, TRUE);
  g_signal_connect_swapped (self->area, "query-tooltip", G_CALLBACK (on_query_tooltip), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_dragged), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_dragged), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (self->area, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (self->area, keys);
  adw_bin_set_child (ADW_BIN (self), self->area);
}
