/* Tries a group against each space that its values lie within, and chooses one. */

#include "inspect/references/infer/judge.h"

#define MAX_SAMPLE 512
#define FAR_FACTOR 10

/* One of each different value, or of as many as the sample holds. 0 may mean none, so it is left
 * out unless it is all there is. */
static GPtrArray *
take_sample (SvlAnalysis *analysis, const SvlGroup *group, guint32 *n_distinct)
{
  GPtrArray *sample = g_ptr_array_new ();

  svl_keys_begin_walk (&analysis->keys);
  SVL_FOREACH_VALUE (value, group) {
    if (svl_keys_visit (&analysis->keys, value->key) &&
        !g_str_equal (svl_analysis_get_key (analysis, value)->data, "0"))
      g_ptr_array_add (sample, (gpointer) value);
  }
  *n_distinct = sample->len;
  if (sample->len == 0)
    g_ptr_array_add (sample, (gpointer) svl_group_get_value (group, 0));

  if (sample->len > MAX_SAMPLE) {
    for (guint i = 0; i < MAX_SAMPLE; i++)
      sample->pdata[i] = sample->pdata[(guint64) i * sample->len / MAX_SAMPLE];
    g_ptr_array_set_size (sample, MAX_SAMPLE);
  }
  return sample;
}

/* Looks @sample up. Returns how many values are written like references to a space, with a prefix
 * that stands for it, whether or not they have a target. @n_plain counts those that are one of its
 * ids and no more. */
static guint32
find_targets (const SvlAnalysis *analysis,
              SvlTrial *trial,
              const GPtrArray *sample,
              guint32 *n_plain)
{
  gboolean is_tentative = svl_analysis_get_space (analysis, trial->space)->is_tentative;
  SvlVerdict verdict = { .space = trial->space };
  guint32 n_formed = 0;
  guint32 lead = 0;

  g_array_set_size (trial->targets, 0);
  trial->key = NULL;
  for (guint i = 0; i < sample->len; i++) {
    const SvlValue *value = sample->pdata[i];
    const SvlDeclaration *target;
    SvlDraftLink link;

    if (!svl_analysis_resolve (analysis, value, &verdict, &link) ||
        (is_tentative && link.space != trial->space))
      continue;

    target = svl_analysis_get_declaration (analysis, link.declaration);
    n_formed += !target || target->key != value->key;
    *n_plain += target && target->key == value->key && target->space == trial->space;
    if (!target || target->group == SVL_NO_INDEX)
      continue;

    /* Boyer and Moore's vote finds the majority. */
    g_array_append_val (trial->targets, link.declaration);
    if (lead == 0)
      trial->key = analysis->groups->pdata[target->group];
    lead = trial->key->index == target->group ? lead + 1 : lead - 1;
  }
  return n_formed;
}

/* A word that is no id, but is in many of a field's places, is a tag or a spelling of none. */
static gboolean
are_misses_rare (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  guint32 n_misses = 0;

  SVL_FOREACH_VALUE (value, trial->group)
    n_misses += svl_analysis_look_up (analysis, value->key, trial->space) == SVL_NO_INDEX;
  return n_misses <= trial->group->values->len * (1 - SVL_MIN_WORD_SHARE);
}

static guint32
count_far_numbers (const SvlAnalysis *analysis, const SvlTrial *trial, const GPtrArray *sample)
{
  SvlDraftSpace *space = svl_analysis_get_space (analysis, trial->space);
  guint32 count = 0;

  for (guint i = 0; i < sample->len; i++) {
    const SvlKey *key = svl_analysis_get_key (analysis, sample->pdata[i]);

    count += key->shape == SVL_SHAPE_NUMBER && space->numbers->len > 0 &&
             svl_space_count_below (space, svl_read_small_number (svl_key_get_text (key)) /
                                             FAR_FACTOR) == space->numbers->len;
  }
  return MIN (count, trial->n_sampled - trial->targets->len);
}

static SvlTrialResult
try_space (const SvlAnalysis *analysis, SvlTrial *trial, const GPtrArray *sample)
{
  const SvlDraftSpace *space = svl_analysis_get_space (analysis, trial->space);
  guint32 n_plain = 0;
  guint32 n_formed = find_targets (analysis, trial, sample, &n_plain);
  SvlTrialResult outcome = { .verdict.space = trial->space };

  trial->n_far = count_far_numbers (analysis, trial, sample);
  if (trial->targets->len >= trial->n_sampled * SVL_MIN_SHARE)
    outcome = svl_trial_weigh (analysis, trial);
  outcome.verdict.share = (double) trial->targets->len / trial->n_sampled;

  /* A field that draws on several lists of words may draw on one more that the save lacks. */
  outcome.verdict.misses_dangle =
    space->family != SVL_SHAPE_TOKEN ||
    ((!space->is_tentative || are_misses_rare (analysis, trial)) &&
     n_plain * 2 >= trial->n_sampled &&
     (n_plain == trial->targets->len || !svl_group_is_mostly (trial->group, SVL_SHAPE_WORD)));

  if (!space->is_tentative && n_formed > 0 &&
      n_formed + n_plain >= trial->n_sampled * SVL_MIN_SHARE &&
      outcome.verdict.confidence < SVL_CONFIDENCE_SURE) {
    outcome.verdict.confidence = SVL_CONFIDENCE_SURE;
    outcome.verdict.reason = trial->targets->len > 0 ? SVL_REASON_DISTINCTIVE : SVL_REASON_FORM;
  }
  return outcome;
}

/* For each space, how many of @sample are ids in it. Text may refer to several firm spaces at once,
 * so the one with the most stands for them all. */
static guint32 *
count_hits (const SvlAnalysis *analysis, const SvlGroup *group, const GPtrArray *sample)
{
  guint32 *n_hits = g_new0 (guint32, analysis->spaces->len + 1);
  guint32 best = analysis->spaces->len;

  for (guint i = 0; i < sample->len; i++) {
    const SvlValue *value = sample->pdata[i];
    SvlDraftLink link;

    SVL_FOREACH_DECLARATION (declaration, analysis, value->key)
      n_hits[declaration->space] += declaration->group != group->index;
    if (group->family != SVL_SHAPE_NUMBER &&
        svl_analysis_resolve (analysis, value, &SVL_NO_VERDICT, &link) &&
        svl_analysis_look_up (analysis, value->key, link.space) == SVL_NO_INDEX)
      n_hits[link.space]++;
  }

  for (guint32 i = 0; i < analysis->spaces->len; i++) {
    const SvlDraftSpace *space = svl_analysis_get_space (analysis, i);

    if (space->is_closed) {
      n_hits[i] = 0;
    } else if (group->family == SVL_SHAPE_NUMBER || space->is_tentative) {
      n_hits[i] = n_hits[i] >= sample->len * SVL_MIN_SHARE || group->rule ? n_hits[i] : 0;
    } else if (n_hits[i] > n_hits[best]) {
      n_hits[best] = 0;
      best = i;
    } else {
      n_hits[i] = 0;
    }
  }
  return n_hits;
}

static SvlVerdict
choose (const GArray *all, const SvlGroup *group)
{
  const SvlTrialResult *outcomes = (const SvlTrialResult *) all->data;
  const SvlTrialResult *best = outcomes;
  SvlVerdict verdict;

  for (guint i = 1; i < all->len; i++) {
    if (svl_trial_compare (&outcomes[i], best) > 0)
      best = &outcomes[i];
  }

  verdict = best->verdict;
  verdict.has_rivals = all->len > 1;
  for (guint i = 0; i < all->len && group->family == SVL_SHAPE_NUMBER; i++) {
    if (&outcomes[i] != best && svl_trial_casts_doubt (&outcomes[i], best))
      verdict.confidence = MIN (verdict.confidence, SVL_DOUBTFUL);
  }

  /* No reference is a fraction. */
  if (group->family == SVL_SHAPE_NUMBER && group->n_of_shape[SVL_SHAPE_OTHER] > 0)
    verdict.confidence = 0;
  return verdict;
}

SvlVerdict
svl_analysis_judge (SvlAnalysis *analysis, const SvlGroup *group)
{
  g_autoptr (GArray) targets = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) outcomes = g_array_new (FALSE, FALSE, sizeof (SvlTrialResult));
  SvlTrial trial = { group, .targets = targets };
  g_autoptr (GPtrArray) sample = take_sample (analysis, group, &trial.n_distinct);
  g_autofree guint32 *n_hits = count_hits (analysis, group, sample);

  trial.n_sampled = sample->len;
  for (; trial.space < analysis->spaces->len; trial.space++) {
    if (n_hits[trial.space] > 0) {
      SvlTrialResult outcome = try_space (analysis, &trial, sample);

      g_array_append_val (outcomes, outcome);
    }
  }
  return outcomes->len > 0 ? choose (outcomes, group) : SVL_NO_VERDICT;
}
