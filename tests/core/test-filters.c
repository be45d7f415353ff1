#include "base/error.h"
#include "inspect/edit/edit.h"
#include "inspect/paths/path-find.h"
#include "inspect/references/references.h"
#include "inspect/rules/rules-file.h"
#include "support/documents.h"
#include "support/scratch.h"

#define XML                                                                                        \
  "<g year='2'><u o='1' on='True'><v>a</v><hp>5</hp><hp>50</hp></u>"                               \
  "<u o='2'><v>b</v><u o='3'><v>c</v><hp>7.5</hp></u><v>d</v></u><v>e</v></g>"
#define JSON                                                                                        \
  "{\"u\":[{\"id\":9007199254740993,\"v\":\"a\",\"a b\":1,\"at\":[4,5],\"on\":true},"               \
  "{\"id\":9007199254740992,\"v\":\"b\",\"on\":false,\"@t\":1,\"..\":\"k\"}],"                      \
  "\"v\":\"c\",\"v\":\"d\",\"w[n=1]\":\"e\",\"w\":{\"n\":1},\"x[0]\":\"f\",\"y[a\":{\"b]\":\"g\"}," \
  "\"z[=\":\"h\"}"

static const char *const patterns[][3] = {
  { XML, "//u[@o=2]/v", "bd" },
  { XML, "//u/v", "abcd" },
  { XML, "//u[hp>10]/v", "a" },
  { XML, "//u[hp!=5]/v", "ac" },
  { XML, "//u[not(hp=5)]/v", "bcd" },
  { XML, "//u[hp and @o>1 or v='d']/@o", "23" },
  { XML, "//u[@o=/g/@year]/v[last()]", "d" },
  { XML, "//u[.//v='c']/@o", "23" },
  { XML, "//u[../@o]/v", "c" },
  { XML, "//v/../@o", "123" },
  { XML, "//hp/../../v", "bde" },
  { XML, "//v[position()=1]", "abce" },
  { XML, "//v[.!='b'][1]", "acde" },
  { XML, "//v[1][.!='b']", "ace" },
  { XML, "/g/u/*[1]", "ab" },
  { XML, "//u[count(*)=2]/@o", "3" },
  { XML, "//u[count(@*)=2]/@o", "1" },
  { XML, "//*[name()='hp'][. mod 2=1]", "5" },
  { XML, "//u[@on=true]/v", "a" },
  { XML, "//u[contains(., 'c7')]/@o", "23" },
  { XML, "//v[matches(., '^[a-b]$')]", "ab" },
  { XML, "//hp[.=max(//hp)]", "50" },
  { XML, "//u[u[hp<8]]/@o", "2" },
  { XML, "/g/../g/./v", "e" },
  { XML, "/g/../../g/v", "" },
  { JSON, "/u/*[id=9007199254740993]/v", "a" },
  { JSON, "/u/*[id<9007199254740993]/v", "b" },
  { JSON, "/u/*[key('a b')=1]/v", "a" },
  { JSON, "/u/*[at/1=5]/v", "a" },
  { JSON, "/u/*[on=false]/v", "b" },
  { JSON, "/u/*[@t]/v", "b" },
  { JSON, "/u/*[2]/v", "b" },
  { JSON, "/u/0/at/../v", "a" },
  { JSON, "/u/1/..", "k" },
  { JSON, "/v", "cd" },
  { JSON, "/v[2]", "d" },
  { JSON, "/w[n=1]", "e" },
  { JSON, "//w[n=1]", "e" },
  { JSON, "/w[n>0]/n", "1" },
  { JSON, "/x[0]", "f" },
  { JSON, "/x[0]/none", "" },
  { JSON, "/none[0]", "" },
  { JSON, "/y[a/b]", "g" },
  { JSON, "/z[=", "h" },
};

static void
test_filters_select_in_document_order (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++) {
    g_autoptr (SvlDocument) document = test_parse (patterns[i][0]);
    g_autoptr (GError) error = NULL;
    g_autoptr (GArray) matches = svl_document_find (document, patterns[i][1], &error);
    g_autofree char *values = NULL;

    g_test_message ("%s", patterns[i][1]);
    g_assert_no_error (error);
    values = test_join_values (document, matches);
    g_assert_cmpstr (values, ==, patterns[i][2]);
  }
}

static void
test_asking_about_each_node_agrees_with_finding (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++) {
    g_autoptr (SvlDocument) document = test_parse (patterns[i][0]);
    g_autoptr (SvlPath) path =
      svl_path_parse (patterns[i][1], svl_document_get_path_style (document), NULL);
    g_autoptr (GArray) found = svl_path_find (path, document);
    g_autoptr (GArray) asked = g_array_new (FALSE, FALSE, sizeof (SvlNode));

    SVL_FOREACH_NODE (node, document, svl_document_get_root (document))
      if (svl_path_matches (path, document, node))
        g_array_append_val (asked, node);
    g_assert_cmpuint (asked->len, ==, found->len);
    for (guint k = 0; k < found->len; k++)
      g_assert_cmpuint (g_array_index (asked, SvlNode, k), ==, g_array_index (found, SvlNode, k));
  }
}

static void
test_added_nodes_are_found_in_their_place (void)
{
  g_autoptr (SvlDocument) before = test_parse (XML);
  g_autoptr (SvlEdit) edit = svl_edit_new (before);
  g_autoptr (GArray) matches = NULL;
  g_autofree char *values = NULL;

  svl_edit_prepend (edit, test_find (before, "/g"), svl_text ("<u o='0'><v>z</v></u>"), NULL);
  matches = svl_document_find (svl_edit_get_draft (edit), "//v/../@o", NULL);
  values = test_join_values (svl_edit_get_draft (edit), matches);
  g_assert_cmpstr (values, ==, "0123");
}

static void
test_a_mistake_has_its_place_and_cause (void)
{
  static const char *const cases[][3] = {
    { XML, "//u[hp<]", "character 8, a value should come before “]”" },
    { XML, "//é[hp<", "character 8, it ends where a value" },
    { XML, "//u[v='a]", "character 7, this quote is never closed" },
    { XML, "//u[v==1]", "one “=”" },
    { XML, "//u[a && b]", "“and”" },
    { XML, "//u[cont(v)]", "Did you mean “count”" },
    { XML, "//u[count(1)]", "count() takes a path" },
    { XML, "//u[contains(v)]", "too few" },
    { XML, "//u[matches(v,'(')]", "character 15" },
    { XML, "//u[v]w", "a slash is missing" },
    { JSON, "/u/*[id<]/v", "character 9, a value" },
    { JSON, "/u/*[at/0 5]", "an operator or “]”" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlDocument) document = test_parse (cases[i][0]);
    g_autoptr (GError) error = NULL;

    g_assert_null (svl_document_find (document, cases[i][1], &error));
    test_assert_contains (error->message, cases[i][1]);
    test_assert_contains (error->message, cases[i][2]);
  }
}

/* The value of @text for a node that holds @old, or NULL. */
static char *
evaluate (const char *old, const char *text)
{
  g_autofree char *source = g_strdup_printf ("<s><n>%s</n><m>3</m><m>4</m></s>", old);
  g_autoptr (SvlDocument) document = test_parse (source);
  g_autoptr (SvlExpression) expression =
    svl_expression_parse (text, svl_document_get_path_style (document), NULL);
  g_autoptr (SvlQuery) query = svl_query_new (document, NULL);
  g_autoptr (GArray) nodes = svl_document_find (document, "/s/n", NULL);
  g_autoptr (GPtrArray) values = expression ? svl_query_evaluate (query, expression, nodes, NULL)
                                            : NULL;

  return values ? g_strdup (((GString *) values->pdata[0])->str) : NULL;
}

static void
test_expressions_give_values (void)
{
  static const char *const cases[][3] = {
    { "7", "1 + . * 2 - -1", "16" },
    { "7", "(1 + .) div 2", "4" },
    { "7", ". div 2", "3.5" },
    { "7", "-. mod 4", "-3" },
    { "100", ". * 1.1", "110" },
    { "0.1", ". + 0.2", "0.3" },
    { "0.5", ". * 4", "2.0" },
    { "0.12345678901234568", "min(., 1)", "0.12345678901234568" },
    { "18446744073709551614", ". + 1", "18446744073709551615" },
    { "-9223372036854775807", ". - 1", "-9223372036854775808" },
    { "7", "round(-2.5) + floor(1.9) + ceiling(0.1)", "0" },
    { "7", "max(../m) + sum(../m) + count(../m)", "13" },
    { "a", "concat(., 'it''s', ../m, name(..))", "ait's3s" },
    { "true", "not(. = true)", "false" },
    { "18446744073709551615", ". + 1", NULL },
    { "7", ". div 0", NULL },
    { "a", ". + 1", NULL },
    { "7", "../none", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *value = evaluate (cases[i][0], cases[i][1]);

    g_assert_cmpstr (value, ==, cases[i][2]);
  }
}

static void
test_nesting_is_bounded_and_length_is_not (void)
{
  g_autofree char *nested = test_nest ("(", "1", ")", 100000);
  g_autofree char *filters = test_nest ("a[", "1", "]", 100000);
  g_autofree char *sum = test_nest ("1+", "1", "", 100000);
  g_autofree char *total = evaluate ("0", sum);

  g_assert_null (evaluate ("0", nested));
  g_assert_null (evaluate ("0", filters));
  g_assert_cmpstr (total, ==, "100001");
}

static void
test_a_deep_save_is_filtered (void)
{
  g_autofree char *text = test_nest ("<a>", "<b>1</b>", "</a>", 9000);
  g_autoptr (SvlDocument) document = test_parse (text);
  g_autoptr (GArray) matches = svl_document_find (document, "//a[not(b)]/a/..", NULL);

  g_assert_cmpuint (matches->len, ==, 8999);
}

static void
test_many_constant_nodes_compare_like_few (void)
{
  g_autofree char *items = test_nest ("<i>1</i>", "<i>2</i>", "<i>3</i>", 20);
  g_autofree char *text = g_strdup_printf ("<s>%s<r>4</r><r>2</r><r>5</r><r>3</r></s>", items);
  g_autoptr (SvlDocument) document = test_parse (text);
  const char *const both_ways[] = { "//r[.=//i]", "//r[//i=.]", "//r[//i>=.]" };

  for (guint i = 0; i < G_N_ELEMENTS (both_ways); i++) {
    g_autoptr (GArray) matches = svl_document_find (document, both_ways[i], NULL);
    g_autofree char *values = test_join_values (document, matches);

    g_assert_cmpstr (values, ==, "23");
  }
}

static void
test_a_rule_with_a_filter_judges_each_node (void)
{
  g_autoptr (SvlDocument) document =
    test_parse ("<s><u id='1'/><u id='2'/><arg of='gold' v='1'/><arg of='unit' v='2'/>"
                "<arg of='unit' v='9'/><arg of='gold' v='50'/></s>");
  g_autoptr (SvlRules) rules =
    svl_rules_parse (svl_text ("<rules version='1' infer='false'><id path='//u/@id' space='u'/>"
                               "<reference path='//arg[@of=\"unit\"]/@v' space='u'/></rules>"),
                     "r", NULL);
  g_autoptr (SvlReferences) references = svl_references_new (document, rules, NULL, NULL);
  guint32 count;
  const SvlReference *all = svl_references_get_all (references, &count);

  g_assert_cmpuint (count, ==, 2);
  g_assert_cmpuint (all[0].node, ==, test_find (document, "/s/arg[2]/@v"));
  g_assert_cmpuint (all[1].target, ==, SVL_NO_INDEX);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/filters/select-in-document-order", test_filters_select_in_document_order);
  g_test_add_func ("/filters/asking-about-each-node-agrees-with-finding",
                   test_asking_about_each_node_agrees_with_finding);
  g_test_add_func ("/filters/added-nodes-are-found-in-their-place",
                   test_added_nodes_are_found_in_their_place);
  g_test_add_func ("/filters/a-mistake-has-its-place-and-cause",
                   test_a_mistake_has_its_place_and_cause);
  g_test_add_func ("/filters/a-deep-save-is-filtered", test_a_deep_save_is_filtered);
  g_test_add_func ("/filters/many-constant-nodes-compare-like-few",
                   test_many_constant_nodes_compare_like_few);
  g_test_add_func ("/filters/a-rule-with-one-judges-each-node",
                   test_a_rule_with_a_filter_judges_each_node);
  g_test_add_func ("/expressions/give-values", test_expressions_give_values);
  g_test_add_func ("/expressions/nesting-is-bounded-and-length-is-not",
                   test_nesting_is_bounded_and_length_is_not);
  return g_test_run ();
}
