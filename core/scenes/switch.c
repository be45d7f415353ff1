#include "scenes/manager.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"

void
svl_scene_manager_begin_switch (SvlSceneManager *manager, SvlSceneSlot *target)
{
  manager->target = target;
  manager->origin = manager->current;
  manager->phase = SVL_SWITCH_PREPARING;
}

gboolean
svl_scene_manager_switch_to (SvlSceneManager *manager, const char *scene, GError **error)
{
  const SvlScene *target;

  g_return_val_if_fail (manager && scene, FALSE);

  if (manager->target)
    return svl_fail (error, SVL_ERROR_BUSY, _ ("Cannot switch to “%s” during the switch to “%s”"),
                     scene, manager->target->stats.id);

  target = svl_world_require_scene (manager->world, scene, error);
  if (target)
    svl_scene_manager_begin_switch (manager, &manager->slots[target->index]);
  return target != NULL;
}

static void
end_switch (SvlSceneManager *manager)
{
  manager->target = NULL;
  manager->preloads_are_stale = TRUE;
}

static void
explain_failure (const SvlSceneManager *manager, const SvlSceneSlot *slot, GError **error)
{
  const char *id = slot->stats.id;

  if (manager->current)
    g_prefix_error (error, _ ("“%s” could not be loaded, and the player is still in “%s”: "), id,
                    manager->current->stats.id);
  else if (manager->origin)
    g_prefix_error (
      error, _ ("“%s” could not be loaded, and “%s” had already been unloaded to make room: "), id,
      manager->origin->stats.id);
  else
    g_prefix_error (error, _ ("“%s” could not be loaded: "), id);
}

static SvlSceneProgress
load_or_give_up (SvlSceneManager *manager, SvlSceneSlot *slot, GError **error)
{
  SvlSceneProgress progress = svl_slot_load (manager, slot, error);

  if (progress == SVL_SCENE_FAILED) {
    explain_failure (manager, slot, error);
    if (manager->forecast)
      svl_forecast_place (manager->forecast,
                          manager->current ? manager->current->stats.index : SVL_NO_SCENE);
    end_switch (manager);
  }
  return progress;
}

SvlSceneProgress
svl_scene_manager_load_pinned (SvlSceneManager *manager, GError **error)
{
  for (; manager->n_checked_for_pins < manager->world->scenes->len; manager->n_checked_for_pins++) {
    SvlSceneSlot *slot = &manager->slots[manager->n_checked_for_pins];
    SvlSceneProgress progress;

    if (!slot->scene->pinned)
      continue;

    if (slot->state == SVL_SCENE_UNLOADED)
      svl_slot_reserve (manager, slot, SVL_SCENE_LOADING);
    progress = load_or_give_up (manager, slot, error);
    if (progress != SVL_SCENE_DONE)
      return progress;
    svl_slot_enable (manager, slot);
  }
  return SVL_SCENE_DONE;
}

static SvlSceneProgress
prepare (SvlSceneManager *manager, GError **error)
{
  SvlSceneProgress progress;

  if (manager->loading && manager->loading->state == SVL_SCENE_PRELOADING) {
    svl_scene_manager_continue_preload (manager);
    if (manager->loading)
      return SVL_SCENE_PENDING;
  }

  progress = svl_scene_manager_load_pinned (manager, error);
  if (progress != SVL_SCENE_DONE)
    return progress;

  if (manager->forecast)
    svl_forecast_move (manager->forecast, manager->target->stats.index);
  if (manager->target->state == SVL_SCENE_UNLOADED)
    svl_slot_reserve (manager, manager->target, SVL_SCENE_LOADING);
  if (manager->order != SVL_ORDER_LOAD_FIRST)
    svl_scene_manager_evict (manager, SVL_EVICTED_FOR_SWITCH);

  manager->phase = SVL_SWITCH_LOADING;
  return SVL_SCENE_DONE;
}

static void
count_visit (SvlSceneManager *manager, SvlSceneSlot *slot)
{
  slot->stats.visits++;
  slot->stats.visits_since_loaded++;
  slot->stats.last_visit = ++manager->n_moves;
  svl_policy_note_visit (&manager->policy, &slot->stats);

  if (!slot->scene->pinned) {
    g_queue_unlink (&manager->recency, &slot->link);
    g_queue_push_tail_link (&manager->recency, &slot->link);
  }
}

static SvlSceneProgress
enter (SvlSceneManager *manager, GError **error)
{
  SvlSceneSlot *target = manager->target;
  double load_ms = -1;

  if (target->state == SVL_SCENE_LOADING) {
    SvlSceneProgress progress = load_or_give_up (manager, target, error);

    if (progress != SVL_SCENE_DONE)
      return progress;
    load_ms = (double) (svl_trace_get_time (manager->trace) - manager->load_start_ns) / 1e6;
  }

  count_visit (manager, target);
  svl_trace_add_visit (manager->trace, target->stats.id, load_ms, -1);
  if (target->state != SVL_SCENE_ENABLED)
    svl_slot_enable (manager, target);

  manager->phase = SVL_SWITCH_ENTERED;
  return SVL_SCENE_DONE;
}

/* Every observer is asked, so that each can use the call for its own share of the work. */
static gboolean
are_observers_ready (const SvlSceneManager *manager)
{
  gboolean all_ready = TRUE;

  for (guint i = 0; i < manager->watchers->len; i++) {
    const SvlSceneWatcher *watcher = &g_array_index (manager->watchers, SvlSceneWatcher, i);

    if (watcher->functions.is_ready &&
        !watcher->functions.is_ready (manager->target->stats.id, watcher->data))
      all_ready = FALSE;
  }
  return all_ready;
}

static void
leave_old_scene (SvlSceneManager *manager)
{
  SvlSceneSlot *old = manager->current;

  manager->current = manager->target;
  if (old && old != manager->target && !old->scene->pinned) {
    svl_slot_disable (manager, old);
    svl_slot_switch_objects_off (manager, old);
  }
  svl_scene_manager_evict (manager, SVL_EVICTED_OVER_BUDGET);
  end_switch (manager);
}

static SvlSceneProgress
step_switch (SvlSceneManager *manager, GError **error)
{
  SvlSceneProgress progress = SVL_SCENE_DONE;

  if (manager->phase == SVL_SWITCH_PREPARING)
    progress = prepare (manager, error);
  if (manager->phase == SVL_SWITCH_LOADING)
    progress = enter (manager, error);
  if (manager->phase != SVL_SWITCH_ENTERED)
    return progress;
  if (!are_observers_ready (manager))
    return SVL_SCENE_PENDING;

  leave_old_scene (manager);
  return SVL_SCENE_DONE;
}

SvlSceneProgress
svl_scene_manager_step (SvlSceneManager *manager, GError **error)
{
  g_return_val_if_fail (manager, SVL_SCENE_FAILED);

  if (manager->target)
    return step_switch (manager, error);

  if (manager->loading)
    svl_scene_manager_continue_preload (manager);
  svl_scene_manager_evict (manager, SVL_EVICTED_OVER_BUDGET);
  if (!manager->loading)
    svl_scene_manager_start_preload (manager);
  return manager->target ? SVL_SCENE_PENDING : SVL_SCENE_DONE;
}
