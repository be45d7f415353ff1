#include "base/error.h"
#include "base/limits.h"
#include "document/path.h"
#include "formats/parser.h"
#include "support/documents.h"
#include "support/sample-save.h"
#include "support/scratch.h"

static const char *const rich[] = {
  "<?xml version='1.0'?>\n<!DOCTYPE s SYSTEM \"s.dtd\">\n<s a=\"1\" b='x&amp;&#x41;'>\n  <!-- c -->\n  <t>a<![CDATA[<]]>&lt;</t><e/>mixed<?pi x?><9 v=\"\"></9>\n</s>",
  "{\"a\": [1.5e3, true, null, \"x\\n\\u00e9\"], /* c */ bare: {}, // d\n \"n\": -Infinity,}",
};

static void
test_values_are_decoded (void)
{
  static const char *const cases[][3] = {
    { "<s>a &amp; b &#233;&#x1F600;</s>", "/s", "a & b é😀" },
    { "<s> 1 </s>", "/s", " 1 " },
    { "<s>a\r\nb</s>", "/s", "a\nb" },
    { "<s a='x\r\n\ty&#xA;'/>", "/s/@a", "x  y\n" },
    { "<s>a<!-- <b> --><![CDATA[<&]]>c</s>", "/s", "a<&c" },
    { "<s>&#x0;&#xD800;</s>", "/s", "\uFFFD\uFFFD" },
    { "<s/>", "/s", "" },
    { "<s a='1'/>", "/s", NULL },
    { "<s a='1'>2</s>", "/s", "2" },
    { "<s> left <b/> right </s>", "/s/#text[2]", "right" },
    { "<s a='1' a='2'/>", "/s/@a[2]", "2" },
    { "{\"a\":\"\\ud83d\\ude00\\ud800\\/\\t\"}", "/a", "😀\uFFFD/\t" },
    { "{\"\\u0061\":8899843.00}", "/a", "8899843.00" },
    { "[-9223372036854775763]", "/0", "-9223372036854775763" },
    { "# version 3\n{12:NaN}", "/12", "NaN" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlDocument) document = test_parse (cases[i][0]);

    g_assert_null (svl_document_get_damage (document));
    test_assert_value (document, cases[i][1], cases[i][2]);
  }
}

static void
assert_cut_is_noticed (SvlText whole, gsize length, gsize padding)
{
  g_autofree char *text = g_malloc0 (length + padding + 1);
  g_autoptr (SvlDocument) document = NULL;
  g_autoptr (GError) error = NULL;
  const SvlDamage *damage;

  memcpy (text, whole.data, length);
  document = svl_parse ((SvlText){ text, length + padding }, &error);
  if (!document) {
    g_assert_nonnull (error);
    return;
  }

  damage = svl_document_get_damage (document);
  g_assert_nonnull (damage);
  g_assert_cmpint (damage->kind, ==, padding ? SVL_DAMAGE_ZERO_FILLED : SVL_DAMAGE_TRUNCATED);
  g_assert_cmpuint (damage->offset, ==, length);
}

static void
test_every_cut_is_located (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (rich); i++) {
    g_autoptr (SvlDocument) whole = test_parse (rich[i]);

    g_assert_null (svl_document_get_damage (whole));
    for (gsize length = 0; length < strlen (rich[i]); length++) {
      assert_cut_is_noticed (svl_text (rich[i]), length, 0);
      assert_cut_is_noticed (svl_text (rich[i]), length, 40);
    }
  }
}

static void
test_a_cut_save_holds_only_true_values (gconstpointer syntax)
{
  g_autoptr (GString) text = test_make_save (GPOINTER_TO_UINT (syntax), 4, 1);
  g_autoptr (SvlDocument) whole = test_parse (text->str);

  for (gsize length = 60; length < text->len - 1; length++) {
    g_autoptr (SvlDocument) cut = svl_parse ((SvlText){ text->str, length }, NULL);

    SVL_FOREACH_NODE (node, cut, svl_document_get_root (cut))
      if (svl_node_has_value (cut, node))
        g_assert_true (svl_text_equal (svl_node_get_raw_value (cut, node),
                                       svl_node_get_raw_value (whole, node)));
  }
}

static void
test_garbage_is_located (void)
{
  static const struct {
    const char *text;
    guint offset;
    const char *path;
  } cases[] = {
    { "<s><a><b></a></s>", 9, "/s/a/b" },
    { "<s><a/><}/></s>", 7, "/s" },
    { "<s><a b}c='1'/></s>", 3, "/s" },
    { "<s><a>x & y</a></s>", 8, "/s/a" },
    { "<s><a>&nbsp;</a></s>", 6, "/s/a" },
    { "<s><a b=1/></s>", 8, "/s" },
    { "<s/>tail", 4, NULL },
    { "<s/><t/>", 4, NULL },
    { "{\"a\":[1 2]}", 8, "/a" },
    { "{\"a\":1,\"b\":tru}", 11, "/" },
    { "{\"a\":[1,,2]}", 8, "/a" },
    { "{\"a\":[1}", 7, "/a" },
    { "{\"a\":1}}", 7, NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlDocument) document = test_parse (cases[i].text);
    const SvlDamage *damage = svl_document_get_damage (document);

    g_assert_nonnull (damage);
    g_assert_cmpint (damage->kind, ==, SVL_DAMAGE_MALFORMED);
    g_assert_cmpuint (damage->offset, ==, cases[i].offset);
    g_assert_nonnull (damage->cause);
    g_assert_cmpuint (damage->node, ==,
                      cases[i].path ? test_find (document, cases[i].path) : SVL_NO_NODE);
  }
}

static void
test_a_lost_block_is_damage_and_a_lone_nul_is_not (void)
{
  static const char lost[] = "<s><a>x\0\0\0\0\0\0\0\0\0\0\0\0y</a></s>";
  static const char lone[] = "<s><a>x\0y</a></s>";
  g_autoptr (SvlDocument) with_gap = svl_parse ((SvlText){ lost, sizeof lost - 1 }, NULL);
  g_autoptr (SvlDocument) with_nul = svl_parse ((SvlText){ lone, sizeof lone - 1 }, NULL);

  g_assert_cmpint (svl_document_get_damage (with_gap)->kind, ==, SVL_DAMAGE_ZERO_FILLED);
  g_assert_null (svl_document_get_damage (with_nul));
}

static void
test_depth_is_limited (void)
{
  static const char *const pairs[][2] = { { "<a>", "</a>" }, { "[", "]" } };

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++) {
    g_autofree char *deepest = test_nest (pairs[i][0], "", pairs[i][1], SVL_MAX_DEPTH);
    g_autofree char *too_deep = test_nest (pairs[i][0], "", pairs[i][1], SVL_MAX_DEPTH + 1);
    g_autoptr (SvlDocument) document = test_parse (deepest);
    g_autofree char *path = svl_node_dup_path (document, SVL_MAX_DEPTH - 1);
    g_autoptr (GError) error = NULL;

    g_assert_null (svl_document_get_damage (document));
    g_assert_cmpuint (test_find (document, path), ==, SVL_MAX_DEPTH - 1);
    g_assert_null (svl_parse (svl_text (too_deep), &error));
    g_assert_error (error, SVL_ERROR, SVL_ERROR_LIMIT);
  }
}

static void
test_entity_declarations_are_refused (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (
    svl_parse (svl_text ("<!DOCTYPE s [<!-- ] --><!ENTITY e 'x'>]><s>&e;</s>"), &error));
  g_assert_error (error, SVL_ERROR, SVL_ERROR_LIMIT);
}

static void
test_other_text_is_refused (void)
{
  static const char *const texts[] = { "",   "hello",   "[video]\nwidth=1", "[font]\nsize=2",
                                       "12", "a\nb\n{}" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (svl_parse (svl_text (texts[i]), &error));
    g_assert_error (error, SVL_ERROR, SVL_ERROR_UNKNOWN_FORMAT);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/parser/values-are-decoded", test_values_are_decoded);
  g_test_add_func ("/parser/every-cut-is-located", test_every_cut_is_located);
  test_add_for_both_syntaxes ("/parser/a-cut-save-holds-only-true-values",
                              test_a_cut_save_holds_only_true_values);
  g_test_add_func ("/parser/garbage-is-located", test_garbage_is_located);
  g_test_add_func ("/parser/a-lost-block-is-damage-and-a-lone-nul-is-not",
                   test_a_lost_block_is_damage_and_a_lone_nul_is_not);
  g_test_add_func ("/parser/depth-is-limited", test_depth_is_limited);
  g_test_add_func ("/parser/entity-declarations-are-refused", test_entity_declarations_are_refused);
  g_test_add_func ("/parser/other-text-is-refused", test_other_text_is_refused);
  return g_test_run ();
}
