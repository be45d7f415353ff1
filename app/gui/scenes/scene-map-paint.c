#include "scenes/scene-map-private.h"

#include <glib/gi18n.h>

#include "inspect/travel/explain.h"
#include "scenes/roles.h"
#include "widgets/drawing.h"

#define LEAST_TEXT_SIZE 0.7

/* The letters themselves take up about this much of a line. */
#define LEAST_LINES 0.75

/* Below this, corners, dashes and arrowheads are too small to be worth their time. */
#define DETAIL_ZOOM 0.3

static const SvlScene *
get_scene (SvlSceneMap *self, guint node)
{
  return svl_world_get_scene (self->map->world, node);
}

static gboolean
was_just_evicted (SvlSceneMap *self, guint scene)
{
  const SvlTravelStep *step = svl_scenes_pane_get_step (self);

  for (guint i = 0; step && i < step->n_evictions; i++)
    if (svl_run_get_eviction (svl_scenes_pane_get_run (self), step, i)->victim.scene == scene)
      return TRUE;
  return FALSE;
}

static void
draw_edge (gpointer data, const SvlCanvasFrame *frame, guint index)
{
  SvlSceneMap *self = data;
  const SvlGraphEdge *edge = svl_graph_get_edge (self->map->graph, index);
  const SvlMapLink *link = &g_array_index (self->map->links, SvlMapLink, index);
  gboolean is_lit = edge->from == frame->hovered || edge->to == frame->hovered;
  GdkRGBA color = svl_color_mix (frame->palette.grid, frame->palette.text, is_lit ? 0.9 : 0.25);
  SvlPoint end = edge->points[edge->n_points - 1];

  gdk_cairo_set_source_rgba (frame->cr, &color);
  cairo_set_line_width (frame->cr, MAX (1.5, 0.8 / frame->zoom));
  svl_set_dashed (frame->cr, link->is_weak && frame->zoom >= DETAIL_ZOOM ? 4 : 0);
  svl_draw_edge_path (frame->cr, edge);
  cairo_stroke (frame->cr);
  svl_set_dashed (frame->cr, 0);
  if (!link->is_two_way && frame->zoom >= DETAIL_ZOOM)
    svl_draw_arrowhead (frame->cr, edge->points[edge->n_points - 2], end, 10);
}

/* Text shrinks less than its node does, and loses its caption when there is no room for that. */
static void
draw_labels (SvlSceneMap *self,
             const SvlCanvasFrame *frame,
             guint node,
             const SvlRoleColors *colors,
             const char *caption)
{
  const SvlRect *box = svl_graph_get_node (self->map->graph, node);
  double scale = MAX (LEAST_TEXT_SIZE / frame->zoom, 1);
  double lines = box->height / scale / self->line_height;
  double shift = lines >= 1.7 ? self->line_height * 0.41 : 0;
  SvlRect line = { 2 - box->width / scale / 2, -shift, box->width / scale - 4, 0 };

  if (lines < LEAST_LINES)
    return;

  cairo_save (frame->cr);
  cairo_translate (frame->cr, box->x + box->width / 2, box->y + box->height / 2);
  cairo_scale (frame->cr, scale, scale);
  gdk_cairo_set_source_rgba (frame->cr, &colors->text);
  svl_draw_text (frame->cr, frame->layout, self->map->labels[node], line,
                 SVL_TEXT_KEEP_ENDS | SVL_TEXT_BOLD | SVL_TEXT_CENTRED);

  line.y = shift;
  gdk_cairo_set_source_rgba (frame->cr, &colors->dim_text);
  if (shift > 0)
    svl_draw_text (frame->cr, frame->layout, caption, line, SVL_TEXT_SMALL | SVL_TEXT_CENTRED);
  cairo_restore (frame->cr);
}

static void
draw_node (gpointer data, const SvlCanvasFrame *frame, guint node)
{
  SvlSceneMap *self = data;
  const SvlOutcome *outcome = svl_scenes_pane_get_outcome (self);
  const SvlMoment *moment = svl_scenes_pane_get_moment (self);
  guint scene = svl_world_find_index (outcome->run->world, get_scene (self, node)->id);
  SvlSceneRole role = scene == SVL_NO_SCENE ? SVL_ROLE_UNLOADED : moment->roles[scene];
  SvlRoleColors colors = svl_get_role_colors (&frame->palette, role);
  gboolean is_evicted = role == SVL_ROLE_UNLOADED && was_just_evicted (self, scene);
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
  if (node == frame->hovered)
    colors.fill = svl_color_mix (colors.fill, frame->palette.text, 0.08);

  svl_draw_rounded_path (frame->cr, svl_graph_get_node (self->map->graph, node),
                         frame->zoom >= DETAIL_ZOOM ? 8 : 0);
  gdk_cairo_set_source_rgba (frame->cr, &colors.fill);
  cairo_fill_preserve (frame->cr);
  gdk_cairo_set_source_rgba (frame->cr, &colors.border);
  cairo_set_line_width (frame->cr, (is_evicted || is_next ? 2 : 1) * MAX (1.2, 1 / frame->zoom));
  svl_set_dashed (frame->cr, is_evicted || role == SVL_ROLE_PRELOADING ? 5 : 0);
  cairo_stroke (frame->cr);
  svl_set_dashed (frame->cr, 0);

  draw_labels (self, frame, node, &colors, caption);
}

guint
svl_scene_map_find_node_of_step (SvlSceneMap *self, guint step)
{
  const SvlRun *run = svl_scenes_pane_get_run (self);

  return svl_world_find_index (self->map->world,
                               svl_run_get_id (run, svl_run_get_step (run, step)->scene));
}

/* The last move, dashed if it took no door. */
static void
draw_move (SvlSceneMap *self, const SvlCanvasFrame *frame)
{
  guint n_steps = svl_scenes_pane_get_moment (self)->n_steps;
  guint from = n_steps >= 2 ? svl_scene_map_find_node_of_step (self, n_steps - 2) : SVL_NO_SCENE;
  guint to = n_steps >= 2 ? svl_scene_map_find_node_of_step (self, n_steps - 1) : SVL_NO_SCENE;
  double width = MAX (2.5, 1.5 / frame->zoom);
  SvlPoint start, end;

  if (from == SVL_NO_SCENE || to == SVL_NO_SCENE || from == to)
    return;

  start = svl_graph_find_border (svl_graph_get_node (self->map->graph, from),
                                 svl_graph_get_node (self->map->graph, to));
  end = svl_graph_find_border (svl_graph_get_node (self->map->graph, to),
                               svl_graph_get_node (self->map->graph, from));
  gdk_cairo_set_source_rgba (frame->cr, &frame->palette.series[0]);
  cairo_set_line_width (frame->cr, width);
  svl_set_dashed (
    frame->cr, svl_scene_find_door (get_scene (self, from), get_scene (self, to)) ? 0 : 2 * width);
  cairo_move_to (frame->cr, start.x, start.y);
  cairo_line_to (frame->cr, end.x, end.y);
  cairo_stroke (frame->cr);
  svl_set_dashed (frame->cr, 0);
  svl_draw_arrowhead (frame->cr, start, end, 5.5 * width);
}

/* Names the current scene when its node is too small to. */
static void
draw_callout (SvlSceneMap *self, const SvlCanvasFrame *frame, guint node)
{
  const SvlRect *box = svl_graph_get_node (self->map->graph, node);
  SvlRoleColors colors = svl_get_role_colors (&frame->palette, SVL_ROLE_CURRENT);
  SvlTextStyle style = SVL_TEXT_BOLD | SVL_TEXT_SMALL | SVL_TEXT_CENTRED;
  double width = svl_measure_text (frame->layout, self->map->labels[node], style) + 12;
  SvlRect pill = { -width / 2, -self->line_height / 2, width, self->line_height };

  if (box->height * frame->zoom >= self->line_height * LEAST_TEXT_SIZE * LEAST_LINES)
    return;

  cairo_save (frame->cr);
  cairo_translate (frame->cr, box->x + box->width / 2, box->y + box->height / 2);
  cairo_scale (frame->cr, 1 / frame->zoom, 1 / frame->zoom);
  svl_draw_rounded_path (frame->cr, &pill, 6);
  gdk_cairo_set_source_rgba (frame->cr, &colors.fill);
  cairo_fill (frame->cr);
  gdk_cairo_set_source_rgba (frame->cr, &colors.text);
  svl_draw_text (frame->cr, frame->layout, self->map->labels[node], pill, style);
  cairo_restore (frame->cr);
}

static void
draw_above (gpointer self, const SvlCanvasFrame *frame)
{
  guint n_steps = svl_scenes_pane_get_moment (self)->n_steps;
  guint current = n_steps > 0 ? svl_scene_map_find_node_of_step (self, n_steps - 1) : SVL_NO_SCENE;

  draw_move (self, frame);
  if (current != SVL_NO_SCENE)
    draw_callout (self, frame, current);
}

static char *
dup_description (gpointer data, guint node)
{
  SvlSceneMap *self = data;
  const SvlOutcome *outcome = svl_scenes_pane_get_outcome (self);
  const char *id = get_scene (self, node)->id;
  guint scene = svl_world_find_index (outcome->run->world, id);
  g_autofree char *size = NULL;

  if (scene == SVL_NO_SCENE)
    return g_strdup (id);

  size = g_format_size (outcome->weights[scene].bytes);
  return g_strdup_printf ("%s\n%s · %s · %s", id,
                          svl_describe_role (svl_scenes_pane_get_moment (self)->roles[scene]), size,
                          svl_describe_weight_source (outcome->weights[scene].source));
}

const SvlCanvasPainter svl_scene_map_painter = { draw_edge, draw_node, draw_above,
                                                 dup_description };
