#include "support/run-cli.h"
#include "support/scratch.h"

static const char *const forms[][2] = {
  { "--to=json", NULL },
  { "--to=binary", NULL },
  { "--to=binary", "--compress" },
};

static const char *
make_scene (void)
{
  test_write ("scene/props/door_17.json",
              "{\r\n  \"open\": false, // for now\r\n  \"x\": 1.50\r\n}");
  test_write ("scene/props/old/Crate.JSON", "\xEF\xBB\xBF[1, 2]");
  test_write ("scene/props-2.json", "\"S\xF8n\"");
  test_write ("scene/props/door_17.json.meta", "guid: 1");
  test_write ("scene/.git/state.json", "{");
  return test_path ("scene");
}

static void
test_json_bake_is_strict_and_in_order (void)
{
  test_assert_cli (0, "bake", make_scene (), test_path ("out.json"));
  test_assert_file (
    test_path ("out.json"),
    "{\"props-2\":\"Søn\",\"props\":{\"door_17\":{\"open\":false,\"x\":1.50},\"old\":{\"Crate\":[1,2]}}}\n");
}

static void
test_folder_and_bakes_have_the_same_paths (void)
{
  const char *scene = make_scene ();

  for (gsize i = 0; i <= G_N_ELEMENTS (forms); i++) {
    const char *path = i < G_N_ELEMENTS (forms) ? test_path ("out") : scene;
    g_autoptr (TestRun) run = NULL;

    if (path != scene)
      test_assert_cli (0, "bake", scene, path, forms[i][0], forms[i][1]);
    run = test_run_cli (0, "get", path, "/props/door_17/x", NULL);
    g_assert_cmpstr (run->out, ==, "1.50\n");
  }
}

static void
test_same_files_give_the_same_bytes (void)
{
  for (guint i = 0; i < 20; i++) {
    g_autofree char *rising = g_strdup_printf ("a/%u/o%u.json", i % 3, i);
    g_autofree char *falling = g_strdup_printf ("b/%u/o%u.json", (19 - i) % 3, 19 - i);

    test_write (rising, "{\"kind\": \"post\"}\n");
    test_write (falling, "{\r\n\t\"kind\": \"post\"\r\n}");
  }

  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++) {
    test_assert_cli (0, "bake", test_path ("a"), test_path ("1"), forms[i][0], forms[i][1]);
    test_assert_cli (0, "bake", test_path ("b"), test_path ("2"), forms[i][0], forms[i][1]);
    test_assert_same_files (test_path ("1"), test_path ("2"));
  }
}

static void
test_check_tells_a_stale_bake_and_writes_nothing (void)
{
  const char *out = test_path ("out");

  test_assert_cli (1, "bake", make_scene (), out, "--check");
  g_assert_false (g_file_test (out, G_FILE_TEST_EXISTS));

  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++) {
    const char *scene = make_scene ();
    g_autoptr (TestRun) run = NULL;

    test_assert_cli (0, "bake", scene, out, forms[i][0], forms[i][1]);
    test_assert_cli (0, "bake", scene, out, "--check");
    test_assert_cli (1, "bake", scene, out, "--check", forms[(i + 1) % 3][0],
                     forms[(i + 1) % 3][1]);
    test_write ("scene/props/old/Crate.JSON", "[1, 3]");
    run = test_run_cli (1, "bake", scene, out, "--check", "--json", NULL);
    test_assert_json (run, "/stale", "true");
    test_assert_json (run, "/files", "3");
  }
}

static void
test_broken_file_is_named_and_the_old_bake_kept (void)
{
  static const char *const cases[][2] = {
    { "{\n  \"a\": 1,\n  \"b\" 2\n}", "bad.json:3: " },
    { "{\n  \"a\": [1,\n  2", "bad.json:3: " },
    { "", "bad.json:1: " },
    { "1, \"smuggled\": 2", "bad.json:1: " },
    { "{}\n}, \"smuggled\": {", "bad.json:2: " },
    { "<a/>", "bad.json:1: " },
  };
  const char *scene = make_scene ();
  const char *out = test_write ("out", "old");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TestRun) run = NULL;

    test_write ("scene/props/bad.json", cases[i][0]);
    run = test_run_cli (2, "bake", scene, out, NULL);
    test_assert_contains (run->err, cases[i][1]);
    test_assert_file (out, "old");
  }
}

static void
test_two_broken_files_do_not_mend_each_other (void)
{
  g_autoptr (TestRun) run = NULL;

  test_write ("scene/a.json", "{\"x\": 1");
  test_write ("scene/b.json", "2}");
  run = test_run_cli (2, "info", test_path ("scene"), NULL);
  test_assert_contains (run->err, "a.json:1: ");
}

static void
test_odd_folders_are_refused_by_cause (void)
{
  static const char *const cases[][2] = {
    { "empty", "no .json files" },
    { "clash", "same name" },
    { "missing", "No such file" },
    { "loop", "link to a folder that holds it" },
  };
  gsize n_cases;

  test_write ("empty/notes.txt", "");
  test_write ("clash/a.json", "1");
  test_write ("clash/a/b/c.json", "2");
  test_write ("loop/a.json", "1");
  n_cases = G_N_ELEMENTS (cases) - !test_link ("loop/again", ".");

  for (gsize i = 0; i < n_cases; i++) {
    g_autoptr (TestRun) run =
      test_run_cli (2, "bake", test_path (cases[i][0]), test_path ("out"), NULL);

    test_assert_contains (run->err, cases[i][1]);
  }
}

static void
test_bake_never_lands_among_its_own_files (void)
{
  test_assert_cli (2, "bake", make_scene (), test_path ("scene/props/all.json"));
  test_assert_cli (0, "bake", make_scene (), test_path ("scene/all.svl"));
  test_assert_cli (0, "bake", make_scene (), test_path ("scene.json"));
}

static void
test_folder_is_read_only (void)
{
  g_autoptr (TestRun) run = test_run_cli (2, "set", make_scene (), "/props/door_17/x", "2", NULL);

  test_assert_contains (run->err, "read-only");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/bake/json-bake-is-strict-and-in-order", test_json_bake_is_strict_and_in_order);
  g_test_add_func ("/bake/folder-and-bakes-have-the-same-paths",
                   test_folder_and_bakes_have_the_same_paths);
  g_test_add_func ("/bake/same-files-give-the-same-bytes", test_same_files_give_the_same_bytes);
  g_test_add_func ("/bake/check-tells-a-stale-bake-and-writes-nothing",
                   test_check_tells_a_stale_bake_and_writes_nothing);
  g_test_add_func ("/bake/broken-file-is-named-and-the-old-bake-kept",
                   test_broken_file_is_named_and_the_old_bake_kept);
  g_test_add_func ("/bake/two-broken-files-do-not-mend-each-other",
                   test_two_broken_files_do_not_mend_each_other);
  g_test_add_func ("/bake/odd-folders-are-refused-by-cause", test_odd_folders_are_refused_by_cause);
  g_test_add_func ("/bake/bake-never-lands-among-its-own-files",
                   test_bake_never_lands_among_its_own_files);
  g_test_add_func ("/bake/folder-is-read-only", test_folder_is_read_only);
  return g_test_run ();
}
