#include "base/error.h"
#include "inspect/profile/reschedule.h"
#include "inspect/profile/summary.h"
#include "support/scratch.h"
#include "support/traces.h"

static SvlProfile *
reschedule (const char *events, const char *schedule)
{
  g_autoptr (SvlProfile) recorded = test_make_profile (events);
  g_autoptr (GError) error = NULL;
  SvlPacing pacing;
  SvlProfile *profile;

  g_assert_true (svl_pacing_parse (schedule, &pacing, NULL));
  profile = svl_profile_reschedule (recorded, &pacing, &error);
  g_assert_no_error (error);
  g_assert_cmpint (svl_profile_get_source (profile), ==, SVL_SOURCE_SIMULATED);
  return profile;
}

static void
assert_rescheduled (const char *events, const char *schedule, const char *frames)
{
  g_autoptr (SvlProfile) profile = reschedule (events, schedule);

  test_assert_frames (profile, frames);
}

static void
assert_unsplittable (const SvlProfile *profile, const char *expected)
{
  g_autoptr (GArray) found = svl_profile_find_unsplittable (profile);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < found->len; i++) {
    const SvlUnsplittable *one = &g_array_index (found, SvlUnsplittable, i);
    const SvlSlice *slice = svl_profile_get_slice (profile, one->slice);

    g_string_append_printf (text, "%s %g;", svl_profile_get_work (profile, slice->work)->name,
                            one->ms);
  }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_each_schedule_deals_its_own_way (void)
{
  assert_rescheduled (TEST_GAME_EVENTS, "blocking", "112.5");
  assert_rescheduled (TEST_GAME_EVENTS, "per-serializer", "2 48 50 0.5 12");
  assert_rescheduled (TEST_GAME_EVENTS, "20ms", "20 20 10 50 12.5");
  assert_rescheduled ("", "4ms", "");
}

static void
test_a_serializer_that_was_sliced_is_one_frame (void)
{
  assert_rescheduled (TEST_SLICE ("level", "a", 0, 1000, 1) TEST_SLICE ("level", "a", 9000, 2000, 1)
                        TEST_SLICE ("relink", "a", 20000, 4000, 1),
                      "per-serializer", "3 4");
}

static void
test_loads_a_second_apart_stay_apart (void)
{
  assert_rescheduled (TEST_SLICE ("level", "a", 0, 1000, 0) TEST_SLICE ("level", "b", 9000, 1000, 0)
                        TEST_SLICE ("level", "a", 5000000, 3000, 0),
                      "blocking", "2 3");
}

static void
test_names_what_no_budget_can_split (void)
{
  g_autoptr (SvlProfile) recorded = test_make_profile (TEST_GAME_EVENTS);
  g_autoptr (SvlProfile) tight = reschedule (TEST_GAME_EVENTS, "1ms");
  g_autoptr (SvlProfile) exact = reschedule (TEST_GAME_EVENTS, "50ms");
  g_autoptr (SvlProfile) heavy = reschedule (TEST_SLICE ("level", "Bosses", 0, 12000, 2), "4ms");

  assert_unsplittable (recorded, "Textures 50;");
  assert_unsplittable (tight, "Textures 50;Terrain 2;");
  g_assert_cmpuint (svl_profile_summarize (tight).n_over_budget, ==, 2);
  assert_unsplittable (exact, "");
  g_assert_cmpuint (svl_profile_summarize (exact).n_over_budget, ==, 0);
  assert_unsplittable (heavy, "Bosses 6;Bosses 6;");
}

static void
test_waiting_for_the_processor_is_not_unsplittable (void)
{
  g_autoptr (SvlProfile) profile = svl_profile_new (SVL_SOURCE_MEASURED_HERE);
  const double cpu_ms[] = { 3, 25 };

  svl_profile_set_budget (profile, 4);
  for (guint i = 0; i < G_N_ELEMENTS (cpu_ms); i++) {
    guint32 work = svl_profile_intern_work (profile, &(SvlWork){ .stage = "parse" });

    svl_profile_begin_frame (profile, 30.0 * i);
    svl_profile_add_slice (profile, &(SvlSlice){ .start_ms = 30.0 * i, .ms = 30, .work = work });
    svl_profile_end_frame (profile, cpu_ms[i], &(SvlTally){ 0 });
  }
  assert_unsplittable (profile, "parse 25;");
}

static void
test_a_lump_within_records_stays_whole (void)
{
  const char *events = TEST_SLICE ("level", "Props", 0, 38000, 80)
    TEST_SLICE ("level", "Atlas", 1000, 30000, 0) TEST_SLICE ("level", "Decode", 1000, 20000, 0);
  g_autoptr (SvlProfile) recorded = test_make_profile (events);

  assert_unsplittable (recorded, "Atlas 30;");
  assert_rescheduled (events, "4ms", "4 4 30");
}

static void
test_any_budget_keeps_the_work_and_the_budget (void)
{
  g_autoptr (GString) text = test_make_long_trace (500);
  g_autoptr (SvlTraceFile) file = svl_trace_file_parse (svl_text_of_string (text), "long", NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  SvlTally whole = svl_profile_get_tally (file->profile);

  for (int run = 0; run < 50; run++) {
    SvlPacing pacing = { SVL_SCHEDULE_BUDGET, g_rand_double_range (random, 0.05, 20) };
    g_autoptr (SvlProfile) profile = svl_profile_reschedule (file->profile, &pacing, NULL);
    g_autoptr (GString) written = svl_profile_to_trace (profile);
    g_autoptr (SvlTraceFile) again = svl_trace_file_parse (svl_text_of_string (written), "", NULL);
    SvlTally tally = svl_profile_get_tally (profile);
    guint32 count;
    const SvlFrame *frames = svl_profile_get_frames (profile, &count);

    g_assert_cmpfloat_with_epsilon (svl_profile_get_work_ms (profile),
                                    svl_profile_get_work_ms (file->profile), 1e-6);
    g_assert_cmpfloat (tally.progress, ==, 1);
    g_assert_cmpuint (tally.objects, ==, whole.objects);
    g_assert_cmpuint (tally.links, ==, whole.links);
    g_assert_cmpuint (svl_profile_get_n_frames (again->profile), ==, count);
    for (guint32 i = 0; i + 1 < count; i++) {
      g_assert_cmpfloat_with_epsilon (frames[i].ms, pacing.budget_ms - 0.01, 0.010001);
      g_assert_cmpfloat (frames[i].tally.progress, <, frames[i + 1].tally.progress);
      g_assert_cmpfloat_with_epsilon (svl_profile_get_frame (again->profile, i)->ms, frames[i].ms,
                                      1e-4);
    }
  }
}

static void
test_refuses_what_is_no_schedule_or_has_no_end (void)
{
  const char *texts[] = { "fast", "0ms", "-4ms", "4MB", "" };
  g_autoptr (SvlProfile) huge = test_make_profile (TEST_SLICE ("level", "a", 0, 1e14, 1e12));
  g_autoptr (GError) error = NULL;
  SvlPacing pacing;

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_false (svl_pacing_parse (texts[i], &pacing, NULL));

  g_assert_null (svl_profile_reschedule (huge, &(SvlPacing){ SVL_SCHEDULE_BUDGET, 1 }, &error));
  g_assert_error (error, SVL_ERROR, SVL_ERROR_LIMIT);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/reschedule/each-schedule-deals-its-own-way",
                   test_each_schedule_deals_its_own_way);
  g_test_add_func ("/reschedule/a-serializer-that-was-sliced-is-one-frame",
                   test_a_serializer_that_was_sliced_is_one_frame);
  g_test_add_func ("/reschedule/loads-a-second-apart-stay-apart",
                   test_loads_a_second_apart_stay_apart);
  g_test_add_func ("/reschedule/names-what-no-budget-can-split",
                   test_names_what_no_budget_can_split);
  g_test_add_func ("/reschedule/a-lump-within-records-stays-whole",
                   test_a_lump_within_records_stays_whole);
  g_test_add_func ("/reschedule/any-budget-keeps-the-work-and-the-budget",
                   test_any_budget_keeps_the_work_and_the_budget);
  g_test_add_func ("/reschedule/refuses-what-is-no-schedule-or-has-no-end",
                   test_refuses_what_is_no_schedule_or_has_no_end);
  g_test_add_func ("/reschedule/waiting-for-the-processor-is-not-unsplittable",
                   test_waiting_for_the_processor_is_not_unsplittable);
  return g_test_run ();
}
