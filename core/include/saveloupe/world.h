#pragma once

#include <saveloupe/macros.h>

G_BEGIN_DECLS

/**
 * SvlWorld:
 *
 * What a #SvlSceneManager knows of a game: its scenes, their weights in memory, the assets that
 * they share, the doors between them, and each platform's budget. Read it from a world file, or
 * build it in code.
 */
typedef struct _SvlWorld SvlWorld;

/**
 * SvlScene:
 *
 * A part of the game that is loaded as a whole. It belongs to its world.
 */
typedef struct _SvlScene SvlScene;

/**
 * SvlAsset:
 *
 * Data that scenes can share, and that is in memory once however many use it. It belongs to its
 * world.
 */
typedef struct _SvlAsset SvlAsset;

/**
 * svl_world_new:
 *
 * Returns: (transfer full): a world without scenes
 */
SVL_API SvlWorld *svl_world_new (void);

/**
 * svl_world_new_from_file:
 * @path: a world file
 * @error: gives the file, the line and the cause
 *
 * Returns: (transfer full) (nullable): the world, or %NULL on failure
 */
SVL_API SvlWorld *svl_world_new_from_file (const char *path, GError **error);

/**
 * svl_world_new_from_data:
 * @data: (array length=length): the content of a world file
 * @length: its size in bytes
 * @name: what messages call it
 * @error: gives @name, the line and the cause
 *
 * Returns: (transfer full) (nullable): the world, or %NULL on failure
 */
SVL_API SvlWorld *svl_world_new_from_data (const char *data,
                                           gsize length,
                                           const char *name,
                                           GError **error);

/**
 * svl_world_ref:
 * @world: a world
 *
 * Returns: (transfer full): @world, with one more reference
 */
SVL_API SvlWorld *svl_world_ref (SvlWorld *world);

/**
 * svl_world_unref:
 * @world: (transfer full): a world
 *
 * Drops a reference. The last one frees the world, with its scenes and assets.
 */
SVL_API void svl_world_unref (SvlWorld *world);

/**
 * svl_world_add_scene:
 * @world: a world
 * @id: a name that no other scene has
 * @bytes: its own weight, without the assets that it uses
 *
 * Returns: (transfer none): the new scene
 */
SVL_API SvlScene *svl_world_add_scene (SvlWorld *world, const char *id, guint64 bytes);

/**
 * svl_world_add_asset:
 * @world: a world
 * @id: a name that no other asset has
 * @bytes: its weight
 *
 * Returns: (transfer none): the new asset
 */
SVL_API SvlAsset *svl_world_add_asset (SvlWorld *world, const char *id, guint64 bytes);

/**
 * svl_world_find_scene:
 * @world: a world
 * @id: a scene's id
 *
 * Returns: (transfer none) (nullable): the scene, or %NULL if there is none
 */
SVL_API SvlScene *svl_world_find_scene (const SvlWorld *world, const char *id);

/**
 * svl_scene_set_pinned:
 * @scene: a scene
 * @pinned: whether it is loaded from the start, always enabled and never evicted
 *
 * Pins a common scene, such as the one that holds the player and the interface.
 */
SVL_API void svl_scene_set_pinned (SvlScene *scene, gboolean pinned);

/**
 * svl_scene_use_asset:
 * @scene: a scene
 * @asset: an asset of the same world
 *
 * Says that @scene needs @asset in memory. Saying so twice changes nothing.
 */
SVL_API void svl_scene_use_asset (SvlScene *scene, SvlAsset *asset);

/**
 * svl_scene_add_neighbour:
 * @scene: a scene
 * @neighbour: a scene of the same world
 *
 * Adds a one-way door from @scene to @neighbour, unless there is one.
 */
SVL_API void svl_scene_add_neighbour (SvlScene *scene, SvlScene *neighbour);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlWorld, svl_world_unref)

G_END_DECLS
