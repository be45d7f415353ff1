#include "travel/scene-map.h"

#include <glib/gi18n.h>

#include "travel/map-painter.h"
#include "widgets/cell.h"

#define FOUND_ZOOM 0.7

struct _SvlSceneMap {
  SvlScenesPane parent_instance;

  SvlCanvas *canvas;
  GtkSearchBar *search_bar;
  GtkEditable *search;
  GtkLabel *match_count;
  SvlMapPicture picture;
};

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

  svl_canvas_select (self->canvas, self->picture.map && selected
                                     ? svl_world_find_index (self->picture.map->world, selected->id)
                                     : SVL_NO_SCENE);
}

/* Returns how many scenes match. */
static guint
find_matches (SvlSceneMap *self)
{
  g_autofree char *sought = g_utf8_casefold (gtk_editable_get_text (self->search), -1);
  guint count = 0;

  g_clear_pointer (&self->picture.matches, g_free);
  if (self->picture.map && *sought) {
    self->picture.matches = g_new (gboolean, self->picture.map->world->scenes->len + 1);
    for (guint i = 0; i < self->picture.map->world->scenes->len; i++) {
      g_autofree char *valid =
        g_utf8_make_valid (svl_world_get_scene (self->picture.map->world, i)->id, -1);
      g_autofree char *id = g_utf8_casefold (valid, -1);

      self->picture.matches[i] = strstr (id, sought) != NULL;
      count += (guint) self->picture.matches[i];
    }
  }
  gtk_widget_queue_draw (GTK_WIDGET (self->canvas));
  return count;
}

/* Selects the first match from the node @first on, going round. */
static void
show_match (SvlSceneMap *self, guint first)
{
  guint count = find_matches (self);
  guint node = first;
  guint place = 0;
  g_autofree char *text = NULL;

  gtk_label_set_text (self->match_count, self->picture.matches ? _ ("No scene") : "");
  if (count == 0)
    return;

  while (!self->picture.matches[node % self->picture.map->world->scenes->len])
    node++;
  node %= self->picture.map->world->scenes->len;
  for (guint i = 0; i <= node; i++)
    place += (guint) self->picture.matches[i];

  text = g_strdup_printf (_ ("%'u of %'u"), place, count);
  gtk_label_set_text (self->match_count, text);
  svl_journey_select (svl_scenes_pane_get_journey (self),
                      svl_world_get_scene (self->picture.map->world, node)->id);
  svl_canvas_reveal (self->canvas, node, count == 1 ? FOUND_ZOOM : SVL_READABLE_ZOOM);
}

static void
on_search_changed (SvlSceneMap *self)
{
  show_match (self, 0);
}

static void
on_next_match (SvlSceneMap *self)
{
  const SvlScene *selected =
    self->picture.map ? svl_journey_get_selection (svl_scenes_pane_get_journey (self)) : NULL;

  show_match (self, selected ? selected->index + 1 : 0);
}

static void
on_search_toggled (SvlSceneMap *self)
{
  if (!gtk_search_bar_get_search_mode (self->search_bar))
    gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

void
svl_scene_map_start_search (SvlSceneMap *self)
{
  gtk_search_bar_set_search_mode (self->search_bar, TRUE);
  gtk_editable_select_region (self->search, 0, -1);
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

static void
set_map (SvlSceneMap *self, SvlWorldMap *map)
{
  svl_canvas_set_graph (self->canvas, map ? map->graph : NULL);
  g_clear_pointer (&self->picture.map, svl_world_map_free);
  self->picture.map = map;
  find_matches (self);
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
  SvlSceneMap *self = owner;
  gboolean is_first = !self->picture.map;

  set_map (self, map);
  show_selection (self);

  /* A world too large to be read whole opens where the player is. */
  if (is_first && map)
    svl_canvas_reveal (self->canvas, svl_map_picture_find_visited (&self->picture, 0),
                       SVL_READABLE_ZOOM);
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

  self->picture.line_height = svl_measure_line_height (GTK_WIDGET (self));
  *request = (Request){ svl_world_ref (svl_journey_get_world (journey)),
                        svl_journey_get_options (journey)->platform, self->picture.line_height };
  svl_jobs_start (svl_session_get_jobs (svl_scenes_pane_get_session (self)), &layout_job, self,
                  _ ("Laying out the map…"), request);
}

static void
svl_scene_map_update (SvlScenesPane *pane, SvlJourneyChange change)
{
  SvlSceneMap *self = SVL_SCENE_MAP (pane);
  SvlJourney *journey = svl_scenes_pane_get_journey (self);

  self->picture.outcome = svl_scenes_pane_get_outcome (self);
  self->picture.moment = svl_scenes_pane_get_moment (self);
  if (change & SVL_JOURNEY_OPENED) {
    set_map (self, NULL);
    svl_canvas_fit (self->canvas);
  }
  if (change & SVL_JOURNEY_WORLD)
    start_layout (self, journey);
  else if (change & SVL_JOURNEY_MOMENT && self->picture.map && !svl_journey_get_editing (journey))
    svl_canvas_reveal (self->canvas, svl_map_picture_find_visited (&self->picture, 0), 0);

  svl_canvas_set_single_click (self->canvas, !svl_journey_get_editing (journey));
  show_selection (self);
}

static void
on_selected (SvlSceneMap *self, guint node)
{
  svl_journey_select (svl_scenes_pane_get_journey (self),
                      svl_world_get_scene (self->picture.map->world, node)->id);
}

static void
on_activated (SvlSceneMap *self, guint node)
{
  svl_journey_travel_to (svl_scenes_pane_get_journey (self),
                         svl_world_get_scene (self->picture.map->world, node)->id);
}

static void
svl_scene_map_finalize (GObject *object)
{
  g_clear_pointer (&SVL_SCENE_MAP (object)->picture.map, svl_world_map_free);
  g_free (SVL_SCENE_MAP (object)->picture.matches);
  G_OBJECT_CLASS (svl_scene_map_parent_class)->finalize (object);
}

static void
svl_scene_map_class_init (SvlSceneMapClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_scene_map_finalize;
  SVL_SCENES_PANE_CLASS (klass)->update = svl_scene_map_update;

  g_type_ensure (SVL_TYPE_CANVAS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/travel/scene-map.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlSceneMap, canvas);
  gtk_widget_class_bind_template_child (widget_class, SvlSceneMap, search_bar);
  gtk_widget_class_bind_template_child (widget_class, SvlSceneMap, search);
  gtk_widget_class_bind_template_child (widget_class, SvlSceneMap, match_count);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_next_match);
  gtk_widget_class_bind_template_callback (widget_class, on_search_toggled);
}

static void
svl_scene_map_init (SvlSceneMap *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  svl_canvas_set_painter (self->canvas, _ ("Map of the scenes"), &svl_map_painter, &self->picture);
  gtk_search_bar_connect_entry (self->search_bar, self->search);
}
