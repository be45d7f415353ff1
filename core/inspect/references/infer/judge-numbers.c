/* Whether a group of whole numbers refers to a space.
 *
 * That a number is an id proves nothing where most numbers are. So evidence is counted as the
 * logarithm of how unlikely it is that so many would be ids by chance, and the less a field's name
 * says, the more evidence it needs. */

#include <math.h>

#include "inspect/references/infer/analysis.h"

#define LONG_NUMBER_EVIDENCE 20.0

/* What a field's name says about a space, from worst to best. */
typedef enum {
  HINT_QUANTITY, /* "level" */
  HINT_NONE,
  HINT_SOME_ID,  /* "followedId", "owner" */
  HINT_KIND,     /* "room", and the space is of rooms. */
  HINT_RELATION, /* "ownerId" */
  HINT_REF,      /* "ref" */
  HINT_KIND_ID,  /* "roomId", or a list called "rooms". */
} Hint;

static const struct {
  double share;
  double evidence;
  guint32 n_hits;
} demands[] = {
  [HINT_QUANTITY] = { 0.95, 100, 1 },      [HINT_NONE] = { 0.9, 14, 1 },
  [HINT_SOME_ID] = { 0.65, 4, 1 },         [HINT_KIND] = { 0.9, -INFINITY, 3 },
  [HINT_RELATION] = { 0.9, -INFINITY, 2 }, [HINT_REF] = { 0.5, -INFINITY, 1 },
  [HINT_KIND_ID] = { 0.65, -INFINITY, 1 },
};

/* With this much evidence, a field is one of references even if many of them dangle. */
#define OVERWHELMING_EVIDENCE 20.0
/* Most of them do in what is left of a save that was cut. */
#define MIN_SHARE 0.2

typedef struct {
  GArray *keys; /* Of guint32: its different values, but for 0, which may mean none. */
  gint64 common_factor;
} Sample;

typedef struct {
  SvlVerdict verdict;
  Hint hint;
  double evidence;
  guint32 n_ids;
} Trial;

static gint64
find_common_factor (gint64 a, gint64 b)
{
  while (b != 0) {
    gint64 rest = a % b;

    a = b;
    b = rest;
  }
  return ABS (a);
}

static void
take_sample (SvlAnalysis *analysis, const SvlGroup *group, Sample *sample)
{
  svl_keys_begin_walk (&analysis->keys);
  SVL_FOREACH_VALUE (value, group) {
    const SvlKey *key = svl_keys_get (&analysis->keys, value->key);

    if (!svl_keys_visit (&analysis->keys, value->key) || g_str_equal (key->data, "0"))
      continue;

    g_array_append_val (sample->keys, value->key);
    if (key->shape == SVL_SHAPE_NUMBER)
      sample->common_factor =
        find_common_factor (svl_read_small_number (svl_key_get_text (key)), sample->common_factor);
  }
  if (sample->keys->len < 4)
    sample->common_factor = 1;
}

/* Prices are round, and so are some games' ids. Such a number competes only with its like. */
static gint64
find_stride (gint64 number, const Sample *sample)
{
  gint64 stride = 1;

  while (number != 0 && number % (stride * 10) == 0)
    stride *= 10;
  return MAX (stride, sample->common_factor);
}

static double
weigh_evidence (SvlAnalysis *analysis, const Sample *sample, guint32 space)
{
  double evidence = 0;
  guint32 n_misses = 0;

  for (guint i = 0; i < sample->keys->len; i++) {
    guint32 index = g_array_index (sample->keys, guint32, i);
    const SvlKey *key = svl_keys_get (&analysis->keys, index);

    if (svl_analysis_look_up (analysis, index, space) == SVL_NO_INDEX) {
      /* The misses could have been any of the values, so this takes off log (n choose misses). */
      evidence -= log ((double) (sample->keys->len - n_misses) / (n_misses + 1));
      n_misses++;
    } else if (key->shape == SVL_SHAPE_NUMBER) {
      gint64 number = svl_read_small_number (svl_key_get_text (key));

      evidence -= log (svl_space_get_density (svl_analysis_get_space (analysis, space), number,
                                              find_stride (number, sample)));
    } else {
      evidence += LONG_NUMBER_EVIDENCE;
    }
  }
  return evidence;
}

static Hint
read_hint (const SvlGroup *group, const SvlSpace *space)
{
  /* In <owner id="5"/> and <target ref="5"/>, the telling word is the holder's. */
  gboolean is_wrapped = !*group->naming.noun && (group->is_bare || group->naming.says_ref);
  const SvlNaming *naming = is_wrapped ? &group->context_naming : &group->naming;
  gboolean says_ref = group->naming.says_ref || naming->says_ref;
  gboolean is_id = group->naming.is_id;

  if (space->is_doubtful && !naming->is_relation && !says_ref)
    return naming->is_quantity ? HINT_QUANTITY : HINT_NONE;
  if (svl_space_is_named (space, naming) &&
      (is_id || says_ref || (group->is_list && !naming->is_quantity)))
    return HINT_KIND_ID;
  if (naming->is_quantity && !is_id)
    return HINT_QUANTITY;
  if (says_ref)
    return HINT_REF;
  if (naming->is_relation && is_id)
    return HINT_RELATION;
  if (svl_space_is_named (space, naming))
    return HINT_KIND;
  return naming->is_relation || (is_id && !naming->is_own_id) ? HINT_SOME_ID : HINT_NONE;
}

static Trial
try_space (SvlAnalysis *analysis,
           const SvlGroup *group,
           const Sample *sample,
           guint32 index,
           guint32 n_hits)
{
  const SvlSpace *space = svl_analysis_get_space (analysis, index);
  double share = (double) n_hits / sample->keys->len;
  gboolean is_long = group->n_of_shape[SVL_SHAPE_LONG] > 0 &&
                     space->numbers->len < space->n_ids / 2 + 1;
  Trial trial = {
    .verdict = { .space = index, .misses_dangle = TRUE, .share = share },
    .hint = read_hint (group, space),
    .n_ids = space->n_ids,
  };

  if (share < MIN_SHARE || group->n_of_shape[SVL_SHAPE_OTHER] > 0)
    return trial;

  trial.evidence = weigh_evidence (analysis, sample, index);
  trial.verdict.is_taken = (share >= demands[trial.hint].share &&
                            trial.evidence >= demands[trial.hint].evidence &&
                            n_hits >= demands[trial.hint].n_hits) ||
                           (trial.hint != HINT_QUANTITY && trial.evidence >= OVERWHELMING_EVIDENCE);
  trial.verdict.reason = is_long                                         ? SVL_REASON_DISTINCTIVE
                         : trial.evidence >= demands[HINT_NONE].evidence ? SVL_REASON_SPARSE
                                                                         : SVL_REASON_NAME;
  return trial;
}

static gboolean
is_better (const Trial *trial, const Trial *best)
{
  if (trial->verdict.is_taken != best->verdict.is_taken)
    return trial->verdict.is_taken;
  if (trial->verdict.is_taken && trial->hint != best->hint)
    return trial->hint > best->hint;
  if (trial->verdict.share != best->verdict.share)
    return trial->verdict.share > best->verdict.share;
  if (fabs (trial->evidence - best->evidence) > 1)
    return trial->evidence > best->evidence;
  return trial->n_ids < best->n_ids;
}

SvlVerdict
svl_analysis_judge_numbers (SvlAnalysis *analysis, const SvlGroup *group)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree guint32 *n_hits = g_new0 (guint32, analysis->spaces->len + 1);
  Sample sample = { keys };
  Trial best = { .verdict.space = SVL_NO_INDEX };

  take_sample (analysis, group, &sample);
  for (guint i = 0; i < keys->len; i++) {
    SVL_FOREACH_DECLARATION (declaration, analysis, g_array_index (keys, guint32, i))
      n_hits[declaration->space]++;
  }

  for (guint32 space = 0; space < analysis->spaces->len; space++) {
    if (n_hits[space] > 0 && !svl_analysis_get_space (analysis, space)->is_closed) {
      Trial trial = try_space (analysis, group, &sample, space, n_hits[space]);

      if (is_better (&trial, &best))
        best = trial;
    }
  }
  return best.verdict;
}
