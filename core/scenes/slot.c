#include "scenes/manager.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"

typedef void (*SceneFunc) (const char *scene, gpointer data);

static void
trace_since (SvlSceneManager *manager, const char *stage, const SvlSceneSlot *slot, gint64 start)
{
  svl_trace_add_slice (manager->trace, stage, slot->stats.id, start,
                       svl_trace_get_time (manager->trace), 0);
}

static void
call_game (SvlSceneManager *manager,
           SceneFunc function,
           const char *stage,
           const SvlSceneSlot *slot)
{
  if (function) {
    gint64 start = svl_trace_get_time (manager->trace);

    function (slot->stats.id, manager->data);
    trace_since (manager, stage, slot, start);
  }
}

/* Tells the game of each asset of @slot that has gained its first user, or lost its last. */
static void
update_assets (SvlSceneManager *manager, const SvlSceneSlot *slot)
{
  if (!manager->callbacks.load_asset && !manager->callbacks.unload_asset)
    return;

  for (guint i = 0; i < slot->scene->assets->len; i++) {
    const SvlAsset *asset = svl_scene_get_asset (slot->scene, i);
    gboolean is_used = manager->footprint.users[asset->index] > 0;
    SceneFunc function = is_used ? manager->callbacks.load_asset : manager->callbacks.unload_asset;

    if (manager->assets_loaded[asset->index] != is_used && function)
      function (asset->id, manager->data);
    manager->assets_loaded[asset->index] = is_used;
  }
}

void
svl_slot_reserve (SvlSceneManager *manager, SvlSceneSlot *slot, SvlSceneState state)
{
  manager->last_reserved = slot;
  slot->state = state;
  slot->added_bytes = svl_footprint_add (&manager->footprint, slot->scene);
  slot->was_entered = FALSE;
  slot->stats.visits_since_loaded = 0;
  slot->stats.load_number = ++manager->n_loads;
}

static void
release (SvlSceneManager *manager, SvlSceneSlot *slot)
{
  slot->state = SVL_SCENE_UNLOADED;
  g_clear_pointer (&slot->off_objects, g_hash_table_unref);
  slot->freed_bytes = svl_footprint_remove (&manager->footprint, slot->scene);
  update_assets (manager, slot);
}

/* A preloaded scene takes its place by its last visit. Any other is about to be visited. */
static void
join_recency (SvlSceneManager *manager, SvlSceneSlot *slot)
{
  GList *later = slot->state == SVL_SCENE_PRELOADING ? manager->recency.head : NULL;

  while (later && ((SvlSceneSlot *) later->data)->stats.last_visit <= slot->stats.last_visit)
    later = later->next;
  g_queue_insert_before_link (&manager->recency, later, &slot->link);
}

SvlSceneProgress
svl_slot_load (SvlSceneManager *manager, SvlSceneSlot *slot, GError **error)
{
  gint64 start = svl_trace_get_time (manager->trace);
  SvlSceneProgress progress = SVL_SCENE_DONE;
  g_autoptr (GError) failure = NULL;

  if (manager->loading != slot) {
    manager->loading = slot;
    manager->load_start_ns = start;
    update_assets (manager, slot);
  }
  if (manager->callbacks.load)
    progress = manager->callbacks.load (slot->stats.id, manager->data, &failure);
  trace_since (manager, slot->state == SVL_SCENE_PRELOADING ? "preload-scene" : "load-scene", slot,
               start);

  if (progress == SVL_SCENE_PENDING)
    return progress;

  manager->loading = NULL;
  if (progress == SVL_SCENE_DONE) {
    if (!slot->scene->pinned)
      join_recency (manager, slot);
    slot->state = SVL_SCENE_CACHED;
    svl_policy_note_load (&manager->policy, &slot->stats);
    return progress;
  }

  release (manager, slot);
  if (failure)
    g_propagate_error (error, g_steal_pointer (&failure));
  else
    svl_fail (error, SVL_ERROR_IO, _ ("The game gave no reason"));
  return SVL_SCENE_FAILED;
}

static GPtrArray *
dup_objects (const SvlSceneManager *manager, const SvlSceneSlot *slot)
{
  GPtrArray *objects = g_ptr_array_new ();

  manager->callbacks.list_objects (slot->stats.id, objects, manager->data);
  return objects;
}

void
svl_slot_switch_objects_off (SvlSceneManager *manager, SvlSceneSlot *slot)
{
  g_autoptr (GPtrArray) objects = NULL;

  if (!manager->callbacks.list_objects)
    return;

  /* All are asked first, since switching one off may switch off others with it. */
  objects = dup_objects (manager, slot);
  slot->off_objects = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < objects->len; i++)
    if (!manager->callbacks.is_object_on (objects->pdata[i], manager->data))
      g_hash_table_add (slot->off_objects, objects->pdata[i]);
  for (guint i = 0; i < objects->len; i++)
    if (!g_hash_table_contains (slot->off_objects, objects->pdata[i]))
      manager->callbacks.set_object_on (objects->pdata[i], FALSE, manager->data);
}

/* The objects are listed anew, because the game may have destroyed some in the meantime. */
static void
switch_objects_on (SvlSceneManager *manager, SvlSceneSlot *slot)
{
  g_autoptr (GHashTable) off = g_steal_pointer (&slot->off_objects);
  g_autoptr (GPtrArray) objects = dup_objects (manager, slot);

  for (guint i = 0; i < objects->len; i++)
    if (!g_hash_table_contains (off, objects->pdata[i]))
      manager->callbacks.set_object_on (objects->pdata[i], TRUE, manager->data);
}

void
svl_slot_enable (SvlSceneManager *manager, SvlSceneSlot *slot)
{
  if (slot->off_objects)
    switch_objects_on (manager, slot);
  if (!slot->was_entered)
    SVL_NOTIFY (manager, restore, slot->stats.id);

  slot->was_entered = TRUE;
  slot->state = SVL_SCENE_ENABLED;
  call_game (manager, manager->callbacks.enable, "enable-scene", slot);
}

void
svl_slot_disable (SvlSceneManager *manager, SvlSceneSlot *slot)
{
  slot->state = SVL_SCENE_CACHED;
  call_game (manager, manager->callbacks.disable, "disable-scene", slot);
}

void
svl_slot_unload (SvlSceneManager *manager, SvlSceneSlot *slot)
{
  if (manager->loading == slot)
    manager->loading = NULL;
  else if (!slot->scene->pinned)
    g_queue_unlink (&manager->recency, &slot->link);

  call_game (manager, manager->callbacks.unload, "unload-scene", slot);
  release (manager, slot);
}
