#include "travel/policy-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "inspect/profile/axis.h"
#include "inspect/travel/explain.h"
#include "inspect/travel/plan.h"

#define LEFT SVL_PLOT_GUTTER
#define RIGHT 170
#define INSET 24
#define TICK_WIDTH 64

typedef struct {
  const SvlPlot *plot;
  const GArray *rows;
  const SvlRun *run;
  SvlRect area;
  double tick_bytes;
  double least_bytes;
  double most_bytes;
} Chart;

static const SvlPlanRow *
get_row (const GArray *rows, guint index)
{
  return &g_array_index (rows, SvlPlanRow, index);
}

/* Budgets are spaced by their ratios. */
static double
get_x (const GArray *rows, double width, guint64 budget)
{
  double least = (double) get_row (rows, 0)->budget;
  double span = log ((double) get_row (rows, rows->len - 1)->budget / least);
  double place = span > 0 ? log ((double) MAX (budget, 1) / least) / span : 0.5;

  return CLAMP (LEFT + INSET + place * (width - LEFT - RIGHT - 2 * INSET), LEFT, width - RIGHT);
}

guint
svl_policy_chart_find_row (const GArray *rows, double width, double x)
{
  guint nearest = 0;

  for (guint i = 1; i < rows->len; i++)
    if (fabs (get_x (rows, width, get_row (rows, i)->budget) - x) <
        fabs (get_x (rows, width, get_row (rows, nearest)->budget) - x))
      nearest = i;
  return nearest;
}

static double
get_y (const Chart *chart, double bytes)
{
  return chart->area.y + chart->area.height * (chart->most_bytes - bytes) /
                           (chart->most_bytes - chart->least_bytes);
}

static void
choose_scale (Chart *chart)
{
  double least = G_MAXDOUBLE;
  double most = 1;

  for (guint i = 0; i < chart->rows->len * SVL_N_POLICIES; i++) {
    const SvlPlanRow *row = get_row (chart->rows, i / SVL_N_POLICIES);
    double bytes = (double) row->mean_loaded_bytes[i % SVL_N_POLICIES];

    least = MIN (least, bytes);
    most = MAX (most, bytes);
  }

  chart->most_bytes = most * 1.03;
  chart->tick_bytes = svl_round_step (
    MAX ((most - least * 0.75) * 2 * chart->plot->line_height / chart->area.height, most / 10));
  chart->least_bytes = floor (least * 0.9 / chart->tick_bytes) * chart->tick_bytes;
}

static void
draw_axes (const Chart *chart)
{
  const SvlPlot *plot = chart->plot;
  const SvlRect *area = &chart->area;
  double last_x = -TICK_WIDTH;

  for (guint i = 0; chart->least_bytes + i * chart->tick_bytes <= chart->most_bytes; i++) {
    double bytes = chart->least_bytes + i * chart->tick_bytes;
    g_autofree char *label = g_format_size ((guint64) bytes);

    svl_plot_grid_line (plot, *area, get_y (chart, bytes), label);
  }

  for (guint i = 0; i < chart->rows->len; i++) {
    g_autofree char *label = svl_format_budget (get_row (chart->rows, i)->budget);
    double x = get_x (chart->rows, plot->width, get_row (chart->rows, i)->budget);

    if (x - last_x >= TICK_WIDTH) {
      svl_plot_tick (plot, *area, x, label);
      last_x = x;
    }
  }
  svl_plot_text (plot, _ ("Bytes loaded while the player waits, by budget"),
                 (SvlRect){ 12, 4, plot->width - 24, plot->line_height }, plot->palette.text,
                 SVL_TEXT_BOLD);
}

static void
draw_budgets (const Chart *chart, guint64 safe_bytes)
{
  const SvlPlot *plot = chart->plot;
  SvlRect unsafe = chart->area;
  double x = round (get_x (chart->rows, plot->width, chart->run->options.budget)) + 0.5;
  double bottom = chart->area.y + chart->area.height;
  SvlRect label = { x + 5, bottom - plot->line_height, RIGHT, plot->line_height };

  unsafe.width = get_x (chart->rows, plot->width, safe_bytes) - unsafe.x;
  svl_plot_fill (plot, unsafe, svl_color_mix (plot->palette.background, plot->palette.error, 0.12));
  cairo_save (plot->cr);
  cairo_translate (plot->cr, unsafe.x, bottom);
  cairo_rotate (plot->cr, -G_PI_2);
  svl_plot_text (plot, _ ("Not safe"), (SvlRect){ 6, 0, unsafe.height, INSET }, plot->palette.error,
                 SVL_TEXT_PLAIN);
  cairo_restore (plot->cr);

  svl_plot_line (plot, (SvlPoint){ x, chart->area.y }, (SvlPoint){ x, bottom }, plot->palette.text,
                 1, 4);
  svl_plot_text (plot, _ ("Budget"), label, plot->palette.text, SVL_TEXT_PLAIN);
}

/* Each policy has a shape of its own, so that colour is not the only sign. */
static void
draw_marker (cairo_t *cr, SvlPoint centre, guint policy)
{
  static const struct {
    guint corners;
    double turn;
  } shapes[SVL_N_POLICIES] = { { 16, 0 },   { 4, 0.125 }, { 3, -0.25 }, { 4, 0 },
                               { 3, 0.25 }, { 3, 0 },     { 0 } };

  for (guint i = 0; i < shapes[policy].corners; i++) {
    double angle = 2 * G_PI * (shapes[policy].turn + (double) i / shapes[policy].corners);
    double radius = shapes[policy].corners > 4 ? 3.8 : 4.8;

    cairo_line_to (cr, centre.x + radius * cos (angle), centre.y + radius * sin (angle));
  }
  cairo_fill (cr);
}

static void
draw_through (const Chart *chart, guint policy, const SvlPoint *points, guint n_points)
{
  const SvlPlot *plot = chart->plot;
  gboolean is_foresight = policy == SVL_POLICY_CLAIRVOYANT;

  gdk_cairo_set_source_rgba (plot->cr, is_foresight ? &plot->palette.dim_text
                                                    : &plot->palette.series[policy]);
  cairo_set_line_width (plot->cr, policy == chart->run->options.policy ? 3 : 1.5);
  cairo_set_line_join (plot->cr, CAIRO_LINE_JOIN_ROUND);
  svl_set_dashed (plot->cr, is_foresight ? 4 : 0);
  for (guint i = 0; i < n_points; i++)
    cairo_line_to (plot->cr, points[i].x, points[i].y);
  cairo_stroke (plot->cr);
  svl_set_dashed (plot->cr, 0);
}

static void
draw_policy (const Chart *chart, guint policy)
{
  const SvlPlot *plot = chart->plot;
  g_autofree SvlPoint *points = g_new (SvlPoint, chart->rows->len);
  /* Policies often tie, and would then hide each other. */
  double dodge = 3.0 * (policy - SVL_POLICY_DOORS / 2.0);
  double x = plot->width - RIGHT + 16;
  double y = chart->area.y +
             (policy + 0.5) * MIN (plot->line_height * 1.1, chart->area.height / SVL_N_POLICIES);

  for (guint i = 0; i < chart->rows->len; i++) {
    const SvlPlanRow *row = get_row (chart->rows, i);

    points[i] = (SvlPoint){ get_x (chart->rows, plot->width, row->budget) + dodge,
                            get_y (chart, (double) row->mean_loaded_bytes[policy]) };
  }
  draw_through (chart, policy, points, chart->rows->len);
  for (guint i = 0; i < chart->rows->len; i++)
    draw_marker (plot->cr, points[i], policy);

  draw_through (chart, policy, (SvlPoint[]){ { x, y }, { x + 26, y } }, 2);
  draw_marker (plot->cr, (SvlPoint){ x + 13, y }, policy);
  svl_plot_text (plot, svl_get_policy_label (policy), (SvlRect){ x + 34, y, RIGHT - 54, 0 },
                 plot->palette.text,
                 policy == chart->run->options.policy ? SVL_TEXT_BOLD : SVL_TEXT_PLAIN);
}

void
svl_policy_chart_draw (const SvlPlot *plot, const GArray *rows, const SvlTravelOutcome *outcome)
{
  double top = plot->line_height + 10;
  Chart chart = { plot,
                  rows,
                  outcome->run,
                  { LEFT, top, plot->width - LEFT - RIGHT,
                    plot->height - top - plot->line_height - 6 } };

  choose_scale (&chart);
  draw_budgets (&chart, outcome->safe.bytes);
  draw_axes (&chart);
  for (guint policy = SVL_N_POLICIES; policy-- > 0;)
    if (policy != outcome->run->options.policy)
      draw_policy (&chart, policy);
  draw_policy (&chart, outcome->run->options.policy);
}
