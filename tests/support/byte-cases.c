#include "support/byte-cases.h"

#include "base/bytes.h"
#include "formats/parser.h"
#include "inspect/formats/tools-catalogue.h"
#include "inspect/paths/path-find.h"

static void
assert_source (const SvlDocument *document, SvlNode node, const char *wanted)
{
  g_autoptr (GRegex) margins = g_regex_new ("\n *", 0, 0, NULL);
  g_autoptr (GString) source = g_string_new (NULL);
  g_autofree char *line = NULL;

  svl_node_append_value_source (document, node, G_MAXSIZE, source);
  line = g_regex_replace_literal (margins, source->str, -1, 0, "", 0, NULL);
  g_assert_cmpstr (line, ==, wanted);
}

static void
assert_bytes (SvlText found, SvlText wanted)
{
  g_autoptr (GString) found_digits = g_string_new (NULL);
  g_autoptr (GString) wanted_digits = g_string_new (NULL);

  svl_append_hex (found_digits, found);
  svl_append_hex (wanted_digits, wanted);
  g_assert_cmpstr (found_digits->str, ==, wanted_digits->str);
}

static void
run_case (gconstpointer data)
{
  const TestByteCase *each = data;
  g_autoptr (SvlDocument) document =
    svl_parse_as (svl_find_format (each->format), each->before, NULL);
  g_autoptr (SvlDocument) edited = NULL;
  g_autoptr (SvlEdit) edit = NULL;
  g_autoptr (GBytes) written = NULL;
  g_autoptr (GError) error = NULL;
  SvlNode node;

  g_assert_nonnull (document);
  g_assert_null (svl_document_get_damage (document));
  node = svl_document_find_first (document, each->path);
  g_assert_cmpuint (node, !=, SVL_NO_NODE);
  if (each->action == TEST_READ) {
    assert_source (document, node, each->text);
    return;
  }

  edit = svl_edit_new (document);
  if (each->first.action != TEST_END)
    test_take_step (edit, &each->first, &error);
  g_assert_no_error (error);
  test_take_step (edit, &(TestStep){ each->action, each->path, each->text }, &error);
  if (!error)
    written = svl_document_encode (edited = svl_edit_commit (edit), &error);

  if (each->refusal) {
    g_assert_nonnull (error);
    g_assert_nonnull (strstr (error->message, each->refusal));
  } else {
    g_assert_no_error (error);
    assert_bytes (svl_text_of_bytes (written), each->after);
  }
}

void
test_add_byte_cases (const TestByteCase *cases, gsize count)
{
  for (gsize i = 0; i < count; i++) {
    g_autofree char *name = g_strdup_printf ("/%s/%s", cases[i].format, cases[i].name);

    g_test_add_data_func (name, &cases[i], run_case);
  }
}
