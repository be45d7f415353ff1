#include "scenes/scene-map-private.h"

#include <glib/gi18n.h>

#include "widgets/cell.h"

G_DEFINE_FINAL_TYPE (SvlSceneMap, svl_scene_map, SVL_TYPE_SCENES_PANE)

typedef struct {
  SvlWorld *world;
  const SvlPlatform *platform;
  double line_height;
} Request;

static void
show_selection (SvlSceneMap *self)
{
  const SvlScene *selected = svl_journey_get_selection (svl_scenes_pane_get_journey (self));

  svl_canvas_select (self->canvas, self->map && selected
                                     ? svl_world_find_index (self->map->world, selected->id)
                                     : SVL_NO_SCENE);
}

static void
set_map (SvlSceneMap *self, SvlWorldMap *map)
{
  svl_canvas_set_graph (self->canvas, map ? map->graph : NULL);
  g_clear_pointer (&self->map, svl_world_map_free);
  self->map = map;
}

static gpointer
lay_out (gpointer input, const SvlProgress *progress, GError **error)
{
  Request *request = input;

  return svl_world_map_new (request->world, request->platform, request->line_height,
                            progress->cancellable, error);
}

static void
on_laid_out (gpointer owner, gpointer input, gpointer map, const GError *error)
{
  set_map (owner, map);
  show_selection (owner);
}

static void
request_free (gpointer request)
{
  svl_world_unref (((Request *) request)->world);
  g_free (request);
}

static const SvlJobType layout_job = {
  .run = lay_out,
  .done = on_laid_out,
  .free_input = request_free,
  .free_result = (GDestroyNotify) svl_world_map_free,
};

static void
start_layout (SvlSceneMap *self, SvlJourney *journey)
{
  Request *request = g_new (Request, 1);

  self->line_height = svl_measure_line_height (GTK_WIDGET (self));
  *request = (Request){ svl_world_ref (svl_journey_get_world (journey)),
                        svl_journey_get_options (journey)->platform, self->line_height };
  svl_jobs_start (svl_session_get_jobs (svl_scenes_pane_get_session (self)), &layout_job, self,
                  _ ("Laying out the map…"), request);
}

static void
svl_scene_map_update (SvlScenesPane *pane, SvlJourneyChange change)
{
  SvlSceneMap *self = SVL_SCENE_MAP (pane);
  SvlJourney *journey = svl_scenes_pane_get_journey (self);
  guint n_steps = svl_scenes_pane_get_moment (self)->n_steps;

  if (change & SVL_JOURNEY_OPENED) {
    set_map (self, NULL);
    svl_canvas_fit (self->canvas);
  }
  if (change & SVL_JOURNEY_WORLD)
    start_layout (self, journey);
  if (change == SVL_JOURNEY_MOMENT && self->map && n_steps > 0)
    svl_canvas_reveal (self->canvas, svl_scene_map_find_node_of_step (self, n_steps - 1), 0);

  svl_canvas_set_single_click (self->canvas, !svl_journey_get_editing (journey));
  show_selection (self);
}

static void
on_selected (SvlSceneMap *self, guint node)
{
  svl_journey_select (svl_scenes_pane_get_journey (self),
                      svl_world_get_scene (self->map->world, node)->id);
}

static void
on_activated (SvlSceneMap *self, guint node)
{
  svl_journey_travel_to (svl_scenes_pane_get_journey (self),
                         svl_world_get_scene (self->map->world, node)->id);
}

static void
svl_scene_map_finalize (GObject *object)
{
  g_clear_pointer (&SVL_SCENE_MAP (object)->map, svl_world_map_free);
  G_OBJECT_CLASS (svl_scene_map_parent_class)->finalize (object);
}

static void
svl_scene_map_class_init (SvlSceneMapClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_scene_map_finalize;
  SVL_SCENES_PANE_CLASS (klass)->update = svl_scene_map_update;
}

static void
svl_scene_map_init (SvlSceneMap *self)
{
  self->canvas = g_object_new (SVL_TYPE_CANVAS, NULL);
  svl_canvas_set_painter (self->canvas, _ ("Map of the scenes"), &svl_scene_map_painter, self);
  g_signal_connect_swapped (self->canvas, "node-selected", G_CALLBACK (on_selected), self);
  g_signal_connect_swapped (self->canvas, "node-activated", G_CALLBACK (on_activated), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->canvas));
}
