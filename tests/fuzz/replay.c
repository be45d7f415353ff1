/* Stands in for libFuzzer: runs a target on each of its kept inputs, as one test each. */

#include "fuzz.h"

#include "support/scratch.h"

static void
replay (gconstpointer path)
{
  g_autoptr (GBytes) input = test_read_bytes (path);
  SvlText text = svl_text_of_bytes (input);

  g_assert_cmpint (LLVMFuzzerTestOneInput ((const uint8_t *) text.data, text.length), ==, 0);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir) inputs = NULL;

  test_init (&argc, &argv);
  inputs = g_dir_open (FUZZ_INPUTS, 0, &error);
  g_assert_no_error (error);

  for (const char *name; (name = g_dir_read_name (inputs));) {
    g_autofree char *test = g_strconcat ("/replay/", name, NULL);

    g_test_add_data_func_full (test, g_build_filename (FUZZ_INPUTS, name, NULL), replay, g_free);
  }
  return g_test_run ();
}
