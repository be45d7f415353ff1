/* What an edit writes into Lua, Paradox's and Kerbal's syntaxes, INI and YAML, to the byte. */

#include "base/error.h"
#include "formats/parser.h"
#include "inspect/edit/edit.h"
#include "inspect/formats/tools-catalogue.h"
#include "support/conformance.h"
#include "support/documents.h"
#include "support/scratch.h"
#include "support/steps.h"

typedef struct {
  const char *name; /* The format, a slash, and the behaviour. */
  const char *before;
  TestAction action;
  const char *path;
  const char *text;
  const char *after; /* Or NULL if it is refused. */
} Case;

static const Case cases[] = {
  { "paradox/a-word-stays-bare", "a=x b={ }", TEST_SET, "/a", "y", "a=y b={ }" },
  { "paradox/two-words-get-quotes", "a=x", TEST_SET, "/a", "y \"z\" \\", "a=\"y \\\"z\\\" \\\\\"" },
  { "paradox/a-quoted-date-stays-quoted", "a=\"2200.1.1\"", TEST_SET, "/a", "2300.1.1",
    "a=\"2300.1.1\"" },
  { "paradox/fixed-decimals-are-kept", "a=5.000", TEST_SET, "/a", "7.5", "a=7.500" },
  { "paradox/true-is-spelled-yes", "a=no", TEST_SET, "/a", "true", "a=yes" },
  { "paradox/a-number-takes-no-word", "a=5", TEST_SET, "/a", "five", NULL },
  { "paradox/a-copy-keeps-its-key", "a={\n\tw=1\n}\n", TEST_DUPLICATE, "/a/w", NULL,
    "a={\n\tw=1\n\tw=1\n}\n" },
  { "paradox/an-item-joins-its-line", "a={ 1 2 }", TEST_APPEND, "/a", "3", "a={ 1 2 3 }" },
  { "paradox/the-root-takes-no-bare-value", "a={ 1 }", TEST_APPEND, "/", "3", NULL },
  { "paradox/the-root-gets-a-line", "a={ }\r\n", TEST_APPEND, "/", "b=1", "a={ }\r\nb=1\r\n" },
  { "paradox/the-whole-root-is-replaced", "EU4txt\na=1\n", TEST_REPLACE, "/", "b=2\nc=3",
    "EU4txt\nb=2\nc=3\n" },
  { "paradox/two-words-do-not-run-together", "a={ b=c\"d\" }", TEST_REPLACE, "/a/1", "e=1", NULL },
  { "paradox/an-item-does-not-become-a-key", "a={ b=1 ==2 }", TEST_REPLACE, "/a/b", "4", NULL },
  { "paradox/the-header-follows-the-metadata", "SAV0100000000000000000a\nm={ a=1 }\nb=2\n",
    TEST_SET, "/m/a", "1000", "SAV0100000000000000000d\nm={ a=1000 }\nb=2\n" },

  { "ksp/a-truth-keeps-its-case", "a = False\n", TEST_SET, "/a", "true", "a = True\n" },
  { "ksp/a-value-holds-no-brace", "a = x\n", TEST_SET, "/a", "{", NULL },
  { "ksp/a-value-holds-no-comment", "a = x\n", TEST_SET, "/a", "http://y", NULL },
  { "ksp/a-value-holds-no-line-break", "a = x\n", TEST_SET, "/a", "y\nz", NULL },
  { "ksp/a-comment-stays-on-its-line", "a = 1 // c\nb = 2\n", TEST_DUPLICATE, "/a", NULL,
    "a = 1 // c\na = 1\nb = 2\n" },
  { "ksp/typed-lines-are-indented", "G\r\n{\r\n}\r\n", TEST_APPEND, "/G", "P\n{\n\ta = 1\n}",
    "G\r\n{\r\n\tP\r\n\t{\r\n\t\ta = 1\r\n\t}\r\n}\r\n" },
  { "ksp/a-value-in-place-of-a-node-gets-a-line", "G\n{\n\tA {} B {} C {}\n}\n", TEST_REPLACE,
    "/G/B", "b = 1", "G\n{\n\tA {}\n\tb = 1\n\tC {}\n}\n" },
  { "ksp/a-stray-line-does-not-become-a-name", "G\n{\n\tx\n\ta = 1\n\t{\n\t}\n}\n", TEST_REMOVE,
    "/G/a", NULL, NULL },
  { "ksp/stray-text-outlasts-its-neighbour", "G\n{\n\ta = 1\n\tA {} x\n\tb = 2\n}\n", TEST_REMOVE,
    "/G/A", NULL, "G\n{\n\ta = 1\n\tx\n\tb = 2\n}\n" },
  { "ksp/the-only-root-stays", "G\n{\n}\n", TEST_REMOVE, "/G", NULL, NULL },

  { "lua/a-string-keeps-its-quote", "return {a='x'}", TEST_SET, "/a", "it's\n\1",
    "return {a='it\\'s\\n\\001'}" },
  { "lua/a-long-string-stays-long", "return {a=[=[x]=]}", TEST_SET, "/a", "y\nz",
    "return {a=[=[y\nz]=]}" },
  { "lua/a-number-takes-no-code", "return {a=1}", TEST_SET, "/a", "os.exit()", NULL },
  { "lua/code-is-not-inserted", "return {a=1}", TEST_APPEND, "/", "b=os.exit()", NULL },
  { "lua/a-copy-gets-the-next-index", "return {[1]=7,[2]=8,}", TEST_DUPLICATE, "/1", NULL,
    "return {[1]=7,[3]=7,[2]=8,}" },
  { "lua/a-copy-gets-another-key", "return {[\"a\"]=7}", TEST_DUPLICATE, "/a", NULL,
    "return {[\"a\"]=7,[\"a2\"]=7}" },
  { "lua/semicolons-are-kept", "return {\n\ta = 1;\n}", TEST_APPEND, "/", "b = 2",
    "return {\n\ta = 1;\n\tb = 2;\n}" },
  { "lua/a-variable-is-added", "A = {}\n", TEST_APPEND, "/", "B = 2", "A = {}\nB = 2\n" },
  { "lua/statements-stay-apart", "A={};B=2;C=3", TEST_REMOVE, "/B", NULL, "A={};C=3" },
  { "lua/a-last-variable-does-not-look-cut", "A=1\nn=2\nB=n", TEST_REMOVE, "/n", NULL,
    "A=1\nB=n\n" },
  { "lua/nothing-follows-a-return", "A = {}\nreturn A\n", TEST_APPEND, "/", "B = 2", NULL },

  { "ini/a-text-does-not-take-in-a-comment", "[s]\na=1 ; c\n", TEST_REPLACE, "/s/a", "a=x", NULL },
  { "ini/a-quote-does-not-close-an-earlier-one", "[s]\na=\"x\nb=y\n", TEST_SET, "/s/b", "y\"",
    NULL },
  { "ini/the-last-line-does-not-look-cut", "[s]\na\nb=1", TEST_REMOVE, "/s/b", NULL, NULL },
  { "ini/gamemaker-keeps-six-decimals", "[s]\r\na=\"1.000000\"\r\n", TEST_SET, "/s/a", "20",
    "[s]\r\na=\"20.000000\"\r\n" },
  { "ini/quotes-hold-no-quote", "[s]\na=\"x\"\n", TEST_SET, "/s/a", "y\"z", NULL },
  { "ini/a-comment-follows-the-new-number", "[s]\na = 1 ; c\n", TEST_SET, "/s/a", "2",
    "[s]\na = 2 ; c\n" },
  { "ini/a-lone-key-gets-a-value", "[s]\na\n", TEST_SET, "/s/a", "1", "[s]\na=1\n" },
  { "ini/a-key-ends-its-section", "[s]\na=1\n\n[t]\n", TEST_APPEND, "/s", "b=2",
    "[s]\na=1\nb=2\n\n[t]\n" },
  { "ini/sections-are-spaced-alike", "[s]\n\n[t]\n", TEST_APPEND, "/", "[u]\na=1",
    "[s]\n\n[t]\n\n[u]\na=1\n" },
  { "ini/comment-lines-outlast-a-key", "[s]\n; c\na=1 ; d\nb=2\n", TEST_REMOVE, "/s/a", NULL,
    "[s]\n; c\nb=2\n" },
  { "ini/no-key-follows-a-section", "a=1\n[s]\n", TEST_APPEND, "/", "b=2", NULL },
  { "ini/sections-do-not-nest", "[s]\n", TEST_APPEND, "/s", "[t]", NULL },

  { "yaml/a-pasted-anchor-takes-no-alias", "a: &n 1\nb:\n  c: 2\nd: *n\n", TEST_COPY_INTO, "/a",
    "/b", NULL },
  { "yaml/a-rewritten-node-keeps-its-anchor", "a: &n 1\nb: *n\n", TEST_REPLACE, "/a", "a: &n [2]",
    "a: &n [2]\nb: *n\n" },
  { "yaml/a-pair-may-have-a-map-for-its-key", "a: [1, {b}: 2]\n", TEST_SET, "/a/1/{b}", "3",
    "a: [1, {b}: 3]\n" },
  { "yaml/such-a-pair-keeps-its-entry", "a: [1, {b}: 2]\n", TEST_REMOVE, "/a/1/{b}", NULL, NULL },
  { "yaml/a-string-stays-a-string", "a: x\n", TEST_SET, "/a", "12", "a: '12'\n" },
  { "yaml/no-is-quoted", "a: x\n", TEST_SET, "/a", "no", "a: 'no'\n" },
  { "yaml/a-bit-string-stays-bare", "a: 00101\n", TEST_SET, "/a", "00111", "a: 00111\n" },
  { "yaml/a-symbol-stays-bare", "a: :x\n", TEST_SET, "/a", ":y", "a: :y\n" },
  { "yaml/a-comma-is-quoted-in-brackets", "a: [x]\n", TEST_SET, "/a/0", "y,z", "a: ['y,z']\n" },
  { "yaml/a-line-break-is-escaped", "a: x\n", TEST_SET, "/a", "y\nz", "a: \"y\\nz\"\n" },
  { "yaml/a-block-stays-a-block", "a: |\n   x\nb: 1\n", TEST_SET, "/a", "y\nz\n",
    "a: |\n   y\n   z\nb: 1\n" },
  { "yaml/an-anchor-outlasts-its-value", "é: &n !t 1\nb: *n\n", TEST_SET, "/é", "2",
    "é: &n !t 2\nb: *n\n" },
  { "yaml/an-empty-value-is-filled", "a: # c\nb: 1\n", TEST_SET, "/a", "x", "a: x # c\nb: 1\n" },
  { "yaml/an-emptied-list-stays-a-list", "a:\n- 1\nb: 2\n", TEST_REMOVE, "/a/0", NULL,
    "a: []\nb: 2\n" },
  { "yaml/the-next-key-follows-the-dash", "- a: 1\n  b: 2\n", TEST_REMOVE, "/0/a", NULL,
    "- b: 2\n" },
  { "yaml/a-first-key-takes-the-dash", "- a: 1\n", TEST_PREPEND, "/0", "b: 2", "- b: 2\n  a: 1\n" },
  { "yaml/an-empty-list-becomes-a-block", "a: []\n", TEST_APPEND, "/a", "b: 1\nc: 2",
    "a:\n  - b: 1\n    c: 2\n" },
  { "yaml/a-copy-is-indented-for-its-place", "a:\n  b:\n    - c:\n        d: 1\ne:\n- 2\n",
    TEST_COPY_INTO, "/a/b/0", "/e", "a:\n  b:\n    - c:\n        d: 1\ne:\n- 2\n- c:\n    d: 1\n" },
  { "yaml/a-copy-gets-its-own-anchor", "- &n {a: 1}\n- *n\n", TEST_DUPLICATE, "/0", NULL,
    "- &n {a: 1}\n- &n_4 {a: 1}\n- *n\n" },
  { "yaml/an-alias-keeps-its-anchor", "a: &n 1\nb: *n\n", TEST_REMOVE, "/a", NULL, NULL },
  { "yaml/a-comment-does-not-join-a-block", "a: |\n  x\nb: 1\n  # c\nd: 2\n", TEST_REMOVE, "/b",
    NULL, NULL },
  { "yaml/a-document-gets-its-mark", "a: 1\n---\nb: 2\n", TEST_DUPLICATE, "/0", NULL,
    "a: 1\n---\na: 1\n---\nb: 2\n" },
  { "yaml/a-mapping-takes-no-item", "a: 1\n", TEST_APPEND, "/", "- 2", NULL },
};

static void
test_edit (gconstpointer data)
{
  const Case *test = data;
  g_autofree char *format = g_path_get_dirname (test->name);
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlDocument) document =
    svl_parse_as (svl_find_format (format), svl_text (test->before), &error);
  g_autoptr (SvlEdit) edit = NULL;
  g_autoptr (GBytes) written = NULL;
  g_autofree char *text = NULL;

  g_assert_no_error (error);
  g_assert_null (svl_document_get_damage (document));
  edit = svl_edit_new (document);
  if (test_take_step (edit, &(TestStep){ test->action, test->path, test->text }, &error))
    written = test_commit_and_read_back (edit, NULL);
  if (written)
    text = g_strndup (g_bytes_get_data (written, NULL), g_bytes_get_size (written));
  if (test->after)
    g_assert_no_error (error);
  g_assert_cmpstr (text, ==, test->after);
}

/* A comparison with the start of a node's source must not take that for the whole. */
static void
test_a_source_without_its_margin_fills_the_limit (void)
{
  g_autoptr (SvlDocument) document =
    svl_parse_as (svl_find_format ("yaml"),
                  svl_text ("a:\n        b:\n        - 1\n        - 2\n        - 3\n"), NULL);
  g_autoptr (GString) source = g_string_new (NULL);

  svl_node_append_source (document, test_find (document, "/a/b"), 12, source);
  g_assert_cmpstr (source->str, ==, "b:\n- 1\n- 2\n-");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_cases ("/text-edits/", cases, test_edit);
  g_test_add_func ("/text-edits/a-source-without-its-margin-fills-the-limit",
                   test_a_source_without_its_margin_fills_the_limit);
  return g_test_run ();
}
