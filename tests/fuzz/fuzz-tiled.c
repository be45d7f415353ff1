#include "base/text-file.h"
#include "fuzz.h"
#include "inspect/projects/tiled/tiled-file.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *text = svl_text_file_decode (fuzz_text (data, size), NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlTiledFile) file = text ? svl_tiled_file_parse (text, "input", &error) : NULL;

  g_assert_true (!text || !file != !error);
  return 0;
}
