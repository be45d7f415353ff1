#include "support/run-cli.h"
#include "support/sample-save.h"
#include "support/scratch.h"

static const char old_text[] = "<s><time>1</time><l><i>a</i><i>b</i></l></s>";
static const char new_text[] = "<s><time>2</time><l><i>b</i></l><n k='1'/></s>";

static void
test_lists_changes_and_growth (void)
{
  g_autoptr (TestRun) run = test_run_cli (1, "diff", "--json", test_write ("old", old_text),
                                          test_write ("new", new_text), NULL);

  test_assert_json (run, "/changes/*/kind", "changed removed added");
  test_assert_json (run, "/changes/*/path", "/s/time /s/l/i[1] /s/n");
  test_assert_json (run, "/changes/*/old", "1 a null");
  test_assert_json (run, "/changes/*/new", "2 null <n k='1'/>");
  test_assert_json (run, "/growth/0/pattern", "/s/l/i");
  test_assert_json (run, "/growth/0/count_change", "-1");
  test_assert_json (run, "/growth/0/bytes_change", "-8");
}

static void
test_ignores_patterns (void)
{
  const char *old = test_write ("old", old_text);
  const char *new = test_write ("new", new_text);
  const char *rules =
    test_write ("rules", "<rules version='1' name='Test'><noise path='//l'/></rules>");
  g_autoptr (TestRun) run =
    test_run_cli (1, "diff", old, new, "--ignore", "//n", "--rules", rules, NULL);

  test_assert_contains (run->out, "~ /s/time: 1 → 2\n");
  test_assert_contains (run->out, "1 change.");
  test_assert_cli (0, "diff", old, new, "--ignore", "/s/*");
  test_assert_cli (2, "diff", old, new, "--ignore", "/s/l[");
}

static void
test_binary_form_has_no_changes (void)
{
  for (SvlPathStyle syntax = SVL_PATHS_XML; syntax <= SVL_PATHS_POINTER; syntax++) {
    const char *save = test_write_save ("save", syntax, 100);
    const char *binary = test_path (syntax == SVL_PATHS_XML ? "from-xml" : "from-json");

    test_assert_cli (0, "convert", save, binary, "--to", "binary");
    test_assert_cli (0, "diff", save, binary);
  }
}

static void
test_refuses_xml_against_json (void)
{
  g_autoptr (TestRun) run =
    test_run_cli (2, "diff", test_write ("a.xml", "<a/>"), test_write ("b.json", "[]"), NULL);

  test_assert_contains (run->err, "a.xml");
  test_assert_contains (run->err, "XML and the other is not");
}

static void
test_compares_what_is_left_of_a_cut_save (void)
{
  g_autoptr (TestRun) run = test_run_cli (3, "diff", "--json", test_write ("old", "[[1],[2],[3]]"),
                                          test_write ("new", "[[1],[2],"), NULL);

  test_assert_json (run, "/changes/*/path", "/2");
}

static void
test_blank_text_counts_but_indentation_does_not (void)
{
  const char *old = test_write ("old", "<s><a x='1'> </a><b x='1'>\n</b></s>");
  const char *new = test_write ("new", "<s><a x='1'>   </a><b x='1'/></s>");
  g_autoptr (TestRun) run = test_run_cli (1, "diff", "--json", old, new, NULL);

  test_assert_json (run, "/changes/*/path", "/s/a");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/diff/lists-changes-and-growth", test_lists_changes_and_growth);
  g_test_add_func ("/diff/ignores-patterns", test_ignores_patterns);
  g_test_add_func ("/diff/binary-form-has-no-changes", test_binary_form_has_no_changes);
  g_test_add_func ("/diff/refuses-xml-against-json", test_refuses_xml_against_json);
  g_test_add_func ("/diff/compares-what-is-left-of-a-cut-save",
                   test_compares_what_is_left_of_a_cut_save);
  g_test_add_func ("/diff/blank-text-counts-but-indentation-does-not",
                   test_blank_text_counts_but_indentation_does_not);
  return g_test_run ();
}
