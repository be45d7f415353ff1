#include "inspect/browse/rewriting.h"
#include "inspect/edit/changes.h"
#include "support/dice.h"
#include "support/documents.h"
#include "support/scratch.h"

#define WIDTH 12

static SvlIndented *
indent (const SvlDocument *document, const char *path)
{
  return svl_indented_new (document, test_find (document, path), G_MAXINT, WIDTH);
}

static void
assert_shown (const char *save, const char *path, const char *expected)
{
  g_autoptr (SvlDocument) document = test_parse (save);
  g_autoptr (SvlIndented) indented = indent (document, path);
  g_autofree char *text = svl_indented_dup_text (indented);

  g_assert_cmpstr (text, ==, expected);
}

/* Replaces @before by @after in what is shown of the root, and returns the kind of the one change.
 */
static SvlChangeKind
assert_edited (const char *save, const char *before, const char *after, const char *expected)
{
  g_autoptr (SvlDocument) document = test_parse (save);
  SvlNode root = svl_document_get_root (document);
  g_autoptr (SvlIndented) indented = svl_indented_new (document, root, G_MAXINT, WIDTH);
  g_autofree char *shown = svl_indented_dup_text (indented);
  g_autoptr (GString) edited = g_string_new (shown);
  g_autoptr (SvlEdit) edit = svl_edit_new (document);
  g_autoptr (SvlDocument) revision = NULL;
  g_autoptr (GArray) changes = NULL;
  g_autofree char *source = NULL;

  g_assert_cmpuint (g_string_replace (edited, before, after, 1), ==, 1);
  source = svl_node_dup_edited_source (document, root, indented, edited->str);
  g_assert_true (svl_edit_rewrite (edit, document, root, svl_text (source), NULL));
  revision = svl_edit_commit (edit);
  test_assert_text (revision, expected);

  changes = svl_document_list_changes (revision, document);
  g_assert_cmpuint (changes->len, ==, 1);
  return g_array_index (changes, SvlChange, 0).kind;
}

static void
test_one_line_is_broken_between_nodes (void)
{
  assert_shown ("<a x='1'><b><c>1</c><d/></b><e/></a>", "/a",
                "<a x='1'>\n  <b>\n    <c>1</c>\n    <d/>\n  </b>\n  <e/>\n</a>");
  assert_shown ("{\"1\":[1,22222222,3],\"b\":{}}", "/",
                "{\n  \"1\":[\n    1,\n    22222222,\n    3\n  ],\n  \"b\":{}\n}");
}

static void
test_lines_keep_or_gain_their_indentation (void)
{
  assert_shown ("<a>\r\n\t<bbbbbb>\r\n\t\t<c/>\r\n\t</bbbbbb>\r\n</a>", "/a/bbbbbb",
                "<bbbbbb>\n\t<c/>\n</bbbbbb>");
  assert_shown ("<a>\n<bbbbbb>\n<c/>\n</bbbbbb>\n</a>", "/a",
                "<a>\n  <bbbbbb>\n    <c/>\n  </bbbbbb>\n</a>");
}

static void
test_text_among_elements_is_not_broken (void)
{
  assert_shown ("<a>some <b>bold</b> words</a>", "/a", "<a>some <b>bold</b> words</a>");
}

static void
test_an_edit_changes_only_what_was_changed (void)
{
  const char *xml = "<a><b>1</b> <c>2</c><d>3</d></a>";
  const char *json = "{\"a\": 1, \"b\": [2],  \"c\": 3}";

  g_assert_cmpint (assert_edited (xml, "2", "7", "<a><b>1</b> <c>7</c><d>3</d></a>"), ==,
                   SVL_CHANGE_VALUE);
  assert_edited (xml, "  <d>3</d>\n", "", "<a><b>1</b> <c>2</c></a>");
  assert_edited (json, "[2],", "[2],\n  \"n\": 0,", "{\"a\": 1, \"b\": [2], \"n\": 0,  \"c\": 3}");
  assert_edited ("<a>\r\n\t<b>1</b>\r\n</a>", "</b>", "</b>\n\t<c/>",
                 "<a>\r\n\t<b>1</b>\r\n\t<c/>\r\n</a>");
}

static void
test_a_line_break_that_means_something_stays (void)
{
  assert_edited ("<a><b>one</b><c>2</c></a>", "one", "one\ntwo",
                 "<a>\n  <b>one\ntwo</b>\n  <c>2</c></a>");
}

static void
test_any_source_comes_back_whole (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 200; i++) {
    g_autoptr (GString) save = g_string_new (NULL);
    g_auto (GStrv) tokens =
      g_strsplit ("{ \"a\" : [ 1 , { \"b\" : \"x\" } , [ ] ] , \"c\" : { \"d\" : 22 } }", " ", -1);
    static const char *const gaps[] = { "", "", " ", "\n", "\r\n\t", " \n\n  " };
    g_autoptr (SvlDocument) document = NULL;

    for (guint k = 0; tokens[k]; k++)
      g_string_append (g_string_append (save, tokens[k]), TEST_PICK (random, gaps));
    document = test_parse (save->str);

    SVL_FOREACH_NODE (node, document, svl_document_get_root (document)) {
      g_autoptr (SvlIndented) indented = svl_indented_new (document, node, G_MAXINT, 2);
      g_autoptr (SvlIndented) cut = svl_indented_new (document, node, i % 40 + 1, 2);
      g_autofree char *text = svl_indented_dup_text (indented);
      g_autofree char *start = svl_indented_dup_text (cut);
      g_autofree char *whole = svl_indented_dup_source (indented, text, FALSE);
      g_autofree char *part = svl_indented_dup_source (cut, start, FALSE);

      g_assert_cmpstr (whole, ==, indented->source->str);
      g_assert_cmpstr (part, ==, cut->source->str);
    }
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/indenting/one-line-is-broken-between-nodes",
                   test_one_line_is_broken_between_nodes);
  g_test_add_func ("/indenting/lines-keep-or-gain-their-indentation",
                   test_lines_keep_or_gain_their_indentation);
  g_test_add_func ("/indenting/text-among-elements-is-not-broken",
                   test_text_among_elements_is_not_broken);
  g_test_add_func ("/indenting/an-edit-changes-only-what-was-changed",
                   test_an_edit_changes_only_what_was_changed);
  g_test_add_func ("/indenting/a-line-break-that-means-something-stays",
                   test_a_line_break_that_means_something_stays);
  g_test_add_func ("/indenting/any-source-comes-back-whole", test_any_source_comes_back_whole);
  return g_test_run ();
}
