#include "scenes/world.h"

static void
copy_weight (const SvlWorld *world, SvlWeight *copy, const SvlWeight *weight)
{
  svl_weight_set (copy, NULL, weight->bytes, weight->source);
  for (guint i = 0; weight->on && i < weight->on->len; i++) {
    const SvlPlatformWeight *on = &g_array_index (weight->on, SvlPlatformWeight, i);

    svl_weight_set (copy, svl_world_find_platform (world, on->platform->name), on->bytes,
                    on->source);
  }
}

static void
copy_platform (SvlWorld *world, const SvlPlatform *platform)
{
  SvlPlatform *copy = svl_world_add_platform (world, platform->name);

  copy->budget = platform->budget;
  copy->read_speed = platform->read_speed;
  copy->comment = g_strdup (platform->comment);
}

static void
copy_asset (SvlWorld *world, const SvlAsset *asset)
{
  SvlAsset *copy = svl_world_add_asset (world, asset->id, 0);

  copy_weight (world, &copy->weight, &asset->weight);
  copy->kind = asset->kind;
  copy->comment = g_strdup (asset->comment);
}

static void
copy_scene (SvlWorld *world, const SvlScene *scene)
{
  SvlScene *copy = svl_world_add_scene (world, scene->id, 0);

  copy_weight (world, &copy->weight, &scene->weight);
  copy->line = scene->line;
  copy->pinned = scene->pinned;
  copy->load_ms = scene->load_ms;
  copy->longest_step_ms = scene->longest_step_ms;
  copy->comment = g_strdup (scene->comment);
  for (guint i = 0; i < scene->assets->len; i++)
    svl_scene_use_asset (copy, svl_world_get_asset (world, svl_scene_get_asset (scene, i)->index));
}

static void
copy_doors (SvlWorld *world, const SvlScene *scene)
{
  SvlScene *copy = svl_world_get_scene (world, scene->index);

  for (guint i = 0; i < scene->doors->len; i++) {
    const SvlDoor *door = svl_scene_get_door (scene, i);

    svl_scene_set_door (copy, svl_world_get_scene (world, door->target->index), door->flags);
  }
  for (guint i = 0; i < scene->removed_doors->len; i++) {
    const SvlScene *target = g_ptr_array_index (scene->removed_doors, i);

    g_ptr_array_add (copy->removed_doors, svl_world_get_scene (world, target->index));
  }
}

SvlWorld *
svl_world_copy (const SvlWorld *world)
{
  SvlWorld *copy = svl_world_new ();

  copy->comment = g_strdup (world->comment);
  copy->cache = world->cache;
  copy->cache.comment = g_strdup (world->cache.comment);
  g_array_append_vals (copy->problems, world->problems->data, world->problems->len);
  for (guint i = 0; i < world->exclusions->len; i++)
    g_ptr_array_add (copy->exclusions, g_strdup (world->exclusions->pdata[i]));
  for (guint i = 0; i < world->platforms->len; i++)
    copy_platform (copy, svl_world_get_platform (world, i));
  for (guint i = 0; i < world->assets->len; i++)
    copy_asset (copy, svl_world_get_asset (world, i));
  for (guint i = 0; i < world->scenes->len; i++)
    copy_scene (copy, svl_world_get_scene (world, i));
  for (guint i = 0; i < world->scenes->len; i++)
    copy_doors (copy, svl_world_get_scene (world, i));
  return copy;
}
