/* Each change in data/docs/embedding-versions.md: a save of a game's first version, in each format,
 * is loaded by the second, saved, and loaded again. */

#include "support/scratch.h"
#include "support/toy-game.h"

static const char first_save[] =
  "<save><saveloupe version='1' scene='cave'><versions hero='1' weather='1'/></saveloupe>"
  "<hero coins='40' rank='3'/><weather rain='7'/>"
  "<levels><level scene='cave'><tally kills='2'/></level>"
  "<level scene='beach'><tally kills='5'/></level></levels></save>";

typedef struct {
  int gold;
  int rank;
  int kills;
  int old_rain;
  int rain[2];
  SvlStore *store;
} Game;

typedef struct {
  void (*add_serializers) (Game *game);
  void (*check) (Game *game, const char *saved);
} Change;

static void
retire (Game *game, const char *name, int phase)
{
  svl_store_add (game->store, &(SvlSerializer){ .name = name, .phase = phase });
}

static void
add_renamed (Game *game)
{
  static const SvlMember members[] = {
    SVL_MEMBER_NUMBER (Game, gold, SVL_TYPE_INT32, 0),
    SVL_MEMBER_FORMERLY ("coins"),
    SVL_MEMBER_END,
  };

  svl_store_add (game->store, &(SvlSerializer){ "hero", .members = members, .data = game });
  retire (game, "weather", SVL_PHASE_CAMPAIGN);
  retire (game, "tally", SVL_PHASE_LEVEL);
}

static void
check_renamed (Game *game, const char *saved)
{
  g_assert_cmpint (game->gold, ==, 40);
  g_assert_null (strstr (saved, "coins"));
  g_assert_null (strstr (saved, "weather"));
}

static SvlResult
restore_purse (const SvlCall *call, SvlRecord *record)
{
  SvlRecord *hero = svl_load_get_section (call->load, NULL, "hero", NULL);
  Game *game = call->data;

  if (hero && !svl_load_get_section (call->load, NULL, "purse", NULL))
    game->gold = (int) svl_record_get_int (hero, "coins", 0);
  else
    game->gold = (int) svl_record_get_int (record, "gold", 0);
  return SVL_RESULT_DONE;
}

static void
add_split (Game *game)
{
  static const SvlMember hero[] = { SVL_MEMBER_NUMBER (Game, rank, SVL_TYPE_INT32, 0),
                                    SVL_MEMBER_END };
  static const SvlMember purse[] = { SVL_MEMBER_NUMBER (Game, gold, SVL_TYPE_INT32, 0),
                                     SVL_MEMBER_END };

  svl_store_add (game->store, &(SvlSerializer){ "hero", 2, .members = hero, .data = game });
  svl_store_add (game->store, &(SvlSerializer){ "purse", .members = purse, .data = game,
                                                .restore = restore_purse });
  retire (game, "weather", SVL_PHASE_CAMPAIGN);
  retire (game, "tally", SVL_PHASE_LEVEL);
}

static void
check_split (Game *game, const char *saved)
{
  g_assert_true (game->gold == 40 && game->rank == 3);
  test_assert_contains (saved, "<purse gold=\"40\"/>");
}

static SvlResult
gather_kills (const SvlCall *call)
{
  g_auto (GStrv) scenes = svl_store_list_levels (call->store);
  Game *game = call->data;

  if (svl_load_get_section (call->load, NULL, "score", NULL))
    return SVL_RESULT_DONE;

  for (char **scene = scenes; *scene; scene++) {
    SvlRecord *tally = svl_load_get_section (call->load, *scene, "tally", NULL);

    game->kills += tally ? (int) svl_record_get_int (tally, "kills", 0) : 0;
  }
  return SVL_RESULT_DONE;
}

static void
add_moved_out (Game *game)
{
  static const SvlMember score[] = { SVL_MEMBER_NUMBER (Game, kills, SVL_TYPE_INT32, 0),
                                     SVL_MEMBER_END };

  svl_store_add (game->store, &(SvlSerializer){ "score", .members = score, .data = game });
  svl_store_add_task (game->store, &(SvlTask){ "kills", .data = game, .run = gather_kills });
  retire (game, "tally", SVL_PHASE_LEVEL);
  retire (game, "hero", SVL_PHASE_CAMPAIGN);
  retire (game, "weather", SVL_PHASE_CAMPAIGN);
}

static void
check_moved_out (Game *game, const char *saved)
{
  g_assert_cmpint (game->kills, ==, 7);
}

static SvlResult
write_sky (const SvlCall *call, SvlWriter *writer)
{
  svl_write_int (writer, "rain", ((Game *) call->data)->rain[*call->scene == 'b']);
  return SVL_RESULT_DONE;
}

static SvlResult
restore_sky (const SvlCall *call, SvlRecord *record)
{
  Game *game = call->data;

  game->rain[*call->scene == 'b'] = (int) svl_record_get_int (record, "rain", game->old_rain);
  return SVL_RESULT_DONE;
}

static void
add_moved_in (Game *game)
{
  static const SvlMember weather[] = {
    SVL_MEMBER_NUMBER (Game, old_rain, SVL_TYPE_INT32, 0),
    SVL_MEMBER_FORMERLY ("rain"),
    SVL_MEMBER_END,
  };

  svl_store_add (game->store, &(SvlSerializer){ "weather", .members = weather, .data = game });
  svl_store_add (game->store, &(SvlSerializer){ "sky", .phase = SVL_PHASE_LEVEL, .data = game,
                                                .write = write_sky, .restore = restore_sky });
  retire (game, "tally", SVL_PHASE_LEVEL);
  retire (game, "hero", SVL_PHASE_CAMPAIGN);
}

static void
check_moved_in (Game *game, const char *saved)
{
  toy_bring_up (game->store, "beach");
  g_assert_true (game->rain[0] == 7 && game->rain[1] == 7);
}

static SvlResult
rename_cave (const SvlCall *call)
{
  GError *error = NULL;

  if (!svl_store_rename_level (call->store, "cave", "grotto", &error))
    svl_load_fail (call->load, error);
  return SVL_RESULT_DONE;
}

static void
add_renamed_scene (Game *game)
{
  static const SvlMember tally[] = { SVL_MEMBER_NUMBER (Game, kills, SVL_TYPE_INT32, 0),
                                     SVL_MEMBER_END };

  svl_store_add (game->store, &(SvlSerializer){ "tally", .phase = SVL_PHASE_LEVEL, .members = tally,
                                                .data = game });
  svl_store_add_task (game->store, &(SvlTask){ "scenes", .run = rename_cave });
  retire (game, "hero", SVL_PHASE_CAMPAIGN);
  retire (game, "weather", SVL_PHASE_CAMPAIGN);
}

static void
check_renamed_scene (Game *game, const char *saved)
{
  g_assert_cmpint (game->kills, ==, 2);
  g_assert_null (strstr (saved, "cave"));
  test_assert_contains (saved, "version=\"1\" scene=\"grotto\"");
}

static void
run_change (gconstpointer data)
{
  const Change *change = data;

  for (guint format = 0; format < TOY_N_FORMATS; format++) {
    g_autoptr (SvlStore) keeper = svl_store_new ();

    /* A store without serializers keeps every section as it is. */
    toy_load (keeper, test_write ("first", first_save));
    toy_save (keeper, test_path ("slot"), format);

    for (guint round = 0; round < 2; round++) {
      g_autoptr (SvlStore) store = svl_store_new ();
      g_autoptr (SvlLoad) load = NULL;
      g_autofree char *saved = NULL;
      Game game = { .store = store };

      change->add_serializers (&game);
      g_assert_true (toy_finish (load = svl_load_new (store, test_path ("slot"), NULL), NULL));
      g_assert_null (*svl_load_get_warnings (load));
      toy_save (store, test_path ("slot"), SVL_SAVE_FORMAT_XML);
      change->check (&game, saved = test_read (test_path ("slot")));
    }
  }
}

static SvlResult
restore_prefab (const SvlCall *call, SvlRecord *record)
{
  *(int *) call->data += svl_load_get_prefab (call->load, record, "prefab") != NULL;
  return SVL_RESULT_DONE;
}

static void
test_dropped_prefabs (void)
{
  static const char prefabs[] = "crab\tcrab.prefab\nlobster\tcrab.prefab\n";
  g_autoptr (SvlListfile) listfile = svl_listfile_parse (prefabs, sizeof prefabs - 1, "list", NULL);
  g_autoptr (GString) text = g_string_new ("<save><all>");
  g_autoptr (SvlStore) store = svl_store_new ();
  g_autoptr (SvlLoad) load = NULL;
  int n_made = 0;

  for (guint i = 0; i < 500; i++)
    g_string_append (text, "<one prefab='gull'/>");
  g_string_append (text, "<one prefab='boar'/><one prefab='lobster'/></all></save>");
  svl_store_set_listfile (store, listfile);
  svl_store_add (
    store, &(SvlSerializer){ "all", .item = "one", .data = &n_made, .restore = restore_prefab });

  g_assert_true (
    toy_finish (load = svl_load_new (store, test_write ("slot", text->str), NULL), NULL));
  g_assert_cmpint (n_made, ==, 1);
  g_assert_cmpstrv (svl_load_get_warnings (load),
                    ((const char *[]){ "The prefab “gull” is not in the listfile (500 times)",
                                       "The prefab “boar” is not in the listfile", NULL }));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/next-version/renames-a-field-and-retires-a-section",
                        &(Change){ add_renamed, check_renamed }, run_change);
  g_test_add_data_func ("/next-version/splits-a-section", &(Change){ add_split, check_split },
                        run_change);
  g_test_add_data_func ("/next-version/moves-a-section-out-of-the-levels",
                        &(Change){ add_moved_out, check_moved_out }, run_change);
  g_test_add_data_func ("/next-version/moves-a-section-into-the-levels",
                        &(Change){ add_moved_in, check_moved_in }, run_change);
  g_test_add_data_func ("/next-version/renames-a-scene",
                        &(Change){ add_renamed_scene, check_renamed_scene }, run_change);
  g_test_add_func ("/next-version/drops-prefabs-and-tells-of-each", test_dropped_prefabs);
  return g_test_run ();
}
