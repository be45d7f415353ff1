/* Whether a group of GUIDs, typed ids, tokens or words refers to entities. */

#include "inspect/references/infer/analysis.h"

/* Of a field's different values, how many must be ids. */
#define MIN_DISTINCTIVE_SHARE 0.2
#define MIN_TOKEN_SHARE 0.5
#define MIN_HINTED_WORD_SHARE 0.65
#define MIN_WORD_SHARE 0.9

/* One word alone is a coincidence unless it is this long. */
#define TELLING_WORD_LENGTH 12

typedef struct {
  guint32 n_distinct;
  guint32 n_distinctive; /* Those that hold an id which no value would by chance. */
  guint32 n_formed;      /* Those that have a known prefix, but no entity. */
  guint32 n_tokens;      /* Those that equal an id with digits in it. */
  guint32 n_words;
  guint32 n_plain; /* Those of all the hits that are an id and nothing more. */
  gsize longest_word;
  guint32 *n_in_space;
} Tally;

static void
count_value (const SvlAnalysis *analysis, guint32 index, Tally *tally)
{
  const SvlKey *key = svl_keys_get (&analysis->keys, index);
  SvlLink link;

  tally->n_distinct++;
  if (key->shape == SVL_SHAPE_NUMBER)
    return;

  if (key->declaration != SVL_NO_INDEX) {
    SVL_FOREACH_DECLARATION (declaration, analysis, index)
      tally->n_in_space[declaration->space]++;
    tally->n_plain++;
    tally->n_distinctive += svl_shape_is_distinctive (key->shape) ? 1 : 0;
    tally->n_tokens += key->shape == SVL_SHAPE_TOKEN;
    tally->n_words += key->shape == SVL_SHAPE_WORD;
    tally->longest_word = MAX (tally->longest_word, key->length);
  } else if (svl_analysis_resolve (analysis, index, &(SvlVerdict){ .space = SVL_NO_INDEX },
                                   &link)) {
    tally->n_in_space[link.space]++;
    tally->n_distinctive += link.declaration != SVL_NO_INDEX;
    tally->n_formed += link.declaration == SVL_NO_INDEX;
  }
}

static gboolean
words_refer (const SvlGroup *group, const Tally *tally, const SvlSpace *space, double share)
{
  gboolean is_hinted = group->naming.says_ref || group->naming.is_relation ||
                       svl_space_is_named (space, &group->naming);

  if (is_hinted)
    return share >= MIN_HINTED_WORD_SHARE;
  return share >= MIN_WORD_SHARE &&
         (tally->n_words > 1 || tally->longest_word >= TELLING_WORD_LENGTH);
}

SvlVerdict
svl_analysis_judge_text (SvlAnalysis *analysis, const SvlGroup *group)
{
  g_autofree guint32 *n_in_space = g_new0 (guint32, analysis->spaces->len + 1);
  Tally tally = { .n_in_space = n_in_space };
  SvlVerdict verdict = { .is_taken = TRUE };
  double count;

  svl_keys_begin_walk (&analysis->keys);
  SVL_FOREACH_VALUE (value, group) {
    if (svl_keys_visit (&analysis->keys, value->key))
      count_value (analysis, value->key, &tally);
  }
  for (guint32 space = 1; space < analysis->spaces->len; space++) {
    if (n_in_space[space] > n_in_space[verdict.space])
      verdict.space = space;
  }
  if (n_in_space[verdict.space] == 0)
    return (SvlVerdict){ .space = SVL_NO_INDEX };

  count = tally.n_distinct;
  verdict.share = (tally.n_distinctive + tally.n_tokens + tally.n_words) / count;

  /* A field that draws on several lists of words may draw on one more that the save lacks. */
  verdict.misses_dangle =
    (tally.n_plain >= count * MIN_TOKEN_SHARE && n_in_space[verdict.space] >= tally.n_words) ||
    svl_analysis_get_space (analysis, verdict.space)->family == SVL_SHAPE_GUID;

  if (tally.n_distinctive + tally.n_formed >= count * MIN_DISTINCTIVE_SHARE)
    verdict.reason = tally.n_distinctive > 0 ? SVL_REASON_DISTINCTIVE : SVL_REASON_FORM;
  else if (tally.n_tokens >= count * MIN_TOKEN_SHARE)
    verdict.reason = SVL_REASON_DISTINCTIVE;
  else if (words_refer (group, &tally, svl_analysis_get_space (analysis, verdict.space),
                        verdict.share))
    verdict.reason = SVL_REASON_WORDS;
  else
    verdict.is_taken = FALSE;
  return verdict;
}
