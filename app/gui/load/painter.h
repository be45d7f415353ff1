/* What the two charts of a load draw with. */

#pragma once

#include "inspect/profile/axis.h"
#include "widgets/palette.h"

typedef struct {
  GtkSnapshot *snapshot;
  PangoLayout *layout;
  SvlPalette palette;
  const SvlAxis *axis;
  double line_height;

  /* The plot. To its left is room for labels, and under it for one line of them. */
  double left;
  double top;
  double width;
  double height;
} SvlPainter;

/* @snapshot may be NULL, to find only where things lie. */
void svl_painter_init (SvlPainter *painter,
                       GtkWidget *widget,
                       GtkSnapshot *snapshot,
                       const SvlAxis *axis);
void svl_painter_clear (SvlPainter *painter);

/* Between values on the axis and pixels. The first is kept near the plot. */
double svl_painter_to_x (const SvlPainter *painter, double value);
double svl_painter_to_value (const SvlPainter *painter, double x);

/* The round step between ticks on the axis that leaves room for their labels. */
double svl_painter_get_tick_step (const SvlPainter *painter);

/* Clips to the plot's width, until gtk_snapshot_pop(). */
void svl_painter_push_clip (const SvlPainter *painter);

/* The edges go on whole pixels, and it is at least one each way. */
void svl_painter_fill (const SvlPainter *painter, GdkRGBA color, graphene_rect_t area);
void svl_painter_outline (const SvlPainter *painter,
                          GdkRGBA color,
                          graphene_rect_t area,
                          float width);

/* One line of plain text, centred in the height of @area and cut to its width. @align runs from 0
 * at the left to 1 at the right. */
void svl_painter_label (const SvlPainter *painter,
                        GdkRGBA color,
                        graphene_rect_t area,
                        double align,
                        const char *text);

/* A mark and its label under the plot. */
void svl_painter_tick (const SvlPainter *painter, double value, const char *text);

/* The index in the palette of the hue of @stage. */
guint svl_get_stage_hue (const char *stage);

/* A time on an axis whose ticks are @step_ms apart. */
char *svl_format_tick (double ms, double step_ms);

static inline graphene_rect_t
svl_area (double x, double y, double width, double height)
{
  return GRAPHENE_RECT_INIT ((float) x, (float) y, (float) width, (float) height);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SvlPainter, svl_painter_clear)
