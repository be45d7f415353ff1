#include "document/path.h"
#include "gui/saves.h"
#include "inspect/travel/journey.h"
#include "load/frame-chart.h"
#include "load/load-picker.h"
#include "load/load-view.h"
#include "support/sample-save.h"
#include "support/traces.h"
#include "travel/scenes-view.h"

static SvlLoadView *
get_view (TestGui *gui)
{
  SvlLoadView *view = test_gui_find (gui->window, SVL_TYPE_LOAD_VIEW);

  g_assert_nonnull (view);
  return view;
}

static gpointer
find (TestGui *gui, const char *id)
{
  return test_gui_find_id (get_view (gui), id);
}

/* The loading screen is hidden while a load is prepared. */
static gboolean
screen_shows (TestGui *gui, const char *text)
{
  GtkWidget *screen = find (gui, "screen");

  return screen && test_gui_shows (screen, text);
}

static const SvlLoadState *
get_state (TestGui *gui)
{
  return svl_load_player_get_state (svl_load_view_get_player (get_view (gui)));
}

static void
open_game_trace (TestGui *gui)
{
  g_autofree char *text = test_make_trace (TEST_GAME_EVENTS);

  test_gui_open (gui, test_write ("game.json", text));
}

static void
open_save (TestGui *gui)
{
  test_gui_open (gui, test_write_save ("save.xml", SVL_PATHS_XML, 200));
  test_gui_show_view (gui, "load");
}

static void
test_a_trace_opens_on_its_worst_frame (TestGui *gui)
{
  open_game_trace (gui);

  g_assert_true (test_gui_shows (get_view (gui), "Measured in the game"));
  g_assert_true (test_gui_shows (find (gui, "details"), "Frame 3: 50.0 ms"));
  g_assert_true (test_gui_shows (find (gui, "details"), "No budget can split “Textures”"));
  g_assert_true (test_gui_shows (find (gui, "tables"), "44.4%"));
  g_assert_true (test_gui_shows (find (gui, "schedules"), "1 frame · 112 ms work"));
}

static void
test_steps_of_reading_are_not_counted_as_records (TestGui *gui)
{
  g_autofree char *text = test_make_trace (
    "{'name':'Frame','ph':'i','ts':0},"
    "{'name':'read','cat':'read','ph':'X','ts':0,'dur':900,'args':{'items':441}},"
    "{'name':'props','cat':'level','ph':'X','ts':900,'dur':100,'args':{'section':'props','items':733}}");

  test_gui_open (gui, test_write ("game.json", text));
  g_assert_true (test_gui_shows (find (gui, "tables"), "733"));
  g_assert_false (test_gui_shows (find (gui, "tables"), "441"));
}

static void
test_a_budget_reschedules_a_trace (TestGui *gui)
{
  open_game_trace (gui);
  gtk_spin_button_set_value (find (gui, "budget_button"), 20);
  test_gui_settle (gui);

  test_assert_frames (get_state (gui)->profile, "20 20 10 50 12.5");
  g_assert_true (test_gui_shows (get_view (gui), "Simulated"));
  g_assert_true (test_gui_shows (get_view (gui), "1 over budget"));
  g_assert_true (test_gui_shows (find (gui, "schedules"), "20.0 ms a frame"));

  test_gui_activate (gui, "load.schedule(uint32 0)");
  test_assert_frames (get_state (gui)->profile, "112.5");
}

static void
test_stepping_a_trace_shows_the_loading_screen (TestGui *gui)
{
  open_game_trace (gui);
  test_gui_activate (gui, "load.step");
  test_gui_activate (gui, "load.step");

  g_assert_true (screen_shows (gui, "Loading Units…"));
  g_assert_true (screen_shows (gui, "44%"));
  g_assert_true (screen_shows (gui, "960"));

  test_gui_activate (gui, "load.step-back");
  g_assert_true (screen_shows (gui, "Loading Terrain…"));

  test_gui_activate (gui, "load.restart");
  g_assert_true (screen_shows (gui, "Ready to load"));
}

static void
test_each_step_runs_one_frame_of_a_save (TestGui *gui)
{
  double progress = 0;
  guint32 n_frames;

  open_save (gui);
  test_gui_activate (gui, "load.schedule(uint32 1)");
  g_assert_true (test_gui_shows (get_view (gui), "not the game’s own work"));
  n_frames = get_state (gui)->n_played;

  for (guint32 i = 1; i <= n_frames; i++) {
    test_gui_activate (gui, "load.step");
    g_assert_cmpuint (svl_profile_get_n_frames (get_state (gui)->profile), ==, i);
    g_assert_cmpfloat (get_state (gui)->tally.progress, >=, progress);
    progress = get_state (gui)->tally.progress;
  }
  g_assert_true (get_state (gui)->finished);
  g_assert_cmpuint (get_state (gui)->tally.links, >, 0);
}

static void
test_playing_stops_at_the_end_or_out_of_sight (TestGui *gui)
{
  SvlLoadPlayer *player;

  open_game_trace (gui);
  player = svl_load_view_get_player (get_view (gui));
  svl_load_player_set_playing (player, TRUE);
  test_gui_wait_until (!svl_load_player_get_state (player)->finished);
  test_gui_wait_until (!svl_load_player_is_playing (player));
  g_assert_true (get_state (gui)->finished);

  svl_load_player_set_playing (player, TRUE);
  svl_request_show_view (gui->session, "sizes");
  g_assert_false (svl_load_player_is_playing (player));
}

static void
test_a_slow_frame_leads_to_its_section (TestGui *gui)
{
  g_autofree char *path = NULL;

  test_gui_open (gui, test_write ("save.json", "{\"sky\":1,\"textures\":[1],\"units\":[2,3]}"));
  open_game_trace (gui);
  gtk_widget_activate_action (test_gui_find (gui->window, SVL_TYPE_FRAME_CHART), "chart.move", "i",
                              -1);
  test_gui_activate (gui, "load.reveal");

  test_gui_assert_selection (gui, "/units");
  g_assert_null (test_gui_find (gui->window, SVL_TYPE_LOAD_VIEW));
}

static void
test_the_timeline_zooms_on_the_selection (TestGui *gui)
{
  const SvlAxis *axis;

  open_game_trace (gui);
  axis = svl_load_chart_get_axis (find (gui, "timeline"));
  test_gui_activate (gui, "load.zoom(8.0)");
  g_assert_cmpfloat_with_epsilon (svl_axis_get_shown (axis), 112.5 / 8, 1e-6);
  g_assert_cmpfloat_with_epsilon (svl_axis_to_place (axis, 75), 75 / 112.5, 1e-6);

  test_gui_activate (gui, "load.zoom(0.0)");
  g_assert_false (svl_axis_is_zoomed (axis));
}

static void
test_the_save_and_the_trace_take_turns (TestGui *gui)
{
  open_save (gui);
  open_game_trace (gui);
  test_gui_activate (gui, "load.subject::save");
  g_assert_true (test_gui_shows (get_view (gui), "measured here"));
  test_gui_activate (gui, "load.subject::trace");
  g_assert_true (test_gui_shows (get_view (gui), "Measured in the game"));
  test_gui_activate (gui, "load.close-trace");
  g_assert_true (test_gui_shows (get_view (gui), "measured here"));
}

static void
test_a_file_that_changed_is_measured_again (TestGui *gui)
{
  open_save (gui);
  test_write ("save.xml", "<save><a>1</a><b>2</b></save>");
  test_gui_activate (gui, "load.finish");
  g_assert_true (test_gui_shows (get_view (gui), "The Load Did Not Run"));

  test_gui_activate (gui, "load.retry");
  g_assert_cmpuint (get_state (gui)->tally.values, ==, 2);
}

static void
test_an_export_reads_back (TestGui *gui)
{
  g_autoptr (SvlTraceFile) file = NULL;

  open_game_trace (gui);
  test_gui_activate (gui, "load.schedule(uint32 0)");
  test_gui_activate_with_path (gui, get_view (gui), "load.export-to", test_path ("out.json"));

  file = svl_trace_file_open (test_path ("out.json"), NULL, NULL, NULL);
  test_assert_frames (file->profile, "112.5");
}

static void
test_a_trace_serves_as_a_route (TestGui *gui)
{
  test_gui_open (gui, test_sample ("island.world"));
  open_game_trace (gui);
  g_assert_false (
    g_action_group_get_action_enabled (svl_view_get_actions (SVL_VIEW (get_view (gui))), "route"));

  test_gui_open (gui, test_sample ("island-trace.json"));
  test_gui_activate (gui, "load.route");
  g_assert_true (
    test_gui_shows (test_gui_find (gui->window, SVL_TYPE_SCENES_VIEW), "island-trace"));
}

static void
test_bad_traces_are_explained (TestGui *gui)
{
  test_gui_open (gui, test_write ("cut.json", "[{\"ph\":\"i\",\"name\":\"Frame\",\"ts\":0},{"));
  g_assert_true (test_gui_shows (gui->window, "The trace stops short"));
  g_assert_true (test_gui_shows (get_view (gui), "It has no load work."));

  test_gui_open (gui, test_write ("bad.json", "[{\"ph\":\"X\",\"dur\":0}]"));
  g_assert_true (test_gui_shows (test_gui_get_dialog (gui), "bad.json:1: Event 1"));
}

static void
test_several_loads_are_shown_each_by_itself (TestGui *gui)
{
  test_gui_open (gui, test_write_trace ("two.json", TEST_TWO_LOADS_EVENTS));
  test_assert_frames (get_state (gui)->profile, "9");

  gtk_drop_down_set_selected (
    test_gui_find (test_gui_find (get_view (gui), SVL_TYPE_LOAD_PICKER), GTK_TYPE_DROP_DOWN), 1);
  test_gui_settle (gui);
  test_assert_frames (get_state (gui)->profile, "3 6");
  g_assert_true (test_gui_shows (get_view (gui), "The line is the budget of 4.0 ms"));

  gtk_drop_down_set_selected (
    test_gui_find (test_gui_find (get_view (gui), SVL_TYPE_LOAD_PICKER), GTK_TYPE_DROP_DOWN), 0);
  test_gui_settle (gui);
  test_assert_frames (get_state (gui)->profile, "3 6 0 9");
}

static void
test_stages_have_colours_of_their_own (TestGui *gui)
{
  SvlPalette palette;
  GdkRGBA first, second;

  test_gui_open (gui, test_write_trace ("own.json",
                                        TEST_FRAME (0) TEST_SLICE ("<b>shaders", "a", 0, 900, 0)
                                          TEST_SLICE ("physics", "b", 900, 900, 0)));
  g_assert_true (test_gui_shows (find (gui, "stages"), "<b>shaders"));
  g_assert_true (test_gui_shows (find (gui, "stages"), "physics"));

  svl_palette_init (&palette, GTK_WIDGET (get_view (gui)));
  first = svl_load_player_get_stage_color (svl_load_view_get_player (get_view (gui)), &palette,
                                           "<b>shaders");
  second = svl_load_player_get_stage_color (svl_load_view_get_player (get_view (gui)), &palette,
                                            "physics");
  g_assert_false (gdk_rgba_equal (&first, &second));
}

static void
test_a_baseline_stands_beside_the_trace (TestGui *gui)
{
  open_game_trace (gui);
  test_gui_activate_with_path (
    gui, get_view (gui), "load.take-baseline",
    test_write_trace ("old.json", TEST_FRAME (0) TEST_SLICE ("level", "Textures", 0, 20000, 0)));
  g_assert_true (test_gui_shows (get_view (gui), "Baseline old.json"));
  g_assert_true (test_gui_shows (find (gui, "tables"), "+30.0 ms"));
  g_assert_cmpfloat (svl_load_chart_get_axis (find (gui, "baseline_frames"))->length, ==, 5);

  test_gui_activate (gui, "load.close-baseline");
  g_assert_false (test_gui_shows (get_view (gui), "Baseline old.json"));
}

static void
test_both_views_follow_a_running_game (TestGui *gui)
{
  test_gui_open (gui, test_sample ("island.world"));
  test_append_events ("live.json", "[" TEST_FRAME (0));
  test_gui_open (gui, test_path ("live.json"));

  test_append_events ("live.json",
                      TEST_BEGIN_LOAD (0, "Docks", 4) TEST_SLICE ("level", "Units", 0, 3000, 9)
                        TEST_PROGRESS (3000, 0.4) TEST_MEMORY (3000, 5e6, 9e6) "{'ph':'i','na");
  test_gui_wait_until (screen_shows (gui, "40%"));
  test_gui_settle (gui);
  g_assert_true (screen_shows (gui, "Loading Units…"));
  g_assert_true (test_gui_shows (get_view (gui), "5.0\u00a0MB now"));
  g_assert_false (test_gui_shows (gui->window, "stops short"));

  test_append_events ("live.json",
                      "me':'end-load','ts':4000}," TEST_VISIT (4000, "Docks") TEST_FRAME (20000));
  test_gui_wait_until (screen_shows (gui, "Loaded"));

  test_gui_show_view (gui, "scenes");
  test_append_events ("live.json", TEST_VISIT (9e6, "Village") TEST_MEMORY (9e6, 7e6, 9e6));
  test_gui_wait_until (test_gui_shows (gui->window, "7.0\u00a0MB now"));
  test_gui_settle (gui);
  g_assert_cmpuint (svl_journey_get_position (svl_service_lookup (gui->session, SVL_TYPE_JOURNEY)),
                    ==, 2);

  test_append_events ("live.json", "{}]");
  test_gui_wait_until (!svl_trace_watch_is_live (svl_trace_watch_get (gui->session)));
  test_gui_settle (gui);
  g_assert_true (test_gui_shows (gui->window, "at most 7.0"));
}

static void
test_following_can_be_stopped (TestGui *gui)
{
  test_append_events ("live.json", "[" TEST_FRAME (0));
  test_gui_open (gui, test_path ("live.json"));
  test_append_events ("live.json", TEST_SLICE ("level", "Units", 0, 3000, 9));
  test_gui_wait_until (test_gui_shows (gui->window, "Following the trace"));

  test_gui_activate (gui, "load.follow");
  g_assert_false (test_gui_shows (gui->window, "Following the trace"));
  g_assert_false (test_gui_shows (gui->window, "stops short"));
  test_assert_frames (get_state (gui)->profile, "3");
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/load/a-trace-opens-on-its-worst-frame", test_a_trace_opens_on_its_worst_frame);
  test_gui_add ("/load/a-budget-reschedules-a-trace", test_a_budget_reschedules_a_trace);
  test_gui_add ("/load/stepping-a-trace-shows-the-loading-screen",
                test_stepping_a_trace_shows_the_loading_screen);
  test_gui_add ("/load/each-step-runs-one-frame-of-a-save",
                test_each_step_runs_one_frame_of_a_save);
  test_gui_add ("/load/playing-stops-at-the-end-or-out-of-sight",
                test_playing_stops_at_the_end_or_out_of_sight);
  test_gui_add ("/load/a-slow-frame-leads-to-its-section", test_a_slow_frame_leads_to_its_section);
  test_gui_add ("/load/the-timeline-zooms-on-the-selection",
                test_the_timeline_zooms_on_the_selection);
  test_gui_add ("/load/the-save-and-the-trace-take-turns", test_the_save_and_the_trace_take_turns);
  test_gui_add ("/load/a-file-that-changed-is-measured-again",
                test_a_file_that_changed_is_measured_again);
  test_gui_add ("/load/an-export-reads-back", test_an_export_reads_back);
  test_gui_add ("/load/a-trace-serves-as-a-route", test_a_trace_serves_as_a_route);
  test_gui_add ("/load/bad-traces-are-explained", test_bad_traces_are_explained);
  test_gui_add ("/load/steps-of-reading-are-not-counted-as-records",
                test_steps_of_reading_are_not_counted_as_records);
  test_gui_add ("/load/several-loads-are-shown-each-by-itself",
                test_several_loads_are_shown_each_by_itself);
  test_gui_add ("/load/stages-have-colours-of-their-own", test_stages_have_colours_of_their_own);
  test_gui_add ("/load/a-baseline-stands-beside-the-trace",
                test_a_baseline_stands_beside_the_trace);
  test_gui_add ("/load/both-views-follow-a-running-game", test_both_views_follow_a_running_game);
  test_gui_add ("/load/following-can-be-stopped", test_following_can_be_stopped);
  return test_gui_run ();
}
