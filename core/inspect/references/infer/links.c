/* Which groups hold references. */

#include "inspect/references/infer/analysis.h"

/* What a group inherits from one of the same name. */
#define SIBLING_CONFIDENCE 0.85
#define MAX_SIBLINGS_ASKED 64
#define LOW_SHARE 0.2
#define MIN_LOW_VALUES 4

/* A verdict that takes @group, with the space called @name if there is one. Else that is the
 * likeliest space, or at worst an empty one, in which everything dangles. */
static SvlVerdict
insist (SvlAnalysis *analysis, const SvlGroup *group, const char *name, SvlReason reason)
{
  guint32 space = name ? svl_analysis_find_space (analysis, name) : SVL_NO_INDEX;

  if (space == SVL_NO_INDEX && reason == SVL_REASON_RULE)
    space = svl_analysis_judge (analysis, group).space;
  if (space == SVL_NO_INDEX)
    space = svl_analysis_add_space (analysis, name ? name : group->name, group->family);
  return (SvlVerdict){ 1, reason, space, .misses_dangle = TRUE };
}

/* The name of the space that @group referred to before the document was edited, or NULL. */
static const char *
find_earlier_space (const SvlAnalysis *analysis, const SvlGroup *group)
{
  if (!analysis->earlier)
    return NULL;

  SVL_FOREACH_VALUE (value, group) {
    guint32 index = svl_references_find_reference (analysis->earlier, value->node);

    for (guint32 n = MIN (svl_references_count_held (analysis->earlier, value->node), 2); n > 0;
         n--) {
      const SvlReference *held = &svl_references_get_all (analysis->earlier, NULL)[index++];

      if (held->is_key == group->of_keys)
        return svl_references_get_spaces (analysis->earlier, NULL)[held->space].name;
    }
  }
  return NULL;
}

static SvlVerdict
decide (SvlAnalysis *analysis, const SvlGroup *group)
{
  const char *earlier_space;
  SvlVerdict verdict;

  if (group->rule)
    return insist (analysis, group, group->rule->space, SVL_REASON_RULE);
  if (g_str_equal (group->name, "$ref") &&
      svl_analysis_find_space (analysis, "$id") != SVL_NO_INDEX)
    return insist (analysis, group, "$id", SVL_REASON_CONVENTION);

  verdict = svl_analysis_judge (analysis, group);
  if (verdict.confidence > 0 && svl_group_repeats_id (analysis, group))
    verdict = SVL_NO_VERDICT;
  if (svl_verdict_takes (&verdict))
    return verdict;

  earlier_space = find_earlier_space (analysis, group);
  return earlier_space ? insist (analysis, group, earlier_space, SVL_REASON_EARLIER) : verdict;
}

static void
take (SvlAnalysis *analysis, SvlGroup *group, SvlVerdict verdict)
{
  group->is_taken = TRUE;
  group->role = SVL_FIELD_REFERENCE;
  group->verdict = verdict;

  SVL_FOREACH_VALUE (value, group) {
    SvlDraftLink link;

    if (svl_analysis_resolve (analysis, value, &verdict, &link)) {
      link.group = group->index;
      svl_analysis_get_space (analysis, link.space)->n_links++;
      g_array_append_val (analysis->links, link);
    }
  }
}

/* Small numbers that fit several lists may each be meant for another. */
static gboolean
may_mix_spaces (const SvlGroup *group)
{
  const SvlVerdict *verdict = &group->verdict;

  return group->family == SVL_SHAPE_NUMBER && verdict->has_rivals && !group->tag &&
         !(svl_verdict_takes (verdict) &&
           (verdict->reason == SVL_REASON_SPARSE || verdict->reason == SVL_REASON_DISTINCTIVE));
}

static void
link_group (SvlAnalysis *analysis, SvlGroup *group)
{
  if (group->rule && group->rule->kind == SVL_RULE_PLAIN) {
    group->is_taken = TRUE;
    group->role = SVL_FIELD_PLAIN;
    group->verdict = (SvlVerdict){ 1, SVL_REASON_RULE, SVL_NO_INDEX };
  } else if (group->family == SVL_SHAPE_PATH && !group->of_keys) {
    group->is_taken = svl_analysis_link_paths (analysis, group);
    group->role = SVL_FIELD_REFERENCE;
    if (group->is_taken)
      group->verdict =
        (SvlVerdict){ 1, group->rule ? SVL_REASON_RULE : SVL_REASON_PATHS, SVL_NO_INDEX };
  } else if (!group->of_keys || !group->rule || group->rule->from) {
    group->verdict = decide (analysis, group);
    group->is_split = may_mix_spaces (group) && svl_analysis_split_by_tag (analysis, group);
    if (group->is_split)
      group->verdict = SVL_NO_VERDICT;
    else if (svl_verdict_takes (&group->verdict))
      take (analysis, group, group->verdict);
  }
}

/* A group that declares ids which nothing refers to may yet hold references itself. */
static void
reconsider (SvlAnalysis *analysis, SvlGroup *group)
{
  SvlDraftSpace *space = svl_analysis_get_space (analysis, group->verdict.space);
  SvlVerdict verdict;

  if (!space->is_tentative || space->n_links > 0 || space->groups->len > 1)
    return;

  space->is_closed = TRUE;
  verdict = decide (analysis, group);
  if (svl_verdict_takes (&verdict))
    take (analysis, group, verdict);
  else if (group->of_keys)
    space->is_closed = FALSE;
}

static gboolean
lies_within (const SvlAnalysis *analysis, const SvlGroup *group, guint32 space)
{
  guint n_found = 0;

  SVL_FOREACH_VALUE (value, group) {
    if (g_str_equal (svl_analysis_get_key (analysis, value)->data, "0"))
      continue;
    if (svl_analysis_look_up_from (analysis, value->node, value->key, space) == SVL_NO_INDEX)
      return FALSE;
    n_found++;
  }
  return n_found > 0 && group->n_of_shape[SVL_SHAPE_OTHER] == 0;
}

/* Many different numbers, all among the lowest ids, are drawn from a shorter list than @index. */
static gboolean
stays_low (SvlAnalysis *analysis, const SvlGroup *group, guint32 index)
{
  SvlDraftSpace *space = svl_analysis_get_space (analysis, index);

  SVL_FOREACH_VALUE (value, group) {
    const SvlKey *key = svl_analysis_get_key (analysis, value);

    if (key->shape != SVL_SHAPE_NUMBER ||
        svl_space_count_below (space, svl_read_small_number (svl_key_get_text (key))) >=
          space->numbers->len * LOW_SHARE)
      return FALSE;
  }
  return svl_group_count_distinct (analysis, group) >= MIN_LOW_VALUES;
}

/* The verdict that the namesakes of @group which refer agree on, or NULL. */
static const SvlVerdict *
find_consensus (const SvlGroup *group)
{
  const SvlVerdict *agreed = NULL;
  guint n_asked = 0;

  SVL_FOREACH_NAMESAKE (other, group) {
    const SvlVerdict *verdict = &other->verdict;

    if (++n_asked > MAX_SIBLINGS_ASKED)
      break;
    if (!other->is_taken || other->role != SVL_FIELD_REFERENCE || verdict->space == SVL_NO_INDEX ||
        verdict->reason == SVL_REASON_SIBLING || other->family != group->family)
      continue;
    if (agreed && agreed->space != verdict->space)
      return NULL;
    agreed = verdict;
  }
  return agreed;
}

/* A rare field has too few values to show anything, but a common one of its name may have. That
 * holds for no name that is only "id" or "name", which every list has. */
static void
follow_siblings (SvlAnalysis *analysis, SvlGroup *group)
{
  const SvlNaming *naming = group->naming;
  const SvlVerdict *agreed;

  if (group->of_keys || group->place > 0 || group->tag || group->is_split || naming->is_own_id ||
      (naming->is_key && !*naming->noun) || naming->is_quantity || naming->is_type ||
      naming->is_counter || svl_group_is_tally (analysis, group))
    return;

  agreed = find_consensus (group);
  if (agreed && lies_within (analysis, group, agreed->space) &&
      !svl_group_repeats_id (analysis, group) && !stays_low (analysis, group, agreed->space))
    take (analysis, group,
          (SvlVerdict){ MIN (agreed->confidence, SIBLING_CONFIDENCE), SVL_REASON_SIBLING,
                        agreed->space, .misses_dangle = agreed->misses_dangle });
}

gboolean
svl_analysis_link (SvlAnalysis *analysis, const SvlProgress *progress, GError **error)
{
  GPtrArray *groups = analysis->groups;

  for (guint i = 0; i < groups->len; i++) {
    SvlGroup *group = groups->pdata[i];

    if (!svl_progress_update (progress, (double) i / groups->len, error))
      return FALSE;
    if (!group->is_taken)
      link_group (analysis, group);
  }
  for (guint i = 0; i < groups->len; i++) {
    SvlGroup *group = groups->pdata[i];

    if (!group->is_taken)
      follow_siblings (analysis, group);
  }
  for (guint i = 0; i < groups->len; i++) {
    SvlGroup *group = groups->pdata[i];

    if (group->is_taken && group->role == SVL_FIELD_ID)
      reconsider (analysis, group);
  }
  return TRUE;
}
