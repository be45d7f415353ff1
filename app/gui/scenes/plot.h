/* A drawing area with a name, the theme's colours and a text layout, for the view's small charts.
 */

#pragma once

#include "widgets/drawing.h"
#include "widgets/palette.h"

typedef struct {
  cairo_t *cr;
  PangoLayout *layout;
  SvlPalette palette;
  double width;
  double height;
  double line_height;
} SvlPlot;

typedef void (*SvlPlotFunc) (gpointer data, const SvlPlot *plot);

/* @name is for screen readers. It is at least @lines of text high. */
GtkWidget *svl_plot_area_new (const char *name,
                              GtkAccessibleRole role,
                              double lines,
                              SvlPlotFunc draw,
                              gpointer data);

void svl_plot_fill (const SvlPlot *plot, SvlRect box, GdkRGBA color);
void svl_plot_line (const SvlPlot *plot,
                    SvlPoint from,
                    SvlPoint to,
                    GdkRGBA color,
                    double width,
                    double dash);

/* Small text. The second paints nothing unless it all fits. Each returns the width that it took. */
double svl_plot_text (const SvlPlot *plot,
                      const char *text,
                      SvlRect box,
                      GdkRGBA color,
                      SvlTextStyle style);
double svl_plot_whole_text (const SvlPlot *plot,
                            const char *text,
                            SvlRect box,
                            GdkRGBA color,
                            SvlTextStyle style);
