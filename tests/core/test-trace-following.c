#include <stdio.h>

#include "base/error.h"
#include "inspect/profile/follower.h"
#include "inspect/profile/loads.h"
#include "support/scratch.h"
#include "support/traces.h"

static SvlTraceNews *
poll_news (SvlFollower *follower)
{
  g_autoptr (GError) error = NULL;
  SvlTraceNews *news = svl_follower_poll (follower, NULL, &error);

  g_assert_no_error (error);
  return news;
}

static void
describe_load (gpointer load, gpointer text)
{
  g_autofree char *frames = test_describe_frames (load);

  g_string_append_printf (text, "[%s; %g]", frames, svl_profile_get_budget (load));
}

/* Writes @text in pieces of up to @most bytes, and describes what a follower makes of it. */
static char *
follow_in_pieces (const char *text, GRand *random, int most)
{
  g_autoptr (SvlFollower) follower = svl_follower_new (test_write ("trace.json", ""));
  g_autoptr (SvlProfile) current = NULL;
  GString *seen = g_string_new (NULL);
  guint32 n_visits = 0;

  while (*text) {
    gsize length = strnlen (text, (gsize) g_rand_int_range (random, 1, most + 1));
    g_autoptr (SvlTraceNews) news = NULL;
    guint32 count;

    test_append_text ("trace.json", (SvlText){ text, length });
    text += length;
    news = poll_news (follower);
    g_assert_false (news->starts_over);
    g_assert_cmpint (news->is_complete, ==, *text == '\0');

    g_ptr_array_foreach (news->ended, describe_load, seen);
    svl_profile_get_visits (news->samples, &count);
    n_visits += count;
    if (news->has_grown) {
      g_clear_pointer (&current, svl_profile_unref);
      current = g_steal_pointer (&news->current);
    }
  }
  if (current)
    describe_load (current, seen);
  g_string_append_printf (seen, " %u", n_visits);
  return g_string_free (seen, FALSE);
}

static void
test_any_pieces_give_the_loads_of_the_whole (void)
{
  /* clang-format off */
  g_autofree char *text = test_make_trace (
    TEST_TWO_LOADS_EVENTS
    TEST_VISIT (70000, "a \\'}] \\\\")
    TEST_FRAME (80000) TEST_FRAME (2e6) TEST_FRAME (3e6)
    "{'ph':'B','tid':1,'ts':3e6,'name':'é'},{'ph':'E','tid':1,'ts':3.002e6},"
    TEST_VISIT (3.1e6, "b")
    TEST_FRAME (3.2e6) TEST_BEGIN_LOAD (3.2e6, "c", 8)
    TEST_FRAME (9e6) TEST_SLICE ("a", "x", 9e6, 1000, 0));
  /* clang-format on */
  g_autoptr (SvlTraceFile) whole = svl_trace_file_parse (svl_text (text), "trace.json", NULL);
  g_autoptr (GPtrArray) loads = svl_profile_split_loads (whole->profile);
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  g_ptr_array_foreach (loads, describe_load, expected);
  g_string_append (expected, " 2");
  g_assert_cmpstr (expected->str, ==, "[3 6; 4][9; 0][2; 0][0 1; 8] 2");

  for (int most = 1; most < 4000; most = most * 3 / 2 + 1) {
    g_autofree char *seen = follow_in_pieces (text, random, most);

    g_assert_cmpstr (seen, ==, expected->str);
  }
}

static void
test_a_load_shows_its_progress_as_it_goes (void)
{
  g_autoptr (SvlFollower) follower = svl_follower_new (test_path ("trace.json"));
  g_autoptr (SvlTraceNews) before = poll_news (follower);
  g_autoptr (SvlTraceNews) during = NULL;
  g_autoptr (SvlTraceNews) after = NULL;

  g_assert_false (before->has_grown);

  test_append_events ("trace.json",
                      "{'traceEvents': [" TEST_FRAME (0) TEST_BEGIN_LOAD (0, "a", 4)
                        TEST_PROGRESS (5, 0.4) TEST_MEMORY (6, 100, 300) "{'ph':'i','na");
  during = poll_news (follower);
  g_assert_true (svl_profile_get_load (during->current, 0)->is_open);
  g_assert_cmpfloat (svl_profile_get_tally (during->current).progress, ==, 0.4);
  g_assert_cmpuint (svl_profile_get_memory (during->samples, &(guint32){ 0 })->bytes, ==, 100);

  test_append_events ("trace.json", "me':'end-load','ts':9}," TEST_FRAME (20));
  after = poll_news (follower);
  g_assert_null (after->current);
  g_assert_cmpfloat (svl_profile_get_tally (after->ended->pdata[0]).progress, ==, 1);
}

static void
test_a_game_that_starts_again_starts_over (void)
{
  g_autoptr (SvlFollower) follower = svl_follower_new (test_path ("trace.json"));
  g_autoptr (SvlTraceNews) news = NULL;

  test_append_events ("trace.json", "[" TEST_FRAME (0) TEST_SLICE ("a", "x", 0, 1000, 0));
  svl_trace_news_free (poll_news (follower));

  /* It is longer than the old one by the time that it is looked at. */
  test_write ("trace.json", "[");
  test_append_events ("trace.json", TEST_GAME_EVENTS);
  news = poll_news (follower);
  g_assert_true (news->starts_over);
  test_assert_frames (news->current, "2 48 50 0.5 12");
}

static void
test_an_endless_load_comes_in_parts (void)
{
  g_autoptr (GString) text = test_make_long_trace (5 * SVL_MOST_FOLLOWED_EVENTS);
  g_autoptr (SvlTraceFile) whole = svl_trace_file_parse (svl_text_of_string (text), "trace", NULL);
  g_autoptr (SvlFollower) follower = svl_follower_new (test_write ("trace.json", text->str));
  g_autoptr (SvlTraceNews) news = poll_news (follower);
  double work_ms = news->current ? svl_profile_get_work_ms (news->current) : 0;

  g_assert_cmpuint (news->ended->len, >=, 3);
  for (guint i = 0; i < news->ended->len; i++)
    work_ms += svl_profile_get_work_ms (news->ended->pdata[i]);
  g_assert_cmpfloat_with_epsilon (work_ms, svl_profile_get_work_ms (whole->profile), 1e-3);
}

static void
test_what_is_no_plain_trace_fails (void)
{
  static const char *const contents[] = { "\x1f\x8b\x08", "[{\"ph\" 5}",
                                          "[{\"ph\":\"X\",\"dur\":1}" };

  for (guint i = 0; i < G_N_ELEMENTS (contents); i++) {
    g_autoptr (SvlFollower) follower = svl_follower_new (test_write ("trace.json", contents[i]));
    g_autoptr (GError) error = NULL;
    g_autoptr (SvlTraceNews) news = svl_follower_poll (follower, NULL, &error);

    g_assert_null (news);
    test_assert_contains (error->message, "trace.json: ");
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/trace-following/any-pieces-give-the-loads-of-the-whole",
                   test_any_pieces_give_the_loads_of_the_whole);
  g_test_add_func ("/trace-following/a-load-shows-its-progress-as-it-goes",
                   test_a_load_shows_its_progress_as_it_goes);
  g_test_add_func ("/trace-following/a-game-that-starts-again-starts-over",
                   test_a_game_that_starts_again_starts_over);
  g_test_add_func ("/trace-following/an-endless-load-comes-in-parts",
                   test_an_endless_load_comes_in_parts);
  g_test_add_func ("/trace-following/what-is-no-plain-trace-fails",
                   test_what_is_no_plain_trace_fails);
  return g_test_run ();
}
