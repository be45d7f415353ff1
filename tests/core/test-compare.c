#include "inspect/compare/growth.h"
#include "inspect/compare/take.h"
#include "inspect/edit/edit.h"
#include "inspect/paths/path-find.h"
#include "support/documents.h"
#include "support/links.h"
#include "support/sample-save.h"
#include "support/scratch.h"

#define N_SEEDS 150

/* Saves this small give inference too little to go on. */
static const char rules_text[] = "<id path='//u/@id' space='unit'/>"
                                 "<id path='//uid' space='thing'/>"
                                 "<reference path='//@boss' space='unit'/>"
                                 "<noise path='//clock'/>";

static SvlComparison *
compare (SvlDocument *old, SvlDocument *new, SvlRules *rules, const char *const *ignored)
{
  g_autoptr (SvlReferences) old_references = svl_references_new (old, rules, NULL, NULL);
  g_autoptr (SvlReferences) new_references = svl_references_new (new, rules, NULL, NULL);
  g_autoptr (GError) error = NULL;
  SvlComparison *comparison =
    svl_comparison_new (old_references, new_references, ignored, NULL, &error);

  g_assert_no_error (error);
  return comparison;
}

static SvlComparison *
compare_texts (const char *old_text, const char *new_text)
{
  g_autoptr (SvlDocument) old = test_parse (old_text);
  g_autoptr (SvlDocument) new = test_parse (new_text);
  g_autoptr (SvlRules) rules = test_parse_rules (rules_text);

  return compare (old, new, rules, NULL);
}

static void
assert_differences (const SvlComparison *comparison, const char *expected)
{
  g_autoptr (GString) listed = g_string_new (NULL);
  guint32 count;
  const SvlDifference *differences = svl_comparison_get_differences (comparison, &count);

  for (guint32 i = 0; i < count; i++) {
    g_autofree char *path = svl_comparison_dup_path (comparison, &differences[i]);

    g_string_append_printf (listed, "%s%s %s", i > 0 ? ", " : "",
                            svl_difference_kind_get_name (differences[i].kind), path);
  }
  g_assert_cmpstr (listed->str, ==, expected);
}

static SvlTake *
take_node (SvlComparison *comparison, const char *path)
{
  SvlDocument *document = svl_comparison_get_document (comparison, SVL_NEW);
  SvlTake *take = svl_take_new (comparison);

  svl_take_add_node (take, path ? svl_document_find_first (document, path)
                                : svl_document_get_root (document));
  return take;
}

/* Goes through the text, as saving and opening again would. */
static SvlDocument *
apply (const SvlTake *take)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlDocument) revision = svl_take_apply (take, &error);
  g_autofree char *text = NULL;

  g_assert_no_error (error);
  text = test_dup_text (revision);
  return test_parse (text);
}

static void
assert_taking_all_leaves_none (SvlComparison *comparison)
{
  g_autoptr (SvlTake) take = take_node (comparison, NULL);
  g_autoptr (SvlDocument) result = apply (take);
  g_autoptr (SvlComparison) after =
    compare (svl_comparison_get_document (comparison, SVL_OLD), result,
             svl_references_get_rules (svl_comparison_get_references (comparison, SVL_NEW)), NULL);

  g_assert_null (svl_document_get_damage (result));
  assert_differences (after, "");
}

typedef struct {
  const char *name;
  const char *old;
  const char *new;
  const char *differences;
} Case;

static const Case cases[] = {
  { "layout-is-no-change", "<s a='1' b='&#65;'><x>1</x><y/></s>",
    "<s b=\"A\" a=\"1\">\n <y>\n </y><!-- c --><x><![CDATA[1]]></x></s>", "" },
  { "member-order-is-no-change", "{\"a\":1,\"b\":[2]}", "{\"b\": [2], \"a\": 1}", "" },
  { "value-and-attribute", "<s><x k='1'>a</x></s>", "<s><x k='2' n='3'>b</x></s>",
    "changed /s/x, changed /s/x/@k, added /s/x/@n" },
  { "type-counts", "{\"a\":1,\"b\":[1],\"c\":null}", "{\"a\":\"1\",\"b\":{\"0\":1},\"c\":[]}",
    "changed /a, changed /b, changed /c" },
  { "other-root", "<s><a>1</a></s>", "<t><a>1</a></t>", "changed /t" },
  { "empty-element-is-an-empty-list", "<s><l/><m>1</m></s>", "<s><l><i/></l><m><i/></m></s>",
    "added /s/l/i, changed /s/m" },
  { "emptied-list", "<s><l>\n<i/>\n</l></s>", "<s><l>\n</l></s>", "removed /s/l/i" },
  { "mixed-content", "<s>a<b/>c</s>", "<s>x<b/>c</s>", "changed /s/#text[1]" },
  { "entities-in-another-order", "<s><u id='1'/><u id='2'/><u id='3'/></s>",
    "<s><u id='3'/><u id='1'/><u id='2'/></s>", "" },
  { "entity-with-another-id", "<s><u id='1'/><u id='2'/></s>", "<s><u id='1'/><u id='3'/></s>",
    "removed /s/u[2], added /s/u[2]" },
  { "sole-entity-with-another-id", "<s><u id='1'/></s>", "<s><u id='2'/></s>", "changed /s/u/@id" },
  { "entity-moved-and-changed", "<s><a><u id='1' n='1'/></a><b/></s>",
    "<s><a/><b><u id='1' n='2'/></b></s>", "moved /s/b/u, changed /s/b/u/@n" },
  { "entity-moved-to-a-new-container", "<s><a><u id='1'/></a></s>", "<s><b><u id='1'/></b></s>",
    "removed /s/a, added /s/b, moved /s/b/u" },
  { "entities-swap-nesting", "<s><u id='1'><u id='2'/></u></s>", "<s><u id='2'><u id='1'/></u></s>",
    "moved /s/u, moved /s/u/u" },
  { "duplicate-id", "<s><u id='1' n='1'/><u id='2'/></s>",
    "<s><u id='2'/><u id='1' n='2'/><u id='1' n='1'/></s>", "added /s/u[2]" },
  { "item-inserted", "[1,2,3,4]", "[1,2,9,3,4]", "added /2" },
  { "item-moved", "[1,2,3,4,5]", "[2,3,4,5,1]", "removed /0, added /4" },
  { "repeated-items-shift", "[0,1,0,1,0,1,7]", "[1,0,1,0,1,8]", "removed /0, changed /5" },
  { "chance-equal-values-do-not-shift", "[1,2,3,4]", "[5,6,7,1]",
    "changed /0, changed /1, changed /2, changed /3" },
  { "items-are-known-by-a-field", "[{\"k\":\"a\",\"t\":1},{\"k\":\"b\",\"t\":1}]",
    "[{\"k\":\"c\",\"t\":2},{\"k\":\"a\",\"t\":2},{\"k\":\"b\",\"t\":2}]",
    "added /0, changed /1/t, changed /2/t" },
  { "renumbered-ids-are-no-change",
    "{\"$id\":\"1\",\"a\":{\"$id\":\"2\",\"n\":1},\"b\":{\"$ref\":\"2\"}}",
    "{\"$id\":\"1\",\"z\":{\"$id\":\"2\"},\"a\":{\"$id\":\"3\",\"n\":1},\"b\":{\"$ref\":\"3\"}}",
    "added /z" },
  { "renumbered-reference-follows-its-target",
    "{\"z\":{\"$id\":\"1\"},\"a\":{\"$id\":\"2\"},\"b\":{\"$ref\":\"1\"},\"c\":{\"$ref\":\"2\"}}",
    "{\"a\":{\"$id\":\"1\"},\"b\":{\"$ref\":\"1\"}}", "removed /z, removed /c, changed /b/$ref" },
  { "noise-in-rules", "<s><clock t='1'/><n>1</n></s>", "<s><clock t='2' u='3'/><n>2</n></s>",
    "changed /s/n" },
};

static void
test_case (gconstpointer data)
{
  const Case *example = data;
  g_autoptr (SvlComparison) forward = compare_texts (example->old, example->new);
  g_autoptr (SvlComparison) backward = compare_texts (example->new, example->old);

  assert_differences (forward, example->differences);
  assert_taking_all_leaves_none (forward);
  assert_taking_all_leaves_none (backward);
}

static void
test_ignored_patterns_are_left_out (void)
{
  g_autoptr (SvlDocument) old = test_parse ("[{\"t\":1,\"n\":1},{\"t\":2}]");
  g_autoptr (SvlDocument) new = test_parse ("[{\"t\":3,\"n\":2},{}]");
  g_autoptr (SvlComparison) comparison = compare (old, new, NULL, (const char *[]){ "/*/t", NULL });

  assert_differences (comparison, "changed /0/n");
}

static void
test_long_list_without_ids (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) old = g_string_new ("[0");
  g_autoptr (GString) new = g_string_new ("[0");
  g_autoptr (SvlComparison) comparison = NULL;
  guint32 count;

  for (guint i = 1; i < 100000; i++) {
    int value = g_rand_int_range (rand, 0, 4);

    g_string_append_printf (old, ",%d", value);
    g_string_append_printf (new, i % 100 == 0 ? ",9,%d" : ",%d", value);
  }
  comparison = compare_texts (g_string_append_c (old, ']')->str, g_string_append_c (new, ']')->str);
  svl_comparison_get_differences (comparison, &count);
  g_assert_cmpuint (count, ==, 999);
}

static void
test_long_values_are_shown_where_they_part (void)
{
  g_autofree char *start = g_strnfill (500, 'a');
  g_autofree char *old = g_strdup_printf ("[\"%sééééééé-1\"]", start);
  g_autofree char *new = g_strdup_printf ("[\"%sééééééé-2\"]", start);
  g_autoptr (SvlComparison) comparison = compare_texts (old, new);
  g_autofree char *preview = svl_comparison_dup_preview (
    comparison, svl_comparison_get_differences (comparison, NULL), SVL_NEW);

  g_assert_cmpstr (preview, ==, "…éééééé-2");
}

static void
test_growth_by_pattern (void)
{
  g_autoptr (SvlComparison) comparison =
    compare_texts ("<s><a>1</a><gone/><same/></s>", "<s><same/><a>1</a><a>22</a></s>");
  g_autoptr (SvlGrowth) growth = svl_growth_new (comparison, NULL, NULL);
  guint32 count;
  const SvlGrowthRow *rows = svl_growth_get_rows (growth, &count);
  g_autofree char *second = svl_growth_dup_pattern (growth, &rows[1]);

  g_assert_cmpuint (count, ==, 3);
  g_assert_cmpint (rows[0].count_change, ==, 1);
  g_assert_cmpint (rows[0].bytes_change, ==, 9);
  g_assert_cmpstr (second, ==, "/s/gone");
  g_assert_cmpint (rows[1].bytes_change, ==, -7);
  g_assert_cmpint (svl_growth_get_total (growth), ==, 2);
  g_assert_cmpuint (svl_weight_tree_get_total (svl_growth_get_tree (growth), 0), ==, 9);
}

static void
test_take_changes_nothing_else (void)
{
  g_autoptr (SvlComparison) comparison =
    compare_texts ("<s><u id='1' n='1'><a/></u><u id='2' n='1'/></s>",
                   "<s> <u id='2' n='5'/> <u id='1'  n='5'></u></s>");
  g_autoptr (SvlTake) take = take_node (comparison, "/s/u[2]/@n");
  g_autoptr (SvlDocument) result = apply (take);

  test_assert_text (result, "<s> <u id='2' n='5'/> <u id='1'  n='1'></u></s>");
}

static void
test_take_clears_the_key_that_it_needs (void)
{
  g_autoptr (SvlComparison) comparison =
    compare_texts ("[{\"hand\":{\"uid\":1}},{\"hand\":{\"uid\":2}}]",
                   "[{\"hand\":{\"uid\":3}},{\"hand\":{\"uid\":2}}]");
  g_autoptr (SvlTake) take = svl_take_new (comparison);
  g_autoptr (SvlDocument) result = NULL;

  assert_differences (comparison, "removed /0/hand, added /0/hand");
  svl_take_add (take, svl_comparison_get_differences (comparison, NULL));
  result = apply (take);
  test_assert_text (result, "[{\"hand\":{\"uid\":1}},{\"hand\":{\"uid\":2}}]");
}

static void
test_take_warns_of_dangling (void)
{
  g_autoptr (SvlComparison) comparison = compare_texts ("<s><u id='1' boss='2'/><u id='2'/></s>",
                                                        "<s><u id='1' boss='3'/><u id='3'/></s>");
  g_autoptr (SvlTake) reference = take_node (comparison, "/s/u[1]");
  g_autoptr (SvlTake) target = take_node (comparison, "/s/u[2]");
  g_autoptr (SvlTake) all = take_node (comparison, "/s");
  g_autofree char *example = NULL;

  g_assert_cmpuint (svl_take_count_dangling (reference, NULL), ==, 1);
  g_assert_cmpuint (svl_take_count_dangling (target, &example), ==, 1);
  g_assert_cmpstr (example, ==, "/s/u[1]/@boss");
  g_assert_cmpuint (svl_take_count_dangling (all, NULL), ==, 0);
}

static SvlNode
pick_node (GRand *rand, const SvlDocument *document)
{
  for (;;) {
    SvlNode node =
      (SvlNode) g_rand_int_range (rand, 0, (gint32) svl_document_get_node_limit (document));

    if (node > 0 && svl_document_contains (document, node))
      return node;
  }
}

/* Sets, removes, duplicates or moves a node. The document may refuse, which does no harm here. */
static void
mutate (GRand *rand, SvlEdit *edit)
{
  const SvlDocument *draft = svl_edit_get_draft (edit);
  SvlNode node = pick_node (rand, draft);
  SvlNode other = pick_node (rand, draft);
  g_autoptr (GString) source = g_string_new (NULL);
  int choice = g_rand_int_range (rand, 0, 5);

  if (choice == 0) {
    svl_edit_set_value (edit, node, svl_text (g_rand_boolean (rand) ? "7" : "<&\">"), SVL_SET_FORCE,
                        NULL);
  } else if (choice == 1 && svl_node_get_parent (draft, node) != 0) {
    svl_edit_remove (edit, node, NULL);
  } else if (choice == 2) {
    svl_edit_duplicate (edit, node, NULL);
  } else {
    /* Half of the moves are of a whole record. */
    while (choice == 3 && svl_node_find_child (draft, node, "id") == SVL_NO_NODE &&
           svl_node_get_parent (draft, node) != 0)
      node = svl_node_get_parent (draft, node);
    svl_node_append_source (draft, node, G_MAXSIZE, source);
    if (!svl_node_is_within (draft, other, node) &&
        svl_edit_insert_after (edit, other, svl_text_of_string (source), NULL) != SVL_NO_NODE)
      svl_edit_remove (edit, node, NULL);
  }
}

static SvlDocument *
make_variant (GRand *rand, guint32 seed)
{
  g_autoptr (GString) text =
    test_make_save (seed % 2 ? SVL_PATHS_XML : SVL_PATHS_POINTER, 25, seed);
  g_autoptr (SvlDocument) document = test_parse (text->str);
  g_autoptr (SvlEdit) edit = svl_edit_new (document);

  for (int n = g_rand_int_range (rand, 1, 30); n > 0; n--)
    mutate (rand, edit);
  return svl_edit_commit (edit);
}

static SvlComparison *
compare_variants (GRand *rand, guint32 seed)
{
  g_autoptr (SvlDocument) old = make_variant (rand, seed);
  g_autoptr (SvlDocument) new = make_variant (rand, seed);

  g_test_message ("Seed %u", seed);
  return compare (old, new, NULL, NULL);
}

static void
test_taking_every_change_leaves_none (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autoptr (SvlComparison) comparison = compare_variants (rand, seed);

    assert_taking_all_leaves_none (comparison);
  }
}

static void
test_taking_one_at_a_time_leaves_none (void)
{
  for (guint32 seed = 0; seed < N_SEEDS / 5; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autoptr (SvlComparison) comparison = compare_variants (rand, seed);
    g_autoptr (SvlDocument) old =
      svl_document_ref (svl_comparison_get_document (comparison, SVL_OLD));
    guint32 count;
    const SvlDifference *differences = svl_comparison_get_differences (comparison, &count);

    for (guint32 most = 3 * count; count > 0; most--) {
      g_autoptr (SvlTake) take = svl_take_new (comparison);
      g_autoptr (SvlDocument) result = NULL;

      g_assert_cmpuint (most, >, 0);
      svl_take_add (take, &differences[g_rand_int_range (rand, 0, (gint32) count)]);
      result = apply (take);
      svl_comparison_unref (comparison);
      comparison = compare (old, result, NULL, NULL);
      differences = svl_comparison_get_differences (comparison, &count);
    }
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_cases ("/compare/", cases, test_case);
  g_test_add_func ("/compare/ignored-patterns-are-left-out", test_ignored_patterns_are_left_out);
  g_test_add_func ("/compare/long-list-without-ids", test_long_list_without_ids);
  g_test_add_func ("/compare/long-values-are-shown-where-they-part",
                   test_long_values_are_shown_where_they_part);
  g_test_add_func ("/compare/growth-by-pattern", test_growth_by_pattern);
  g_test_add_func ("/take/changes-nothing-else", test_take_changes_nothing_else);
  g_test_add_func ("/take/clears-the-key-that-it-needs", test_take_clears_the_key_that_it_needs);
  g_test_add_func ("/take/warns-of-dangling", test_take_warns_of_dangling);
  g_test_add_func ("/take/every-change-leaves-none", test_taking_every_change_leaves_none);
  g_test_add_func ("/take/one-at-a-time-leaves-none", test_taking_one_at_a_time_leaves_none);
  return g_test_run ();
}
