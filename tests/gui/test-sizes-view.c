#include "document/path.h"
#include "gui/harness.h"
#include "gui/saves.h"
#include "shell/edits.h"
#include "support/documents.h"
#include "support/sample-save.h"
#include "widgets/table.h"
#include "widgets/treemap.h"

static SvlView *
open_sizes (TestGui *gui, const char *text)
{
  test_gui_open (gui, test_write ("save", text));
  test_gui_show_view (gui, "sizes");
  return svl_window_get_view (gui->window, "sizes");
}

static SvlView *
open_creatures (TestGui *gui)
{
  g_autoptr (GString) text = test_make_save (SVL_PATHS_XML, 200, 1);

  return open_sizes (gui, text->str);
}

static void
test_shows_patterns_and_advice (TestGui *gui)
{
  SvlView *view = open_creatures (gui);

  g_assert_true (test_gui_shows (test_gui_find (view, SVL_TYPE_TABLE), "/save/creatures/creature"));
  test_gui_show_page (gui, view, "advice");
  g_assert_true (test_gui_shows (view, " is “80” in 200 of 200 places."));
}

static void
test_keys_lead_from_a_tile_to_browse (TestGui *gui)
{
  SvlView *view = open_sizes (gui, "<s><a><x>1111111111</x><y>2</y></a><b>33333333333333</b></s>");
  GtkWidget *treemap = test_gui_find (view, SVL_TYPE_TREEMAP);
  guint32 whole = svl_treemap_get_top (SVL_TREEMAP (treemap));

  gtk_widget_activate_action (treemap, "treemap.descend", NULL);
  test_gui_assert_selection (gui, "/s/a");
  gtk_widget_activate_action (treemap, "treemap.zoom-in", NULL);
  g_assert_cmpuint (svl_treemap_get_top (SVL_TREEMAP (treemap)), !=, whole);
  gtk_widget_activate_action (treemap, "treemap.descend", NULL);
  test_gui_assert_selection (gui, "/s/a/x");
  gtk_widget_activate_action (treemap, "treemap.zoom-out", NULL);
  g_assert_cmpuint (svl_treemap_get_top (SVL_TREEMAP (treemap)), ==, whole);

  gtk_widget_activate_action (treemap, "treemap.activate", NULL);
  test_gui_settle (gui);
  g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (svl_window_get_view (gui->window, "browse"))));
}

static void
test_follows_the_selection_and_edits (TestGui *gui)
{
  SvlView *view = open_creatures (gui);
  SvlEditRequest removal = { SVL_EDIT_REMOVE };

  test_gui_select (gui, "/save/creatures/creature[3]");
  g_assert_true (test_gui_shows (view, "200 items of"));

  removal.node = svl_session_get_selection (gui->session);
  g_assert_true (svl_edits_request (gui->session, &removal, NULL));
  test_gui_answer (gui, "proceed");
  test_gui_settle (gui);
  g_assert_true (test_gui_shows (view, "199 items of"));
}

static void
test_names_stay_text (TestGui *gui)
{
  SvlView *view = open_sizes (gui, "{\"<b>&\": {\"a\": \"11111111111111111111\", \"b\": 2}}");

  svl_treemap_zoom_to (test_gui_find (view, SVL_TYPE_TREEMAP), 1);
  test_gui_settle (gui);
  g_assert_true (test_gui_shows (test_gui_find (view, SVL_TYPE_TREEMAP), "<b>&"));
}

static void
test_can_be_cancelled_and_started_again (TestGui *gui)
{
  SvlView *view = open_creatures (gui);

  SVL_VIEW_GET_CLASS (view)->refresh (view);
  svl_jobs_cancel (svl_session_get_jobs (gui->session));
  test_gui_settle (gui);
  test_gui_click (gui, view, "Measure Again");
  g_assert_nonnull (test_gui_find (view, SVL_TYPE_TREEMAP));
}

static void
test_lists_the_bytes_by_kind (TestGui *gui)
{
  gpointer view = svl_window_get_view (gui->window, "sizes");

  test_gui_open (
    gui, test_write ("s.json", "[{\"type\": \"elk\"}, {\"type\": \"oak\", \"name\": \"Old\"}]"));
  test_gui_show_view (gui, "sizes");
  test_gui_show_page (gui, view, "kinds");
  g_assert_cmpuint (svl_table_get_n_rows (test_gui_find_id (view, "kinds")), ==, 2);

  g_signal_emit_by_name (test_gui_find_id (view, "largest"), "row-selected", 0);
  g_assert_cmpuint (svl_session_get_selection (gui->session), ==,
                    test_find (svl_session_get_document (gui->session), "/1"));
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/sizes-view/shows-patterns-and-advice", test_shows_patterns_and_advice);
  test_gui_add ("/sizes-view/keys-lead-from-a-tile-to-browse",
                test_keys_lead_from_a_tile_to_browse);
  test_gui_add ("/sizes-view/follows-the-selection-and-edits",
                test_follows_the_selection_and_edits);
  test_gui_add ("/sizes-view/names-stay-text", test_names_stay_text);
  test_gui_add ("/sizes-view/can-be-cancelled-and-started-again",
                test_can_be_cancelled_and_started_again);
  test_gui_add ("/sizes/lists-the-bytes-by-kind", test_lists_the_bytes_by_kind);
  return test_gui_run ();
}
