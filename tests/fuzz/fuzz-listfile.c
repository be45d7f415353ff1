#include <saveloupe/listfile.h>

#include "fuzz.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlListfile) listfile = svl_listfile_parse ((const char *) data, size, "list", &error);
  const char *path = listfile ? svl_listfile_get_path (listfile, "1") : NULL;

  g_assert_true (listfile ? !error : g_utf8_validate (error->message, -1, NULL));
  if (path)
    g_assert_cmpstr (svl_listfile_get_path (listfile, svl_listfile_get_id (listfile, path)), ==,
                     path);
  return 0;
}
