#include "scenes/manager.h"

static void
make_slots (SvlSceneManager *manager)
{
  manager->slots = g_new0 (SvlSceneSlot, manager->world->scenes->len);

  for (guint i = 0; i < manager->world->scenes->len; i++) {
    const SvlScene *scene = svl_world_get_scene (manager->world, i);
    SvlSceneSlot *slot = &manager->slots[i];

    slot->scene = scene;
    slot->stats =
      (SvlSceneStats){ scene->id, i, svl_footprint_measure (&manager->footprint, scene) };
    slot->link.data = slot;
  }
}

SvlSceneManager *
svl_scene_manager_new_shared (SvlWorld *world,
                              const SvlSceneOptions *options,
                              const SvlSceneCallbacks *callbacks,
                              gpointer data,
                              GError **error)
{
  const SvlPlatform *platform;
  SvlSceneManager *manager;

  if (!svl_world_choose_platform (world, options->platform, &platform, error))
    return NULL;

  manager = g_new0 (SvlSceneManager, 1);
  manager->world = svl_world_ref (world);
  manager->callbacks = *callbacks;
  manager->data = data;
  manager->watchers = g_array_new (FALSE, FALSE, sizeof (SvlSceneWatcher));
  manager->trace = options->trace;
  manager->order = options->order;
  manager->budget = options->budget == 0 && platform ? platform->budget : options->budget;
  manager->assets_loaded = g_new0 (gboolean, world->assets->len);

  manager->preloads = options->preload;
  if (options->preload || options->policy == SVL_POLICY_DOORS)
    manager->forecast = svl_forecast_new (world);
  svl_policy_init (&manager->policy, options->policy, world->scenes->len, manager->forecast);
  svl_footprint_init (&manager->footprint, world, platform);
  make_slots (manager);
  return manager;
}

void
svl_scene_options_take_from_world (SvlSceneOptions *options, const SvlWorld *world)
{
  g_return_if_fail (options && world);

  options->policy = world->cache.policy;
  options->order = world->cache.order;
  options->preload = world->cache.preload;
}

SvlSceneManager *
svl_scene_manager_new (const SvlWorld *world,
                       const SvlSceneOptions *options,
                       const SvlSceneCallbacks *callbacks,
                       gpointer data,
                       GError **error)
{
  SvlSceneOptions defaults = { 0 };
  g_autoptr (SvlWorld) copy = NULL;

  g_return_val_if_fail (world && callbacks, NULL);
  g_return_val_if_fail (
    !callbacks->list_objects || (callbacks->is_object_on && callbacks->set_object_on), NULL);

  svl_scene_options_take_from_world (&defaults, world);
  copy = svl_world_copy (world);
  return svl_scene_manager_new_shared (copy, options ? options : &defaults, callbacks, data, error);
}

static void
unload_scenes (SvlSceneManager *manager, gboolean pinned)
{
  for (guint i = manager->world->scenes->len; i-- > 0;) {
    SvlSceneSlot *slot = &manager->slots[i];

    if (slot->scene->pinned != pinned)
      continue;
    if (slot->state == SVL_SCENE_ENABLED)
      svl_slot_disable (manager, slot);
    if (slot->state != SVL_SCENE_UNLOADED)
      svl_slot_unload (manager, slot);
  }
}

void
svl_scene_manager_clear (SvlSceneManager *manager)
{
  g_return_if_fail (manager);

  if (manager->tie)
    manager->before_clearing (manager->tie, FALSE);

  /* The others may need the pinned scenes to the last. */
  unload_scenes (manager, FALSE);
  unload_scenes (manager, TRUE);

  manager->current = NULL;
  manager->target = NULL;
  manager->n_checked_for_pins = 0;
  if (manager->forecast)
    svl_forecast_place (manager->forecast, SVL_NO_SCENE);
}

void
svl_scene_manager_free (SvlSceneManager *manager)
{
  g_return_if_fail (manager);

  if (manager->tie)
    manager->before_clearing (g_steal_pointer (&manager->tie), TRUE);

  svl_scene_manager_clear (manager);
  svl_policy_clear (&manager->policy);
  svl_footprint_clear (&manager->footprint);
  g_clear_pointer (&manager->forecast, svl_forecast_free);
  g_array_unref (manager->watchers);
  svl_world_unref (manager->world);
  g_free (manager->assets_loaded);
  g_free (manager->slots);
  g_free (manager);
}

void
svl_scene_manager_add_observer (SvlSceneManager *manager,
                                const SvlSceneObserver *observer,
                                gpointer data)
{
  g_return_if_fail (manager && observer);

  g_array_append_vals (manager->watchers, &(SvlSceneWatcher){ *observer, data }, 1);
}

static gboolean
is_removed (const SvlSceneWatcher *watcher)
{
  const SvlSceneObserver none = { 0 };

  return memcmp (&watcher->functions, &none, sizeof none) == 0;
}

void
svl_scene_manager_remove_observer (SvlSceneManager *manager, gpointer data)
{
  g_return_if_fail (manager);

  for (guint i = manager->watchers->len; i-- > 0;) {
    SvlSceneWatcher *watcher = &g_array_index (manager->watchers, SvlSceneWatcher, i);

    if (watcher->data == data)
      *watcher = (SvlSceneWatcher){ 0 };
    if (i + 1 == manager->watchers->len && is_removed (watcher))
      g_array_set_size (manager->watchers, i);
  }
}

void
svl_scene_manager_set_budget (SvlSceneManager *manager, guint64 bytes)
{
  g_return_if_fail (manager);

  manager->preloads_are_stale |= bytes != manager->budget;
  manager->budget = bytes;
}

guint64
svl_scene_manager_get_budget (const SvlSceneManager *manager)
{
  g_return_val_if_fail (manager, 0);

  return manager->budget;
}

guint64
svl_scene_manager_get_resident_bytes (const SvlSceneManager *manager)
{
  g_return_val_if_fail (manager, 0);

  return manager->footprint.bytes;
}

const char *
svl_scene_manager_get_current (const SvlSceneManager *manager)
{
  g_return_val_if_fail (manager, NULL);

  return manager->current ? manager->current->stats.id : NULL;
}

const char *
svl_scene_manager_get_target (const SvlSceneManager *manager)
{
  g_return_val_if_fail (manager, NULL);

  return manager->target ? manager->target->stats.id : NULL;
}

static const SvlSceneSlot *
find_slot (const SvlSceneManager *manager, const char *id)
{
  const SvlScene *scene = svl_world_find_scene (manager->world, id);

  return scene ? &manager->slots[scene->index] : NULL;
}

SvlSceneState
svl_scene_manager_get_state (const SvlSceneManager *manager, const char *scene)
{
  const SvlSceneSlot *slot;

  g_return_val_if_fail (manager && scene, SVL_SCENE_UNLOADED);

  slot = find_slot (manager, scene);
  return slot ? slot->state : SVL_SCENE_UNLOADED;
}

gboolean
svl_scene_manager_is_object_on (const SvlSceneManager *manager, const char *scene, gpointer object)
{
  const SvlSceneSlot *slot;

  g_return_val_if_fail (manager && scene && manager->callbacks.list_objects, FALSE);

  slot = find_slot (manager, scene);
  if (slot && slot->off_objects)
    return !g_hash_table_contains (slot->off_objects, object);
  return manager->callbacks.is_object_on (object, manager->data);
}
