/* Which groups declare ids, and in which spaces. */

#include "inspect/references/infer/analysis.h"

#define MIN_UNIQUE_SHARE 0.8
#define MIN_UNIQUE_WORD_SHARE 0.95
#define MIN_UNIQUE_TENTATIVE_SHARE 0.98
#define MIN_SCOPED_WORD_SHARE 0.4
#define MAX_SPLITS 4
#define MAX_LONE_STUB_FIELDS 4

/* Each lookup walks the spaces that have an id, so these bound the time for any file. There may be
 * as many tentative spaces as firm ones. */
#define MAX_INFERRED_SPACES 200
#define MAX_NUMBER_SPACES 40
#define MAX_CANDIDATES 4000

/* A space that this many groups share is named after their field, not after one of them. */
#define MANY_GROUPS 4

/* An entity whose id @group held before the document was edited, or NULL. */
static const SvlEntity *
find_earlier (const SvlAnalysis *analysis, const SvlGroup *group)
{
  if (!analysis->earlier)
    return NULL;

  SVL_FOREACH_VALUE (value, group) {
    guint32 owner = svl_references_find_id_owner (analysis->earlier, value->node);

    if (owner != SVL_NO_INDEX)
      return &svl_references_get_entities (analysis->earlier, NULL)[owner];
  }
  return NULL;
}

static gboolean
is_nearly_unique (const SvlIdCandidate *candidate, guint32 n_distinct)
{
  const SvlGroup *group = candidate->group;
  guint32 count = group->values->len;

  if (candidate->rank < SVL_RANK_KEYS)
    return n_distinct >= count * MIN_UNIQUE_TENTATIVE_SHARE;

  /* Words repeat by nature: {"id": "sword"} is more often a sort of thing than a thing. */
  if (svl_group_is_mostly (group, SVL_SHAPE_WORD))
    return n_distinct >= count * MIN_UNIQUE_WORD_SHARE;
  return n_distinct >= count * MIN_UNIQUE_SHARE || (n_distinct > 1 && n_distinct + 1 == count);
}

/* Whether the ids of @group and of @space come from one counter. Then they differ, apart from far
 * fewer mistakes than chance would make them share. */
static gboolean
fits_space (SvlAnalysis *analysis, const SvlGroup *group, guint32 index)
{
  guint32 n_shared = 0;
  double n_expected = 0;

  SVL_FOREACH_VALUE (value, group)
    n_shared += svl_analysis_look_up (analysis, value->key, index) != SVL_NO_INDEX;
  if (n_shared == 0 || n_shared > group->values->len / 10)
    return n_shared == 0;

  SVL_FOREACH_VALUE (value, group) {
    const SvlKey *key = svl_keys_get (&analysis->keys, value->key);

    if (key->shape == SVL_SHAPE_NUMBER)
      n_expected += svl_space_get_density (svl_analysis_get_space (analysis, index),
                                           svl_read_small_number (svl_key_get_text (key)), 1);
    else
      n_expected += svl_shape_is_distinctive (key->shape) ? 1 : 0;
  }
  return n_shared <= n_expected / 10;
}

static gboolean
may_share (const SvlDraftSpace *space, const SvlIdCandidate *candidate, gboolean is_tentative)
{
  const SvlGroup *group = candidate->group;
  const SvlGroup *founder = space->groups->pdata[0];

  if (space->family != group->family || space->is_closed || space->scopes ||
      space->is_tentative != is_tentative || (founder->rule && founder->rule->prefix) ||
      svl_group_is_mostly (founder, SVL_SHAPE_WORD) || svl_group_is_mostly (group, SVL_SHAPE_WORD))
    return FALSE;
  if (group->family == SVL_SHAPE_GUID && !is_tentative)
    return TRUE;

  /* Each map has ids of its own, unless a rule says otherwise. */
  return founder->name == group->name && !group->of_keys;
}

static guint32
find_shared_space (SvlAnalysis *analysis, const SvlIdCandidate *candidate, gboolean is_tentative)
{
  const SvlKey *key = svl_analysis_get_key (analysis, svl_group_get_value (candidate->group, 0));

  if (key->shape == SVL_SHAPE_TYPED && !is_tentative)
    return svl_analysis_find_prefix (analysis,
                                     (SvlText){ key->data, strcspn (key->data, ":") + 1 });

  for (guint32 i = 0; i < analysis->spaces->len; i++) {
    if (may_share (svl_analysis_get_space (analysis, i), candidate, is_tentative) &&
        fits_space (analysis, candidate->group, i))
      return i;
  }
  return SVL_NO_INDEX;
}

/* An inferred space is named after what most of it is, or else after the field of its ids. */
static void
rename_space (SvlAnalysis *analysis, SvlDraftSpace *space, const SvlGroup *newcomer)
{
  const SvlGroup *founder = space->groups->pdata[0];
  const char *name = space->groups->len + 1 >= MANY_GROUPS  ? newcomer->name
                     : newcomer->values->len > space->n_ids ? newcomer->context
                                                            : "";

  if (*name && !founder->rule && svl_analysis_find_space (analysis, name) == SVL_NO_INDEX) {
    g_free (space->name);
    space->name = g_strdup (name);
  }
}

static void
declare_by_convention (SvlAnalysis *analysis, SvlGroup *group)
{
  guint32 index = svl_analysis_add_space (analysis, group->name, group->family);
  SvlDraftSpace *space = svl_analysis_get_space (analysis, index);

  space->rank = SVL_RANK_CONVENTION;
  space->renumbered = group->family == SVL_SHAPE_NUMBER;
  space->is_closed = group->family == SVL_SHAPE_NUMBER;
  svl_analysis_declare_group (analysis, group, index, SVL_REASON_CONVENTION);
}

/* Whether the values of a candidate are the ids of entities that are declared already. */
static gboolean
refers_instead (SvlAnalysis *analysis, const SvlIdCandidate *candidate)
{
  SvlVerdict verdict;

  if (svl_group_repeats_id (analysis, candidate->group))
    return TRUE;

  verdict = svl_analysis_judge (analysis, candidate->group);
  return svl_verdict_takes (&verdict) && candidate->rank != SVL_RANK_TYPED &&
         verdict.share >= (candidate->rank == SVL_RANK_OWN ? 0.75 : 0.5);
}

/* SVL_NO_INDEX if there is no room for another. */
static guint32
add_space (SvlAnalysis *analysis, const SvlIdCandidate *candidate, gboolean is_tentative)
{
  const SvlGroup *group = candidate->group;
  const char *name = *group->context ? group->context : *group->name ? group->name : "id";
  guint n_alike = 0;
  guint32 index;

  for (guint32 i = 0; i < analysis->spaces->len; i++) {
    const SvlDraftSpace *space = svl_analysis_get_space (analysis, i);

    n_alike += space->is_tentative == is_tentative &&
               (space->family == SVL_SHAPE_NUMBER) == (group->family == SVL_SHAPE_NUMBER);
  }
  if (n_alike >= (group->family == SVL_SHAPE_NUMBER ? MAX_NUMBER_SPACES : MAX_INFERRED_SPACES))
    return SVL_NO_INDEX;

  index = svl_analysis_add_space (analysis, name, group->family);
  svl_analysis_get_space (analysis, index)->rank = candidate->rank;
  svl_analysis_get_space (analysis, index)->is_tentative = is_tentative;
  return index;
}

static void
set_scope (SvlAnalysis *analysis, guint32 space, guint32 column)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  g_autofree char *pattern = svl_columns_dup_pattern (&analysis->columns, column);

  svl_columns_list_nodes (&analysis->columns, column, nodes);
  svl_space_add_scopes (svl_analysis_get_space (analysis, space), pattern, nodes);
}

/* One small number in one small record, as in "lastItem": {"itemId": 0}, is no list of ids. */
static gboolean
is_lone_stub (SvlAnalysis *analysis, const SvlGroup *group)
{
  return group->values->len == 1 && group->n_of_shape[SVL_SHAPE_NUMBER] == 1 &&
         group->richness <= MAX_LONE_STUB_FIELDS && svl_group_may_be_stubs (analysis, group);
}

/* @scope is a column, or SVL_NO_INDEX for ids that are unique in the whole save. */
static void
try_candidate (SvlAnalysis *analysis, const SvlIdCandidate *candidate, guint32 scope)
{
  SvlGroup *group = candidate->group;
  gboolean is_tentative = candidate->rank < SVL_RANK_KEYS || scope != SVL_NO_INDEX ||
                          (group->of_keys && group->family != SVL_SHAPE_GUID) ||
                          (group->values->len == 1 && svl_group_is_mostly (group, SVL_SHAPE_WORD));
  guint32 space;

  if (refers_instead (analysis, candidate))
    return;

  space = scope == SVL_NO_INDEX ? find_shared_space (analysis, candidate, is_tentative)
                                : SVL_NO_INDEX;
  is_tentative |= space == SVL_NO_INDEX && is_lone_stub (analysis, group);
  if (space != SVL_NO_INDEX)
    rename_space (analysis, svl_analysis_get_space (analysis, space), group);
  else if ((space = add_space (analysis, candidate, is_tentative)) == SVL_NO_INDEX)
    return;

  if (scope != SVL_NO_INDEX)
    set_scope (analysis, space, scope);
  svl_analysis_declare_group (analysis, group, space,
                              group->of_keys                    ? SVL_REASON_KEYS
                              : candidate->rank > SVL_RANK_KEYS ? SVL_REASON_ID_NAME
                                                                : SVL_REASON_UNIQUE);
}

/* Returns FALSE if the values repeat too often to be ids. */
static gboolean
try_whole (SvlAnalysis *analysis, const SvlIdCandidate *candidate)
{
  const SvlGroup *group = candidate->group;
  guint32 n_distinct = svl_group_count_distinct (analysis, group);
  gboolean is_unique = is_nearly_unique (candidate, n_distinct);
  const SvlEntity *earlier = find_earlier (analysis, group);
  gboolean restarts = FALSE;
  guint32 scope = SVL_NO_INDEX;

  /* The same few words in every parent are sorts of things. */
  if (!earlier && svl_group_is_mostly (group, SVL_SHAPE_WORD) &&
      n_distinct < group->values->len * MIN_SCOPED_WORD_SHARE)
    return FALSE;

  if (candidate->rank >= SVL_RANK_FOREIGN && group->family != SVL_SHAPE_TYPED &&
      n_distinct < group->values->len)
    scope = svl_analysis_find_scope (analysis, group, &restarts);

  /* One counter for them all means that they were meant to differ. */
  if (scope != SVL_NO_INDEX && group->family == SVL_SHAPE_NUMBER &&
      svl_analysis_has_counter_for (analysis, group)) {
    is_unique = TRUE;
    restarts = FALSE;
  }

  if ((is_unique && !restarts) || (earlier && earlier->scope == SVL_NO_NODE))
    scope = SVL_NO_INDEX;
  else if (scope == SVL_NO_INDEX)
    return FALSE;
  try_candidate (analysis, candidate, scope);
  return TRUE;
}

/* Lists of one name may each count from the start, so those that clash are tried apart. */
static void
try_whole_or_parts (SvlAnalysis *analysis, const SvlIdCandidate *candidate, gboolean may_split)
{
  for (guint n = 0; !try_whole (analysis, candidate); n++) {
    SvlIdCandidate part = { NULL, candidate->rank };

    if (n < MAX_SPLITS && may_split && !svl_group_is_mostly (candidate->group, SVL_SHAPE_WORD))
      part.group = svl_analysis_split_largest (analysis, candidate->group);
    if (!part.group || part.group->values->len < 2 || !try_whole (analysis, &part))
      return;
  }
}

static gboolean
has_any_declared (const SvlAnalysis *analysis, const SvlGroup *group)
{
  SVL_FOREACH_VALUE (value, group) {
    if (svl_analysis_get_key (analysis, value)->declaration != SVL_NO_INDEX)
      return TRUE;
  }
  return FALSE;
}

/* Small records that repeat the ids of large ones only stand for them. If they repeat none, they
 * are entities too. */
static void
infer_ids (SvlAnalysis *analysis, const SvlIdCandidate *candidate)
{
  SvlGroup *group = candidate->group;
  gboolean may_split = candidate->rank >= SVL_RANK_FOREIGN && !group->of_keys;
  SvlIdCandidate small = { NULL, candidate->rank };

  if (may_split && svl_group_count_distinct (analysis, group) < group->values->len)
    small.group = svl_analysis_split_stubs (analysis, group);
  try_whole_or_parts (analysis, candidate, may_split);

  if (small.group && group->is_taken && candidate->rank == SVL_RANK_OWN &&
      group->family != SVL_SHAPE_NUMBER && !svl_group_is_mostly (small.group, SVL_SHAPE_WORD) &&
      !has_any_declared (analysis, small.group) &&
      svl_group_count_distinct (analysis, small.group) == small.group->values->len &&
      !svl_group_is_of_pointers (analysis, small.group))
    try_whole (analysis, &small);
}

/* Some languages write a list as a map from 1, 2, 3. Where its records have ids, those keys are
 * only places. */
static gboolean
only_numbers_a_list (SvlAnalysis *analysis, const SvlGroup *keys)
{
  guint32 column = svl_group_get_value (keys, 0)->column;
  guint32 n_distinct = svl_group_count_distinct (analysis, keys);

  SVL_FOREACH_VALUE (value, keys) {
    gint64 number = g_ascii_strtoll (svl_analysis_get_key (analysis, value)->data, NULL, 10);

    if (number < 1 || number > n_distinct)
      return FALSE;
  }
  for (guint i = 0; i < analysis->groups->len; i++) {
    const SvlGroup *ids = analysis->groups->pdata[i];

    if (ids->is_taken && !ids->of_keys &&
        svl_analysis_find_holders (analysis, svl_group_get_value (ids, 0)->column) == column)
      return TRUE;
  }
  return FALSE;
}

/* Whether any other value equals one of those of @group. If not, nothing can refer to it. */
static gboolean
is_mentioned (const SvlAnalysis *analysis, const SvlGroup *group)
{
  SVL_FOREACH_VALUE (value, group) {
    if (svl_analysis_get_key (analysis, value)->is_repeated)
      return TRUE;
  }
  return group->next_namesake != group || find_earlier (analysis, group);
}

/* Ends the candidates that their names speak for. */
static void
finish_named (SvlAnalysis *analysis, const GPtrArray *postponed)
{
  for (guint i = 0; i < postponed->len; i++) {
    const SvlIdCandidate *candidate = postponed->pdata[i];

    if (find_earlier (analysis, candidate->group) ||
        !svl_group_is_of_stubs (analysis, candidate->group))
      infer_ids (analysis, candidate);
  }

  /* The doubtful ones may be references with a prefix. */
  svl_analysis_infer_prefixes (analysis);
}

void
svl_analysis_declare_ids (SvlAnalysis *analysis)
{
  g_autoptr (GArray) array = svl_analysis_list_candidates (analysis);
  g_autoptr (GPtrArray) postponed = g_ptr_array_new ();
  SvlIdCandidate *candidates = (SvlIdCandidate *) array->data;
  guint count = MIN (array->len, MAX_CANDIDATES);
  guint i = 0;

  for (; i < count && candidates[i].rank >= SVL_RANK_KEYS; i++) {
    SvlIdCandidate *candidate = &candidates[i];

    if (candidate->rank == SVL_RANK_RULE)
      svl_analysis_declare_by_rule (analysis, candidate->group);
    else if (candidate->rank == SVL_RANK_CONVENTION)
      declare_by_convention (analysis, candidate->group);
    else if (candidate->rank > SVL_RANK_KEYS && svl_group_may_be_stubs (analysis, candidate->group))
      g_ptr_array_add (postponed, candidate);
    else if (candidate->rank > SVL_RANK_KEYS || !only_numbers_a_list (analysis, candidate->group))
      infer_ids (analysis, candidate);
  }
  finish_named (analysis, postponed);

  for (; i < count; i++) {
    if (is_mentioned (analysis, candidates[i].group))
      infer_ids (analysis, &candidates[i]);
  }
}
