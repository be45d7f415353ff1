/* A page that lists a scene's advice or its problems. Emits "file-chosen" with the id of the file
 * that a row is about. */

#pragma once

#include <adwaita.h>

#include "inspect/projects/scene-assets.h"

#define SVL_TYPE_FINDINGS (svl_findings_get_type ())
G_DECLARE_FINAL_TYPE (SvlFindings, svl_findings, SVL, FINDINGS, AdwBin)

void svl_findings_show_advice (SvlFindings *self, const SvlSceneAssets *assets);
void svl_findings_show_problems (SvlFindings *self, const SvlSceneAssets *assets);
