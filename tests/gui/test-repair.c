#include "gui/harness.h"
#include "repair/repair-dialog.h"
#include "support/documents.h"

static void
test_a_cut_save_is_rescued_from_its_notice (TestGui *gui)
{
  SvlRepairDialog *dialog;

  test_gui_open (gui, test_write ("save.xml", "<s><a>1</a><b>tor"));
  test_gui_click (gui, gui->window, "Repair…");
  dialog = SVL_REPAIR_DIALOG (test_gui_get_dialog (gui));
  g_assert_true (test_gui_shows (dialog, "/s/b is incomplete"));
  g_assert_true (test_gui_shows (gtk_window_get_focus (GTK_WINDOW (dialog)), "Save As…"));

  svl_repair_dialog_take_from (dialog, test_write ("damaged", "<s><a>"));
  test_gui_settle (gui);
  g_assert_true (test_gui_shows (dialog, "damaged too"));

  svl_repair_dialog_take_from (dialog, test_write ("older", "<s><a>0</a><b>old</b></s>"));
  test_gui_settle (gui);
  svl_repair_dialog_write (dialog, test_path ("save.xml"));
  test_gui_settle (gui);
  g_assert_true (test_gui_shows (dialog, "never replaces the original"));

  svl_repair_dialog_write (dialog, test_path ("save-repaired.xml"));
  test_gui_settle (gui);
  g_assert_null (test_gui_get_dialog (gui));
  test_assert_text (svl_session_get_document (gui->session), "<s><a>1</a><b>old</b></s>\n");
  test_assert_file (test_path ("save.xml"), "<s><a>1</a><b>tor");
}

static void
test_lost_records_are_taken_by_choice (TestGui *gui)
{
  SvlRepairDialog *dialog;

  test_gui_open (gui, test_write ("save.xml", "<s><u>a & b</u><u>c</u><u>"));
  test_gui_click (gui, gui->window, "Repair…");
  dialog = SVL_REPAIR_DIALOG (test_gui_get_dialog (gui));
  g_assert_true (test_gui_shows (dialog, "A bare"));
  g_assert_false (test_gui_shows (dialog, "another moment"));

  svl_repair_dialog_take_from (dialog, test_write ("older", "<s><u>1</u><u>2</u><u>3</u></s>"));
  test_gui_settle (gui);
  g_assert_true (test_gui_shows (dialog, "has lost 1 of 3 records"));
  g_assert_true (test_gui_shows (dialog, "another moment"));

  gtk_switch_set_active (test_gui_find (dialog, GTK_TYPE_SWITCH), TRUE);
  test_gui_settle (gui);
  svl_repair_dialog_write (dialog, test_path ("save-repaired.xml"));
  test_gui_settle (gui);
  test_assert_file (test_path ("save-repaired.xml"), "<s><u>a &amp; b</u><u>c</u><u>3</u></s>\n");
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/repair/a-cut-save-is-rescued-from-its-notice",
                test_a_cut_save_is_rescued_from_its_notice);
  test_gui_add ("/repair/lost-records-are-taken-by-choice", test_lost_records_are_taken_by_choice);
  return test_gui_run ();
}
