#include "gui/saves.h"
#include "inspect/rules/library.h"
#include "references/references-view-private.h"
#include "shell/edits.h"
#include "support/documents.h"
#include "support/links.h"
#include "support/sample-save.h"
#include "widgets/table.h"

#define FLEET                                                                                      \
  "<s><ship id='ship:1' crew='2'><name>&lt;b&gt;Gull</name></ship>"                                \
  "<ship id='ship:2' escort='ship:1' crew='1'><name>Tern</name></ship>"                            \
  "<hand id='1' n=''/><hand id='2' n=''/><log><of>ship:8</of><of>ship:9</of></log></s>"

static SvlReferencesView *
open_fleet (TestGui *gui, const char *view)
{
  test_gui_open (gui, test_write ("fleet.xml", FLEET));
  test_gui_show_view (gui, view);
  return SVL_REFERENCES_VIEW (svl_window_get_view (gui->window, "references"));
}

static void
request (TestGui *gui, SvlEditKind kind, const char *path, const char *text)
{
  SvlEditRequest edit = { kind, test_find (svl_session_get_document (gui->session), path), text };

  g_assert_true (svl_edits_request (gui->session, &edit, NULL));
}

static void
pick (TestGui *gui, gpointer widget, const char *signal, guint index)
{
  g_signal_emit_by_name (widget, signal, index);
  test_gui_settle (gui);
}

static void
test_walks_and_goes_back (TestGui *gui)
{
  SvlReferencesView *view = open_fleet (gui, "references");

  g_assert_true (test_gui_shows (view, "4 entities · 3 references"));
  g_assert_true (view->diagram == view->overview && view->overview);

  test_gui_select (gui, "/s/ship[2]/name");
  g_assert_cmpstr (gtk_label_get_text (view->heading), ==, "Tern");
  pick (gui, view->canvas, "node-activated", 1);
  g_assert_cmpstr (gtk_label_get_text (view->heading), ==, "<b>Gull");
  g_assert_cmpuint (svl_session_get_selection (gui->session), ==, view->centre);

  test_gui_activate (gui, "references.back");
  g_assert_cmpstr (gtk_label_get_text (view->heading), ==, "Tern");
  test_gui_activate (gui, "references.back");
  g_assert_cmpstr (gtk_label_get_text (view->heading), ==, "Overview");
}

/* The harness then measures the row, whose subtitle is narrower than an ellipsis. */
static void
test_lists_a_field_with_a_short_name (TestGui *gui)
{
  test_gui_open (gui, test_write ("short.xml",
                                  "<s><ship id='ship:1'><name>Gull</name></ship>"
                                  "<ship id='ship:2' i='ship:1'><name>Tern</name></ship></s>"));
  test_gui_select (gui, "/s/ship[1]");
  g_assert_true (test_gui_shows (test_gui_find (gui->window, ADW_TYPE_ACTION_ROW), "Tern"));
}

static void
test_groups_problems_by_field_and_allows_them (TestGui *gui)
{
  SvlReferencesView *view = open_fleet (gui, "references");
  SvlTable *rows = test_gui_find_id (view, "rows");

  test_gui_click (gui, view, "Problems");
  g_assert_cmpuint (svl_table_get_n_rows (rows), ==, 1);
  pick (gui, rows, "row-selected", 0);
  g_assert_true (test_gui_shows (view, "ship:9"));
  test_gui_click (gui, view, "Allow");
  g_assert_true (test_gui_shows (rows, "Allowed"));
  g_assert_true (test_gui_shows (view, "2 allowed"));
}

static void
test_corrections_are_saved_and_found_again (TestGui *gui)
{
  SvlReferencesView *view = open_fleet (gui, "references");

  test_gui_click (gui, view, "Fields");
  pick (gui, test_gui_find_id (view, "rows"), "row-selected", 3);
  test_gui_click (gui, view, "Reject");
  test_gui_select (gui, "/s/ship[1]/@crew");
  test_gui_activate (gui, "references.mark::reference");
  test_gui_click (gui, view, "Save Rules…");
  test_gui_answer (gui, "keep");

  test_gui_activate (gui, "references.drop-rules");
  open_fleet (gui, "references");
  g_assert_true (test_gui_shows (view, "rules for fleet"));
  test_assert_links (
    view->shown,
    "/s/ship[1]/@crew>/s/hand[2] /s/ship[2]/@escort>/s/ship[1] /s/ship[2]/@crew>/s/hand[1]");
}

static void
test_closing_asks_about_corrections (TestGui *gui)
{
  g_autoptr (SvlDocument) document = NULL;
  g_autoptr (SvlRules) kept = NULL;

  open_fleet (gui, "browse");
  document = svl_document_ref (svl_session_get_document (gui->session));
  test_gui_select (gui, "/s/ship[1]/@crew");
  test_gui_activate (gui, "references.mark::reference");
  test_gui_activate (gui, "window.close");
  g_assert_true (test_gui_shows (test_gui_get_dialog (gui), "corrections"));
  test_gui_answer (gui, "cancel");
  g_assert_nonnull (gui->window);

  test_gui_activate (gui, "window.close");
  test_gui_answer (gui, "save");
  g_assert_null (gui->window);
  kept = svl_rules_find_for (document, NULL);
  g_assert_cmpstr (svl_rules_get_name (kept), ==, "fleet");
}

static void
test_another_game_asks_about_corrections (TestGui *gui)
{
  open_fleet (gui, "browse");
  test_gui_select (gui, "/s/ship[1]/@crew");
  test_gui_activate (gui, "references.mark::reference");
  open_fleet (gui, "browse");
  g_assert_null (test_gui_get_dialog (gui));

  test_gui_open (gui, test_write ("farm.xml", "<farm/>"));
  test_gui_answer (gui, "cancel");
  test_assert_text (svl_session_get_document (gui->session), FLEET);

  test_gui_open (gui, test_path ("farm.xml"));
  test_gui_answer (gui, "discard");
  test_assert_text (svl_session_get_document (gui->session), "<farm/>");
  test_gui_activate (gui, "window.close");
  g_assert_null (gui->window);
}

static void
test_other_rules_ask_about_corrections (TestGui *gui)
{
  static const char *const actions[] = { "references.open-rules", "references.find-rules",
                                         "references.drop-rules" };

  open_fleet (gui, "references");
  test_gui_select (gui, "/s/ship[1]/@crew");
  test_gui_activate (gui, "references.mark::reference");
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++) {
    test_gui_activate (gui, actions[i]);
    g_assert_true (test_gui_shows (test_gui_get_dialog (gui), "corrections"));
    test_gui_answer (gui, "cancel");
    g_assert_nonnull (svl_session_get_rules (gui->session));
  }

  test_gui_activate (gui, "references.drop-rules");
  test_gui_answer (gui, "discard");
  g_assert_null (svl_session_get_rules (gui->session));
}

static void
test_browse_names_and_follows_the_target (TestGui *gui)
{
  open_fleet (gui, "browse");
  test_gui_select (gui, "/s/ship[2]/@escort");
  g_assert_true (test_gui_shows (test_gui_find_id (gui->window, "outgoing_list"), "<b>Gull"));

  test_gui_activate (gui, "browse.follow");
  g_assert_cmpuint (svl_session_get_selection (gui->session), ==,
                    test_find (svl_session_get_document (gui->session), "/s/ship[1]"));
  g_assert_true (test_gui_shows (test_gui_find_id (gui->window, "incoming_list"), "Tern"));
}

static void
test_removal_says_what_would_dangle (TestGui *gui)
{
  SvlReferencesView *view = open_fleet (gui, "browse");

  request (gui, SVL_EDIT_REMOVE, "/s/ship[1]", NULL);
  test_gui_settle (gui);
  g_assert_true (test_gui_shows (test_gui_get_dialog (gui), "escort of Tern"));
  test_gui_answer (gui, "cancel");
  g_assert_false (svl_session_can_undo (gui->session));

  request (gui, SVL_EDIT_REMOVE, "/s/ship[1]", NULL);
  test_gui_settle (gui);
  test_gui_answer (gui, "proceed");
  test_assert_links (view->shown, "/s/ship/@escort> /s/log/of[1]> /s/log/of[2]>");
}

static void
test_a_new_id_and_its_references_are_one_step (TestGui *gui)
{
  open_fleet (gui, "browse");
  request (gui, SVL_EDIT_SET_VALUE, "/s/ship[1]/@id", "ship:5");
  test_gui_settle (gui);
  test_gui_answer (gui, "update");
  test_assert_value (svl_session_get_document (gui->session), "/s/ship[2]/@escort", "ship:5");

  svl_edits_undo (gui->session);
  test_assert_text (svl_session_get_document (gui->session), FLEET);
}

static void
test_a_duplicate_waits_for_the_analysis (TestGui *gui)
{
  SvlReferenceTracker *tracker = svl_service_lookup (gui->session, SVL_TYPE_REFERENCE_TRACKER);

  test_gui_open (gui, test_write_save ("save", SVL_PATHS_XML, 2000));
  request (gui, SVL_EDIT_DUPLICATE, "//creature[1]", NULL);
  request (gui, SVL_EDIT_DUPLICATE, "//creature[1]", NULL);
  test_gui_settle (gui);

  g_assert_cmpuint (svl_node_get_occurrence (
                      svl_session_get_document (gui->session),
                      test_find (svl_session_get_document (gui->session), "//creature[2002]")),
                    ==, 2002);
  g_assert_cmpuint (
    svl_reference_tracker_get_survey (tracker)->problems[SVL_PROBLEM_DUPLICATE]->len, ==, 0);
}

static void
test_can_be_cancelled_and_started_again (TestGui *gui)
{
  SvlReferencesView *view = open_fleet (gui, "references");

  svl_reference_tracker_start (view->tracker);
  svl_jobs_cancel (svl_session_get_jobs (gui->session));
  test_gui_settle (gui);
  g_assert_true (test_gui_shows (view, "Not Analysed"));
  test_gui_click (gui, view, "Try Again");
  g_assert_true (test_gui_shows (view, "4 entities"));
}

static void
test_exports_both_formats (TestGui *gui)
{
  SvlReferencesView *view = open_fleet (gui, "references");
  g_autoptr (GdkTexture) texture = NULL;
  g_autofree char *svg = NULL;

  g_assert_true (svl_diagram_export (view->diagram, GTK_WIDGET (view), test_path ("a.png"), NULL));
  g_assert_true (svl_diagram_export (view->diagram, GTK_WIDGET (view), test_path ("a.SVG"), NULL));
  texture = gdk_texture_new_from_filename (test_path ("a.png"), NULL);
  svg = test_read (test_path ("a.SVG"));
  g_assert_cmpint (gdk_texture_get_width (texture), >, (int) view->diagram->graph->width);
  test_assert_contains (svg, "</svg>");
}

static void
test_retargets_and_clears_what_dangles (TestGui *gui)
{
  SvlReferencesView *view = open_fleet (gui, "references");
  SvlTable *rows = test_gui_find_id (view, "rows");

  test_gui_click (gui, view, "Problems");
  pick (gui, rows, "row-selected", 0);
  test_gui_click (gui, view, "Retarget…");
  test_gui_answer (gui, "apply");
  test_gui_assert_values (gui, "/s/log/of[2]", "ship:1");

  svl_edits_undo (gui->session);
  test_gui_settle (gui);
  pick (gui, rows, "row-selected", 0);
  test_gui_click (gui, view, "Clear");
  g_assert_cmpuint (svl_table_get_n_rows (rows), ==, 0);
}

static void
test_names_a_kind_and_filters_by_it (TestGui *gui)
{
  SvlReferencesView *view = open_fleet (gui, "references");
  SvlTable *rows = test_gui_find_id (view, "rows");
  GtkEditable *filter;

  pick (gui, rows, "row-selected", 0);
  test_gui_click (gui, view, "Name and Label…");
  gtk_editable_set_text (test_gui_find (test_gui_get_dialog (gui), GTK_TYPE_ENTRY), "Vessel");
  test_gui_answer (gui, "apply");

  test_gui_activate (gui, "references.filter");
  filter = test_gui_find (view, GTK_TYPE_SEARCH_ENTRY);
  gtk_editable_set_text (filter, "vess");
  g_signal_emit_by_name (filter, "search-changed");
  g_assert_cmpuint (svl_table_get_n_rows (rows), ==, 1);

  pick (gui, rows, "row-selected", 0);
  gtk_editable_set_text (filter, "tern");
  g_signal_emit_by_name (filter, "search-changed");
  g_assert_cmpuint (svl_table_get_n_rows (test_gui_find_id (view, "members")), ==, 1);
}

static void
test_finds_an_entity_of_any_kind (TestGui *gui)
{
  SvlReferencesView *view = open_fleet (gui, "references");
  GtkEditable *filter;
  SvlTable *members;

  test_gui_activate (gui, "references.filter");
  filter = test_gui_find (view, GTK_TYPE_SEARCH_ENTRY);
  gtk_editable_set_text (filter, "tern");
  g_signal_emit_by_name (filter, "search-changed");
  test_gui_settle (gui);
  members = test_gui_find_id (view, "members");
  g_assert_cmpuint (svl_table_get_n_rows (members), ==, 1);

  gtk_editable_set_text (filter, "");
  g_signal_emit_by_name (filter, "search-changed");
  g_assert_cmpuint (svl_table_get_n_rows (members), ==, 0);
}

static void
test_raises_a_counter_and_pastes_past_it (TestGui *gui)
{
  SvlReferencesView *view = SVL_REFERENCES_VIEW (svl_window_get_view (gui->window, "references"));

  test_gui_open (gui,
                 test_write ("s.xml", "<s nextHutId='2'><hut id='4' n=''/><hut id='5' n=''/></s>"));
  test_gui_show_view (gui, "references");
  test_gui_click (gui, view, "Problems");
  gtk_toggle_button_set_active (test_gui_find_id (view, "counters_tab"), TRUE);
  pick (gui, test_gui_find_id (view, "rows"), "row-selected", 0);
  test_gui_click (gui, view, "Raise");
  test_gui_assert_values (gui, "/s/@nextHutId", "6");

  request (gui, SVL_EDIT_APPEND, "/s", "<hut id='4' n=''/>");
  test_gui_settle (gui);
  test_gui_assert_values (gui, "/s/hut[3]/@id", "6");
  test_gui_assert_values (gui, "/s/@nextHutId", "7");
}

static void
test_pastes_and_duplicates_under_a_fresh_key (TestGui *gui)
{
  test_gui_open (gui, test_write ("s.json", "{\"nextHutId\": 9, \"huts\": {\"4\": {\"n\": 1}, "
                                            "\"5\": {\"n\": 2}}}"));
  request (gui, SVL_EDIT_APPEND, "/huts", "\"4\": {\"n\": 3}");
  test_gui_settle (gui);
  request (gui, SVL_EDIT_DUPLICATE, "/huts/5", NULL);
  test_gui_settle (gui);

  test_gui_assert_values (gui, "/huts/9/n", "3");
  test_gui_assert_values (gui, "/huts/10/n", "2");
  test_gui_assert_values (gui, "/nextHutId", "11");
}

static void
test_a_removal_offers_to_renumber (TestGui *gui)
{
  test_gui_open_positions (gui, "<s to='1'><p/><p/></s>");
  request (gui, SVL_EDIT_REMOVE, "/s/p[1]", NULL);
  test_gui_settle (gui);
  g_assert_true (test_gui_shows (test_gui_get_dialog (gui), "Renumber References Too?"));
  test_gui_answer (gui, "clear");
  test_gui_assert_values (gui, "/s/@to", "0");
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/references/lists-a-field-with-a-short-name",
                test_lists_a_field_with_a_short_name);
  test_gui_add ("/references/walks-and-goes-back", test_walks_and_goes_back);
  test_gui_add ("/references/groups-problems-by-field-and-allows-them",
                test_groups_problems_by_field_and_allows_them);
  test_gui_add ("/references/corrections-are-saved-and-found-again",
                test_corrections_are_saved_and_found_again);
  test_gui_add ("/references/closing-asks-about-corrections", test_closing_asks_about_corrections);
  test_gui_add ("/references/another-game-asks-about-corrections",
                test_another_game_asks_about_corrections);
  test_gui_add ("/references/other-rules-ask-about-corrections",
                test_other_rules_ask_about_corrections);
  test_gui_add ("/references/browse-names-and-follows-the-target",
                test_browse_names_and_follows_the_target);
  test_gui_add ("/references/removal-says-what-would-dangle", test_removal_says_what_would_dangle);
  test_gui_add ("/references/a-new-id-and-its-references-are-one-step",
                test_a_new_id_and_its_references_are_one_step);
  test_gui_add ("/references/a-duplicate-waits-for-the-analysis",
                test_a_duplicate_waits_for_the_analysis);
  test_gui_add ("/references/can-be-cancelled-and-started-again",
                test_can_be_cancelled_and_started_again);
  test_gui_add ("/references/exports-both-formats", test_exports_both_formats);
  test_gui_add ("/references/retargets-and-clears-what-dangles",
                test_retargets_and_clears_what_dangles);
  test_gui_add ("/references/names-a-kind-and-filters-by-it", test_names_a_kind_and_filters_by_it);
  test_gui_add ("/references/raises-a-counter-and-pastes-past-it",
                test_raises_a_counter_and_pastes_past_it);
  test_gui_add ("/references/finds-an-entity-of-any-kind", test_finds_an_entity_of_any_kind);
  test_gui_add ("/references/pastes-and-duplicates-under-a-fresh-key",
                test_pastes_and_duplicates_under_a_fresh_key);
  test_gui_add ("/references/a-removal-offers-to-renumber", test_a_removal_offers_to_renumber);
  return test_gui_run ();
}
