/* Which groups declare ids, and in which spaces. */

#include "inspect/references/infer/analysis.h"

#define MIN_UNIQUE_SHARE 0.8
#define MIN_UNIQUE_WORD_SHARE 0.95
#define MIN_FOREIGN_IDS 3
#define MAX_SPLITS 4

/* Each lookup walks the spaces that have an id, so these bound the time for any file. */
#define MAX_INFERRED_SPACES 200
#define MAX_NUMBER_SPACES 40
#define MAX_CANDIDATES 2000

/* A space that this many groups share is named after their field, not after one of them. */
#define MANY_GROUPS 4

/* How surely a group declares ids. The surer ones go first, and the others may refer to them. */
typedef enum {
  RANK_NONE,
  RANK_FOREIGN, /* "heroId": it could as well be a reference. */
  RANK_KEYS,
  RANK_BARE, /* "id" with nothing beside it, which is how references are wrapped too. */
  RANK_OWN,
  RANK_TYPED, /* unit:12 on a <unit>. */
  RANK_CONVENTION,
  RANK_RULE,
} Rank;

typedef struct {
  SvlGroup *group;
  Rank rank;
} Candidate;

static gboolean
is_mostly (const SvlGroup *group, SvlValueShape shape)
{
  return group->n_of_shape[shape] > group->values->len / 2;
}

/* "unit:" of unit:12. Empty unless @value is typed. */
static SvlText
get_type_prefix (const SvlAnalysis *analysis, const SvlValue *value)
{
  const SvlKey *key = svl_keys_get (&analysis->keys, value->key);

  return (SvlText){ key->data, key->shape == SVL_SHAPE_TYPED ? strcspn (key->data, ":") + 1 : 0 };
}

static gboolean
is_typed_by_holder (const SvlAnalysis *analysis, const SvlGroup *group)
{
  const char *id = svl_keys_get (&analysis->keys, svl_group_get_value (group, 0)->key)->data;
  gsize length = strlen (group->context);

  return g_ascii_strncasecmp (id, group->context, length) == 0 && id[length] == ':';
}

/* "unitId" in "units", or "civID" in "civilizations". */
static gboolean
is_named_after_holder (const SvlGroup *group)
{
  return strlen (group->naming.noun) >= 3 &&
         g_str_has_prefix (group->context_naming.noun, group->naming.noun);
}

static Rank
rank_group (const SvlAnalysis *analysis, const SvlGroup *group)
{
  gboolean is_own = group->naming.is_own_id || is_named_after_holder (group);

  if (group->rule)
    return group->rule->kind == SVL_RULE_ID ? RANK_RULE : RANK_NONE;
  if (g_str_equal (group->name, "$id"))
    return RANK_CONVENTION;
  if (group->of_keys)
    return RANK_KEYS;
  if (!group->naming.is_id || group->naming.says_ref || group->is_list ||
      group->family == SVL_SHAPE_PATH || group->n_of_shape[SVL_SHAPE_OTHER] > 0)
    return RANK_NONE;

  if (is_own && !group->is_bare)
    return is_typed_by_holder (analysis, group) ? RANK_TYPED : RANK_OWN;
  if (is_mostly (group, SVL_SHAPE_WORD))
    return RANK_NONE;
  if (is_own)
    return is_typed_by_holder (analysis, group) ? RANK_TYPED : RANK_BARE;
  return !group->is_bare && !group->naming.is_relation && group->values->len >= MIN_FOREIGN_IDS &&
             svl_node_get_position (analysis->document, svl_group_get_value (group, 0)->node) == 0
           ? RANK_FOREIGN
           : RANK_NONE;
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const Candidate *first = a;
  const Candidate *second = b;
  guint first_count = first->group->values->len;
  guint second_count = second->group->values->len;

  if (first->rank != second->rank)
    return (int) second->rank - (int) first->rank;
  if (first->rank > RANK_KEYS && first->group->richness != second->group->richness)
    return first->group->richness > second->group->richness ? -1 : 1;
  return (first_count < second_count) - (first_count > second_count);
}

static gboolean
declared_earlier (const SvlAnalysis *analysis, const SvlGroup *group)
{
  if (!analysis->earlier)
    return FALSE;

  SVL_FOREACH_VALUE (value, group) {
    if (svl_references_find_id_owner (analysis->earlier, value->node) != SVL_NO_INDEX)
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_nearly_unique (SvlAnalysis *analysis, const SvlGroup *group)
{
  guint32 n_distinct = svl_group_count_distinct (analysis, group);
  guint32 count = group->values->len;

  /* Words repeat by nature: {"id": "sword"} is more often a sort of thing than a thing. */
  if (is_mostly (group, SVL_SHAPE_WORD))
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

static guint32
find_shared_space (SvlAnalysis *analysis, const SvlGroup *group)
{
  if (group->family == SVL_SHAPE_TYPED)
    return svl_analysis_find_prefix (analysis,
                                     get_type_prefix (analysis, svl_group_get_value (group, 0)));
  if (is_mostly (group, SVL_SHAPE_WORD))
    return SVL_NO_INDEX;

  for (guint32 i = 0; i < analysis->spaces->len; i++) {
    const SvlSpace *space = svl_analysis_get_space (analysis, i);
    const SvlGroup *founder = space->groups->pdata[0];

    if (space->family == group->family && !(founder->rule && founder->rule->prefix) &&
        !space->is_closed && !space->is_tentative && !is_mostly (founder, SVL_SHAPE_WORD) &&
        (group->family == SVL_SHAPE_GUID || g_str_equal (founder->name, group->name)) &&
        fits_space (analysis, group, i))
      return i;
  }
  return SVL_NO_INDEX;
}

static guint32
add_space_for (SvlAnalysis *analysis, const SvlGroup *group)
{
  const char *name = *group->context ? group->context : *group->name ? group->name : "id";

  return svl_analysis_add_space (analysis, name, group->family);
}

/* An inferred space is named after what most of it is, or else after the field of its ids. */
static void
rename_space (SvlAnalysis *analysis, SvlSpace *space, const SvlGroup *newcomer)
{
  const SvlGroup *founder = space->groups->pdata[0];
  const char *name = space->groups->len >= MANY_GROUPS      ? newcomer->name
                     : newcomer->values->len > space->n_ids ? newcomer->context
                                                            : "";

  if (*name && newcomer != founder && !founder->rule &&
      svl_analysis_find_space (analysis, name) == SVL_NO_INDEX) {
    g_free (space->name);
    space->name = g_strdup (name);
  }
}

static void
declare_group (SvlAnalysis *analysis, SvlGroup *group, guint32 index, SvlReason reason)
{
  SvlSpace *space = svl_analysis_get_space (analysis, index);

  group->is_taken = TRUE;
  group->role = SVL_FIELD_ID;
  group->reason = reason;
  svl_space_add_group (space, group);
  rename_space (analysis, space, group);

  SVL_FOREACH_VALUE (value, group) {
    svl_analysis_add_prefix (analysis, get_type_prefix (analysis, value), index);
    svl_analysis_declare (analysis, (SvlDeclaration){ svl_group_get_holder (analysis, group, value),
                                                      group->of_keys ? SVL_NO_NODE : value->node,
                                                      value->key, index, value->column });
  }
}

/* Gives the id @omitted to the records of @column that have none. */
static void
declare_omitted (SvlAnalysis *analysis, guint32 column, const char *omitted, guint32 space)
{
  const SvlColumn *ids = svl_columns_get (&analysis->columns, column);
  const char *name = svl_document_get_name (analysis->document, ids->name).data;
  SvlText id = { omitted, MIN (strlen (omitted), SVL_MAX_KEY_LENGTH) };
  guint32 key = svl_keys_intern (&analysis->keys, id, svl_shape_of (id));
  g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (SvlNode));

  svl_columns_list_nodes (&analysis->columns, ids->parent, records);
  for (guint i = 0; i < records->len; i++) {
    SvlNode record = g_array_index (records, SvlNode, i);

    if (!svl_node_has_value (analysis->document, record) &&
        svl_node_find_child (analysis->document, record, name) == SVL_NO_NODE)
      svl_analysis_declare (analysis, (SvlDeclaration){ record, SVL_NO_NODE, key, space, column });
  }
}

static void
declare_by_rule (SvlAnalysis *analysis, SvlGroup *group)
{
  const SvlRule *rule = group->rule;
  guint32 space = rule->space ? svl_analysis_find_space (analysis, rule->space) : SVL_NO_INDEX;
  guint32 column = SVL_NO_INDEX;

  if (space == SVL_NO_INDEX)
    space = rule->space ? svl_analysis_add_space (analysis, rule->space, group->family)
                        : add_space_for (analysis, group);
  svl_analysis_get_space (analysis, space)->renumbered |= g_strcmp0 (rule->renumbered, "true") == 0;
  if (rule->prefix)
    svl_analysis_add_prefix (analysis, svl_text (rule->prefix), space);
  declare_group (analysis, group, space, SVL_REASON_RULE);

  SVL_FOREACH_VALUE (value, group) {
    if (rule->omitted && !group->of_keys && value->column != column)
      declare_omitted (analysis, value->column, rule->omitted, space);
    column = value->column;
  }
}

static void
declare_by_convention (SvlAnalysis *analysis, SvlGroup *group)
{
  guint32 index = svl_analysis_add_space (analysis, group->name, group->family);
  SvlSpace *space = svl_analysis_get_space (analysis, index);

  space->renumbered = group->family == SVL_SHAPE_NUMBER;
  space->is_closed = group->family == SVL_SHAPE_NUMBER;
  declare_group (analysis, group, index, SVL_REASON_CONVENTION);
}

/* Whether the values of a candidate are the ids of entities that are declared already. */
static gboolean
refers_instead (SvlAnalysis *analysis, const Candidate *candidate)
{
  SvlVerdict verdict;

  if (svl_group_repeats_id (analysis, candidate->group))
    return TRUE;

  verdict = svl_analysis_judge (analysis, candidate->group);
  return verdict.is_taken && candidate->rank != RANK_TYPED &&
         verdict.share >= (candidate->rank == RANK_OWN ? 0.75 : 0.5);
}

static gboolean
has_room_for (const SvlAnalysis *analysis, SvlValueShape family)
{
  guint n_of_numbers = 0;

  for (guint32 i = 0; i < analysis->spaces->len; i++)
    n_of_numbers += svl_analysis_get_space (analysis, i)->family == SVL_SHAPE_NUMBER;
  return analysis->spaces->len < MAX_INFERRED_SPACES &&
         (family != SVL_SHAPE_NUMBER || n_of_numbers < MAX_NUMBER_SPACES);
}

static void
try_candidate (SvlAnalysis *analysis, const Candidate *candidate)
{
  SvlGroup *group = candidate->group;
  gboolean is_tentative = candidate->rank == RANK_FOREIGN ||
                          (group->of_keys && group->family != SVL_SHAPE_GUID) ||
                          (group->values->len == 1 && is_mostly (group, SVL_SHAPE_WORD));
  guint32 space;

  if (refers_instead (analysis, candidate))
    return;

  space = is_tentative ? SVL_NO_INDEX : find_shared_space (analysis, group);
  if (space == SVL_NO_INDEX) {
    if (!has_room_for (analysis, group->family))
      return;
    space = add_space_for (analysis, group);
    svl_analysis_get_space (analysis, space)->is_tentative = is_tentative;
    svl_analysis_get_space (analysis, space)->is_doubtful = candidate->rank == RANK_FOREIGN;
  }
  declare_group (analysis, group, space, group->of_keys ? SVL_REASON_KEYS : SVL_REASON_ID_NAME);
}

/* Lists of one name may each count from the start, so those that clash are tried apart. */
static void
infer_ids (SvlAnalysis *analysis, const Candidate *candidate)
{
  SvlGroup *group = candidate->group;

  for (guint n = 0; !is_nearly_unique (analysis, group) && !declared_earlier (analysis, group);
       n++) {
    gboolean may_split = n < MAX_SPLITS && candidate->rank == RANK_OWN &&
                         !is_mostly (group, SVL_SHAPE_WORD);
    Candidate part = { may_split ? svl_analysis_split_group (analysis, group) : NULL, RANK_OWN };

    if (!part.group || part.group->values->len < 2 || !is_nearly_unique (analysis, part.group))
      return;
    try_candidate (analysis, &part);
  }
  try_candidate (analysis, candidate);
}

void
svl_analysis_declare_ids (SvlAnalysis *analysis)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  gboolean has_prefixes = FALSE;

  for (guint i = 0; i < analysis->groups->len; i++) {
    Candidate candidate = { analysis->groups->pdata[i] };

    candidate.rank = rank_group (analysis, candidate.group);
    if (candidate.rank != RANK_NONE)
      g_array_append_val (candidates, candidate);
  }
  g_array_sort (candidates, compare_candidates);

  for (guint i = 0; i < MIN (candidates->len, MAX_CANDIDATES); i++) {
    const Candidate *candidate = &g_array_index (candidates, Candidate, i);

    /* The doubtful ones may be references with a prefix. */
    if (candidate->rank == RANK_FOREIGN && !has_prefixes) {
      svl_analysis_infer_prefixes (analysis);
      has_prefixes = TRUE;
    }

    if (candidate->rank == RANK_RULE)
      declare_by_rule (analysis, candidate->group);
    else if (candidate->rank == RANK_CONVENTION)
      declare_by_convention (analysis, candidate->group);
    else
      infer_ids (analysis, candidate);
  }
  if (!has_prefixes)
    svl_analysis_infer_prefixes (analysis);
}
