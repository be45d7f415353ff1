#include "inspect/travel/world-open.h"

#include "base/text-file.h"
#include "inspect/travel/world-csv.h"
#include "scenes/world-xml.h"

SvlWorld *
svl_world_parse (const char *text, const char *name, SvlWorldOrigin *origin, GError **error)
{
  gboolean is_xml = svl_text_has_prefix (svl_text_strip (svl_text (text)), "<");

  if (origin)
    *origin = is_xml ? SVL_WORLD_FROM_FILE : SVL_WORLD_FROM_CSV;
  return is_xml ? svl_world_parse_xml (text, name, error) : svl_world_parse_csv (text, name, error);
}

SvlWorld *
svl_world_open (const char *path,
                const SvlProgress *progress,
                SvlWorldOrigin *origin,
                GError **error)
{
  g_autofree char *text = svl_text_file_read (path, error);

  if (!text || !svl_progress_update (progress, 0.5, error))
    return NULL;
  return svl_world_parse (text, path, origin, error);
}
