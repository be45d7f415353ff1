#include "scenes/manager.h"

double
svl_scene_manager_score (const SvlSceneManager *manager, const SvlSceneSlot *slot)
{
  if (manager->callbacks.score)
    return manager->callbacks.score (&slot->stats, manager->data);
  return svl_policy_score (&manager->policy, &slot->stats);
}

static gboolean
uses_policy (const SvlSceneManager *manager, SvlEvictionPolicy kind)
{
  return !manager->callbacks.score && manager->policy.kind == kind;
}

static gboolean
is_over_budget (const SvlSceneManager *manager)
{
  return manager->budget > 0 && manager->footprint.bytes > manager->budget;
}

static gboolean
may_evict (const SvlSceneManager *manager, const SvlSceneSlot *slot, SvlEvictionReason reason)
{
  if (slot == manager->target || slot->is_chosen)
    return FALSE;
  if (slot == manager->current)
    return reason == SVL_EVICTED_FOR_SWITCH && manager->order == SVL_ORDER_EVICT_FIRST;
  return !(reason == SVL_EVICTED_FOR_PRELOAD && slot->neighbour_of == manager->preloads_planned_in);
}

/* Going by recency settles ties, and lets LRU stop at the first scene that may go. */
static SvlSceneSlot *
choose_victim (const SvlSceneManager *manager, SvlEvictionReason reason)
{
  gboolean is_lru = uses_policy (manager, SVL_POLICY_LRU);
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
svl_slot_evict (SvlSceneManager *manager, SvlSceneSlot *victim, SvlEvictionReason reason)
{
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

/* The victims in order, without those whose room is not needed once the later ones have gone: a
 * small scene is no use as a victim when a large one has to follow it anyway. */
static GPtrArray *
choose_needed_victims (SvlSceneManager *manager, SvlEvictionReason reason)
{
  GPtrArray *victims = g_ptr_array_new ();
  SvlSceneSlot *slot;

  while (is_over_budget (manager) && (slot = choose_victim (manager, reason))) {
    slot->is_chosen = TRUE;
    svl_footprint_remove (&manager->footprint, slot->scene);
    g_ptr_array_add (victims, slot);
  }

  for (guint i = victims->len; i-- > 0;) {
    slot = victims->pdata[i];
    slot->is_chosen = FALSE;
    svl_footprint_add (&manager->footprint, slot->scene);
    if (is_over_budget (manager))
      svl_footprint_remove (&manager->footprint, slot->scene);
    else
      g_ptr_array_remove_index (victims, i);
  }

  for (guint i = 0; i < victims->len; i++)
    svl_footprint_add (&manager->footprint, ((SvlSceneSlot *) victims->pdata[i])->scene);
  return victims;
}

void
svl_scene_manager_evict (SvlSceneManager *manager, SvlEvictionReason reason)
{
  SvlSceneSlot *victim;

  if (is_over_budget (manager) && uses_policy (manager, SVL_POLICY_DOORS)) {
    g_autoptr (GPtrArray) victims = choose_needed_victims (manager, reason);

    for (guint i = 0; i < victims->len; i++)
      if (may_evict (manager, victims->pdata[i], reason))
        svl_slot_evict (manager, victims->pdata[i], reason);
  }

  while (is_over_budget (manager) && (victim = choose_victim (manager, reason)))
    svl_slot_evict (manager, victim, reason);
}

gboolean
svl_scene_manager_try_preload (SvlSceneManager *manager,
                               const SvlSceneSlot *slot,
                               const GList **kept)
{
  gboolean fits;

  svl_footprint_add (&manager->footprint, slot->scene);
  for (; *kept && is_over_budget (manager); *kept = (*kept)->next)
    if (may_evict (manager, (*kept)->data, SVL_EVICTED_FOR_PRELOAD))
      svl_footprint_remove (&manager->footprint, ((SvlSceneSlot *) (*kept)->data)->scene);
  fits = !is_over_budget (manager);
  svl_footprint_remove (&manager->footprint, slot->scene);
  return fits;
}

void
svl_scene_manager_end_trial (SvlSceneManager *manager, const GList *kept)
{
  for (const GList *link = manager->recency.head; link != kept; link = link->next)
    if (may_evict (manager, link->data, SVL_EVICTED_FOR_PRELOAD))
      svl_footprint_add (&manager->footprint, ((SvlSceneSlot *) link->data)->scene);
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
