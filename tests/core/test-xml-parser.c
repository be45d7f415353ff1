/* The XML parser beside libxml2, which is the judge of what is well-formed and of what it means. */

#include "base/error.h"
#include "base/limits.h"
#include "base/xml-file.h"
#include "formats/parser.h"
#include "formats/xml/xml.h"
#include "inspect/edit/edit.h"
#include "support/dice.h"
#include "support/documents.h"
#include "support/scratch.h"

#define N_DOCUMENTS 20000

static const char *const names[] = {
  "a", "b", "item", "sixteen-bytes-ab", "sixteen-bytes-abc", "p:a", "q:b", "größe", "x.y",
};
static const char *const attribute_names[] = {
  "a", "id", "p:a", "q:b", "xmlns:p", "xmlns:q", "xml:lang", "a-name-of-more-than-sixteen-bytes",
};
static const char *const values[] = {
  "1", "a b", "&amp;", "&#233;", "&#x1F600;", ">",
  "]", "é",   "\n",    "\r\n",   "\t",        "0123456789abcdefg",
};
static const char *const asides[] = { "<!-- a < b -->", "<![CDATA[<&]]>", "\n  " };
static const char *const flaws[] = {
  "<", ">",   "/", "=", "\"", "'",    "&",   ";",     " ",
  "-", "]]>", "9", "}", "×",  "</a>", "<a>", "#text", "",
};

static void
append_values (GRand *rand, GString *out)
{
  for (int n = g_rand_int_range (rand, 0, 4); n > 0; n--)
    g_string_append (out, TEST_PICK (rand, values));
}

static void
append_element (GRand *rand, guint depth, GString *out)
{
  const char *name = TEST_PICK (rand, names);

  g_string_append_printf (out, "<%s", name);
  for (int n = g_rand_int_range (rand, 0, 3); n > 0; n--) {
    const char *attribute = TEST_PICK (rand, attribute_names);
    char quote = g_rand_boolean (rand) ? '"' : '\'';

    g_string_append_printf (out, g_rand_boolean (rand) ? " %s=%c" : "\n%s = %c", attribute, quote);
    if (g_str_has_prefix (attribute, "xmlns"))
      g_string_append_printf (out, "urn:%s", attribute);
    else
      append_values (rand, out);
    g_string_append_c (out, quote);
  }

  if (g_rand_int_range (rand, 0, 4) == 0) {
    g_string_append (out, g_rand_boolean (rand) ? "/>" : " />");
    return;
  }

  g_string_append_c (out, '>');
  for (int n = g_rand_int_range (rand, 0, 4); n > 0; n--) {
    if (depth > 0 && g_rand_boolean (rand))
      append_element (rand, depth - 1, out);
    else if (g_rand_boolean (rand))
      g_string_append (out, TEST_PICK (rand, asides));
    else
      append_values (rand, out);
  }
  g_string_append_printf (out, g_rand_boolean (rand) ? "</%s>" : "</%s >", name);
}

static void
add_flaw (GRand *rand, GString *text)
{
  char *at = g_utf8_offset_to_pointer (
    text->str, g_rand_int_range (rand, 2, (int) g_utf8_strlen (text->str, -1)));
  gssize offset = at - text->str;

  if (g_rand_boolean (rand))
    g_string_erase (text, offset, g_utf8_next_char (at) - at);
  g_string_insert (text, offset, TEST_PICK (rand, flaws));
}

static gboolean
is_strictly_read (const SvlDocument *document)
{
  return document && !svl_document_get_damage (document) &&
         !(document->origin->base->oddities & ~(guint) SVL_ODDITY_UNDECLARED_PREFIX);
}

static void
assert_same_verdict (const char *text, const SvlDocument *document)
{
  g_autofree char *fault = svl_xml_dup_fault (svl_text (text));

  if (is_strictly_read (document) != !fault)
    g_error ("libxml2 says “%s” of: %s", fault ? fault : "well-formed", text);
}

static void
assert_same_name (const SvlDocument *document, SvlNode node, const xmlNode *theirs)
{
  g_autofree char *name = theirs->ns && theirs->ns->prefix
                            ? g_strdup_printf ("%s:%s", theirs->ns->prefix, theirs->name)
                            : g_strdup ((const char *) theirs->name);

  g_assert_cmpstr (svl_node_get_name (document, node).data, ==, name);
}

static void
assert_same_value (const SvlDocument *document, SvlNode node, const xmlNode *theirs)
{
  g_autofree char *ours = svl_node_dup_value (document, node);
  xmlChar *content = xmlNodeGetContent (theirs);

  if (ours)
    g_assert_cmpstr (ours, ==, (const char *) content);
  xmlFree (content);
}

/* Returns whether it uses a prefix that is not declared, which libxml2 leaves in the name. */
static gboolean
compare_element (const SvlDocument *document, SvlNode element, xmlNode *theirs)
{
  gboolean has_undeclared = strchr ((const char *) theirs->name, ':') != NULL;
  xmlNode *attribute = (xmlNode *) theirs->properties;
  xmlNode *inner = xmlFirstElementChild (theirs);

  assert_same_name (document, element, theirs);
  assert_same_value (document, element, theirs);
  SVL_FOREACH_CHILD (child, document, element) {
    SvlNodeKind kind = svl_node_get_kind (document, child);

    if (kind == SVL_NODE_ELEMENT) {
      has_undeclared |= compare_element (document, child, inner);
      inner = xmlNextElementSibling (inner);
    } else if (kind == SVL_NODE_ATTRIBUTE &&
               !svl_text_has_prefix (svl_node_get_name (document, child), "xmlns:")) {
      has_undeclared |= strchr ((const char *) attribute->name, ':') != NULL;
      assert_same_name (document, child, attribute);
      assert_same_value (document, child, attribute);
      attribute = attribute->next;
    }
  }
  g_assert_null (attribute);
  g_assert_null (inner);
  return has_undeclared;
}

static void
test_documents_mean_the_same (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint n_compared = 0;

  for (guint i = 0; i < N_DOCUMENTS / 4; i++) {
    g_autoptr (GString) text = g_string_new (NULL);
    g_autoptr (SvlDocument) document = NULL;
    g_autoptr (xmlDoc) theirs = NULL;

    append_element (rand, 3, text);
    document = test_parse (text->str);
    assert_same_verdict (text->str, document);
    if (!is_strictly_read (document))
      continue;

    theirs = svl_xml_parse (text->str, "text", NULL);
    g_assert_cmpint (compare_element (document, 0, xmlDocGetRootElement (theirs)), ==,
                     document->origin->base->oddities != 0);
    n_compared++;
  }
  g_assert_cmpuint (n_compared, >, N_DOCUMENTS / 8);
}

static void
test_flaws_get_the_same_verdict (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  guint n_refused = 0;

  for (guint i = 0; i < N_DOCUMENTS; i++) {
    g_autoptr (GString) text = g_string_new (NULL);
    g_autoptr (SvlDocument) document = NULL;

    append_element (rand, 2, text);
    add_flaw (rand, text);
    document = svl_parse_as (&svl_xml_format, svl_text_of_string (text), NULL);
    assert_same_verdict (text->str, document);
    n_refused += !is_strictly_read (document);
  }
  g_assert_cmpuint (n_refused, >, N_DOCUMENTS / 4);
  g_assert_cmpuint (n_refused, <, N_DOCUMENTS - N_DOCUMENTS / 10);
}

/* Every edge of a range that XML allows lies in the first part, or next to a multiple of 16. */
static void
test_names_allow_the_same_characters (void)
{
  for (gunichar c = '!'; c <= 0x10FFFF; c += c < 0x3100 || (c + 3) % 16 < 4 ? 1 : 12) {
    char character[8] = { 0 };

    if (!g_unichar_validate (c) || (c > 0x10010 && (c + 3) % 0x10000 > 4))
      continue;

    g_unichar_to_utf8 (c, character);
    for (guint i = 0; i < 2; i++) {
      g_autofree char *text = g_strconcat (i ? "<s><a" : "<s><", character, "b/></s>", NULL);
      g_autoptr (SvlDocument) document = test_parse (text);

      assert_same_verdict (text, document);
    }
  }
}

static void
test_a_step_may_end_anywhere (void)
{
  static const char tail[] = "<e a='1 &amp; 2' p:b = \"0123456789abcdef&lt;\" xmlns:p='u'>"
                             "0123456789abcdef &gt; ]]</e> left <f/></s>";

  for (gsize before = 0; before < sizeof tail; before++) {
    g_autofree char *blank = g_strnfill (SVL_STEP_BYTES - before, 'x');
    g_autofree char *text = g_strconcat ("<s>", blank, tail, NULL);
    g_autoptr (SvlDocument) document = test_parse (text);

    g_assert_null (svl_document_get_damage (document));
    g_assert_cmpuint (document->origin->base->oddities, ==, 0);
    g_assert_cmpuint (svl_document_get_node_limit (document), ==, 8);
    test_assert_value (document, "/s/#text[1]", blank);
    test_assert_value (document, "/s/e/@a", "1 & 2");
    test_assert_value (document, "/s/e/@p:b", "0123456789abcdef<");
    test_assert_value (document, "/s/e", "0123456789abcdef > ]]");
    test_assert_value (document, "/s/#text[2]", "left");
  }
}

static gboolean
can_insert (const char *save, const char *source)
{
  g_autoptr (SvlDocument) document = test_parse (save);
  g_autoptr (SvlEdit) edit = svl_edit_new (document);

  return svl_edit_insert_after (edit, 1, svl_text (source), NULL) != SVL_NO_NODE;
}

static void
test_libxml2_judges_an_edit (void)
{
  static const char *const sources[] = { "<b><? ?></b>", "<b>&#xFFFE;</b>", "<b><?xml a?></b>" };

  g_assert_true (can_insert ("<s><a/></s>", "<p:b><?c d?></p:b>"));
  for (guint i = 0; i < G_N_ELEMENTS (sources); i++) {
    g_assert_false (can_insert ("<s><a/></s>", sources[i]));
    g_assert_true (can_insert ("<s><a>&#xFFFF;</a></s>", sources[i]));
  }
}

static void
test_very_many_attributes_are_all_judged (void)
{
  static const char *const ends[] = { "/>", " z='&#xFFFE;'/>", " k0=''/>", "><? ?></b>" };
  g_autoptr (GString) start = g_string_new ("<b");

  for (guint i = 0; i < 1000; i++)
    g_string_append_printf (start, "\n k%u=''", i);

  for (guint i = 0; i < G_N_ELEMENTS (ends); i++) {
    g_autofree char *source = g_strconcat (start->str, ends[i], NULL);

    g_assert_cmpint (can_insert ("<s><a/></s>", source), ==, i == 0);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/xml-parser/documents-mean-the-same", test_documents_mean_the_same);
  g_test_add_func ("/xml-parser/flaws-get-the-same-verdict", test_flaws_get_the_same_verdict);
  g_test_add_func ("/xml-parser/names-allow-the-same-characters",
                   test_names_allow_the_same_characters);
  g_test_add_func ("/xml-parser/a-step-may-end-anywhere", test_a_step_may_end_anywhere);
  g_test_add_func ("/xml-parser/libxml2-judges-an-edit", test_libxml2_judges_an_edit);
  g_test_add_func ("/xml-parser/very-many-attributes-are-all-judged",
                   test_very_many_attributes_are_all_judged);
  return g_test_run ();
}
