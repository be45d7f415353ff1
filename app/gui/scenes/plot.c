#include "scenes/plot.h"

#include "scenes/roles.h"
#include "widgets/cell.h"

typedef struct {
  SvlPlotFunc draw;
  gpointer data;
} Painter;

static void
draw_area (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Painter *painter = data;
  GtkWidget *widget = GTK_WIDGET (area);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  SvlPlot plot = { cr, layout, .width = width, .height = height,
                   .line_height = svl_measure_line_height (widget) };

  svl_palette_init (&plot.palette, widget);
  painter->draw (painter->data, &plot);
}

GtkWidget *
svl_plot_area_new (const char *name,
                   GtkAccessibleRole role,
                   double lines,
                   SvlPlotFunc draw,
                   gpointer data)
{
  GtkWidget *area =
    g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", role, "hexpand", TRUE, NULL);
  Painter painter = { draw, data };

  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (area),
                                       (int) (lines * svl_measure_line_height (area)));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw_area,
                                  g_memdup2 (&painter, sizeof painter), g_free);
  gtk_accessible_update_property (GTK_ACCESSIBLE (area), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_widget_add_css_class (area, "svl-plot");
  svl_palette_watch (area);
  return area;
}

void
svl_plot_fill (const SvlPlot *plot, SvlRect box, GdkRGBA color)
{
  gdk_cairo_set_source_rgba (plot->cr, &color);
  cairo_rectangle (plot->cr, box.x, box.y, box.width, box.height);
  cairo_fill (plot->cr);
}

void
svl_plot_line (const SvlPlot *plot,
               SvlPoint from,
               SvlPoint to,
               GdkRGBA color,
               double width,
               double dash)
{
  gdk_cairo_set_source_rgba (plot->cr, &color);
  cairo_set_line_width (plot->cr, width);
  svl_set_dashed (plot->cr, dash);
  cairo_move_to (plot->cr, from.x, from.y);
  cairo_line_to (plot->cr, to.x, to.y);
  cairo_stroke (plot->cr);
  svl_set_dashed (plot->cr, 0);
}

double
svl_plot_text (const SvlPlot *plot,
               const char *text,
               SvlRect box,
               GdkRGBA color,
               SvlTextStyle style)
{
  gdk_cairo_set_source_rgba (plot->cr, &color);
  return svl_draw_text (plot->cr, plot->layout, text, box, style | SVL_TEXT_SMALL);
}

double
svl_plot_whole_text (const SvlPlot *plot,
                     const char *text,
                     SvlRect box,
                     GdkRGBA color,
                     SvlTextStyle style)
{
  if (svl_measure_text (plot->layout, text, style | SVL_TEXT_SMALL) > box.width)
    return 0;
  return svl_plot_text (plot, text, box, color, style);
}
