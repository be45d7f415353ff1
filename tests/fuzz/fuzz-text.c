/* XML and JSON: parses the input, reads every node, and edits one. The first line serves as a
 * path, and as the new text. */

#include "fuzz.h"

#include "formats/parser.h"
#include "inspect/browse/label.h"
#include "inspect/browse/sections.h"
#include "inspect/edit/draft.h"
#include "inspect/paths/path-find.h"

#define MOST_NODES 200

static void
read_nodes (const SvlDocument *document)
{
  for (SvlNode node = 0; node < MIN (svl_document_get_node_limit (document), MOST_NODES); node++) {
    g_autofree char *value = svl_node_dup_value (document, node);
    g_autofree char *label = svl_label_dup_text (document, svl_node_find_label (document, node));
    g_autofree char *path = svl_node_dup_path (document, node);

    g_assert_cmpuint (svl_document_find_first (document, path), ==, node);
  }
  g_ptr_array_unref (svl_document_find_sections (document));
}

/* Whatever is accepted must leave the text whole. */
static void
edit_node (SvlDocument *document, SvlNode node, SvlText text)
{
  g_autoptr (SvlEdit) edit = svl_edit_new (document);
  g_autoptr (SvlDocument) edited = NULL;
  g_autoptr (SvlDocument) parsed = NULL;
  g_autoptr (GBytes) bytes = NULL;

  svl_edit_duplicate (edit, node, NULL);
  svl_edit_set_value (edit, node, text, SVL_SET_FORCE, NULL);
  svl_edit_prepend (edit, node, text, NULL);
  svl_edit_insert_after (edit, node, text, NULL);
  svl_edit_remove (edit, node + 1, NULL);
  svl_edit_replace (edit, node + 2, text, NULL);
  edited = svl_edit_commit (edit);

  bytes = svl_document_dup_text (edited);
  parsed = svl_parse (svl_text_of_bytes (bytes), NULL);
  g_assert_cmpuint (g_bytes_get_size (bytes), ==, svl_document_get_size (edited));
  g_assert_nonnull (parsed);
  g_assert_null (svl_document_get_damage (parsed));
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  SvlText input = fuzz_text (data, size);
  const char *newline = size > 0 ? memchr (data, '\n', size) : NULL;
  g_autoptr (SvlDocument) document = NULL;
  g_autofree char *first_line = NULL;

  if (!newline || !svl_edit_check_text (input, NULL))
    return 0;

  first_line = g_strndup (input.data, (gsize) (newline - input.data));
  document = svl_parse (svl_text_between (newline + 1, input.data + size), NULL);
  if (!document)
    return 0;

  read_nodes (document);
  svl_document_find_nearest (document, first_line);
  svl_document_find_first (document, first_line);
  if (!svl_document_get_damage (document))
    edit_node (document, (SvlNode) (size % svl_document_get_node_limit (document)),
               svl_text (first_line));
  return 0;
}
