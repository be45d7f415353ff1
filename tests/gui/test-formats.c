/* What formats beyond XML and JSON bring to the window: types, bytes, and documents in values. */

#include "gui/saves.h"
#include "shell/payload-pane.h"

/* One transparent pixel. */
#define PNG_IN_BASE64                                                                              \
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="

static void
open_copy (TestGui *gui, const char *fixture)
{
  g_autoptr (GBytes) content = test_read_bytes (test_fixture (fixture));

  test_gui_open (gui, test_write_text ("copy.sav", svl_text_of_bytes (content)));
}

static void
test_the_editor_knows_the_stored_type (TestGui *gui)
{
  open_copy (gui, "saves/nbt/player.dat");
  g_assert_true (test_gui_shows (gui->window, "Air, 300, int16"));
  g_assert_true (test_gui_shows (gui->window, "Pos, [0.1, 64.0, -3.0]"));

  test_gui_select (gui, "/OnGround");
  g_assert_true (test_gui_shows (gui->window, "from −128 to 127"));
  test_gui_set_value (gui, "/OnGround", "128");
  g_assert_true (test_gui_shows (gui->window, "It is stored as int8"));
  g_assert_null (test_gui_find_id (gui->window, "force"));

  test_gui_type (gui, "127");
  test_gui_assert_source (gui, "/OnGround", "\"OnGround\": int8 127");
}

static void
test_a_doubtful_value_is_warned_of (TestGui *gui)
{
  test_gui_open_town (gui);
  test_gui_set_value (gui, "/town/hero/gold", "5.5");
  g_assert_true (test_gui_shows (gui->window, "“gold”: A whole number has become a fraction"));
  test_gui_activate (gui, "win.undo");
  g_assert_false (test_gui_shows (gui->window, "fraction"));

  test_gui_go_to (gui, "//shop/gold");
  test_gui_type_value (gui, "0.5");
  g_assert_true (test_gui_shows (gui->window, "“gold” and 2 other values: A whole number"));
}

static void
test_bytes_are_typed_exported_and_replaced (TestGui *gui)
{
  SvlPayloadPane *pane;

  open_copy (gui, "saves/nbt/player.dat");
  g_assert_true (test_gui_shows (gui->window, "Light, 01 02 ff"));
  test_gui_set_value (gui, "/Light", "48 69");
  pane = test_gui_find (gui->window, SVL_TYPE_PAYLOAD_PANE);
  g_assert_null (test_gui_find_id (pane, "picture"));

  svl_payload_pane_export (pane, test_path ("light.bin"));
  test_gui_settle (gui);
  test_assert_file (test_path ("light.bin"), "Hi");

  svl_payload_pane_replace (pane, test_write ("other.bin", "\x01\xFE!"));
  test_gui_settle (gui);
  test_gui_activate (gui, "win.save");
  test_gui_activate (gui, "browse.reload");
  test_gui_assert_values (gui, "/Light", "01fe21");
}

static void
test_a_picture_in_base64_is_shown (TestGui *gui)
{
  SvlPayloadPane *pane;

  test_gui_open (gui,
                 test_write ("s.json", "{\"shot\": \"data:image/png;base64," PNG_IN_BASE64 "\"}"));
  test_gui_select (gui, "/shot");
  pane = test_gui_find (gui->window, SVL_TYPE_PAYLOAD_PANE);
  g_assert_true (test_gui_shows (gui->window, "shot, PNG picture"));
  g_assert_nonnull (gtk_picture_get_paintable (test_gui_find_id (pane, "picture")));

  svl_payload_pane_replace (pane, test_write ("other.png", "abc"));
  test_gui_settle (gui);
  test_gui_assert_values (gui, "/shot", "data:image/png;base64,YWJj");
}

static void
test_documents_in_values_read_as_records (TestGui *gui)
{
  const char *path = test_write ("s.json", "{\"17\": \"{\\\"name\\\":\\\"Ash\\\",\\\"hp\\\":3}\","
                                           " \"42\": \"{\\\"name\\\":\\\"Elm\\\",\\\"hp\\\":4}\"}");
  g_autofree char *saved = NULL;

  test_gui_open (gui, path);
  g_assert_true (test_gui_shows (gui->window, "42, Elm, JSON · hp: 4"));
  test_gui_activate (gui, "browse.table");
  g_assert_true (test_gui_shows (gui->window, "2 records"));

  test_gui_go_to (gui, "/17/hp");
  test_gui_activate (gui, "browse.select-like::place");
  test_gui_type_value (gui, "9");
  test_gui_activate (gui, "win.save");
  saved = test_read (path);
  test_assert_contains (saved, "\"Ash\\\",\\\"hp\\\":9}");
  test_assert_contains (saved, "\"Elm\\\",\\\"hp\\\":9}");
}

static void
test_a_switch_keeps_the_games_words (TestGui *gui)
{
  test_gui_open (gui, test_write ("gamestate", "version=\"1\"\nfleet={\n\tstation=yes\n}\n"));
  test_gui_select (gui, "/fleet/station");
  g_assert_true (gtk_switch_get_active (test_gui_find_id (gui->window, "toggle")));
  gtk_switch_set_active (test_gui_find_id (gui->window, "toggle"), FALSE);
  test_gui_settle (gui);
  test_gui_assert_source (gui, "/fleet/station", "station=no");
}

static void
test_repeated_keys_make_a_table (TestGui *gui)
{
  test_gui_open (gui, test_write ("gamestate", "version=\"1\"\nship={\n\thp=1\n}\n"
                                               "ship={\n\thp=2\n}\nport={\n\thp=3\n}\n"));
  test_gui_select (gui, "/ship/hp");
  test_gui_activate (gui, "browse.table");
  g_assert_true (test_gui_shows (gui->window, "2 records"));

  test_gui_activate (gui, "browse.select-like::place");
  test_gui_type_value (gui, "9");
  test_gui_assert_values (gui, "//hp", "9 9 3");
}

static void
test_a_shared_object_is_followed (TestGui *gui)
{
  const SvlDocument *document;
  SvlNode link = 0;

  open_copy (gui, "saves/nrbf/save.dat");
  document = svl_session_get_document (gui->session);
  while (svl_node_get_link_target (document, link) == SVL_NO_NODE)
    g_assert_cmpuint (++link, <, svl_document_get_node_limit (document));

  svl_session_select (gui->session, link);
  test_gui_activate (gui, "browse.follow");
  g_assert_cmpuint (svl_session_get_selection (gui->session), ==,
                    svl_node_get_link_target (document, link));
}

static void
choose_format (TestGui *gui, const char *title)
{
  AdwComboRow *row = test_gui_find_id (test_gui_get_dialog (gui), "format");
  GtkStringList *titles = GTK_STRING_LIST (adw_combo_row_get_model (row));
  guint position = 0;

  while (g_strcmp0 (gtk_string_list_get_string (titles, position), title) != 0)
    g_assert_cmpuint (++position, <, g_list_model_get_n_items (G_LIST_MODEL (titles)));
  adw_combo_row_set_selected (row, position);
  test_gui_answer (gui, "open");
}

static void
test_a_chosen_format_overrules_detection (TestGui *gui)
{
  test_gui_open (gui, test_write ("s.sav", "{\"gold\": 5}"));
  test_gui_activate (gui, "browse.reopen-as");
  choose_format (gui, "NBT");
  g_assert_nonnull (test_gui_get_dialog (gui));

  choose_format (gui, "JSON");
  g_assert_null (test_gui_get_dialog (gui));
  test_gui_activate (gui, "browse.reload");
  g_assert_cmpstr (svl_save_file_get_open_options (svl_session_get_file (gui->session)).format, ==,
                   "json");
}

/* As a person does it: the field has the focus, and Enter opens. */
static void
type_password (TestGui *gui, const char *password)
{
  g_autoptr (GtkWindow) dialog = g_object_ref (test_gui_get_dialog (gui));
  GtkEditable *field = gtk_editable_get_delegate (test_gui_find_id (dialog, "password"));

  g_assert_true (gtk_window_get_focus (dialog) == GTK_WIDGET (field));
  gtk_editable_set_text (field, password);
  g_signal_emit_by_name (field, "activate");
  test_gui_wait_until (!gtk_widget_get_visible (GTK_WIDGET (dialog)));
  test_gui_settle (gui);
}

static void
test_a_password_is_asked_for_once (TestGui *gui)
{
  const char *original = test_fixture ("wrapped/easy-save");

  open_copy (gui, "wrapped/easy-save");
  type_password (gui, "harbour");
  g_assert_true (test_gui_shows (test_gui_get_dialog (gui), "password"));
  g_assert_null (svl_session_get_file (gui->session));
  type_password (gui, "lighthouse");

  test_gui_set_value (gui, "/hero/gold", "7");
  test_gui_activate (gui, "win.save");
  test_gui_activate (gui, "browse.reload");
  test_gui_assert_values (gui, "/hero/gold", "7");

  test_gui_activate_with_path (gui, gui->window, "sizes.compare-path", original);
  g_assert_true (test_gui_shows (gui->window, "1 change"));

  test_gui_open (gui, original);
  g_assert_null (test_gui_get_dialog (gui));
  g_assert_true (svl_save_file_is_at (svl_session_get_file (gui->session), original));
}

static void
test_a_checksum_is_kept_and_said_to_be (TestGui *gui)
{
  g_autofree char *sum = g_compute_checksum_for_string (G_CHECKSUM_MD5, "{\"gold\":5}", -1);
  g_autofree char *save = g_strconcat (sum, "\n{\"gold\":5}", NULL);

  test_gui_open (gui, test_write ("s.sav", save));
  test_gui_set_value (gui, "/gold", "7");
  test_gui_activate (gui, "win.save");
  g_assert_null (test_gui_get_dialog (gui));
  g_assert_true (test_gui_shows (gui->window, "MD5 checksum in its header is kept right"));
}

static void
test_an_unknown_checksum_is_warned_of_before_writing (TestGui *gui)
{
  const char *save = "{\"gold\":5,\"checksum\":\"9f86d081884c7d659a2feaa0c55ad015\"}";
  const char *path = test_write ("s.json", save);

  test_gui_open (gui, path);
  test_gui_set_value (gui, "/gold", "7");
  test_gui_activate (gui, "win.save");
  g_assert_true (test_gui_shows (test_gui_get_dialog (gui), "/checksum looks like a checksum"));
  test_gui_answer (gui, "cancel");
  test_assert_file (path, save);

  test_gui_activate (gui, "win.save");
  test_gui_answer (gui, "save");
  test_gui_set_value (gui, "/gold", "8");
  test_gui_activate (gui, "win.save");
  test_assert_file (path, "{\"gold\":8,\"checksum\":\"9f86d081884c7d659a2feaa0c55ad015\"}");
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/formats/the-editor-knows-the-stored-type", test_the_editor_knows_the_stored_type);
  test_gui_add ("/formats/a-doubtful-value-is-warned-of", test_a_doubtful_value_is_warned_of);
  test_gui_add ("/formats/bytes-are-typed-exported-and-replaced",
                test_bytes_are_typed_exported_and_replaced);
  test_gui_add ("/formats/a-picture-in-base64-is-shown", test_a_picture_in_base64_is_shown);
  test_gui_add ("/formats/documents-in-values-read-as-records",
                test_documents_in_values_read_as_records);
  test_gui_add ("/formats/a-chosen-format-overrules-detection",
                test_a_chosen_format_overrules_detection);
  test_gui_add ("/formats/a-password-is-asked-for-once", test_a_password_is_asked_for_once);
  test_gui_add ("/formats/a-checksum-is-kept-and-said-to-be",
                test_a_checksum_is_kept_and_said_to_be);
  test_gui_add ("/formats/an-unknown-checksum-is-warned-of-before-writing",
                test_an_unknown_checksum_is_warned_of_before_writing);
  test_gui_add ("/formats/a-switch-keeps-the-games-words", test_a_switch_keeps_the_games_words);
  test_gui_add ("/formats/repeated-keys-make-a-table", test_repeated_keys_make_a_table);
  test_gui_add ("/formats/a-shared-object-is-followed", test_a_shared_object_is_followed);
  return test_gui_run ();
}
