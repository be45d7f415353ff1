/* Several documents in a file, and libGDX's JSON: what the test of conformance does not see. */

#include "base/error.h"
#include "inspect/edit/edit.h"
#include "inspect/repair/repair.h"
#include "support/documents.h"
#include "support/scratch.h"
#include "support/steps.h"

static SvlSaveFile *
open_text (const char *text)
{
  return test_open (test_write ("save", text));
}

static void
test_edits_keep_the_separators (void)
{
  g_autoptr (SvlSaveFile) file = open_text ("\r{\"a\":1}\r@\r{\"b\":2}|\n[3]\r@");
  SvlDocument *document = svl_save_file_get_document (file);
  g_autoptr (SvlEdit) edit = svl_edit_new (document);
  g_autoptr (SvlDocument) edited = NULL;

  g_assert_null (svl_save_file_get_damage (file));
  test_assert_value (document, "/1/b", "2");
  g_assert_true (svl_edit_remove (edit, test_find (document, "/1"), NULL));
  g_assert_cmpuint (svl_edit_prepend (edit, 0, svl_text ("{}"), NULL), !=, SVL_NO_NODE);
  edited = svl_edit_commit (edit);
  test_assert_text (edited, "\r{}\r@\r{\"a\":1}|\n[3]\r@");
}

static void
test_a_line_stays_a_line (void)
{
  g_autoptr (SvlSaveFile) file = open_text ("{\"a\":1}\n{}\n");
  SvlDocument *document = svl_save_file_get_document (file);
  g_autoptr (SvlEdit) edit = svl_edit_new (document);
  g_autoptr (SvlDocument) edited = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (svl_edit_append (edit, 0, svl_text ("{\n}"), &error), ==, SVL_NO_NODE);
  g_assert_error (error, SVL_ERROR, SVL_ERROR_REFUSED);
  g_assert_cmpuint (svl_edit_append (edit, 0, svl_text ("7"), NULL), ==, SVL_NO_NODE);
  svl_edit_append (edit, test_find (document, "/1"), svl_text ("\"b\":2"), NULL);
  edited = svl_edit_commit (edit);
  test_assert_text (edited, "{\"a\":1}\n{\"b\":2}\n");
}

static void
test_a_leftover_tail_is_damage (void)
{
  static const struct {
    const char *text;
    const char *repaired;
  } cases[] = {
    { "{\"bag\":[1]},{\"id\":5},{\"id\":6}]}", "{\"bag\":[1]}" },
    { "{\"bag\":[1]}[old]\"}", "{\"bag\":[1]}" },
    { "{\"bag\":[1]},", "{\"bag\":[1]}" },
    { "<s><a>1</a></s><a>2</a><a>3</a></s>", "<s><a>1</a></s>" },
    { "{\"a\":1}\n{\"b\":2}\n{\"c\":\"cu", "{\"a\":1}\n{\"b\":2}" },
    { "<a>1</a>\n<b>2</b>\n<c>3", "<a>1</a>\n<b>2</b>" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlSaveFile) file = open_text (cases[i].text);
    g_autoptr (SvlRepair) repair = svl_repair_new (file, NULL, NULL, NULL);
    g_autofree char *text = test_dup_text (repair->document);

    g_assert_nonnull (svl_save_file_get_damage (file));
    g_assert_cmpstr (g_strchomp (text), ==, cases[i].repaired);
  }
}

/* A "#" stands for a byte that is zeroed. */
static void
test_a_repair_keeps_every_whole_line (void)
{
  static const char *const cases[][2] = {
    { "{\"a\":1}\n{\"b\":2}\n{\"c\":%%}\n{\"d\":4}\n", "{\"a\":1}\n{\"b\":2}\n{\"d\":4}\n" },
    { "{\"a\":1,%}\r\n{\"b\":2}\r\n[3]\r\n[4,", "{\"b\":2}\r\n[3]\r\n" },
    { "{\"a\":1}\n}junk\n{\"b\":2}\n{\"c\n{\"d\":4}", "{\"a\":1}\n{\"b\":2}\n{\"d\":4}" },
    /* The lines after the cut one would pass for items of its list. */
    { "{\"a\":1}\n{\"b\":[1,\n{\"c\":3}\n{\"d\":4}\n", "{\"a\":1}\n{\"c\":3}\n{\"d\":4}\n" },
    { "{\"a\":1}\n{\"b\":##########{\"c\":3}\n", "{\"a\":1}\n{\"c\":3}\n" },
    { "{\"a\":1}\n{\"b\":2 \"c\":3}\n[4]\n", "{\"a\":1}\n{\"b\":2, \"c\":3}\n[4]\n" },
    /* This is one document that lacks its commas. */
    { "[\n{\"a\":[1,2,3,4,5,6]}\n{\"b\":2}\n[3]\n]\n",
      "[\n{\"a\":[1,2,3,4,5,6]},\n{\"b\":2},\n[3]\n]\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *zeroed = g_strdelimit (g_strdup (cases[i][0]), "#", '\0');
    g_autoptr (SvlSaveFile) file =
      test_open (test_write_text ("save", (SvlText){ zeroed, strlen (cases[i][0]) }));
    g_autoptr (SvlRepair) repair = svl_repair_new (file, NULL, NULL, NULL);

    test_assert_text (repair->document, cases[i][1]);
  }
}

static void
test_patterns_go_into_each_root (void)
{
  g_autoptr (SvlSaveFile) file = open_text ("<a><fast>1</fast></a>\n<b><gold>125</gold></b>\n");

  g_assert_cmpstr (svl_save_file_get_format (file), ==, "xml");
  test_assert_value (svl_save_file_get_document (file), "/1/b/gold", "125");
  test_assert_value (svl_save_file_get_document (file), "//gold", "125");
}

static void
test_libgdx_gets_quotes_only_where_it_needs_them (void)
{
  static const char *const values[][2] = {
    { "Old Tom", "{a:Old Tom,b:y}" }, { "a,b", "{a:\"a,b\",b:y}" }, { "true", "{a:\"true\",b:y}" },
    { "12", "{a:\"12\",b:y}" },       { "", "{a:\"\",b:y}" },
  };
  g_autoptr (SvlSaveFile) file = open_text ("{a:x,b:y}");

  for (guint i = 0; i < G_N_ELEMENTS (values); i++) {
    g_autoptr (SvlDocument) edited =
      test_revise (svl_save_file_get_document (file), TEST_SET, "/a", values[i][0]);

    test_assert_text (edited, values[i][1]);
  }
}

static void
test_garbled_json_is_not_taken_for_libgdx (void)
{
  g_autoptr (SvlSaveFile) file = open_text ("{\"a\":1,\"b\":tr%e,\"c\":3}");

  g_assert_nonnull (svl_save_file_get_damage (file));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/series/edits-keep-the-separators", test_edits_keep_the_separators);
  g_test_add_func ("/series/a-line-stays-a-line", test_a_line_stays_a_line);
  g_test_add_func ("/series/a-leftover-tail-is-damage", test_a_leftover_tail_is_damage);
  g_test_add_func ("/series/a-repair-keeps-every-whole-line", test_a_repair_keeps_every_whole_line);
  g_test_add_func ("/series/patterns-go-into-each-root", test_patterns_go_into_each_root);
  g_test_add_func ("/libgdx/quotes-only-where-needed",
                   test_libgdx_gets_quotes_only_where_it_needs_them);
  g_test_add_func ("/libgdx/garbled-json-is-not-taken-for-it",
                   test_garbled_json_is_not_taken_for_libgdx);
  return g_test_run ();
}
