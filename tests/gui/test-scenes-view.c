#include "gui/harness.h"
#include "inspect/travel/journey.h"
#include "travel/policies-page.h"
#include "travel/world-editor.h"
#include "widgets/canvas.h"
#include "widgets/table.h"

static SvlView *
open_island (TestGui *gui)
{
  g_autofree char *world = test_read (test_sample ("island.world"));
  g_autofree char *route = test_read (test_sample ("island.route"));

  test_write ("trip.route", route);
  test_gui_open (gui, test_write ("trip.world", world));
  return svl_window_get_view (gui->window, "scenes");
}

static SvlJourney *
get_journey (TestGui *gui)
{
  return svl_service_lookup (gui->session, SVL_TYPE_JOURNEY);
}

static void
type_into (TestGui *gui, SvlView *view, const char *id, const char *text)
{
  gtk_widget_grab_focus (test_gui_find_id (view, id));
  test_gui_type (gui, text);
}

static void
test_sample_tells_its_story (TestGui *gui)
{
  SvlView *view = open_island (gui);

  g_assert_true (test_gui_shows (view, "“Home” (last visited 5 moves ago) is evicted"));
  g_assert_true (SVL_IS_CANVAS (gtk_root_get_focus (GTK_ROOT (gui->window))));
  g_assert_false (test_gui_shows (view, "Resources.UnloadUnusedAssets"));
  g_assert_true (test_gui_shows (view, "“Fading Visits” loads"));

  test_gui_click (gui, view, "Try It");
  for (guint i = 0; i < 3; i++)
    test_gui_activate (gui, "scenes.step");
  g_assert_true (test_gui_shows (view, "“Home” is in memory: no wait."));
  g_assert_false (test_gui_shows (view, "“Fading Visits” loads"));
}

static void
cancel_simulation (SvlJourney *journey, SvlJobs *jobs)
{
  svl_jobs_cancel (jobs);
}

static void
test_world_is_shown_after_its_route_is_cancelled (TestGui *gui)
{
  g_autoptr (GString) route = g_string_new (NULL);
  g_autofree char *world = test_read (test_sample ("island.world"));
  SvlView *view = svl_window_get_view (gui->window, "scenes");

  for (guint i = 0; i < 5000; i++)
    g_string_append (route, "Home\nForest\n");
  test_write ("long.route", route->str);
  g_signal_connect (get_journey (gui), "outdated", G_CALLBACK (cancel_simulation),
                    svl_session_get_jobs (gui->session));
  test_gui_open (gui, test_write ("long.world", world));

  g_assert_nonnull (test_gui_find (view, SVL_TYPE_CANVAS));
  g_assert_true (test_gui_shows (view, "Your Route"));
}

static void
test_playing_stops_at_the_end (TestGui *gui)
{
  SvlView *view = open_island (gui);

  svl_journey_seek (get_journey (gui), 19);
  test_gui_activate (gui, "scenes.play");
  test_gui_wait_until (test_gui_shows (view, "Step 21 of 21"));
  g_assert_cmpstr (gtk_widget_get_tooltip_text (test_gui_find_id (view, "play")), ==, "Play");
  test_gui_activate (gui, "scenes.restart");
  g_assert_true (test_gui_shows (view, "No scene is cached."));
}

static void
test_click_travels_and_can_be_undone (TestGui *gui)
{
  SvlView *view = open_island (gui);
  guint forest = svl_world_find_index (svl_journey_get_world (get_journey (gui)), "Forest");

  g_signal_emit_by_name (test_gui_find (view, SVL_TYPE_CANVAS), "node-activated", forest);
  test_gui_settle (gui);
  g_assert_true (test_gui_shows (view, "Step 15 of 15"));
  g_assert_true (test_gui_shows (view, "“Forest” is not in memory"));
  g_assert_false (svl_view_get_state (view)->modified);

  test_gui_activate (gui, "win.undo");
  g_assert_true (test_gui_shows (view, "Step 15 of 21"));
}

static void
test_settings_rerun_at_once (TestGui *gui)
{
  SvlView *view = open_island (gui);

  type_into (gui, view, "budget", "0,9 GB");
  g_assert_true (test_gui_shows (view, "with the pinned scenes, which is more than the budget"));

  gtk_drop_down_set_selected (test_gui_find_id (view, "platform"), 1);
  gtk_check_button_set_active (test_gui_find_id (view, "preload"), TRUE);
  test_gui_settle (gui);
  g_assert_cmpuint (svl_journey_get_outcome (get_journey (gui))->run->options.budget, ==,
                    1800000000);
  g_assert_true (test_gui_shows (view, "Stutters"));

  gtk_range_set_value (test_gui_find_id (view, "slider"), 99);
  test_gui_settle (gui);
  g_assert_cmpuint (svl_journey_get_outcome (get_journey (gui))->run->total.evictions, ==, 0);
}

static void
test_every_chart_has_a_table (TestGui *gui)
{
  SvlView *view = open_island (gui);
  SvlTravelOutcome *outcome;

  test_gui_show_page (gui, view, "weights");
  g_assert_cmpuint (svl_table_get_n_rows (test_gui_find (view, SVL_TYPE_TABLE)), ==, 12);
  test_gui_show_page (gui, view, "steps");
  g_signal_emit_by_name (test_gui_find (view, SVL_TYPE_TABLE), "row-selected", 2);
  test_gui_settle (gui);
  g_assert_true (test_gui_shows (view, "Step 3 of 21"));

  test_gui_show_page (gui, view, "policies");
  g_assert_true (test_gui_shows (view, "set by the door from “Temple” to “Home”"));
  test_gui_click (gui, view, "Use It");
  outcome = svl_journey_get_outcome (get_journey (gui));
  g_assert_cmpuint (outcome->run->options.budget, ==, outcome->safe.bytes);
  gtk_toggle_button_set_active (test_gui_find_id (view, "as_table"), TRUE);
  test_gui_settle (gui);
  g_assert_true (test_gui_shows (test_gui_find (view, SVL_TYPE_POLICIES_PAGE), "Foresight"));
}

static void
test_edits_are_saved_and_undone (TestGui *gui)
{
  SvlView *view = open_island (gui);
  g_autofree char *saved = NULL;

  test_gui_activate (gui, "scenes.edit");
  type_into (gui, view, "scene_name", "<b>Hut</b>");
  type_into (gui, view, "weight", "nonsense");
  type_into (gui, view, "weight", "75");
  type_into (gui, view, "platform_budget", "3 GB");
  test_gui_click (gui, view, "Add Door");
  test_gui_activate (gui, "win.save");

  saved = test_read (test_path ("trip.world"));
  test_assert_contains (saved, "<scene id=\"&lt;b&gt;Hut&lt;/b&gt;\" weight=\"75MB\"");
  test_assert_contains (saved, "\"Garden\"/>\n    <neighbour scene=\"Market\"/>");
  test_assert_contains (saved, "budget=\"3GB\"");
  test_assert_contains (saved, "<!-- The player, the interface and the music. -->");
  g_assert_cmpuint (svl_journey_get_route (get_journey (gui))->len, ==, 21);

  for (guint i = 0; i < 4; i++)
    test_gui_activate (gui, "win.undo");
  g_assert_cmpstr (gtk_editable_get_text (test_gui_find_id (view, "scene_name")), ==, "Home");
  g_assert_true (svl_view_get_state (view)->modified);
  g_assert_false (svl_view_get_state (view)->can_undo);
}

static void
test_save_asks_before_replacing_changes_on_disk (TestGui *gui)
{
  SvlView *view = open_island (gui);

  svl_journey_edit (get_journey (gui), SVL_WORLD_PIN, NULL, NULL);
  test_write ("trip.world", "<world/>");
  test_gui_activate (gui, "win.save");
  test_gui_answer (gui, "cancel");
  test_assert_file (test_path ("trip.world"), "<world/>");

  test_gui_activate (gui, "win.save");
  test_gui_answer (gui, "overwrite");
  g_assert_false (svl_view_get_state (view)->modified);
}

static void
test_every_page_survives_an_emptied_world (TestGui *gui)
{
  static const char *const pages[] = { "weights", "steps", "policies", "map" };
  SvlView *view = svl_window_get_view (gui->window, "scenes");

  test_gui_open (gui, test_write ("table.csv", "scene;weight\na;0\nb;1,5\n"));
  g_assert_true (test_gui_shows (view, "Random Walk 1"));
  test_gui_activate (gui, "scenes.edit");
  for (guint i = 0; i < 3 * G_N_ELEMENTS (pages); i++) {
    test_gui_show_page (gui, view, pages[i % G_N_ELEMENTS (pages)]);
    if (i % G_N_ELEMENTS (pages) == 3)
      gtk_widget_activate_action (test_gui_find (view, SVL_TYPE_WORLD_EDITOR),
                                  "editor.remove-scene", NULL);
  }
  g_assert_cmpuint (svl_journey_get_world (get_journey (gui))->scenes->len, ==, 0);
}

static void
test_bad_route_leaves_the_one_that_is_open (TestGui *gui)
{
  SvlView *view = open_island (gui);

  test_gui_open (gui, test_write ("bad.route", "Home\nVilage\n"));
  g_assert_true (test_gui_shows (test_gui_get_dialog (gui), "Did you mean “Village”?"));
  gtk_window_close (test_gui_get_dialog (gui));
  g_assert_true (test_gui_shows (view, "trip.route"));

  test_gui_activate (gui, "scenes.walk");
  test_gui_answer (gui, "walk");
  g_assert_true (test_gui_shows (view, "of 200 visits"));
}

static void
test_folder_of_json_files_goes_on_to_browse (TestGui *gui)
{
  test_write ("props/door.json", "{\"open\": true}");
  test_gui_open (gui, test_path ("props"));
  g_assert_null (test_gui_get_dialog (gui));
  g_assert_nonnull (svl_session_get_document (gui->session));
}

static void
test_search_goes_through_the_matches (TestGui *gui)
{
  SvlView *view;

  test_gui_open (gui,
                 test_write ("w.csv", "Inn,1,Cave 1\nCave 1,1,Cave 2\nCave 2,1,Inn\nA.unity,1,\n"));
  view = svl_window_get_view (gui->window, "scenes");
  g_assert_true (test_gui_shows (view, "Resources.UnloadUnusedAssets"));

  test_gui_activate (gui, "scenes.find");
  test_gui_type (gui, "cave");
  g_assert_true (test_gui_shows (view, "2 of 2"));
  g_assert_cmpstr (svl_journey_get_selection (get_journey (gui))->id, ==, "Cave 2");

  test_gui_show_view (gui, "browse");
  g_assert_false (g_action_group_get_action_enabled (svl_view_get_actions (view), "find"));
}

static void
test_excluded_scenes_stay_out (TestGui *gui)
{
  SvlView *view;
  guint all;

  test_gui_open (gui, test_sample ("lantern-keep"));
  view = svl_window_get_view (gui->window, "scenes");
  all = svl_journey_get_world (get_journey (gui))->scenes->len;

  test_gui_activate (gui, "scenes.edit");
  type_into (gui, view, "pattern", "*tower*");
  test_gui_activate (gui, "scenes.refresh");
  g_assert_cmpuint (svl_journey_get_world (get_journey (gui))->scenes->len, ==, all - 1);

  test_gui_activate_with_path (gui, test_gui_find_id (view, "pattern"), "exclusions.include",
                               "*tower*");
  g_assert_cmpuint (svl_journey_get_world (get_journey (gui))->scenes->len, ==, all);
}

static void
test_settings_are_stored_in_the_world (TestGui *gui)
{
  const char *path = test_write (
    "a.world",
    "<world><platform name='p' budget='9MB'/><cache order='load-first'/><scene id='a' weight='1MB'/></world>");
  g_autofree char *saved = NULL;
  SvlJourney *journey;
  SvlTravelOptions options;

  test_gui_open (gui, path);
  journey = svl_service_lookup (gui->session, SVL_TYPE_JOURNEY);
  options = *svl_journey_get_options (journey);
  options.policy = SVL_POLICY_DOORS;
  options.budget = 5000000;
  svl_journey_set_options (journey, &options);
  test_gui_activate (gui, "scenes.store-settings");
  test_gui_activate (gui, "win.save");

  saved = test_read (path);
  test_assert_contains (saved, "budget=\"5MB\"");
  test_assert_contains (saved, "<cache policy=\"doors\" order=\"load-first\" preload=\"false\"/>");
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/scenes-view/sample-tells-its-story", test_sample_tells_its_story);
  test_gui_add ("/scenes-view/world-is-shown-after-its-route-is-cancelled",
                test_world_is_shown_after_its_route_is_cancelled);
  test_gui_add ("/scenes-view/playing-stops-at-the-end", test_playing_stops_at_the_end);
  test_gui_add ("/scenes-view/click-travels-and-can-be-undone",
                test_click_travels_and_can_be_undone);
  test_gui_add ("/scenes-view/settings-rerun-at-once", test_settings_rerun_at_once);
  test_gui_add ("/scenes-view/every-chart-has-a-table", test_every_chart_has_a_table);
  test_gui_add ("/scenes-view/edits-are-saved-and-undone", test_edits_are_saved_and_undone);
  test_gui_add ("/scenes-view/save-asks-before-replacing-changes-on-disk",
                test_save_asks_before_replacing_changes_on_disk);
  test_gui_add ("/scenes-view/every-page-survives-an-emptied-world",
                test_every_page_survives_an_emptied_world);
  test_gui_add ("/scenes-view/bad-route-leaves-the-one-that-is-open",
                test_bad_route_leaves_the_one_that_is_open);
  test_gui_add ("/scenes-view/folder-of-json-files-goes-on-to-browse",
                test_folder_of_json_files_goes_on_to_browse);
  test_gui_add ("/scenes-view/search-goes-through-the-matches",
                test_search_goes_through_the_matches);
  test_gui_add ("/scenes-view/excluded-scenes-stay-out", test_excluded_scenes_stay_out);
  test_gui_add ("/scenes-view/settings-are-stored-in-the-world",
                test_settings_are_stored_in_the_world);
  return test_gui_run ();
}
