#include "inspect/travel/world-map.h"

#include <math.h>

#include "inspect/travel/labels.h"
#include "inspect/travel/weights.h"

/* In lines of text. */
#define LEAST_HEIGHT 2.6
#define MOST_HEIGHT 3.6
#define CHARACTER_WIDTH 0.8

/* All nodes have one shape, so that areas compare. Long names make it wider. */
#define LEAST_ASPECT 3.2
#define MOST_ASPECT 5.0

/* Graphviz makes a round map, and a window has room for a wide one. So the nodes are laid out this
 * much narrower than they are, and the whole is then stretched. */
#define STRETCH 3.0

static double
choose_aspect (const SvlWorldMap *map)
{
  double characters = 0;

  for (GStrv label = map->labels; *label; label++)
    characters = MAX (characters, (double) g_utf8_strlen (*label, -1));
  return CLAMP (characters * CHARACTER_WIDTH / LEAST_HEIGHT, LEAST_ASPECT, MOST_ASPECT);
}

static void
add_nodes (SvlWorldMap *map, const SvlPlatform *platform, double line_height)
{
  g_autofree SvlSceneWeight *weights = svl_world_weigh_scenes (map->world, platform);
  double aspect = choose_aspect (map);
  guint64 heaviest = 1;

  for (guint i = 0; i < map->world->scenes->len; i++)
    heaviest = MAX (heaviest, weights[i].bytes);

  for (guint i = 0; i < map->world->scenes->len; i++) {
    double lines =
      MAX (MOST_HEIGHT * sqrt ((double) weights[i].bytes / (double) heaviest), LEAST_HEIGHT);

    svl_graph_add_node (map->graph, round (lines * line_height * aspect) / STRETCH,
                        round (lines * line_height));
  }
}

static void
add_links (SvlWorldMap *map, const SvlScene *scene)
{
  for (guint i = 0; i < scene->doors->len; i++) {
    const SvlDoor *door = svl_scene_get_door (scene, i);
    const SvlDoor *back = svl_scene_find_door (door->target, scene);
    SvlMapLink link = { back != NULL,
                        (door->flags & (back ? back : door)->flags & SVL_DOOR_WEAK) != 0 };

    if (!back || scene->index < door->target->index) {
      svl_graph_add_edge (map->graph, scene->index, door->target->index);
      g_array_append_val (map->links, link);
    }
  }
}

static void
stretch (SvlGraph *graph)
{
  for (guint i = 0; i < graph->nodes->len; i++) {
    svl_graph_get_node (graph, i)->x *= STRETCH;
    svl_graph_get_node (graph, i)->width *= STRETCH;
  }
  for (guint i = 0; i < graph->edges->len; i++) {
    SvlGraphEdge *edge = svl_graph_get_edge (graph, i);

    for (guint j = 0; j < edge->n_points; j++)
      edge->points[j].x *= STRETCH;
  }
  graph->width *= STRETCH;
}

SvlWorldMap *
svl_world_map_new (SvlWorld *world,
                   const SvlPlatform *platform,
                   double line_height,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (SvlWorldMap) map = g_new0 (SvlWorldMap, 1);

  map->world = svl_world_ref (world);
  map->labels = svl_world_dup_labels (world);
  map->graph = svl_graph_new ();
  map->links = g_array_new (FALSE, FALSE, sizeof (SvlMapLink));
  add_nodes (map, platform, line_height);
  for (guint i = 0; i < world->scenes->len; i++)
    add_links (map, svl_world_get_scene (world, i));

  if (!svl_graph_lay_out (map->graph, SVL_GRAPH_MAP, cancellable, error))
    return NULL;

  stretch (map->graph);
  return g_steal_pointer (&map);
}

void
svl_world_map_free (SvlWorldMap *map)
{
  svl_world_unref (map->world);
  g_strfreev (map->labels);
  svl_graph_free (map->graph);
  g_array_unref (map->links);
  g_free (map);
}
