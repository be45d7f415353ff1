#pragma once

#include "assets/thumbnail.h"
#include "widgets/table.h"

/* What the table shows. Its rows are the entries of @assets. */
typedef struct {
  SvlSceneAssets *assets;
  SvlThumbnails *thumbnails;
} SvlAssetSource;

/* Gives @table its columns, over @source, which must outlive its rows. */
void svl_asset_table_set_up (SvlTable *table, SvlAssetSource *source);
