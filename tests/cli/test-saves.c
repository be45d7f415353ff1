#include "support/documents.h"
#include "support/run-cli.h"
#include "support/scratch.h"

#define SAVE                                                                                       \
  "<s>\n  <gold>125</gold>\n  <u id=\"a\"/>\n  <u id=\"b\"/>\n  <note>\x1B[2J</note>\n</s>\n"

static void
test_info_describes_a_save (void)
{
  g_autoptr (GBytes) packed = test_compress (svl_text (SAVE), G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  const char *path = test_write_text ("save.json", svl_text_of_bytes (packed));
  g_autoptr (TestRun) json = test_run_cli (0, "info", "--json", path, NULL);
  g_autoptr (TestRun) table = test_run_cli (0, "info", path, NULL);

  test_assert_json (json, "/format", "xml");
  test_assert_json (json, "/wrappers/*", "gzip");
  test_assert_json (json, "/sections/*/name", "gold u note");
  test_assert_json (json, "/damage", "null");
  test_assert_contains (table->out, "XML in gzip");
  test_assert_contains (table->out, "control characters");
}

static void
test_reading_commands_list_their_matches (void)
{
  const char *path = test_write ("save", SAVE);
  g_autoptr (TestRun) ls = test_run_cli (0, "ls", "--json", path, NULL);
  g_autoptr (TestRun) get = test_run_cli (0, "get", path, "//@id", NULL);
  g_autoptr (TestRun) source = test_run_cli (0, "get", path, "/s/u[2]", NULL);
  g_autoptr (TestRun) find =
    test_run_cli (0, "find", "--json", "--regex", path, "^(GOLD|b)$", NULL);
  g_autoptr (TestRun) none = test_run_cli (1, "get", path, "/s/u[1]/x", NULL);

  test_assert_json (ls, "/children/*/path", "/s/gold /s/u[1] /s/u[2] /s/note");
  g_assert_cmpstr (get->out, ==, "a\nb\n");
  g_assert_cmpstr (source->out, ==, "<u id=\"b\"/>\n");
  test_assert_json (find, "/matches/*/path", "/s/gold /s/u[2]/@id");
  test_assert_contains (none->err, "/s/u[1].");
  test_assert_cli (1, "find", "--match-case", path, "GOLD");
}

static void
test_tables_never_send_control_characters (void)
{
  g_autoptr (TestRun) run = test_run_cli (0, "ls", test_write ("save", SAVE), NULL);

  test_assert_contains (run->out, "␛[2J");
  g_assert_null (strchr (run->out, '\x1B'));
}

static void
test_an_edit_reports_its_paths_and_backup (void)
{
  const char *path = test_write ("save", "[1, 2]");
  g_autoptr (TestRun) set = test_run_cli (0, "set", "--json", path, "/1", "-2.5e3", NULL);
  g_autofree char *backup = test_run_dup_json (set, "/backup");
  g_autoptr (TestRun) insert = test_run_cli (0, "insert", "--json", path, "/", "{}", NULL);
  g_autoptr (TestRun) remove =
    test_run_cli (0, "remove", "--json", path, "/0", "-o", test_path ("out"), NULL);

  test_assert_json (set, "/changed/*", "/1");
  test_assert_json (insert, "/changed/*", "/2");
  test_assert_json (remove, "/backup", "null");
  test_assert_file (backup, "[1, 2]");
  test_assert_file (path, "[1, -2.5e3, {}]");
  test_assert_file (test_path ("out"), "[-2.5e3, {}]");
}

static void
test_an_edit_changes_every_match_or_none (void)
{
  const char *path = test_write ("save", "[\"a\", 2]");
  g_autoptr (TestRun) several = test_run_cli (2, "set", path, "/*", "x", NULL);
  g_autoptr (TestRun) refused = test_run_cli (2, "set", path, "/*", "x", "--all", NULL);

  test_assert_contains (several->err, "--all");
  test_assert_contains (refused->err, "/1");
  test_assert_contains (refused->err, "--force");
  test_assert_cli (1, "set", path, "/2", "x");
  test_assert_file (path, "[\"a\", 2]");

  test_assert_cli (0, "set", "--all", "--force", "--", path, "/*", "--x");
  test_assert_file (path, "[\"--x\", \"--x\"]");
}

static void
test_a_damaged_save_is_read_but_not_edited (void)
{
  const char *path = test_write ("save", "{\"a\":1,\"b\":[2,");
  g_autoptr (TestRun) info = test_run_cli (3, "info", "--json", path, NULL);
  g_autoptr (TestRun) get = test_run_cli (3, "get", path, "/a", NULL);
  g_autoptr (TestRun) set = test_run_cli (2, "set", path, "/a", "2", NULL);

  test_assert_json (info, "/damage/kind", "truncated");
  test_assert_json (info, "/damage/path", "/b");
  g_assert_cmpstr (get->out, ==, "1\n");
  test_assert_contains (get->err, "cut off");
  test_assert_contains (set->err, "repair");
}

static void
test_wrong_usage_is_explained (void)
{
  const char *path = test_write ("save", SAVE);
  g_autoptr (TestRun) missing = test_run_cli (2, "get", path, NULL);
  g_autoptr (TestRun) unknown = test_run_cli (2, "get", path, "/s", "--loud", NULL);
  g_autoptr (TestRun) absent = test_run_cli (2, "info", test_path ("absent"), NULL);
  g_autoptr (TestRun) help = test_run_cli (0, "set", "--help", NULL);

  test_assert_contains (missing->err, "PATH is missing");
  test_assert_contains (unknown->err, "--loud");
  test_assert_contains (absent->err, test_path ("absent"));
  test_assert_contains (help->out, "--force");
  test_assert_cli (2, "nonsense");
  test_assert_cli (2, "info", path, "extra");
  test_assert_cli (2, "info", path, "--max-size", "5GiB");
  test_assert_cli (2, "info", path, "--max-size", "10B");
  test_assert_cli (2, "info", path, "--member", "x");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/cli/info-describes-a-save", test_info_describes_a_save);
  g_test_add_func ("/cli/reading-commands-list-their-matches",
                   test_reading_commands_list_their_matches);
  g_test_add_func ("/cli/tables-never-send-control-characters",
                   test_tables_never_send_control_characters);
  g_test_add_func ("/cli/an-edit-reports-its-paths-and-backup",
                   test_an_edit_reports_its_paths_and_backup);
  g_test_add_func ("/cli/an-edit-changes-every-match-or-none",
                   test_an_edit_changes_every_match_or_none);
  g_test_add_func ("/cli/a-damaged-save-is-read-but-not-edited",
                   test_a_damaged_save_is_read_but_not_edited);
  g_test_add_func ("/cli/wrong-usage-is-explained", test_wrong_usage_is_explained);
  return g_test_run ();
}
