#include "base/error.h"
#include "inspect/compare/comparison.h"
#include "inspect/edit/edit.h"
#include "inspect/patches/journal.h"
#include "inspect/patches/naming.h"
#include "inspect/patches/recording.h"
#include "support/documents.h"
#include "support/links.h"
#include "support/sample-save.h"
#include "support/scratch.h"

#define BAG                                                                                        \
  "<save><hero gold='1' luck='2'><name>olka</name></hero><bag><gem n='2'/><gem n='9'/></bag></save>"

static SvlSavePatch *
parse_steps (const char *steps, GError **error)
{
  g_autofree char *text = g_strdup_printf ("<patch version='1'>\n%s</patch>", steps);

  return svl_save_patch_parse (svl_text (text), "p", error);
}

/* Goes through the file, as a patch does on its way to another save. */
static SvlDocument *
apply (const SvlSavePatch *patch, SvlDocument *document)
{
  g_autofree char *text = svl_save_patch_dup_text (patch);
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlSavePatch) read = svl_save_patch_parse (svl_text (text), "p", &error);
  g_autoptr (SvlOutcome) outcome = read ? svl_save_patch_apply (read, document, NULL, &error)
                                        : NULL;

  g_assert_no_error (error);
  return svl_document_ref (outcome->document);
}

static void
assert_applies (const SvlSavePatch *patch, const char *text, const char *expected)
{
  g_autoptr (SvlDocument) document = test_parse (text);
  g_autoptr (SvlDocument) patched = apply (patch, document);

  test_assert_text (patched, expected);
}

static void
test_version_1_is_read_and_written (void)
{
  g_autoptr (SvlSavePatch) patch = svl_save_patch_read (test_fixture ("formats/patch-1.xml"), NULL);
  g_autofree char *text = svl_save_patch_dup_text (patch);

  test_assert_file (test_fixture ("formats/patch-1.xml"), text);
  assert_applies (patch, BAG,
                  "<save><hero gold='5' luck='100%&#x1;'><name>Ilka</name></hero>"
                  "<bag><map/><rope/><gem n='4'/><key of=\"cellar\"/></bag></save>");
}

static void
test_a_bad_file_is_refused_with_its_line (void)
{
  static const char *const cases[][2] = {
    { "<move path='/a'/>", "p:2: There is no step called <move>" },
    { "<set path='/a'/>", "needs the attribute “value”" },
    { "<set path='/a' value='1' expr='2'/>", "cannot have the attribute “value”" },
    { "<set path='/a' expr='2 +'/>", "character 4" },
    { "<remove path='/a' optional='yes'/>", "true, false" },
    { "<insert path='/a'><b/></insert>", "&lt;" },
    { "<insert path='/a' place='under'>1</insert>", "first, after" },
    { "<remove path='%' escaped='true'/>", "percent" },
  };
  g_autoptr (GError) newer = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (parse_steps (cases[i][0], &error));
    test_assert_contains (error->message, cases[i][1]);
  }

  g_assert_null (svl_save_patch_parse (svl_text ("<patch version='2'/>"), "p", &newer));
  g_assert_error (newer, SVL_ERROR, SVL_ERROR_NEWER_VERSION);
}

static void
test_a_lenient_run_lists_what_does_not_apply (void)
{
  g_autoptr (SvlSavePatch) patch =
    parse_steps ("<remove path='//pet'/><set path='//gem/@n' value='3' unique='true'/>"
                 "<set path='//@gold' value='7'/><set path='//@luck' value='none'/>",
                 NULL);
  g_autoptr (SvlDocument) document = test_parse (BAG);
  g_autoptr (SvlOutcome) outcome =
    svl_save_patch_apply (patch, document, &(SvlBulkOptions){ .is_lenient = TRUE }, NULL);
  const SvlStepOutcome *steps = (const SvlStepOutcome *) outcome->steps->data;
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (outcome->n_problems, ==, 3);
  test_assert_contains (steps[0].problem, "Nothing matches //pet");
  test_assert_contains (steps[1].problem, "2 nodes match");
  g_assert_null (steps[2].problem);
  test_assert_contains (steps[3].problem, "/save/hero/@luck: It holds a number");
  test_assert_value (outcome->document, "//@gold", "7");
  g_assert_cmpuint (outcome->changed->len, ==, 1);

  g_assert_null (svl_save_patch_apply (patch, document, NULL, &error));
  test_assert_contains (error->message, "Step 1: Nothing matches");
}

static void
test_bulk_edits_count_what_they_change (void)
{
  static const struct {
    SvlBulkEdit edit;
    guint n_changed;
    const char *expected;
  } cases[] = {
    { { SVL_BULK_SET, 0, "/0/*", "2" }, 2, "[[2,2,2],\"a.A\"]" },
    { { SVL_BULK_COMPUTE, 0, "/0/*", "sum(../*) + position()" }, 3, "[[7,8,9],\"a.A\"]" },
    { { SVL_BULK_REPLACE_TEXT, 0, "//*", ".", "\\0" }, 1, "[[1,2,3],\"a\\\\0A\"]" },
    { { SVL_BULK_REPLACE_TEXT, SVL_BULK_IGNORE_CASE, "//*", "a", "b" }, 1, "[[1,2,3],\"b.b\"]" },
    { { SVL_BULK_REMOVE, 0, "//*" }, 2, "[]" },
    { { SVL_BULK_REMOVE, 0, "//none" }, 0, "[[1,2,3],\"a.A\"]" },
  };
  g_autoptr (SvlDocument) document = test_parse ("[[1,2,3],\"a.A\"]");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlOutcome) outcome = svl_bulk_edit_run (&cases[i].edit, document, NULL, NULL, NULL);

    test_assert_text (outcome->document, cases[i].expected);
    g_assert_cmpuint (outcome->changed->len, ==, cases[i].n_changed);
  }
}

static void
test_references_are_cleared_as_their_field_would_be (void)
{
  static const char *const cases[][2] = {
    { "<s><u id='7'/><u id='8'/><a><to>7</to></a><a><to>null</to></a><a><to>8</to></a></s>",
      "<s><u id='8'/><a><to>null</to></a><a><to>null</to></a><a><to>8</to></a></s>" },
    { "<s><u id='7'/><l><to>7</to><to>8</to></l><l><to>7</to><n/></l><u id='8'/></s>",
      "<s><l><to>8</to></l><l><n/></l><u id='8'/></s>" },
    { "<s><u id='7'/><u id='8'/><q to='7' n='1'/></s>", "<s><u id='8'/><q to='-1' n='1'/></s>" },
    { "<s><u id='7'/><u id='8'/><d><keys><to>7</to><to>8</to></keys><values><v>a</v><v>b</v></values></d></s>",
      "<s><u id='8'/><d><keys><to>8</to></keys><values><v>b</v></values></d></s>" },
    { "{\"u\":[{\"id\":7},{\"id\":8}],\"a\":[{\"to\":\"7\",\"n\":1},{\"to\":null,\"n\":2}]}",
      "{\"u\":[{\"id\":8}],\"a\":[{\"to\":null,\"n\":1},{\"to\":null,\"n\":2}]}" },
    { "{\"u\":[{\"id\":7},{\"id\":8}],\"a\":[{\"to\":7},{\"to\":8}]}",
      "{\"u\":[{\"id\":8}],\"a\":[{\"to\":8}]}" },
  };
  g_autoptr (SvlRules) rules =
    test_parse_rules ("<id path='//@id' space='u'/><id path='//id' space='u'/>"
                      "<reference path='//to' space='u'/><reference path='//@to' space='u'/>");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlDocument) document = test_parse (cases[i][0]);
    g_autoptr (SvlOutcome) outcome = svl_bulk_edit_run (
      &(SvlBulkEdit){ SVL_BULK_REMOVE, SVL_BULK_CLEAR_REFERENCES, "//*[@id=7 or id=7]" }, document,
      NULL, &(SvlBulkOptions){ .rules = rules }, NULL);

    test_assert_text (outcome->document, cases[i][1]);
  }
}

static SvlDocument *
edit_and_note (SvlJournal *journal, SvlDocument *before, SvlBulkEdit edit, gboolean is_pattern)
{
  g_autoptr (SvlOutcome) outcome = svl_bulk_edit_run (&edit, before, NULL, NULL, NULL);

  svl_journal_note (journal, before, outcome->document, is_pattern ? &edit : NULL);
  return svl_document_ref (outcome->document);
}

static void
test_a_journal_keeps_patterns_and_names_items (void)
{
  g_autoptr (SvlJournal) journal = svl_journal_new ();
  g_autoptr (SvlDocument) saved =
    test_parse ("<s><i><key><s>Ada</s></key><v>1</v></i><i><key><s>Bo's</s></key><v>2</v></i>"
                "<t>x</t><t>y</t></s>");
  g_autoptr (SvlDocument) one =
    edit_and_note (journal, saved, (SvlBulkEdit){ SVL_BULK_SET, 0, "/s/i[2]/v", "5" }, FALSE);
  g_autoptr (SvlDocument) undone =
    edit_and_note (journal, one, (SvlBulkEdit){ SVL_BULK_REMOVE, 0, "//i" }, TRUE);
  g_autoptr (SvlDocument) two =
    edit_and_note (journal, one, (SvlBulkEdit){ SVL_BULK_COMPUTE, 0, "//v", ". * 10" }, TRUE);
  g_autoptr (SvlDocument) three =
    edit_and_note (journal, two, (SvlBulkEdit){ SVL_BULK_REMOVE, 0, "/s/t[1]" }, FALSE);
  g_autoptr (SvlSavePatch) patch = svl_journal_make_patch (journal, saved, three, NULL, NULL, NULL);
  g_autoptr (SvlSavePatch) back = svl_journal_make_patch (journal, three, saved, NULL, NULL, NULL);
  g_autofree char *old = test_dup_text (saved), *new = test_dup_text (three);

  g_assert_cmpuint (svl_save_patch_get_count (patch), ==, 3);
  assert_applies (patch,
                  "<s><i><key><s>Bo's</s></key><v>3</v></i><i><key><s>Cy</s></key><v>4</v></i>"
                  "<t>y</t><t>x</t></s>",
                  "<s><i><key><s>Bo's</s></key><v>50</v></i><i><key><s>Cy</s></key><v>40</v></i>"
                  "<t>y</t></s>");
  assert_applies (back, new, old);
}

static void
edit_at_random (SvlEdit *edit, GRand *rand)
{
  const SvlDocument *draft = svl_edit_get_draft (edit);
  SvlNode node = (SvlNode) g_rand_int_range (rand, 1, (gint32) svl_document_get_node_limit (draft));
  g_autofree char *value = g_strdup_printf ("%d", g_rand_int_range (rand, 0, 50));

  switch (g_rand_int_range (rand, 0, 5)) {
  case 0:
    svl_edit_remove (edit, node, NULL);
    break;
  case 1:
    /* A patch puts a new attribute last, since their order means nothing. */
    if (svl_document_contains (draft, node) &&
        svl_node_get_kind (draft, node) != SVL_NODE_ATTRIBUTE)
      svl_edit_duplicate (edit, node, NULL);
    break;
  case 2:
    svl_edit_set_value (edit, node, svl_text ("a'\"<\r\n%"), SVL_SET_FORCE, NULL);
    break;
  default:
    svl_edit_set_value (edit, node, svl_text (value), SVL_SET_FORCE, NULL);
  }
}

/* The layout around an added node may differ. */
static void
assert_same_nodes (const SvlDocument *a, const SvlDocument *b)
{
  SvlNode twin = svl_document_get_root (b);

  SVL_FOREACH_NODE (node, a, svl_document_get_root (a)) {
    g_autofree char *value = svl_node_dup_value (a, node);
    g_autofree char *expected = svl_node_dup_value (b, twin);

    g_assert_cmpstr (svl_node_get_name (a, node).data, ==, svl_node_get_name (b, twin).data);
    g_assert_cmpint (svl_node_get_kind (a, node), ==, svl_node_get_kind (b, twin));
    g_assert_cmpstr (value ? g_strstrip (value) : "", ==, expected ? g_strstrip (expected) : "");
    twin = svl_node_get_next (b, twin, svl_document_get_root (b));
  }
  g_assert_cmpuint (twin, ==, SVL_NO_NODE);
}

static void
assert_random_edits_replay (SvlDocument *before, const SvlReferences *references)
{
  for (guint32 seed = 0; seed < 30; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autoptr (SvlEdit) edit = svl_edit_new (before);
    g_autoptr (SvlSavePatch) patch = svl_save_patch_new (NULL);
    g_autoptr (SvlDocument) after = NULL;
    g_autoptr (SvlDocument) replayed = NULL;

    for (guint i = 0; i < 120; i++)
      edit_at_random (edit, rand);
    after = svl_edit_commit (edit);

    g_assert_true (svl_save_patch_record (patch, before, after, references, NULL, NULL));
    replayed = apply (patch, before);
    assert_same_nodes (replayed, after);
  }
}

static void
test_recorded_edits_make_the_same_save (gconstpointer syntax)
{
  g_autoptr (GString) text = test_make_save (GPOINTER_TO_UINT (syntax), 40, 1);
  g_autoptr (SvlDocument) before = test_parse (text->str);
  g_autoptr (SvlReferences) references = svl_references_new (before, NULL, NULL, NULL);

  assert_random_edits_replay (before, references);
}

static void
test_a_patch_between_saves_leaves_no_difference (gconstpointer syntax)
{
  g_autoptr (GString) old_text = test_make_save (GPOINTER_TO_UINT (syntax), 60, 1);
  g_autoptr (GString) new_text = test_make_save (GPOINTER_TO_UINT (syntax), 70, 2);
  g_autoptr (SvlDocument) old_save = test_parse (old_text->str);
  g_autoptr (SvlDocument) new_save = test_parse (new_text->str);
  g_autoptr (SvlReferences) old = svl_references_new (old_save, NULL, NULL, NULL);
  g_autoptr (SvlReferences) new = svl_references_new (new_save, NULL, NULL, NULL);
  g_autoptr (SvlSavePatch) patch = svl_save_patch_new_between (old, new, NULL, NULL, NULL);
  g_autoptr (SvlDocument) patched = apply (patch, old_save);
  g_autoptr (SvlReferences) now = svl_references_new (patched, NULL, NULL, NULL);
  g_autoptr (SvlComparison) comparison = svl_comparison_new (now, new, NULL, NULL, NULL);
  guint32 count;

  svl_comparison_get_differences (comparison, &count);
  g_assert_cmpuint (count, ==, 0);
}

static void
test_places_hold_while_a_long_list_changes (gconstpointer syntax)
{
  gboolean is_xml = GPOINTER_TO_UINT (syntax) == SVL_PATHS_XML;
  g_autoptr (GString) text = g_string_new (is_xml ? "<s>" : "[0");
  g_autoptr (SvlDocument) before = NULL;

  for (guint i = 0; i < 200; i++)
    g_string_append_printf (text, !is_xml ? ",%u" : i % 3 ? "<a>%u</a>" : "<b>%u</b>", i % 7);
  before = test_parse (g_string_append (text, is_xml ? "</s>" : "]")->str);
  assert_random_edits_replay (before, NULL);
}

/* The list is long enough, and is asked often enough, to be indexed. */
static void
test_steps_see_the_ids_that_earlier_ones_changed (void)
{
  g_autoptr (GString) save = g_string_new ("<s>");
  g_autoptr (GString) steps = g_string_new (NULL);
  g_autoptr (SvlSavePatch) patch = NULL;
  g_autoptr (SvlDocument) document = NULL;
  g_autoptr (SvlDocument) patched = NULL;

  for (guint i = 0; i < 50; i++) {
    g_string_append_printf (save, "<u id='%u' v='0'/>", i);
    g_string_append_printf (steps, "<set path=\"/s/u[@id='%u']/@id\" value='%u'/>", i, i + 100);
  }
  g_string_append (steps, "<insert path='/s'>&lt;u id='7' v='0'/></insert>"
                          "<set path=\"/s/u[@id='7']/@v\" value='1' unique='true'/>"
                          "<remove path=\"/s/u[@id='149']\"/>"
                          "<set path=\"/s/u[@id='149']/@v\" value='2' optional='true'/>"
                          "<set path=\"/s/u[@id='148']/@v\" value='3'/>");
  patch = parse_steps (steps->str, NULL);
  document = test_parse (g_string_append (save, "</s>")->str);
  patched = apply (patch, document);
  test_assert_value (patched, "/s/u[@v=1]/@id", "7");
  test_assert_value (patched, "/s/u[@v=3]/@id", "148");
}

static void
test_a_node_gives_patterns_for_its_like (void)
{
  static const struct {
    const char *text;
    const char *path;
    SvlLikeness likeness;
    const char *pattern;
  } cases[] = {
    { BAG, "//gem[2]/@n", SVL_LIKE_PLACE, "/save/bag/gem/@n" },
    { BAG, "//gem[2]/@n", SVL_LIKE_VALUE, "/save/bag/gem/@n[.='9']" },
    { BAG, "//gem[2]/@n", SVL_LIKE_NAME, "//@n" },
    { BAG, "//bag", SVL_LIKE_VALUE, NULL },
    { "{\"u\":[{\"id\":1,\"type\":\"it's\"}]}", "/u/0", SVL_LIKE_VALUE, "/u/*[type=\"it's\"]" },
    { "[1]", "/0", SVL_LIKE_NAME, NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlDocument) document = test_parse (cases[i].text);
    g_autofree char *pattern =
      svl_node_dup_like_pattern (document, test_find (document, cases[i].path), cases[i].likeness);

    g_assert_cmpstr (pattern, ==, cases[i].pattern);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/patches/version-1-is-read-and-written", test_version_1_is_read_and_written);
  g_test_add_func ("/patches/a-bad-file-is-refused-with-its-line",
                   test_a_bad_file_is_refused_with_its_line);
  g_test_add_func ("/patches/a-lenient-run-lists-what-does-not-apply",
                   test_a_lenient_run_lists_what_does_not_apply);
  g_test_add_func ("/patches/a-journal-keeps-patterns-and-names-items",
                   test_a_journal_keeps_patterns_and_names_items);
  test_add_for_both_syntaxes ("/patches/recorded-edits-make-the-same-save",
                              test_recorded_edits_make_the_same_save);
  test_add_for_both_syntaxes ("/patches/one-between-saves-leaves-no-difference",
                              test_a_patch_between_saves_leaves_no_difference);
  test_add_for_both_syntaxes ("/patches/places-hold-while-a-long-list-changes",
                              test_places_hold_while_a_long_list_changes);
  g_test_add_func ("/patches/steps-see-the-ids-that-earlier-ones-changed",
                   test_steps_see_the_ids_that_earlier_ones_changed);
  g_test_add_func ("/bulk/edits-count-what-they-change", test_bulk_edits_count_what_they_change);
  g_test_add_func ("/bulk/references-are-cleared-as-their-field-would-be",
                   test_references_are_cleared_as_their_field_would_be);
  g_test_add_func ("/bulk/a-node-gives-patterns-for-its-like",
                   test_a_node_gives_patterns_for_its_like);
  return g_test_run ();
}
