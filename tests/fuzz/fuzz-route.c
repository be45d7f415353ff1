#include "base/text-file.h"
#include "fuzz.h"
#include "support/worlds.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (SvlWorld) world = test_make_world (4, 1);
  g_autofree char *text = svl_text_file_decode (fuzz_text (data, size), NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) route = text ? svl_route_parse (text, "route", world, &error) : NULL;

  g_assert_true (!text || !route != !error);
  for (guint i = 0; route && i < route->len; i++)
    g_assert_true (svl_route_get_stop (route, i)->scene < 4 &&
                   svl_route_get_stop (route, i)->stay_ms >= 0);
  return 0;
}
