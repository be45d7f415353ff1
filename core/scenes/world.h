/* The world model, as the tools see it.
 *
 * Read any member. Set plain values directly, but change ids, lists and doors only through the
 * functions, which keep ids unique, each @index in step with its list, and no pointer dangling.
 * A world that several owners or threads share is not changed: edit a copy. */

#pragma once

#include <saveloupe/scenes.h>

#define SVL_WORLD_VERSION 1
#define SVL_NO_SCENE G_MAXUINT
#define SVL_DEFAULT_READ_SPEED ((guint64) 100 * 1000 * 1000)

/* Where a figure comes from. An import refreshes estimates, and leaves the other two alone. */
typedef enum {
  SVL_WEIGHT_TYPED,
  SVL_WEIGHT_ESTIMATED,
  SVL_WEIGHT_MEASURED,
} SvlWeightSource;

typedef enum {
  SVL_ASSET_OTHER,
  SVL_ASSET_TEXTURE,
  SVL_ASSET_AUDIO,
  SVL_ASSET_MESH,
} SvlAssetKind;

/* A door without flags is a person's. */
typedef enum {
  SVL_DOOR_IMPORTED = 1 << 0, /* An importer found it, and drops it when it is gone. */
  SVL_DOOR_WEAK = 1 << 1,     /* It is a guess. */
} SvlDoorFlags;

typedef struct {
  char *name;
  guint64 budget;     /* 0 if it has none. */
  guint64 read_speed; /* Bytes a second, or 0 for the default. */
  char *comment;      /* What the file says just before it, or NULL. */
} SvlPlatform;

typedef struct {
  const SvlPlatform *platform;
  guint64 bytes;
  SvlWeightSource source;
} SvlPlatformWeight;

typedef struct {
  guint64 bytes;
  SvlWeightSource source;
  GArray *on; /* SvlPlatformWeight, where a platform differs; NULL until one does. */
} SvlWeight;

struct _SvlAsset {
  char *id;
  guint index;
  SvlAssetKind kind;
  SvlWeight weight;
  char *comment;
};

typedef struct {
  SvlScene *target;
  SvlDoorFlags flags;
} SvlDoor;

struct _SvlScene {
  char *id;
  guint index;
  guint line;       /* In the file that it was read from, or 0. */
  SvlWeight weight; /* Its own, without its assets. */
  gboolean pinned;
  double load_ms;           /* Negative if it is not known. */
  double longest_step_ms;   /* 0 if it is not known. */
  GPtrArray *assets;        /* SvlAsset, each once. */
  GHashTable *asset_set;    /* The same, to look up. */
  GArray *doors;            /* SvlDoor, each target once. */
  GHashTable *door_places;  /* From each target to the place of its door. */
  GPtrArray *removed_doors; /* The SvlScene behind each imported door that a person took out. */
  char *comment;
};

typedef struct {
  const char *kind; /* Interned. */
  guint count;
} SvlProblemCount;

/* How a game is to run its cache of scenes. All zeros is the default, which a file leaves out. */
typedef struct {
  SvlEvictionPolicy policy;
  SvlEvictionOrder order;
  gboolean preload;
  char *comment;
} SvlCacheSettings;

struct _SvlWorld {
  GPtrArray *platforms; /* SvlPlatform */
  GPtrArray *assets;    /* SvlAsset */
  GPtrArray *scenes;    /* SvlScene */
  GHashTable *assets_by_id;
  GHashTable *scenes_by_id;
  GPtrArray *exclusions; /* Patterns of the scenes that an import leaves out. */
  GArray *problems;      /* An SvlProblemCount for each kind that the last import had. */
  GPtrArray *warnings;   /* Messages from reading it, each with its place. Not copied. */
  SvlCacheSettings cache;
  char *comment;
};

SvlWorld *svl_world_copy (const SvlWorld *world);

static inline SvlScene *
svl_world_get_scene (const SvlWorld *world, guint index)
{
  return g_ptr_array_index (world->scenes, index);
}

static inline SvlAsset *
svl_world_get_asset (const SvlWorld *world, guint index)
{
  return g_ptr_array_index (world->assets, index);
}

static inline SvlPlatform *
svl_world_get_platform (const SvlWorld *world, guint index)
{
  return g_ptr_array_index (world->platforms, index);
}

static inline SvlAsset *
svl_scene_get_asset (const SvlScene *scene, guint index)
{
  return g_ptr_array_index (scene->assets, index);
}

static inline SvlDoor *
svl_scene_get_door (const SvlScene *scene, guint index)
{
  return &g_array_index (scene->doors, SvlDoor, index);
}

/* The index of the scene with @id, or SVL_NO_SCENE. */
static inline guint
svl_world_find_index (const SvlWorld *world, const char *id)
{
  const SvlScene *scene = svl_world_find_scene (world, id);

  return scene ? scene->index : SVL_NO_SCENE;
}

/* These return NULL if there is none. */
SvlAsset *svl_world_find_asset (const SvlWorld *world, const char *id);
SvlPlatform *svl_world_find_platform (const SvlWorld *world, const char *name);
SvlDoor *svl_scene_find_door (const SvlScene *scene, const SvlScene *target);

/* The same, but with an error that suggests the likely name. */
SvlScene *svl_world_require_scene (const SvlWorld *world, const char *id, GError **error);
SvlAsset *svl_world_require_asset (const SvlWorld *world, const char *id, GError **error);
SvlPlatform *svl_world_require_platform (const SvlWorld *world, const char *name, GError **error);

/* Sets @platform to the one called @name. A NULL @name is the first, or none if there is none. */
gboolean svl_world_choose_platform (const SvlWorld *world,
                                    const char *name,
                                    const SvlPlatform **platform,
                                    GError **error);

/* Adds a scene without weight that a file declares on @line. Fails if the id is taken. */
SvlScene *svl_world_declare_scene (SvlWorld *world, const char *id, guint line, GError **error);

/* No other platform may have @name. */
SvlPlatform *svl_world_add_platform (SvlWorld *world, const char *name);

/* Each of these frees it, with every door to it or weight on it. */
void svl_world_remove_scene (SvlWorld *world, SvlScene *scene);
void svl_world_remove_platform (SvlWorld *world, SvlPlatform *platform);

/* The first makes @scene stop using the assets that pass @test. The second frees those that pass
 * it and that no scene uses. */
typedef gboolean (*SvlAssetTest) (const SvlAsset *asset, gconstpointer data);
void svl_scene_drop_assets (SvlScene *scene, SvlAssetTest test, gconstpointer data);
void svl_world_remove_unused_assets (SvlWorld *world, SvlAssetTest test, gconstpointer data);

/* No other scene may have @id. */
void svl_world_rename_scene (SvlWorld *world, SvlScene *scene, const char *id);

/* Adds a door, or gives the one that is there these flags. It no longer counts as removed. */
void svl_scene_set_door (SvlScene *scene, SvlScene *target, SvlDoorFlags flags);

/* Takes the door out, if there is one, and keeps an import from bringing it back. */
void svl_scene_forbid_door (SvlScene *scene, SvlScene *target);
gboolean svl_scene_is_door_forbidden (const SvlScene *scene, const SvlScene *target);

/* What a person does: an imported door is forbidden, and any other just goes. */
void svl_scene_remove_door (SvlScene *scene, SvlScene *target);

/* The weight that applies on @platform, which may be NULL. */
SvlPlatformWeight svl_weight_get (const SvlWeight *weight, const SvlPlatform *platform);

/* Sets the weight on @platform alone, or with NULL the general one. */
void svl_weight_set (SvlWeight *weight,
                     const SvlPlatform *platform,
                     guint64 bytes,
                     SvlWeightSource source);

/* Lets the general weight apply on @platform again. */
void svl_weight_unset (SvlWeight *weight, const SvlPlatform *platform);

/* The words that files and JSON use, by value, ending in NULL. */
extern const char *const svl_weight_source_names[];
extern const char *const svl_asset_kind_names[];
extern const char *const svl_order_names[];
#define SVL_MANAGER_POLICY_NAMES "lru", "fifo", "lfu", "gdsf", "frequent", "doors"
