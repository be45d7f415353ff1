#include "browse/node-list.h"
#include "browse/node-tree.h"
#include "gui/saves.h"
#include "support/documents.h"

static void
test_a_pattern_is_set_in_one_step (TestGui *gui)
{
  test_gui_open_town (gui);
  test_gui_go_to (gui, "//shop[gold<100]/gold");
  g_assert_nonnull (gtk_widget_get_focus_child (test_gui_find (gui->window, SVL_TYPE_NODE_LIST)));

  test_gui_type_value (gui, "=. * 10");
  test_gui_assert_values (gui, "//gold", "5 300 200 40");
  g_assert_true (test_gui_shows (gui->window, "2 values changed"));

  test_gui_activate (gui, "win.undo");
  test_assert_text (svl_session_get_document (gui->session), TEST_TOWN);
}

static void
test_one_refusal_sets_none (TestGui *gui)
{
  const char *path = test_gui_open_town (gui);

  test_gui_go_to (gui, "//shop/*");
  test_gui_type_value (gui, "lots");
  g_assert_true (test_gui_shows (gui->window, "/town/shops/shop[1]/gold"));
  test_gui_activate (gui, "win.save");
  g_assert_true (test_gui_shows (gui->window, "Not saved"));
  test_assert_town (path, NULL, NULL);
}

static void
test_the_tree_selects_a_level (TestGui *gui)
{
  test_gui_open_town (gui);
  test_gui_select (gui, "//shop[2]");
  gtk_widget_activate_action (test_gui_find (gui->window, SVL_TYPE_NODE_TREE), "tree.select-all",
                              NULL);
  g_assert_true (test_gui_shows (gui->window, "3 Selected"));

  test_gui_activate (gui, "browse.remove");
  g_assert_true (test_gui_shows (gui->window, "3 nodes removed"));
  test_gui_assert_selection (gui, "/town/shops");
}

static void
test_like_this_and_parents_need_no_pattern (TestGui *gui)
{
  test_gui_open_town (gui);
  test_gui_select (gui, "//shop[2]/gold");
  test_gui_activate (gui, "browse.select-like::place");
  g_assert_cmpstr (svl_session_get_pattern (gui->session), ==, "/town/shops/shop/gold");

  test_gui_activate (gui, "browse.select-parents");
  test_gui_activate (gui, "browse.remove");
  test_gui_assert_values (gui, "//name", "");
}

static void
test_removing_offers_to_clear_references (TestGui *gui)
{
  test_gui_open (
    gui, test_write ("fleet.xml",
                     "<s><ship id='ship:1' old=''/><ship id='ship:2' old=''/><ship id='ship:3'/>"
                     "<log><of>ship:1</of><of>ship:2</of><of>ship:3</of></log></s>"));
  test_gui_go_to (gui, "//ship[@old]");
  test_gui_activate (gui, "browse.remove");
  test_gui_answer (gui, "clear");
  test_assert_text (svl_session_get_document (gui->session),
                    "<s><ship id='ship:3'/><log><of>ship:3</of></log></s>");
  g_assert_true (test_gui_shows (gui->window, "2 references cleared"));

  test_gui_activate (gui, "win.undo");
  g_assert_false (svl_session_can_undo (gui->session));
}

static void
test_a_list_is_emptied (TestGui *gui)
{
  test_gui_open (gui, test_write ("bag.xml", "<s><bag size='2'><a/><a/></bag></s>"));
  test_gui_select (gui, "/s/bag");
  test_gui_activate (gui, "browse.empty");
  test_gui_assert_source (gui, "/s/bag", "<bag size='2'></bag>");
}

static void
test_paste_over_takes_a_node_or_a_value (TestGui *gui)
{
  test_gui_open_town (gui);
  test_gui_select (gui, "//shop[1]");
  test_gui_activate (gui, "browse.copy");
  test_gui_select (gui, "//shop[3]");
  test_gui_activate (gui, "browse.paste-over");
  test_gui_wait_until (test_gui_shows (gui->window, "1 node replaced"));
  test_gui_assert_values (gui, "//name", "Tar Salt Tar");

  test_gui_select (gui, "/town/hero/gold");
  test_gui_activate (gui, "browse.copy-value");
  test_gui_go_to (gui, "//shop/gold");
  test_gui_activate (gui, "browse.paste-over");
  test_gui_wait_until (test_gui_shows (gui->window, "3 values changed"));
  test_gui_assert_values (gui, "//gold", "5 5 5 5");
}

static void
test_replace_leaves_names_alone (TestGui *gui)
{
  test_gui_open_town (gui);
  test_gui_activate (gui, "browse.replace");
  test_gui_type (gui, "a");
  gtk_editable_set_text (test_gui_find_id (gui->window, "replacement"), "o");
  test_gui_click (gui, gui->window, "Replace All");
  test_gui_assert_values (gui, "//name", "Tor Solt Kelp");
  g_assert_true (test_gui_shows (gui->window, "2 values changed"));
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/many/a-pattern-is-set-in-one-step", test_a_pattern_is_set_in_one_step);
  test_gui_add ("/many/one-refusal-sets-none", test_one_refusal_sets_none);
  test_gui_add ("/many/the-tree-selects-a-level", test_the_tree_selects_a_level);
  test_gui_add ("/many/like-this-and-parents-need-no-pattern",
                test_like_this_and_parents_need_no_pattern);
  test_gui_add ("/many/removing-offers-to-clear-references",
                test_removing_offers_to_clear_references);
  test_gui_add ("/many/a-list-is-emptied", test_a_list_is_emptied);
  test_gui_add ("/many/paste-over-takes-a-node-or-a-value",
                test_paste_over_takes_a_node_or_a_value);
  test_gui_add ("/many/replace-leaves-names-alone", test_replace_leaves_names_alone);
  return test_gui_run ();
}
