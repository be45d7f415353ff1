/* How surely a group refers to one space, and which of two spaces is the likelier.
 *
 * A score is the evidence of the values, plus what the names of the group and of the ids make one
 * expect. A score of 0 is a confidence of one half. */

#include <math.h>

#include "inspect/references/infer/judge.h"

/* Scores this far apart differ by a factor of e in their odds. */
#define SCORE_UNIT 3.0
/* Evidence that outweighs most values dangling, as they do in what is left of a save that was cut.
 */
#define OVERWHELMING_EVIDENCE 20.0

/* Of a group's different values, how many must be ids. */
#define MIN_TOKEN_SHARE 0.5
#define MIN_HINTED_WORD_SHARE 0.65
#define MIN_TENTATIVE_SHARE 0.85
#define MIN_LEAD_IN_SHARE 0.25
#define MIN_SUGGESTED_SHARE 0.6

/* "owner" or "giver" may name a side or a slot by a small number, but hardly by a sparse one. So
 * such a word doubles the evidence of the values, by up to this much. */
#define ROLE_EVIDENCE 3.0

#define COVERAGE_EVIDENCE 15.0
/* The logarithm of the odds that numbers drawn from a longer list would keep to a shorter one. */
#define MIN_LEAD_IN_RANGE 5.5

#define MAX_NUMBERED 8
#define MIN_UNNAMED_IDS 8
/* A name under which this many sorts of record never have a value twice is that of their ids. */
#define MANY_GROUPS 4

static const struct {
  double for_numbers;
  double for_text;
  double share; /* These two are for numbers. */
  guint32 n_hits;
} hints[] = {
  [SVL_HINT_QUANTITY] = { -100, -3, 0.95, 1 }, [SVL_HINT_NONE] = { -10, 0, 0.9, 1 },
  [SVL_HINT_SOME_ID] = { 0, 3, 0.65, 1 },      [SVL_HINT_KIND] = { 5, 6, 0.9, 3 },
  [SVL_HINT_RELATION] = { 6, 6, 0.9, 2 },      [SVL_HINT_WRAPPER] = { 6.5, 6, 0.9, 2 },
  [SVL_HINT_KEY_NAME] = { 7, 6, 0.9, 1 },      [SVL_HINT_REF] = { 8, 6, 0.5, 1 },
  [SVL_HINT_KIND_ID] = { 10, 9, 0.65, 1 },     [SVL_HINT_PARENT] = { 6.5, 6, 0.9, 1 },
};

static double
expect_of_ids (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  const SvlDraftSpace *space = svl_analysis_get_space (analysis, trial->space);
  gboolean of_words = trial->group->family == SVL_SHAPE_TOKEN;

  if (!space->is_tentative)
    return 0;
  if (space->rank == SVL_RANK_UNIQUE)
    return of_words ? -10 : space->groups->len >= MANY_GROUPS ? -3 : -8;
  if (space->rank == SVL_RANK_FOREIGN && !svl_group_leads (analysis, trial->key))
    return of_words ? -8 : -5;
  return of_words ? -6 : space->rank >= SVL_RANK_KEYS ? 0 : -2;
}

static double
demand_share (const SvlTrial *trial, const SvlDraftSpace *space, SvlHint hint, double evidence)
{
  const SvlGroup *group = trial->group;
  double share = SVL_MIN_SHARE;

  if (group->family == SVL_SHAPE_NUMBER) {
    if (hint == SVL_HINT_QUANTITY || evidence < OVERWHELMING_EVIDENCE)
      share = hints[hint].share;
  } else if (svl_group_is_mostly (trial->key, SVL_SHAPE_WORD)) {
    share = hint > SVL_HINT_NONE ? MIN_HINTED_WORD_SHARE : SVL_MIN_WORD_SHARE;
  } else if (group->family == SVL_SHAPE_TOKEN) {
    share = MIN_TOKEN_SHARE;
  }
  return space->is_tentative && hint < SVL_HINT_KIND_ID ? MAX (share, MIN_TENTATIVE_SHARE) : share;
}

/* Two fields of one sort, such as times or the names of goods, share values too. So a field that
 * little but its uniqueness speaks for must stand where ids do, and have values like theirs. */
static gboolean
may_be_coincidence (const SvlAnalysis *analysis, const SvlTrial *trial, SvlHint hint)
{
  const SvlDraftSpace *space = svl_analysis_get_space (analysis, trial->space);
  const SvlGroup *key = trial->key;

  if (!space->is_tentative)
    return FALSE;
  if (space->n_ids < 2 || hint == SVL_HINT_QUANTITY ||
      (space->rank <= SVL_RANK_FOREIGN && svl_group_is_mostly (key, SVL_SHAPE_WORD)))
    return TRUE;
  if (hint == SVL_HINT_KIND_ID || key->family == SVL_SHAPE_GUID)
    return FALSE;
  if (trial->targets->len < 2)
    return hint < SVL_HINT_KIND || key->family == SVL_SHAPE_NUMBER;
  if (space->rank != SVL_RANK_UNIQUE || space->n_ids < MIN_UNNAMED_IDS)
    return space->rank == SVL_RANK_UNIQUE;
  return hint <= SVL_HINT_NONE &&
         (!svl_group_leads (analysis, key) || trial->group->naming->is_own_id ||
          g_str_equal (trial->group->naming->noun, key->naming->noun));
}

/* A few records that count 1, 2, 3 may only be numbering themselves. If one of the numbers is no
 * id, that is likelier than a reference that dangles. */
static gboolean
may_be_numbering (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  const SvlGroup *group = trial->group;

  return !group->is_list && group->values->len <= MAX_NUMBERED &&
         trial->targets->len < trial->n_sampled && trial->n_distinct + 1 >= group->values->len &&
         svl_group_counts_up (analysis, group, trial->n_distinct);
}

/* Whether so little speaks for the group that it is not worth a person's time. */
static gboolean
is_idle (const SvlTrial *trial, const SvlDraftSpace *space, SvlHint hint, double evidence)
{
  const SvlNaming *naming = trial->group->naming;

  /* Two objects of one class have the same names for their members, as in "slot1" and "slot2". */
  if (trial->group->of_keys && trial->key->of_keys && trial->group->family == SVL_SHAPE_TOKEN)
    return TRUE;
  if (trial->n_distinct == 0)
    return hint != SVL_HINT_PARENT && (hint != SVL_HINT_KIND_ID || !naming->is_id);
  if (trial->group->family != SVL_SHAPE_NUMBER)
    return naming->is_type && space->rank <= SVL_RANK_FOREIGN;
  return evidence < 1 && hint <= SVL_HINT_KIND &&
         trial->targets->len < (hint == SVL_HINT_KIND ? 2 : 3);
}

/* Adds what only small numbers can show to the evidence in @outcome, and gives the reason. */
static void
weigh_numbers (const SvlAnalysis *analysis,
               const SvlTrial *trial,
               SvlHint hint,
               SvlTrialResult *outcome)
{
  double values = outcome->evidence;
  double range = svl_trial_weigh_range (analysis, trial);
  double likeness = 0;

  /* Two tables that each count from the start have the same keys, whatever they hold. */
  if (trial->group->of_keys && hint < SVL_HINT_KIND) {
    outcome->verdict.reason = SVL_REASON_SPARSE;
    return;
  }
  if (values < OVERWHELMING_EVIDENCE && hint > SVL_HINT_QUANTITY &&
      outcome->verdict.share >= hints[SVL_HINT_NONE].share)
    likeness = svl_trial_weigh_likeness (analysis, trial);
  if (hint >= SVL_HINT_KIND) {
    values = MAX (values, 0);
    range = MAX (range, 0);
  }
  /* "markerId" says that it is the id of something that these are not. */
  if (hint == SVL_HINT_SOME_ID && trial->group->naming->is_id && *trial->group->naming->noun)
    range = MIN (range, range / 2);
  if (hint > SVL_HINT_QUANTITY && svl_trial_covers (analysis, trial))
    range = COVERAGE_EVIDENCE;
  outcome->rests_on_range = hint < SVL_HINT_KIND && range > values + likeness;
  outcome->evidence = values + MAX (likeness + MIN (range, 0), range);
  if (hint == SVL_HINT_SOME_ID && trial->group->naming->is_relation && outcome->n_hits >= 2)
    outcome->evidence += CLAMP (values, 0, ROLE_EVIDENCE);

  if (svl_group_is_mostly (trial->group, SVL_SHAPE_LONG))
    outcome->verdict.reason = SVL_REASON_DISTINCTIVE;
  else if (hint == SVL_HINT_WRAPPER)
    outcome->verdict.reason = SVL_REASON_WRAPPER;
  else if (hint > SVL_HINT_NONE && outcome->evidence < -hints[SVL_HINT_NONE].for_numbers)
    outcome->verdict.reason = SVL_REASON_NAME;
  else if (values >= MAX (likeness, range))
    outcome->verdict.reason = SVL_REASON_SPARSE;
  else
    outcome->verdict.reason = likeness > range ? SVL_REASON_ALIKE : SVL_REASON_RANGE;
}

SvlTrialResult
svl_trial_weigh (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  const SvlDraftSpace *space = svl_analysis_get_space (analysis, trial->space);
  gboolean of_numbers = trial->group->family == SVL_SHAPE_NUMBER;
  SvlHint hint = svl_trial_read_hint (analysis, trial);
  SvlTrialResult outcome = {
    .verdict = { .space = trial->space,
                 .target = g_array_index (trial->targets, guint32, 0),
                 .share = (double) trial->targets->len / trial->n_sampled },
    .expectation = (of_numbers ? hints[hint].for_numbers : hints[hint].for_text) +
                   expect_of_ids (analysis, trial),
    .evidence = svl_trial_weigh_values (analysis, trial),
    .n_hits = trial->targets->len,
    .n_ids = space->n_ids,
  };
  SvlVerdict *verdict = &outcome.verdict;
  double limit = 1;

  verdict->reason = svl_group_is_mostly (trial->group, SVL_SHAPE_WORD) ? SVL_REASON_WORDS
                                                                       : SVL_REASON_DISTINCTIVE;
  if (verdict->share < demand_share (trial, space, hint, outcome.evidence))
    limit = verdict->share >= MIN_SUGGESTED_SHARE ? SVL_DOUBTFUL * verdict->share : 0;
  if (of_numbers && limit > 0)
    weigh_numbers (analysis, trial, hint, &outcome);

  if (is_idle (trial, space, hint, outcome.evidence))
    limit = 0;
  if ((of_numbers && outcome.n_hits < hints[hint].n_hits &&
       outcome.evidence < hints[hint].for_numbers) ||
      may_be_numbering (analysis, trial) || may_be_coincidence (analysis, trial, hint) ||
      svl_trial_shares_codes (analysis, trial, hint))
    limit = MIN (limit, SVL_DOUBTFUL);

  verdict->confidence = limit / (1 + exp (-(outcome.expectation + outcome.evidence) / SCORE_UNIT));
  return outcome;
}

double
svl_trial_compare (const SvlTrialResult *first, const SvlTrialResult *second)
{
  const SvlVerdict *a = &first->verdict;
  const SvlVerdict *b = &second->verdict;
  double odds = first->n_hits * log ((double) second->n_ids / first->n_ids);

  if (!svl_verdict_takes (a) || !svl_verdict_takes (b))
    return a->confidence != b->confidence ? a->confidence - b->confidence : a->share - b->share;
  if (fabs (first->evidence - second->evidence) > OVERWHELMING_EVIDENCE)
    return first->evidence - second->evidence;
  if (first->expectation != second->expectation)
    return first->expectation - second->expectation;
  if (a->share != b->share)
    return a->share - b->share;
  if (fabs (first->evidence - second->evidence) > 1)
    return first->evidence - second->evidence;

  /* The same values are likelier to be drawn from fewer ids. */
  return fabs (odds) > 1 ? odds : 0;
}

gboolean
svl_trial_casts_doubt (const SvlTrialResult *rival, const SvlTrialResult *best)
{
  if (best->expectation < hints[SVL_HINT_KIND].for_numbers &&
      rival->verdict.share >= best->verdict.share + MIN_LEAD_IN_SHARE)
    return TRUE;
  if (best->rests_on_range && rival->verdict.share >= best->verdict.share &&
      best->n_hits * log ((double) rival->n_ids / best->n_ids) < MIN_LEAD_IN_RANGE)
    return TRUE;
  return svl_trial_compare (rival, best) == 0;
}
