#include "scenes/manager.h"

double
svl_scene_manager_score (const SvlSceneManager *manager, const SvlSceneSlot *slot)
{
  if (manager->callbacks.score)
    return manager->callbacks.score (&slot->stats, manager->data);
  return svl_policy_score (&manager->policy, &slot->stats);
}

static gboolean
is_over_budget (const SvlSceneManager *manager)
{
  return manager->budget > 0 && manager->footprint.bytes > manager->budget;
}

static gboolean
may_evict (const SvlSceneManager *manager, const SvlSceneSlot *slot, SvlEvictionReason reason)
{
  if (slot == manager->target)
    return FALSE;
  if (slot == manager->current)
    return reason == SVL_EVICTED_FOR_SWITCH && manager->order == SVL_ORDER_EVICT_FIRST;
  return !(reason == SVL_EVICTED_FOR_PRELOAD && slot->is_neighbour);
}

/* Going by recency settles ties, and lets LRU stop at the first scene that may go. */
static SvlSceneSlot *
choose_victim (const SvlSceneManager *manager, SvlEvictionReason reason)
{
  gboolean is_lru = !manager->callbacks.score && manager->policy.kind == SVL_POLICY_LRU;
  SvlSceneSlot *victim = NULL;
  double lowest = 0;

  for (const GList *link = manager->recency.head; link; link = link->next) {
    SvlSceneSlot *slot = link->data;
    double score;

    if (!may_evict (manager, slot, reason))
      continue;
    if (is_lru)
      return slot;

    score = svl_scene_manager_score (manager, slot);
    if (!victim || score < lowest) {
      victim = slot;
      lowest = score;
    }
  }
  return victim;
}

void
svl_scene_manager_evict (SvlSceneManager *manager, SvlEvictionReason reason)
{
  while (is_over_budget (manager)) {
    SvlSceneSlot *victim = choose_victim (manager, reason);

    if (!victim)
      return;

    if (victim == manager->current) {
      svl_slot_disable (manager, victim);
      manager->current = NULL;
    }
    if (victim->was_entered)
      SVL_NOTIFY (manager, capture, victim->stats.id);
    svl_slot_unload (manager, victim);
    svl_policy_note_eviction (&manager->policy, &victim->stats);
    SVL_NOTIFY (manager, evicted, victim->stats.id, reason);
  }
}

/* Tries it on the footprint alone, and then puts everything back. */
gboolean
svl_scene_manager_can_fit_preload (SvlSceneManager *manager, const SvlSceneSlot *slot)
{
  const GList *end = manager->recency.head;
  gboolean fits;

  svl_footprint_add (&manager->footprint, slot->scene);
  for (; end && is_over_budget (manager); end = end->next)
    if (may_evict (manager, end->data, SVL_EVICTED_FOR_PRELOAD))
      svl_footprint_remove (&manager->footprint, ((SvlSceneSlot *) end->data)->scene);

  fits = !is_over_budget (manager);

  for (const GList *link = manager->recency.head; link != end; link = link->next)
    if (may_evict (manager, link->data, SVL_EVICTED_FOR_PRELOAD))
      svl_footprint_add (&manager->footprint, ((SvlSceneSlot *) link->data)->scene);
  svl_footprint_remove (&manager->footprint, slot->scene);
  return fits;
}

static int
compare_scores (gconstpointer a, gconstpointer b, gpointer manager)
{
  double first = svl_scene_manager_score (manager, *(SvlSceneSlot *const *) a);
  double second = svl_scene_manager_score (manager, *(SvlSceneSlot *const *) b);

  return (first > second) - (first < second);
}

GPtrArray *
svl_scene_manager_dup_queue (const SvlSceneManager *manager)
{
  GPtrArray *queue = g_ptr_array_new ();

  for (const GList *link = manager->recency.head; link; link = link->next)
    if (may_evict (manager, link->data, SVL_EVICTED_OVER_BUDGET))
      g_ptr_array_add (queue, link->data);
  g_ptr_array_sort_with_data (queue, compare_scores, (gpointer) manager);
  return queue;
}
