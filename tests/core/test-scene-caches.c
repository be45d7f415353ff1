/* The caches of the Godot addon and the Unity package do just what the C manager does.
 *
 * All three follow one script over seeded worlds, and log every call that they make of the game. A
 * scene's load is pending for its id's length modulo 3 steps, and fails if the id ends in "!". */

#include "inspect/travel/simulation.h"
#include "inspect/travel/world-writer.h"
#include "support/dice.h"
#include "support/engines.h"
#include "support/scratch.h"

#define N_WORLDS 108 /* Three of each policy, order and preloading. */
#define N_MOVES 70
#define MB 1000000

typedef struct {
  GString *script;
  GString *log;
  guint n_steps; /* Of the load that is under way. */
} Play;

static void
note (gpointer play, const char *deed, const char *id)
{
  g_string_append_printf (((Play *) play)->log, "%s %s\n", deed, id);
}

static SvlSceneProgress
load (const char *scene, gpointer data, GError **error)
{
  Play *play = data;

  note (play, "load", scene);
  if (play->n_steps++ < strlen (scene) % 3)
    return SVL_SCENE_PENDING;
  play->n_steps = 0;
  return g_str_has_suffix (scene, "!") ? SVL_SCENE_FAILED : SVL_SCENE_DONE;
}

static void
unload (const char *scene, gpointer play)
{
  note (play, "unload", scene);
}

static void
enable (const char *scene, gpointer play)
{
  note (play, "enable", scene);
}

static void
disable (const char *scene, gpointer play)
{
  note (play, "disable", scene);
}

static void
release (const char *asset, gpointer play)
{
  note (play, "release", asset);
}

static void
add_scene (SvlWorld *world, GRand *random)
{
  guint index = world->scenes->len;
  gboolean pinned = index > 0 && test_roll (random, 8) == 0;
  g_autofree char *id = g_strdup_printf ("%.*s&%u%s", (int) test_roll (random, 3), "ab", index,
                                         !pinned && test_roll (random, 15) == 0 ? "!" : "");
  SvlScene *scene = svl_world_add_scene (world, id, (guint64) test_roll (random, 8) * 12500 * 1000);

  scene->pinned = pinned;
  if (test_roll (random, 3) == 0)
    svl_weight_set (&scene->weight, svl_world_get_platform (world, 1), test_roll (random, 90 * MB),
                    SVL_WEIGHT_TYPED);
  for (guint n = test_roll (random, 4); n > 0; n--)
    svl_scene_use_asset (scene,
                         svl_world_get_asset (world, test_roll (random, world->assets->len)));
}

static SvlWorld *
make_world (guint number, GRand *random)
{
  SvlWorld *world = svl_world_new ();
  guint n_scenes = 4 + test_roll (random, 16);

  world->cache = (SvlCacheSettings){ number % 6, number / 6 % 3, (gboolean) (number / 18 % 2) };
  svl_world_add_platform (world, "large")->budget = (guint64) (300 + test_roll (random, 500)) * MB;
  svl_world_add_platform (world, "small")->budget = (guint64) (150 + test_roll (random, 300)) * MB;
  for (guint i = 0; i < 6; i++) {
    g_autofree char *id = g_strdup_printf ("asset %u", i);

    svl_world_add_asset (world, id, test_roll (random, 60 * MB));
  }
  for (guint i = 0; i < n_scenes; i++)
    add_scene (world, random);
  for (guint i = 0; i < 3 * n_scenes; i++) {
    SvlScene *from = svl_world_get_scene (world, test_roll (random, n_scenes));

    svl_scene_set_door (from, svl_world_get_scene (world, test_roll (random, n_scenes)),
                        i % 4 == 0 ? SVL_DOOR_WEAK : 0);
  }
  return world;
}

static void
step (Play *play, SvlSceneManager *manager)
{
  SvlSceneProgress progress = svl_scene_manager_step (manager, NULL);
  const char *current = svl_scene_manager_get_current (manager);

  g_string_append (play->script, "step\n");
  g_string_append_printf (play->log, "step %d %" G_GUINT64_FORMAT " %s\n",
                          progress == SVL_SCENE_PENDING ? 0
                          : progress == SVL_SCENE_DONE  ? 1
                                                        : 2,
                          svl_scene_manager_get_resident_bytes (manager), current ? current : "");
}

/* Mostly through doors, and sometimes while a switch or a preload is still under way. */
static void
wander (Play *play, SvlSceneManager *manager, const SvlWorld *world, GRand *random)
{
  const SvlScene *scene = svl_world_get_scene (world, 0);

  for (guint move = 0; move < N_MOVES; move++) {
    g_string_append_printf (play->script, "go\t%s\n", scene->id);
    g_string_append (play->log,
                     svl_scene_manager_switch_to (manager, scene->id, NULL) ? "going\n" : "busy\n");
    for (guint n = 2 + test_roll (random, 8); n > 0; n--)
      step (play, manager);

    if (test_roll (random, 30) == 0) {
      guint budget = test_roll (random, 8) * 100 * MB;

      svl_scene_manager_set_budget (manager, budget);
      g_string_append_printf (play->script, "budget\t%u\n", budget);
      step (play, manager);
    }
    scene = scene->doors->len > 0 && test_roll (random, 8) > 0
              ? svl_scene_get_door (scene, test_roll (random, scene->doors->len))->target
              : svl_world_get_scene (world, test_roll (random, world->scenes->len));
  }
}

static void
play_world (Play *play, const char *name, const char *xml, const char *platform, GRand *random)
{
  static const SvlSceneCallbacks callbacks = { load, unload, enable, disable,
                                               .unload_asset = release };
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlWorld) world = svl_world_new_from_data (xml, strlen (xml), name, &error);
  SvlSceneOptions options = { platform };
  SvlSceneManager *manager;
  gsize length;

  test_write (name, xml);
  g_string_append_printf (play->script, "world\t%s\t%s\n", name, platform ? platform : "");
  if (!world) {
    g_string_append_printf (play->log, "refused %.*s\n", (int) strcspn (error->message, " "),
                            error->message);
    return;
  }

  play->n_steps = 0;
  svl_scene_options_take_from_world (&options, world);
  manager = svl_scene_manager_new (world, &options, &callbacks, play, NULL);
  wander (play, manager, world, random);

  length = play->log->len;
  svl_scene_manager_free (manager);
  g_string_truncate (play->log, length);
}

/* Writes the worlds and script.txt, and returns the C manager's log. */
static char *
play_in_c (void)
{
  static const char *const typed[] = {
    "\xEF\xBB\xBF<World>\r\n<!-- <scene id='no'/> -->\r\n"
    "<scene ID='a' weight=' 1.5 kib' pinned='No'><neighbor scene='bb'/><neighbour scene='c'/>"
    "<uses asset='t'/><uses asset='t'/><removed-neighbour scene='c'/><later/></scene>\r\n"
    "<scene id='bb' weight='1e3'/><scene id='c' weight='0.002MB'><neighbour scene='a' weak='1'/></scene>"
    "<asset id='t' weight='1kB'><on platform='p' weight='7B'/></asset>"
    "<cache policy='Doors' preload='yes'/><platform name='p' budget='3kB'/></World>",
    "<world>\n<scene id='a' weight='heavy'/></world>",
    "<world>\n<scene id='a'/></world>",
    "<world>\n<scene id='a' weight='1B'/>\n<scene id='a' weight='1B'/></world>",
    "<world>\n<scene id='a' weight='1B'>\n<neighbour scene='b'/></scene></world>",
    "<world>\n<cache policy='clairvoyant'/></world>",
    "<world version='2'/>",
    "<save/>",
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) script = g_string_new (NULL);
  Play play = { script, g_string_new (NULL) };

  for (guint i = 0; i < N_WORLDS + G_N_ELEMENTS (typed); i++) {
    g_autofree char *name = g_strdup_printf ("%u.world", i);
    g_autoptr (SvlWorld) world = i < N_WORLDS ? make_world (i, random) : NULL;
    g_autofree char *xml = world ? svl_world_to_xml (world) : g_strdup (typed[i - N_WORLDS]);

    play_world (&play, name, xml, world && g_rand_boolean (random) ? "small" : NULL, random);
  }
  test_write ("script.txt", script->str);
  return g_string_free (play.log, FALSE);
}

static void
assert_same_log (const char *expected)
{
  g_autofree char *log = test_read (test_path ("log.txt"));
  g_auto (GStrv) ours = g_strsplit (expected, "\n", -1);
  g_auto (GStrv) theirs = g_strsplit (log, "\n", -1);
  guint n_evictions = 0;

  for (guint i = 0; ours[i]; i++) {
    if (g_strcmp0 (ours[i], theirs[i]) != 0)
      g_error ("Line %u of the log is “%s”, and the C manager has “%s”", i + 1, theirs[i], ours[i]);
    n_evictions += g_str_has_prefix (ours[i], "unload ") ? 1 : 0;
  }
  g_assert_cmpuint (strlen (log), ==, strlen (expected));
  g_test_message ("%u evictions agree", n_evictions);
  g_assert_cmpuint (n_evictions, >, 10 * (guint64) N_WORLDS);
}

static void
test_the_unity_package_evicts_alike (void)
{
  g_autofree char *expected = NULL;

  if (!test_require_mono ())
    return;

  expected = play_in_c ();
  test_copy_in (test_data (TEST_PACKAGE));
  test_copy_in (test_fixture ("recorder/Replay.cs"));
  test_assert_runs (
    "mcs -warnaserror -langversion:4 Replay.cs Runtime/World.cs Runtime/Forecast.cs "
    "Runtime/Residents.cs Runtime/SceneCache.cs");
  test_assert_runs ("mono Replay.exe");
  assert_same_log (expected);
}

static void
test_the_godot_addon_evicts_alike (void)
{
  g_autofree char *godot = test_require_godot_4 ();
  g_autofree char *expected = NULL;

  if (!godot)
    return;

  expected = play_in_c ();
  test_copy_in (test_data (TEST_ADDON));
  test_copy_in (test_fixture ("recorder/replay.gd"));
  test_write ("project.godot", "config_version=5\n");
  test_assert_runs ("%s --headless --import", godot);
  test_assert_runs ("%s --headless --quit-after 1 --script replay.gd", godot);
  assert_same_log (expected);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/scene-caches/the-unity-package-evicts-alike",
                   test_the_unity_package_evicts_alike);
  g_test_add_func ("/scene-caches/the-godot-addon-evicts-alike", test_the_godot_addon_evicts_alike);
  return g_test_run ();
}
