#include "browse/record-table.h"
#include "gui/saves.h"
#include "support/documents.h"
#include "widgets/table.h"

#define CREW                                                                                       \
  "<crew><hand><name>Ash</name><pay>3</pay><kit><hat>felt</hat><rope>2</rope></kit></hand>"        \
  "<hand><name>=1+1</name><pay>-4</pay></hand><hand><name>Elm</name><age>9</age></hand></crew>"

static SvlTable *
open_table (TestGui *gui, const char *at)
{
  test_gui_open (gui, test_write ("crew.xml", CREW));
  test_gui_select (gui, "/crew");
  test_gui_activate (gui, "browse.table");
  test_gui_select (gui, at);
  return test_gui_find (gui->window, SVL_TYPE_TABLE);
}

static void
act (TestGui *gui, SvlTable *table, const char *action)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (table), action, NULL));
  test_gui_settle (gui);
}

static void
test_the_cell_moves_and_wraps (TestGui *gui)
{
  SvlTable *table = open_table (gui, "/crew/hand[1]/name");

  g_assert_true (test_gui_shows (gui->window, "1 cell selected"));
  svl_table_move (table, GTK_DIR_RIGHT);
  test_gui_assert_selection (gui, "/crew/hand[1]/pay");
  svl_table_move (table, GTK_DIR_DOWN);
  test_gui_assert_selection (gui, "/crew/hand[2]/pay");

  while (svl_table_move (table, GTK_DIR_RIGHT))
    continue;
  svl_table_move (table, GTK_DIR_TAB_FORWARD);
  test_gui_assert_selection (gui, "/crew/hand[3]");
  g_assert_true (test_gui_shows (gui->window, "1 record selected"));
}

static void
test_actions_take_the_cell_or_the_record (TestGui *gui)
{
  SvlTable *table = open_table (gui, "/crew/hand[1]/name");

  act (gui, table, "records.duplicate");
  test_gui_assert_values (gui, "//pay", "3 3 -4");

  test_gui_select (gui, "/crew/hand[1]/pay");
  act (gui, table, "records.remove-cell");
  g_assert_true (test_gui_shows (gui->window, "“pay” removed from 1 record"));
  act (gui, table, "records.remove-cell");
  test_gui_assert_values (gui, "//name", "Ash Ash =1+1 Elm");
  test_gui_assert_values (gui, "//pay", "3 -4");

  act (gui, table, "records.remove");
  test_gui_assert_values (gui, "//name", "Ash =1+1 Elm");
}

static void
test_typing_into_an_empty_cell_adds_the_field (TestGui *gui)
{
  SvlTable *table = open_table (gui, "/crew/hand[1]/kit/rope");

  svl_table_move (table, GTK_DIR_DOWN);
  test_gui_type_value (gui, "many");
  g_assert_true (test_gui_shows (gui->window, "was not set"));
  test_gui_type (gui, "7");
  test_gui_assert_source (gui, "/crew/hand[2]",
                          "<hand><name>=1+1</name><pay>-4</pay><kit><rope>7</rope></kit></hand>");
}

static void
test_fill_down_is_one_step (TestGui *gui)
{
  SvlTable *table = open_table (gui, "/crew/hand[1]/pay");

  svl_table_select_all (table);
  act (gui, table, "records.fill-down");
  test_gui_assert_values (gui, "//pay", "3 3 3");
  test_gui_assert_source (gui, "/crew/hand[3]",
                          "<hand><name>Elm</name><pay>3</pay><age>9</age></hand>");
  g_assert_true (test_gui_shows (gui->window, "2 cells set"));

  test_gui_activate (gui, "win.undo");
  test_assert_text (svl_session_get_document (gui->session), CREW);
}

static void
test_filter_keeps_rows_that_are_edited (TestGui *gui)
{
  SvlTable *table = open_table (gui, "/crew/hand[1]/name");

  test_gui_activate (gui, "browse.find");
  test_gui_type (gui, "ELM");
  g_assert_true (test_gui_shows (gui->window, "1 of 3 records"));
  test_gui_assert_selection (gui, "/crew/hand[3]/name");
  test_gui_set_value (gui, "/crew/hand[3]/name", "Oak");
  g_assert_true (test_gui_shows (table, "Oak"));
}

static void
test_a_wrong_filter_is_flagged_until_it_is_right (TestGui *gui)
{
  GtkWidget *filter;

  test_gui_open (
    gui, test_write (
           "s.xml", "<s><u hp='1' pay='9'><pay>1</pay></u><u hp='7' pay='9'><pay>5</pay></u></s>"));
  test_gui_select (gui, "/s");
  test_gui_activate (gui, "browse.table");
  filter = test_gui_find_id (test_gui_find (gui->window, SVL_TYPE_RECORD_TABLE), "filter");

  test_gui_activate (gui, "browse.find");
  test_gui_type (gui, "hp > > 5");
  g_assert_true (gtk_widget_has_css_class (filter, "error"));
  g_assert_true (test_gui_shows (gui->window, "is not a path"));
  g_assert_false (test_gui_shows (gui->window, "2 records"));

  /* The first is an attribute, and the second the element rather than the attribute. */
  test_gui_activate (gui, "browse.find");
  test_gui_type (gui, "hp > 5 and pay < 6");
  g_assert_false (gtk_widget_has_css_class (filter, "error"));
  g_assert_true (test_gui_shows (gui->window, "1 of 2 records"));
}

static void
test_exported_text_stays_text (TestGui *gui)
{
  SvlTable *table = open_table (gui, "/crew/hand[1]");

  svl_table_sort (table, 2, FALSE);
  svl_table_export (table, test_path ("crew.csv"));
  test_gui_wait_until (test_gui_shows (gui->window, "3 rows exported"));
  test_assert_file (test_path ("crew.csv"),
                    "\xEF\xBB\xBF"
                    "\"#\",\"name\",\"pay\",\"hat\",\"rope\",\"age\"\n2,\"'=1+1\",-4,,,\n"
                    "1,\"Ash\",3,\"felt\",2,\n3,\"Elm\",,,,9\n");
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/spreadsheet/the-cell-moves-and-wraps", test_the_cell_moves_and_wraps);
  test_gui_add ("/spreadsheet/actions-take-the-cell-or-the-record",
                test_actions_take_the_cell_or_the_record);
  test_gui_add ("/spreadsheet/typing-into-an-empty-cell-adds-the-field",
                test_typing_into_an_empty_cell_adds_the_field);
  test_gui_add ("/spreadsheet/fill-down-is-one-step", test_fill_down_is_one_step);
  test_gui_add ("/spreadsheet/filter-keeps-rows-that-are-edited",
                test_filter_keeps_rows_that_are_edited);
  test_gui_add ("/spreadsheet/a-wrong-filter-is-flagged-until-it-is-right",
                test_a_wrong_filter_is_flagged_until_it_is_right);
  test_gui_add ("/spreadsheet/exported-text-stays-text", test_exported_text_stays_text);
  return test_gui_run ();
}
