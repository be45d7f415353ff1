/* A square picture of an asset: its image, or else an icon for its kind. */

#pragma once

#include "assets/thumbnails.h"
#include "inspect/projects/scene-assets.h"

#define SVL_TYPE_THUMBNAIL (svl_thumbnail_get_type ())
G_DECLARE_FINAL_TYPE (SvlThumbnail, svl_thumbnail, SVL, THUMBNAIL, GtkWidget)

/* Shows @entry of @assets. @thumbnails is the same on every call. */
void svl_thumbnail_show (SvlThumbnail *self,
                         SvlThumbnails *thumbnails,
                         const SvlSceneAssets *assets,
                         const SvlAssetEntry *entry);

/* NULL while it shows an icon. */
GdkTexture *svl_thumbnail_get_texture (SvlThumbnail *self);
