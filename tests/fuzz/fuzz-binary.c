/* Each input is read as it is, and then with checksums that match it. */

#include "formats/parser.h"
#include "fuzz.h"
#include "persist/binary-input.h"
#include "support/binary.h"

#define MAX_SIZE ((guint64) 1 << 20)

static void
inspect (SvlText bytes)
{
  g_autoptr (SvlBinarySave) save = test_decode (bytes, NULL);
  g_autoptr (SvlDocument) document = NULL;
  g_autoptr (SvlBinarySave) remade = NULL;

  if (save)
    document = svl_parse (svl_buffer_get_text (&save->decoded.text), NULL);
  if (!document || svl_document_get_damage (document))
    return;

  g_free (svl_binary_save_dup_own_bytes (save, document));
  g_free (svl_binary_save_describe_losses (save, document));
  remade = svl_binary_save_remake (save, document, SVL_LAYOUT_COMPACT, NULL, NULL);
  g_assert_nonnull (remade);
  g_assert_false (remade->decoded.is_damaged);
}

static void
load (SvlText bytes)
{
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (SvlEntry));
  g_auto (SvlBuffer) content = { 0 };
  g_autoptr (SvlInput) input = NULL;

  svl_buffer_append (&content, bytes, NULL);
  input = svl_binary_input_new (&content, MAX_SIZE, NULL);
  if (input && svl_input_finish (input, NULL))
    g_array_append_val (stack, input->root);

  while (stack->len > 0) {
    SvlEntry *parent = &g_array_index (stack, SvlEntry, stack->len - 1);
    SvlEntry child, found;
    float numbers[4];

    if (!svl_entry_next (parent, &child)) {
      svl_entry_find (parent, "name", &found);
      g_array_set_size (stack, stack->len - 1);
      continue;
    }

    if (svl_entry_is_packed (&child))
      child.backend->read_numbers (&child, SVL_TYPE_FLOAT, numbers, G_N_ELEMENTS (numbers));
    svl_entry_find (parent, child.name.data, &found);
    svl_scalar_to_type (&child.value, SVL_TYPE_FLOAT, numbers);
    g_array_append_val (stack, child);
  }
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GByteArray) file = g_byte_array_append (g_byte_array_new (), data, (guint) size);

  svl_looks_binary (test_text_of_array (file));
  inspect (test_text_of_array (file));
  test_reseal (file);
  inspect (test_text_of_array (file));
  load (test_text_of_array (file));
  return 0;
}
