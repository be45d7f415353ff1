/* A simulation in words, translated, for the window and the command line alike. */

#pragma once

#include "inspect/travel/simulation.h"
#include "inspect/travel/weights.h"

/* A budget, with the third digit that g_format_size() leaves out, such as "1.63 GB". */
char *svl_format_budget (guint64 bytes);

/* What the window calls them. */
const char *svl_get_policy_label (guint policy);
const char *svl_get_order_label (guint order);

/* These give a phrase or a word. */
const char *svl_describe_policy (guint policy);
const char *svl_describe_order (guint order);
const char *svl_describe_role (SvlSceneRole role);
const char *svl_describe_weight_source (SvlWeightSource source);

/* What the policy holds against a scene, as a phrase such as "last visited 6 moves ago". */
char *svl_describe_standing (const SvlStanding *standing, guint policy);

/* These give whole sentences. */
char *svl_describe_arrival (const SvlRun *run, const SvlTravelStep *step);
char *svl_describe_eviction (const SvlRun *run, const SvlEviction *eviction);
char *svl_describe_safe_budget (const SvlSafeBudget *safe);

/* The first of @messages and how many more there are, or NULL if there are none. */
char *svl_summarize_messages (const GPtrArray *messages);

typedef enum {
  SVL_TONE_GOOD,
  SVL_TONE_WAIT,
  SVL_TONE_PLAIN,
  SVL_TONE_BAD,
} SvlTone;

typedef struct {
  char *text;
  SvlTone tone;
} SvlSentence;

/* The arrival, each eviction and what was preloaded, as SvlSentence. */
GArray *svl_describe_step (const SvlRun *run, const SvlTravelStep *step);

/* Where the budget is exceeded most, or NULL if it never is. */
char *svl_describe_excess (const SvlRun *run);

typedef struct {
  const char *name;
  char *value;
  char *detail;
  gboolean is_alarming;
} SvlFigure;

/* The headline results, as SvlFigure. */
GArray *svl_run_list_figures (const SvlRun *run);

/* The ids of the scenes that @step evicted, with @separator between them. */
char *svl_run_join_evicted (const SvlRun *run, const SvlTravelStep *step, const char *separator);
