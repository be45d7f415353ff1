#include <saveloupe/saveloupe.h>

#include "inspect/travel/route.h"
#include "support/scratch.h"
#include "support/worlds.h"

#define N_OBJECTS 3

static const char world_text[] =
  "<world><platform name='big' budget='350MB'/><platform name='small' budget='100MB'/>"
  "<asset id='tiles' weight='50MB'/>"
  "<scene id='a' weight='100MB'><uses asset='tiles'/><neighbour scene='b'/><neighbour scene='c'/></scene>"
  "<scene id='b' weight='100MB'><uses asset='tiles'/><on platform='small' weight='10MB'/></scene>"
  "<scene id='c' weight='100MB'/><scene id='d' weight='100MB'/></world>";

/* A game that writes down each call. Only scene a has objects. */
typedef struct {
  SvlWorld *world;
  SvlSceneManager *manager;
  GString *log;
  gboolean loads_hang;
  gboolean observer_hangs;
  const char *broken_scene;
  gboolean objects[N_OBJECTS];
} Game;

#define DEFINE_LOGGER(name)                                                                        \
  static void name (const char *id, gpointer game)                                                 \
  {                                                                                                \
    g_string_append_printf (((Game *) game)->log, #name " %s, ", id);                              \
  }

DEFINE_LOGGER (unload)
DEFINE_LOGGER (enable)
DEFINE_LOGGER (disable)
DEFINE_LOGGER (take)
DEFINE_LOGGER (drop)
DEFINE_LOGGER (restore)
DEFINE_LOGGER (capture)

static SvlSceneProgress
load (const char *id, gpointer data, GError **error)
{
  Game *game = data;

  if (game->loads_hang)
    return SVL_SCENE_PENDING;
  if (g_strcmp0 (id, game->broken_scene) == 0) {
    g_set_error_literal (error, G_FILE_ERROR, G_FILE_ERROR_IO, "scratched disc");
    return SVL_SCENE_FAILED;
  }
  g_string_append_printf (game->log, "load %s, ", id);
  return SVL_SCENE_DONE;
}

static gboolean
is_ready (const char *id, gpointer game)
{
  return !((Game *) game)->observer_hangs;
}

static void
preload_failed (const char *id, const GError *error, gpointer game)
{
  g_string_append_printf (((Game *) game)->log, "%s in %s, ", error->message, id);
}

static void
list_objects (const char *id, GPtrArray *objects, gpointer game)
{
  for (guint i = 0; *id == 'a' && i < N_OBJECTS; i++)
    g_ptr_array_add (objects, &((Game *) game)->objects[i]);
}

static gboolean
is_object_on (gpointer object, gpointer game)
{
  return *(gboolean *) object;
}

static void
set_object_on (gpointer object, gboolean on, gpointer game)
{
  *(gboolean *) object = on;
}

static const SvlSceneCallbacks callbacks = { load, unload,       enable,       disable,      take,
                                             drop, list_objects, is_object_on, set_object_on };

static void
start_with (Game *game, SvlSceneOptions options, const SvlSceneCallbacks *functions)
{
  const SvlSceneObserver observer = { restore, capture, is_ready,
                                      .preload_failed = preload_failed };

  game->manager = svl_scene_manager_new (game->world, &options, functions, game, NULL);
  svl_scene_manager_add_observer (game->manager, &observer, game);
}

static void
start (Game *game, SvlSceneOptions options)
{
  start_with (game, options, &callbacks);
}

/* Makes a switch for each letter of @ids. The log is left with that of the last. */
static void
travel (Game *game, const char *ids)
{
  for (; *ids; ids++) {
    g_string_truncate (game->log, 0);
    g_assert_true (svl_scene_manager_switch_to (game->manager, (char[]){ *ids, 0 }, NULL));
    g_assert_cmpint (svl_scene_manager_step (game->manager, NULL), ==, SVL_SCENE_DONE);
  }
}

static void
assert_step (Game *game, SvlSceneProgress progress, const char *log)
{
  g_string_truncate (game->log, 0);
  g_assert_cmpint (svl_scene_manager_step (game->manager, NULL), ==, progress);
  g_assert_cmpstr (game->log->str, ==, log);
}

static void
test_old_scene_runs_until_the_new_one_is_ready (Game *game, gconstpointer data)
{
  g_autoptr (GError) error = NULL;

  start (game, (SvlSceneOptions){ 0 });
  travel (game, "a");
  game->loads_hang = game->observer_hangs = TRUE;
  svl_scene_manager_switch_to (game->manager, "b", NULL);
  assert_step (game, SVL_SCENE_PENDING, "");
  game->loads_hang = FALSE;
  assert_step (game, SVL_SCENE_PENDING, "load b, restore b, enable b, ");

  g_assert_false (svl_scene_manager_switch_to (game->manager, "c", &error));
  g_assert_error (error, SVL_ERROR, SVL_ERROR_BUSY);
  g_assert_cmpstr (svl_scene_manager_get_current (game->manager), ==, "a");
  g_assert_cmpstr (svl_scene_manager_get_target (game->manager), ==, "b");

  svl_scene_manager_remove_observer (game->manager, game);
  assert_step (game, SVL_SCENE_DONE, "disable a, ");
  travel (game, "a");
  g_assert_cmpstr (game->log->str, ==, "enable a, disable b, ");
}

static void
test_each_order_evicts_at_its_own_time (Game *game, gconstpointer data)
{
  static const char *const logs[] = {
    [SVL_ORDER_KEEP_CURRENT] =
      "capture c, unload c, take tiles, load a, restore a, enable a, disable d, capture d, unload d, ",
    [SVL_ORDER_EVICT_FIRST] =
      "capture c, unload c, disable d, capture d, unload d, take tiles, load a, restore a, enable a, ",
    [SVL_ORDER_LOAD_FIRST] =
      "take tiles, load a, restore a, enable a, disable d, capture c, unload c, capture d, unload d, ",
  };

  for (guint order = 0; order < G_N_ELEMENTS (logs); order++) {
    g_clear_pointer (&game->manager, svl_scene_manager_free);
    start (game, (SvlSceneOptions){ .budget = 200 * TEST_MB, .order = order });
    travel (game, "cda");
    g_assert_cmpstr (game->log->str, ==, logs[order]);
  }
}

static void
test_shared_asset_outlives_a_victim (Game *game, gconstpointer data)
{
  start (game, (SvlSceneOptions){ .budget = 150 * TEST_MB, .order = SVL_ORDER_EVICT_FIRST });
  travel (game, "ab");
  g_assert_null (strstr (game->log->str, "tiles"));
  travel (game, "c");
  test_assert_contains (game->log->str, "unload b, drop tiles, load c");
}

static void
test_failed_load_says_where_the_player_is (Game *game, gconstpointer data)
{
  for (SvlEvictionOrder order = SVL_ORDER_KEEP_CURRENT; order <= SVL_ORDER_EVICT_FIRST; order++) {
    g_autoptr (GError) error = NULL;
    gboolean is_kept = order == SVL_ORDER_KEEP_CURRENT;

    g_clear_pointer (&game->manager, svl_scene_manager_free);
    start (game, (SvlSceneOptions){ .budget = 150 * TEST_MB, .order = order });
    travel (game, "a");
    game->broken_scene = "b";
    svl_scene_manager_switch_to (game->manager, "b", NULL);

    g_assert_cmpint (svl_scene_manager_step (game->manager, &error), ==, SVL_SCENE_FAILED);
    test_assert_contains (error->message, is_kept ? "still in “a”: scratched disc"
                                                  : "“a” had already been unloaded");
    g_assert_cmpstr (svl_scene_manager_get_current (game->manager), ==, is_kept ? "a" : NULL);
    g_assert_cmpuint (svl_scene_manager_get_resident_bytes (game->manager), ==,
                      is_kept ? 150 * TEST_MB : 0);
    travel (game, "c");
  }
}

static void
test_objects_that_were_off_stay_off (Game *game, gconstpointer data)
{
  const gboolean in_play[N_OBJECTS] = { TRUE, FALSE, TRUE };

  start (game, (SvlSceneOptions){ 0 });
  memcpy (game->objects, in_play, sizeof in_play);
  travel (game, "ab");
  for (guint i = 0; i < N_OBJECTS; i++) {
    g_assert_false (game->objects[i]);
    g_assert_cmpint (svl_scene_manager_is_object_on (game->manager, "a", &game->objects[i]), ==,
                     in_play[i]);
  }
  travel (game, "a");
  g_assert_cmpint (memcmp (game->objects, in_play, sizeof in_play), ==, 0);
}

static void
test_switch_waits_for_a_preload_in_flight (Game *game, gconstpointer data)
{
  start (game, (SvlSceneOptions){ .preload = TRUE });
  travel (game, "da");
  game->loads_hang = TRUE;
  assert_step (game, SVL_SCENE_DONE, "");
  g_assert_cmpint (svl_scene_manager_get_state (game->manager, "b"), ==, SVL_SCENE_PRELOADING);

  svl_scene_manager_switch_to (game->manager, "d", NULL);
  assert_step (game, SVL_SCENE_PENDING, "");
  game->loads_hang = FALSE;
  assert_step (game, SVL_SCENE_DONE, "load b, enable d, disable a, ");

  /* The player never saw it, so it has no state to keep. */
  svl_scene_manager_set_budget (game->manager, 250 * TEST_MB);
  assert_step (game, SVL_SCENE_DONE, "unload b, ");
}

static void
test_preloads_the_likeliest_door_first (Game *game, gconstpointer data)
{
  start (game, (SvlSceneOptions){ .budget = 250 * TEST_MB, .preload = TRUE });
  travel (game, "acda");
  assert_step (game, SVL_SCENE_DONE, "capture d, unload d, load c, ");
  assert_step (game, SVL_SCENE_DONE, "");
}

static void
test_failed_preload_is_reported_once (Game *game, gconstpointer data)
{
  start (game, (SvlSceneOptions){ .preload = TRUE });
  travel (game, "a");
  game->broken_scene = "b";
  assert_step (game, SVL_SCENE_DONE, "scratched disc in b, ");
  assert_step (game, SVL_SCENE_DONE, "load c, ");
  assert_step (game, SVL_SCENE_DONE, "");
}

static double
score_home_highest (const SvlSceneStats *scene, gpointer data)
{
  return g_str_equal (scene->id, "c");
}

static void
test_game_brings_its_own_score (Game *game, gconstpointer data)
{
  SvlSceneCallbacks scoring = callbacks;

  scoring.score = score_home_highest;
  start_with (game, (SvlSceneOptions){ 0 }, &scoring);
  travel (game, "cdab");
  g_assert_cmpint (svl_scene_manager_get_state (game->manager, "c"), ==, SVL_SCENE_CACHED);
  g_assert_cmpint (svl_scene_manager_get_state (game->manager, "d"), ==, SVL_SCENE_UNLOADED);
}

static void
test_platform_sets_weights_and_budget (Game *game, gconstpointer data)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (
    svl_scene_manager_new (game->world, &(SvlSceneOptions){ "smal" }, &callbacks, game, &error));
  test_assert_contains (error->message, "Did you mean “small”?");

  start (game, (SvlSceneOptions){ "small" });
  travel (game, "b");
  g_assert_cmpuint (svl_scene_manager_get_budget (game->manager), ==, 100 * TEST_MB);
  g_assert_cmpuint (svl_scene_manager_get_resident_bytes (game->manager), ==, 60 * TEST_MB);
}

static void
test_pinned_scene_comes_first_and_goes_last (Game *game, gconstpointer data)
{
  svl_scene_set_pinned (svl_world_find_scene (game->world, "d"), TRUE);
  start (game, (SvlSceneOptions){ 0 });
  travel (game, "c");
  g_assert_cmpstr (game->log->str, ==,
                   "load d, restore d, enable d, load c, restore c, enable c, ");

  g_string_truncate (game->log, 0);
  svl_scene_manager_clear (game->manager);
  g_assert_cmpstr (game->log->str, ==, "disable c, unload c, disable d, unload d, ");
}

static void
test_trace_serves_as_a_route (Game *game, gconstpointer data)
{
  const char *path = test_path ("trace.json");
  SvlTrace *trace = svl_trace_open (path, NULL);
  g_autoptr (GArray) route = NULL;

  start (game, (SvlSceneOptions){ .trace = trace });
  travel (game, "aca");
  g_clear_pointer (&game->manager, svl_scene_manager_free);
  g_assert_true (svl_trace_close (trace, NULL));

  route = svl_route_open (path, game->world, NULL, NULL, NULL);
  g_assert_cmpuint (route->len, ==, 3);
  g_assert_cmpuint (svl_route_get_stop (route, 1)->scene, ==, 2);
}

static void
set_up (Game *game, gconstpointer data)
{
  *game = (Game){ svl_world_new_from_data (world_text, strlen (world_text), "world", NULL),
                  .log = g_string_new (NULL) };
}

static void
tear_down (Game *game, gconstpointer data)
{
  g_clear_pointer (&game->manager, svl_scene_manager_free);
  svl_world_unref (game->world);
  g_string_free (game->log, TRUE);
}

static void
add (const char *name, void (*test) (Game *game, gconstpointer data))
{
  g_autofree char *path = g_strconcat ("/scene-manager/", name, NULL);

  g_test_add (path, Game, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  add ("old-scene-runs-until-the-new-one-is-ready", test_old_scene_runs_until_the_new_one_is_ready);
  add ("each-order-evicts-at-its-own-time", test_each_order_evicts_at_its_own_time);
  add ("shared-asset-outlives-a-victim", test_shared_asset_outlives_a_victim);
  add ("failed-load-says-where-the-player-is", test_failed_load_says_where_the_player_is);
  add ("objects-that-were-off-stay-off", test_objects_that_were_off_stay_off);
  add ("switch-waits-for-a-preload-in-flight", test_switch_waits_for_a_preload_in_flight);
  add ("preloads-the-likeliest-door-first", test_preloads_the_likeliest_door_first);
  add ("failed-preload-is-reported-once", test_failed_preload_is_reported_once);
  add ("game-brings-its-own-score", test_game_brings_its_own_score);
  add ("platform-sets-weights-and-budget", test_platform_sets_weights_and_budget);
  add ("pinned-scene-comes-first-and-goes-last", test_pinned_scene_comes_first_and_goes_last);
  add ("trace-serves-as-a-route", test_trace_serves_as_a_route);
  return g_test_run ();
}
