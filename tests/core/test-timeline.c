#include "inspect/profile/axis.h"
#include "inspect/profile/timeline.h"
#include "support/scratch.h"
#include "support/traces.h"

static void
assert_lane (const SvlTimeline *timeline, guint lane, SvlLaneKind kind, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const SvlBlock *block = svl_timeline_find_block (timeline, lane, 0); block;
       block = svl_timeline_find_block (timeline, lane, block->end))
    g_string_append_printf (text, "[%g %g]", block->start, block->end);

  g_assert_cmpint (svl_timeline_get_lane_kind (timeline, lane), ==, kind);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_lanes_join_like_work_and_drop_idle_time (void)
{
  g_autoptr (SvlProfile) profile = test_make_profile (
    TEST_FRAME (0) TEST_SLICE ("parse", "file", 1000, 2000, 0)
      TEST_SLICE ("level", "a", 3000, 1000, 1) TEST_FRAME (10000) TEST_FRAME (20000)
        TEST_SLICE ("level", "a", 20000, 3000, 1) TEST_SLICE ("level", "b", 24000, 1000, 1));
  g_autoptr (SvlTimeline) timeline = svl_timeline_new (profile);
  double start, end;

  g_assert_cmpfloat (svl_timeline_get_length (timeline), ==, 7);
  g_assert_cmpuint (svl_timeline_get_n_lanes (timeline), ==, 3);
  assert_lane (timeline, 0, SVL_LANE_FRAMES, "[0 3][3 7]");
  assert_lane (timeline, 1, SVL_LANE_STAGES, "[0 2][2 7]");
  assert_lane (timeline, 2, SVL_LANE_SECTIONS, "[0 2][2 6][6 7]");
  g_assert_cmpuint (svl_timeline_find_block (timeline, 2, 2.5)->longest_slice, ==, 2);

  svl_timeline_locate_frame (timeline, 1, &start, &end);
  g_assert_true (start == 3 && end == 3);
  svl_timeline_locate_frame (timeline, 2, &start, &end);
  g_assert_true (start == 3 && end == 7);
}

static void
test_nested_and_background_work_have_lanes (void)
{
  g_autoptr (SvlProfile) profile = test_make_profile (
    TEST_FRAME (0) TEST_SLICE ("level", "a", 5000, 4000, 0) TEST_SLICE ("level", "b", 6000, 1000, 0)
      TEST_SLICE ("level", "c", 50000, 1000, 0) "{'ph':'X','tid':2,'ts':8000,'dur':4000}");
  g_autoptr (SvlTimeline) timeline = svl_timeline_new (profile);

  g_assert_cmpuint (svl_timeline_get_n_lanes (timeline), ==, 5);
  assert_lane (timeline, 2, SVL_LANE_SECTIONS, "[0 4][7 8]");
  assert_lane (timeline, 3, SVL_LANE_NESTED, "[1 2]");
  assert_lane (timeline, 4, SVL_LANE_BACKGROUND, "[3 7]");
}

static void
test_zooming_keeps_its_anchor_and_its_limits (void)
{
  SvlAxis axis = { .length = 100, .narrowest = 1 };

  svl_axis_zoom (&axis, 4, 0.8);
  g_assert_cmpfloat_with_epsilon (svl_axis_to_value (&axis, 0.8), 80, 1e-9);
  g_assert_cmpfloat (svl_axis_get_shown (&axis), ==, 25);

  svl_axis_pan (&axis, 10);
  g_assert_cmpfloat (svl_axis_to_value (&axis, 1), ==, 100);
  svl_axis_reveal (&axis, 10);
  g_assert_cmpfloat_with_epsilon (svl_axis_to_place (&axis, 10), 0, 1e-9);

  svl_axis_zoom (&axis, 1e9, 0);
  g_assert_cmpfloat (svl_axis_get_shown (&axis), ==, 1);
  svl_axis_zoom (&axis, 1e-9, 0.3);
  axis.length = 1e12;
  g_assert_false (svl_axis_is_zoomed (&axis));
}

static void
test_steps_are_round (void)
{
  g_assert_cmpfloat (svl_round_step (1), ==, 1);
  g_assert_cmpfloat (svl_round_step (13), ==, 20);
  g_assert_cmpfloat_with_epsilon (svl_round_step (0.3), 0.5, 1e-12);
  g_assert_cmpfloat (svl_round_step (501), ==, 1000);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/timeline/lanes-join-like-work-and-drop-idle-time",
                   test_lanes_join_like_work_and_drop_idle_time);
  g_test_add_func ("/timeline/nested-and-background-work-have-lanes",
                   test_nested_and_background_work_have_lanes);
  g_test_add_func ("/axis/zooming-keeps-its-anchor-and-its-limits",
                   test_zooming_keeps_its_anchor_and_its_limits);
  g_test_add_func ("/axis/steps-are-round", test_steps_are_round);
  return g_test_run ();
}
