#include "base/text-file.h"
#include "fuzz.h"
#include "inspect/travel/outcome.h"
#include "inspect/travel/world-open.h"
#include "inspect/travel/world-writer.h"

/* A world that is read, from XML or CSV, can be simulated, and saved in a form that reads back. */
int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *text = svl_text_file_decode (fuzz_text (data, size), NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlWorld) world = text ? svl_world_parse (text, "world", NULL, &error) : NULL;
  g_autoptr (SvlWorld) reread = NULL;
  g_autoptr (GArray) route = NULL;
  g_autofree char *xml = NULL;
  SvlTravelOptions options = { .policy = (guint) size % SVL_N_POLICIES,
                               .order = size % 3,
                               .preload = size % 2 == 1 };

  svl_file_looks_like_world ("world", fuzz_text (data, size));
  g_assert_true (!text || !world != !error);
  if (!world)
    return 0;

  svl_world_choose_platform (world, NULL, &options.platform, NULL);
  route = svl_route_new_walk (world, 20, 1);
  svl_outcome_unref (svl_outcome_new (world, route, &options, NULL, NULL));

  xml = svl_world_to_xml (world);
  reread = svl_world_parse_xml (xml, "saved", &error);
  g_assert_no_error (error);
  g_assert_cmpuint (reread->scenes->len, ==, world->scenes->len);
  return 0;
}
