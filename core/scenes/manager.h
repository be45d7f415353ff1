/* The inside of the scene manager, shared by its files and read by the simulator.
 *
 * What always holds between calls:
 * - @footprint holds exactly the scenes whose state is not SVL_SCENE_UNLOADED.
 * - @recency holds those of them that are fully loaded and not pinned, least recently visited
 * first.
 * - At most one scene is loading or preloading, and it is @loading.
 * - Outside a switch, the enabled scenes are @current and the pinned ones. */

#pragma once

#include "scenes/footprint.h"
#include "scenes/policy.h"

typedef struct {
  SvlSceneStats stats;
  const SvlScene *scene;
  SvlSceneState state;
  gboolean was_entered;         /* Since it was loaded. */
  const SvlScene *neighbour_of; /* The last scene with a door to it where preloads were planned. */
  gboolean is_chosen;           /* While several victims are chosen at once: it is among them. */
  guint64 added_bytes;          /* By its last load, to what was resident before any eviction. */
  guint64 freed_bytes;          /* By its last unloading. */
  GHashTable *off_objects; /* While the manager has its objects off: those that already were. */
  GList link;              /* In @recency. */
} SvlSceneSlot;

typedef struct {
  SvlSceneObserver functions;
  gpointer data;
} SvlSceneWatcher;

/* How far a switch has come. */
typedef enum {
  SVL_SWITCH_PREPARING, /* It waits for a preload in flight, or loads the pinned scenes. */
  SVL_SWITCH_LOADING,
  SVL_SWITCH_ENTERED, /* It waits for the observers. */
} SvlSwitchPhase;

struct _SvlSceneManager {
  SvlWorld *world;
  SvlSceneCallbacks callbacks;
  gpointer data;
  GArray *watchers; /* SvlSceneWatcher. A removed one is zeroed, so that a walk is never upset. */
  SvlTrace *trace;
  SvlEvictionOrder order;
  guint64 budget;

  SvlSceneSlot *slots; /* By the scene's index. */
  gboolean *assets_loaded;
  SvlFootprint footprint;
  GQueue recency;
  SvlPolicy policy;
  SvlForecast *forecast; /* NULL unless the policy or preloading needs it. */
  guint64 n_moves;
  guint64 n_loads;

  SvlSceneSlot *current;
  SvlSceneSlot *loading;
  SvlSceneSlot *last_reserved;
  SvlSceneSlot *target; /* NULL outside a switch. */
  SvlSceneSlot *origin; /* Where the switch began, which may have been evicted since. */
  SvlSwitchPhase phase;
  guint n_checked_for_pins; /* Every pinned scene before this index is enabled. */
  gint64 load_start_ns;

  gboolean preloads;
  const SvlScene *preloads_planned_in;
  guint n_neighbours_tried; /* Of that scene, in the order of the forecast. */
  gboolean preloads_are_stale;

  /* For the store that is attached, which has to let go of the scenes before they are gone. */
  void (*before_clearing) (gpointer tie, gboolean is_freed);
  gpointer tie;
};

/* Like svl_scene_manager_new(), but shares @world, which must then stay as it is. */
SvlSceneManager *svl_scene_manager_new_shared (SvlWorld *world,
                                               const SvlSceneOptions *options,
                                               const SvlSceneCallbacks *callbacks,
                                               gpointer data,
                                               GError **error);

/* Starts a switch. None may be under way. */
void svl_scene_manager_begin_switch (SvlSceneManager *manager, SvlSceneSlot *target);

/* Loads and enables the pinned scenes, as the first switch otherwise does. */
SvlSceneProgress svl_scene_manager_load_pinned (SvlSceneManager *manager, GError **error);

/* One scene's life, in slot.c. A load is reserved before room is made for it, so that the assets
 * which it shares with a victim stay. A load that fails is released. */
void svl_slot_reserve (SvlSceneManager *manager, SvlSceneSlot *slot, SvlSceneState state);
SvlSceneProgress svl_slot_load (SvlSceneManager *manager, SvlSceneSlot *slot, GError **error);
void svl_slot_enable (SvlSceneManager *manager, SvlSceneSlot *slot);
void svl_slot_disable (SvlSceneManager *manager, SvlSceneSlot *slot);
void svl_slot_switch_objects_off (SvlSceneManager *manager, SvlSceneSlot *slot);
void svl_slot_unload (SvlSceneManager *manager, SvlSceneSlot *slot);

/* Eviction, in eviction.c. */
double svl_scene_manager_score (const SvlSceneManager *manager, const SvlSceneSlot *slot);

/* Evicts until the budget is kept, or no scene is left that may go for this @reason. */
void svl_scene_manager_evict (SvlSceneManager *manager, SvlEvictionReason reason);

/* Evicts this one, whatever the budget. */
void svl_slot_evict (SvlSceneManager *manager, SvlSceneSlot *victim, SvlEvictionReason reason);

/* Whether evicting could make room to preload @slot. To find out, it takes scenes out of the
 * footprint and moves @kept, which starts as the head of @recency, past them. They stay out, so
 * that a trial of many slots goes through the cache once, until svl_scene_manager_end_trial() puts
 * them back. */
gboolean svl_scene_manager_try_preload (SvlSceneManager *manager,
                                        const SvlSceneSlot *slot,
                                        const GList **kept);
void svl_scene_manager_end_trial (SvlSceneManager *manager, const GList *kept);

/* The cached SvlSceneSlots in the order in which they would go as things stand. */
GPtrArray *svl_scene_manager_dup_queue (const SvlSceneManager *manager);

/* Preloading, in preload.c. */
gboolean svl_scene_manager_has_preloads (const SvlSceneManager *manager); /* Still to try. */
void svl_scene_manager_start_preload (SvlSceneManager *manager);
void svl_scene_manager_continue_preload (SvlSceneManager *manager);

/* Calls one of the observers' functions, on each that has it. */
#define SVL_NOTIFY(manager, function, ...)                                                         \
  for (guint i_ = 0; i_ < (manager)->watchers->len; i_++) {                                        \
    SvlSceneWatcher *watcher_ = &g_array_index ((manager)->watchers, SvlSceneWatcher, i_);         \
                                                                                                   \
    if (watcher_->functions.function)                                                              \
      watcher_->functions.function (__VA_ARGS__, watcher_->data);                                  \
  }
