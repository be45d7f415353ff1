#include "assets/asset-details.h"
#include "assets/assets-pane.h"
#include "gui/harness.h"
#include "inspect/travel/journey.h"
#include "support/sample-project.h"
#include "travel/scenes-view.h"
#include "widgets/table.h"

static SvlJourney *
get_journey (SvlScenesView *view)
{
  return svl_service_lookup (svl_view_get_session (SVL_VIEW (view)), SVL_TYPE_JOURNEY);
}

static SvlScenesView *
open_world (TestGui *gui, const char *path)
{
  test_gui_open (gui, path);
  return SVL_SCENES_VIEW (svl_window_get_view (gui->window, "scenes"));
}

static SvlScenesView *
open_sample_scene (TestGui *gui, const char *scene)
{
  SvlScenesView *view = open_world (gui, test_sample ("lantern-keep"));

  svl_journey_select (get_journey (view), scene);
  test_gui_click (gui, view, "Assets");
  return view;
}

static void
follow_link (TestGui *gui, SvlScenesView *view, const char *uri)
{
  gboolean handled;

  g_signal_emit_by_name (test_gui_find_id (view, "sharers"), "activate-link", uri, &handled);
  test_gui_settle (gui);
}

static void
test_folder_opens_into_a_simulated_walk (TestGui *gui)
{
  SvlScenesView *view = open_world (gui, test_sample ("lantern-keep"));

  g_assert_cmpuint (svl_journey_get_route (get_journey (view))->len, >, 0);
  g_assert_nonnull (svl_journey_get_outcome (get_journey (view)));

  test_gui_click (gui, gui->window, "Show Problems");
  g_assert_true (test_gui_shows (view, "Door to no scene: levels/crypt.tscn"));
  g_assert_true (test_gui_shows (view, "The estimate leaves out"));
}

static void
test_scene_opens_on_its_heaviest_asset (TestGui *gui)
{
  SvlScenesView *view = open_sample_scene (gui, "levels/stairs.tscn");
  GtkWidget *details = test_gui_find (view, SVL_TYPE_ASSET_DETAILS);
  SvlThumbnail *thumbnail = test_gui_find (details, SVL_TYPE_THUMBNAIL);

  g_assert_true (test_gui_shows (details, "art/night-sky.png"));
  g_assert_true (test_gui_shows (details, "stairs.tscn → tower.tscn → night-sky.png"));
  g_assert_true (test_gui_shows (test_gui_find (view, SVL_TYPE_TABLE), "art/lantern.png"));
  test_gui_wait_until (svl_thumbnail_get_texture (thumbnail));

  follow_link (gui, view, "scene:levels/tower.tscn");
  g_assert_false (test_gui_shows (details, "stairs.tscn → "));
  g_assert_true (test_gui_shows (details, "tower.tscn → night-sky.png"));

  g_signal_emit_by_name (test_gui_find (view, SVL_TYPE_ASSETS_PANE), "closed");
  g_assert_null (test_gui_find (view, SVL_TYPE_ASSETS_PANE));
}

static void
test_advice_leads_to_its_asset (TestGui *gui)
{
  SvlScenesView *view = open_sample_scene (gui, "levels/tower.tscn");
  GtkListBox *list;

  svl_assets_pane_show_page (test_gui_find (view, SVL_TYPE_ASSETS_PANE), "advice");
  test_gui_settle (gui);
  list = test_gui_find_id (view, "list");
  gtk_list_box_select_row (list, gtk_list_box_get_row_at_index (list, 1));
  g_assert_true (test_gui_shows (list, "Same image under two paths"));
  g_assert_true (test_gui_shows (test_gui_find (view, SVL_TYPE_ASSET_DETAILS), "art/stone.png"));
}

static void
test_names_stay_text (TestGui *gui)
{
  SvlScenesView *view = open_world (
    gui,
    test_write (
      "a.world",
      "<world version='1'><asset id='x' weight='9MB'/><scene id='a' weight='1MB'><uses asset='x'/></scene>"
      "<scene id='&lt;b&gt;&amp;\"' weight='1MB'><uses asset='x'/></scene></world>"));

  test_gui_activate (gui, "scenes.assets");
  g_assert_true (test_gui_shows (test_gui_find (view, SVL_TYPE_ASSET_DETAILS), "<b>&\""));
  g_assert_false (test_gui_shows (view, "Problems"));
}

static guint64
get_own_weight (SvlScenesView *view)
{
  return svl_world_find_scene (svl_journey_get_world (get_journey (view)), "a.tmx")->weight.bytes;
}

static void
test_refresh_and_measuring_can_be_undone (TestGui *gui)
{
  SvlScenesView *view;

  test_project_write ("a.tmx", "<map><layer width='5' height='5'/></map>");
  view = open_world (gui, test_path ("project"));
  test_gui_activate (gui, "scenes.assets");

  test_project_write ("a.tmx", "<map><layer width='10' height='5'/></map>");
  test_gui_activate (gui, "scenes.refresh");
  g_assert_cmpuint (get_own_weight (view), ==, 200);
  g_assert_true (test_gui_shows (test_gui_find (view, SVL_TYPE_ASSETS_PANE), "200"));

  test_gui_activate_with_path (
    gui, view, "scenes.measure-from",
    test_write (
      "trace.json",
      "[{\"ph\": \"i\", \"name\": \"enter\", \"ts\": 0, \"args\": {\"scene\": \"a\", \"bytes\": 700}}]"));
  test_gui_activate (gui, "scenes.refresh");
  g_assert_cmpuint (get_own_weight (view), ==, 700);
  g_assert_true (test_gui_shows (test_gui_find (view, SVL_TYPE_ASSETS_PANE), "Measured"));

  for (guint i = 0; i < 3; i++)
    test_gui_activate (gui, "win.undo");
  g_assert_cmpuint (get_own_weight (view), ==, 100);
}

static void
test_other_folder_is_explained (TestGui *gui)
{
  test_project_write ("notes.txt", "Nothing here");
  open_world (gui, test_path ("project"));
  g_assert_true (test_gui_shows (test_gui_get_dialog (gui), "project.godot"));
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/assets/folder-opens-into-a-simulated-walk",
                test_folder_opens_into_a_simulated_walk);
  test_gui_add ("/assets/scene-opens-on-its-heaviest-asset",
                test_scene_opens_on_its_heaviest_asset);
  test_gui_add ("/assets/advice-leads-to-its-asset", test_advice_leads_to_its_asset);
  test_gui_add ("/assets/names-stay-text", test_names_stay_text);
  test_gui_add ("/assets/refresh-and-measuring-can-be-undone",
                test_refresh_and_measuring_can_be_undone);
  test_gui_add ("/assets/other-folder-is-explained", test_other_folder_is_explained);
  return test_gui_run ();
}
