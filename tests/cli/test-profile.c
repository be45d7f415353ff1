#include "support/run-cli.h"
#include "support/sample-save.h"
#include "support/scratch.h"
#include "support/traces.h"

static const char *
write_game_trace (gboolean cut_off)
{
  g_autofree char *text = test_make_trace (TEST_GAME_EVENTS);

  return test_write_text ("game.json", (SvlText){ text, strlen (text) - (cut_off ? 1 : 0) });
}

static const char *
write_save (void)
{
  return test_write_save ("save.xml", SVL_PATHS_XML, 300);
}

static void
test_shows_a_trace_as_recorded (void)
{
  g_autoptr (TestRun) run = test_run_cli (0, "profile", write_game_trace (FALSE), "--json", NULL);

  test_assert_json (run, "/source", "measured-in-game");
  test_assert_json (run, "/frames/*/ms", "2 48 50 0.5 12");
  test_assert_json (run, "/frames/*/cpu_ms", "");
  test_assert_json (run, "/work_ms", "112.5");
  test_assert_json (run, "/sections/*/name", "Textures Units Units Terrain Sky");
}

static void
test_reschedules_and_compares (void)
{
  const char *path = write_game_trace (FALSE);
  g_autoptr (TestRun) run =
    test_run_cli (1, "profile", path, "--schedule", "20ms", "--compare", "--json", NULL);
  g_autoptr (TestRun) text =
    test_run_cli (1, "profile", path, "--schedule", "20ms", "--compare", "--frames", NULL);

  test_assert_json (run, "/source", "simulated");
  test_assert_json (run, "/unsplittable/*/name", "Textures");
  test_assert_json (run, "/frames_over_budget", "1");
  test_assert_json (run, "/schedules/*/worst_frame_ms", "112.5 50 50");
  test_assert_contains (text->out, "Simulated.");
  test_assert_contains (text->out, "No budget can split");
  test_assert_contains (text->out, "Longest slice");
  test_assert_contains (text->out, "A serializer a frame");
  test_assert_cli (0, "profile", path, "--schedule", "50ms");
}

static void
test_lists_loads_and_shows_one (void)
{
  const char *path = test_write_trace ("two.json", TEST_TWO_LOADS_EVENTS);
  g_autoptr (TestRun) all = test_run_cli (1, "profile", path, "--json", NULL);
  g_autoptr (TestRun) text = test_run_cli (1, "profile", path, NULL);
  g_autoptr (TestRun) second = test_run_cli (0, "profile", path, "--load", "2", "--json", NULL);
  g_autoptr (TestRun) third = test_run_cli (2, "profile", path, "--load", "3", NULL);

  test_assert_json (all, "/loads/*/start_ms", "0 60");
  test_assert_json (all, "/loads/*/worst_frame_ms", "6 9");
  test_assert_json (all, "/frames_over_budget", "1");
  test_assert_contains (text->out, "Load 1: slot 1");
  test_assert_json (second, "/sections/*/name", "Props");
  test_assert_contains (third->err, "two.json: The trace has only 2 loads");
}

static void
test_limits_hold_for_each_load (void)
{
  /* clang-format off */
  const char *path = test_write_trace ("two.json",
                                       TEST_FRAME (0) TEST_SLICE ("a", "x", 0, 3000, 0)
                                       TEST_FRAME (9000) TEST_SLICE ("a", "x", 9000, 4000, 0)
                                       TEST_FRAME (5e6) TEST_SLICE ("a", "x", 5e6, 5000, 0));
  /* clang-format on */
  g_autoptr (TestRun) frame = test_run_cli (1, "profile", path, "--max-frame", "4ms", NULL);
  g_autoptr (TestRun) work = test_run_cli (1, "profile", path, "--max-work", "6ms", NULL);

  test_assert_contains (frame->err, "Load 2 has a frame of 5.0 ms");
  test_assert_contains (work->err, "Load 1 has 7.0 ms of work");
  test_assert_cli (0, "profile", path, "--max-frame", "5ms", "--max-work", "7ms");
  test_assert_cli (2, "profile", path, "--max-work", "soon");
}

static void
test_a_baseline_finds_what_is_slower (void)
{
  const char *old = test_write_trace (
    "old.json", TEST_FRAME (0) TEST_SLICE ("a", "big", 0, 10000, 0)
                  TEST_SLICE ("a", "just", 1e5, 10000, 0) TEST_SLICE ("a", "tiny", 2e5, 100, 0));
  const char *now = test_write_trace (
    "now.json", TEST_FRAME (0) TEST_SLICE ("a", "big", 0, 15000, 0)
                  TEST_SLICE ("a", "just", 1e5, 12000, 0) TEST_SLICE ("a", "tiny", 2e5, 900, 0));
  const char *more =
    test_write_trace ("more.json", TEST_FRAME (0) TEST_SLICE ("a", "new", 0, 2000, 0));
  g_autoptr (TestRun) run = test_run_cli (1, "profile", now, "--baseline", old, "--json", NULL);
  g_autoptr (TestRun) added = test_run_cli (1, "profile", more, "--baseline", old, "--json", NULL);

  test_assert_json (run, "/slower/*/name", "big");
  test_assert_json (run, "/slower/*/old_ms", "10");
  test_assert_json (added, "/slower/*/name", "new");
  test_assert_cli (0, "profile", now, "--baseline", old, "--tolerance", "50%");
  test_assert_cli (0, "profile", old, "--baseline", now);
  test_assert_cli (2, "profile", now, "--baseline", old, "--tolerance", "some");
  test_assert_cli (2, "profile", now, "--baseline", write_save ());
}

static void
test_a_cut_off_trace_has_status_3 (void)
{
  g_autoptr (TestRun) run = test_run_cli (3, "profile", write_game_trace (TRUE), "--json", NULL);

  test_assert_json (run, "/frames/*/ms", "2 48 50 0.5 12");
  test_assert_contains (run->err, "game.json: The trace stops short");
}

static void
test_a_measured_load_reads_back_from_its_trace (void)
{
  g_autoptr (TestRun) measured = test_run_cli (0, "profile", write_save (), "--schedule",
                                               "per-serializer", "--trace", test_path ("out.json"),
                                               "--json", NULL);
  g_autoptr (TestRun) again = test_run_cli (0, "profile", test_path ("out.json"), "--json", NULL);
  const char *kept[] = { "/values", "/links", "/frames/*/progress", "/frames/*/cpu_ms" };

  test_assert_json (measured, "/source", "measured-here");
  test_assert_json (again, "/source", "measured-here");
  for (guint i = 0; i < G_N_ELEMENTS (kept); i++) {
    g_autofree char *expected = test_run_dup_json (measured, kept[i]);

    g_assert_cmpstr (expected, !=, "0");
    test_assert_json (again, kept[i], expected);
  }
}

static void
test_loads_what_is_intact_of_a_damaged_save (void)
{
  const char *path = test_write ("torn.xml", "<save><a>1</a><b>2</b><c>3");
  g_autoptr (TestRun) run = test_run_cli (3, "profile", path, "--json", NULL);

  test_assert_json (run, "/values", "2");
  test_assert_contains (run->err,
                        "torn.xml: The figures are for the part that a repair would keep");
  test_assert_file (path, "<save><a>1</a><b>2</b><c>3");
}

static void
test_says_what_a_save_measures (void)
{
  g_autoptr (TestRun) run = test_run_cli (0, "profile", write_save (), "--schedule", "1min", NULL);

  test_assert_contains (run->out, "not the game’s own work");
}

static void
test_as_overrides_the_content (void)
{
  g_autoptr (TestRun) run = test_run_cli (0, "profile", write_game_trace (FALSE), "--as", "save",
                                          "--schedule", "blocking", "--json", NULL);
  g_autoptr (TestRun) wrong = test_run_cli (2, "profile", write_save (), "--as", "trace", NULL);

  test_assert_json (run, "/source", "measured-here");
  test_assert_contains (wrong->err, "save.xml: This is not a trace");
}

static void
test_refuses_what_it_cannot_do (void)
{
  const char *path = write_save ();
  g_autofree char *before = test_read (path);

  test_assert_cli (2, "profile", path, "--schedule", "soon");
  test_assert_cli (2, "profile", path, "--as", "world");
  test_assert_cli (2, "profile", path, "--trace", path);
  test_assert_file (path, before);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/profile/shows-a-trace-as-recorded", test_shows_a_trace_as_recorded);
  g_test_add_func ("/profile/reschedules-and-compares", test_reschedules_and_compares);
  g_test_add_func ("/profile/a-cut-off-trace-has-status-3", test_a_cut_off_trace_has_status_3);
  g_test_add_func ("/profile/a-measured-load-reads-back-from-its-trace",
                   test_a_measured_load_reads_back_from_its_trace);
  g_test_add_func ("/profile/loads-what-is-intact-of-a-damaged-save",
                   test_loads_what_is_intact_of_a_damaged_save);
  g_test_add_func ("/profile/says-what-a-save-measures", test_says_what_a_save_measures);
  g_test_add_func ("/profile/as-overrides-the-content", test_as_overrides_the_content);
  g_test_add_func ("/profile/refuses-what-it-cannot-do", test_refuses_what_it_cannot_do);
  g_test_add_func ("/profile/lists-loads-and-shows-one", test_lists_loads_and_shows_one);
  g_test_add_func ("/profile/limits-hold-for-each-load", test_limits_hold_for_each_load);
  g_test_add_func ("/profile/a-baseline-finds-what-is-slower",
                   test_a_baseline_finds_what_is_slower);
  return g_test_run ();
}
