/* The scoring functions that come with the scene manager. The lowest score is evicted. */

#pragma once

#include <saveloupe/scenes.h>

#include "scenes/forecast.h"

/* The moves after which a visit is worth half to SVL_POLICY_FREQUENT. */
#define SVL_VISIT_HALF_LIFE 50

typedef struct {
  SvlEvictionPolicy kind;
  SvlForecast *forecast; /* Borrowed, and needed by SVL_POLICY_DOORS alone. */
  double *values;        /* What GDSF or FREQUENT keeps for each scene. */
  double inflation;      /* GDSF's L: the last victim's value. */
} SvlPolicy;

void svl_policy_init (SvlPolicy *policy,
                      SvlEvictionPolicy kind,
                      guint n_scenes,
                      SvlForecast *forecast);
void svl_policy_clear (SvlPolicy *policy);

/* Each is called once @scene has been brought up to date. */
void svl_policy_note_load (SvlPolicy *policy, const SvlSceneStats *scene);
void svl_policy_note_visit (SvlPolicy *policy, const SvlSceneStats *scene);
void svl_policy_note_eviction (SvlPolicy *policy, const SvlSceneStats *scene);

double svl_policy_score (const SvlPolicy *policy, const SvlSceneStats *scene);
