/* What is particular to Godot's text. test-conformance.c has the rest. */

#include "inspect/edit/edit.h"
#include "inspect/repair/repair.h"
#include "support/conformance.h"
#include "support/documents.h"
#include "support/scratch.h"
#include "support/steps.h"

#define HEAD "[gd_resource format=3]\n\n"
#define LINKED                                                                                     \
  HEAD "[ext_resource path=\"a.gd\" id=1]\n\n[sub_resource id=1]\nn = 1\n\n"                       \
       "[resource]\nscript = ExtResource( 1 )\npart = SubResource( 1 )\n"

static SvlSaveFile *
open_text (const char *text)
{
  return svl_save_file_open (test_write ("save", text), NULL, NULL, NULL);
}

static SvlDocument *
read_text (const char *text)
{
  g_autoptr (SvlSaveFile) file = open_text (text);

  g_assert_cmpstr (svl_save_file_get_format (file), ==, "godot-text");
  g_assert_null (svl_save_file_get_damage (file));
  return svl_document_ref (svl_save_file_get_document (file));
}

/* The text after one edit, or NULL if that or its saving is refused. */
static char *
apply (const char *text, TestAction action, const char *path, const char *argument)
{
  g_autoptr (SvlDocument) document = read_text (text), edited = NULL;
  g_autoptr (SvlEdit) edit = svl_edit_new (document);
  g_autoptr (GBytes) written = NULL;
  gboolean is_made = test_take_step (edit, &(TestStep){ action, path, argument }, NULL);

  edited = svl_edit_commit (edit);
  written = is_made ? svl_document_encode (edited, NULL) : NULL;
  return written ? test_dup_text (edited) : NULL;
}

static void
test_edits_keep_types_and_layout (void)
{
  static const struct {
    const char *before;
    TestAction action;
    const char *path, *argument, *after;
  } cases[] = {
    { "[3.0, Vector2(1, 2)]", TEST_SET, "/0", "5", "[5.0, Vector2(1, 2)]" },
    { "[3.0, Vector2(1, 2)]", TEST_SET, "/1/y", "5", "[3.0, Vector2(1, 5)]" },
    { "[3, Vector2(1, 2)]", TEST_SET, "/0", "5.5", NULL },
    { "[3, Vector2(1, 2)]", TEST_SET, "/0", "9223372036854775808", NULL },
    { "[3, Vector2(1, 2)]", TEST_FORCE, "/0", "5.5", "[5.5, Vector2(1, 2)]" },
    { "[3, Vector2(1, 2)]", TEST_FORCE, "/0", "a", "[\"a\", Vector2(1, 2)]" },
    { "Vector2i(1, 2)", TEST_FORCE, "/x", "0.5", NULL },
    { "Vector2i(1, 2)", TEST_REMOVE, "/x", NULL, NULL },
    { "[Vector2(1, 2)]", TEST_REPLACE, "/0", "Vector2(1)", NULL },
    { "[Vector2(1, 2)]", TEST_REPLACE, "/0", "Color(1, 0, 0, 1)", "[Color(1, 0, 0, 1)]" },
    { "PackedByteArray(1)", TEST_SET, "/0", "256", NULL },
    { "PackedByteArray(1)", TEST_APPEND, "/", "256", NULL },
    { "PackedByteArray()", TEST_APPEND, "/", "255", "PackedByteArray(255)" },
    { "PackedVector2Array(1, 2)", TEST_REMOVE, "/0", NULL, NULL },
    { "Array[int]([])", TEST_APPEND, "/", "1", "Array[int]([1])" },
    { "Array[int]([])", TEST_APPEND, "/", "\"a\"", NULL },
    { "[&\"a\", NodePath( \"b\" )]", TEST_SET, "/0", "x\"\\\n",
      "[&\"x\\\"\\\\\n\", NodePath( \"b\" )]" },
    { "[&\"a\", NodePath( \"b\" )]", TEST_SET, "/1", "../c", "[&\"a\", NodePath( \"../c\" )]" },
    { "{\n7: &\"a\"\n}", TEST_DUPLICATE, "/7", NULL, "{\n7: &\"a\",\n72: &\"a\"\n}" },
    { "{Vector2(1, 2): 3}", TEST_DUPLICATE, "/*", NULL, NULL },
    { "[a]\n\nx=1\n", TEST_DUPLICATE, "/a", NULL, "[a]\n\nx=1\n\n[a2]\n\nx=1\n" },
    { "[a]\n\nx=1\n", TEST_APPEND, "/", "top=2", "top=2\n\n[a]\n\nx=1\n" },
    { "[a]\r\n\r\nx=1\r\n", TEST_APPEND, "/a", "y=2", "[a]\r\n\r\nx=1\r\ny=2\r\n" },
    { "[a]\n\nx=1\n; Why.\ny=2\nz=3\n", TEST_REMOVE, "/a/y", NULL, "[a]\n\nx=1\n; Why.\n\nz=3\n" },
    { HEAD "[resource]\nid = 1\n", TEST_APPEND, "/resource", "type = 2",
      HEAD "[resource]\nid = 1\ntype = 2\n" },
    { HEAD "[resource]\nid = 1\n", TEST_APPEND, "/gd_resource", "uid=\"u\"",
      "[gd_resource format=3 uid=\"u\"]\n\n[resource]\nid = 1\n" },
    { HEAD "[resource]\nid = 1\n", TEST_REMOVE, "/resource", NULL, NULL },
    { HEAD "[resource]\nid = 1\n", TEST_APPEND, "/", "[sub_resource id=2]", NULL },
    { HEAD "[resource]\nid = 1\n", TEST_REPLACE, "/", HEAD "[resource]", HEAD "[resource]\n" },
    { "[gd_scene]\n\n[node name=\"A\"]\nx = 1\n", TEST_APPEND, "/node", "type=\"B\"",
      "[gd_scene]\n\n[node name=\"A\" type=\"B\"]\nx = 1\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *after =
      apply (cases[i].before, cases[i].action, cases[i].path, cases[i].argument);

    g_test_message ("Case %u", i);
    g_assert_cmpstr (after, ==, cases[i].after);
  }
}

static void
test_values_have_their_types (void)
{
  g_autoptr (SvlDocument) document = read_text (
    "{\"a\": Rect2(0, 0, 4, 5), \"b\": Array[int]([1]), \"c\": Object(Node,\"d\":\"\\U01F600\\n\")}");

  g_assert_cmpstr (svl_node_get_type_name (document, test_find (document, "/a")), ==, "Rect2");
  g_assert_cmpstr (svl_node_get_type_name (document, test_find (document, "/b")), ==, "Array[int]");
  g_assert_cmpstr (svl_node_get_type_name (document, test_find (document, "/c")), ==, "Node");
  test_assert_value (document, "/a/height", "5");
  test_assert_value (document, "/c/d", "😀\n");
}

static void
test_links_follow_edits (void)
{
  g_autoptr (SvlDocument) document = read_text (LINKED);
  g_autoptr (SvlEdit) edit = svl_edit_new (document);
  const SvlDocument *draft = svl_edit_get_draft (edit);
  SvlNode part = test_find (document, "/resource/part");
  SvlNode target = test_find (document, "/sub_resource");

  g_assert_cmpuint (svl_node_get_link_target (document, test_find (document, "/resource/script")),
                    ==, test_find (document, "/ext_resource"));
  g_assert_cmpuint (svl_node_get_link_target (document, part), ==, target);

  svl_edit_set_value (edit, test_find (document, "/sub_resource/@id"), svl_text ("2"), 0, NULL);
  g_assert_cmpuint (svl_node_get_link_target (draft, part), ==, SVL_NO_NODE);
  svl_edit_set_value (edit, part, svl_text ("2"), 0, NULL);
  g_assert_cmpuint (svl_node_get_link_target (draft, part), ==, target);
}

static void
test_look_alikes_are_left_alone (void)
{
  static const char *const texts[] = {
    "{\"pos\": \"Vector2(1, 2)\"}",
    "{\"dir\": \"C:\\dir\", \"a\": [1, 2, 3, 4, 5, 6, 7, 8]}",
    "[player]\n\nname=Ilka\nlevel=3\n",
    "[player]\nrun=True\n",
    "gold=500\nlevel=3\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autoptr (SvlSaveFile) file = open_text (texts[i]);

    g_assert_cmpstr (file ? svl_save_file_get_format (file) : NULL, !=, "godot-text");
  }
}

static void
test_a_late_type_is_no_garbage (void)
{
  g_autofree char *padding = g_strnfill (10000, ' ');
  g_autofree char *cut = g_strdup_printf ("{\"a\": 1,%s\"b\": Vector2(1, 2), \"c\": [", padding);
  g_autofree char *whole = g_strconcat (cut, "]}", NULL);
  g_autoptr (SvlDocument) document = read_text (whole);
  g_autoptr (SvlSaveFile) file = open_text (cut);

  test_assert_value (document, "/b/x", "1");
  g_assert_cmpstr (svl_save_file_get_format (file), ==, "godot-text");
  g_assert_cmpint (svl_save_file_get_damage (file)->kind, ==, SVL_DAMAGE_TRUNCATED);
}

static void
test_repairs_leave_what_godot_can_load (void)
{
  static const char *const cases[][2] = {
    { "{\"a\": Color(1, 1, 1, 1), \"b\": Vector2(1", "{\"a\": Color(1, 1, 1, 1)}\n" },
    { "{\"a\": [Vector2(1, 2) 3]}", "{\"a\": [Vector2(1, 2), 3]}" },
    { HEAD "[sub_resource id=1]\nn = 1\n\n[sub_res",
      HEAD "[sub_resource id=1]\nn = 1\n\n[resource]\n" },
    { HEAD "[resource]\na = 1\nb = \"x", HEAD "[resource]\na = 1\n\n" },
    { HEAD "[resource]\na = 1\nb = \1\2\3\nc = 3\n", HEAD "[resource]\na = 1\nc = 3\n" },
    { "[gd_scene]\n\n[node name=\"A\"]\nx = Vec", "[gd_scene]\n\n[node name=\"A\"]\n\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlSaveFile) file = open_text (cases[i][0]);
    g_autoptr (SvlRepair) repair = svl_repair_new (file, NULL, NULL, NULL);
    g_autofree char *text = test_dup_text (repair->document);
    g_autofree char *wanted = g_strdup (cases[i][1]);

    g_assert_cmpstr (g_strchomp (text), ==, g_strchomp (wanted));
  }
}

/* Much of the syntax means something else in another place: [0, 2] is also a heading. */
static void
test_any_node_pasted_anywhere_reads_back (gconstpointer name)
{
  static const TestAction pastes[] = { TEST_AFTER, TEST_REPLACE };
  g_autofree char *within = g_build_filename ("saves", "godot-text", name, NULL);
  g_autoptr (SvlSaveFile) file = test_open (test_fixture (within));
  SvlDocument *document = svl_save_file_get_document (file);
  guint n_made = 0;

  SVL_FOREACH_NODE (copied, document, 0) {
    g_autoptr (GString) source = g_string_new (NULL);

    svl_node_append_source (document, copied, G_MAXSIZE, source);
    SVL_FOREACH_NODE (place, document, 0) {
      for (guint i = 0; i < G_N_ELEMENTS (pastes); i++) {
        g_autoptr (SvlEdit) edit = svl_edit_new (document);
        g_autoptr (GBytes) written = NULL;

        if (test_act (edit, pastes[i], place, svl_text_of_string (source), NULL))
          n_made += (written = test_commit_and_read_back (edit, NULL)) != NULL;
      }
    }
  }
  g_assert_cmpuint (n_made, >, svl_document_get_node_limit (document));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/godot-text/edits-keep-types-and-layout", test_edits_keep_types_and_layout);
  g_test_add_func ("/godot-text/values-have-their-types", test_values_have_their_types);
  g_test_add_func ("/godot-text/links-follow-edits", test_links_follow_edits);
  g_test_add_func ("/godot-text/look-alikes-are-left-alone", test_look_alikes_are_left_alone);
  g_test_add_func ("/godot-text/a-late-type-is-no-garbage", test_a_late_type_is_no_garbage);
  g_test_add_func ("/godot-text/repairs-leave-what-godot-can-load",
                   test_repairs_leave_what_godot_can_load);
  g_test_add_data_func ("/godot-text/pastes/resource", "open-ended-3.tres",
                        test_any_node_pasted_anywhere_reads_back);
  g_test_add_data_func ("/godot-text/pastes/scene", "open-ended.tscn",
                        test_any_node_pasted_anywhere_reads_back);
  g_test_add_data_func ("/godot-text/pastes/config", "open-ended.cfg",
                        test_any_node_pasted_anywhere_reads_back);
  g_test_add_data_func ("/godot-text/pastes/value", "value.txt",
                        test_any_node_pasted_anywhere_reads_back);
  return g_test_run ();
}
