#include "inspect/forms/bake.h"
#include "inspect/forms/form-costs.h"
#include "inspect/paths/path-find.h"
#include "inspect/sizes/measurement.h"
#include "support/binary.h"
#include "support/documents.h"
#include "support/scratch.h"
#include "support/steps.h"
#include "support/toy-game.h"

static const float heights[] = { 0.1F, -2.5F, 3e-9F };

static SvlResult
write_ground (const SvlCall *call, SvlWriter *writer)
{
  svl_write_array (writer, "heights", SVL_TYPE_FLOAT, heights, G_N_ELEMENTS (heights));
  svl_write_int (writer, "day", 4);
  svl_write_double (writer, "third", 1.0 / 3);
  return SVL_RESULT_DONE;
}

static SvlStore *
make_store (SvlSerializer serializer)
{
  SvlStore *store = svl_store_new ();

  svl_store_add (store, &serializer);
  return store;
}

static const char *
save_ground (const char *name, SvlSaveFormat format)
{
  g_autoptr (SvlStore) store =
    make_store ((SvlSerializer){ .name = "ground", .write = write_ground });

  toy_save (store, test_path (name), format);
  return test_path (name);
}

static gboolean
holds_heights_in_bulk (const char *path)
{
  g_autoptr (SvlSaveFile) file = test_open (path);

  return g_hash_table_size (svl_save_file_get_binary (file)->decoded.array_types) == 1;
}

static void
test_game_writes_the_tree_of_its_xml (void)
{
  g_autoptr (Toy) toy = toy_new_played (20);
  g_autoptr (SvlSaveFile) text = NULL;
  g_autoptr (SvlSaveFile) binary = NULL;

  svl_store_add (toy->store, &(SvlSerializer){ .name = "ground", .write = write_ground });
  toy_save (toy->store, test_path ("xml"), SVL_SAVE_FORMAT_XML);
  toy_save (toy->store, test_path ("binary"), SVL_SAVE_FORMAT_BINARY);
  text = test_open (test_path ("xml"));
  binary = test_open (test_path ("binary"));
  test_assert_same_tree (svl_save_file_get_document (text), svl_save_file_get_document (binary));
}

static void
test_arrays_stay_in_bulk_through_edits (void)
{
  static const struct {
    const char *path;
    const char *value;
    gboolean stays;
  } edits[] = {
    { "//@day", "5", TRUE },
    { "//heights", "1 2.5", TRUE },
    { "//heights", "1.50 flat", FALSE },
  };
  g_autoptr (SvlSaveFile) file = test_open (save_ground ("save", SVL_SAVE_FORMAT_BINARY));

  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++) {
    g_autoptr (SvlDocument) edited =
      test_revise (svl_save_file_get_document (file), TEST_FORCE, edits[i].path, edits[i].value);
    g_autoptr (SvlSaveFile) again = NULL;

    g_assert_true (
      svl_save_file_write (file, edited, test_path ("edited"), SVL_WRITE_DEFAULT, NULL, NULL));
    again = test_open (test_path ("edited"));
    test_assert_same_tree (edited, svl_save_file_get_document (again));
    g_assert_cmpint (holds_heights_in_bulk (test_path ("edited")), ==, edits[i].stays);
  }
}

static void
test_arrays_stay_in_bulk_in_an_unknown_section (void)
{
  g_autoptr (SvlStore) store = svl_store_new ();

  toy_load (store, save_ground ("save", SVL_SAVE_FORMAT_BINARY));
  toy_save (store, test_path ("again"), SVL_SAVE_FORMAT_BINARY);
  g_assert_true (holds_heights_in_bulk (test_path ("again")));
}

static SvlResult
list_props (const SvlCall *call, SvlRecord *prop)
{
  gint32 cells[3] = { 0 };

  /* The keys are asked for out of their order, and one is missing. */
  svl_record_get_array (prop, "cells", SVL_TYPE_INT32, cells, G_N_ELEMENTS (cells));
  g_string_append_printf (call->data, "%s:%d:%d:%s:%s ", svl_record_get_name (prop), cells[2],
                          (int) svl_record_get_int (prop, "weight", -1),
                          svl_record_get_string (prop, "x", ""),
                          svl_record_get_string (prop, "kind", ""));
  return SVL_RESULT_DONE;
}

static char *
load_props (const char *path, GError **error)
{
  g_autoptr (GString) props = g_string_new (NULL);
  g_autoptr (SvlStore) store = make_store (
    (SvlSerializer){ .name = "props", .item = "prop", .data = props, .restore = list_props });
  g_autoptr (SvlLoad) load =
    svl_load_new (store, path, &(SvlLoadOptions){ SVL_SCHEDULE_BUDGET, 0.001 });

  if (toy_finish (load, error))
    return g_strdup (props->str);

  g_assert_false (svl_load_has_cleared (load));
  return NULL;
}

static const char *
make_scene (void)
{
  test_write ("scene/props/gate.json", "{\"kind\": \"iron\", \"x\": 1.50, \"cells\": [1, 2, 3]}");
  test_write ("scene/props/door.json", "{\"kind\": \"oak\", \"cells\": [4, 5.0, 6], \"x\": -2}");
  return test_path ("scene");
}

static void
test_folder_and_bakes_load_through_the_same_calls (void)
{
  const char *scene = make_scene ();
  g_autofree char *loose = load_props (scene, NULL);

  g_assert_cmpstr (loose, ==, "door:6:-1:-2:oak gate:3:-1:1.50:iron ");
  for (SvlForm form = 0; form < SVL_N_FORMS; form++) {
    g_auto (SvlBake) bake = { 0 };
    g_autofree char *baked = NULL;

    g_assert_true (svl_bake_make (&bake, scene, test_path ("bake"), form, G_MAXUINT32, NULL, NULL));
    baked = load_props (test_write_text ("bake", svl_buffer_get_text (&bake.content)), NULL);
    g_assert_cmpstr (baked, ==, loose);
  }
}

static void
test_broken_file_in_a_folder_leaves_the_game_untouched (void)
{
  g_autoptr (GError) error = NULL;
  const char *broken = test_write ("scene/props/well.json", "{\n\"x\": }");

  g_assert_null (load_props (make_scene (), &error));
  g_assert_true (g_str_has_prefix (error->message, broken));
  test_assert_contains (error->message, "well.json:2: ");
}

static void
test_any_flipped_bit_leaves_the_game_untouched (void)
{
  g_autoptr (GByteArray) file = test_encode ("{\"props\": {\"gate\": {\"x\": 1.50}}}", FALSE);

  for (guint i = 0; i < file->len; i++) {
    g_autoptr (GError) error = NULL;

    file->data[i] ^= (guint8) (1 << i % 8);
    g_assert_null (load_props (test_write_text ("save", test_text_of_array (file)), &error));
    file->data[i] ^= (guint8) (1 << i % 8);
    g_assert_error (error, SVL_ERROR, SVL_ERROR_MALFORMED);
    test_assert_contains (error->message, "damaged at byte");
  }
}

static void
test_sizes_of_an_edited_save_are_those_it_would_have (void)
{
  g_autoptr (SvlSaveFile) file = test_open (save_ground ("save", SVL_SAVE_FORMAT_BINARY));
  g_autoptr (SvlDocument) edited = test_revise (svl_save_file_get_document (file), TEST_FORCE,
                                                "//@day", "the first day of spring");
  g_autoptr (SvlMeasurement) measurement = svl_measurement_new (file, edited, NULL, NULL);
  SvlFileStamp stamp;

  g_assert_true (svl_save_file_write (file, edited, NULL, SVL_WRITE_DEFAULT, NULL, NULL));
  g_assert_true (svl_file_stamp_read (test_path ("save"), &stamp));
  g_assert_cmpuint (svl_sizes_get_total (measurement->sizes), ==, stamp.size);
  g_assert_cmpuint (
    svl_sizes_of_node (measurement->sizes, svl_document_find_first (edited, "//@day")), ==,
    strlen ("the first day of spring") + 2);
}

static void
test_every_form_of_any_save_is_measured (void)
{
  const char *paths[] = {
    save_ground ("binary", SVL_SAVE_FORMAT_BINARY),
    test_write ("mixed", "<s>Ask <b k='1'> </b> or <i k='2'>Mira</i><e/></s>"),
    make_scene (),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++) {
    g_autoptr (SvlSaveFile) file = test_open (paths[i]);
    g_autoptr (GError) error = NULL;
    g_autoptr (GArray) costs =
      svl_measure_forms (file, svl_save_file_get_document (file), NULL, &error);

    g_assert_no_error (error);
    g_assert_cmpuint (costs->len, ==, SVL_N_FORMS + (svl_save_file_is_folder (file) ? 1 : 0));
    for (SvlForm form = 0; form < SVL_N_FORMS; form++) {
      g_auto (SvlBuffer) content = { 0 };

      svl_save_file_encode (file, svl_save_file_get_document (file), form, NULL, &content, NULL);
      g_assert_cmpuint (g_array_index (costs, SvlFormCost, form).bytes, ==, content.length);
    }
  }
}

static void
test_crafted_save_fails_before_the_clear (void)
{
  g_autoptr (Toy) toy = toy_new_played (6);
  g_autoptr (SvlSave) save = NULL;
  guint n_refused = 0;
  SvlText whole;

  svl_store_add (toy->store, &(SvlSerializer){ .name = "ground", .write = write_ground });
  save = svl_save_new_to_bytes (toy->store, &(SvlSaveOptions){ SVL_SAVE_FORMAT_BINARY });
  g_assert_true (svl_save_finish (save, NULL));
  whole = svl_text_of_bytes (svl_save_get_bytes (save));

  for (gsize bit = 0; bit < 8 * whole.length; bit++) {
    GByteArray *file =
      g_byte_array_append (g_byte_array_new (), (const guint8 *) whole.data, (guint) whole.length);
    g_autoptr (GError) error = NULL;
    g_autoptr (GBytes) crafted = NULL;
    g_autoptr (SvlLoad) load = NULL;

    file->data[bit / 8] ^= (guint8) (1 << bit % 8);
    test_reseal (file);
    crafted = g_byte_array_free_to_bytes (file);
    load = svl_load_new_from_bytes (toy->store, crafted, NULL);
    g_assert_true (toy_finish (load, &error) || !svl_load_has_cleared (load));
    n_refused += error && strstr (error->message, "Its checksums match");
  }
  g_assert_cmpuint (n_refused, >, 100);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/binary-loading/game-writes-the-tree-of-its-xml",
                   test_game_writes_the_tree_of_its_xml);
  g_test_add_func ("/binary-loading/arrays-stay-in-bulk-through-edits",
                   test_arrays_stay_in_bulk_through_edits);
  g_test_add_func ("/binary-loading/arrays-stay-in-bulk-in-an-unknown-section",
                   test_arrays_stay_in_bulk_in_an_unknown_section);
  g_test_add_func ("/binary-loading/folder-and-bakes-load-through-the-same-calls",
                   test_folder_and_bakes_load_through_the_same_calls);
  g_test_add_func ("/binary-loading/broken-file-in-a-folder-leaves-the-game-untouched",
                   test_broken_file_in_a_folder_leaves_the_game_untouched);
  g_test_add_func ("/binary-loading/any-flipped-bit-leaves-the-game-untouched",
                   test_any_flipped_bit_leaves_the_game_untouched);
  g_test_add_func ("/binary-loading/sizes-of-an-edited-save-are-those-it-would-have",
                   test_sizes_of_an_edited_save_are_those_it_would_have);
  g_test_add_func ("/binary-loading/every-form-of-any-save-is-measured",
                   test_every_form_of_any_save_is_measured);
  g_test_add_func ("/binary-loading/crafted-save-fails-before-the-clear",
                   test_crafted_save_fails_before_the_clear);
  return g_test_run ();
}
