/* Godot's binary files. The samples are from fixtures/writers/godot3.gd and godot4.gd, which also
 * load what the edits write. */

#include "support/documents.h"
#include "support/engines.h"
#include "support/run-cli.h"
#include "support/scratch.h"
#include "support/steps.h"

#define SAMPLE(name) test_fixture ("saves/godot-binary/" name)

/* What the engine makes of the file, or NULL if the test is skipped. @password may be NULL. */
static char *
load_in_godot (guint version, const char *path, const char *password)
{
  g_autofree char *godot = version == 3 ? test_require_godot_3 () : test_require_godot_4 ();
  g_autofree char *quoted = g_shell_quote (path);

  if (!godot)
    return NULL;

  test_copy_in (test_fixture (version == 3 ? "writers/godot3.gd" : "writers/godot4.gd"));
  return test_run_engine (FALSE, "%s %s print %s %s", godot,
                          version == 3 ? "-s godot3.gd" : "--headless -s godot4.gd --", quoted,
                          password ? password : "");
}

static void
test_values_have_their_types (void)
{
  test_assert_source (SAMPLE ("4.save"), "/levels",
                      "(\"Array[int]\") [ int32 1, int64 5000000000 ]");
  test_assert_source (SAMPLE ("4.save"), "/(3, 4)/g", "float32 0.5");
  test_assert_source (SAMPLE ("4.save"), "/(entry)/value", "\"pair\"");
  test_assert_source (SAMPLE ("4.save"), "/door", "NodePath \"/root/Isle:position:x\"");
  test_assert_source (SAMPLE ("3.save"), "/names", "PackedStringArray [ \"Ann\", \"Bo\" ]");
  test_assert_source (SAMPLE ("3-values-open-ended.save"), "/1/z", "float32 3.0");
  test_assert_source (SAMPLE ("4-mixed-open-ended.save"), "/1", "raw \"030000006f776e\"");
}

static void
test_godot_3_loads_edits (gconstpointer name)
{
  const char *base = g_str_has_suffix (name, ".res") ? "/resource/__meta__/save" : "";
  g_autoptr (GStringChunk) paths = g_string_chunk_new (256);
  TestStep steps[] = {
    { TEST_SET, "/gold", "5000000000" },
    { TEST_SET, "/hero", "Bo the bold" },
    { TEST_SET, "/7", "true" },
    { TEST_SET, "/door", "/root/Reef:scale" },
    { TEST_REMOVE, "/bag/0" },
    { TEST_APPEND, "/names", "\"Cy\"" },
    { TEST_APPEND, "/bag", "StringName \"x\"", "cannot hold" },
    { TEST_END },
  };
  g_autofree char *loaded = NULL;

  for (TestStep *step = steps; step->path; step++) {
    g_autofree char *path = g_strconcat (base, step->path, NULL);

    step->path = g_string_chunk_insert (paths, path);
  }
  if (!(loaded = load_in_godot (3, test_edit_file (test_fixture (name), steps), NULL)))
    return;

  test_assert_contains (
    loaded,
    "7:True, bag:[{count:1, name:Oar}], door:/root/Reef:scale, gold:5000000000, hero:Bo the bold");
  test_assert_contains (loaded, "names:[Ann, Bo, Cy]");
}

static void
test_godot_4_loads_edits (void)
{
  g_autofree char *loaded = load_in_godot (
    4,
    test_edit_file (
      SAMPLE ("4.save"),
      TEST_STEPS ({ TEST_SET, "/speed", "0.1" }, { TEST_APPEND, "/levels", "3" },
                  { TEST_APPEND, "/levels", "\"3\"", "must be of the type int" },
                  { TEST_APPEND, "/prices", "\"Rum\": 4" },
                  { TEST_APPEND, "/", "Vector2i \"(5, 6)\": (\"Array[StringName]\") [\"a\"]" },
                  { TEST_REPLACE, "/pet", "\"pet\": Vector3i { \"x\": 1, \"y\": 2, \"z\": 3 }" },
                  { TEST_REMOVE, "/place/x", NULL, "are fixed" }, { TEST_DUPLICATE, "/job" })),
    NULL);

  if (!loaded)
    return;
  test_assert_contains (loaded, "\"speed\": 0.1,");
  test_assert_contains (loaded, "\"pet\": (1, 2, 3), &\"job\": &\"cook\", &\"job2\": &\"cook\"");
  test_assert_contains (loaded, "[1, 5000000000, 3], \"prices\": { \"Salt\": 2.5, \"Rum\": 4.0 }");
  test_assert_contains (loaded, "(5, 6): [&\"a\"]");
}

static void
test_the_offsets_of_resources_follow_edits (gconstpointer name)
{
  const char *edited = test_edit_file (
    test_fixture (name),
    TEST_STEPS (
      { TEST_APPEND, "/sub_resource/sunset", "\"offsets\": PackedFloat32Array [0.25, 0.5]" },
      { TEST_SET, "/ext_resource/0/path", "res://another-isle.tres" },
      { TEST_REMOVE, "/resource/metadata~1skies/2" },
      { TEST_SET, "/resource/metadata~1skies/1", "null" },
      { TEST_SET, "/resource/metadata~1skies/0", "dawn", "under /sub_resource" },
      { TEST_REMOVE, "/sub_resource/sunset", NULL, "by their places" }));
  g_autofree char *loaded = load_in_godot (4, edited, NULL);

  if (loaded)
    test_assert_contains (loaded, "[[0.25, 0.5], <null>]");
}

static void
test_links_lead_to_resources (void)
{
  g_autoptr (SvlSaveFile) old = test_open (SAMPLE ("3.res"));
  g_autoptr (SvlSaveFile) new = test_open (SAMPLE ("4.res"));
  const SvlDocument *three = svl_save_file_get_document (old),
                    *four = svl_save_file_get_document (new);

  g_assert_cmpuint (
    svl_node_get_link_target (three, test_find (three, "/resource/__meta__/skies/1")), ==,
    test_find (three, "/sub_resource/2"));
  g_assert_cmpuint (
    svl_node_get_link_target (four, test_find (four, "/resource/metadata~1skies/2")), ==,
    test_find (four, "/ext_resource/0"));
}

static void
test_an_encrypted_save_is_written_back (gconstpointer version)
{
  const char *sample = test_fixture (GPOINTER_TO_UINT (version) == 3 ? "encrypted/godot3.save"
                                                                     : "encrypted/godot4.save");
  g_autoptr (TestRun) without = test_run_cli (2, "info", sample, NULL);
  g_autoptr (TestRun) wrong = test_run_cli (2, "info", "--password", "tern", sample, NULL);
  g_autofree char *loaded = NULL;

  test_assert_contains (without->err, "--password");
  test_assert_contains (wrong->err, "does not open it");
  test_assert_cli (0, "set", "--password", "gull", sample, "/gold", "6000000000", "-o",
                   test_path ("rich.save"));
  if ((loaded = load_in_godot (GPOINTER_TO_UINT (version), test_path ("rich.save"), "gull")))
    test_assert_contains (loaded, "6000000000");
}

static void
test_a_record_with_a_new_type_is_opaque (void)
{
  const char *path =
    test_write_text ("new.save", TEST_BYTES ("\x08\0\0\0\2\0\0\0\7\0\0\0"
                                             "\x10\0\0\0\x1C\0\0\0\1\0\0\0\x30\0\0\0\1\2\3\4"));

  test_assert_source (path, "/", "[ int32 7, opaque \"1c000000010000003000000001020304\" ]");
}

static void
test_records_may_follow_a_line_of_text (void)
{
  const char *path =
    test_write_text ("lines.save", TEST_BYTES ("v1\n\x10\0\0\0\x13\0\0\0\1\0\0\0\2\0\0\0\5\0\0\0"
                                               "\x08\0\0\0\2\0\0\0\7\0\0\0"));

  test_assert_source (path, "/", "[ raw \"76310a\", Array [ int32 5 ], int32 7 ]");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/godot-binary/values-have-their-types", test_values_have_their_types);
  g_test_add_data_func ("/godot-binary/3/loads-edited-values", "saves/godot-binary/3.save",
                        test_godot_3_loads_edits);
  g_test_add_data_func ("/godot-binary/3/loads-an-edited-resource", "saves/godot-binary/3.res",
                        test_godot_3_loads_edits);
  g_test_add_data_func ("/godot-binary/3/encrypted", GUINT_TO_POINTER (3),
                        test_an_encrypted_save_is_written_back);
  g_test_add_func ("/godot-binary/4/loads-edited-values", test_godot_4_loads_edits);
  g_test_add_data_func ("/godot-binary/4/loads-an-edited-resource", "saves/godot-binary/4.res",
                        test_the_offsets_of_resources_follow_edits);
  g_test_add_data_func ("/godot-binary/4/loads-a-compressed-resource",
                        "saves/godot-binary/4-compressed.res",
                        test_the_offsets_of_resources_follow_edits);
  g_test_add_data_func ("/godot-binary/4/encrypted", GUINT_TO_POINTER (4),
                        test_an_encrypted_save_is_written_back);
  g_test_add_func ("/godot-binary/links-lead-to-resources", test_links_lead_to_resources);
  g_test_add_func ("/godot-binary/a-record-with-a-new-type-is-opaque",
                   test_a_record_with_a_new_type_is_opaque);
  g_test_add_func ("/godot-binary/records-may-follow-a-line-of-text",
                   test_records_may_follow_a_line_of_text);
  return g_test_run ();
}
