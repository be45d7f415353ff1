/* Telling Lua, Paradox's and Kerbal's syntaxes, INI and YAML from each other and from their
 * relatives, reading their values, and repairing them. */

#include "inspect/edit/edit.h"
#include "inspect/repair/repair.h"
#include "support/documents.h"
#include "support/scratch.h"
#include "support/steps.h"

static void
test_look_alikes_are_told_apart (void)
{
  static const char *const cases[][2] = {
    { "a={b=1}", "paradox" },
    { "a={b=1,c=2}", "lua" },
    { "a={b=true}", "lua" },
    { "a = {\n}\n", "lua" },
    { "a = nil\n", "lua" },
    { "{\n  a = 1,\n}", "lua" },
    { "5:return {{[\"x\"] = 0}}", "lua" },
    { "a = {\n  b = 1\n  c = 2\n}\n", "paradox" },
    { "a=\n{\n\tb=\"x, y\"\n}\n", "paradox" },
    { "CK2txt\n\tversion=\"2.7\"\n}\n", "paradox" },
    { "SAV0200000000000000000400000000\na=1\n", "paradox" },
    { "A\n{\n\tb = x y\n}\n", "ksp" },
    { "A\n{\n\tb = x\n\tand a stray line\n}\n", "ksp" },
    { "volume = 1\nKEY\n{\n\tprimary = W\n}\n", "ksp" },
    { "a = 1\nb = \"x\"\n", "ini" },
    { "best=120", "ini" },
    { "[1]\na=1\n", "ini" },
    { "[a]\nb=\"1.000000\"\n", "ini" },
    { "a: 1\nb: x=y\n", "yaml" },
    { "--- !ruby/object:Game\n:word: x\n", "yaml" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlSaveFile) file = test_open (test_write ("save", cases[i][0]));

    g_test_message ("%s", cases[i][0]);
    g_assert_cmpstr (svl_save_file_get_format (file), ==, cases[i][1]);
    g_assert_null (svl_save_file_get_damage (file));
  }
}

static void
test_what_is_not_read_is_named_in_the_error (void)
{
  static const char *const cases[][2] = {
    { "\"AppState\"\n{\n\t\"appid\"\t\t\"70\"\n}\n", "KeyValues" },
    { "empty\n{\n}\nworld\n{\n\t\"id\" \"1\"\n}\n", "KeyValues" },
    { "version=\"1.16\"\n[side]\n\tgold=75\n[/side]\n", "WML" },
    { "pilot Ann Lee\ndate 7 6 3014\nsystem Sol\n", "Endless Sky" },
    { "\n[savefile]\noptions=\" +version3\"\nversion=70\n", "Freeciv" },
    { "name = \"x\"\n[[items]]\nid = 1\n", "TOML" },
    { "[hero]\nbag = [\n  1,\n]\n", "TOML" },
    { "Player:\n\tName: x\n\tCash: 5\n", "MiniYAML" },
    { "EU4binM(\1", "binary" },
    { "SAV0103000000000000000a\nU1\1", "binary" },
    { "return {a=function() end}\n", "program" },
    { "return {at=Vector(1, 2)}\n", "program" },
    { "local t = {}\nfor i = 1, 3 do t[i] = i end\nreturn t\n", "program" },
    { "return {a=\"x\" .. \"y\"}\n", "program" },
    { "Name: x\nFrom: y\nTo: z\nSubject: w\n\nDear all: this: is prose.\nGoodbye\n", "not known" },
    { "<!DOCTYPE html>\n<html><head><meta charset=utf-8></head><p>Not found</html>", "HTML" },
    { "<!-- saved from -->\n<HTML lang=\"en\"><body><p>a<br>b</p></body></HTML>", "HTML" },
    { "struct a\n{\n  int b = 1;\n};\n", "not known" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_test_message ("%s", cases[i][0]);
    g_assert_null (svl_save_file_open (test_write ("save", cases[i][0]), NULL, NULL, &error));
    test_assert_contains (error->message, cases[i][1]);
  }
}

static void
test_values_read_as_the_game_reads_them (void)
{
  static const char *const cases[][3] = {
    { "lua/run.lua", "/motto", "it's AB☺\n  go" },
    { "lua/run.lua", "/notes", "first ]] second" },
    { "lua/run.lua", "/mixed/2", "b" },
    { "lua/run.lua", "/sparse/~3", "a" },
    { "lua/run.lua", "/inner/depth", "2" },
    { "lua/slot.lua", "/stars/1", "3" },
    { "lua/shared.lua", "/obj1/day", "2" },
    { "paradox/empire-open-ended.txt", "/required_dlcs/1", "Old \"Gods\" \\ Ruins" },
    { "paradox/empire-open-ended.txt", "/fleet/0/weapon~42", "missile" },
    { "paradox/empire-open-ended.txt", "/fleet/0/color/2", "200" },
    { "paradox/empire-open-ended.txt", "/intel/0/1/level", "2" },
    { "paradox/empire-open-ended.txt", "/levels/0", "2" },
    { "paradox/kingdom-open-ended.eu4", "/map_area_data/svealand/state/area", "Värmland" },
    { "ksp/persistent.sfs", "/GAME/FLIGHTSTATE/VESSEL/name", "Probe = One" },
    { "ksp/persistent.sfs", "/GAME/FLIGHTSTATE/activeVessel", "0" },
    { "ksp/rover-open-ended.craft", "/PART~41/MODULE/name", "Light" },
    { "ini/gamemaker-open-ended.ini", "/General/Note", "two\r\nlines" },
    { "ini/settings-open-ended.ini", "/Core.System/+Paths~42", "%GAMEDIR%Content; and more" },
    { "yaml/campaign-open-ended.sav", "/0/mods/1", "tab\there ☺" },
    { "yaml/campaign-open-ended.sav", "/1/motto", "a long line that folds over" },
    { "yaml/campaign-open-ended.sav", "/1/letter", "Dear commander,\n\ngood luck.\n" },
    { "yaml/board-open-ended.yml", "/tiles/- 0 - 1/board", "*1" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *name = g_build_filename ("saves", cases[i][0], NULL);
    g_autoptr (SvlSaveFile) file = test_open (test_fixture (name));

    test_assert_value (svl_save_file_get_document (file), cases[i][1], cases[i][2]);
  }
}

static void
test_aliases_and_file_ids_are_links (void)
{
  g_autoptr (SvlSaveFile) game = test_open (test_fixture ("saves/yaml/campaign-open-ended.sav"));
  g_autoptr (SvlSaveFile) scene = test_open (test_fixture ("saves/yaml/level-open-ended.unity"));
  const SvlDocument *a = svl_save_file_get_document (game), *b = svl_save_file_get_document (scene);

  g_assert_cmpuint (svl_node_get_link_target (a, test_find (a, "/1/guests")), ==,
                    test_find (a, "/1/bases/0/crew"));
  g_assert_cmpuint (svl_node_get_link_target (b, test_find (b, "/1/Transform/m_GameObject/fileID")),
                    ==, test_find (b, "/0"));
  g_assert_cmpuint (svl_node_get_link_target (b, test_find (b, "/1/Transform/m_Prefab/fileID")), ==,
                    SVL_NO_NODE);
}

/* A question mark in @damaged stands for a stretch that was lost to zeros. */
static void
assert_repair (const char *damaged, const char *repaired)
{
  g_autoptr (GString) text = g_string_new (damaged);
  g_autoptr (SvlSaveFile) file = NULL;
  g_autoptr (SvlRepair) repair = NULL;

  g_string_replace (text, "?", "????????????", 0);
  for (gsize i = 0; i < text->len; i++)
    text->str[i] = text->str[i] == '?' ? '\0' : text->str[i];

  file = test_open (test_write_text ("save", svl_text_of_string (text)));
  g_assert_nonnull (svl_save_file_get_damage (file));
  repair = svl_repair_new (file, NULL, NULL, NULL);
  g_assert_nonnull (repair);
  test_assert_text (repair->document, repaired);
}

static void
test_a_cut_save_is_closed (void)
{
  assert_repair ("local t = {\n\ta = 1;\n\tb = 2", "local t = {\n\ta = 1\n}\nreturn t\n");
  assert_repair ("a=1\nb={\n\tc=2\n\td=3", "a=1\nb={\n\tc=2\n}\n");
  assert_repair ("G\r\n{\r\n\ta = 1\r\n\tb = 2", "G\r\n{\r\n\ta = 1\r\n}\r\n");
  assert_repair ("[s]\na=\"1\"\nb=\"2", "[s]\na=\"1\"\n");
  assert_repair ("a: 1\nb: 2\nc:\n  d: 3\n  e: [4, 5,", "a: 1\nb: 2\nc:\n  d: 3\n  e: [4, 5]\n");
}

static void
test_a_repair_goes_on_after_lost_bytes (void)
{
  assert_repair ("return {a=1,b=2?3,d={4}}", "return {a=1;d={4}}");
  assert_repair ("a={\n\tb=1\n\tc=?2\n\td=3\n}\ne=4\n", "a={\n\tb=1\n\td=3\n}\ne=4\n");
  assert_repair ("G\n{\n\ta = 1\n\tb = ?2\n\tc = 3\n}\n", "G\n{\n\ta = 1\n\tc = 3\n}\n");
  assert_repair ("[s]\na=1\nb=?2\nc=3\n[t]\nd=4\n", "[s]\na=1\n[t]\nd=4\n");
  assert_repair ("a: 1\nb: 2\nc:\n  d: x\n  e?\n    - y\n  f: 3\ng: 4\n",
                 "a: 1\nb: 2\nc:\n  d: x\n  f: 3\ng: 4\n");
}

static void
test_a_missing_comma_in_lua_is_put_in (void)
{
  assert_repair ("return {\n  a = 1\n  b = 2,\n}\n", "return {\n  a = 1,\n  b = 2,\n}\n");
}

static void
test_a_zip_after_a_paradox_header_is_edited (void)
{
  static const char head[] = "SAV0102000000000000000a\nm={ a=1 }\n";
  g_autoptr (GBytes) zip = test_make_zip ("gamestate", "m={ a=1 }\ngold=5\n", NULL);
  g_autoptr (GString) content = g_string_new (head);
  g_autoptr (SvlSaveFile) file = NULL, again = NULL;
  g_autoptr (GBytes) written = NULL;

  svl_append_text (content, svl_text_of_bytes (zip));
  file = test_open (test_write_text ("save", svl_text_of_string (content)));
  written = test_write_with (file, "/gold", "600");

  again = test_open (test_path ("save"));
  test_assert_value (svl_save_file_get_document (again), "/gold", "600");
  g_assert_true (svl_text_has_prefix (svl_text_of_bytes (written), head));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/text-formats/look-alikes-are-told-apart", test_look_alikes_are_told_apart);
  g_test_add_func ("/text-formats/what-is-not-read-is-named-in-the-error",
                   test_what_is_not_read_is_named_in_the_error);
  g_test_add_func ("/text-formats/values-read-as-the-game-reads-them",
                   test_values_read_as_the_game_reads_them);
  g_test_add_func ("/text-formats/aliases-and-file-ids-are-links",
                   test_aliases_and_file_ids_are_links);
  g_test_add_func ("/text-formats/a-cut-save-is-closed", test_a_cut_save_is_closed);
  g_test_add_func ("/text-formats/a-repair-goes-on-after-lost-bytes",
                   test_a_repair_goes_on_after_lost_bytes);
  g_test_add_func ("/text-formats/a-missing-comma-in-lua-is-put-in",
                   test_a_missing_comma_in_lua_is_put_in);
  g_test_add_func ("/text-formats/a-zip-after-a-paradox-header-is-edited",
                   test_a_zip_after_a_paradox_header_is_edited);
  return g_test_run ();
}
