#include "game.h"

static SvlSceneProgress
load_scene (const char *scene, gpointer data, GError **error)
{
  Game *game = data;

  g_hash_table_insert (game->levels, g_strdup (scene), level_new (scene));
  return SVL_SCENE_DONE;
}

static void
unload_scene (const char *scene, gpointer data)
{
  g_hash_table_remove (((Game *) data)->levels, scene);
}

/* A scene has been loaded, and is about to be entered. */
static void
restore_level (const char *scene, gpointer data)
{
  Game *game = data;

  level_place_chests (game, scene);
  if (!svl_store_was_visited (game->store, scene))
    level_spawn_creatures (game, scene);
  g_ptr_array_add (game->level_loads,
                   svl_load_new_for_level (game->store, scene, &game->load_options));
}

/* The manager asks once a frame, and holds the switch back until every level is restored. */
static gboolean
are_levels_restored (const char *scene, gpointer data)
{
  GPtrArray *loads = ((Game *) data)->level_loads;
  g_autoptr (GError) error = NULL;

  if (loads->len > 0 && svl_load_step (loads->pdata[0], &error) != SVL_STATUS_RUNNING)
    g_ptr_array_remove_index (loads, 0);
  if (error)
    g_warning ("%s", error->message);
  return loads->len == 0;
}

static void
capture_level (const char *scene, gpointer data)
{
  svl_store_evict_level (((Game *) data)->store, scene);
}

gboolean
game_start_scenes (Game *game, const char *world_path, GError **error)
{
  static const SvlSceneCallbacks callbacks = { .load = load_scene, .unload = unload_scene };
  static const SvlSceneObserver observer = {
    .restore = restore_level,
    .is_ready = are_levels_restored,
    .capture = capture_level,
  };
  SvlSceneOptions options = { .platform = "Handheld",
                              .policy = SVL_POLICY_FREQUENT,
                              .trace = game->trace };
  g_autoptr (SvlWorld) world = svl_world_new_from_file (world_path, error);

  game->scenes = world ? svl_scene_manager_new (world, &options, &callbacks, game, error) : NULL;
  if (game->scenes)
    svl_scene_manager_add_observer (game->scenes, &observer, game);
  return game->scenes != NULL;
}
