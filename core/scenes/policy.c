#include "scenes/policy.h"

#include <math.h>

void
svl_policy_init (SvlPolicy *policy, SvlEvictionPolicy kind, guint n_scenes, SvlForecast *forecast)
{
  *policy = (SvlPolicy){ kind, forecast, g_new0 (double, n_scenes) };
}

void
svl_policy_clear (SvlPolicy *policy)
{
  g_clear_pointer (&policy->values, g_free);
}

static double
get_gdsf_value (const SvlPolicy *policy, const SvlSceneStats *scene)
{
  return policy->inflation + (double) scene->visits_since_loaded / (double) MAX (scene->bytes, 1);
}

/* The value is the base 2 logarithm of what the visits were worth at move 0. All scenes fade alike,
 * so such values compare at any later move, and none has to be touched between its visits. */
static double
add_fading_visit (double value, const SvlSceneStats *scene)
{
  double now = (double) scene->last_visit / SVL_VISIT_HALF_LIFE;

  return scene->visits == 1 ? now : now + log2 (1 + exp2 (value - now));
}

void
svl_policy_note_load (SvlPolicy *policy, const SvlSceneStats *scene)
{
  if (policy->kind == SVL_POLICY_GDSF)
    policy->values[scene->index] = get_gdsf_value (policy, scene);
}

void
svl_policy_note_visit (SvlPolicy *policy, const SvlSceneStats *scene)
{
  double *value = &policy->values[scene->index];

  if (policy->kind == SVL_POLICY_GDSF)
    *value = get_gdsf_value (policy, scene);
  else if (policy->kind == SVL_POLICY_FREQUENT)
    *value = add_fading_visit (*value, scene);
}

void
svl_policy_note_eviction (SvlPolicy *policy, const SvlSceneStats *scene)
{
  if (policy->kind == SVL_POLICY_GDSF)
    policy->inflation = policy->values[scene->index];
}

double
svl_policy_score (const SvlPolicy *policy, const SvlSceneStats *scene)
{
  switch (policy->kind) {
  case SVL_POLICY_FIFO:
    return (double) scene->load_number;
  case SVL_POLICY_LFU:
    return (double) scene->visits_since_loaded;
  case SVL_POLICY_GDSF:
  case SVL_POLICY_FREQUENT:
    return policy->values[scene->index];
  case SVL_POLICY_DOORS:
    return svl_forecast_get_demand (policy->forecast, scene->index);
  case SVL_POLICY_LRU:
  default:
    return (double) scene->last_visit;
  }
}
