#include "gui/harness.h"
#include "inspect/paths/path-find.h"
#include "shell/edits.h"
#include "sizes/exporter.h"
#include "sizes/forms-page.h"
#include "support/binary.h"
#include "support/sample-save.h"
#include "widgets/table.h"

static const char *
write_binary (gsize n_cut)
{
  g_autoptr (GString) text = test_make_save (SVL_PATHS_XML, 200, 1);
  g_autoptr (GByteArray) file = test_encode (text->str, FALSE);

  return test_write_text ("save.svl", (SvlText){ (char *) file->data, file->len - n_cut });
}

static void
remove_node (TestGui *gui, const char *path)
{
  SvlEditRequest removal = { SVL_EDIT_REMOVE };

  removal.node = svl_document_find_first (svl_session_get_document (gui->session), path);
  g_assert_true (svl_edits_request (gui->session, &removal, NULL));
  test_gui_settle (gui);
}

static gboolean
has_node (const char *file_path, const char *format, const char *path)
{
  g_autoptr (SvlSaveFile) file = svl_save_file_open (file_path, NULL, NULL, NULL);

  g_assert_cmpstr (svl_save_file_get_format (file), ==, format);
  return svl_document_find_first (svl_save_file_get_document (file), path) != SVL_NO_NODE;
}

static gboolean
can_export (TestGui *gui)
{
  return g_action_group_get_action_enabled (
    svl_view_get_actions (svl_window_get_view (gui->window, "sizes")), "export");
}

static SvlFormsPage *
show_forms (TestGui *gui)
{
  SvlView *view = svl_window_get_view (gui->window, "sizes");

  test_gui_show_view (gui, "sizes");
  test_gui_show_page (gui, view, "forms");
  return test_gui_find (view, SVL_TYPE_FORMS_PAGE);
}

static void
test_binary_save_is_edited_and_saved (TestGui *gui)
{
  const char *path = write_binary (0);

  test_gui_open (gui, path);
  remove_node (gui, "/save/clock");
  test_gui_activate (gui, "win.save");
  g_assert_false (has_node (path, "binary", "/save/clock"));
}

static void
test_export_has_the_edits_and_leaves_the_save (TestGui *gui)
{
  const char *path = write_binary (0);

  g_assert_false (can_export (gui));
  test_gui_open (gui, path);
  g_assert_true (can_export (gui));
  remove_node (gui, "/save/clock");

  for (SvlForm form = 0; form < SVL_N_FORMS; form++) {
    svl_exporter_write (svl_service_lookup (gui->session, SVL_TYPE_EXPORTER), form,
                        test_path ("out"));
    test_gui_settle (gui);
    g_assert_false (
      has_node (test_path ("out"), form == SVL_FORM_TEXT ? "xml" : "binary", "/save/clock"));
  }
  g_assert_true (has_node (path, "binary", "/save/clock"));
}

static void
test_table_follows_the_edits (TestGui *gui)
{
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  SvlTable *table;

  test_gui_open (gui, write_binary (0));
  table = test_gui_find (show_forms (gui), SVL_TYPE_TABLE);
  g_assert_true (test_gui_shows (table, "Compressed binary"));
  before = svl_table_dup_text (table, SVL_FORM_BINARY, 1);

  remove_node (gui, "/save/creatures");
  after = svl_table_dup_text (table, SVL_FORM_BINARY, 1);
  test_assert_contains (before, "kB");
  test_assert_contains (after, "bytes");
}

static void
test_damaged_save_names_its_losses_and_is_not_exported (TestGui *gui)
{
  test_gui_open (gui, write_binary (10));
  g_assert_true (test_gui_shows (gui->window, "Lost: /save/errands"));
  g_assert_false (can_export (gui));
  g_assert_true (test_gui_shows (show_forms (gui), "It is damaged"));
}

static void
test_folder_opens_as_one_save (TestGui *gui)
{
  test_write ("scene/props/door.json", "{\"open\": true}");
  test_gui_open (gui, test_path ("scene"));
  test_gui_select (gui, "/props/door/open");
  g_assert_false (svl_save_file_check_editable (svl_session_get_file (gui->session), NULL));
  g_assert_true (test_gui_shows (show_forms (gui), "Folder of JSON files"));
}

static void
test_folder_of_json_maps_is_a_project (TestGui *gui)
{
  test_write (
    "game/maps/cave.json",
    "{\"type\": \"map\", \"orientation\": \"orthogonal\", \"tilewidth\": 16, \"layers\": []}");
  test_gui_open (gui, test_path ("game"));
  g_assert_null (svl_session_get_file (gui->session));
  g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (svl_window_get_view (gui->window, "scenes"))));
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/forms/binary-save-is-edited-and-saved", test_binary_save_is_edited_and_saved);
  test_gui_add ("/forms/export-has-the-edits-and-leaves-the-save",
                test_export_has_the_edits_and_leaves_the_save);
  test_gui_add ("/forms/table-follows-the-edits", test_table_follows_the_edits);
  test_gui_add ("/forms/damaged-save-names-its-losses-and-is-not-exported",
                test_damaged_save_names_its_losses_and_is_not_exported);
  test_gui_add ("/forms/folder-opens-as-one-save", test_folder_opens_as_one_save);
  test_gui_add ("/forms/folder-of-json-maps-is-a-project", test_folder_of_json_maps_is_a_project);
  return test_gui_run ();
}
