/* Unreal's saves. The samples are from fixtures/writers/gvas.py. */

#include "inspect/formats/reader.h"
#include "inspect/repair/repair.h"
#include "inspect/source/source.h"
#include "support/documents.h"
#include "support/scratch.h"
#include "support/steps.h"

#define OLD_TAGS test_fixture ("saves/gvas/ue4.27.sav")
#define NEW_TAGS test_fixture ("saves/gvas/ue5.5-with-length.sav")
#define COUNT "\"Count_7_0A0A0A0A0A0A0A0A0A0A0A0A0A0A0A0A\""

static GString *
read_content (const char *path)
{
  g_autoptr (GBytes) bytes = test_read_bytes (path);

  return g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
}

static gsize
find_offset (const char *path, const char *node_path)
{
  g_autoptr (SvlSaveFile) file = test_open (path);
  const SvlDocument *document = svl_save_file_get_document (file);

  return svl_node_get_offset (document, test_find (document, node_path));
}

static void
test_values_read_as_the_game_has_them (void)
{
  const char *const paths[] = { OLD_TAGS, NEW_TAGS };

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++) {
    test_assert_source (paths[i], "/Hero", "\"Zoë 🗡\"");
    test_assert_source (paths[i], "/Alive", "true");
    test_assert_source (paths[i], "/Slots[1]", "int32 2");
    test_assert_source (paths[i], "/Bag/1/Count", "int32 1");
    test_assert_source (paths[i], "/Uid", "Guid \"04030201080706050C0B0A09100F0E0D\"");
    test_assert_source (paths[i], "/Stock/Salt", "int32 4");
    test_assert_source (paths[i], "/Signs",
                        "Array<Text> [ Text \"Inn\", (\"Text, flags 1\") \"Dock\" ]");
    test_assert_source (paths[i], "/Score/Arguments/what/Value", "int64 9");
    test_assert_source (paths[i], "/Account", "Opaque<NetId> \"deadbeef01\"");
    test_assert_source (paths[i], "/Crew/(trailer)", "trailer \"2a00\"");
  }
}

static void
test_unnamed_structs_are_guessed (void)
{
  test_assert_source (OLD_TAGS, "/Buoys/4/Z", "float32 6.0");
  test_assert_source (OLD_TAGS, "/Chests/04030201080706050C0B0A09100F0E0D/Id", "Name \"Map\"");
  test_assert_source (OLD_TAGS, "/Prices/0/Key/Id", "Name \"Fish\"");
  test_assert_source (OLD_TAGS, "/Ranks", "(\"Map<uint8, int32>\") { \"3\": int32 40 }");
}

static void
test_properties_in_bytes_find_their_era (void)
{
  const char *edited =
    test_edit_file (OLD_TAGS, TEST_STEPS ({ TEST_APPEND, "/Actor/#gvas", "\"Mana\": 5" }));

  test_assert_source (edited, "/Actor/#gvas/Spot/Y", "float32 8.0");
  test_assert_source (edited, "/Actor/#gvas/Mana", "int32 5");
  test_assert_source (NEW_TAGS, "/Actor/#gvas/Spot/Y", "float64 8.0");
  test_assert_source (test_fixture ("saves/gvas/ue5.3-properties.sav"), "/Place/Z",
                      "float64 300.0");
}

/* The other writer's bytes are the judge of the tags that are made. */
static void
test_a_member_is_assembled_into_its_own_bytes (gconstpointer name)
{
  g_autoptr (SvlSaveFile) file = test_open (test_fixture (name));
  SvlDocument *document = svl_save_file_get_document (file);

  SVL_FOREACH_CHILD (member, document, 0) {
    g_autoptr (SvlEdit) edit = svl_edit_new (document);
    g_autoptr (GString) source = g_string_new (NULL);
    g_autoptr (GString) stored = g_string_new (NULL);
    g_autoptr (GString) again = g_string_new (NULL);
    SvlNode copy;

    svl_node_append_source (document, member, G_MAXSIZE, source);
    svl_node_append_stored (document, member, TRUE, G_MAXSIZE, stored);
    g_assert_true (svl_edit_remove (edit, member, NULL));
    copy = svl_edit_append (edit, 0, svl_text_of_string (source), NULL);
    g_assert_cmpuint (copy, !=, SVL_NO_NODE);
    svl_node_append_stored (svl_edit_get_draft (edit), copy, TRUE, G_MAXSIZE, again);
    if (!g_string_equal (stored, again))
      g_error ("This is assembled into other bytes: %s", source->str);
  }
}

static void
test_typed_nodes_take_the_types_of_their_places (gconstpointer name)
{
  const char *edited = test_edit_file (
    test_fixture (name),
    TEST_STEPS ({ TEST_APPEND, "/Hold", "{ \"Id\": Name \"Net\", \"Count\": 3 }" },
                { TEST_APPEND, "/Route", "{ \"X\": 1, \"Y\": 2, \"Z\": 3 }" },
                { TEST_APPEND, "/Stock", "\"Rum\": 9" },
                { TEST_APPEND, "/Crew", "\"Flag\": Banner { \"Lit\": true }" },
                { TEST_APPEND, "/Route", "{ \"X\": 1 }", "X, Y, Z" },
                { TEST_APPEND, "/Route", "\"north\"", "must be of the type Vector" },
                { TEST_APPEND, "/", "\"Age\": (\"int32, flags 1\") 3", "cannot be followed" },
                { TEST_APPEND, "/Pet", "\"Cat\"", "one value at most" },
                { TEST_REMOVE, "/Place/X", NULL, "are fixed" },
                { TEST_SET, "/Level", "256", "0…255" }, { TEST_REMOVE, "/Crew/Size" }));

  test_assert_source (edited, "/Hold",
                      "Array<Item> [ Item { \"Id\": Name \"Net\", " COUNT ": int32 3 } ]");
  test_assert_source (edited, "/Stock/Rum", "int32 9");
  test_assert_source (edited, "/Crew/Flag", "Banner { \"Lit\": true }");
}

static void
test_an_old_array_keeps_its_last_enumerator (void)
{
  const char *edited =
    test_edit_file (OLD_TAGS, TEST_STEPS ({ TEST_REMOVE, "/Moods/0", NULL, "could not be told" },
                                          { TEST_REPLACE, "/Moods", "\"Moods\": bytes \"\"" }));

  test_assert_source (edited, "/Moods", "bytes \"\"");
  edited = test_edit_file (NEW_TAGS, TEST_STEPS ({ TEST_REMOVE, "/Moods/0" }));
  test_assert_source (edited, "/Moods", "Array<Byte<EMood>> []");
}

static void
test_an_edit_that_would_change_a_guess_is_refused (void)
{
  g_autoptr (SvlSaveFile) file = test_open (OLD_TAGS);
  g_autoptr (SvlEdit) edit = svl_edit_new (svl_save_file_get_document (file));
  g_autoptr (SvlDocument) edited = NULL;
  g_autoptr (GError) error = NULL;

  test_take_step (edit, &(TestStep){ TEST_SET, "/Buoys/4/Z", "1e-30" }, NULL);
  g_assert_null (svl_document_encode (edited = svl_edit_commit (edit), &error));
  test_assert_contains (error->message, "the whole type of “Buoys”");

  test_edit_file (NEW_TAGS, TEST_STEPS ({ TEST_SET, "/Buoys/4/Z", "1e-30" }));
  test_edit_file (OLD_TAGS, TEST_STEPS ({ TEST_REMOVE, "/Buoys/4" }));
}

static void
test_a_length_in_the_header_follows_edits (void)
{
  const char *edited =
    test_edit_file (NEW_TAGS, TEST_STEPS ({ TEST_SET, "/Motto", "Ever onward" }));
  g_autoptr (GString) content = read_content (edited);
  gsize body = find_offset (edited, "/Gold") - 1;

  g_assert_cmpuint (svl_get_u32 (content->str + body - 4), ==, content->len - body);
}

static void
test_zeros_and_garbage_are_damage (void)
{
  gsize offset = find_offset (OLD_TAGS, "/Bag/1/Count");

  for (guint i = 0; i < 2; i++) {
    g_autoptr (GString) content = read_content (OLD_TAGS);
    g_autoptr (SvlSaveFile) file = NULL;
    g_autoptr (SvlRepair) repair = NULL;

    memset (content->str + offset, i == 0 ? 0 : 0x7F, i == 0 ? content->len - offset : 8);
    file = test_open (test_write_text ("damaged.sav", svl_text_of_string (content)));
    g_assert_cmpint (svl_save_file_get_damage (file)->kind, ==,
                     i == 0 ? SVL_DAMAGE_ZERO_FILLED : SVL_DAMAGE_MALFORMED);
    repair = svl_repair_new (file, NULL, NULL, NULL);
    g_assert_cmpuint (
      svl_node_get_n_children (repair->document, test_find (repair->document, "/Bag")), ==, 1);
    test_assert_value (repair->document, "/Bag/0/Id", "Rope");
  }
}

static void
test_a_body_without_tags_is_one_value (void)
{
  g_autoptr (GString) content =
    g_string_truncate (read_content (OLD_TAGS), find_offset (OLD_TAGS, "/Gold"));
  g_autoptr (GString) written = NULL;
  const char *path;

  for (guint i = 0; i < 1000; i++)
    g_string_append_c (content, (char) (i * 7));
  path = test_edit_file (test_write_text ("own.sav", svl_text_of_string (content)),
                         TEST_STEPS ({ TEST_APPEND, "/", "\"Gold\": 1", "in its own way" }));
  g_assert_true (g_string_equal (written = read_content (path), content));
}

static void
test_oodle_is_named (void)
{
  static const char content[] = "\0\x10\0\0\x08\0\0\0PlM1\x8C\x0A\0\x01\xF3\x77\x21\x9B";
  g_autoptr (GError) error = NULL;

  g_assert_null (svl_save_file_open (
    test_write_text ("Level.sav", (SvlText){ content, sizeof content - 1 }), NULL, NULL, &error));
  test_assert_contains (error->message, "Oodle");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/gvas/values-read-as-the-game-has-them", test_values_read_as_the_game_has_them);
  g_test_add_func ("/gvas/unnamed-structs-are-guessed", test_unnamed_structs_are_guessed);
  g_test_add_func ("/gvas/properties-in-bytes-find-their-era",
                   test_properties_in_bytes_find_their_era);
  g_test_add_data_func ("/gvas/old-tags/are-assembled", "saves/gvas/ue4.27.sav",
                        test_a_member_is_assembled_into_its_own_bytes);
  g_test_add_data_func ("/gvas/new-tags/are-assembled", "saves/gvas/ue5.5-with-length.sav",
                        test_a_member_is_assembled_into_its_own_bytes);
  g_test_add_data_func ("/gvas/old-tags/take-typed-nodes", "saves/gvas/ue4.27.sav",
                        test_typed_nodes_take_the_types_of_their_places);
  g_test_add_data_func ("/gvas/new-tags/take-typed-nodes", "saves/gvas/ue5.5-with-length.sav",
                        test_typed_nodes_take_the_types_of_their_places);
  g_test_add_func ("/gvas/an-old-array-keeps-its-last-enumerator",
                   test_an_old_array_keeps_its_last_enumerator);
  g_test_add_func ("/gvas/an-edit-that-would-change-a-guess-is-refused",
                   test_an_edit_that_would_change_a_guess_is_refused);
  g_test_add_func ("/gvas/a-length-in-the-header-follows-edits",
                   test_a_length_in_the_header_follows_edits);
  g_test_add_func ("/gvas/zeros-and-garbage-are-damage", test_zeros_and_garbage_are_damage);
  g_test_add_func ("/gvas/a-body-without-tags-is-one-value", test_a_body_without_tags_is_one_value);
  g_test_add_func ("/gvas/oodle-is-named", test_oodle_is_named);
  return g_test_run ();
}
