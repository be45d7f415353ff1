#include "inspect/projects/scene-assets.h"

#include <glib/gi18n-lib.h>

#include "scenes/footprint.h"

/* The tree has its root, then a group for each SvlAssetKind and one for scenes, then the entries.
 */
enum {
  SCENES_GROUP = SVL_ASSET_MESH + 1,
  N_GROUPS,
  FIRST_ENTRY_ITEM = 1 + N_GROUPS
};

static const struct {
  const char *one;
  const char *many;
} group_labels[N_GROUPS] = {
  [SVL_ASSET_OTHER] = { N_ ("Other"), N_ ("Other Files") },
  [SVL_ASSET_TEXTURE] = { N_ ("Texture"), N_ ("Textures") },
  [SVL_ASSET_AUDIO] = { N_ ("Sound"), N_ ("Sounds") },
  [SVL_ASSET_MESH] = { N_ ("Mesh"), N_ ("Meshes") },
  [SCENES_GROUP] = { N_ ("Scene"), N_ ("Scenes") },
};

static guint
get_group (const SvlAssetEntry *entry)
{
  return entry->asset ? entry->asset->kind : SCENES_GROUP;
}

static void
add_entry (SvlSceneAssets *assets, SvlAssetEntry entry, const SvlPlatform *platform)
{
  SvlPlatformWeight weight =
    svl_weight_get (entry.asset ? &entry.asset->weight : &entry.scene->weight, platform);

  entry.id = entry.asset ? entry.asset->id : entry.scene->id;
  entry.file = assets->project ? svl_project_find_file (assets->project, entry.id) : NULL;
  entry.bytes = weight.bytes;
  entry.source = weight.source;

  assets->bytes += entry.bytes;
  assets->shared_bytes += entry.n_scenes > 1 ? entry.bytes : 0;
  g_array_append_val (assets->entries, entry);
}

static void
add_entries (SvlSceneAssets *assets, const SvlPlatform *platform)
{
  const SvlWorld *world = assets->world;
  const GPtrArray *used = assets->scene ? assets->scene->assets : world->assets;
  g_auto (SvlFootprint) all = { 0 };

  svl_footprint_init (&all, world, platform);
  for (guint i = 0; i < world->scenes->len; i++) {
    const SvlScene *scene = svl_world_get_scene (world, i);

    svl_footprint_add (&all, scene);
    if (!assets->scene || scene == assets->scene)
      add_entry (assets, (SvlAssetEntry){ .scene = scene, .n_scenes = 1 }, platform);
  }

  for (guint i = 0; i < used->len; i++) {
    const SvlAsset *asset = used->pdata[i];

    if (all.users[asset->index] > 0)
      add_entry (assets, (SvlAssetEntry){ .asset = asset, .n_scenes = all.users[asset->index] },
                 platform);
  }
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const SvlAssetEntry *first = a;
  const SvlAssetEntry *second = b;

  return (first->bytes < second->bytes) - (first->bytes > second->bytes);
}

static SvlWeightTree *
build_tree (const SvlSceneAssets *assets)
{
  guint32 n_items = FIRST_ENTRY_ITEM + assets->entries->len;
  g_autofree SvlWeightItem *items = g_new0 (SvlWeightItem, n_items);

  items[0].parent = SVL_NO_ITEM;
  for (guint i = 0; i < assets->entries->len; i++) {
    const SvlAssetEntry *entry = svl_scene_assets_get (assets, i);

    items[FIRST_ENTRY_ITEM + i] = (SvlWeightItem){ 1 + get_group (entry), entry->bytes };
  }
  return svl_weight_tree_new (items, n_items);
}

/* NULL if all are shown, or the project does not have the one that is. */
static const SvlProjectScene *
find_project_scene (const SvlSceneAssets *assets)
{
  return assets->project && assets->scene
           ? svl_project_find_scene (assets->project, assets->scene->id)
           : NULL;
}

const SvlProjectFile *
svl_scene_assets_locate_problem (const SvlSceneAssets *assets, const SvlProblem *problem)
{
  const SvlProjectScene *scene = find_project_scene (assets);

  for (guint i = 0; i < problem->files->len; i++)
    if (!scene || svl_project_scene_loads (scene, problem->files->pdata[i]))
      return problem->files->pdata[i];
  return NULL;
}

static void
add_findings (SvlSceneAssets *assets)
{
  const SvlProjectScene *scene = find_project_scene (assets);
  const SvlProject *project = assets->project;

  if (!project || (assets->scene && !scene))
    return;

  for (guint i = 0; i < project->advice->len; i++) {
    SvlAssetAdvice *advice = project->advice->pdata[i];

    if (!scene || svl_project_scene_loads (scene, advice->file))
      g_ptr_array_add (assets->advice, advice);
  }
  for (guint i = 0; i < project->problems->len; i++)
    if (!scene || svl_scene_assets_locate_problem (assets, project->problems->pdata[i]))
      g_ptr_array_add (assets->problems, project->problems->pdata[i]);
}

SvlSceneAssets *
svl_scene_assets_new (SvlWorld *world,
                      SvlProject *project,
                      const SvlScene *scene,
                      const SvlPlatform *platform)
{
  SvlSceneAssets *assets = g_new0 (SvlSceneAssets, 1);

  assets->world = svl_world_ref (world);
  assets->project = project ? svl_project_ref (project) : NULL;
  assets->scene = scene;
  assets->entries = g_array_new (FALSE, FALSE, sizeof (SvlAssetEntry));
  assets->advice = g_ptr_array_new ();
  assets->problems = g_ptr_array_new ();

  add_entries (assets, platform);
  g_array_sort (assets->entries, compare_entries);
  assets->tree = build_tree (assets);
  add_findings (assets);
  return assets;
}

void
svl_scene_assets_free (SvlSceneAssets *assets)
{
  g_ptr_array_unref (assets->problems);
  g_ptr_array_unref (assets->advice);
  svl_weight_tree_unref (assets->tree);
  g_array_unref (assets->entries);
  g_clear_pointer (&assets->project, svl_project_unref);
  svl_world_unref (assets->world);
  g_free (assets);
}

const SvlAssetEntry *
svl_scene_assets_get (const SvlSceneAssets *assets, guint entry)
{
  return entry < assets->entries->len ? &g_array_index (assets->entries, SvlAssetEntry, entry)
                                      : NULL;
}

guint
svl_scene_assets_find (const SvlSceneAssets *assets, const char *id)
{
  for (guint i = 0; i < assets->entries->len; i++)
    if (g_str_equal (svl_scene_assets_get (assets, i)->id, id))
      return i;
  return SVL_NO_ENTRY;
}

guint
svl_scene_assets_get_entry_of_item (guint32 item)
{
  return item == SVL_NO_ITEM || item < FIRST_ENTRY_ITEM ? SVL_NO_ENTRY : item - FIRST_ENTRY_ITEM;
}

guint32
svl_scene_assets_get_item_of_entry (guint entry)
{
  return entry == SVL_NO_ENTRY ? SVL_NO_ITEM : FIRST_ENTRY_ITEM + entry;
}

char *
svl_scene_assets_dup_item_name (const SvlSceneAssets *assets, guint32 item)
{
  if (item >= FIRST_ENTRY_ITEM)
    return g_path_get_basename (svl_scene_assets_get (assets, item - FIRST_ENTRY_ITEM)->id);
  return g_strdup (item > 0 ? _ (group_labels[item - 1].many) : _ ("Everything"));
}

const char *
svl_asset_entry_get_kind_label (const SvlAssetEntry *entry)
{
  return _ (group_labels[get_group (entry)].one);
}

GPtrArray *
svl_scene_assets_dup_chain (const SvlSceneAssets *assets, const SvlAssetEntry *entry)
{
  const SvlProjectScene *scene = find_project_scene (assets);

  if (!entry->asset || !entry->file || !entry->file->users)
    return g_ptr_array_new ();
  return svl_project_scene_dup_chain (scene ? scene : entry->file->users->pdata[0], entry->file);
}

GPtrArray *
svl_scene_assets_dup_sharers (const SvlSceneAssets *assets, const SvlAssetEntry *entry)
{
  GPtrArray *sharers = g_ptr_array_new ();

  for (guint i = 0; i < assets->world->scenes->len; i++) {
    SvlScene *scene = svl_world_get_scene (assets->world, i);

    if (scene != assets->scene &&
        (scene == entry->scene || g_hash_table_contains (scene->asset_set, entry->asset)))
      g_ptr_array_add (sharers, scene);
  }
  return sharers;
}
