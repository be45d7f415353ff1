#include "load/painter.h"

#include <glib/gi18n.h>
#include <math.h>

#include "inspect/profile/stage.h"

#define MARGIN 12
#define GUTTER_LINES 4.6
#define TICK_SPACING_LINES 5
#define TICK_LENGTH 3
#define LONGEST_LABEL 120

void
svl_painter_init (SvlPainter *painter,
                  GtkWidget *widget,
                  GtkSnapshot *snapshot,
                  const SvlAxis *axis)
{
  int line_height;

  *painter = (SvlPainter){ snapshot, gtk_widget_create_pango_layout (widget, "0"), .axis = axis };
  svl_palette_init (&painter->palette, widget);
  pango_layout_set_ellipsize (painter->layout, PANGO_ELLIPSIZE_END);
  pango_layout_get_pixel_size (painter->layout, NULL, &line_height);

  painter->line_height = line_height;
  painter->left = round (line_height * GUTTER_LINES);
  painter->top = 2;
  painter->width = MAX (gtk_widget_get_width (widget) - painter->left - MARGIN, 1);
  painter->height =
    MAX (gtk_widget_get_height (widget) - painter->top - line_height - 2 * TICK_LENGTH, 1);
}

void
svl_painter_clear (SvlPainter *painter)
{
  g_clear_object (&painter->layout);
}

double
svl_painter_to_x (const SvlPainter *painter, double value)
{
  double x = svl_axis_to_place (painter->axis, value) * painter->width;

  return painter->left + CLAMP (x, -MARGIN, painter->width + MARGIN);
}

double
svl_painter_to_value (const SvlPainter *painter, double x)
{
  return svl_axis_to_value (painter->axis, (x - painter->left) / painter->width);
}

double
svl_painter_get_tick_step (const SvlPainter *painter)
{
  return svl_round_step (svl_axis_get_shown (painter->axis) / painter->width *
                         painter->line_height * TICK_SPACING_LINES);
}

void
svl_painter_push_clip (const SvlPainter *painter)
{
  graphene_rect_t area =
    svl_area (painter->left, 0, painter->width, painter->top + painter->height + 1);

  gtk_snapshot_push_clip (painter->snapshot, &area);
}

static graphene_rect_t
snap (graphene_rect_t area)
{
  float left = roundf (area.origin.x);
  float bottom = roundf (area.origin.y + area.size.height);
  float width = fmaxf (roundf (area.origin.x + area.size.width) - left, 1);
  float height = fmaxf (bottom - roundf (area.origin.y), 1);

  return GRAPHENE_RECT_INIT (left, bottom - height, width, height);
}

void
svl_painter_fill (const SvlPainter *painter, GdkRGBA color, graphene_rect_t area)
{
  area = snap (area);
  gtk_snapshot_append_color (painter->snapshot, &color, &area);
}

void
svl_painter_outline (const SvlPainter *painter, GdkRGBA color, graphene_rect_t area, float width)
{
  GskRoundedRect border;

  area = snap (area);
  gsk_rounded_rect_init_from_rect (&border, &area, 0);
  gtk_snapshot_append_border (painter->snapshot, &border, (float[]){ width, width, width, width },
                              (GdkRGBA[]){ color, color, color, color });
}

void
svl_painter_label (const SvlPainter *painter,
                   GdkRGBA color,
                   graphene_rect_t area,
                   double align,
                   const char *text)
{
  g_autofree char *line = svl_text_dup_preview (svl_text (text), LONGEST_LABEL);
  int width, height;

  pango_layout_set_text (painter->layout, line, -1);
  pango_layout_set_width (painter->layout, (int) area.size.width * PANGO_SCALE);
  pango_layout_get_pixel_size (painter->layout, &width, &height);

  area.origin.x = roundf (area.origin.x + (area.size.width - (float) width) * (float) align);
  area.origin.y = roundf (area.origin.y + (area.size.height - (float) height) / 2);
  gtk_snapshot_save (painter->snapshot);
  gtk_snapshot_translate (painter->snapshot, &area.origin);
  gtk_snapshot_append_layout (painter->snapshot, painter->layout, &color);
  gtk_snapshot_restore (painter->snapshot);
}

void
svl_painter_tick (const SvlPainter *painter, double value, const char *text)
{
  double x = svl_painter_to_x (painter, value);
  double y = painter->top + painter->height;
  double room = painter->line_height * TICK_SPACING_LINES;

  if (x < painter->left || x > painter->left + painter->width - painter->line_height)
    return;

  svl_painter_fill (painter, painter->palette.dim_text, svl_area (x, y, 1, TICK_LENGTH));
  svl_painter_label (painter, painter->palette.dim_text,
                     svl_area (x - room / 2, y + TICK_LENGTH, room, painter->line_height), 0.5,
                     text);
}

guint
svl_get_stage_hue (const char *stage)
{
  /* Red is left out, because it marks what is over budget. */
  static const guint hues[SVL_N_STAGE_GROUPS] = {
    [SVL_STAGE_GROUP_READ] = 6,  [SVL_STAGE_GROUP_PARSE] = 0,  [SVL_STAGE_GROUP_RESTORE] = 4,
    [SVL_STAGE_GROUP_LEVEL] = 2, [SVL_STAGE_GROUP_RELINK] = 3, [SVL_STAGE_GROUP_SCENE] = 1,
    [SVL_STAGE_GROUP_OTHER] = 7,
  };

  return hues[svl_stage_get_group (stage)];
}

char *
svl_format_tick (double ms, double step_ms)
{
  if (step_ms >= 1000)
    return g_strdup_printf (_ ("%.*f s"), 0, ms / 1000);
  return g_strdup_printf (_ ("%.*f ms"), (int) fmax (ceil (-log10 (step_ms) - 0.01), 0), ms);
}
