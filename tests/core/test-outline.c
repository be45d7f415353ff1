#include "base/limits.h"
#include "formats/parser.h"
#include "inspect/browse/outline.h"
#include "inspect/edit/edit.h"
#include "inspect/paths/path-find.h"
#include "support/documents.h"
#include "support/sample-save.h"
#include "support/scratch.h"

static gboolean
is_shown (const SvlOutline *outline, const SvlDocument *document, SvlNode node, guint *depth)
{
  for (*depth = 0; (node = svl_node_get_parent (document, node)) != SVL_NO_NODE; (*depth)++)
    if (!svl_outline_is_expanded (outline, node))
      return FALSE;
  return TRUE;
}

static void
assert_matches_a_plain_walk (const SvlOutline *outline, const SvlDocument *document)
{
  guint row = 0, depth, reported_depth;

  SVL_FOREACH_NODE (node, document, svl_document_get_root (document)) {
    if (!is_shown (outline, document, node, &depth)) {
      g_assert_cmpuint (svl_outline_find_row (outline, node), ==, SVL_OUTLINE_NO_ROW);
      continue;
    }
    g_assert_cmpuint (svl_outline_find_row (outline, node), ==, row);
    g_assert_cmpuint (svl_outline_get_node (outline, row++, &reported_depth), ==, node);
    g_assert_cmpuint (reported_depth, ==, depth);
  }
  g_assert_cmpuint (svl_outline_get_n_rows (outline), ==, row);
}

static SvlDocument *
edit_at (SvlDocument *document, SvlNode node, gboolean remove)
{
  g_autoptr (SvlEdit) edit = svl_edit_new (document);

  if (remove)
    svl_edit_remove (edit, node, NULL);
  else
    svl_edit_duplicate (edit, node, NULL);
  return svl_edit_commit (edit);
}

static void
test_rows_match_a_plain_walk (void)
{
  for (guint32 seed = 0; seed < 6; seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (GString) text =
      test_make_save (seed % 2 ? SVL_PATHS_XML : SVL_PATHS_POINTER, 12, seed);
    g_autoptr (SvlDocument) document = svl_parse (svl_text_of_string (text), NULL);
    g_autoptr (SvlOutline) outline = svl_outline_new (document);

    for (int step = 0; step < 150; step++) {
      SvlNode node = g_rand_int (random) % svl_document_get_node_limit (document);
      guint32 choice = g_rand_int (random) % 10;

      if (!svl_document_contains (document, node))
        continue;

      if (choice < 4) {
        guint row = svl_outline_reveal (outline, node);

        g_assert_cmpuint (svl_outline_get_node (outline, row, NULL), ==, node);
      } else if (choice < 8) {
        svl_outline_set_expanded (outline, node, !svl_outline_is_expanded (outline, node));
      } else {
        g_autoptr (SvlDocument) before = document;

        document = edit_at (before, node, choice == 8);
        svl_outline_set_document (outline, document);
      }
      assert_matches_a_plain_walk (outline, document);
    }
  }
}

static void
assert_rows (const SvlOutline *outline, const SvlDocument *document, const char *expected)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint row = 0; row < svl_outline_get_n_rows (outline); row++)
    svl_append_text (names,
                     svl_node_get_name (document, svl_outline_get_node (outline, row, NULL)));
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_filter_keeps_the_way_and_the_content (void)
{
  g_autoptr (SvlDocument) document =
    svl_parse (svl_text ("<a><b><c/><d><e/><f/></d></b><g><h/></g><i><d/></i></a>"), NULL);
  g_autoptr (SvlOutline) outline = svl_outline_new (document);
  g_autoptr (GArray) nodes = svl_document_find (document, "//d", NULL);

  svl_outline_set_filter (outline, nodes);
  assert_rows (outline, document, "abdid");

  svl_outline_set_expanded (outline, svl_document_find_first (document, "/a/b/d"), TRUE);
  assert_rows (outline, document, "abdefid");

  g_assert_cmpuint (svl_outline_reveal (outline, svl_document_find_first (document, "//h")), ==, 6);
  assert_rows (outline, document, "abdefghid");

  g_array_set_size (nodes, 0);
  svl_outline_set_filter (outline, nodes);
  assert_rows (outline, document, "a");

  svl_outline_set_filter (outline, NULL);
  svl_outline_collapse_all (outline);
  assert_rows (outline, document, "abgi");
}

static void
test_reveals_the_deepest_node (void)
{
  const guint depth = SVL_MAX_DEPTH - 1;
  g_autofree char *text = test_nest ("[", "1", "]", depth);
  g_autoptr (SvlDocument) document = svl_parse (svl_text (text), NULL);
  g_autoptr (SvlOutline) outline = svl_outline_new (document);

  g_assert_cmpuint (svl_outline_reveal (outline, depth), ==, depth);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/outline/rows-match-a-plain-walk", test_rows_match_a_plain_walk);
  g_test_add_func ("/outline/filter-keeps-the-way-and-the-content",
                   test_filter_keeps_the_way_and_the_content);
  g_test_add_func ("/outline/reveals-the-deepest-node", test_reveals_the_deepest_node);
  return g_test_run ();
}
