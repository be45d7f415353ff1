#include "base/error.h"
#include "document/path.h"
#include "inspect/edit/changes.h"
#include "inspect/edit/edit.h"
#include "inspect/edit/history.h"
#include "support/dice.h"
#include "support/documents.h"
#include "support/sample-save.h"
#include "support/scratch.h"
#include "support/steps.h"

typedef struct {
  const char *before;
  TestAction action;
  const char *path;
  const char *text;
  const char *after; /* NULL if it is refused. */
} Case;

static void
run_cases (const Case *cases)
{
  for (; cases->before; cases++) {
    g_autoptr (SvlDocument) before = test_parse (cases->before);
    g_autoptr (SvlEdit) edit = svl_edit_new (before);
    g_autoptr (GError) error = NULL;
    gboolean done =
      test_take_step (edit, &(TestStep){ cases->action, cases->path, cases->text }, &error);
    g_autoptr (SvlDocument) after = svl_edit_commit (edit);

    test_assert_text (after, cases->after ? cases->after : cases->before);
    test_assert_text (before, cases->before);
    g_assert_cmpint (done, ==, cases->after != NULL);
    g_assert_true (done == (error == NULL));
  }
}

static void
test_new_text_is_escaped_for_its_place (void)
{
  run_cases ((const Case[]){
    { "<s>x</s>", TEST_SET, "/s", "<&>\"\r\n\x01", "<s>&lt;&amp;&gt;\"&#xD;\n&#x1;</s>" },
    { "<s a='x'/>", TEST_SET, "/s/@a", "'\"\t", "<s a='&apos;\"&#x9;'/>" },
    { "<s><a b=\"1\" /></s>", TEST_SET, "/s/a", "x", "<s><a b=\"1\">x</a></s>" },
    { "<s><![CDATA[x]]></s>", TEST_SET, "/s", "<y>", "<s><![CDATA[<y>]]></s>" },
    { "<s><![CDATA[x]]></s>", TEST_SET, "/s", "]]>", "<s>]]&gt;</s>" },
    { "<s> a <b/></s>", TEST_SET, "/s/#text", "c&", "<s> c&amp; <b/></s>" },
    { "{\"a\" : \"x\"}", TEST_SET, "/a", "\"\\\n\x01é", "{\"a\" : \"\\\"\\\\\\n\\u0001é\"}" },
    { "<s>x</s>", TEST_SET, "/s", "\xFF", NULL },
    { "<s><a/></s>", TEST_SET, "/s", "x", NULL },
    { NULL },
  });
}

static void
test_a_value_keeps_its_type (void)
{
  run_cases ((const Case[]){
    { "<s>0.5</s>", TEST_SET, "/s", "1,5", NULL },
    { "<s>0.5</s>", TEST_SET, "/s", "-2E+3", "<s>-2E+3</s>" },
    { "<s>0.5</s>", TEST_FORCE, "/s", "1,5", "<s>1,5</s>" },
    { "<s>True</s>", TEST_SET, "/s", "yes", NULL },
    { "[1]", TEST_SET, "/0", "true", NULL },
    { "[1]", TEST_SET, "/0", "1,2", NULL },
    { "[1]", TEST_SET, "/0", "007", NULL },
    { "[1]", TEST_SET, "/0", "NaN", NULL },
    { "[1,NaN]", TEST_SET, "/0", "NaN", "[NaN,NaN]" },
    { "[1]", TEST_FORCE, "/0", "five", "[\"five\"]" },
    { "[\"a\"]", TEST_SET, "/0", "5", "[\"5\"]" },
    { "[null]", TEST_SET, "/0", "5", "[5]" },
    { "[false]", TEST_SET, "/0", "True", NULL },
    { NULL },
  });
}

static void
test_removing_takes_commas_and_spares_comments (void)
{
  run_cases ((const Case[]){
    { "[1, 2, 3]", TEST_REMOVE, "/0", NULL, "[2, 3]" },
    { "[1, 2, 3]", TEST_REMOVE, "/1", NULL, "[1, 3]" },
    { "[\n 1,\n 2\n]", TEST_REMOVE, "/1", NULL, "[\n 1\n]" },
    { "[1,]", TEST_REMOVE, "/0", NULL, "[]" },
    { "[1, // a, b\n2]", TEST_REMOVE, "/1", NULL, "[1 // a, b\n]" },
    { "[1, /* , */ 2]", TEST_REMOVE, "/0", NULL, "[ /* , */ 2]" },
    { "<s>\n <a/>\n <b/>\n</s>", TEST_REMOVE, "/s/a", NULL, "<s>\n <b/>\n</s>" },
    { "<s>\n <!-- c -->\n <a/>\n</s>", TEST_REMOVE, "/s/a", NULL, "<s>\n <!-- c -->\n</s>" },
    { "<s a='1' b='2' />", TEST_REMOVE, "/s/@a", NULL, "<s b='2' />" },
    { "<s/>", TEST_REMOVE, "/s", NULL, NULL },
    { NULL },
  });
}

static void
test_new_nodes_are_laid_out_like_their_siblings (void)
{
  run_cases ((const Case[]){
    { "<s>\r\n\t<a/>\r\n</s>", TEST_APPEND, "/s", "<b/>", "<s>\r\n\t<a/>\r\n\t<b/>\r\n</s>" },
    { "<s>\n  <a />\n</s>", TEST_APPEND, "/s/a", "<b/>", "<s>\n  <a>\n    <b/>\n  </a>\n</s>" },
    { "<s><a></a></s>", TEST_APPEND, "/s/a", " <b/>\n", "<s><a><b/></a></s>" },
    { "<s a='1'><b/></s>", TEST_APPEND, "/s", "c=\"2\"", "<s a='1' c=\"2\"><b/></s>" },
    { "<s a='1'><b/></s>", TEST_PREPEND, "/s", "<c/>", "<s a='1'><c/><b/></s>" },
    { "<s a='1' b='2'/>", TEST_AFTER, "/s/@a", "<c/>", "<s a='1' b='2'><c/></s>" },
    { "<s a='1'/>", TEST_DUPLICATE, "/s/@a", NULL, "<s a='1' a2='1'/>" },
    { "[1, 2]", TEST_APPEND, "/", "3", "[1, 2, 3]" },
    { "[1, 2]", TEST_PREPEND, "/", "0", "[0, 1, 2]" },
    { "{\"a\": [1]}", TEST_APPEND, "/a", "\"k\": 2", "{\"a\": [1, 2]}" },
    { "{\n  \"a\": {}\n}", TEST_APPEND, "/a", "\"b\": 1", "{\n  \"a\": {\n    \"b\": 1\n  }\n}" },
    { "{\"a\":1,\"a2\":2}", TEST_DUPLICATE, "/a", NULL, "{\"a\":1,\"a3\":1,\"a2\":2}" },
    { "{\"a\":[1]}", TEST_REPLACE, "/a", "\"b\":{}", "{\"b\":{}}" },
    { "<?xml version='1.0'?><s/>\n", TEST_REPLACE, "/s", "<t>1</t>",
      "<?xml version='1.0'?><t>1</t>\n" },
    { NULL },
  });
}

static void
test_source_must_be_one_well_formed_node (void)
{
  run_cases ((const Case[]){
    { "<s/>", TEST_APPEND, "/s", "<a>", NULL },
    { "<s/>", TEST_APPEND, "/s", "<a/><b/>", NULL },
    { "<s/>", TEST_APPEND, "/s", "</_><_>", NULL },
    { "<s/>", TEST_APPEND, "/s", "<a b='1' b='2'/>", NULL },
    { "<s/>", TEST_APPEND, "/s", "words", NULL },
    { "<s a='1'/>", TEST_APPEND, "/s", "a='2'", NULL },
    { "<s a='1'/>", TEST_REPLACE, "/s/@a", "<a/>", NULL },
    { "<s>1</s>", TEST_APPEND, "/s", "<a/>", NULL },
    { "{\"a\":1}", TEST_APPEND, "/", "2", NULL },
    { "{\"a\":1}", TEST_APPEND, "/", "\"a\":2", NULL },
    { "{\"a\":1}", TEST_APPEND, "/", "b:2", NULL },
    { "{a:1}", TEST_APPEND, "/", "b:2", "{a:1,b:2}" },
    { "[1]", TEST_APPEND, "/", "2],[3", NULL },
    { "[1]", TEST_APPEND, "/", "", NULL },
    { "[1]", TEST_REPLACE, "/", "2", NULL },
    { "[1,", TEST_REMOVE, "/0", NULL, NULL },
    { NULL },
  });
}

/* The overlay must read exactly as its own text does when that is parsed afresh. */
static void
assert_reads_like_its_text (const SvlDocument *document)
{
  g_autofree char *text = test_dup_text (document);
  g_autoptr (SvlDocument) parsed = test_parse (text);
  SvlNode twin = svl_document_get_root (parsed);

  g_assert_null (svl_document_get_damage (parsed));
  g_assert_cmpuint (svl_document_get_size (document), ==, strlen (text));

  SVL_FOREACH_NODE (node, document, svl_document_get_root (document)) {
    g_autofree char *path = svl_node_dup_path (document, node);
    g_autofree char *twin_path = svl_node_dup_path (parsed, twin);
    g_autofree char *value = svl_node_dup_value (document, node);
    g_autofree char *twin_value = svl_node_dup_value (parsed, twin);

    g_assert_cmpstr (path, ==, twin_path);
    g_assert_true (svl_document_contains (document, node));
    g_assert_cmpuint (svl_node_get_size (document, node), ==, svl_node_get_size (parsed, twin));
    g_assert_cmpint (svl_node_get_value_type (document, node), ==,
                     svl_node_get_value_type (parsed, twin));
    g_assert_cmpstr (value ? g_strstrip (value) : NULL, ==,
                     twin_value ? g_strstrip (twin_value) : NULL);
    twin++;
  }
  g_assert_cmpuint (twin, ==, svl_document_get_node_limit (parsed));
}

static SvlNode
pick_node (const SvlDocument *document, GRand *rand)
{
  SvlNode node = svl_document_get_root (document);

  while (svl_node_get_first_child (document, node) != SVL_NO_NODE &&
         (node == 0 || g_rand_int_range (rand, 0, 4) > 0))
    node = svl_node_get_nth_child (document, node,
                                   test_roll (rand, svl_node_get_n_children (document, node)));
  return node;
}

static SvlDocument *
edit_at_random (SvlDocument *document, GRand *rand)
{
  static const char *const values[] = { "", "7", "true", "a<b> & \"c\"" };
  g_autoptr (SvlEdit) edit = svl_edit_new (document);
  const SvlDocument *draft = svl_edit_get_draft (edit);

  for (int left = g_rand_int_range (rand, 1, 4); left > 0; left--) {
    TestAction action = (TestAction) g_rand_int_range (rand, TEST_SET, TEST_REPLACE + 1);
    g_autoptr (GString) source = g_string_new (NULL);

    svl_node_append_source (draft, pick_node (draft, rand), 2000, source);
    test_act (edit, action, pick_node (draft, rand),
              svl_text (action <= TEST_FORCE ? TEST_PICK (rand, values) : source->str), NULL);
  }
  return svl_edit_commit (edit);
}

/* One revert may be refused until another has freed a name, or may bring an inner change back. */
static SvlDocument *
revert_all (SvlDocument *document, const SvlDocument *baseline, GRand *rand)
{
  for (document = svl_document_ref (document);;) {
    g_autoptr (GArray) changes = svl_document_list_changes (document, baseline);
    g_autoptr (SvlEdit) edit = NULL;

    if (changes->len == 0)
      return document;

    edit = svl_edit_new (document);
    svl_edit_revert (
      edit, baseline,
      g_array_index (changes, SvlChange, g_rand_int_range (rand, 0, (gint32) changes->len)).node,
      NULL);
    svl_document_unref (document);
    document = svl_edit_commit (edit);
  }
}

static void
assert_reverts_to (SvlDocument *document, const SvlDocument *baseline, GRand *rand)
{
  g_autoptr (SvlDocument) reverted = revert_all (document, baseline, rand);
  g_autofree char *text = test_dup_text (baseline);

  test_assert_text (reverted, text);
  assert_reads_like_its_text (reverted);
}

static void
test_random_edits_stay_whole_and_can_be_taken_back (gconstpointer syntax)
{
  for (guint32 seed = 1; seed <= 40; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autoptr (GString) text = test_make_save (GPOINTER_TO_UINT (syntax), seed % 4 ? 3 : 30, seed);
    g_autoptr (SvlDocument) original = test_parse (text->str);
    g_autoptr (SvlHistory) history = svl_history_new (original, (GBoxedCopyFunc) svl_document_ref,
                                                      (GDestroyNotify) svl_document_unref);
    SvlDocument *last;

    for (guint step = 0; step < 15; step++) {
      g_autoptr (SvlDocument) next = edit_at_random (svl_history_get_current (history), rand);

      assert_reads_like_its_text (next);
      svl_history_push (history, next);
    }

    last = svl_history_get_current (history);
    assert_reverts_to (last, original, rand);
    assert_reverts_to (original, last, rand);

    while (svl_history_can_undo (history))
      svl_history_undo (history);
    test_assert_text (svl_history_get_current (history), text->str);
    while (svl_history_can_redo (history))
      svl_history_redo (history);
    g_assert_true (svl_history_get_current (history) == last);
  }
}

static void
test_a_run_of_additions_repeats_no_key (void)
{
  static const struct {
    const char *parent;
    const char *member;
    gboolean is_free;
  } additions[] = {
    { "/a", "\"x\": 1", TRUE },  { "/a", "\"y\": 1", TRUE },  { "/a", "\"z\": 1", TRUE },
    { "/a", "\"k\": 1", FALSE }, { "/a", "\"x\": 1", FALSE }, { "/a", "\"z\": 1", FALSE },
    { "/b", "\"k\": 1", TRUE },  { "/b", "\"m\": 1", FALSE }, { "/a", "\"m\": 1", TRUE },
  };
  g_autoptr (SvlDocument) document = test_parse ("{\"a\": {\"k\": 0}, \"b\": {\"m\": 0}}");
  g_autoptr (SvlEdit) edit = svl_edit_new (document);

  for (guint i = 0; i < G_N_ELEMENTS (additions); i++) {
    SvlNode added = svl_edit_append (edit, test_find (document, additions[i].parent),
                                     svl_text (additions[i].member), NULL);

    g_assert_cmpint (added != SVL_NO_NODE, ==, additions[i].is_free);
  }
}

static void
test_changes_list_only_their_tops (void)
{
  static const TestStep steps[] = {
    { TEST_SET, "//m", "2" }, { TEST_SET, "//c", "2" }, { TEST_REMOVE, "//b" },
    { TEST_SET, "//a", "B" }, { TEST_SET, "//a", "A" }, { TEST_SET, "//e", "2" },
  };
  g_autoptr (SvlDocument) before = test_parse ("<s><a>&#65;</a><b><c>1</c></b><d/><e>1</e></s>");
  g_autoptr (SvlEdit) edit = svl_edit_new (before);
  SvlNode added =
    svl_edit_append (edit, test_find (before, "/s/d"), svl_text ("<n><m>1</m></n>"), NULL);
  const SvlChange expected[] = { { SVL_CHANGE_REMOVED, test_find (before, "/s/b") },
                                 { SVL_CHANGE_VALUE, test_find (before, "/s/e") },
                                 { SVL_CHANGE_ADDED, added } };
  g_autoptr (SvlDocument) after = NULL;
  g_autoptr (GArray) changes = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    g_assert_true (test_take_step (edit, &steps[i], NULL));
  after = svl_edit_commit (edit);
  changes = svl_document_list_changes (after, before);

  test_assert_text (after, "<s><a>&#65;</a><d><n><m>2</m></n></d><e>2</e></s>");
  g_assert_cmpuint (changes->len, ==, G_N_ELEMENTS (expected));
  g_assert_cmpint (memcmp (changes->data, expected, sizeof expected), ==, 0);
  g_assert_false (svl_document_contains (before, added));
  g_assert_false (svl_document_contains (after, test_find (before, "//c")));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/edit/new-text-is-escaped-for-its-place",
                   test_new_text_is_escaped_for_its_place);
  g_test_add_func ("/edit/a-value-keeps-its-type", test_a_value_keeps_its_type);
  g_test_add_func ("/edit/removing-takes-commas-and-spares-comments",
                   test_removing_takes_commas_and_spares_comments);
  g_test_add_func ("/edit/new-nodes-are-laid-out-like-their-siblings",
                   test_new_nodes_are_laid_out_like_their_siblings);
  g_test_add_func ("/edit/source-must-be-one-well-formed-node",
                   test_source_must_be_one_well_formed_node);
  g_test_add_func ("/edit/changes-list-only-their-tops", test_changes_list_only_their_tops);
  test_add_for_both_syntaxes ("/edit/random-edits-stay-whole-and-can-be-taken-back",
                              test_random_edits_stay_whole_and_can_be_taken_back);
  g_test_add_func ("/edit/a-run-of-additions-repeats-no-key",
                   test_a_run_of_additions_repeats_no_key);
  return g_test_run ();
}
