/* What one scene of a world loads, or all of them: the model behind the window's assets pane.
 *
 * Sizes are the world's. A project, if there is one, adds the files behind them. */

#pragma once

#include "inspect/layout/weight-tree.h"
#include "inspect/projects/project.h"

#define SVL_NO_ENTRY G_MAXUINT

/* An asset, or what a scene weighs by itself. */
typedef struct {
  const char *id;
  const SvlAsset *asset; /* Exactly one of these two is set. */
  const SvlScene *scene;
  const SvlProjectFile *file; /* NULL if there is no project, or it has no such file. */
  guint64 bytes;
  SvlWeightSource source;
  guint n_scenes; /* Of the whole world, that load it. */
} SvlAssetEntry;

typedef struct {
  SvlWorld *world;
  SvlProject *project;   /* May be NULL. */
  const SvlScene *scene; /* NULL for all of them. */
  guint64 bytes;
  guint64 shared_bytes; /* What more than one scene loads. */

  GArray *entries;     /* SvlAssetEntry, the heaviest first. */
  SvlWeightTree *tree; /* The entries, grouped by kind. */
  GPtrArray *advice;   /* What of the project's concerns the scene, borrowed. */
  GPtrArray *problems;
} SvlSceneAssets;

/* @project, @scene and @platform may be NULL. */
SvlSceneAssets *svl_scene_assets_new (SvlWorld *world,
                                      SvlProject *project,
                                      const SvlScene *scene,
                                      const SvlPlatform *platform);
void svl_scene_assets_free (SvlSceneAssets *assets);

/* NULL for SVL_NO_ENTRY. */
const SvlAssetEntry *svl_scene_assets_get (const SvlSceneAssets *assets, guint entry);

/* These give SVL_NO_ENTRY where there is none, as for a group. */
guint svl_scene_assets_find (const SvlSceneAssets *assets, const char *id);
guint svl_scene_assets_get_entry_of_item (guint32 item);
guint32 svl_scene_assets_get_item_of_entry (guint entry);

/* For a person. */
char *svl_scene_assets_dup_item_name (const SvlSceneAssets *assets, guint32 item);
const char *svl_asset_entry_get_kind_label (const SvlAssetEntry *entry);

/* The SvlProjectFile chain that leads to @entry from the scene, or else from the first that loads
 * it. Empty if no project tells. */
GPtrArray *svl_scene_assets_dup_chain (const SvlSceneAssets *assets, const SvlAssetEntry *entry);

/* A file with @problem that the scene loads, or NULL. */
const SvlProjectFile *svl_scene_assets_locate_problem (const SvlSceneAssets *assets,
                                                       const SvlProblem *problem);

/* Each SvlScene that loads @entry, but for the one that is shown. */
GPtrArray *svl_scene_assets_dup_sharers (const SvlSceneAssets *assets, const SvlAssetEntry *entry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlSceneAssets, svl_scene_assets_free)
