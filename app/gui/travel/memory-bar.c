#include "travel/memory-bar.h"

#include <glib/gi18n.h>
#include <math.h>

#include "inspect/travel/explain.h"
#include "travel/roles.h"
#include "widgets/plot.h"

#define SIDE 12
#define LEAST_LABELLED_WIDTH 28

struct _SvlMemoryBar {
  SvlScenesPane parent_instance;

  GtkWidget *area;
  GArray *parts; /* The resident scenes from left to right, with SVL_NO_SCENE for shared assets. */
};

G_DEFINE_FINAL_TYPE (SvlMemoryBar, svl_memory_bar, SVL_TYPE_SCENES_PANE)

static guint64
get_bytes (SvlMemoryBar *self, guint part)
{
  const SvlMoment *moment = svl_scenes_pane_get_moment (self);

  return part == SVL_NO_SCENE ? moment->shared_bytes : moment->freed_bytes[part];
}

static double
get_pixels_per_byte (SvlMemoryBar *self)
{
  guint64 most = MAX (svl_scenes_pane_get_run (self)->options.budget,
                      svl_scenes_pane_get_moment (self)->resident_bytes);

  return (gtk_widget_get_width (self->area) - 2 * SIDE) / (double) most;
}

static void
draw_part (SvlMemoryBar *self, const SvlPlot *plot, guint part, SvlRect box)
{
  const SvlMoment *moment = svl_scenes_pane_get_moment (self);
  SvlRoleColors colors = { svl_color_mix (plot->palette.background, plot->palette.text, 0.25),
                           .text = plot->palette.text };
  const char *label = part == SVL_NO_SCENE ? _ ("Shared assets")
                                           : svl_scenes_pane_get_run (self)->labels[part];

  if (part != SVL_NO_SCENE)
    colors = svl_get_role_colors (&plot->palette, moment->roles[part]);
  svl_plot_fill (plot, box, colors.fill);
  if (box.width > 3)
    svl_plot_fill (plot, (SvlRect){ box.x + box.width - 1, box.y, 1, box.height },
                   plot->palette.outline);
  if (part != SVL_NO_SCENE && part == svl_moment_get_next_victim (moment))
    svl_plot_fill (plot, (SvlRect){ box.x, box.y + box.height - 3, box.width, 3 },
                   plot->palette.warning);

  if (box.width >= LEAST_LABELLED_WIDTH)
    svl_plot_text (plot, label, (SvlRect){ box.x + 3, box.y, box.width - 7, box.height },
                   colors.text, SVL_TEXT_CENTRED);
}

static char *
dup_summary (SvlMemoryBar *self)
{
  g_autofree char *used = svl_format_budget (svl_scenes_pane_get_moment (self)->resident_bytes);
  g_autofree char *budget = svl_format_budget (svl_scenes_pane_get_run (self)->options.budget);

  return g_strdup_printf (_ ("In memory: %s of %s"), used, budget);
}

static void
draw_heading (SvlMemoryBar *self, const SvlPlot *plot, SvlRect line)
{
  guint64 budget = svl_scenes_pane_get_run (self)->options.budget;
  guint64 used = svl_scenes_pane_get_moment (self)->resident_bytes;
  g_autofree char *summary = dup_summary (self);
  g_autofree char *gap = g_format_size (used > budget ? used - budget : budget - used);
  g_autofree char *rest = used > budget ? g_strdup_printf (_ ("%s over the budget"), gap)
                                        : g_strdup_printf (_ ("%s free"), gap);

  svl_plot_text (plot, summary, line, plot->palette.text, SVL_TEXT_BOLD);
  svl_plot_text (plot, rest, line, used > budget ? plot->palette.error : plot->palette.dim_text,
                 SVL_TEXT_AT_END);
}

static void
draw (gpointer data, const SvlPlot *plot)
{
  SvlMemoryBar *self = data;
  SvlRect bar = { SIDE, plot->line_height, plot->width - 2 * SIDE,
                  plot->height - plot->line_height - 8 };
  double scale, budget_x;
  double x = SIDE;

  if (!svl_scenes_pane_get_run (self))
    return;

  draw_heading (self, plot, (SvlRect){ SIDE, 0, bar.width, plot->line_height });
  svl_draw_rounded_path (plot->cr, &bar, 6);
  cairo_clip (plot->cr);
  svl_plot_fill (plot, bar, svl_color_mix (plot->palette.background, plot->palette.text, 0.07));

  scale = get_pixels_per_byte (self);
  for (guint i = 0; i < self->parts->len; i++) {
    guint part = g_array_index (self->parts, guint, i);
    double end = x + (double) get_bytes (self, part) * scale;

    draw_part (self, plot, part,
               (SvlRect){ round (x), bar.y, round (end) - round (x), bar.height });
    x = end;
  }

  if (plot->palette.is_high_contrast) {
    svl_draw_rounded_path (plot->cr, &bar, 6);
    gdk_cairo_set_source_rgba (plot->cr, &plot->palette.outline);
    cairo_stroke (plot->cr);
  }

  budget_x = SIDE + (double) svl_scenes_pane_get_run (self)->options.budget * scale;
  if (x > budget_x + 0.5)
    svl_plot_fill (plot, (SvlRect){ round (budget_x) - 1, bar.y, 3, bar.height },
                   plot->palette.error);
}

static gboolean
on_query_tooltip (SvlMemoryBar *self, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip)
{
  double end = SIDE;

  for (guint i = 0; i < self->parts->len; i++) {
    guint part = g_array_index (self->parts, guint, i);
    g_autofree char *size = NULL;
    g_autofree char *text = NULL;

    end += (double) get_bytes (self, part) * get_pixels_per_byte (self);
    if (x >= end)
      continue;

    size = g_format_size (get_bytes (self, part));
    if (part == SVL_NO_SCENE)
      text = g_strdup_printf (_ ("%s of assets that several loaded scenes use"), size);
    else
      text = g_strdup_printf (_ ("“%s” alone holds %s"),
                              svl_run_get_id (svl_scenes_pane_get_run (self), part), size);
    gtk_tooltip_set_text (tooltip, text);
    return TRUE;
  }
  return FALSE;
}

static void
add_parts (SvlMemoryBar *self, SvlSceneRole role)
{
  for (guint i = 0; i < svl_scenes_pane_get_run (self)->world->scenes->len; i++)
    if (svl_scenes_pane_get_moment (self)->roles[i] == role)
      g_array_append_val (self->parts, i);
}

/* What is safest lies on the left, so that the next victim is nearest to the budget. */
static void
svl_memory_bar_update (SvlScenesPane *pane, SvlJourneyChange change)
{
  SvlMemoryBar *self = SVL_MEMORY_BAR (pane);
  const GArray *queue = svl_scenes_pane_get_moment (self)->queue;
  g_autofree char *summary = dup_summary (self);
  guint shared = SVL_NO_SCENE;

  g_array_set_size (self->parts, 0);
  add_parts (self, SVL_ROLE_PINNED);
  g_array_append_val (self->parts, shared);
  add_parts (self, SVL_ROLE_CURRENT);
  add_parts (self, SVL_ROLE_PRELOADING);
  for (guint i = queue->len; i-- > 0;)
    g_array_append_val (self->parts, g_array_index (queue, SvlStanding, i).scene);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  summary, -1);
  gtk_widget_queue_draw (self->area);
}

static void
svl_memory_bar_finalize (GObject *object)
{
  g_array_unref (SVL_MEMORY_BAR (object)->parts);
  G_OBJECT_CLASS (svl_memory_bar_parent_class)->finalize (object);
}

static void
svl_memory_bar_class_init (SvlMemoryBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_memory_bar_finalize;
  SVL_SCENES_PANE_CLASS (klass)->update = svl_memory_bar_update;
}

static void
svl_memory_bar_init (SvlMemoryBar *self)
{
  self->parts = g_array_new (FALSE, FALSE, sizeof (guint));
  self->area =
    svl_plot_area_new (_ ("Memory against the budget"), GTK_ACCESSIBLE_ROLE_IMG, 2.6, draw, self);
  gtk_widget_set_has_tooltip (self->area, TRUE);
  g_signal_connect_swapped (self->area, "query-tooltip", G_CALLBACK (on_query_tooltip), self);
  adw_bin_set_child (ADW_BIN (self), self->area);
}
