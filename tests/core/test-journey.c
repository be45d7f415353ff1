#include "inspect/travel/journey.h"
#include "support/scratch.h"
#include "support/worlds.h"

#define WORLD                                                                                      \
  "<world><platform name='pc' budget='900MB'/><platform name='phone' budget='250MB'/>"             \
  "<cache policy='fifo'/>"                                                                         \
  "<scene id='a' weight='100MB'><neighbour scene='b'/></scene>"                                    \
  "<scene id='b' weight='100MB'><neighbour scene='c'/></scene>"                                    \
  "<scene id='c' weight='100MB'><neighbour scene='a'/></scene></world>"

static void
simulate (SvlJourney *journey)
{
  g_autoptr (SvlJourneyRequest) request = svl_journey_dup_request (journey);

  g_assert_true (svl_journey_request_run (request, NULL, NULL));
  svl_journey_take_results (journey, request);
}

static SvlJourney *
open_journey (const char *stops)
{
  g_autoptr (SvlWorld) world = test_parse_world (WORLD);
  g_autoptr (GArray) route = stops ? test_parse_route (world, stops) : NULL;
  SvlJourney *journey = svl_journey_new ();

  svl_journey_open (journey, world, NULL, route, "trip");
  simulate (journey);
  return journey;
}

static void
assert_route (SvlJourney *journey, const char *expected)
{
  const GArray *route = svl_journey_get_route (journey);
  g_autoptr (GString) stops = g_string_new (NULL);

  for (guint i = 0; i < route->len; i++)
    g_string_append_printf (
      stops, "%s%s", i > 0 ? "|" : "",
      svl_world_get_scene (svl_journey_get_world (journey), svl_route_get_stop (route, i)->scene)
        ->id);
  g_assert_cmpstr (stops->str, ==, expected);
}

static gboolean
get_flag (SvlJourney *journey, const char *property)
{
  gboolean flag;

  g_object_get (journey, property, &flag, NULL);
  return flag;
}

static void
choose_platform (SvlJourney *journey, const char *name)
{
  SvlTravelOptions options = *svl_journey_get_options (journey);

  options.platform = svl_world_find_platform (svl_journey_get_world (journey), name);
  svl_journey_set_options (journey, &options);
}

static void
count (guint *counter)
{
  ++*counter;
}

static void
test_opens_with_the_settings_of_the_world (void)
{
  g_autoptr (SvlJourney) journey = open_journey (NULL);
  guint32 seed;

  g_assert_cmpuint (svl_journey_get_options (journey)->policy, ==, SVL_POLICY_FIFO);
  g_assert_cmpuint (svl_journey_get_outcome (journey)->run->options.budget, ==, 900 * TEST_MB);
  g_assert_cmpuint (svl_journey_get_route (journey)->len, ==, SVL_DEFAULT_WALK_VISITS);
  g_assert_true (svl_journey_get_walk_seed (journey, &seed));
  g_assert_cmpuint (seed, ==, SVL_DEFAULT_WALK_SEED);
  g_assert_false (svl_journey_can_undo (journey));
}

static void
test_travelling_branches_only_off_the_route (void)
{
  g_autoptr (SvlJourney) journey = open_journey ("a|b|c|a");

  svl_journey_seek (journey, 1);
  svl_journey_travel_to (journey, "b");
  g_assert_cmpuint (svl_journey_get_position (journey), ==, 2);
  g_assert_false (svl_journey_can_undo (journey));

  svl_journey_travel_to (journey, "a");
  assert_route (journey, "a|b|a");
  svl_journey_undo (journey);
  assert_route (journey, "a|b|c|a");
  svl_journey_redo (journey);
  assert_route (journey, "a|b|a");
}

static void
test_edits_carry_the_route_and_the_choices (void)
{
  g_autoptr (SvlJourney) journey = open_journey ("a|b|c|b");

  choose_platform (journey, "phone");
  svl_journey_select (journey, "b");
  g_assert_true (svl_journey_edit (journey, SVL_WORLD_RENAME_SCENE, "inn", NULL));
  g_assert_true (svl_journey_edit (journey, SVL_WORLD_RENAME_PLATFORM, "tablet", NULL));
  assert_route (journey, "a|inn|c|inn");
  g_assert_cmpstr (svl_journey_get_selection (journey)->id, ==, "inn");
  g_assert_cmpstr (svl_journey_get_options (journey)->platform->name, ==, "tablet");

  g_assert_false (svl_journey_edit (journey, SVL_WORLD_RENAME_SCENE, "a", NULL));
  g_assert_true (svl_journey_edit (journey, SVL_WORLD_REMOVE_SCENE, NULL, NULL));
  assert_route (journey, "a|c");
  g_assert_cmpuint (svl_journey_get_position (journey), ==, 2);
  svl_journey_undo (journey);
  assert_route (journey, "a|inn|c|inn");
}

static void
test_another_platform_brings_its_own_budget (void)
{
  g_autoptr (SvlJourney) journey = open_journey ("a|b|c");

  svl_journey_set_budget (journey, 500 * TEST_MB);
  choose_platform (journey, "phone");
  simulate (journey);
  g_assert_cmpuint (svl_journey_get_outcome (journey)->run->options.budget, ==, 250 * TEST_MB);
}

static void
test_seeking_keeps_the_outcome (void)
{
  g_autoptr (SvlJourney) journey = open_journey ("a|b|c");
  g_autoptr (SvlTravelOutcome) first = svl_outcome_ref (svl_journey_get_outcome (journey));
  guint n_outdated = 0;

  g_signal_connect_swapped (journey, "outdated", G_CALLBACK (count), &n_outdated);
  svl_journey_seek (journey, 99);
  g_assert_cmpuint (n_outdated, ==, 0);
  svl_journey_seek (journey, 1);
  g_assert_cmpuint (n_outdated, ==, 1);
  simulate (journey);
  g_assert_true (svl_journey_get_outcome (journey) == first);
  g_assert_cmpuint (svl_journey_get_moment (journey)->n_steps, ==, 1);

  svl_journey_set_budget (journey, 200 * TEST_MB);
  simulate (journey);
  g_assert_true (svl_journey_get_outcome (journey) != first);
  g_assert_cmpuint (svl_journey_get_moment (journey)->n_steps, ==, 1);
}

static void
test_a_growing_route_is_followed_only_from_its_end (void)
{
  g_autoptr (SvlJourney) journey = open_journey ("a|b");
  g_autoptr (GArray) longer = test_parse_route (svl_journey_get_world (journey), "a|b|c");
  g_autoptr (GArray) longest = test_parse_route (svl_journey_get_world (journey), "a|b|c|a");

  svl_journey_extend_route (journey, longer);
  g_assert_cmpuint (svl_journey_get_position (journey), ==, 3);
  svl_journey_seek (journey, 1);
  svl_journey_extend_route (journey, longest);
  g_assert_cmpuint (svl_journey_get_position (journey), ==, 1);
  g_assert_false (svl_journey_can_undo (journey));
}

static void
test_properties_follow_and_steer (void)
{
  g_autoptr (SvlJourney) empty = svl_journey_new ();
  g_autoptr (SvlJourney) journey = open_journey ("a|b");
  g_autoptr (GArray) no_stops = svl_route_new ();
  g_autoptr (GSimpleAction) store = g_simple_action_new ("store", NULL);

  g_assert_false (get_flag (empty, "has-world"));
  g_object_bind_property (journey, "lacks-settings", store, "enabled", G_BINDING_SYNC_CREATE);
  g_assert_false (g_action_get_enabled (G_ACTION (store)));

  g_object_set (journey, "policy", SVL_POLICY_DOORS, NULL);
  g_assert_true (g_action_get_enabled (G_ACTION (store)));
  simulate (journey);
  g_assert_cmpuint (svl_journey_get_outcome (journey)->run->options.policy, ==, SVL_POLICY_DOORS);

  g_assert_true (get_flag (journey, "has-route"));
  svl_journey_set_route (journey, no_stops, "none");
  g_assert_false (get_flag (journey, "has-route"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/journey/opens-with-the-settings-of-the-world",
                   test_opens_with_the_settings_of_the_world);
  g_test_add_func ("/journey/travelling-branches-only-off-the-route",
                   test_travelling_branches_only_off_the_route);
  g_test_add_func ("/journey/edits-carry-the-route-and-the-choices",
                   test_edits_carry_the_route_and_the_choices);
  g_test_add_func ("/journey/another-platform-brings-its-own-budget",
                   test_another_platform_brings_its_own_budget);
  g_test_add_func ("/journey/seeking-keeps-the-outcome", test_seeking_keeps_the_outcome);
  g_test_add_func ("/journey/a-growing-route-is-followed-only-from-its-end",
                   test_a_growing_route_is_followed_only_from_its_end);
  g_test_add_func ("/journey/properties-follow-and-steer", test_properties_follow_and_steer);
  return g_test_run ();
}
