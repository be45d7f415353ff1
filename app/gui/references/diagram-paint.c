#include "references/diagram-paint.h"

#include <cairo-svg.h>
#include <math.h>

#include "base/safe-write.h"
#include "base/units.h"
#include "widgets/drawing.h"

#define RADIUS 9
#define PADDING 11
#define STACK_OFFSET 3.5
#define PILL_HEIGHT 18
#define EXPORT_MARGIN 24
#define PNG_SCALE 2

static const SvlDiagram *
get_diagram (gpointer data)
{
  return *(const SvlDiagram **) data;
}

static GdkRGBA
get_line_color (const SvlDiagramBox *box, const SvlPalette *palette)
{
  if (box->role == SVL_BOX_DANGLING)
    return palette->error;
  return box->hue == SVL_NO_INDEX ? svl_color_mix (palette->background, palette->text, 0.45)
                                  : palette->series[box->hue % SVL_PALETTE_N_SERIES];
}

/* The box under the pointer, or else the selected one. Arrows that do not touch it recede. */
static gboolean
is_dimmed (const SvlCanvasFrame *frame, const SvlGraphEdge *edge)
{
  guint focus = frame->hovered != SVL_NO_GRAPH_NODE ? frame->hovered : frame->selected;

  return focus != SVL_NO_GRAPH_NODE && edge->from != focus && edge->to != focus;
}

/* An arrow has the colour of where it starts, except that the centre's take their targets'. */
static GdkRGBA
get_edge_color (const SvlDiagram *diagram, const SvlCanvasFrame *frame, const SvlGraphEdge *edge)
{
  const SvlDiagramBox *from = svl_diagram_get_box (diagram, edge->from);
  GdkRGBA color = get_line_color (
    from->role == SVL_BOX_CENTRE ? svl_diagram_get_box (diagram, edge->to) : from, &frame->palette);
  double strength = frame->palette.is_high_contrast ? 1 : 0.75;

  return svl_color_mix (frame->palette.background, color, is_dimmed (frame, edge) ? 0.2 : strength);
}

static void
draw_edge (gpointer data, const SvlCanvasFrame *frame, guint index)
{
  const SvlDiagram *diagram = get_diagram (data);
  const SvlGraphEdge *edge = svl_graph_get_edge (diagram->graph, index);
  GdkRGBA color = get_edge_color (diagram, frame, edge);
  double width = 1.3 + 0.9 * log10 (g_array_index (diagram->counts, guint32, index));
  double head = 6 + 1.6 * width;
  SvlPoint tip = edge->points[edge->n_points - 1];
  cairo_t *cr = frame->cr;

  /* The line stops short, so that its width does not blunt the tip. */
  cairo_save (cr);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_rectangle (cr, -EXPORT_MARGIN, -EXPORT_MARGIN, diagram->graph->width + 2 * EXPORT_MARGIN,
                   diagram->graph->height + 2 * EXPORT_MARGIN);
  cairo_new_sub_path (cr);
  cairo_arc (cr, tip.x, tip.y, head * 0.8, 0, 2 * G_PI);
  cairo_clip (cr);
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_set_line_width (cr, width);
  svl_draw_edge_path (cr, edge);
  cairo_stroke (cr);
  cairo_restore (cr);

  gdk_cairo_set_source_rgba (cr, &color);
  svl_draw_arrowhead (cr, edge->points[edge->n_points - 2], tip, head);
}

static void
draw_plate (cairo_t *cr,
            const SvlRect *rect,
            double radius,
            const GdkRGBA *fill,
            const GdkRGBA *line)
{
  svl_draw_rounded_path (cr, rect, radius);
  gdk_cairo_set_source_rgba (cr, fill);
  cairo_fill_preserve (cr);
  gdk_cairo_set_source_rgba (cr, line);
  cairo_stroke (cr);
}

static void
draw_node (gpointer data, const SvlCanvasFrame *frame, guint index)
{
  static const double dashes[] = { 5, 3 };
  const SvlDiagramBox *box = svl_diagram_get_box (get_diagram (data), index);
  const SvlPalette *palette = &frame->palette;
  SvlRect rect = *svl_graph_get_node (get_diagram (data)->graph, index);
  SvlRect text = { rect.x + PADDING, rect.y + 4, rect.width - 2 * PADDING, 21 };
  GdkRGBA line = get_line_color (box, palette);
  double tint = (box->role == SVL_BOX_CENTRE ? 0.3 : 0.14) + (frame->hovered == index ? 0.1 : 0);
  GdkRGBA fill = svl_color_mix (palette->background, line, tint);
  GdkRGBA faint = svl_color_mix (fill, palette->text, palette->is_high_contrast ? 1 : 0.72);
  cairo_t *cr = frame->cr;

  cairo_set_line_width (cr, box->role == SVL_BOX_CENTRE ? 2.5 : 1.2);
  if (box->role == SVL_BOX_FOLD)
    draw_plate (cr,
                &(SvlRect){ rect.x + STACK_OFFSET, rect.y + STACK_OFFSET, rect.width, rect.height },
                RADIUS, &fill, &line);
  cairo_set_dash (cr, dashes, box->role == SVL_BOX_DANGLING ? G_N_ELEMENTS (dashes) : 0, 0);
  draw_plate (cr, &rect, RADIUS, &fill, &line);
  cairo_set_dash (cr, NULL, 0, 0);

  gdk_cairo_set_source_rgba (cr, &palette->text);
  svl_draw_text (cr, frame->layout, box->title, text, SVL_TEXT_BOLD);
  text.y += 18;
  gdk_cairo_set_source_rgba (cr, &faint);
  svl_draw_text (cr, frame->layout, box->subtitle, text, SVL_TEXT_SMALL);
}

/* The point of @edge at @share of its curves. */
static SvlPoint
find_point (const SvlGraphEdge *edge, double share)
{
  guint n_curves = (edge->n_points - 1) / 3;
  guint curve = (guint) (share * n_curves);
  const SvlPoint *p = edge->points + 3 * (gsize) curve;
  double t = share * n_curves - curve;
  double u = 1 - t;
  const double weights[] = { u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t };
  SvlPoint point = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (weights); i++)
    point = (SvlPoint){ point.x + weights[i] * p[i].x, point.y + weights[i] * p[i].y };
  return point;
}

static gboolean
overlaps_any (const SvlRect *rect, const GArray *rects)
{
  for (guint i = 0; i < rects->len; i++) {
    const SvlRect *other = &g_array_index (rects, SvlRect, i);

    if (rect->x < other->x + other->width && other->x < rect->x + rect->width &&
        rect->y < other->y + other->height && other->y < rect->y + rect->height)
      return TRUE;
  }
  return FALSE;
}

/* Puts the count on its arrow, as near to the middle as is free of what is in @taken. */
static void
draw_count (const SvlDiagram *diagram, const SvlCanvasFrame *frame, guint index, GArray *taken)
{
  static const double shares[] = { 0.5, 0.38, 0.62, 0.26, 0.74, 0.15, 0.85 };
  const SvlGraphEdge *edge = svl_graph_get_edge (diagram->graph, index);
  g_autofree char *count = svl_format_count (g_array_index (diagram->counts, guint32, index));
  double width = MAX (svl_measure_text (frame->layout, count, SVL_TEXT_SMALL) + 10, PILL_HEIGHT);
  GdkRGBA line = get_edge_color (diagram, frame, edge);

  for (gsize i = 0; i < G_N_ELEMENTS (shares); i++) {
    SvlPoint point = find_point (edge, shares[i]);
    SvlRect pill = { point.x - width / 2, point.y - PILL_HEIGHT / 2.0, width, PILL_HEIGHT };

    if (!overlaps_any (&pill, taken)) {
      cairo_set_line_width (frame->cr, 1);
      draw_plate (frame->cr, &pill, PILL_HEIGHT, &frame->palette.background, &line);
      gdk_cairo_set_source_rgba (frame->cr, &frame->palette.text);
      svl_draw_text (frame->cr, frame->layout, count, pill, SVL_TEXT_SMALL | SVL_TEXT_CENTRED);
      g_array_append_val (taken, pill);
      return;
    }
  }
}

static void
draw_above (gpointer data, const SvlCanvasFrame *frame)
{
  const SvlDiagram *diagram = get_diagram (data);
  g_autoptr (GArray) taken = g_array_copy (diagram->graph->nodes);

  gdk_cairo_set_source_rgba (frame->cr, &frame->palette.dim_text);
  for (guint i = 0; i < diagram->captions->len; i++) {
    const SvlCaption *caption = &g_array_index (diagram->captions, SvlCaption, i);

    svl_draw_text (frame->cr, frame->layout, caption->text, caption->rect, SVL_TEXT_CENTRED);
  }

  for (guint i = 0; i < diagram->counts->len; i++) {
    const SvlGraphEdge *edge = svl_graph_get_edge (diagram->graph, i);
    gboolean is_of_centre = svl_diagram_get_box (diagram, 0)->role == SVL_BOX_CENTRE;
    const SvlDiagramBox *far = svl_diagram_get_box (diagram, MAX (edge->from, edge->to));
    gboolean is_obvious = is_of_centre &&
                          g_array_index (diagram->counts, guint32, i) == far->nodes->len;

    if (!is_obvious && !is_dimmed (frame, edge))
      draw_count (diagram, frame, i, taken);
  }
}

static char *
dup_description (gpointer data, guint index)
{
  const SvlDiagramBox *box = svl_diagram_get_box (get_diagram (data), index);

  return g_strdup_printf ("%s\n%s", box->title, box->subtitle);
}

const SvlCanvasPainter svl_diagram_painter = { draw_edge, draw_node, draw_above, dup_description };

static cairo_status_t
append_bytes (void *string, const unsigned char *data, unsigned int length)
{
  g_string_append_len (string, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

static void
paint_whole (const SvlDiagram *diagram, GtkWidget *widget, cairo_surface_t *surface, double zoom)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  SvlCanvasFrame frame = { cairo_create (surface), layout, .zoom = zoom,
                           .hovered = SVL_NO_GRAPH_NODE, .selected = SVL_NO_GRAPH_NODE };

  svl_palette_init (&frame.palette, widget);
  gdk_cairo_set_source_rgba (frame.cr, &frame.palette.background);
  cairo_paint (frame.cr);
  cairo_scale (frame.cr, zoom, zoom);
  cairo_translate (frame.cr, EXPORT_MARGIN, EXPORT_MARGIN);

  for (guint i = 0; i < diagram->graph->edges->len; i++)
    draw_edge (&diagram, &frame, i);
  for (guint i = 0; i < diagram->boxes->len; i++)
    draw_node (&diagram, &frame, i);
  draw_above (&diagram, &frame);
  cairo_destroy (frame.cr);
}

gboolean
svl_diagram_export (const SvlDiagram *diagram, GtkWidget *widget, const char *path, GError **error)
{
  g_autoptr (GString) content = g_string_new (NULL);
  g_autofree char *lower = g_ascii_strdown (path, -1);
  gboolean is_svg = g_str_has_suffix (lower, ".svg");
  int width = (int) ceil (diagram->graph->width) + 2 * EXPORT_MARGIN;
  int height = (int) ceil (diagram->graph->height) + 2 * EXPORT_MARGIN;
  cairo_surface_t *surface =
    is_svg ? cairo_svg_surface_create_for_stream (append_bytes, content, width, height)
           : cairo_image_surface_create (CAIRO_FORMAT_RGB24, width * PNG_SCALE, height * PNG_SCALE);

  paint_whole (diagram, widget, surface, is_svg ? 1 : PNG_SCALE);
  if (!is_svg)
    cairo_surface_write_to_png_stream (surface, append_bytes, content);
  cairo_surface_finish (surface);
  cairo_surface_destroy (surface);
  return svl_write_file (path, svl_text_of_string (content), error);
}
