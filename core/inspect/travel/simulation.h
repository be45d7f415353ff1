/* Plays a route through the scene manager that games link, on a clock that only counts. */

#pragma once

#include <saveloupe/scenes.h>

#include "inspect/travel/route.h"

/* The policies of a simulation are the manager's, and then this one, which knows the route. */
#define SVL_POLICY_CLAIRVOYANT (SVL_POLICY_DOORS + 1)
#define SVL_N_POLICIES (SVL_POLICY_CLAIRVOYANT + 1)

/* A scene that is wanted within this many moves of its eviction was evicted too soon. */
#define SVL_SOON_MOVES 5

/* A step of a preload that is longer than a frame at 60 Hz is seen as a stutter. */
#define SVL_FRAME_MS (1000.0 / 60)

/* The words that the command line and JSON use, by value, ending in NULL. */
extern const char *const svl_policy_names[];
extern const char *const svl_eviction_reason_names[];

typedef struct {
  const SvlPlatform *platform; /* One of the world's, or NULL if it has none. */
  guint64 budget;              /* Above 0. */
  guint policy;
  SvlEvictionOrder order;
  gboolean preload;
} SvlTravelOptions;

/* What the policy knew of a scene. */
typedef struct {
  guint scene;
  guint visits;
  guint visits_since_loaded;
  guint moves_since_visit; /* Meaningless without visits. */
  guint moves_until_visit; /* 0 if the route never comes back. */
  double score;
} SvlStanding;

typedef struct {
  SvlStanding victim;
  SvlEvictionReason reason;
  guint for_scene; /* The one that needed the room, or SVL_NO_SCENE. */
  guint64 freed_bytes;
} SvlEviction;

/* A visit, with the stay that follows it. */
typedef struct {
  guint scene;
  gboolean hit;
  double wait_ms;
  double stutter_ms; /* The worst that its preloads cause, or 0. */
  guint64 loaded_bytes;
  guint64 preloaded_bytes;
  guint64 peak_bytes;
  guint64 resident_bytes;
  guint first_eviction;
  guint n_evictions;
} SvlTravelStep;

typedef struct {
  guint visits;
  guint misses;
  guint evictions;
  guint early_evictions; /* The scene was wanted again soon. */
  guint preloads;
  guint wasted_preloads; /* It was evicted before it was entered. */
  guint stutters;
  guint steps_over_budget;
  guint64 loaded_bytes;
  guint64 preloaded_bytes;
  guint64 wasted_bytes;
  guint64 peak_bytes;
  double wait_ms;
  double longest_wait_ms;
  double worst_stutter_ms;
} SvlTravelTally;

typedef struct {
  SvlWorld *world;
  GStrv labels; /* The scenes' short names, by index. */
  SvlTravelOptions options;
  GArray *steps;     /* SvlTravelStep */
  GArray *evictions; /* SvlEviction */
  SvlTravelTally total;
  SvlTravelTally *scenes; /* By index. */
} SvlRun;

typedef enum {
  SVL_ROLE_CURRENT,
  SVL_ROLE_PINNED,
  SVL_ROLE_PRELOADING,
  SVL_ROLE_PRELOADED, /* And not yet entered. */
  SVL_ROLE_CACHED,
  SVL_ROLE_UNLOADED,
} SvlSceneRole;

/* What is in memory after some of a route's steps. */
typedef struct {
  guint n_steps;
  SvlSceneRole *roles;  /* By index. */
  guint64 *freed_bytes; /* By index: what each scene alone holds, or would if it were loaded. */
  guint64 shared_bytes; /* The assets that several resident scenes hold. */
  guint64 resident_bytes;
  GArray *queue; /* SvlStanding, with the next victim first. */
} SvlMoment;

/* These fail only when they are cancelled. @world is shared, and must not be changed. */
SvlRun *svl_simulate (SvlWorld *world,
                      const GArray *route,
                      const SvlTravelOptions *options,
                      const SvlProgress *progress,
                      GError **error);
SvlMoment *svl_simulate_until (SvlWorld *world,
                               const GArray *route,
                               const SvlTravelOptions *options,
                               guint n_steps,
                               const SvlProgress *progress,
                               GError **error);

void svl_run_free (SvlRun *run);
SvlMoment *svl_moment_ref (SvlMoment *moment);
void svl_moment_unref (SvlMoment *moment);

static inline const SvlTravelStep *
svl_run_get_step (const SvlRun *run, guint index)
{
  return &g_array_index (run->steps, SvlTravelStep, index);
}

/* The step that led to @moment, or NULL at the start of the route. */
static inline const SvlTravelStep *
svl_run_get_last_step (const SvlRun *run, const SvlMoment *moment)
{
  return moment->n_steps > 0 ? svl_run_get_step (run, moment->n_steps - 1) : NULL;
}

/* The step's evictions count from 0. */
static inline const SvlEviction *
svl_run_get_eviction (const SvlRun *run, const SvlTravelStep *step, guint index)
{
  return &g_array_index (run->evictions, SvlEviction, step->first_eviction + index);
}

static inline const char *
svl_run_get_id (const SvlRun *run, guint scene)
{
  return svl_world_get_scene (run->world, scene)->id;
}

static inline gboolean
svl_standing_is_wanted_soon (const SvlStanding *standing)
{
  return standing->moves_until_visit > 0 && standing->moves_until_visit <= SVL_SOON_MOVES;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlRun, svl_run_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlMoment, svl_moment_unref)
