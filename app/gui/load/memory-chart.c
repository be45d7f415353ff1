#include "load/memory-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/units.h"
#include "widgets/plot.h"

#define LIVE_SPAN_MS 60000
#define HEADROOM 1.1
#define RIGHT 12

enum {
  COLUMN_TIME,
  COLUMN_BYTES,
  COLUMN_BUDGET,
};

struct _SvlMemoryChart {
  AdwBin parent_instance;

  GtkLabel *title;
  GtkWidget *area;
  SvlTable *table; /* May be NULL. */
  SvlTraceWatch *watch;
  guint64 budget;
};

G_DEFINE_FINAL_TYPE (SvlMemoryChart, svl_memory_chart, ADW_TYPE_BIN)

/* The samples in view. */
typedef struct {
  const SvlMemorySample *first;
  const SvlMemorySample *last;
  double from_ms;
  double span_ms;
  guint64 peak;
  guint64 budget;
} Span;

static const SvlMemorySample *
get_samples (SvlMemoryChart *self, guint32 *count)
{
  const SvlProfile *profile = self->watch ? svl_trace_watch_get_samples (self->watch) : NULL;

  *count = 0;
  return profile ? svl_profile_get_memory (profile, count) : NULL;
}

/* Returns FALSE if there are none. */
static gboolean
find_span (SvlMemoryChart *self, Span *span)
{
  guint32 count;
  const SvlMemorySample *samples = get_samples (self, &count);

  if (count == 0)
    return FALSE;

  span->last = span->first = samples + count - 1;
  span->span_ms = svl_trace_watch_is_live (self->watch) ? LIVE_SPAN_MS
                                                        : MAX (span->last->ms - samples->ms, 1);
  span->from_ms = MAX (span->last->ms - span->span_ms, samples->ms);
  span->budget = span->last->budget > 0 ? span->last->budget : self->budget;
  span->peak = span->last->bytes;
  while (span->first > samples && span->first[-1].ms >= span->from_ms) {
    span->first--;
    span->peak = MAX (span->peak, span->first->bytes);
  }
  return TRUE;
}

static double
to_x (const Span *span, SvlRect area, double ms)
{
  return round (area.x + area.width * (ms - span->from_ms) / span->span_ms);
}

static double
to_y (const Span *span, SvlRect area, guint64 bytes)
{
  return round (area.y + area.height * (1 - (double) bytes / HEADROOM /
                                              (double) MAX (MAX (span->peak, span->budget), 1)));
}

/* Each sample lasts until the next. Where several share a pixel, it shows the largest. */
static void
draw_samples (const SvlPlot *plot, const Span *span, SvlRect area)
{
  GdkRGBA color = svl_color_mix (plot->palette.background, plot->palette.series[2], 0.6);
  guint64 bytes = 0;

  for (const SvlMemorySample *sample = span->first; sample <= span->last; sample++) {
    double x = to_x (span, area, sample->ms);
    double width = sample < span->last ? to_x (span, area, sample[1].ms) - x : 1;
    double y;

    bytes = MAX (bytes, sample->bytes);
    if (width < 1)
      continue;

    y = to_y (span, area, bytes);
    svl_plot_fill (plot, (SvlRect){ x, y, width, area.y + area.height - y }, color);
    if (span->budget > 0 && bytes > span->budget)
      svl_plot_fill (plot, (SvlRect){ x, y, width, to_y (span, area, span->budget) - y },
                     plot->palette.error);
    bytes = 0;
  }
}

static void
draw_visits (const SvlPlot *plot, const Span *span, SvlRect area, const SvlProfile *profile)
{
  guint32 count;
  const SvlVisit *visits = svl_profile_get_visits (profile, &count);
  double end = area.x + area.width;

  for (guint32 i = count; i-- > 0 && end > area.x;) {
    double x = MAX (to_x (span, area, visits[i].start_ms), area.x);
    const char *slash = strrchr (visits[i].scene, '/');
    g_autofree char *name = NULL;

    if (x >= end)
      continue;

    svl_plot_tick (plot, area, x, "");
    if (end - x > 2 * plot->line_height) {
      name = g_strdup (slash ? slash + 1 : visits[i].scene);
      svl_plot_text (plot, g_strdelimit (name, ".", '\0'),
                     (SvlRect){ x + 3, area.y + area.height, end - x - 4, plot->line_height },
                     plot->palette.dim_text, SVL_TEXT_PLAIN);
    }
    end = x;
  }
}

static void
draw (gpointer data, const SvlPlot *plot)
{
  SvlMemoryChart *self = data;
  SvlRect area = { SVL_PLOT_GUTTER, 4, plot->width - SVL_PLOT_GUTTER - RIGHT,
                   plot->height - plot->line_height - 6 };
  g_autofree char *level = NULL;
  Span span;

  if (!find_span (self, &span))
    return;

  level = g_format_size (span.budget > 0 ? span.budget : span.peak);
  svl_plot_grid_line (plot, area, area.y + area.height, NULL);
  if (span.budget == 0)
    svl_plot_grid_line (plot, area, to_y (&span, area, span.peak), level);
  draw_samples (plot, &span, area);
  if (span.budget > 0)
    svl_plot_budget_line (plot, area, to_y (&span, area, span.budget), level);
  draw_visits (plot, &span, area, svl_trace_watch_get_samples (self->watch));
}

static char *
describe (SvlMemoryChart *self, const Span *span)
{
  g_autofree char *now = g_format_size (span->last->bytes);
  g_autofree char *peak = g_format_size (span->peak);
  g_autofree char *time = svl_format_duration (span->span_ms);

  if (svl_trace_watch_is_live (self->watch))
    /* Translators: two sizes. */
    return g_strdup_printf (
      _ ("Memory measured in the game: %s now, and at most %s in the last minute"), now, peak);
  /* Translators: a size and a time. */
  return g_strdup_printf (_ ("Memory measured in the game: at most %s in %s"), peak, time);
}

static double
get_number (gpointer self, guint row, guint column)
{
  guint32 count;
  const SvlMemorySample *samples = get_samples (self, &count);

  if (row >= count)
    return NAN;
  return column == COLUMN_TIME
           ? samples[row].ms
           : (double) (column == COLUMN_BYTES ? samples[row].bytes : samples[row].budget);
}

static char *
dup_text (gpointer self, guint row, guint column)
{
  double number = get_number (self, row, column);

  if (isnan (number) || (column == COLUMN_BUDGET && number == 0))
    return NULL;
  return column == COLUMN_TIME ? svl_format_duration (number) : g_format_size ((guint64) number);
}

static gboolean
is_marked (gpointer self, guint row, guint column)
{
  double budget = get_number (self, row, COLUMN_BUDGET);

  return budget > 0 && get_number (self, row, COLUMN_BYTES) > budget;
}

static void
svl_memory_chart_class_init (SvlMemoryChartClass *klass)
{
}

static void
svl_memory_chart_init (SvlMemoryChart *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  self->title =
    g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->title), "caption-heading");
  gtk_widget_add_css_class (GTK_WIDGET (self->title), "load-legend");
  self->area =
    svl_plot_area_new (_ ("Memory measured in the game"), GTK_ACCESSIBLE_ROLE_IMG, 3.8, draw, self);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->title));
  gtk_box_append (GTK_BOX (box), self->area);
  adw_bin_set_child (ADW_BIN (self), box);
}

void
svl_memory_chart_show (SvlMemoryChart *self, SvlTraceWatch *watch, guint64 budget)
{
  g_autofree char *title = NULL;
  guint32 count;
  Span span;

  self->watch = watch;
  self->budget = budget;
  get_samples (self, &count);
  if (find_span (self, &span))
    title = describe (self, &span);

  gtk_label_set_text (self->title, title);
  gtk_widget_set_visible (GTK_WIDGET (self), count > 0);
  gtk_widget_queue_draw (self->area);
  if (self->table)
    svl_table_set_n_rows (self->table, count);
}

SvlTable *
svl_memory_chart_new_table (SvlMemoryChart *self)
{
  static const SvlTableSource source = { dup_text, get_number, .is_marked = is_marked };

  self->table = svl_table_new ();
  svl_table_set_source (self->table, _ ("Memory"), &source, self);
  svl_table_add_column (self->table, _ ("Time"), 10, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Memory"), 10, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Budget"), 10, SVL_COLUMN_NUMBER);
  g_object_bind_property (self, "visible", self->table, "visible", G_BINDING_SYNC_CREATE);
  return self->table;
}
