#include "gui/harness.h"
#include "widgets/table.h"

enum {
  COLUMN_NAME,
  COLUMN_SCORE
};

static double
get_score (gpointer n_rows, guint row, guint column)
{
  return (row + 7) % GPOINTER_TO_UINT (n_rows);
}

static char *
dup_text (gpointer n_rows, guint row, guint column)
{
  if (column == COLUMN_NAME)
    return g_strdup_printf ("<b>item %u</b>", row);
  return g_strdup_printf ("%.0f", get_score (n_rows, row, column));
}

static SvlTable *
show_table (TestGui *gui, guint n_rows)
{
  static const SvlTableSource source = { dup_text, get_score };
  SvlTable *table = svl_table_new ();

  svl_table_set_source (table, "Scores", &source, GUINT_TO_POINTER (n_rows));
  svl_table_add_column (table, "Name", 20, SVL_COLUMN_EXPAND);
  svl_table_add_column (table, "Score", 8, SVL_COLUMN_NUMBER);
  svl_table_set_n_rows (table, n_rows);

  adw_bin_set_child (test_gui_find (gui->window, g_type_from_name ("SvlStartPage")),
                     GTK_WIDGET (table));
  test_gui_settle (gui);
  return table;
}

static void
test_sorts_at_any_length (TestGui *gui)
{
  for (guint n_rows = 20; n_rows <= 20000; n_rows *= 1000) {
    SvlTable *table = show_table (gui, n_rows);

    svl_table_sort (table, COLUMN_SCORE, TRUE);
    test_gui_settle (gui);
    g_assert_cmpuint (svl_table_get_row_at (table, 0), ==, n_rows - 8);

    svl_table_sort (table, COLUMN_NAME, FALSE);
    test_gui_settle (gui);
    g_assert_cmpuint (svl_table_get_row_at (table, 10), ==, 10);
    g_assert_true (test_gui_shows (table, "<b>item 10</b>"));
  }
}

static void
test_selection_follows_its_row (TestGui *gui)
{
  SvlTable *table = show_table (gui, 5000);

  svl_table_select_row (table, 4000);
  test_gui_settle (gui);
  g_assert_true (test_gui_shows (table, "item 4000"));

  svl_table_sort (table, COLUMN_SCORE, TRUE);
  test_gui_settle (gui);
  g_assert_cmpuint (svl_table_get_selected_row (table), ==, 4000);
}

static void
test_shrinks_while_sorting (TestGui *gui)
{
  SvlTable *table = show_table (gui, 5000);

  svl_table_sort (table, COLUMN_NAME, TRUE);
  svl_table_select_row (table, 4000);
  svl_table_set_n_rows (table, 3);
  test_gui_settle (gui);
  g_assert_cmpuint (svl_table_get_row_at (table, 0), ==, 2);
  g_assert_cmpuint (svl_table_get_selected_row (table), ==, SVL_NO_ROW);
}

static void
test_has_every_row_while_it_fills (TestGui *gui)
{
  SvlTable *table = show_table (gui, 5000);

  svl_table_set_selects (table, SVL_SELECTS_ROWS);
  svl_table_set_n_rows (table, 0);
  svl_table_set_n_rows (table, 5000);
  svl_table_select_all (table);
  g_assert_cmpuint (svl_table_count_selected_rows (table), ==, 5000);

  svl_table_select_row (table, 4321);
  test_gui_wait_until (test_gui_shows (table, "item 4321"));
}

static void
test_is_refilled_after_clearing_out_of_sight (TestGui *gui)
{
  SvlTable *table = show_table (gui, 5000);
  g_autoptr (GListModel) columns =
    g_object_ref (gtk_column_view_get_columns (test_gui_find (table, GTK_TYPE_COLUMN_VIEW)));

  gtk_widget_set_visible (GTK_WIDGET (table), FALSE);
  svl_table_clear (table);
  svl_table_add_column (table, "Name", 20, SVL_COLUMN_EXPAND);
  svl_table_set_n_rows (table, 3);
  gtk_widget_set_visible (GTK_WIDGET (table), TRUE);
  test_gui_settle (gui);
  g_assert_cmpuint (g_list_model_get_n_items (columns), ==, 1);
  g_assert_true (test_gui_shows (table, "item 2"));
  g_assert_false (test_gui_shows (table, "item 3"));

  gtk_widget_set_visible (GTK_WIDGET (table), FALSE);
  svl_table_clear (table);
  test_gui_wait_until (g_list_model_get_n_items (columns) == 0);
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/table/sorts-at-any-length", test_sorts_at_any_length);
  test_gui_add ("/table/selection-follows-its-row", test_selection_follows_its_row);
  test_gui_add ("/table/shrinks-while-sorting", test_shrinks_while_sorting);
  test_gui_add ("/table/has-every-row-while-it-fills", test_has_every_row_while_it_fills);
  test_gui_add ("/table/is-refilled-after-clearing-out-of-sight",
                test_is_refilled_after_clearing_out_of_sight);
  return test_gui_run ();
}
