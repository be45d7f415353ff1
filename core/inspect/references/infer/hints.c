/* What the names around a group say about a space. */

#include "inspect/references/infer/judge.h"

#define MAX_TERSE_LENGTH 2
#define MAX_STUB_RICHNESS 3
#define MIN_STUBS 4
#define MIN_COPY_RICHNESS 12
#define MAX_ITEMS_COMPARED 4096
#define MAX_REPEAT_SHARE 0.25
#define MIN_CHILDREN 8
#define MAX_PARENT_DEPTH 6

static const SvlDraftSpace *
get_space (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  return svl_analysis_get_space (analysis, trial->space);
}

/* "hf" for "historical figure". */
static gboolean
is_initials_of (const char *noun, const SvlNaming *naming)
{
  const char *word = naming->stem;

  for (; *noun && word && *noun == *word; noun++)
    word = strchr (word, ' ') ? strchr (word, ' ') + 1 : NULL;
  return !*noun && !word && !svl_naming_is_simple (naming);
}

/* An "eventId" is not of the "commonEvents" where there are also plain "events". A "missionId" may
 * be of the "missionRecords". */
static gboolean
names_list (const SvlAnalysis *analysis,
            const SvlDraftSpace *space,
            const SvlNaming *list,
            const SvlNaming *naming)
{
  const SvlDraftSpace *plain = g_hash_table_lookup (analysis->plain_lists, naming->noun);

  if (plain && plain != space && !svl_naming_is_simple (list) &&
      !g_str_has_suffix (naming->stem, list->stem))
    return FALSE;
  return g_str_equal (naming->noun, list->noun) || svl_naming_is_about (list, naming->noun) ||
         (naming->is_id && is_initials_of (naming->noun, list));
}

static gboolean
is_called (const SvlAnalysis *analysis,
           const SvlGroup *key,
           const SvlDraftSpace *space,
           const SvlNaming *naming)
{
  const char *noun = naming->noun;

  return *noun && (names_list (analysis, space, key->context_naming, naming) ||
                   (space->rank == SVL_RANK_RULE && g_ascii_strcasecmp (noun, space->name) == 0) ||
                   (space->rank > SVL_RANK_FOREIGN && !key->naming->is_own_id &&
                    g_str_equal (noun, key->naming->noun) &&
                    (svl_naming_is_simple (key->naming) ||
                     names_list (analysis, space, key->naming, naming))));
}

/* Whether most of the targets are called what @naming names. */
static gboolean
names_targets (const SvlAnalysis *analysis, const SvlTrial *trial, const SvlNaming *naming)
{
  guint n_named = 0;

  for (guint i = 0; i < trial->targets->len; i++) {
    const SvlDeclaration *target = svl_trial_get_target (analysis, trial, i);

    if (target->group != SVL_NO_INDEX &&
        is_called (analysis, analysis->groups->pdata[target->group], get_space (analysis, trial),
                   naming))
      n_named++;
  }
  return n_named * 2 > trial->targets->len;
}

/* Whether the name ends in that of the ids, and theirs is more than "id". */
static gboolean
ends_in_key_name (const SvlNaming *naming, const SvlNaming *key)
{
  return key->is_id && g_str_equal (naming->tail, key->tail) && naming->says_ref >= key->says_ref &&
         g_str_has_suffix (naming->stem, key->stem) &&
         (*key->stem || key->says_ref || !g_str_equal (key->tail, "id"));
}

static gboolean
is_namesake (const SvlTrial *trial)
{
  const SvlNaming *naming = trial->group->naming;
  const SvlNaming *key = trial->key->naming;

  return !trial->key->of_keys && g_str_equal (naming->stem, key->stem) &&
         g_str_equal (naming->tail, key->tail) && naming->says_ref == key->says_ref;
}

/* Whether the holders are built just like the entities, and so are more of them or copies. */
static gboolean
is_copy (const SvlTrial *trial)
{
  return is_namesake (trial) && trial->group->richness >= MIN_COPY_RICHNESS &&
         trial->group->richness == trial->key->richness &&
         trial->group->extent == trial->key->extent;
}

/* A list of references seldom has one twice running, and a grid or a tally often does. */
static gboolean
is_repetitive (const SvlAnalysis *analysis, const SvlGroup *group)
{
  guint count = MIN (group->values->len, MAX_ITEMS_COMPARED);
  guint n_repeats = 0;

  for (guint i = 1; group->is_list && group->family == SVL_SHAPE_NUMBER && i < count; i++) {
    const SvlValue *value = svl_group_get_value (group, i);

    /* An empty place may well be followed by another. */
    if (value->key == value[-1].key &&
        !g_str_equal (svl_analysis_get_key (analysis, value)->data, "0"))
      n_repeats += value->node == value[-1].node ||
                   (!group->is_packed &&
                    svl_node_get_next_sibling (analysis->document, value[-1].node) == value->node);
  }
  return n_repeats > count * MAX_REPEAT_SHARE;
}

/* In <owner id="5"/> and <target ref="5"/>, the telling word is the holder's. */
static gboolean
is_stub (const SvlTrial *trial)
{
  const SvlGroup *group = trial->group;

  if (group->is_list)
    return FALSE;
  if (is_namesake (trial))
    return svl_group_is_stub_of (group, trial->key);
  return !*group->naming->noun && (group->naming->says_ref || group->is_bare);
}

static SvlHint
read_stub (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  const SvlNaming *naming = trial->group->naming;
  const SvlNaming *context = trial->group->context_naming;
  gboolean says_id = *naming->tail || naming->says_ref;

  if (names_targets (analysis, trial, context) &&
      (trial->group->is_bare || !svl_group_counts_up (analysis, trial->group, trial->n_distinct) ||
       naming->says_ref))
    return says_id ? SVL_HINT_KIND_ID : SVL_HINT_KIND;
  if (naming->says_ref || context->says_ref)
    return SVL_HINT_REF;
  if (context->is_relation || context->is_joint)
    return naming->is_id ? SVL_HINT_RELATION : SVL_HINT_SOME_ID;
  if (svl_group_counts_up (analysis, trial->group, trial->n_distinct) || context->is_type ||
      !naming->is_id)
    return SVL_HINT_NONE;
  if (ends_in_key_name (naming, trial->key->naming) && trial->targets->len >= MIN_STUBS &&
      trial->group->richness <= MAX_STUB_RICHNESS)
    return SVL_HINT_KEY_NAME;
  return trial->group->is_bare ? SVL_HINT_SOME_ID : SVL_HINT_NONE;
}

static SvlHint
read_kind (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  const SvlGroup *group = trial->group;
  const SvlNaming *naming = group->naming;

  /* An item's "itemId" beside its "id" says what sort of item it is. */
  if (group->context == trial->key->context && svl_naming_is_simple (naming) && !group->is_list &&
      *naming->tail)
    return SVL_HINT_NONE;
  if (naming->is_id || naming->says_ref ||
      (naming->is_key && g_str_equal (naming->tail, trial->key->naming->tail)))
    return SVL_HINT_KIND_ID;
  if (naming->is_quantity || svl_group_is_tally (analysis, group))
    return SVL_HINT_QUANTITY;
  if (group->is_list)
    return SVL_HINT_KIND_ID;

  /* A card's "playing_card", different in each, is another numbering of them. */
  return group->context == trial->key->context && trial->n_distinct == group->values->len
           ? SVL_HINT_NONE
           : SVL_HINT_KIND;
}

/* The record of column @records that @node lies in, or SVL_NO_NODE. */
static SvlNode
find_record (const SvlAnalysis *analysis, SvlNode node, guint32 records)
{
  for (guint depth = 0; node != SVL_NO_NODE && depth <= MAX_PARENT_DEPTH; depth++) {
    if (svl_columns_find (&analysis->columns, node) == records)
      return node;
    node = svl_node_get_parent (analysis->document, node);
  }
  return SVL_NO_NODE;
}

/* Whether each "parent" lies in a record of the targets' own list, and none names its own record.
 * If 0 meant none, the record with the id 0 would name itself. */
static gboolean
forms_a_tree (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  const SvlGroup *group = trial->group;
  guint32 records =
    svl_columns_find (&analysis->columns, svl_trial_get_target (analysis, trial, 0)->node);

  if (!g_str_equal (group->naming->stem, "parent") || group->naming->is_key || group->is_list ||
      group->values->len < MIN_CHILDREN)
    return FALSE;

  SVL_FOREACH_VALUE (value, group) {
    SvlNode record = find_record (analysis, value->node, records);
    const SvlDeclaration *target = svl_analysis_get_declaration (
      analysis, svl_analysis_look_up_from (analysis, value->node, value->key, trial->space));

    if (record == SVL_NO_NODE || (target && target->node == record))
      return FALSE;
  }
  return TRUE;
}

/* A map's name is that of its values, so of its keys only "byUnitId" or "unitIds" speaks. */
static SvlHint
read_keys (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  const SvlNaming *map = trial->group->context_naming;

  return map->is_id && names_targets (analysis, trial, map) ? SVL_HINT_KIND : SVL_HINT_NONE;
}

static SvlHint
read_hint (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  const SvlGroup *group = trial->group;
  const SvlNaming *naming = group->naming;
  const SvlNaming *context = group->context_naming;
  gboolean joins = context->says_ref || context->is_joint;

  if (naming->is_counter)
    return svl_group_is_counter (group) ? SVL_HINT_QUANTITY : SVL_HINT_NONE;
  if (group->of_keys)
    return read_keys (analysis, trial);
  if (forms_a_tree (analysis, trial))
    return SVL_HINT_PARENT;
  if (is_copy (trial))
    return SVL_HINT_NONE;
  if (is_stub (trial))
    return read_stub (analysis, trial);
  if (names_targets (analysis, trial, naming))
    return !naming->is_id && is_repetitive (analysis, group) ? SVL_HINT_NONE
                                                             : read_kind (analysis, trial);
  if (joins && strlen (group->name) <= MAX_TERSE_LENGTH && !strpbrk (group->name, "xyzXYZ"))
    return SVL_HINT_SOME_ID;
  if (naming->is_quantity ||
      (naming->is_relation && !naming->is_id && svl_group_is_tally (analysis, group)))
    return SVL_HINT_QUANTITY;
  if (is_namesake (trial) || (naming->is_own_id && svl_naming_is_simple (naming)) ||
      is_repetitive (analysis, group))
    return SVL_HINT_NONE;
  if (naming->says_ref && !naming->is_type)
    return SVL_HINT_REF;
  if (ends_in_key_name (naming, trial->key->naming))
    return SVL_HINT_KEY_NAME;
  if (naming->is_type)
    return group->family == SVL_SHAPE_NUMBER && !naming->is_id ? SVL_HINT_QUANTITY : SVL_HINT_NONE;
  if (group->wrapper == trial->key->wrapper && get_space (analysis, trial)->owns_wrapper)
    return SVL_HINT_WRAPPER;
  if (naming->is_relation && (naming->is_id || joins))
    return SVL_HINT_RELATION;
  return naming->is_relation || (naming->is_id && !naming->is_own_id) ||
             (naming->is_joint && group->is_list)
           ? SVL_HINT_SOME_ID
           : SVL_HINT_NONE;
}

SvlHint
svl_trial_read_hint (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  SvlHint hint = read_hint (analysis, trial);

  /* In "units": [[7, 20], …], the name speaks only of the first place. */
  return trial->group->place > 1 ? MIN (hint, SVL_HINT_SOME_ID) : hint;
}

/* Whether the records of @key are, or lie in, something that is called types or definitions. */
static gboolean
is_of_definitions (const SvlAnalysis *analysis, const SvlGroup *key)
{
  const SvlColumns *columns = &analysis->columns;

  for (guint32 i = svl_group_get_value (key, 0)->column; i != SVL_NO_INDEX;
       i = svl_columns_get (columns, i)->parent) {
    if (svl_columns_get_naming (columns, i)->is_type)
      return TRUE;
  }
  return FALSE;
}

gboolean
svl_trial_shares_codes (const SvlAnalysis *analysis, const SvlTrial *trial, SvlHint hint)
{
  const SvlDraftSpace *space = get_space (analysis, trial);
  const SvlGroup *group = trial->group;
  gboolean is_plain_text = group->family == SVL_SHAPE_TOKEN;

  if (space->rank == SVL_RANK_RULE || (!space->is_tentative && !is_plain_text))
    return FALSE;
  if (space->is_of_codes && (space->is_tentative || !is_of_definitions (analysis, trial->key)))
    return TRUE;
  if (group->naming->is_type)
    return hint < SVL_HINT_KIND && !is_of_definitions (analysis, trial->key);

  /* Two lists that both have a "name" are as likely to name a third thing as each other. */
  return is_namesake (trial) && !svl_group_is_stub_of (group, trial->key) &&
         (space->is_tentative || svl_group_is_mostly (group, SVL_SHAPE_WORD));
}
