/* One asset: its picture, why the scene loads it, and who else does. Its links emit "scene-chosen"
 * and "file-chosen", each with an id. */

#pragma once

#include "assets/thumbnail.h"

#define SVL_TYPE_ASSET_DETAILS (svl_asset_details_get_type ())
G_DECLARE_FINAL_TYPE (SvlAssetDetails, svl_asset_details, SVL, ASSET_DETAILS, GtkBox)

void svl_asset_details_show (SvlAssetDetails *self,
                             SvlThumbnails *thumbnails,
                             const SvlSceneAssets *assets,
                             const SvlAssetEntry *entry);
