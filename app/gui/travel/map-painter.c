#include "travel/map-painter.h"

#include <glib/gi18n.h>

#include "inspect/travel/explain.h"
#include "travel/roles.h"
#include "widgets/drawing.h"

#define LEAST_TEXT_SIZE 0.7

/* The letters themselves take up about this much of a line. */
#define LEAST_LINES 0.75

/* Below this, corners, dashes and arrowheads are too small to be worth their time. */
#define DETAIL_ZOOM 0.3

static const SvlScene *
get_scene (const SvlMapPicture *picture, guint node)
{
  return svl_world_get_scene (picture->map->world, node);
}

static gboolean
was_just_evicted (const SvlMapPicture *picture, guint scene)
{
  const SvlTravelStep *step = svl_run_get_last_step (picture->outcome->run, picture->moment);

  for (guint i = 0; step && i < step->n_evictions; i++)
    if (svl_run_get_eviction (picture->outcome->run, step, i)->victim.scene == scene)
      return TRUE;
  return FALSE;
}

static void
stroke_edge (const SvlMapPicture *picture, const SvlCanvasFrame *frame, guint index, GdkRGBA color)
{
  const SvlGraphEdge *edge = svl_graph_get_edge (picture->map->graph, index);
  const SvlMapLink *link = &g_array_index (picture->map->links, SvlMapLink, index);
  SvlPoint end = edge->points[edge->n_points - 1];

  gdk_cairo_set_source_rgba (frame->cr, &color);
  cairo_set_line_width (frame->cr, MAX (1.5, 0.8 / frame->zoom));
  svl_set_dashed (frame->cr, link->is_weak && frame->zoom >= DETAIL_ZOOM ? 4 : 0);
  svl_draw_edge_path (frame->cr, edge);
  cairo_stroke (frame->cr);
  svl_set_dashed (frame->cr, 0);
  if (!link->is_two_way && frame->zoom >= DETAIL_ZOOM)
    svl_draw_arrowhead (frame->cr, edge->points[edge->n_points - 2], end,
                        MAX (10, 5.5 / frame->zoom));
}

/* The many doors of a menu would hide all others, so they show only when one end is pointed at. */
static void
draw_edge (gpointer data, const SvlCanvasFrame *frame, guint index)
{
  const SvlMapPicture *picture = data;

  if (!g_array_index (picture->map->links, SvlMapLink, index).is_minor)
    stroke_edge (
      picture, frame, index,
      svl_color_mix (frame->palette.grid, frame->palette.text, picture->matches ? 0.05 : 0.3));
}

static void
draw_lit_edges (const SvlMapPicture *picture, const SvlCanvasFrame *frame)
{
  guint lit = frame->hovered != SVL_NO_GRAPH_NODE || !picture->map->groups ? frame->hovered
                                                                           : frame->selected;

  for (guint i = 0; i < picture->map->graph->edges->len; i++) {
    const SvlGraphEdge *edge = svl_graph_get_edge (picture->map->graph, i);
    gboolean is_minor = g_array_index (picture->map->links, SvlMapLink, i).is_minor;

    /* Only the pointer brings out all of a menu's. */
    if ((edge->from == lit || edge->to == lit) && (!is_minor || lit == frame->hovered))
      stroke_edge (picture, frame, i,
                   svl_color_mix (frame->palette.grid, frame->palette.text, 0.8));
  }
}

static void
draw_frame (const SvlMapPicture *picture, const SvlCanvasFrame *frame, guint index)
{
  const SvlSceneGroup *group = &g_array_index (picture->map->groups, SvlSceneGroup, index);
  const SvlRect *box = &g_array_index (picture->map->frames, SvlRect, index);
  double scale = MAX (0.8 / frame->zoom, 1);
  SvlRect line = { 6, 0, box->width / scale - 12,
                   MAX (picture->map->title_height / scale, picture->line_height) };
  const char *slash = strrchr (group->title, '/');
  gboolean fits = svl_measure_text (frame->layout, group->title, SVL_TEXT_BOLD) <= line.width;
  GdkRGBA color = svl_color_mix (frame->palette.grid, frame->palette.text, 0.15);

  svl_draw_rounded_path (frame->cr, box, 14);
  gdk_cairo_set_source_rgba (frame->cr, &color);
  cairo_set_line_width (frame->cr, 1 / frame->zoom);
  svl_set_dashed (frame->cr, group->is_aside ? 4 / frame->zoom : 0);
  cairo_stroke (frame->cr);
  svl_set_dashed (frame->cr, 0);

  cairo_save (frame->cr);
  cairo_translate (frame->cr, box->x, box->y);
  cairo_scale (frame->cr, scale, scale);
  gdk_cairo_set_source_rgba (frame->cr, &frame->palette.text);
  if (line.width > picture->line_height)
    svl_draw_text (frame->cr, frame->layout, slash && !fits ? slash + 1 : group->title, line,
                   SVL_TEXT_BOLD);
  cairo_restore (frame->cr);
}

/* In a grid all nodes are one size, so each is filled as far as its weight goes. */
static void
draw_weight (const SvlMapPicture *picture, const SvlCanvasFrame *frame, guint node, GdkRGBA color)
{
  const SvlRect *box = svl_graph_get_node (picture->map->graph, node);
  SvlRect bar = { box->x, box->y, box->width * picture->map->shares[node], box->height };

  color.alpha *= 0.13f;
  gdk_cairo_set_source_rgba (frame->cr, &color);
  svl_draw_rounded_path (frame->cr, &bar, MIN (8, bar.width / 2));
  cairo_fill (frame->cr);
}

/* Text shrinks less than its node does, and loses its caption when there is no room for that. */
static void
draw_labels (const SvlMapPicture *picture,
             const SvlCanvasFrame *frame,
             guint node,
             const SvlRoleColors *colors,
             const char *caption)
{
  const SvlRect *box = svl_graph_get_node (picture->map->graph, node);
  double scale = MAX (LEAST_TEXT_SIZE / frame->zoom, 1);
  double lines = box->height / scale / picture->line_height;
  double shift = lines >= 1.7 ? picture->line_height * 0.41 : 0;
  SvlRect line = { 2 - box->width / scale / 2, -shift, box->width / scale - 4, 0 };

  if (lines < LEAST_LINES)
    return;

  cairo_save (frame->cr);
  cairo_translate (frame->cr, box->x + box->width / 2, box->y + box->height / 2);
  cairo_scale (frame->cr, scale, scale);
  gdk_cairo_set_source_rgba (frame->cr, &colors->text);
  svl_draw_text (frame->cr, frame->layout, picture->map->labels[node], line,
                 SVL_TEXT_KEEP_ENDS | SVL_TEXT_CENTRED | (shift > 0 ? SVL_TEXT_BOLD : 0));

  line.y = shift;
  gdk_cairo_set_source_rgba (frame->cr, &colors->dim_text);
  if (shift > 0)
    svl_draw_text (frame->cr, frame->layout, caption, line, SVL_TEXT_SMALL | SVL_TEXT_CENTRED);
  cairo_restore (frame->cr);
}

static void
draw_node (gpointer data, const SvlCanvasFrame *frame, guint node)
{
  const SvlMapPicture *picture = data;
  const SvlTravelOutcome *outcome = picture->outcome;
  const SvlMoment *moment = picture->moment;
  guint scene = svl_world_find_index (outcome->run->world, get_scene (picture, node)->id);
  SvlSceneRole role = scene == SVL_NO_SCENE ? SVL_ROLE_UNLOADED : moment->roles[scene];
  SvlRoleColors colors = svl_get_role_colors (&frame->palette, role);
  gboolean is_evicted = role == SVL_ROLE_UNLOADED && was_just_evicted (picture, scene);
  gboolean is_next = scene != SVL_NO_SCENE && scene == svl_moment_get_next_victim (moment);
  g_autofree char *size = scene == SVL_NO_SCENE ? g_strdup ("")
                                                : g_format_size (outcome->weights[scene].bytes);
  const char *caption = role == SVL_ROLE_UNLOADED ? size : svl_describe_role (role);

  if (is_evicted) {
    caption = _ ("Evicted");
    colors.border = colors.text = colors.dim_text = frame->palette.error;
  } else if (is_next) {
    caption = _ ("Next to go");
    colors.border = frame->palette.warning;
  }
  if (picture->matches ? !picture->matches[node]
                       : svl_world_map_is_aside (picture->map, node) && role == SVL_ROLE_UNLOADED) {
    colors.text = colors.dim_text =
      svl_color_mix (colors.fill, colors.text, picture->matches ? 0.3 : 0.7);
    colors.border = svl_color_mix (colors.fill, colors.border, 0.5);
  }
  if (node == frame->hovered)
    colors.fill = svl_color_mix (colors.fill, frame->palette.text, 0.08);

  svl_draw_rounded_path (frame->cr, svl_graph_get_node (picture->map->graph, node),
                         frame->zoom >= DETAIL_ZOOM ? 8 : 0);
  gdk_cairo_set_source_rgba (frame->cr, &colors.fill);
  cairo_fill_preserve (frame->cr);
  gdk_cairo_set_source_rgba (frame->cr, &colors.border);
  cairo_set_line_width (frame->cr, (is_evicted || is_next ? 2 : 1) * MAX (1.2, 1 / frame->zoom));
  svl_set_dashed (frame->cr, is_evicted || role == SVL_ROLE_PRELOADING ? 5 : 0);
  cairo_stroke (frame->cr);
  svl_set_dashed (frame->cr, 0);

  if (picture->map->shares)
    draw_weight (picture, frame, node, colors.dim_text);
  draw_labels (picture, frame, node, &colors, caption);
}

guint
svl_map_picture_find_visited (const SvlMapPicture *picture, guint steps_ago)
{
  const SvlRun *run = picture->outcome->run;
  guint n_steps = picture->moment->n_steps;

  if (n_steps <= steps_ago)
    return SVL_NO_SCENE;
  return svl_world_find_index (
    picture->map->world,
    svl_run_get_id (run, svl_run_get_step (run, n_steps - 1 - steps_ago)->scene));
}

/* The last move, dashed if it took no door. */
static void
draw_move (const SvlMapPicture *picture, const SvlCanvasFrame *frame)
{
  guint from = svl_map_picture_find_visited (picture, 1);
  guint to = svl_map_picture_find_visited (picture, 0);
  double width = MAX (2.5, 1.5 / frame->zoom);
  SvlPoint start, end;

  if (from == SVL_NO_SCENE || to == SVL_NO_SCENE || from == to)
    return;

  start = svl_graph_find_border (svl_graph_get_node (picture->map->graph, from),
                                 svl_graph_get_node (picture->map->graph, to));
  end = svl_graph_find_border (svl_graph_get_node (picture->map->graph, to),
                               svl_graph_get_node (picture->map->graph, from));
  gdk_cairo_set_source_rgba (frame->cr, &frame->palette.series[0]);
  cairo_set_line_width (frame->cr, width);
  svl_set_dashed (
    frame->cr,
    svl_scene_find_door (get_scene (picture, from), get_scene (picture, to)) ? 0 : 2 * width);
  cairo_move_to (frame->cr, start.x, start.y);
  cairo_line_to (frame->cr, end.x, end.y);
  cairo_stroke (frame->cr);
  svl_set_dashed (frame->cr, 0);
  svl_draw_arrowhead (frame->cr, start, end, 5.5 * width);
}

/* Names the current scene when its node is too small to. */
static void
draw_callout (const SvlMapPicture *picture, const SvlCanvasFrame *frame, guint node)
{
  const SvlRect *box = svl_graph_get_node (picture->map->graph, node);
  SvlRoleColors colors = svl_get_role_colors (&frame->palette, SVL_ROLE_CURRENT);
  SvlTextStyle style = SVL_TEXT_BOLD | SVL_TEXT_SMALL | SVL_TEXT_CENTRED;
  double width = svl_measure_text (frame->layout, picture->map->labels[node], style) + 12;
  SvlRect pill = { -width / 2, -picture->line_height / 2, width, picture->line_height };

  if (box->height * frame->zoom >= picture->line_height * LEAST_TEXT_SIZE * LEAST_LINES)
    return;

  cairo_save (frame->cr);
  cairo_translate (frame->cr, box->x + box->width / 2, box->y + box->height / 2);
  cairo_scale (frame->cr, 1 / frame->zoom, 1 / frame->zoom);
  svl_draw_rounded_path (frame->cr, &pill, 6);
  gdk_cairo_set_source_rgba (frame->cr, &colors.fill);
  cairo_fill (frame->cr);
  gdk_cairo_set_source_rgba (frame->cr, &colors.text);
  svl_draw_text (frame->cr, frame->layout, picture->map->labels[node], pill, style);
  cairo_restore (frame->cr);
}

static void
draw_above (gpointer data, const SvlCanvasFrame *frame)
{
  const SvlMapPicture *picture = data;
  guint current = svl_map_picture_find_visited (picture, 0);

  for (guint i = 0; picture->map->groups && i < picture->map->groups->len; i++)
    draw_frame (picture, frame, i);
  draw_lit_edges (picture, frame);
  draw_move (picture, frame);
  if (current != SVL_NO_SCENE)
    draw_callout (picture, frame, current);
}

static char *
dup_description (gpointer data, guint node)
{
  const SvlMapPicture *picture = data;
  const SvlTravelOutcome *outcome = picture->outcome;
  const char *id = get_scene (picture, node)->id;
  guint scene = svl_world_find_index (outcome->run->world, id);
  g_autofree char *size = NULL;

  if (scene == SVL_NO_SCENE)
    return g_strdup (id);

  size = g_format_size (outcome->weights[scene].bytes);
  return g_strdup_printf ("%s\n%s · %s · %s", id, svl_describe_role (picture->moment->roles[scene]),
                          size, svl_describe_weight_source (outcome->weights[scene].source));
}

const SvlCanvasPainter svl_map_painter = { draw_edge, draw_node, draw_above, dup_description };
