#include "inspect/travel/explain.h"
#include "inspect/travel/outcome.h"
#include "inspect/travel/plan.h"
#include "inspect/travel/steps-csv.h"
#include "inspect/travel/world-open.h"
#include "support/scratch.h"
#include "support/worlds.h"

static SvlRun *
simulate (const char *world_text, const char *stops, SvlTravelOptions options)
{
  g_autoptr (SvlWorld) world = test_parse_world (world_text);
  g_autoptr (GArray) route = test_parse_route (world, stops);

  svl_world_choose_platform (world, NULL, &options.platform, NULL);
  return svl_simulate (world, route, &options, NULL, NULL);
}

static void
assert_evicted (const SvlRun *run, guint step, const char *expected)
{
  g_autofree char *ids = svl_run_join_evicted (run, svl_run_get_step (run, step), " ");

  g_assert_cmpstr (ids, ==, expected);
}

static void
test_each_policy_picks_its_own_victim (void)
{
  static const struct {
    guint policy;
    const char *stops;
    guint step;
    const char *victim;
  } cases[] = {
    { SVL_POLICY_LRU, "a|b|c|a|x", 4, "b" },
    { SVL_POLICY_FIFO, "a|b|c|a|x", 4, "a" },
    { SVL_POLICY_LFU, "a|a|b|b|c|x", 5, "c" },
    { SVL_POLICY_LFU, "a|b|c|x", 3, "a" },
    { SVL_POLICY_GDSF, "a|b|c|x", 3, "c" },
    { SVL_POLICY_FREQUENT, "a|a|a|b|b|b|c|x|c|c|c|x", 11, "a" },
    { SVL_POLICY_DOORS, "a|b|c|x", 3, "b" },
    { SVL_POLICY_CLAIRVOYANT, "a|b|c|x|a|c|b", 3, "b" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    SvlTravelOptions options = { NULL, 320 * TEST_MB, cases[i].policy, SVL_ORDER_EVICT_FIRST };
    g_autoptr (SvlRun) run =
      simulate ("a,100,\nb,100,\nc,110,\nx,100,a|c\n", cases[i].stops, options);
    const SvlTravelStep *step = svl_run_get_step (run, cases[i].step);

    g_test_message ("%s", svl_policy_names[cases[i].policy]);
    assert_evicted (run, cases[i].step, step->hit ? "(a hit)" : cases[i].victim);
  }
}

static void
test_old_visits_fade (void)
{
  for (guint n_moves = 20; n_moves <= 120; n_moves += 100) {
    g_autoptr (GString) stops = g_string_new ("a|a|a|");
    g_autoptr (SvlRun) run = NULL;

    for (guint i = 0; i < n_moves; i++)
      g_string_append (stops, "c|");
    g_string_append (stops, "b|c|x");
    run = simulate ("a,100\nb,100\nc,100\nx,100\n", stops->str,
                    (SvlTravelOptions){ NULL, 300 * TEST_MB, SVL_POLICY_FREQUENT });
    assert_evicted (run, run->steps->len - 1, n_moves < 50 ? "b" : "a");
  }
}

static void
test_doors_spares_a_victim_that_is_no_use (void)
{
  SvlTravelOptions options = { NULL, 310 * TEST_MB, SVL_POLICY_DOORS };
  g_autoptr (SvlRun) run =
    simulate ("tiny,10,\nbig,200,\nb,100,\nx,200,big\n", "tiny|big|b|x", options);

  assert_evicted (run, 3, "big");
}

static const char timed_world[] =
  "<world><platform name='p' read-speed='50MB/s'/>"
  "<scene id='a' weight='100MB'><neighbour scene='b'/><neighbour scene='c'/></scene>"
  "<scene id='b' weight='100MB' load-time='3s' longest-step='50ms'/>"
  "<scene id='c' weight='100MB' longest-step='10ms'/><scene id='=d' weight='300MB'/></world>";

static void
test_arrival_waits_for_the_rest_of_a_preload (void)
{
  g_autoptr (SvlRun) run =
    simulate (timed_world, "a\t1|b", (SvlTravelOptions){ NULL, 300 * TEST_MB, .preload = TRUE });

  g_assert_cmpfloat (svl_run_get_step (run, 0)->wait_ms, ==, 2000);
  g_assert_true (svl_run_get_step (run, 1)->hit);
  g_assert_cmpfloat (svl_run_get_step (run, 1)->wait_ms, ==, 2000);
  g_assert_cmpuint (run->total.loaded_bytes, ==, 100 * TEST_MB);
  g_assert_cmpuint (run->total.preloaded_bytes, ==, 100 * TEST_MB);
}

static void
test_reports_waste_stutter_and_regret (void)
{
  g_autoptr (SvlRun) run =
    simulate (timed_world, "a|=d|a\t0", (SvlTravelOptions){ NULL, 300 * TEST_MB, .preload = TRUE });
  g_autofree char *excess = svl_describe_excess (run);
  g_autofree char *why =
    svl_describe_eviction (run, svl_run_get_eviction (run, svl_run_get_step (run, 1), 2));

  g_assert_cmpuint (run->total.wasted_preloads, ==, 2);
  g_assert_cmpuint (run->total.wasted_bytes, ==, 200 * TEST_MB);
  g_assert_cmpuint (run->total.stutters, ==, 1);
  g_assert_cmpfloat (run->scenes[1].worst_stutter_ms, ==, 50);
  g_assert_cmpuint (run->scenes[0].early_evictions, ==, 1);
  test_assert_contains (excess, "on entering “=d” in step 2");
  test_assert_contains (why,
                        "“a” (last visited 1 move ago) is evicted to get back within the budget");
  test_assert_contains (why, "wanted again 1 move later");
}

static void
test_exported_steps_hold_no_formula (void)
{
  g_autoptr (SvlRun) run =
    simulate (timed_world, "=d|a", (SvlTravelOptions){ NULL, 300 * TEST_MB });
  g_autofree char *csv = NULL;

  g_assert_true (svl_run_write_csv (run, test_path ("steps.csv"), NULL, NULL));
  csv = test_read (test_path ("steps.csv"));
  test_assert_contains (csv, "\r\n1,\"'=d\",false,6000.0,");
  test_assert_contains (csv, ",400000000,100000000,\"'=d\"\r\n");
}

static void
test_moments_agree_with_the_run (void)
{
  g_autoptr (SvlWorld) world = test_make_world (30, 1);
  g_autoptr (GArray) route = svl_route_new_walk (world, 60, 1);

  for (guint policy = 0; policy < SVL_N_POLICIES; policy++) {
    SvlTravelOptions options = { NULL, 2500 * TEST_MB, policy };
    g_autoptr (SvlRun) run = svl_simulate (world, route, &options, NULL, NULL);

    for (guint n = 1; n < route->len; n++) {
      g_autoptr (SvlMoment) moment = svl_simulate_until (world, route, &options, n, NULL, NULL);
      const SvlTravelStep *next = svl_run_get_step (run, n);

      g_assert_cmpuint (moment->resident_bytes, ==, svl_run_get_step (run, n - 1)->resident_bytes);
      g_assert_cmpint (moment->roles[next->scene] != SVL_ROLE_UNLOADED, ==, next->hit);
      if (next->n_evictions > 0 && policy != SVL_POLICY_DOORS)
        g_assert_cmpuint (svl_run_get_eviction (run, next, 0)->victim.scene, ==,
                          g_array_index (moment->queue, SvlStanding, 0).scene);
    }
  }
}

static void
test_sample_tells_its_story (void)
{
  g_autoptr (SvlWorld) world =
    svl_world_open (test_sample ("island.world"), NULL, NULL, NULL, NULL);
  g_autoptr (GArray) route = svl_route_open (test_sample ("island.route"), world, NULL, NULL, NULL);
  SvlTravelOptions options = { svl_world_get_platform (world, 0) };
  g_autoptr (SvlTravelOutcome) outcome = svl_outcome_new (world, route, &options, NULL, NULL);
  g_autoptr (GArray) budgets = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_autoptr (GArray) rows = NULL;
  g_autoptr (GPtrArray) routes = svl_plan_list_routes (world, route, 0, 1);
  g_autoptr (SvlRun) kept = NULL;

  g_assert_cmpuint (world->warnings->len, ==, 0);
  assert_evicted (outcome->run, svl_run_find_telling_moment (outcome->run) - 1, "Home");

  options = outcome->run->options;
  svl_plan_add_budget (budgets, options.budget);
  rows = svl_plan (world, routes, &options, budgets, NULL, NULL);
  options.policy = g_array_index (rows, SvlPlanRow, 0).best;
  g_assert_cmpuint (options.policy, ==, SVL_POLICY_FREQUENT);
  kept = svl_simulate (world, route, &options, NULL, NULL);
  g_assert_cmpuint (kept->scenes[svl_world_find_index (world, "Home")].evictions, ==, 0);
}

static void
test_can_be_cancelled (void)
{
  g_autoptr (SvlWorld) world = test_make_world (5, 1);
  g_autoptr (GArray) route = svl_route_new_walk (world, 10, 1);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (svl_outcome_new (world, route, &(SvlTravelOptions){ 0 },
                                  &(SvlProgress){ cancellable }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/simulation/each-policy-picks-its-own-victim",
                   test_each_policy_picks_its_own_victim);
  g_test_add_func ("/simulation/old-visits-fade", test_old_visits_fade);
  g_test_add_func ("/simulation/doors-spares-a-victim-that-is-no-use",
                   test_doors_spares_a_victim_that_is_no_use);
  g_test_add_func ("/simulation/arrival-waits-for-the-rest-of-a-preload",
                   test_arrival_waits_for_the_rest_of_a_preload);
  g_test_add_func ("/simulation/reports-waste-stutter-and-regret",
                   test_reports_waste_stutter_and_regret);
  g_test_add_func ("/simulation/exported-steps-hold-no-formula",
                   test_exported_steps_hold_no_formula);
  g_test_add_func ("/simulation/moments-agree-with-the-run", test_moments_agree_with_the_run);
  g_test_add_func ("/simulation/sample-tells-its-story", test_sample_tells_its_story);
  g_test_add_func ("/simulation/can-be-cancelled", test_can_be_cancelled);
  return g_test_run ();
}
