#include "inspect/scan/scan.h"
#include "support/cancelling.h"
#include "support/sample-save.h"
#include "support/scratch.h"

static void
fill (const char *folder, const char *extension, const char *content)
{
  for (guint i = 0; i < 4; i++) {
    g_autofree char *name = g_strdup_printf ("%s%u.%s", folder, i, extension);

    test_write (name, content);
  }
}

static void
test_a_folder_is_known_by_its_files (void)
{
  g_autoptr (GString) world = test_make_save (SVL_PATHS_POINTER, 100, 1);

  fill ("xml/farm", "xml", "<s><day>1</day></s>");
  fill ("xml/farm", "png", "\x89PNG\r\n");
  fill ("large/farm", "json", world->str);
  fill ("small/slot", "json", "{\"day\": 1}");
  fill ("loose/props/door", "json", "{\"open\": true}");
  test_write ("loose/notes.xml", "<notes/>");
  fill ("project/data", "xml", "<s/>");
  test_write ("project/project.godot", "");
  fill ("pictures/shot", "png", "\x89PNG\r\n");

  g_assert_cmpint (svl_folder_guess_kind (test_path ("xml"), NULL), ==, SVL_FOLDER_SAVES);
  g_assert_cmpint (svl_folder_guess_kind (test_path ("large"), NULL), ==, SVL_FOLDER_SAVES);
  g_assert_cmpint (svl_folder_guess_kind (test_path ("small"), NULL), ==, SVL_FOLDER_SAVES);
  g_assert_cmpint (svl_folder_guess_kind (test_path ("loose"), NULL), ==, SVL_FOLDER_LOOSE_JSON);
  g_assert_cmpint (svl_folder_guess_kind (test_path ("project"), NULL), ==, SVL_FOLDER_PROJECT);
  g_assert_cmpint (svl_folder_guess_kind (test_path ("pictures"), NULL), ==, SVL_FOLDER_OTHER);
}

static gboolean
scan_with_progress (gconstpointer folder, const SvlProgress *progress, GError **error)
{
  const char *const paths[] = { folder, NULL };
  g_autoptr (GPtrArray) found = svl_scan (paths, &(SvlScanOptions){ 0 }, progress, error);

  return found != NULL;
}

static void
test_a_scan_reports_progress_and_can_be_cancelled (void)
{
  fill ("saves/slot", "xml", "<s/>");
  g_assert_cmpuint (test_cancel_at_every_step (scan_with_progress, test_path ("saves")), >, 1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/scan/a-folder-is-known-by-its-files", test_a_folder_is_known_by_its_files);
  g_test_add_func ("/scan/reports-progress-and-can-be-cancelled",
                   test_a_scan_reports_progress_and_can_be_cancelled);
  return g_test_run ();
}
