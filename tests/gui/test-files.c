#include <glib/gstdio.h>

#include "gui/saves.h"
#include "shell/recent-files.h"
#include "shell/samples.h"
#include "support/documents.h"
#include "support/sample-save.h"

static const char *
open_and_edit (TestGui *gui)
{
  const char *path = test_gui_open_town (gui);

  test_gui_set_value (gui, "/town/hero/gold", "77");
  return path;
}

static void
rewrite (const char *path)
{
  g_assert_true (
    g_file_set_contents (path, "<town><new/><hero><gold>8</gold></hero></town>", -1, NULL));
}

static void
test_save_changes_only_the_edit (TestGui *gui)
{
  const char *path = open_and_edit (gui);
  g_auto (GStrv) recent = svl_recent_files_list ();

  test_gui_activate (gui, "win.save");
  test_assert_town (path, ">5<", ">77<");
  g_assert_cmpuint (test_count_files_beside (path), ==, 1);
  g_assert_cmpstr (recent[0], ==, path);

  test_gui_activate (gui, "win.undo");
  test_gui_activate (gui, "win.save");
  test_assert_town (path, NULL, NULL);
}

static void
test_closing_asks_first (TestGui *gui)
{
  const char *path = open_and_edit (gui);

  test_gui_activate (gui, "window.close");
  test_gui_answer (gui, "cancel");
  g_assert_nonnull (gui->window);

  test_gui_activate (gui, "window.close");
  test_gui_answer (gui, "save");
  g_assert_null (gui->window);
  test_assert_town (path, ">5<", ">77<");
}

static void
test_discarding_leaves_the_file (TestGui *gui)
{
  const char *path = open_and_edit (gui);

  test_gui_open (gui, test_write ("other.json", "[1]"));
  test_gui_answer (gui, "discard");
  test_gui_assert_values (gui, "/0", "1");
  test_assert_town (path, NULL, NULL);
}

static void
test_failed_save_keeps_the_window_open (TestGui *gui)
{
  const char *path = open_and_edit (gui);

  g_assert_no_errno (g_remove (path));
  g_assert_no_errno (g_mkdir (path, 0700));

  test_gui_activate (gui, "window.close");
  test_gui_answer (gui, "save");
  test_gui_answer (gui, "overwrite");
  test_gui_wait_until (test_gui_shows (test_gui_get_dialog (gui), "Could Not Save"));
  test_gui_answer (gui, "cancel");
  test_gui_assert_values (gui, "/town/hero/gold", "77");
}

static void
test_rewrite_offers_a_reload_at_the_same_place (TestGui *gui)
{
  const char *path = test_gui_open_town (gui);

  test_gui_select (gui, "/town/hero/gold");
  rewrite (path);
  test_gui_wait_until (test_gui_shows (gui->window, "has rewritten"));

  test_gui_click (gui, gui->window, "Reload");
  test_gui_assert_selection (gui, "/town/hero/gold");
  g_assert_true (test_gui_shows (gui->window, "gold, 8"));
  g_assert_false (test_gui_shows (gui->window, "has rewritten"));
}

static void
test_saving_over_a_rewrite_asks (TestGui *gui)
{
  const char *path = open_and_edit (gui);
  g_autofree char *kept = NULL;

  rewrite (path);
  test_gui_activate (gui, "win.save");
  test_gui_answer (gui, "cancel");
  kept = test_read (path);
  test_assert_contains (kept, "<new/>");

  test_gui_activate (gui, "win.save");
  test_gui_answer (gui, "overwrite");
  test_assert_town (path, ">5<", ">77<");
}

static void
test_backup_is_restored (TestGui *gui)
{
  const char *path = open_and_edit (gui);

  test_gui_activate (gui, "win.save");
  test_gui_activate (gui, "browse.restore-backup");
  test_gui_answer (gui, "pick");
  test_assert_town (path, NULL, NULL);
  test_gui_assert_values (gui, "/town/hero/gold", "5");
}

static void
test_damaged_save_is_explained_and_read_only (TestGui *gui)
{
  test_gui_open (gui, test_write ("cut.xml", "<town><hero><gold>5</gold><hat>fe"));
  test_gui_click (gui, gui->window, "Show Where");
  test_gui_assert_selection (gui, "/town/hero/hat");
  g_assert_true (test_gui_shows (gui->window, "read-only"));

  test_gui_set_value (gui, "/town/hero/gold", "6");
  test_gui_assert_values (gui, "/town/hero/gold", "5");
}

static void
test_unknown_file_leaves_the_open_save (TestGui *gui)
{
  test_gui_open_town (gui);
  test_gui_open (gui, test_write ("notes.txt", "Buy rope."));
  test_gui_wait_until (test_gui_shows (test_gui_get_dialog (gui), "notes.txt"));
  test_gui_answer (gui, "cancel");
  test_gui_assert_values (gui, "/town/hero/gold", "5");
}

static void
test_opening_can_be_cancelled (TestGui *gui)
{
  svl_window_open (gui->window, test_write ("town.xml", TEST_TOWN));
  test_gui_activate (gui, "win.cancel");
  g_assert_null (svl_session_get_file (gui->session));
  g_assert_null (test_gui_get_dialog (gui));
}

static void
test_the_last_file_asked_for_wins (TestGui *gui)
{
  svl_window_open (gui->window, test_write_save ("large.xml", SVL_PATHS_XML, 5000));
  test_gui_open_town (gui);
  test_gui_assert_values (gui, "/town/hero/gold", "5");
}

static void
test_another_zip_member_is_chosen (TestGui *gui)
{
  g_autoptr (GBytes) zip = test_make_zip ("notes.txt", "Buy rope.", "town.xml", TEST_TOWN,
                                          "meta.json", "{\"day\": 3}", NULL);

  test_gui_open (gui, test_write_text ("save.zip", svl_text_of_bytes (zip)));
  test_gui_activate (gui, "browse.choose-member");
  test_gui_answer (gui, "pick");
  test_gui_assert_values (gui, "/day", "3");
}

static void
test_every_sample_opens (TestGui *gui)
{
  for (const SvlShippedSample *sample = svl_samples; sample->name; sample++) {
    g_autofree char *path = svl_sample_dup_path (sample->name);

    test_gui_open (gui, path);
    g_assert_null (test_gui_get_dialog (gui));
    g_assert_nonnull (svl_view_get_state (svl_window_find_opener (gui->window, path))->summary);
  }
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/files/save-changes-only-the-edit", test_save_changes_only_the_edit);
  test_gui_add ("/files/closing-asks-first", test_closing_asks_first);
  test_gui_add ("/files/discarding-leaves-the-file", test_discarding_leaves_the_file);
  test_gui_add ("/files/failed-save-keeps-the-window-open", test_failed_save_keeps_the_window_open);
  test_gui_add ("/files/rewrite-offers-a-reload-at-the-same-place",
                test_rewrite_offers_a_reload_at_the_same_place);
  test_gui_add ("/files/saving-over-a-rewrite-asks", test_saving_over_a_rewrite_asks);
  test_gui_add ("/files/backup-is-restored", test_backup_is_restored);
  test_gui_add ("/files/damaged-save-is-explained-and-read-only",
                test_damaged_save_is_explained_and_read_only);
  test_gui_add ("/files/unknown-file-leaves-the-open-save", test_unknown_file_leaves_the_open_save);
  test_gui_add ("/files/opening-can-be-cancelled", test_opening_can_be_cancelled);
  test_gui_add ("/files/the-last-file-asked-for-wins", test_the_last_file_asked_for_wins);
  test_gui_add ("/files/another-zip-member-is-chosen", test_another_zip_member_is_chosen);
  test_gui_add ("/files/every-sample-opens", test_every_sample_opens);
  return test_gui_run ();
}
