/* The trial of one group against one space.
 *
 * Evidence is the logarithm of how unlikely it is that the group's values would be ids by chance.
 * Names set how much of it is needed: scores.c adds the two up to a confidence. */

#pragma once

#include "inspect/references/infer/analysis.h"

/* Of a group's different values, how many must be ids: at the least, and if they are words. */
#define SVL_MIN_SHARE 0.2
#define SVL_MIN_WORD_SHARE 0.9

/* The most confidence for a group against which something speaks. */
#define SVL_DOUBTFUL 0.6

/* What a field's name says about a space, from worst to best. */
typedef enum {
  SVL_HINT_QUANTITY, /* "level" */
  SVL_HINT_NONE,
  SVL_HINT_SOME_ID,  /* "followedId", "owner", or "w" on a <link>. */
  SVL_HINT_KIND,     /* "room", and the ids are those of rooms. */
  SVL_HINT_RELATION, /* "ownerId" */
  SVL_HINT_WRAPPER,  /* It is wrapped as only the ids are. */
  SVL_HINT_PARENT,   /* "parent", and the records make a tree of their own list. */
  SVL_HINT_KEY_NAME, /* "defUid", and the ids are called "uid". */
  SVL_HINT_REF,      /* "ref" */
  SVL_HINT_KIND_ID,  /* "roomId", or a list called "rooms". */
} SvlHint;

typedef struct {
  const SvlGroup *group;
  guint32 n_distinct; /* Its different values, */
  guint32 n_sampled;  /* and how many of them were looked up. */
  guint32 n_far;      /* Of those, the numbers that are far above every id. */
  guint32 space;
  GArray *targets;     /* Of guint32: the declarations that those led to. */
  const SvlGroup *key; /* The group that declares most of them. */
} SvlTrial;

typedef struct {
  SvlVerdict verdict;
  double expectation;
  double evidence;
  guint32 n_hits;
  guint32 n_ids;
  gboolean rests_on_range; /* Neither its name nor its values single this space out. */
} SvlTrialResult;

static inline const SvlDeclaration *
svl_trial_get_target (const SvlAnalysis *analysis, const SvlTrial *trial, guint position)
{
  return svl_analysis_get_declaration (analysis, g_array_index (trial->targets, guint32, position));
}

/* scores.c */

SvlTrialResult svl_trial_weigh (const SvlAnalysis *analysis, const SvlTrial *trial);
/* Positive if @first is the better, and 0 if nothing tells them apart. */
double svl_trial_compare (const SvlTrialResult *first, const SvlTrialResult *second);
/* Whether the numbers fit @rival so well that @best may be the wrong list. */
gboolean svl_trial_casts_doubt (const SvlTrialResult *rival, const SvlTrialResult *best);

/* hints.c */

SvlHint svl_trial_read_hint (const SvlAnalysis *analysis, const SvlTrial *trial);
/* Whether the values may well be type names or codes that merely occur in both fields. */
gboolean svl_trial_shares_codes (const SvlAnalysis *analysis, const SvlTrial *trial, SvlHint hint);

/* evidence.c */

/* That the values are ids, given how many other values of their shape are. */
double svl_trial_weigh_values (const SvlAnalysis *analysis, const SvlTrial *trial);
/* That numbers reach the highest ids and stop there. Negative if they stay among the lowest. */
double svl_trial_weigh_range (const SvlAnalysis *analysis, const SvlTrial *trial);
/* Whether numbers are all of the ids and nothing else, as no quantity would be. */
gboolean svl_trial_covers (const SvlAnalysis *analysis, const SvlTrial *trial);

/* traits.c */

/* That the targets have something in common which the records around them lack. */
double svl_trial_weigh_likeness (const SvlAnalysis *analysis, const SvlTrial *trial);
void svl_traits_free (SvlTraits *traits);
