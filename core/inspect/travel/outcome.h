/* All that is shown of one simulation. It is counted, and never changes. */

#pragma once

#include "inspect/travel/simulation.h"
#include "inspect/travel/weights.h"

typedef struct {
  SvlRun *run;
  GArray *route;
  SvlSceneWeight *weights; /* By index. */
  guint64 heaviest_bytes;  /* Of one scene, with its assets. */
  guint64 world_bytes;
  SvlSafeBudget safe;
} SvlTravelOutcome;

/* A budget of 0 in @options is the default one. It fails only when it is cancelled. */
SvlTravelOutcome *svl_outcome_new (SvlWorld *world,
                                   GArray *route,
                                   const SvlTravelOptions *options,
                                   const SvlProgress *progress,
                                   GError **error);
SvlTravelOutcome *svl_outcome_ref (SvlTravelOutcome *outcome);
void svl_outcome_unref (SvlTravelOutcome *outcome);

/* The number of steps after which there is most to see: the highest peak if that is over the
 * budget, or else the eviction that soon costs the longest wait, or else the last. */
guint svl_run_find_telling_moment (const SvlRun *run);

/* The worst of each figure among the steps from @first up to @end, as one step. */
SvlTravelStep svl_run_merge_steps (const SvlRun *run, guint first, guint end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlTravelOutcome, svl_outcome_unref)
