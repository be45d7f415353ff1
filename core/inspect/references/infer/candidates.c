/* Which groups may declare ids, and which of them to believe first. */

#include "inspect/references/infer/analysis.h"

#define MIN_FOREIGN_IDS 3
#define MIN_UNNAMED_TEXTS 3
#define MIN_UNNAMED_NUMBERS 8
#define MIN_PRESENCE 0.9
#define LEADING_PLACES 3

/* A name that this many sorts of record share, with no value twice, is that of their ids. */
#define MANY_NAMESAKES 4

static gboolean
is_typed_by_holder (const SvlAnalysis *analysis, const SvlGroup *group)
{
  const char *id = svl_analysis_get_key (analysis, svl_group_get_value (group, 0))->data;
  gsize length = strlen (group->context);

  return g_ascii_strncasecmp (id, group->context, length) == 0 && id[length] == ':';
}

/* "unitId" in "units", or "civID" in "civilizations". */
static gboolean
is_named_after_holder (const SvlGroup *group)
{
  return strlen (group->naming->noun) >= 3 &&
         g_str_has_prefix (group->context_naming->noun, group->naming->noun);
}

gboolean
svl_group_leads (const SvlAnalysis *analysis, const SvlGroup *group)
{
  const SvlValue *value = svl_group_get_value (group, 0);
  SvlNode holder = svl_group_get_holder (analysis, group, value);
  guint place = 0;

  SVL_FOREACH_CHILD (child, analysis->document, holder) {
    if (svl_node_is_within (analysis->document, value->node, child))
      return TRUE;
    if (++place == LEADING_PLACES)
      break;
  }
  return FALSE;
}

static gboolean
is_in_every_record (const SvlAnalysis *analysis, const SvlGroup *group)
{
  guint32 column = svl_group_get_value (group, 0)->column;
  guint32 n_values = svl_columns_get (&analysis->columns, column)->count;
  guint32 n_records =
    svl_columns_get (&analysis->columns, svl_analysis_find_holders (analysis, column))->count;

  return n_values <= n_records && n_values >= n_records * MIN_PRESENCE;
}

static SvlRank
rank_own_id (const SvlAnalysis *analysis, const SvlGroup *group)
{
  if (is_typed_by_holder (analysis, group))
    return SVL_RANK_TYPED;
  if (!group->is_bare)
    return SVL_RANK_OWN;
  return svl_group_is_mostly (group, SVL_SHAPE_WORD) ? SVL_RANK_NONE : SVL_RANK_BARE;
}

/* For a name that does not say "the holder's own id". */
static SvlRank
rank_other_name (const SvlAnalysis *analysis, const SvlGroup *group)
{
  const SvlNaming *naming = group->naming;
  gboolean is_number = group->family == SVL_SHAPE_NUMBER;

  if (group->is_bare || naming->is_relation || !is_in_every_record (analysis, group))
    return SVL_RANK_NONE;
  if (naming->is_key && (svl_naming_is_general (naming) || is_named_after_holder (group)))
    return g_str_equal (naming->tail, "name") ? SVL_RANK_NAME : SVL_RANK_KEY;
  if (naming->is_type)
    return SVL_RANK_NONE;
  if (naming->is_id)
    return group->values->len >= MIN_FOREIGN_IDS ? SVL_RANK_FOREIGN : SVL_RANK_NONE;
  if (naming->is_quantity || (is_number && !svl_group_leads (analysis, group)))
    return SVL_RANK_NONE;
  return group->values->len >= (is_number ? MIN_UNNAMED_NUMBERS : MIN_UNNAMED_TEXTS)
           ? SVL_RANK_UNIQUE
           : SVL_RANK_NONE;
}

static gboolean
could_be_ids (const SvlGroup *group)
{
  return !group->rule && !group->of_keys && !group->is_list && !group->naming->is_counter &&
         group->family != SVL_SHAPE_PATH && group->n_of_shape[SVL_SHAPE_OTHER] == 0;
}

static SvlRank
rank_group (const SvlAnalysis *analysis, const SvlGroup *group)
{
  const SvlNaming *naming = group->naming;

  if (group->rule)
    return group->rule->kind == SVL_RULE_ID ? SVL_RANK_RULE : SVL_RANK_NONE;
  if (g_str_equal (group->name, "$id"))
    return SVL_RANK_CONVENTION;
  if (group->of_keys)
    return group->richness > 0 ? SVL_RANK_KEYS : SVL_RANK_NONE;
  if (!could_be_ids (group))
    return SVL_RANK_NONE;
  if (naming->is_own_id || (naming->is_id && !naming->says_ref && is_named_after_holder (group)))
    return rank_own_id (analysis, group);
  return rank_other_name (analysis, group);
}

static gboolean
adds_only_new_values (SvlAnalysis *analysis, const SvlGroup *group)
{
  SVL_FOREACH_VALUE (value, group) {
    if (!svl_keys_visit (&analysis->keys, value->key))
      return FALSE;
  }
  return could_be_ids (group) && svl_group_leads (analysis, group);
}

/* Some serializers number every object under a name of their own, whatever its tag. Such groups
 * are too small to judge alone. */
static void
rank_namesakes (SvlAnalysis *analysis, const SvlGroup *group, SvlRank *ranks)
{
  guint count = 1;

  svl_keys_begin_walk (&analysis->keys);
  if (group->naming->is_type || group->naming->says_ref || !adds_only_new_values (analysis, group))
    return;

  SVL_FOREACH_NAMESAKE (other, group) {
    if (other->family != group->family || !adds_only_new_values (analysis, other))
      return;
    count++;
  }
  if (count < MANY_NAMESAKES)
    return;

  ranks[group->index] = MAX (ranks[group->index], SVL_RANK_UNIQUE);
  SVL_FOREACH_NAMESAKE (other, group)
    ranks[other->index] = MAX (ranks[other->index], SVL_RANK_UNIQUE);
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const SvlIdCandidate *first = a;
  const SvlIdCandidate *second = b;
  guint first_count = first->group->values->len;
  guint second_count = second->group->values->len;

  if (first->rank != second->rank)
    return (int) second->rank - (int) first->rank;
  if ((first->rank > SVL_RANK_KEYS || first_count == second_count) &&
      first->group->richness != second->group->richness)
    return first->group->richness > second->group->richness ? -1 : 1;
  return (first_count < second_count) - (first_count > second_count);
}

GArray *
svl_analysis_list_candidates (SvlAnalysis *analysis)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (SvlIdCandidate));
  g_autofree SvlRank *ranks = g_new (SvlRank, analysis->groups->len + 1);
  GHashTableIter rings;
  gpointer ring;

  for (guint i = 0; i < analysis->groups->len; i++)
    ranks[i] = rank_group (analysis, analysis->groups->pdata[i]);
  for (g_hash_table_iter_init (&rings, analysis->namesakes);
       g_hash_table_iter_next (&rings, NULL, &ring);)
    rank_namesakes (analysis, ring, ranks);

  for (guint i = 0; i < analysis->groups->len; i++) {
    SvlIdCandidate candidate = { analysis->groups->pdata[i], ranks[i] };

    if (candidate.rank >= SVL_RANK_TYPED || candidate.rank == SVL_RANK_KEYS ||
        (candidate.rank != SVL_RANK_NONE && !svl_group_is_of_pointers (analysis, candidate.group)))
      g_array_append_val (candidates, candidate);
  }
  g_array_sort (candidates, compare_candidates);
  return candidates;
}
