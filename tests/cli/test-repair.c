#include "support/run-cli.h"
#include "support/sample-save.h"
#include "support/scratch.h"

static const char *
write_whole (void)
{
  return test_write_save ("older", SVL_PATHS_XML, 3000);
}

/* The first @percent of the file at @path. */
static const char *
write_cut (const char *path, gsize percent)
{
  g_autoptr (GBytes) whole = test_read_bytes (path);

  return test_write_text (
    "cut", (SvlText){ g_bytes_get_data (whole, NULL), g_bytes_get_size (whole) * percent / 100 });
}

static void
test_it_says_what_was_lost_and_what_dangles (void)
{
  g_autoptr (TestRun) run = test_run_cli (0, "repair", "--json", write_cut (write_whole (), 50),
                                          "-o", test_path ("out"), NULL);
  g_autofree char *lost = test_run_dup_json (run, "/lost/*/path");
  g_autofree char *dangling = test_run_dup_json (run, "/dangling/*");

  test_assert_contains (lost, "/save/creatures");
  test_assert_contains (dangling, "/mind/leader");
  test_assert_cli (0, "info", test_path ("out"));
  test_assert_cli (3, "info", test_path ("cut"));
}

static void
test_it_takes_sections_from_an_older_save (void)
{
  const char *older = write_whole ();
  g_autoptr (TestRun) run = test_run_cli (0, "repair", "--json", write_cut (older, 50), "--from",
                                          older, "-o", test_path ("out"), NULL);

  test_assert_json (run, "/taken/*", "/save/errands");
  test_assert_cli (0, "get", test_path ("out"), "/save/errands/errand[60]/@patron");
}

static void
test_a_binary_save_stays_binary (void)
{
  g_autoptr (TestRun) run = NULL;
  g_autoptr (TestRun) info = NULL;

  test_assert_cli (0, "convert", write_whole (), test_path ("binary"), "--to", "binary");
  run = test_run_cli (0, "repair", write_cut (test_path ("binary"), 70), "--from",
                      test_path ("binary"), "-o", test_path ("out"), NULL);
  info = test_run_cli (0, "info", "--json", test_path ("out"), NULL);

  test_assert_contains (run->out, "/save/creatures");
  test_assert_contains (run->out, "only the game can tell");
  test_assert_json (info, "/format", "binary");
  test_assert_json (info, "/sections/*/name", "clock creatures errands");
  test_assert_cli (0, "get", test_path ("out"), "/save/creatures/creature[100]/name");
}

static void
test_it_never_replaces_the_original (void)
{
  const char *path = test_write ("save", "<s><a>1</a><b>");

  test_assert_cli (2, "repair", path);
  test_assert_cli (2, "repair", path, "-o", path);
  test_assert_file (path, "<s><a>1</a><b>");
}

static void
test_lists_are_filled_only_when_asked (void)
{
  const char *older = write_whole ();
  const char *cut = write_cut (older, 50);
  g_autoptr (TestRun) told =
    test_run_cli (0, "repair", cut, "--from", older, "-o", test_path ("out"), NULL);
  g_autoptr (TestRun) filled =
    test_run_cli (0, "repair", cut, "--from", older, "--fill-lists", "-o", test_path ("out"), NULL);

  g_assert_true (g_str_has_prefix (told->out, "About 50% of the save is lost"));
  test_assert_contains (told->out, "--fill-lists");
  test_assert_contains (filled->err, "earlier point in the game");
  test_assert_cli (0, "diff", older, test_path ("out"));
  test_assert_cli (2, "repair", cut, "--fill-lists", "-o", test_path ("out"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/repair/says-what-was-lost-and-what-dangles",
                   test_it_says_what_was_lost_and_what_dangles);
  g_test_add_func ("/repair/takes-sections-from-an-older-save",
                   test_it_takes_sections_from_an_older_save);
  g_test_add_func ("/repair/a-binary-save-stays-binary", test_a_binary_save_stays_binary);
  g_test_add_func ("/repair/never-replaces-the-original", test_it_never_replaces_the_original);
  g_test_add_func ("/repair/lists-are-filled-only-when-asked",
                   test_lists_are_filled_only_when_asked);
  return g_test_run ();
}
