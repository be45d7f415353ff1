/* Treemaps and graphs as SVG. Numbers are whole, so that no locale puts a comma in them. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/units.h"
#include "inspect/report/report-private.h"

#define MAP_WIDTH 1000
#define MAP_HEIGHT 440
#define LINE_HEIGHT 18
#define PADDING 5
#define MARGIN 12
/* No font is at hand, so text is cut by a generous guess at its width. */
#define CHARACTER_WIDTH 7.2
#define BOLD_WIDTH 8.2
#define MIN_CHARACTERS 3

static void
begin_picture (GString *page, const char *title, const SvlRect *view)
{
  g_string_append_printf (
    page, "<svg role=img viewBox=\"%.0f %.0f %.0f %.0f\" style=\"max-width:%.0fpx\">", view->x,
    view->y, view->width, view->height, MAX (view->width, 1));
  svl_html_add (page, "title", title);
}

static void
draw_rect (GString *page, const SvlRect *rect, int radius)
{
  g_string_append_printf (page,
                          "<rect x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\" rx=\"%d\"/>",
                          rect->x, rect->y, rect->width, rect->height, radius);
}

/* Draws @text as line number @line of @rect, if there is room. */
static void
draw_line (GString *page, const SvlRect *rect, int line, const char *style, const char *text)
{
  double room = (rect->width - 2 * PADDING) /
                (g_str_equal (style, "strong") ? BOLD_WIDTH : CHARACTER_WIDTH);
  g_autofree char *tag = NULL;
  g_autofree char *cut = NULL;

  if (room < MIN_CHARACTERS || rect->height < LINE_HEIGHT * (line + 1))
    return;

  cut = svl_text_dup_preview (svl_text (text), (guint) room);
  tag = g_strdup_printf ("text class=\"%s\" x=\"%.0f\" y=\"%.0f\"", style, rect->x + PADDING,
                         rect->y + LINE_HEIGHT * (line + 1) - PADDING + 1);
  svl_html_add (page, tag, cut);
}

static void
draw_tile (GString *page, const SvlTile *tile, guint hue, const char *name)
{
  g_autofree char *size = g_format_size (tile->weight);
  g_autofree char *both = g_strdup_printf ("%s · %s", name, size);

  g_string_append_printf (page, "<g class=\"tile h%u\">", hue);
  svl_html_add (page, "title", both);
  draw_rect (page, &tile->rect, 2);
  if (tile->is_open) {
    draw_line (page, &tile->rect, 0, "strong", both);
  } else {
    draw_line (page, &tile->rect, 0, tile->depth == 0 ? "strong" : "", name);
    draw_line (page, &tile->rect, 1, "faint", size);
  }
  g_string_append (page, "</g>");
}

void
svl_report_draw_treemap (GString *page,
                         const char *title,
                         const SvlWeightTree *tree,
                         SvlNameItemFunc dup_name,
                         gconstpointer data)
{
  g_autoptr (GArray) tiles =
    svl_treemap_lay_out (tree, svl_treemap_follow_chain (tree, 0),
                         &(SvlTreemapFrame){ MAP_WIDTH, MAP_HEIGHT, LINE_HEIGHT + 2, 3 });
  g_autofree guint *hues = g_new (guint, tiles->len + 1);
  guint n_outer = 0;

  begin_picture (page, title, &(SvlRect){ 0, 0, MAP_WIDTH, MAP_HEIGHT });
  for (guint i = 0; i < tiles->len; i++) {
    const SvlTile *tile = &g_array_index (tiles, SvlTile, i);
    g_autofree char *name = tile->is_rest ? g_strdup (_ ("Other"))
                                          : dup_name (data, tile->outer_item);

    hues[i] = tile->parent != SVL_NO_TILE ? hues[tile->parent]
              : tile->is_rest             ? SVL_REPORT_N_HUES
                                          : n_outer++ % SVL_REPORT_N_HUES;
    draw_tile (page, tile, hues[i], name);
  }
  g_string_append (page, "</svg>\n");
}

static guint
get_hue (const SvlDiagramBox *box)
{
  return box->hue == SVL_NO_INDEX ? SVL_REPORT_N_HUES : box->hue % SVL_REPORT_N_HUES;
}

static void
draw_arrow (GString *page, const SvlDiagram *diagram, guint index)
{
  const SvlGraphEdge *edge = svl_graph_get_edge (diagram->graph, index);
  guint32 count = g_array_index (diagram->counts, guint32, index);
  g_autofree char *number = svl_format_count (count);
  SvlPoint tip = edge->points[edge->n_points - 1];
  SvlPoint before = edge->points[edge->n_points - 2];

  g_string_append_printf (page, "<g class=\"arrow h%u\">",
                          get_hue (svl_diagram_get_box (diagram, edge->from)));
  svl_html_add_printf (page, "title", "%s → %s: %s",
                       svl_diagram_get_box (diagram, edge->from)->title,
                       svl_diagram_get_box (diagram, edge->to)->title, number);
  g_string_append_printf (page, "<path stroke-width=\"%.0f\" d=\"", 1 + 0.7 * log10 (count));
  for (guint i = 0; i < edge->n_points; i++)
    g_string_append_printf (page, "%s%.0f %.0f ",
                            i == 0   ? "M"
                            : i == 1 ? "C"
                                     : "",
                            edge->points[i].x, edge->points[i].y);
  g_string_append_printf (page,
                          "\"/><polygon points=\"2,0 -10,5 -10,-5\" "
                          "transform=\"translate(%.0f %.0f) rotate(%.0f)\"/></g>\n",
                          tip.x, tip.y, atan2 (tip.y - before.y, tip.x - before.x) * 180 / G_PI);
}

void
svl_report_draw_diagram (GString *page, const char *title, const SvlDiagram *diagram)
{
  const SvlGraph *graph = diagram->graph;

  begin_picture (
    page, title,
    &(SvlRect){ -MARGIN, -MARGIN, graph->width + 2 * MARGIN, graph->height + 2 * MARGIN });
  for (guint i = 0; i < graph->edges->len; i++)
    draw_arrow (page, diagram, i);
  for (guint i = 0; i < graph->nodes->len; i++) {
    const SvlDiagramBox *box = svl_diagram_get_box (diagram, i);
    const SvlRect *rect = svl_graph_get_node (graph, i);
    SvlRect inside = { rect->x + PADDING, rect->y + PADDING, rect->width - PADDING, rect->height };

    g_string_append_printf (page, "<g class=\"box h%u\">", get_hue (box));
    svl_html_add (page, "title", box->title);
    draw_rect (page, rect, 9);
    draw_line (page, &inside, 0, "strong", box->title);
    draw_line (page, &inside, 1, "faint", box->subtitle);
    g_string_append (page, "</g>");
  }
  g_string_append (page, "</svg>\n");
}
