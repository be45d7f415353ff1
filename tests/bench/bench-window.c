/* How long each action keeps the window from answering, with a 100 MB save open.
 *
 * bench-window SAVE PATTERN measures with that save instead, and sets the numbers that PATTERN
 * matches in a copy of it. */

#include "base/file.h"
#include "base/limits.h"
#include "base/units.h"
#include "bench/stalls.h"
#include "document/path.h"
#include "inspect/browse/records.h"
#include "inspect/browse/sections.h"
#include "shell/edits.h"
#include "support/bench.h"
#include "support/sample-save.h"
#include "widgets/table.h"

#define N_CREATURES 170000
#define N_TILES 1000000
#define A_TILE "/save/tiles/tile[777777]"

#define N_SECTIONS_TABULATED 5

/* The harness passes a test no data. */
static char **arguments;

static void
go_to (TestGui *gui, const char *path, const char *what)
{
  test_gui_activate (gui, "browse.go-to");
  test_gui_type (gui, path);
  bench_report_stall (gui, what);
}

static const char *
write_save (void)
{
  g_autoptr (GString) save = test_make_save (SVL_PATHS_XML, N_CREATURES, 1);

  g_string_truncate (save, (gsize) (g_strrstr (save->str, "</") - save->str));
  g_string_append (save, "<tiles>");
  for (guint i = 0; i < N_TILES; i++)
    g_string_append_printf (save, "<tile>%u</tile>", i * 7919 % 1000);
  g_string_append (save, "</tiles></save>");

  bench_report ("size of the save", "%.0f MB", (double) save->len / 1e6);
  return test_write_text ("large.xml", svl_text_of_string (save));
}

static void
measure_browsing (TestGui *gui)
{
  gpointer tree = test_gui_find (gui->window, g_type_from_name ("SvlNodeTree"));
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (test_gui_find (tree, GTK_TYPE_LIST_VIEW));

  go_to (gui, "/save/tiles", "select a list of a million");
  gtk_widget_activate_action (tree, "tree.step-in", NULL);
  bench_report_stall (gui, "expand it");
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_upper (scroll) / 2);
  bench_report_stall (gui, "scroll to its middle");
  go_to (gui, A_TILE, "go to one of its items");

  test_gui_activate (gui, "browse.find");
  test_gui_type (gui, "tile");
  bench_report_stall (gui, "find, with a million matches");
  bench_act (gui, "browse.close-panel", "close the matches");
}

static void
measure_editing (TestGui *gui)
{
  go_to (gui, A_TILE, NULL);
  test_gui_type_value (gui, "12345");
  bench_report_stall (gui, "set a value");
  bench_act (gui, "browse.duplicate", "duplicate an item of the million");
  bench_act (gui, "browse.remove", "remove it");
  bench_act (gui, "win.undo", "undo");
  bench_act (gui, "browse.review", "review the edits");
  bench_act (gui, "browse.close-panel", NULL);
  bench_act (gui, "win.save", "save");

  go_to (gui, "/save/tiles", NULL);
  bench_act (gui, "browse.copy", "copy the million");
  bench_act (gui, "browse.duplicate", "duplicate the million");
  bench_act (gui, "win.undo", "undo that");
}

static void
measure_table (TestGui *gui, const char *list, const char *name)
{
  g_autofree char *show = g_strdup_printf ("show %s as a table", name);
  SvlTable *table;
  GtkAdjustment *scroll;

  go_to (gui, list, NULL);
  bench_act (gui, "browse.table", show);
  table = test_gui_find (gui->window, SVL_TYPE_TABLE);
  svl_table_sort (table, 1, TRUE);
  bench_report_stall (gui, "sort it");

  scroll = gtk_scrollable_get_vadjustment (test_gui_find (table, GTK_TYPE_COLUMN_VIEW));
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_upper (scroll) / 2);
  bench_report_stall (gui, "scroll to its middle");
  bench_act (gui, "browse.table", "return to the tree");
}

static void
measure_views (TestGui *gui)
{
  static const char *const views[] = { "sizes", "references", "load", "scenes", "browse" };

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++) {
    g_autofree char *what = g_strdup_printf ("switch to %s", views[i]);

    test_gui_show_view (gui, views[i]);
    bench_report_stall (gui, what);
  }
}

static void
measure_opening (TestGui *gui, const char *path)
{
  bench_watch_stalls ();
  bench_report_stall (gui, NULL);
  test_gui_open (gui, path);
  bench_report_stall (gui, "open");
}

static void
measure_generated (TestGui *gui)
{
  measure_opening (gui, write_save ());
  measure_browsing (gui);
  measure_editing (gui);
  measure_table (gui, "/save/tiles", "the million");
  measure_table (gui, "/save/creatures", "170,000 records");
  measure_views (gui);
  bench_act (gui, "browse.reload", "reload");
}

static int
compare_sections (gconstpointer first, gconstpointer second)
{
  const SvlSection *a = *(SvlSection *const *) first, *b = *(SvlSection *const *) second;

  return (a->bytes < b->bytes) - (a->bytes > b->bytes);
}

static void
measure_largest_tables (TestGui *gui)
{
  const SvlDocument *document = svl_session_get_document (gui->session);
  g_autoptr (GPtrArray) sections = svl_document_find_sections (document);
  SvlRecordList list;

  g_ptr_array_sort (sections, compare_sections);
  for (guint i = 0; i < MIN (sections->len, N_SECTIONS_TABULATED); i++) {
    const SvlSection *section = g_ptr_array_index (sections, i);

    if (svl_record_list_find (document, g_array_index (section->nodes, SvlNode, 0), &list))
      measure_table (gui, section->path, section->name);
  }
}

static void
measure_many (TestGui *gui, const char *pattern)
{
  g_autofree char *what = NULL;

  go_to (gui, pattern, "select the matches");
  what = svl_format_count (svl_session_get_many (gui->session)->len);
  bench_report ("matches", "%s", what);
  test_gui_type_value (gui, "7");
  bench_report_stall (gui, "set them all");
  bench_act (gui, "win.undo", "undo");
  bench_act (gui, "win.redo", "redo");
  bench_act (gui, "browse.review", "review the edits");
  bench_act (gui, "browse.close-panel", NULL);
  bench_act (gui, "win.save", "save");
}

static void
measure_sizes (TestGui *gui)
{
  GtkStack *pages = test_gui_find_id (svl_window_get_view (gui->window, "sizes"), "pages");
  g_autoptr (GtkSelectionModel) all = gtk_stack_get_pages (pages);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (all)); i++) {
    gtk_selection_model_select_item (all, i, TRUE);
    test_gui_settle (gui);
  }
  bench_report_stall (gui, "show each page of sizes");
}

static void
measure_given (TestGui *gui)
{
  g_autoptr (GBytes) bytes = svl_file_read (arguments[1], SVL_DEFAULT_MAX_SIZE, NULL);

  g_assert_nonnull (bytes);
  measure_opening (gui, test_write_text ("save", svl_text_of_bytes (bytes)));
  measure_largest_tables (gui);
  test_gui_activate (gui, "browse.find");
  test_gui_type (gui, "name");
  bench_report_stall (gui, "find");
  bench_act (gui, "browse.close-panel", NULL);
  measure_views (gui);
  measure_many (gui, arguments[2]);
  bench_act (gui, "browse.reload", "reload");

  test_gui_activate_with_path (gui, gui->window, "sizes.compare-path", arguments[1]);
  bench_report_stall (gui, "compare with the original");
  bench_act (gui, "sizes.changes-only", "show only the changes");
  bench_act (gui, "sizes.next-change", "go to the next change");
  test_gui_show_view (gui, "sizes");
  bench_report_stall (gui, "show the growth");
  measure_sizes (gui);
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  arguments = argv;
  test_gui_add ("/window/stalls", argc > 2 ? measure_given : measure_generated);
  return test_gui_run ();
}
