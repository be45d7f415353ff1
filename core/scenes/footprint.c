#include "scenes/footprint.h"

void
svl_footprint_init (SvlFootprint *footprint, const SvlWorld *world, const SvlPlatform *platform)
{
  *footprint = (SvlFootprint){
    .scene_bytes = g_new (guint64, world->scenes->len),
    .asset_bytes = g_new (guint64, world->assets->len),
    .users = g_new0 (guint, world->assets->len),
  };

  for (guint i = 0; i < world->scenes->len; i++)
    footprint->scene_bytes[i] =
      svl_weight_get (&svl_world_get_scene (world, i)->weight, platform).bytes;
  for (guint i = 0; i < world->assets->len; i++)
    footprint->asset_bytes[i] =
      svl_weight_get (&svl_world_get_asset (world, i)->weight, platform).bytes;
}

void
svl_footprint_clear (SvlFootprint *footprint)
{
  g_clear_pointer (&footprint->scene_bytes, g_free);
  g_clear_pointer (&footprint->asset_bytes, g_free);
  g_clear_pointer (&footprint->users, g_free);
}

guint64
svl_footprint_add (SvlFootprint *footprint, const SvlScene *scene)
{
  guint64 added = footprint->scene_bytes[scene->index];

  for (guint i = 0; i < scene->assets->len; i++) {
    guint asset = svl_scene_get_asset (scene, i)->index;

    if (footprint->users[asset]++ == 0)
      added += footprint->asset_bytes[asset];
  }
  footprint->bytes += added;
  return added;
}

guint64
svl_footprint_remove (SvlFootprint *footprint, const SvlScene *scene)
{
  guint64 freed = footprint->scene_bytes[scene->index];

  for (guint i = 0; i < scene->assets->len; i++) {
    guint asset = svl_scene_get_asset (scene, i)->index;

    if (--footprint->users[asset] == 0)
      freed += footprint->asset_bytes[asset];
  }
  footprint->bytes -= freed;
  return freed;
}

static guint64
measure (const SvlFootprint *footprint, const SvlScene *scene, guint most_users)
{
  guint64 bytes = footprint->scene_bytes[scene->index];

  for (guint i = 0; i < scene->assets->len; i++) {
    guint asset = svl_scene_get_asset (scene, i)->index;

    if (footprint->users[asset] <= most_users)
      bytes += footprint->asset_bytes[asset];
  }
  return bytes;
}

guint64
svl_footprint_measure (const SvlFootprint *footprint, const SvlScene *scene)
{
  return measure (footprint, scene, G_MAXUINT);
}

guint64
svl_footprint_measure_extra (const SvlFootprint *footprint, const SvlScene *scene)
{
  return measure (footprint, scene, 0);
}

guint64
svl_footprint_measure_exclusive (const SvlFootprint *footprint, const SvlScene *scene)
{
  return measure (footprint, scene, 1);
}
