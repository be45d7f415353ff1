/* How unlikely it is that a group's values are ids by chance. */

#include <math.h>

#include "inspect/references/infer/judge.h"

/* For each value. */
#define DISTINCTIVE_EVIDENCE 20.0
#define TOKEN_EVIDENCE 5.0
#define WORD_EVIDENCE 3.0
#define TELLING_WORD_LENGTH 12

#define MIN_RANGE_VALUES 8
#define MAX_RANGE_EVIDENCE 8.0
#define LOW_END_SHARE 0.1
#define LOW_END_EVIDENCE (-4.0)

#define MIN_COVERED_IDS 40
#define MIN_COVERAGE 0.98

static const SvlKey *
get_key (const SvlAnalysis *analysis, const SvlTrial *trial, guint position)
{
  return svl_keys_get (&analysis->keys, svl_trial_get_target (analysis, trial, position)->key);
}

static gint64
find_common_factor (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  gint64 factor = 0;

  for (guint i = 0; i < trial->targets->len; i++) {
    const SvlKey *key = get_key (analysis, trial, i);
    gint64 number = key->shape == SVL_SHAPE_NUMBER ? svl_read_small_number (svl_key_get_text (key))
                                                   : 0;

    while (number != 0) {
      gint64 rest = factor % number;

      factor = number;
      number = rest;
    }
  }
  return trial->targets->len < 4 ? 1 : ABS (factor);
}

/* Prices are round, and so are some games' ids. Such a number competes only with its like. */
static gint64
find_stride (gint64 number, gint64 common_factor)
{
  gint64 stride = 1;

  while (number != 0 && number % (stride * 10) == 0)
    stride *= 10;
  return MAX (stride, common_factor);
}

static double
weigh_key (SvlDraftSpace *space, const SvlKey *key, gint64 common_factor)
{
  gint64 number;

  if (key->shape == SVL_SHAPE_WORD)
    return WORD_EVIDENCE * (key->length >= TELLING_WORD_LENGTH ? 2 : 1);
  if (key->shape != SVL_SHAPE_NUMBER)
    return svl_shape_is_distinctive (key->shape) ? DISTINCTIVE_EVIDENCE : TOKEN_EVIDENCE;

  number = svl_read_small_number (svl_key_get_text (key));
  return -log (svl_space_get_density (space, number, find_stride (number, common_factor)));
}

double
svl_trial_weigh_values (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  gint64 common_factor = find_common_factor (analysis, trial);
  guint32 n_near = trial->n_sampled - trial->n_far;
  guint32 n_misses = n_near - trial->targets->len;
  double evidence = 0;

  for (guint i = 0; i < trial->targets->len; i++) {
    guint32 space = svl_trial_get_target (analysis, trial, i)->space;

    evidence += weigh_key (svl_analysis_get_space (analysis, space), get_key (analysis, trial, i),
                           common_factor);
  }

  /* The misses could have been any of the numbers, so this takes off log (n choose misses). A
   * number far above the ids had no chance to hit, and is not among them. */
  for (guint32 i = 0; i < n_misses && trial->group->family == SVL_SHAPE_NUMBER; i++)
    evidence -= log ((double) (n_near - i) / (i + 1));
  return evidence;
}

double
svl_trial_weigh_range (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  SvlDraftSpace *space = svl_analysis_get_space (analysis, trial->space);
  guint count = trial->targets->len;
  guint highest = 0;
  double reach;

  for (guint i = 0; i < count; i++) {
    const SvlKey *key = get_key (analysis, trial, i);

    if (key->shape != SVL_SHAPE_NUMBER)
      return 0;
    highest =
      MAX (highest, svl_space_count_below (space, svl_read_small_number (svl_key_get_text (key))));
  }

  reach = (highest + 1.0) / space->numbers->len;
  if (reach < LOW_END_SHARE)
    return LOW_END_EVIDENCE;

  /* The highest of n draws is expected within a share of 1 / n of the top. */
  if (count < MAX (MIN_RANGE_VALUES, trial->n_sampled) || reach < 1 - MIN (0.2, 4.0 / count))
    return 0;
  return MIN (2 * log (count), MAX_RANGE_EVIDENCE);
}

/* Quantities often end at such a number, and so do the ids of lists whose length is fixed. */
static gboolean
is_round (gint64 number)
{
  for (gint64 near = MAX (number - 1, 1); near <= number + 1; near++) {
    if (near % (near < 100 ? 10 : 50) == 0 || (near & (near - 1)) == 0)
      return TRUE;
  }
  return FALSE;
}

gboolean
svl_trial_covers (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  const SvlDraftSpace *space = svl_analysis_get_space (analysis, trial->space);
  const SvlGroup *group = trial->group;
  guint32 n_named = trial->n_distinct + 1; /* That leaves out 0. */

  /* One value in each record, and each different, is a numbering of those records. */
  if (space->n_ids < MIN_COVERED_IDS || space->scopes || is_round (space->n_ids) ||
      (!group->is_list && group->values->len <= n_named))
    return FALSE;
  return trial->targets->len == trial->n_sampled && trial->n_distinct <= space->n_ids &&
         n_named >= space->n_ids * MIN_COVERAGE;
}
