/* .NET's BinaryFormatter. The samples are from fixtures/writers/Nrbf.cs, which also loads what the
 * edits write, with the game's own classes. */

#include "base/bytes.h"
#include "document/path.h"
#include "inspect/repair/repair.h"
#include "inspect/source/source.h"
#include "support/documents.h"
#include "support/engines.h"
#include "support/run-cli.h"
#include "support/scratch.h"
#include "support/steps.h"

#define SAVE test_fixture ("saves/nrbf/save.dat")
#define COLLECTIONS test_fixture ("saves/nrbf/collections.dat")
#define HEADER "\0\1\0\0\0\xFF\xFF\xFF\xFF\1\0\0\0\0\0\0\0"

/* What the game makes of the file, or NULL if the test is skipped. */
static char *
load_in_game (const char *path)
{
  g_autofree char *quoted = g_shell_quote (path);

  if (!test_require_mono ())
    return NULL;

  test_copy_in (test_fixture ("writers/Nrbf.cs"));
  test_assert_runs ("mcs -out:Game.exe Nrbf.cs");
  return test_run_engine (FALSE, "mono Game.exe print %s", quoted);
}

static void
test_collections_are_their_items (void)
{
  g_autoptr (SvlSaveFile) file = test_open (SAVE);
  const SvlDocument *document = svl_save_file_get_document (file);

  test_assert_source (SAVE, "/marks", "List<uint8> [ uint8 4, 5 ]");
  test_assert_source (SAVE, "/hold", "Hold [ \"Salt\" ]");
  test_assert_source (SAVE, "/stock/Fish", "int32 1");
  test_assert_source (SAVE, "/crew/2", "\"Ann\"");
  test_assert_source (SAVE, "/job", "Job 2");
  test_assert_source (SAVE, "/tiles/1", "[ int16 3, 4 ]");
  test_assert_source (SAVE, "/bag/0/Count", "int32 2");
  test_assert_source (SAVE, "/saved", "DateTime \"2024-05-01T12:30:00.0000005Z\"");
  test_assert_source (SAVE, "/id", "Guid \"00112233-4455-6677-8899-aabbccddeeff\"");
  g_assert_cmpuint (
    svl_node_get_link_target (document, test_find (document, "/ships/0/sail/patch")), ==,
    test_find (document, "/bag/1"));
}

static void
test_queues_and_tables_are_their_items (void)
{
  test_assert_source (COLLECTIONS, "/orders", "Queue<string> [ \"Sail\", null, \"Fish\" ]");
  test_assert_source (COLLECTIONS, "/tides", "Queue<int32> [ int32 1, 2, 3 ]");
  test_assert_source (COLLECTIONS, "/wakes/1/x", "float32 2.0");
  test_assert_source (COLLECTIONS, "/mail/1", "\"Hi\"");
  test_assert_source (COLLECTIONS, "/plates/0", "\"Tin\"");
  test_assert_source (COLLECTIONS, "/chain", "LinkedList<string> [ \"a\", \"b\" ]");
  test_assert_source (COLLECTIONS, "/ranks", "SortedSet<int32> [ int32 3, 5 ]");
  test_assert_source (COLLECTIONS, "/flags/bag/name", "\"Net\"");
  test_assert_source (COLLECTIONS, "/berths",
                      "System.Collections.Hashtable<int32> { \"7\": \"Gull\" }");
  test_assert_source (COLLECTIONS, "/odd/HashSize", "int32 3");
  test_assert_source (COLLECTIONS, "/prices/Salt", "int32 4");
  test_assert_source (COLLECTIONS, "/debts/_set/Bo", "int32 2");
}

static void
test_queues_and_tables_take_edits (void)
{
  g_autofree char *loaded = load_in_game (test_edit_file (
    COLLECTIONS,
    TEST_STEPS (
      { TEST_SET, "/orders/2", "Row" }, { TEST_REMOVE, "/tides/0" }, { TEST_APPEND, "/tides", "9" },
      { TEST_DUPLICATE, "/wakes/1" },
      { TEST_APPEND, "/cargo", "{ \"name\": \"Oar\", \"Count\": 1, \"serial\": 3 }" },
      { TEST_REMOVE, "/mail/0" }, { TEST_REMOVE, "/chain/0" }, { TEST_APPEND, "/slack", "\"c\"" },
      { TEST_APPEND, "/ranks", "4" },
      { TEST_DUPLICATE, "/ranks/0", NULL, "would not load one twice" },
      { TEST_REMOVE, "/odd/Keys/0", NULL, "must agree" },
      { TEST_SET, "/odd/HashSize", "0", "must agree" }, { TEST_SET, "/odd/Values/0", "3" },
      { TEST_REMOVE, "/flags/Sail" }, { TEST_APPEND, "/flags", "\"rum\": 2" },
      { TEST_REPLACE, "/spare", "\"spare\": { \"a\": 1, \"b\": 2, \"c\": 3, \"d\": 4 }" },
      { TEST_APPEND, "/berths", "\"08\": \"Tern\"" },
      { TEST_APPEND, "/berths", "\"x\": 1", "whole number" }, { TEST_APPEND, "/posts", "\"0\": 5" },
      { TEST_SET, "/prices/Salt", "6" }, { TEST_REMOVE, "/prices/Fish" },
      { TEST_APPEND, "/prices", "\"Rum\": 1", "orders its keys" },
      { TEST_APPEND, "/debts/_set", "\"Al\": 1" }, { TEST_APPEND, "/loans/_set", "\"Cy\": 3" })));

  if (!loaded)
    return;
  test_assert_contains (loaded, "orders=[Sail null Row] tides=[2 3 9] wakes=[(x=1 y=0) (x=2 y=0) "
                                "(x=2 y=0)] cargo=[(name=Oar x1)] mail=[Hi]");
  test_assert_contains (loaded,
                        "chain=[b] slack=[c] ranks=[3 4 5] flags={String bag:(name=Net x0) "
                        "String rum:2} spare={String a:1 String b:2 String c:3 String d:4}");
  test_assert_contains (loaded, "berths={Int32 7:Gull Int32 8:Tern} posts={Job Cook:5 Job Mate:1}");
  test_assert_contains (loaded, "prices={Salt:6} days={2:Fog} debts={Al:1 Bo:2} loans={Cy:3}");
}

static void
test_a_shared_string_is_set_in_one_place (void)
{
  g_autofree char *loaded = load_in_game (test_edit_file (
    SAVE, TEST_STEPS ({ TEST_SET, "/hero", "Ann" }, { TEST_SET, "/bag/2/name", "Net" },
                      { TEST_SET, "/slots/2", "c" }, { TEST_SET, "/saved", "2030-01-02T03:04:05Z" },
                      { TEST_SET, "/job", "0" }, { TEST_SET, "/tiles/1/0", "-9" },
                      { TEST_SET, "/picture", "ff" },
                      { TEST_SET, "/tiles/0/0", "40000", "-32768…32767" })));

  if (!loaded)
    return;
  test_assert_contains (loaded, "hero=Ann ");
  test_assert_contains (loaded, "bag=[(name=Rope x2) (name=Oar x0) (name=Net x0)]");
  test_assert_contains (loaded, "slots=[a null c null b]");
  test_assert_contains (loaded, "saved=01/02/2030 03:04:05");
  test_assert_contains (loaded, "job=Cook place=(x=1.5 y=-2) picture=[255]");
  test_assert_contains (loaded, "tiles=[1 2 -9 4]");
}

static void
test_definitions_move_to_their_next_use (void)
{
  g_autofree char *loaded = load_in_game (test_edit_file (
    SAVE, TEST_STEPS ({ TEST_REMOVE, "/bag/0" }, { TEST_REPLACE, "/hero", "\"hero\": null" },
                      { TEST_REMOVE, "/hold/0" }, { TEST_REMOVE, "/stock/Fish" },
                      { TEST_REMOVE, "/route/0" })));

  if (!loaded)
    return;
  test_assert_contains (loaded, "bag=[(name=Oar x0) (name=Rope x0)]");
  test_assert_contains (loaded, "route=[(x=0 y=2)] marks=[4 5] hold=[] stock={Salt:4}");
}

static void
test_links_are_kept_right (void)
{
  g_autofree char *loaded = load_in_game (test_edit_file (
    SAVE, TEST_STEPS ({ TEST_REPLACE, "/bag/1", "null", "/ships/0/sail/patch links" },
                      { TEST_DUPLICATE, "/ships/0" }, { TEST_SET, "/ships/1/name", "Tern" },
                      { TEST_SET, "/ships/1/sail/patch", "/bag/0" },
                      { TEST_SET, "/ships/0/sail/patch", "/gold", "path of an object" },
                      { TEST_SET, "/ships/0/sail/patch", "null" }, { TEST_REMOVE, "/bag/1" })));

  if (loaded)
    test_assert_contains (
      loaded,
      "ships=[(name=Gull sail=(ship=^Gull patch=null)) (name=Tern sail=(ship=^Tern patch=^Rope))]");
}

static void
test_a_removed_object_stays_for_its_links (void)
{
  const char *edited = test_edit_file (SAVE, TEST_STEPS ({ TEST_REMOVE, "/bag/1" }));
  g_autofree char *loaded = load_in_game (edited);

  test_assert_source (edited, "/ships/0/sail/patch/name", "\"Oar\"");
  test_assert_cli (0, "remove", SAVE, "/bag/1", "--clear-references", "-o",
                   test_path ("cleared.dat"));
  test_assert_source (test_path ("cleared.dat"), "/ships/0/sail/patch", "null");
  if (loaded)
    test_assert_contains (loaded, "patch=(name=Oar x0)");
}

static void
test_a_removed_object_keeps_its_edits (void)
{
  const char *edited = test_edit_file (
    SAVE, TEST_STEPS ({ TEST_SET, "/bag/1/name", "Paddle" }, { TEST_REMOVE, "/bag/1" }));
  g_autofree char *loaded = load_in_game (edited);

  test_assert_source (edited, "/ships/0/sail/patch/name", "\"Paddle\"");
  if (loaded)
    test_assert_contains (loaded, "patch=(name=Paddle x0)");
}

/* The first ship is then only reached through its sail, which comes after it in the file. */
static void
test_a_removed_cycle_is_shown_at_its_link (void)
{
  const char *edited = test_edit_file (
    SAVE, TEST_STEPS (
            { TEST_APPEND, "/ships", "{ \"name\": \"Tern\", \"sail\": link \"/ships/0/sail\" }" },
            { TEST_REMOVE, "/ships/0" }));

  test_assert_source (edited, "/ships/0/sail/ship/name", "\"Gull\"");
}

/* No Pet is in the save, the two lists of them share one array, and the dictionary has none. */
static void
test_empty_collections_take_new_classes (void)
{
  g_autofree char *loaded = load_in_game (test_edit_file (
    SAVE, TEST_STEPS (
            { TEST_APPEND, "/pets",
              "{ \"name\": \"Rex\", \"tricks\": List<int32> [1, 2], \"job\": Job 2, "
              "\"at\": Spot { \"x\": 1, \"y\": 2 } }" },
            { TEST_APPEND, "/lost", "\"Hat\": { \"name\": \"Hat\", \"Count\": 1, \"serial\": 3 }" },
            { TEST_APPEND, "/lost", "\"Cap\": { \"name\": \"Cap\" }", "name, Count, serial" },
            { TEST_APPEND, "/crew", "\"0\": \"Bo\"" }, { TEST_APPEND, "/seen", "9" },
            { TEST_APPEND, "/mixed", "(\"Dictionary<int32, string>\") { \"1\": \"one\" }" },
            { TEST_DUPLICATE, "/stock/Salt" }, { TEST_DUPLICATE, "/depths/0", NULL, "No new key" },
            { TEST_APPEND, "/place", "\"z\": 1", "fixed by its class" })));

  if (!loaded)
    return;
  test_assert_contains (loaded, "pets=[(name=Rex tricks=[1 2] job=Mate at=(x=1 y=2))] strays=[]");
  test_assert_contains (
    loaded, "stock={Salt:4 Salt2:4 Fish:1} lost={Hat:(name=Hat x1)} crew={Mate:Ann Cook:Bo}");
  test_assert_contains (loaded, "seen=[7 8 9]");
  test_assert_contains (loaded, "mixed=[1.5 text null {1:one}]");
}

static void
test_every_field_can_be_written_from_its_source (gconstpointer name)
{
  const char *save = test_fixture (name);
  g_autoptr (SvlSaveFile) file = test_open (save);
  const SvlDocument *document = svl_save_file_get_document (file);
  g_autoptr (GArray) steps = g_array_new (TRUE, TRUE, sizeof (TestStep));
  g_autoptr (GStringChunk) texts = g_string_chunk_new (1024);
  g_autofree char *before = NULL, *after = NULL;

  SVL_FOREACH_CHILD (field, document, 0) {
    g_autofree char *path = svl_node_dup_path (document, field);
    g_autoptr (GString) source = g_string_new (NULL);

    /* A source that is as it was would be no edit. */
    svl_node_append_source (document, field, G_MAXSIZE, source);
    g_string_replace (source, ":", " :", 1);
    g_array_append_vals (steps,
                         &(TestStep){ TEST_REPLACE, g_string_chunk_insert (texts, path),
                                      g_string_chunk_insert (texts, source->str),
                                      g_str_equal (path, "/bag") ? "links to an object" : NULL },
                         1);
  }

  after = load_in_game (test_edit_file (save, &g_array_index (steps, TestStep, 0)));
  if (after)
    g_assert_cmpstr (after, ==, before = load_in_game (save));
}

static void
test_a_repaired_save_loads (void)
{
  g_autoptr (GBytes) whole = test_read_bytes (SAVE);
  SvlText content = svl_text_of_bytes (whole);
  g_autoptr (SvlSaveFile) file =
    test_open (test_write_text ("cut.dat", (SvlText){ content.data, content.length * 6 / 10 }));
  g_autoptr (SvlRepair) repair = svl_repair_new (file, NULL, NULL, NULL);
  g_autoptr (SvlSaveFile) repaired =
    svl_repair_write (repair, file, test_path ("repaired.dat"), NULL, NULL);
  g_autofree char *loaded = NULL;

  g_assert_nonnull (repaired);
  g_assert_nonnull (*svl_save_file_get_warnings (file));
  test_assert_contains (*svl_save_file_get_warnings (file), "sets those to null");
  if ((loaded = load_in_game (test_path ("repaired.dat"))))
    test_assert_contains (loaded, "picture=[1 2 3] bag=[]");
}

static void
test_streams_in_a_row_and_stale_bytes_are_kept (void)
{
  g_autoptr (GBytes) streams = test_read_bytes (test_fixture ("saves/nrbf/streams-open-ended.dat"));
  g_autoptr (GString) content = g_string_new (NULL);
  g_autoptr (GBytes) written = NULL;
  const char *edited;

  svl_append_text (content, svl_text_of_bytes (streams));
  edited = test_edit_file (
    test_write_text ("stale.dat", svl_text_of_string (g_string_append (content, "stale"))),
    TEST_STEPS ({ TEST_SET, "/0", "Slot two" }, { TEST_SET, "/1", "4" }, { TEST_REMOVE, "/2/0" }));
  test_assert_source (edited, "/", "[ \"Slot two\", int32 4, List<string> [ \"Reef\" ] ]");
  written = test_read_bytes (edited);
  g_assert_true (svl_bytes_have_tag (svl_text_of_bytes (written),
                                     g_bytes_get_size (written) - strlen ("stale"), "stale"));
}

static void
test_a_lone_string_of_json_is_that (void)
{
  g_autoptr (SvlSaveFile) file = test_open (
    test_write_text ("lone.dat", TEST_BYTES (HEADER "\6\1\0\0\0\x0C{\"gold\":500}\x0B")));

  g_assert_cmpstr (svl_save_file_get_format (file), ==, "json");
}

static void
test_what_cannot_be_read_is_refused (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (svl_save_file_open (
    test_write_text ("untyped.dat", TEST_BYTES (HEADER "\2\1\0\0\0\4Save\1\0\0\0\1x\7\0\0\0\x0B")),
    NULL, NULL, &error));
  test_assert_contains (error->message, "leaves out the types");
  g_clear_error (&error);

  g_assert_null (svl_save_file_open (
    test_write_text ("nulls.dat", TEST_BYTES (HEADER "\x10\1\0\0\0\0\0\0\x7F\x0E\0\0\0\x7F\x0B")),
    NULL, NULL, &error));
  test_assert_contains (error->message, "empty places");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/nrbf/collections-are-their-items", test_collections_are_their_items);
  g_test_add_func ("/nrbf/a-shared-string-is-set-in-one-place",
                   test_a_shared_string_is_set_in_one_place);
  g_test_add_func ("/nrbf/definitions-move-to-their-next-use",
                   test_definitions_move_to_their_next_use);
  g_test_add_func ("/nrbf/links-are-kept-right", test_links_are_kept_right);
  g_test_add_func ("/nrbf/a-removed-object-stays-for-its-links",
                   test_a_removed_object_stays_for_its_links);
  g_test_add_func ("/nrbf/a-removed-object-keeps-its-edits", test_a_removed_object_keeps_its_edits);
  g_test_add_func ("/nrbf/a-removed-cycle-is-shown-at-its-link",
                   test_a_removed_cycle_is_shown_at_its_link);
  g_test_add_func ("/nrbf/empty-collections-take-new-classes",
                   test_empty_collections_take_new_classes);
  g_test_add_data_func ("/nrbf/every-field-can-be-written-from-its-source", "saves/nrbf/save.dat",
                        test_every_field_can_be_written_from_its_source);
  g_test_add_data_func ("/nrbf/every-collection-can-be-written-from-its-source",
                        "saves/nrbf/collections.dat",
                        test_every_field_can_be_written_from_its_source);
  g_test_add_func ("/nrbf/queues-and-tables-are-their-items",
                   test_queues_and_tables_are_their_items);
  g_test_add_func ("/nrbf/queues-and-tables-take-edits", test_queues_and_tables_take_edits);
  g_test_add_func ("/nrbf/a-repaired-save-loads", test_a_repaired_save_loads);
  g_test_add_func ("/nrbf/streams-in-a-row-and-stale-bytes-are-kept",
                   test_streams_in_a_row_and_stale_bytes_are_kept);
  g_test_add_func ("/nrbf/a-lone-string-of-json-is-that", test_a_lone_string_of_json_is_that);
  g_test_add_func ("/nrbf/what-cannot-be-read-is-refused", test_what_cannot_be_read_is_refused);
  return g_test_run ();
}
