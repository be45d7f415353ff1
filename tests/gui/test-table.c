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

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/table/sorts-at-any-length", test_sorts_at_any_length);
  test_gui_add ("/table/selection-follows-its-row", test_selection_follows_its_row);
  test_gui_add ("/table/shrinks-while-sorting", test_shrinks_while_sorting);
  return test_gui_run ();
}
