#include "scenes/manager.h"

static void
plan (SvlSceneManager *manager)
{
  const SvlScene *scene = manager->current->scene;

  for (guint i = 0; i < scene->doors->len; i++)
    manager->slots[svl_forecast_get_likely_neighbour (manager->forecast, i)].neighbour_of = scene;
  manager->preloads_planned_in = scene;
  manager->preloads_are_stale = FALSE;
  manager->n_neighbours_tried = 0;
}

static void
load (SvlSceneManager *manager, SvlSceneSlot *slot)
{
  g_autoptr (GError) error = NULL;
  SvlSceneProgress progress = svl_slot_load (manager, slot, &error);

  if (progress == SVL_SCENE_DONE)
    svl_slot_switch_objects_off (manager, slot);
  if (progress == SVL_SCENE_FAILED)
    SVL_NOTIFY (manager, preload_failed, slot->stats.id, error);
}

gboolean
svl_scene_manager_has_preloads (const SvlSceneManager *manager)
{
  return manager->preloads && manager->current &&
         (manager->preloads_are_stale ||
          manager->n_neighbours_tried < manager->preloads_planned_in->doors->len);
}

/* Whether @scene would pass the budget even without its assets. A full cache turns most of a hub's
 * neighbours away by this, which reads one array instead of each scene. */
static gboolean
is_too_heavy (const SvlSceneManager *manager, guint scene)
{
  return manager->budget > 0 &&
         manager->footprint.bytes + manager->footprint.scene_bytes[scene] > manager->budget;
}

/* The likeliest neighbour still to try that there can be room for, or NULL. */
static SvlSceneSlot *
take_next_neighbour (SvlSceneManager *manager)
{
  const GList *kept = manager->recency.head;
  SvlSceneSlot *found = NULL;

  while (!found && manager->n_neighbours_tried < manager->preloads_planned_in->doors->len) {
    guint scene =
      svl_forecast_get_likely_neighbour (manager->forecast, manager->n_neighbours_tried++);
    SvlSceneSlot *slot = &manager->slots[scene];

    if (!kept && is_too_heavy (manager, scene))
      continue;
    if (slot->state == SVL_SCENE_UNLOADED && svl_scene_manager_try_preload (manager, slot, &kept))
      found = slot;
  }
  svl_scene_manager_end_trial (manager, kept);
  return found;
}

void
svl_scene_manager_start_preload (SvlSceneManager *manager)
{
  SvlSceneSlot *slot;

  if (manager->target || !svl_scene_manager_has_preloads (manager))
    return;

  if (manager->preloads_are_stale)
    plan (manager);
  slot = take_next_neighbour (manager);
  if (slot) {
    svl_slot_reserve (manager, slot, SVL_SCENE_PRELOADING);
    svl_scene_manager_evict (manager, SVL_EVICTED_FOR_PRELOAD);
    load (manager, slot);
  }
}

void
svl_scene_manager_continue_preload (SvlSceneManager *manager)
{
  load (manager, manager->loading);
}
