#include "base/error.h"
#include "inspect/travel/labels.h"
#include "inspect/travel/world-edit.h"
#include "inspect/travel/world-open.h"
#include "inspect/travel/world-writer.h"
#include "support/scratch.h"
#include "support/worlds.h"

static SvlWorld *
open_kept_world (void)
{
  return svl_world_new_from_file (test_fixture ("formats/world-1.xml"), NULL);
}

static void
test_kept_file_is_read_copied_and_written_whole (void)
{
  g_autoptr (SvlWorld) world = open_kept_world ();
  g_autoptr (SvlWorld) copy = svl_world_copy (world);
  g_autofree char *original = test_read (test_fixture ("formats/world-1.xml"));
  g_autofree char *written = svl_world_to_xml (copy);
  const SvlScene *docks = svl_world_find_scene (copy, "docks");

  g_assert_cmpuint (world->warnings->len, ==, 0);
  g_assert_cmpuint (svl_weight_get (&docks->weight, svl_world_get_platform (copy, 0)).bytes, ==,
                    350 * TEST_MB);
  g_assert_cmpuint (svl_weight_get (&docks->weight, svl_world_get_platform (copy, 1)).bytes, ==,
                    600 * TEST_MB);
  g_assert_cmpfloat (docks->load_ms, ==, 1800);
  g_assert_cmpstr (written, ==, original);
}

static void
test_any_size_and_id_survives_a_save (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (SvlWorld) world = svl_world_new ();
  g_autoptr (SvlWorld) reread = NULL;

  for (guint i = 0; i < 2000; i++) {
    g_autofree char *id = g_strdup_printf (" <%u>\t\"&'\n", i);
    guint64 bytes = g_rand_int (rand) >> i % 30;

    for (guint zeros = i % 7; zeros > 0; zeros--)
      bytes *= 10;
    svl_world_add_scene (world, id, bytes);
  }
  g_assert_true (svl_world_save (world, test_path ("saved.world"), NULL, NULL, NULL));
  reread = svl_world_open (test_path ("saved.world"), NULL, NULL, NULL, NULL);

  for (guint i = 0; i < world->scenes->len; i++) {
    g_assert_cmpstr (svl_world_get_scene (reread, i)->id, ==, svl_world_get_scene (world, i)->id);
    g_assert_cmpuint (svl_world_get_scene (reread, i)->weight.bytes, ==,
                      svl_world_get_scene (world, i)->weight.bytes);
  }
}

static void
test_mistakes_get_their_line_and_the_likely_name (void)
{
  static const char *const cases[][2] = {
    { "<world version='2'/>", "w:1: This world file has version 2" },
    { "<save/>", "starts with <save>" },
    { "<world>\n<scene id='a'/></world>", "w:2: <scene> needs the attribute “weight”" },
    { "<world>\n<scene id='a' weight='-1MB'/></world>", "w:2: “-1MB” is not a size" },
    { "<world><scene id='a' weight='0'/>\n<scene id='a' weight='0'/></world>",
      "w:2: There is already a scene “a”, on line 1" },
    { "<world><scene id='docks' weight='0'>\n\n<neighbour scene='Dokcs'/></scene></world>",
      "w:3: There is no scene “Dokcs”. Did you mean “docks”?" },
    { "<world><scene id='a' weight='0'>\n<uses asset='x'/></scene></world>",
      "w:2: There is no asset “x”" },
    { "<world><scene id='a' weight='0'>\n<on platform='x' weight='0'/></scene></world>",
      "w:2: There is no platform “x”" },
    { "<world><asset id='a' weight='0' kind='textur'/></world>", "Did you mean “texture”?" },
    { "Title\nscene,weight\n\"a\nb\",1\nc,heavy", "w:5: “heavy” is not a weight" },
    { "scene,weight\na,1\nb,\n", "w:3: “b” has no weight" },
    { "scene,weight\na,1\na,2\n", "w:3: There is already a scene “a”, on line 2" },
    { "scene,weight,neighbours\nmaps/cave.tmx,1,cave\n",
      "w:2: There is no scene “cave”. Did you mean “maps/cave.tmx”?" },
    { "scene,weight\na,310,5\n", "w:2: This row has more cells" },
    { "scene;weight\na;1.200\n", "w:2: The weight “1.200” could have decimals or thousands" },
    { "scene;weight\na;1.2.3\n", "w:2: “1.2.3” is not a weight" },
    { "Shopping list\n", "w: This is neither a world file nor a table" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (svl_world_parse (cases[i][0], "w", NULL, &error));
    test_assert_contains (error->message, cases[i][1]);
    g_assert_false (*cases[i][0] == '<' && error->code == SVL_ERROR_NOT_FOUND);
  }
}

static void
test_what_is_left_out_is_warned_of (void)
{
  g_autoptr (SvlWorld) world =
    test_parse_world ("<World>\n<Scene ID='a' weight='600' pined='true'/></World>");

  g_assert_cmpuint (world->warnings->len, ==, 2);
  test_assert_contains (
    (char *) world->warnings->pdata[0],
    "world:2: “pined” means nothing here, and is left out. Did you mean “pinned”?");
  test_assert_contains ((char *) world->warnings->pdata[1], "“600” has no unit");
}

static void
test_spreadsheets_agree_however_they_are_saved (void)
{
  static const char *const texts[] = {
    "scene,weight,neighbours\nCafé,310.5,Docks\nDocks,1.2 GB,Café|Docks\n",
    "Scene weights;;\r\n\r\nScene;Weight (MB);Neighbors\r\nCaf\xE9;310,5;Docks\r\n;;\r\nDocks;1.200;Caf\xE9 | Docks\r\nTotal;1510,5;\r\n",
    "\xEF\xBB\xBFsep=;\nNEIGHBOURS;Notes;Memory [GB];Scene name\nDocks;\"a;\"\"b\"\"\";0,3105;Café\nCafé, Docks;;1,2;Docks",
    "\tSceneName\tsize_kB\tDoors\r\tCafé\xC2\xA0\t310 500\tDocks\r\tDocks\t1.2e6\tCafé|Docks|\r",
    "\"Scene\",\"Wieght\",\"Nieghbours\"\n\"Café\",\"310.50\",\"Docks\"\n\"Docks\",\"1,200\",\"Café\nDocks\"\n",
    "scene,weight,neighbours\n,(GB),\nCafé,0.3105,Docks\nDocks,1.2,Café|Docks\n",
    "Café;310,5;Docks\nDocks;1200;Café|Docks\n",
  };
  g_autofree char *first = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (SvlWorld) world =
      svl_world_open (test_write ("table.csv", texts[i]), NULL, NULL, NULL, &error);
    g_autofree char *xml = NULL;

    g_assert_no_error (error);
    xml = svl_world_to_xml (world);
    first = first ? first : g_strdup (xml);
    g_assert_cmpstr (xml, ==, first);
  }
  test_assert_contains (first, "\"Café\" weight=\"310.5MB\"");
  test_assert_contains (first, "\"Docks\" weight=\"1.2GB\"");
}

static void
test_edits_change_a_copy (void)
{
  static const struct {
    SvlWorldEditKind kind;
    const char *text;
    const char *present; /* In the result, or in the error. */
    const char *absent;
  } cases[] = {
    { SVL_WORLD_ADD_SCENE, " pier ", "<neighbour scene=\"pier\"/>" },
    { SVL_WORLD_ADD_SCENE, "café", "is taken" },
    { SVL_WORLD_REMOVE_SCENE, NULL, "café", "docks" },
    { SVL_WORLD_RENAME_SCENE, "pier", "<neighbour scene=\"pier\"/>", "docks" },
    { SVL_WORLD_RENAME_SCENE, " ", "cannot be empty" },
    { SVL_WORLD_SET_WEIGHT, "1,5 GB", "\"docks\" weight=\"1.5GB\" load-time" },
    { SVL_WORLD_SET_WEIGHT, "1,500", "decimals or thousands" },
    { SVL_WORLD_SET_PLATFORM_WEIGHT, "", "600MB", "350MB" },
    { SVL_WORLD_SET_LOAD_TIME, "2,5", "load-time=\"2.5s\"" },
    { SVL_WORLD_SET_LONGEST_STEP, "", "load-time", "longest-step" },
    { SVL_WORLD_PIN, NULL, "\"measured\" pinned=\"true\"" },
    { SVL_WORLD_ADD_DOOR, "common", "<neighbour scene=\"common\"/>", "removed" },
    { SVL_WORLD_ADD_DOOR, "docks", "another scene" },
    { SVL_WORLD_REMOVE_DOOR, "café", "<removed-neighbour scene=\"café\"/>", "weak" },
    { SVL_WORLD_ADD_PLATFORM, "phone", "<platform name=\"phone\"/>" },
    { SVL_WORLD_REMOVE_PLATFORM, NULL, "desktop", "handheld" },
    { SVL_WORLD_RENAME_PLATFORM, "phone", "<on platform=\"phone\"", "handheld" },
    { SVL_WORLD_SET_BUDGET, "900", "budget=\"900MB\"" },
    { SVL_WORLD_SET_READ_SPEED, "1 GB/s", "read-speed=\"1GB/s\"" },
  };
  g_autoptr (SvlWorld) world = open_kept_world ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    SvlWorldEdit edit = { cases[i].kind, svl_world_find_scene (world, "docks"),
                          svl_world_get_platform (world, 0), cases[i].text };
    g_autoptr (GError) error = NULL;
    g_autoptr (SvlWorld) edited = svl_world_edit (world, &edit, &error);
    g_autofree char *result = edited ? svl_world_to_xml (edited) : g_strdup (error->message);

    test_assert_contains (result, cases[i].present);
    g_assert_true (!cases[i].absent || !strstr (result, cases[i].absent));
  }
}

static void
test_labels_are_short_but_distinct (void)
{
  g_autoptr (SvlWorld) world =
    test_parse_world ("maps/cave.tmx,1\na/main.tscn,1\nb/main.tscn,1\nLevel 1.5,1\n");
  g_auto (GStrv) labels = svl_world_dup_labels (world);

  g_assert_cmpstrv (labels,
                    ((const char *[]){ "cave", "a/main.tscn", "b/main.tscn", "Level 1.5", NULL }));
}

static void
test_save_that_starts_with_world_is_no_world (void)
{
  g_autofree char *kept = test_read (test_fixture ("formats/world-1.xml"));

  g_assert_true (svl_file_looks_like_world ("levels.xml", svl_text (kept)));
  g_assert_true (svl_file_looks_like_world ("LEVELS.CSV", svl_text ("a,1")));
  g_assert_false (
    svl_file_looks_like_world ("save.xml", svl_text ("<world><scene id='3'/></world>")));
  g_assert_false (svl_file_looks_like_world ("save.world", svl_text ("{ \"seed\": 1 }")));
}

static void
test_the_settings_of_the_cache_are_kept (void)
{
  static const char xml[] =
    "<world><!--Tried.--><cache policy='doors' order='evict-first' preload='yes'/></world>";
  g_autoptr (SvlWorld) world = svl_world_new_from_data (xml, strlen (xml), "a.world", NULL);
  g_autoptr (SvlWorld) copy = svl_world_copy (world);
  g_autoptr (SvlWorld) plain = svl_world_new ();
  g_autofree char *written = svl_world_to_xml (copy);
  g_autofree char *plain_written = svl_world_to_xml (plain);

  g_assert_cmpuint (world->warnings->len, ==, 0);
  test_assert_contains (
    written, "<!--Tried.-->\n  <cache policy=\"doors\" order=\"evict-first\" preload=\"true\"/>");
  g_assert_null (strstr (plain_written, "cache"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/world/kept-file-is-read-copied-and-written-whole",
                   test_kept_file_is_read_copied_and_written_whole);
  g_test_add_func ("/world/any-size-and-id-survives-a-save", test_any_size_and_id_survives_a_save);
  g_test_add_func ("/world/mistakes-get-their-line-and-the-likely-name",
                   test_mistakes_get_their_line_and_the_likely_name);
  g_test_add_func ("/world/what-is-left-out-is-warned-of", test_what_is_left_out_is_warned_of);
  g_test_add_func ("/world/spreadsheets-agree-however-they-are-saved",
                   test_spreadsheets_agree_however_they_are_saved);
  g_test_add_func ("/world/edits-change-a-copy", test_edits_change_a_copy);
  g_test_add_func ("/world/labels-are-short-but-distinct", test_labels_are_short_but_distinct);
  g_test_add_func ("/world/save-that-starts-with-world-is-no-world",
                   test_save_that_starts_with_world_is_no_world);
  g_test_add_func ("/world/the-settings-of-the-cache-are-kept",
                   test_the_settings_of_the_cache_are_kept);
  return g_test_run ();
}
