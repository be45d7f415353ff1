#include "inspect/references/corrections.h"
#include "inspect/references/id-counters.h"
#include "inspect/references/problems.h"
#include "support/documents.h"
#include "support/links.h"
#include "support/scratch.h"

typedef struct {
  const char *name;
  const char *save;
  const char *rules;
  const char *links;
} Case;

/* clang-format off */
static const Case cases[] = {
  { "each-table-has-its-own-keys",
    "{'ships': {'0': {'in': 1}, '1': {'in': 0}, '2': 'none'}, 'fleets': {'0': {'has': [1, 2]}, '1': {'has': [0]}}}",
    "<id path='/ships/*' from='key' space='s'/><id path='/fleets/*' from='key' space='f'/>"
    "<reference path='//in' space='f'/><reference path='//has/*' space='s'/>",
    "/ships/0/in>/fleets/1 /ships/1/in>/fleets/0 /fleets/0/has/0>/ships/1 /fleets/0/has/1> /fleets/1/has/0>/ships/0" },
  { "keys-that-are-words", "{'lands': {'SWE': {'foe': 'DAN'}, 'DAN': {'n': 1}}}",
    "<id path='/lands/*' from='key' space='l'/><reference path='/lands/*/foe' space='l'/>",
    "/lands/SWE/foe>/lands/DAN" },
  { "positions", "{'a': [{'n': 1}, {'n': 1}], 'b': [0, 1, 2, -1]}",
    "<id path='/a/*' from='position' space='a'/><reference path='/b/*' space='a'/>",
    "/b/0>/a/0 /b/1>/a/1 /b/2>" },
  { "positions-from-one", "{'a': ['x', 'y'], 'b': [0, 2]}",
    "<id path='/a/*' from='position' first='1' space='a'/><reference path='/b/*' space='a'/>",
    "/b/1>/a/1" },
  { "positions-start-again-within-each-parent",
    "<s><v><n/><p up='1'/><p up='2'/></v><v><p up='0'/><p/><p/></v></s>",
    "<id path='//p' from='position' within='//v' space='p'/><reference path='//@up' space='p'/>",
    "/s/v[1]/p[1]/@up>/s/v[1]/p[2] /s/v[1]/p[2]/@up> /s/v[2]/p[1]/@up>/s/v[2]/p[1]" },
  { "nothing-is-inferred-to-be-a-position", "{'units': [{'n': 1}, {'n': 1}], 'unitId': 1}",
    "<id path='/units/*' from='position' space='unit'/>", "" },
  { "matches-choose-the-space",
    "{'ext': [{'no': 1}], 'sub': [{'no': 1}], 'a': ['Ext(1)', 'Sub( 1 )', 'Sub(1) Sub(2)', '1']}",
    "<id path='/ext/*/no' space='e'/><id path='/sub/*/no' space='s'/>"
    "<reference path='//*' match='Ext\\( *(\\d+)' space='e'/><reference path='//*' match='Sub\\( *(\\d+)' space='s'/>",
    "/a/0>/ext/0 /a/1>/sub/0 /a/2>/sub/0 /a/2>" },
  { "an-earlier-rule-beats-a-match", "{'e': [{'no': 1}], 'a': 'to 1', 'b': 'to 1'}",
    "<plain path='/a'/><id path='//no' space='e'/><reference path='//*' match='to (.*)' space='e'/>",
    "/b>/e/0" },
};
/* clang-format on */

static void
test_case (gconstpointer data)
{
  const Case *sample = data;
  g_autoptr (SvlReferences) references = test_analyse (sample->save, sample->rules);

  test_assert_links (references, sample->links);
}

static void
test_finds_a_counter_that_is_behind (void)
{
  static const struct {
    const char *counter;
    const char *rules;
    gint64 wanted; /* 0 if it is not behind. */
  } counters[] = {
    { "nextUnitId='7'", NULL, 8 },
    { "nextunitid='3'", NULL, 8 },
    { "nextUnitId='8'", NULL, 0 },
    { "nextLevelId='1'", NULL, 0 },
    { "unitIdCounter='7'", NULL, 0 },
    { "unitIdCounter='6'", NULL, 7 },
    { "nextUnitId='3'", "<allow finding='counter-behind' path='/s'/>", 0 },
    { "nextUnitId='3'", "<plain path='/s/@nextUnitId'/>", 0 },
    { "n='3'", "<id path='//unit/@id' space='u'/><counter path='/s/@n' space='u'/>", 8 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (counters); i++) {
    g_autofree char *save = g_strdup_printf (
      "<s %s><unit id='7' a=''/><unit id='2' a=''/><level id='50' a=''/></s>", counters[i].counter);
    g_autoptr (SvlReferences) references = test_analyse (save, counters[i].rules);
    g_autoptr (GArray) lagging = svl_references_list_lagging_counters (references, NULL);

    g_test_message ("%s", save);
    g_assert_cmpint (lagging->len ? g_array_index (lagging, SvlLaggingCounter, 0).wanted : 0, ==,
                     counters[i].wanted);
  }
}

static void
test_a_confirmed_suggestion_joins_the_graph (void)
{
  g_autoptr (SvlReferences) before = test_analyse (
    "{'towns': [{'name': 'Ash', 'n': 1}, {'name': 'Elm', 'n': 1}], 'town': 'Elm'}", NULL);
  g_autoptr (SvlRules) none = svl_rules_new ("Test");
  g_autoptr (SvlRules) rules = NULL;
  g_autoptr (SvlReferences) after = NULL;
  guint32 count;
  const SvlSuggestion *suggestions = svl_references_get_suggestions (before, &count);

  test_assert_links (before, "");
  g_assert_cmpuint (count, ==, 1);
  rules = svl_rules_new_confirming (none, suggestions, NULL);
  after = svl_references_new (svl_references_get_document (before), rules, NULL, NULL);
  test_assert_links (after, "/town>/towns/1");
}

static void
test_describes_one_kind_of_a_list (void)
{
  g_autoptr (SvlReferences) before = test_analyse (
    "{'e': [{'id': 1, 'type': 'orc', 'bio': {'nick': 'Gub'}}, {'id': 2, 'type': 'elf', 'bio': {'nick': 'Lia'}}]}",
    NULL);
  g_auto (GStrv) fields = svl_references_list_label_fields (before, 0);
  g_autoptr (SvlRules) none = svl_rules_new ("Test");
  g_autoptr (SvlRules) rules = svl_rules_new_describing (none, before, 0, "Brute", fields[1], NULL);
  g_autoptr (SvlReferences) after =
    svl_references_new (svl_references_get_document (before), rules, NULL, NULL);
  g_autofree char *orc = svl_references_dup_label (after, 0);
  g_autofree char *elf = svl_references_dup_label (after, 1);

  g_assert_cmpstr (svl_references_get_kinds (after, NULL)[0].name, ==, "Brute");
  g_assert_cmpstr (orc, ==, "Gub");
  g_assert_cmpstr (elf, ==, "elf 2");
}

static void
test_a_position_that_nothing_refers_to_is_no_problem (void)
{
  g_autoptr (SvlReferences) references =
    test_analyse ("{'a': [{'n': 1}, {'n': 1}], 'b': 1}",
                  "<id path='/a/*' from='position' space='a'/><reference path='/b' space='a'/>");
  g_autoptr (GPtrArray) groups =
    svl_references_list_problems (references, SVL_PROBLEM_UNREFERENCED);

  g_assert_cmpuint (groups->len, ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_cases ("/rule-ids/", cases, test_case);
  g_test_add_func ("/rule-ids/finds-a-counter-that-is-behind", test_finds_a_counter_that_is_behind);
  g_test_add_func ("/rule-ids/a-confirmed-suggestion-joins-the-graph",
                   test_a_confirmed_suggestion_joins_the_graph);
  g_test_add_func ("/rule-ids/describes-one-kind-of-a-list", test_describes_one_kind_of_a_list);
  g_test_add_func ("/rule-ids/a-position-that-nothing-refers-to-is-no-problem",
                   test_a_position_that_nothing_refers_to_is_no_problem);
  return g_test_run ();
}
