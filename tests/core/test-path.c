#include "base/error.h"
#include "inspect/browse/label.h"
#include "inspect/browse/sections.h"
#include "inspect/paths/path-find.h"
#include "inspect/paths/patterns.h"
#include "inspect/search/search.h"
#include "support/documents.h"
#include "support/sample-save.h"
#include "support/scratch.h"

#define XML "<g><u o='1'><v>a</v></u><u o='2'><w><v>b</v></w></u><v>c</v></g>"
#define JSON                                                                                       \
  "{\"u\":[{\"v\":\"a\"},{\"w\":{\"v\":\"b\"}}],\"v\":\"c\",\"*\":\"d\",\"\":\"e\",\"v\":\"f\",\"/~\":\"g\",\"\\u0000\":\"h\"}"

static void
test_patterns_match_in_order (void)
{
  static const char *const cases[][3] = {
    { XML, "/g/u/@o", "12" }, { XML, "/g/u[2]/@o", "2" }, { XML, "/g[1]/v[1]", "c" },
    { XML, "//v", "abc" },    { XML, "/g/u//v", "ab" },   { XML, "//u[2]//v", "b" },
    { XML, "/*/*/v", "a" },   { XML, "//@*", "12" },      { XML, "//u/v", "a" },
    { XML, "/g/u[3]/v", "" }, { XML, "/G/v", "" },        { XML, "/g/u/o", "" },
    { JSON, "/u/0/v", "a" },  { JSON, "/u/*/*/v", "b" },  { JSON, "//v", "abcf" },
    { JSON, "/v~42", "f" },   { JSON, "/~2", "d" },       { JSON, "/~3", "e" },
    { JSON, "/~1~0", "g" },   { JSON, "//1//v", "b" },    { JSON, "/u/2/v", "" },
    { JSON, "/u/v", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlDocument) document = test_parse (cases[i][0]);
    g_autoptr (GArray) matches = svl_document_find (document, cases[i][1], NULL);
    g_autofree char *values = test_join_values (document, matches);

    g_assert_cmpstr (values, ==, cases[i][2]);
  }
}

static void
test_each_printed_path_names_its_node_alone (void)
{
  g_autoptr (GString) xml = test_make_save (SVL_PATHS_XML, 60, 1);
  g_autoptr (GString) json = test_make_save (SVL_PATHS_POINTER, 60, 1);
  const char *const texts[] = { XML, JSON, xml->str, json->str };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autoptr (SvlDocument) document = test_parse (texts[i]);

    SVL_FOREACH_NODE (node, document, svl_document_get_root (document)) {
      g_autofree char *path = svl_node_dup_path (document, node);

      g_assert_cmpuint (test_find (document, path), ==, node);
    }
  }
}

static void
test_a_bad_path_is_refused (void)
{
  static const char *const cases[][2] = {
    { XML, "g/u" },      { XML, "/g/u[0]" }, { XML, "/g/u[" },
    { XML, "/g/u[x=]" }, { JSON, "/a~" },    { JSON, "/~9" }
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlDocument) document = test_parse (cases[i][0]);
    g_autoptr (GError) error = NULL;

    g_assert_null (svl_document_find (document, cases[i][1], &error));
    test_assert_contains (error->message, cases[i][1]);
  }
}

static void
test_a_wrong_path_leads_as_far_as_it_is_right (void)
{
  g_autoptr (SvlDocument) document = test_parse (XML);

  g_assert_cmpuint (svl_document_find_nearest (document, "/g/u[2]/x/y"), ==,
                    test_find (document, "/g/u[2]"));
  g_assert_cmpuint (svl_document_find_nearest (document, "/other"), ==,
                    svl_document_get_root (document));
}

static void
test_each_node_has_the_pattern_that_matches_it (gconstpointer syntax)
{
  g_autoptr (GString) text = test_make_save (GPOINTER_TO_UINT (syntax), 50, 2);
  g_autoptr (SvlDocument) document = test_parse (text->str);
  g_autoptr (SvlPatterns) patterns = svl_patterns_new (document, NULL, NULL);

  for (SvlPatternId id = 0; id < svl_patterns_get_count (patterns); id++) {
    g_autofree char *pattern = svl_patterns_dup_text (patterns, id);
    g_autoptr (GArray) matches = svl_document_find (document, pattern, NULL);

    g_assert_cmpuint (matches->len, ==, svl_patterns_get (patterns, id)->count);
    for (guint i = 0; i < matches->len; i++)
      g_assert_cmpuint (g_array_index (matches, SvlNode, i), ==,
                        svl_patterns_get_nodes (patterns, id)[i]);
  }
}

static void
test_a_large_section_gives_way_unless_it_is_a_list (void)
{
  static const char *const cases[][2] = {
    { "<s><a/><game><a/><u/><u/><list><i/><i/><i/><i/><i/><i/><i/><i/><i/><i/><i/><i/><i/><i/></list></game></s>",
      "a=/s/a game/a=/s/game/a u=/s/game/u list=/s/game/list " },
    { "{\"a\":1,\"data\":[{\"b\":2,\"c\":[1,2,3,4,5,6,7,8,9,10,11,12,13,14]}]}",
      "a=/a b=/data/0/b c=/data/0/c " },
    { "[1,2,3,4,5,6,7,8]", "/=/ " },
    { "<s/>", "s=/s " },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlDocument) document = test_parse (cases[i][0]);
    g_autoptr (GPtrArray) sections = svl_document_find_sections (document);
    g_autoptr (GString) found = g_string_new (NULL);

    for (guint k = 0; k < sections->len; k++) {
      const SvlSection *section = g_ptr_array_index (sections, k);

      g_string_append_printf (found, "%s=%s ", section->name, section->path);
    }
    g_assert_cmpstr (found->str, ==, cases[i][1]);
  }
}

static GPtrArray *
find_marshal_sections (const char *classes)
{
  g_autoptr (GString) content = g_string_new (NULL);
  g_autoptr (SvlSaveFile) file = NULL;

  for (; *classes; classes++)
    g_string_append_printf (content, "\x04\x08o:\x06%c\x06:\x07@vi\x06", *classes);
  file = test_open (test_write ("save", content->str));
  return svl_document_find_sections (svl_save_file_get_document (file));
}

static void
test_documents_of_unlike_classes_are_sections (void)
{
  g_autoptr (GPtrArray) unlike = find_marshal_sections ("ABCDEFGH");
  g_autoptr (GPtrArray) alike = find_marshal_sections ("AAAAAAAB");

  g_assert_cmpuint (unlike->len, ==, 8);
  g_assert_cmpstr (((SvlSection *) unlike->pdata[2])->name, ==, "C");
  g_assert_cmpuint (alike->len, ==, 1);
}

static void
test_a_record_is_labelled_by_its_name_before_its_id (void)
{
  static const char *const cases[][2] = {
    { "<u id='7'><name>Heron</name></u>", "Heron" },
    { "<u id='7'><name/></u>", "7" },
    { "{\"id\":3,\"civName\":\"Rome\"}", "Rome" },
    { "{\"grid\":\"a\"}", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlDocument) document = test_parse (cases[i][0]);
    g_autofree char *label = svl_label_dup_text (
      document, svl_node_find_label (document, svl_document_get_root (document)));

    g_assert_cmpstr (label, ==, cases[i][1]);
  }
}

static void
test_search_covers_names_and_decoded_values (void)
{
  static const struct {
    const char *text;
    SvlSearchFlags flags;
    const char *found;
  } cases[] = {
    { "gold", SVL_SEARCH_DEFAULT, "1" },      { "gold", SVL_SEARCH_IGNORE_CASE, "1Golden" },
    { "a&b", SVL_SEARCH_DEFAULT, "a&b" },     { "ZOË", SVL_SEARCH_IGNORE_CASE, "Zoë" },
    { "^G.*n$", SVL_SEARCH_REGEX, "Golden" }, { "G.*n", SVL_SEARCH_DEFAULT, "" },
  };
  g_autoptr (SvlDocument) document =
    test_parse ("<s gold='1'><n>Golden</n><n>a&amp;b</n><n>Zoë</n></s>");
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlSearch) search = svl_search_new (document, cases[i].text, cases[i].flags, NULL);
    g_autoptr (GArray) matches = g_array_new (FALSE, FALSE, sizeof (SvlNode));
    g_autofree char *values = NULL;

    g_assert_false (svl_search_step (search, matches));
    values = test_join_values (document, matches);
    g_assert_cmpstr (values, ==, cases[i].found);
  }

  g_assert_null (svl_search_new (document, "(", SVL_SEARCH_REGEX, &error));
  g_assert_error (error, SVL_ERROR, SVL_ERROR_MALFORMED);
}

static void
test_the_printer_takes_nodes_in_any_order (void)
{
  const char *const texts[] = { "<s k='1'><a><b/><b c='2'><d/></b></a><a><e/></a></s>",
                                "{\"a\": [1, {\"b\": [2, 3]}], \"c\": {\"d\": 4}}" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autoptr (SvlDocument) document = test_parse (texts[i]);
    g_autoptr (SvlPathPrinter) printer = svl_path_printer_new (document);

    SVL_FOREACH_NODE (before, document, svl_document_get_root (document)) {
      SVL_FOREACH_NODE (node, document, svl_document_get_root (document)) {
        g_autofree char *path = svl_node_dup_path (document, node);

        svl_path_printer_print (printer, before);
        g_assert_cmpstr (svl_path_printer_print (printer, node).data, ==, path);
      }
    }
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/path/patterns-match-in-order", test_patterns_match_in_order);
  g_test_add_func ("/path/each-printed-path-names-its-node-alone",
                   test_each_printed_path_names_its_node_alone);
  g_test_add_func ("/path/a-bad-path-is-refused", test_a_bad_path_is_refused);
  g_test_add_func ("/path/a-wrong-path-leads-as-far-as-it-is-right",
                   test_a_wrong_path_leads_as_far_as_it_is_right);
  test_add_for_both_syntaxes ("/patterns/each-node-has-the-one-that-matches-it",
                              test_each_node_has_the_pattern_that_matches_it);
  g_test_add_func ("/sections/a-large-one-gives-way-unless-it-is-a-list",
                   test_a_large_section_gives_way_unless_it_is_a_list);
  g_test_add_func ("/label/name-comes-before-id",
                   test_a_record_is_labelled_by_its_name_before_its_id);
  g_test_add_func ("/search/covers-names-and-decoded-values",
                   test_search_covers_names_and_decoded_values);
  g_test_add_func ("/path/the-printer-takes-nodes-in-any-order",
                   test_the_printer_takes_nodes_in_any_order);
  g_test_add_func ("/path/documents-of-unlike-classes-are-sections",
                   test_documents_of_unlike_classes_are_sections);
  return g_test_run ();
}
