#include "assets/asset-table.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "inspect/travel/explain.h"

#define THUMBNAIL_SIDE 32

enum {
  COLUMN_ASSET,
  COLUMN_SIZE,
  COLUMN_SCENES,
  COLUMN_KIND,
  COLUMN_SOURCE
};

static const SvlAssetEntry *
get_entry (const SvlAssetSource *source, guint row)
{
  return svl_scene_assets_get (source->assets, row);
}

static char *
dup_text (gpointer data, guint row, guint column)
{
  const SvlAssetEntry *entry = get_entry (data, row);

  switch (column) {
  case COLUMN_ASSET:
    return g_strdup (entry->id);
  case COLUMN_SIZE:
    return g_format_size (entry->bytes);
  case COLUMN_SCENES:
    return svl_format_count (entry->n_scenes);
  case COLUMN_KIND:
    return g_strdup (svl_asset_entry_get_kind_label (entry));
  default:
    return g_strdup (svl_describe_weight_source (entry->source));
  }
}

static double
get_number (gpointer data, guint row, guint column)
{
  return column == COLUMN_SIZE ? (double) get_entry (data, row)->bytes
                               : get_entry (data, row)->n_scenes;
}

static double
get_share (gpointer data, guint row, guint column)
{
  const SvlAssetSource *source = data;

  return (double) get_entry (source, row)->bytes / (double) MAX (source->assets->bytes, 1);
}

static GtkWidget *
create_picture (gpointer data)
{
  return g_object_new (SVL_TYPE_THUMBNAIL, "width-request", THUMBNAIL_SIDE, "height-request",
                       THUMBNAIL_SIDE, NULL);
}

static void
fill_picture (GtkWidget *picture, guint row, gpointer data)
{
  const SvlAssetSource *source = data;

  svl_thumbnail_show (SVL_THUMBNAIL (picture), source->thumbnails, source->assets,
                      get_entry (source, row));
}

void
svl_asset_table_set_up (SvlTable *table, SvlAssetSource *source)
{
  static const SvlTableSource callbacks = { dup_text, get_number, get_share,
                                            .create_picture = create_picture,
                                            .fill_picture = fill_picture };

  svl_table_set_source (table, _ ("Assets"), &callbacks, source);
  svl_table_add_picture_column (table);
  svl_table_add_column (table, _ ("Asset"), 18, SVL_COLUMN_PATH | SVL_COLUMN_EXPAND);
  svl_table_add_column (table, _ ("Size"), 9, SVL_COLUMN_NUMBER | SVL_COLUMN_BAR);
  svl_table_add_column (table, _ ("Scenes"), 4, SVL_COLUMN_NUMBER);
  svl_table_add_column (table, _ ("Kind"), 7, SVL_COLUMN_TEXT);
  svl_table_add_column (table, _ ("Source"), 9, SVL_COLUMN_TEXT);
  svl_table_sort (table, COLUMN_SIZE, TRUE);
}
