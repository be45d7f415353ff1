#include "scenes/manager.h"

typedef struct {
  SvlSceneSlot *slot;
  double chance;
  gboolean is_weak;
} Candidate;

GArray *
svl_preloads_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (Candidate));
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const Candidate *first = a;
  const Candidate *second = b;

  if (first->chance != second->chance)
    return first->chance < second->chance ? -1 : 1;
  return second->is_weak - first->is_weak;
}

static void
mark_neighbours (SvlSceneManager *manager, const SvlScene *scene, gboolean is_neighbour)
{
  for (guint i = 0; scene && i < scene->doors->len; i++)
    manager->slots[svl_scene_get_door (scene, i)->target->index].is_neighbour = is_neighbour;
}

/* Among doors that are as likely, sure ones come before guesses, and then the first listed. */
static void
plan (SvlSceneManager *manager)
{
  const SvlScene *scene = manager->current->scene;

  mark_neighbours (manager, manager->preloads_planned_in, FALSE);
  mark_neighbours (manager, scene, TRUE);
  manager->preloads_planned_in = scene;
  manager->preloads_are_stale = FALSE;

  g_array_set_size (manager->preloads, 0);
  for (guint i = scene->doors->len; i-- > 0;) {
    const SvlDoor *door = svl_scene_get_door (scene, i);
    Candidate candidate = {
      &manager->slots[door->target->index],
      svl_forecast_get_door_chance (manager->forecast, i),
      (door->flags & SVL_DOOR_WEAK) != 0,
    };

    g_array_append_val (manager->preloads, candidate);
  }
  g_array_sort (manager->preloads, compare_candidates);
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
         (manager->preloads_are_stale || manager->preloads->len > 0);
}

void
svl_scene_manager_start_preload (SvlSceneManager *manager)
{
  if (manager->target || !svl_scene_manager_has_preloads (manager))
    return;
  if (manager->preloads_are_stale)
    plan (manager);

  while (manager->preloads->len > 0) {
    guint last = manager->preloads->len - 1;
    SvlSceneSlot *slot = g_array_index (manager->preloads, Candidate, last).slot;

    g_array_set_size (manager->preloads, last);
    if (slot->state == SVL_SCENE_UNLOADED && svl_scene_manager_can_fit_preload (manager, slot)) {
      svl_slot_reserve (manager, slot, SVL_SCENE_PRELOADING);
      svl_scene_manager_evict (manager, SVL_EVICTED_FOR_PRELOAD);
      load (manager, slot);
      return;
    }
  }
}

void
svl_scene_manager_continue_preload (SvlSceneManager *manager)
{
  load (manager, manager->loading);
}
