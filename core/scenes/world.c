#include "scenes/world.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/spelling.h"

const char *const svl_weight_source_names[] = { "typed", "estimated", "measured", NULL };
const char *const svl_order_names[] = { "keep-current", "evict-first", "load-first", NULL };
const char *const svl_asset_kind_names[] = { "other", "texture", "audio", "mesh", NULL };

static SvlPlatformWeight *
find_platform_weight (const SvlWeight *weight, const SvlPlatform *platform)
{
  for (guint i = 0; weight->on && i < weight->on->len; i++)
    if (g_array_index (weight->on, SvlPlatformWeight, i).platform == platform)
      return &g_array_index (weight->on, SvlPlatformWeight, i);
  return NULL;
}

SvlPlatformWeight
svl_weight_get (const SvlWeight *weight, const SvlPlatform *platform)
{
  const SvlPlatformWeight *found = find_platform_weight (weight, platform);

  return found ? *found : (SvlPlatformWeight){ NULL, weight->bytes, weight->source };
}

void
svl_weight_set (SvlWeight *weight,
                const SvlPlatform *platform,
                guint64 bytes,
                SvlWeightSource source)
{
  SvlPlatformWeight value = { platform, bytes, source };
  SvlPlatformWeight *found = find_platform_weight (weight, platform);

  if (!platform) {
    weight->bytes = bytes;
    weight->source = source;
  } else if (found) {
    *found = value;
  } else {
    if (!weight->on)
      weight->on = g_array_new (FALSE, FALSE, sizeof value);
    g_array_append_val (weight->on, value);
  }
}

void
svl_weight_unset (SvlWeight *weight, const SvlPlatform *platform)
{
  const SvlPlatformWeight *found = find_platform_weight (weight, platform);

  if (found)
    g_array_remove_index (weight->on, (guint) (found - (SvlPlatformWeight *) weight->on->data));
}

static void
free_platform (gpointer data)
{
  SvlPlatform *platform = data;

  g_free (platform->name);
  g_free (platform->comment);
  g_free (platform);
}

static void
free_asset (gpointer data)
{
  SvlAsset *asset = data;

  g_clear_pointer (&asset->weight.on, g_array_unref);
  g_free (asset->id);
  g_free (asset->comment);
  g_free (asset);
}

static void
free_scene (gpointer data)
{
  SvlScene *scene = data;

  g_clear_pointer (&scene->weight.on, g_array_unref);
  g_ptr_array_unref (scene->assets);
  g_hash_table_unref (scene->asset_set);
  g_array_unref (scene->doors);
  g_hash_table_unref (scene->door_places);
  g_ptr_array_unref (scene->removed_doors);
  g_free (scene->id);
  g_free (scene->comment);
  g_free (scene);
}

static void
clear_world (gpointer data)
{
  SvlWorld *world = data;

  g_hash_table_unref (world->assets_by_id);
  g_hash_table_unref (world->scenes_by_id);
  g_ptr_array_unref (world->platforms);
  g_ptr_array_unref (world->assets);
  g_ptr_array_unref (world->scenes);
  g_ptr_array_unref (world->exclusions);
  g_array_unref (world->problems);
  g_ptr_array_unref (world->warnings);
  g_free (world->cache.comment);
  g_free (world->comment);
}

SvlWorld *
svl_world_new (void)
{
  SvlWorld *world = g_atomic_rc_box_new0 (SvlWorld);

  world->platforms = g_ptr_array_new_with_free_func (free_platform);
  world->assets = g_ptr_array_new_with_free_func (free_asset);
  world->scenes = g_ptr_array_new_with_free_func (free_scene);
  world->assets_by_id = g_hash_table_new (g_str_hash, g_str_equal);
  world->scenes_by_id = g_hash_table_new (g_str_hash, g_str_equal);
  world->exclusions = g_ptr_array_new_with_free_func (g_free);
  world->problems = g_array_new (FALSE, FALSE, sizeof (SvlProblemCount));
  world->warnings = g_ptr_array_new_with_free_func (g_free);
  return world;
}

SvlWorld *
svl_world_ref (SvlWorld *world)
{
  return g_atomic_rc_box_acquire (world);
}

void
svl_world_unref (SvlWorld *world)
{
  g_atomic_rc_box_release_full (world, clear_world);
}

SvlScene *
svl_world_find_scene (const SvlWorld *world, const char *id)
{
  g_return_val_if_fail (world && id, NULL);

  return g_hash_table_lookup (world->scenes_by_id, id);
}

SvlAsset *
svl_world_find_asset (const SvlWorld *world, const char *id)
{
  return g_hash_table_lookup (world->assets_by_id, id);
}

SvlPlatform *
svl_world_find_platform (const SvlWorld *world, const char *name)
{
  for (guint i = 0; i < world->platforms->len; i++)
    if (g_str_equal (svl_world_get_platform (world, i)->name, name))
      return svl_world_get_platform (world, i);
  return NULL;
}

SvlScene *
svl_world_require_scene (const SvlWorld *world, const char *id, GError **error)
{
  SvlScene *scene = svl_world_find_scene (world, id);
  SvlSpelling spelling = { id };

  if (scene)
    return scene;

  for (guint i = 0; i < world->scenes->len; i++)
    svl_spelling_consider (&spelling, svl_world_get_scene (world, i)->id);
  svl_spelling_fail (&spelling, error, _ ("There is no scene “%s”"), id);
  return NULL;
}

SvlAsset *
svl_world_require_asset (const SvlWorld *world, const char *id, GError **error)
{
  SvlAsset *asset = svl_world_find_asset (world, id);
  SvlSpelling spelling = { id };

  if (asset)
    return asset;

  for (guint i = 0; i < world->assets->len; i++)
    svl_spelling_consider (&spelling, svl_world_get_asset (world, i)->id);
  svl_spelling_fail (&spelling, error, _ ("There is no asset “%s”"), id);
  return NULL;
}

SvlPlatform *
svl_world_require_platform (const SvlWorld *world, const char *name, GError **error)
{
  SvlPlatform *platform = svl_world_find_platform (world, name);
  SvlSpelling spelling = { name };

  if (platform)
    return platform;

  for (guint i = 0; i < world->platforms->len; i++)
    svl_spelling_consider (&spelling, svl_world_get_platform (world, i)->name);
  svl_spelling_fail (&spelling, error, _ ("There is no platform “%s”"), name);
  return NULL;
}

gboolean
svl_world_choose_platform (const SvlWorld *world,
                           const char *name,
                           const SvlPlatform **platform,
                           GError **error)
{
  if (!name) {
    *platform = world->platforms->len > 0 ? svl_world_get_platform (world, 0) : NULL;
    return TRUE;
  }

  *platform = svl_world_require_platform (world, name, error);
  return *platform != NULL;
}

SvlScene *
svl_world_add_scene (SvlWorld *world, const char *id, guint64 bytes)
{
  SvlScene *scene;

  g_return_val_if_fail (world && id && !svl_world_find_scene (world, id), NULL);

  scene = g_new0 (SvlScene, 1);
  scene->id = g_strdup (id);
  scene->index = world->scenes->len;
  scene->weight.bytes = bytes;
  scene->load_ms = -1;
  scene->assets = g_ptr_array_new ();
  scene->asset_set = g_hash_table_new (NULL, NULL);
  scene->doors = g_array_new (FALSE, FALSE, sizeof (SvlDoor));
  scene->door_places = g_hash_table_new (NULL, NULL);
  scene->removed_doors = g_ptr_array_new ();
  g_ptr_array_add (world->scenes, scene);
  g_hash_table_insert (world->scenes_by_id, scene->id, scene);
  return scene;
}

SvlScene *
svl_world_declare_scene (SvlWorld *world, const char *id, guint line, GError **error)
{
  SvlScene *scene = svl_world_find_scene (world, id);

  if (scene) {
    svl_fail (error, SVL_ERROR_MALFORMED, _ ("There is already a scene “%s”, on line %u"), id,
              scene->line);
    return NULL;
  }

  scene = svl_world_add_scene (world, id, 0);
  scene->line = line;
  return scene;
}

SvlAsset *
svl_world_add_asset (SvlWorld *world, const char *id, guint64 bytes)
{
  SvlAsset *asset;

  g_return_val_if_fail (world && id && !svl_world_find_asset (world, id), NULL);

  asset = g_new0 (SvlAsset, 1);
  asset->id = g_strdup (id);
  asset->index = world->assets->len;
  asset->weight.bytes = bytes;
  g_ptr_array_add (world->assets, asset);
  g_hash_table_insert (world->assets_by_id, asset->id, asset);
  return asset;
}

SvlPlatform *
svl_world_add_platform (SvlWorld *world, const char *name)
{
  SvlPlatform *platform;

  g_return_val_if_fail (!svl_world_find_platform (world, name), NULL);

  platform = g_new0 (SvlPlatform, 1);
  platform->name = g_strdup (name);
  g_ptr_array_add (world->platforms, platform);
  return platform;
}

void
svl_world_remove_scene (SvlWorld *world, SvlScene *scene)
{
  for (guint i = 0; i < world->scenes->len; i++) {
    SvlScene *other = svl_world_get_scene (world, i);

    svl_scene_remove_door (other, scene);
    g_ptr_array_remove (other->removed_doors, scene);
    if (i > scene->index)
      other->index--;
  }
  g_hash_table_remove (world->scenes_by_id, scene->id);
  g_ptr_array_remove_index (world->scenes, scene->index);
}

void
svl_world_remove_platform (SvlWorld *world, SvlPlatform *platform)
{
  for (guint i = 0; i < world->scenes->len; i++)
    svl_weight_unset (&svl_world_get_scene (world, i)->weight, platform);
  for (guint i = 0; i < world->assets->len; i++)
    svl_weight_unset (&svl_world_get_asset (world, i)->weight, platform);
  g_ptr_array_remove (world->platforms, platform);
}

void
svl_scene_drop_assets (SvlScene *scene, SvlAssetTest test, gconstpointer data)
{
  guint kept = 0;

  for (guint i = 0; i < scene->assets->len; i++) {
    SvlAsset *asset = svl_scene_get_asset (scene, i);

    if (test (asset, data))
      g_hash_table_remove (scene->asset_set, asset);
    else
      scene->assets->pdata[kept++] = asset;
  }
  g_ptr_array_set_size (scene->assets, (int) kept);
}

void
svl_world_remove_unused_assets (SvlWorld *world, SvlAssetTest test, gconstpointer data)
{
  gsize n_assets;
  g_autofree gpointer *assets = g_ptr_array_steal (world->assets, &n_assets);
  g_autofree gboolean *used = g_new0 (gboolean, n_assets);

  for (guint i = 0; i < world->scenes->len; i++)
    for (guint k = 0; k < svl_world_get_scene (world, i)->assets->len; k++)
      used[svl_scene_get_asset (svl_world_get_scene (world, i), k)->index] = TRUE;

  for (gsize i = 0; i < n_assets; i++) {
    SvlAsset *asset = assets[i];

    if (!used[i] && test (asset, data)) {
      g_hash_table_remove (world->assets_by_id, asset->id);
      free_asset (asset);
    } else {
      asset->index = world->assets->len;
      g_ptr_array_add (world->assets, asset);
    }
  }
}

void
svl_world_rename_scene (SvlWorld *world, SvlScene *scene, const char *id)
{
  g_return_if_fail (!svl_world_find_scene (world, id));

  g_hash_table_remove (world->scenes_by_id, scene->id);
  g_free (scene->id);
  scene->id = g_strdup (id);
  g_hash_table_insert (world->scenes_by_id, scene->id, scene);
}
