/* Every format in the catalogue that the input may be in, or only the one that
 * SAVELOUPE_FUZZ_FORMAT names: parses it, reads every node, and makes an edit that has to read
 * back. */

#include "fuzz.h"

#include "formats/parser.h"
#include "inspect/formats/tools-catalogue.h"
#include "inspect/source/source.h"
#include "support/conformance.h"
#include "support/steps.h"

#define MOST_NODES 2000

/* An input's hash picks one, so the kept inputs depend on this order. */
static const TestAction actions[] = { TEST_REMOVE, TEST_DUPLICATE, TEST_FORCE, TEST_AFTER,
                                      TEST_REPLACE };

/* What is written is the value or the source of @other. */
static void
change (SvlEdit *edit, TestAction action, SvlNode node, SvlNode other)
{
  const SvlDocument *draft = svl_edit_get_draft (edit);
  g_autoptr (GString) text = g_string_new (NULL);

  if (action == TEST_FORCE) {
    g_autofree char *value = svl_node_dup_value (draft, other);

    g_string_append (text, value ? value : "é \"70000\"");
  } else if (action == TEST_AFTER || action == TEST_REPLACE) {
    svl_node_append_source (draft, other, G_MAXSIZE, text);
  }
  test_act (edit, action, node, svl_text_of_string (text), NULL);
}

static void
try_format (const SvlFormat *format, SvlText input)
{
  g_autoptr (SvlDocument) document = svl_parse_as (format, input, NULL);
  guint32 n_nodes = document ? svl_document_get_node_limit (document) : 0;
  g_autoptr (GBytes) written = NULL;
  g_autoptr (SvlEdit) edit = NULL;
  guint32 hash = 0;

  if (n_nodes == 0 || n_nodes > MOST_NODES)
    return;

  test_read_all_nodes (document);
  if (svl_document_get_damage (document))
    return;

  written = svl_document_encode (document, NULL);
  g_assert_true (svl_text_equal (svl_text_of_bytes (written), input));
  hash = g_bytes_hash (written);
  g_bytes_unref (written);

  edit = svl_edit_new (document);
  change (edit, actions[hash / 61 % G_N_ELEMENTS (actions)], hash % n_nodes, hash / 4099 % n_nodes);
  written = test_commit_and_read_back (edit, NULL);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  const char *only = g_getenv ("SAVELOUPE_FUZZ_FORMAT");
  SvlText input = fuzz_text (data, size);

  for (const SvlFormat *const *each = svl_catalogue.formats; size > 0 && *each; each++) {
    const SvlFormat *format = *each;

    if (format->parse && (only ? g_str_equal (only, format->name) : format->probe (input)) &&
        (format->flags & SVL_FORMAT_BINARY || svl_text_is_utf8 (input)))
      try_format (format, input);
  }
  return 0;
}
