#include "browse/node-tree.h"
#include "browse/parents-bar.h"
#include "gui/saves.h"
#include "inspect/paths/path-find.h"
#include "shell/sidebar.h"
#include "support/sample-save.h"
#include "widgets/table.h"

static void
open_creatures (TestGui *gui)
{
  test_gui_open (gui, test_write_save ("creatures.json", SVL_PATHS_POINTER, 3000));
}

static void
press_in_tree (TestGui *gui, const char *action)
{
  gtk_widget_activate_action (test_gui_find (gui->window, SVL_TYPE_NODE_TREE), action, NULL);
  test_gui_settle (gui);
}

static void
test_tree_expands_and_labels_items (TestGui *gui)
{
  test_gui_open_town (gui);
  test_gui_activate (gui, "browse.collapse-all");
  g_assert_true (test_gui_shows (gui->window, "shops, 3 items"));

  test_gui_select (gui, "/town/shops");
  press_in_tree (gui, "tree.step-in");
  g_assert_true (test_gui_shows (gui->window, "shop, Salt, gold: 200"));

  press_in_tree (gui, "tree.step-in");
  test_gui_assert_selection (gui, "/town/shops/shop[1]");
  press_in_tree (gui, "tree.step-out");
  press_in_tree (gui, "tree.step-out");
  g_assert_cmpuint (svl_node_tree_get_n_rows (test_gui_find (gui->window, SVL_TYPE_NODE_TREE)), ==,
                    3);
}

/* GTK does not survive a label that changes while one of its links is clicked. */
static void
test_link_to_a_parent_is_followed_after_the_click (TestGui *gui)
{
  g_autofree char *link = NULL;
  SvlNode gold;
  gboolean handled;

  test_gui_open_town (gui);
  test_gui_select (gui, "/town/shops/shop[1]/gold");
  gold = svl_session_get_selection (gui->session);
  link =
    g_strdup_printf ("%u", svl_node_get_parent (svl_session_get_document (gui->session), gold));

  g_signal_emit_by_name (
    test_gui_find (test_gui_find (gui->window, SVL_TYPE_PARENTS_BAR), GTK_TYPE_LABEL),
    "activate-link", link, &handled);
  g_assert_cmpuint (svl_session_get_selection (gui->session), ==, gold);
  test_gui_settle (gui);
  test_gui_assert_selection (gui, "/town/shops/shop[1]");
}

static void
test_markup_stays_text (TestGui *gui)
{
  test_gui_open_town (gui);
  test_gui_go_to (gui, "/town/hero/motto");
  g_assert_true (test_gui_shows (gui->window, "motto, <b>Go&see"));
  g_assert_true (test_gui_shows (gui->window, "town & <b>.xml"));
}

static void
test_go_to_scrolls_far_and_comes_back (TestGui *gui)
{
  open_creatures (gui);
  test_gui_go_to (gui, "/creatures/10");
  test_gui_go_to (gui, "/creatures/2500");
  test_gui_wait_until (test_gui_shows (gui->window, "2497, ") &&
                       test_gui_shows (gui->window, "2503, "));

  test_gui_activate (gui, "browse.back");
  test_gui_assert_selection (gui, "/creatures/10");
}

static void
test_wrong_path_says_how_far_it_is_right (TestGui *gui)
{
  test_gui_open_town (gui);
  test_gui_go_to (gui, "/town/hero/silver");
  test_gui_assert_selection (gui, "/town");
  g_assert_true (test_gui_shows (gui->window, "as far as /town/hero"));
}

static void
test_pattern_lists_its_matches (TestGui *gui)
{
  test_gui_open_town (gui);
  test_gui_go_to (gui, "//gold");
  test_gui_assert_selection (gui, "/town/hero/gold");
  g_assert_true (test_gui_shows (gui->window, "4 matches"));
}

static void
test_find_steps_through_matches (TestGui *gui)
{
  test_gui_open_town (gui);
  test_gui_activate (gui, "browse.find");
  test_gui_type (gui, "L");
  test_gui_assert_selection (gui, "/town/shops/shop[2]/name");
  test_gui_activate (gui, "browse.find-previous");
  test_gui_assert_selection (gui, "/town/shops/shop[3]/gold");

  test_gui_activate (gui, "browse.find");
  test_gui_click (gui, gui->window, "Regular Expression");
  test_gui_type (gui, "^2.0$");
  test_gui_assert_selection (gui, "/town/shops/shop[2]/gold");
  test_gui_type (gui, "(");
  g_assert_true (test_gui_shows (gui->window, "Not a valid pattern"));
}

static void
test_find_starts_at_the_exact_match (TestGui *gui)
{
  test_gui_open (gui, test_write ("farm.xml",
                                  "<farm><quest>Earn money</quest><moneyReward>1"
                                  "</moneyReward><Money>5</Money><tip>No money</tip></farm>"));
  test_gui_activate (gui, "browse.find");
  test_gui_type (gui, "money");
  test_gui_assert_selection (gui, "/farm/Money");
  test_gui_activate (gui, "browse.find-next");
  test_gui_assert_selection (gui, "/farm/tip");
}

#define COLONY                                                                                      \
  "<s><log><li>Met Ash</li><li><who>Ash</who></li></log><pets><pet><name>Ashes</name></pet></pets>" \
  "<pawn><name>Ash</name><age>31</age></pawn></s>"

static void
test_a_name_leads_to_its_record (TestGui *gui)
{
  test_gui_open (gui, test_write ("colony.xml", COLONY));
  test_gui_go_to (gui, "ash");
  test_gui_assert_selection (gui, "/s/pawn");
  test_gui_go_to (gui, "Elm");
  g_assert_true (test_gui_shows (gui->window, "Nothing is called “Elm”"));

  test_gui_activate (gui, "browse.find");
  test_gui_type (gui, "Ash");
  test_gui_assert_selection (gui, "/s/pawn/name");
  test_gui_activate (gui, "browse.find-next");
  test_gui_assert_selection (gui, "/s/pets/pet/name");
}

static void
test_rows_show_keys_and_blank_text (TestGui *gui)
{
  test_gui_open (
    gui,
    test_write ("farm.xml",
                "<s><pals><item><key><string>Robin</string></key><value><int>5</int></value></item>"
                "<item><id>12</id><a/></item><note>\n </note></pals></s>"));
  test_gui_go_to (gui, "/s/pals/note");
  g_assert_true (test_gui_shows (gui->window, "item, Robin, 5"));
  g_assert_true (test_gui_shows (gui->window, "item, id: 12"));
  g_assert_true (test_gui_shows (gui->window, "note, ¶·"));
}

static void
test_a_save_opens_at_its_sections (TestGui *gui)
{
  GtkSelectionModel *sections;

  test_gui_open (
    gui,
    test_write ("game.xml", "<s><game><a>1</a><b>2</b><c>3</c><map><w>4</w></map></game></s>"));
  g_assert_true (test_gui_shows (test_gui_find (gui->window, SVL_TYPE_NODE_TREE), "map, "));

  sections = gtk_list_view_get_model (
    test_gui_find (test_gui_find (gui->window, SVL_TYPE_SIDEBAR), GTK_TYPE_LIST_VIEW));
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (sections)), ==, 2);
  gtk_selection_model_select_item (sections, 1, TRUE);
  g_assert_true (test_gui_shows (gui->window, "3 matches"));
}

static void
test_table_finds_the_richest (TestGui *gui)
{
  SvlTable *table;

  test_gui_open_town (gui);
  test_gui_select (gui, "/town/shops");
  test_gui_activate (gui, "browse.table");
  table = test_gui_find (gui->window, SVL_TYPE_TABLE);
  svl_table_sort (table, 2, TRUE);
  g_signal_emit_by_name (table, "row-selected", svl_table_get_row_at (table, 0));
  test_gui_assert_selection (gui, "/town/shops/shop[2]/gold");

  test_gui_set_value (gui, "/town/shops/shop[3]/gold", "999");
  g_assert_cmpuint (svl_table_get_row_at (table, 0), ==, 2);

  test_gui_select (gui, "/town/hero");
  g_assert_nonnull (test_gui_find (gui->window, SVL_TYPE_NODE_TREE));
}

static void
test_table_opens_at_the_selection (TestGui *gui)
{
  SvlTable *table;

  open_creatures (gui);
  test_gui_select (gui, "/creatures/2500");
  test_gui_activate (gui, "browse.table");
  table = test_gui_find (gui->window, SVL_TYPE_TABLE);
  test_gui_wait_until (test_gui_shows (table, "2500") && test_gui_shows (table, "2503"));

  test_gui_activate (gui, "browse.reload");
  test_gui_assert_selection (gui, "/creatures/2500");
}

static void
test_filter_narrows_the_tree (TestGui *gui)
{
  g_autoptr (GArray) nodes = NULL;

  test_gui_open_town (gui);
  nodes = svl_document_find (svl_session_get_document (gui->session), "//shop[2]/gold", NULL);
  svl_request_filter_tree (gui->session, nodes);
  test_gui_settle (gui);
  g_assert_true (test_gui_shows (gui->window, "gold, 200"));
  g_assert_cmpuint (svl_node_tree_get_n_rows (test_gui_find (gui->window, SVL_TYPE_NODE_TREE)), ==,
                    4);
}

static void
test_fits_a_small_screen (TestGui *gui)
{
  int width, height;

  test_gui_open_town (gui);
  test_gui_activate (gui, "browse.find");
  gtk_widget_measure (GTK_WIDGET (gui->window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL,
                      NULL);
  gtk_widget_measure (GTK_WIDGET (gui->window), GTK_ORIENTATION_VERTICAL, 1024, &height, NULL, NULL,
                      NULL);
  g_assert_cmpint (width, <=, 1024);
  g_assert_cmpint (height, <=, 600);
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/browsing/tree-expands-and-labels-items", test_tree_expands_and_labels_items);
  test_gui_add ("/browsing/markup-stays-text", test_markup_stays_text);
  test_gui_add ("/browsing/go-to-scrolls-far-and-comes-back",
                test_go_to_scrolls_far_and_comes_back);
  test_gui_add ("/browsing/wrong-path-says-how-far-it-is-right",
                test_wrong_path_says_how_far_it_is_right);
  test_gui_add ("/browsing/pattern-lists-its-matches", test_pattern_lists_its_matches);
  test_gui_add ("/browsing/find-steps-through-matches", test_find_steps_through_matches);
  test_gui_add ("/browsing/find-starts-at-the-exact-match", test_find_starts_at_the_exact_match);
  test_gui_add ("/browsing/a-name-leads-to-its-record", test_a_name_leads_to_its_record);
  test_gui_add ("/browsing/link-to-a-parent-is-followed-after-the-click",
                test_link_to_a_parent_is_followed_after_the_click);
  test_gui_add ("/browsing/rows-show-keys-and-blank-text", test_rows_show_keys_and_blank_text);
  test_gui_add ("/browsing/a-save-opens-at-its-sections", test_a_save_opens_at_its_sections);
  test_gui_add ("/browsing/table-finds-the-richest", test_table_finds_the_richest);
  test_gui_add ("/browsing/table-opens-at-the-selection", test_table_opens_at_the_selection);
  test_gui_add ("/browsing/filter-narrows-the-tree", test_filter_narrows_the_tree);
  test_gui_add ("/browsing/fits-a-small-screen", test_fits_a_small_screen);
  return test_gui_run ();
}
