/* The numbers that a game takes its next ids from, such as nextUnitId. */

#include "inspect/references/infer/analysis.h"

/* Each is tried against every group. */
#define MAX_COUNTERS 256

/* A "nextId" that many records have chains them together, and counts nothing. */
gboolean
svl_group_is_counter (const SvlGroup *group)
{
  return group->naming->is_counter && !group->rule && group->values->len == 1 &&
         group->next_namesake == group && group->family == SVL_SHAPE_NUMBER;
}

void
svl_analysis_list_counters (SvlAnalysis *analysis)
{
  for (guint i = 0; i < analysis->groups->len && analysis->counter_groups->len < MAX_COUNTERS;
       i++) {
    if (svl_group_is_counter (analysis->groups->pdata[i]))
      g_ptr_array_add (analysis->counter_groups, analysis->groups->pdata[i]);
  }
}

static gboolean
is_named_after (const SvlGroup *counter, const SvlGroup *ids)
{
  const SvlNaming *naming = counter->naming;

  return *naming->noun && (g_str_equal (naming->stem, ids->context_naming->stem) ||
                           g_str_equal (naming->stem, ids->naming->stem) ||
                           (ids->rule && ids->rule->space &&
                            g_ascii_strcasecmp (naming->stem, ids->rule->space) == 0));
}

gboolean
svl_analysis_has_counter_for (const SvlAnalysis *analysis, const SvlGroup *group)
{
  for (guint i = 0; i < analysis->counter_groups->len; i++) {
    if (is_named_after (analysis->counter_groups->pdata[i], group))
      return TRUE;
  }
  return FALSE;
}

/* Whether @group has ids that a counter could have made. */
static gboolean
is_counted (const SvlAnalysis *analysis, const SvlGroup *group)
{
  const SvlDraftSpace *space;

  if (!group->is_taken || group->role != SVL_FIELD_ID || group->counter != SVL_NO_INDEX)
    return FALSE;

  space = svl_analysis_get_space (analysis, group->verdict.space);
  return !space->scopes && !space->is_closed &&
         (!space->is_tentative || space->n_links > 0 || group->of_keys) &&
         group->family != SVL_SHAPE_GUID && !svl_group_is_mostly (group, SVL_SHAPE_WORD);
}

/* Returns FALSE unless @counter has a node with a whole number in it. */
static gboolean
add_counter (SvlAnalysis *analysis, SvlCounter counter)
{
  g_autofree char *text = svl_node_dup_value (analysis->document, counter.node);

  if (!text ||
      !g_ascii_string_to_signed (g_strstrip (text), 10, 0, G_MAXINT64 - 1, &counter.value, NULL))
    return FALSE;

  g_array_append_val (analysis->counters, counter);
  return TRUE;
}

static void
add_by_rule (SvlAnalysis *analysis, const SvlRule *rule)
{
  g_autoptr (GArray) nodes = svl_rule_find_nodes (rule, analysis->document);
  guint32 index = svl_analysis_find_space (analysis, rule->space);
  const GPtrArray *groups;

  if (nodes->len == 0 || index == SVL_NO_INDEX ||
      !add_counter (analysis, (SvlCounter){ g_array_index (nodes, SvlNode, 0), .by_rule = TRUE,
                                            .holds_last = g_strcmp0 (rule->holds, "last") == 0 }))
    return;

  groups = svl_analysis_get_space (analysis, index)->groups;
  for (guint i = 0; i < groups->len; i++) {
    SvlGroup *ids = groups->pdata[i];

    /* A list that inference added to a rule's space may have another counter. */
    if (ids->rule || svl_analysis_get_space (analysis, index)->rank != SVL_RANK_RULE)
      ids->counter = analysis->counters->len - 1;
  }
}

static gboolean
has_id_above (const SvlAnalysis *analysis, const SvlGroup *ids, const SvlGroup *counter)
{
  const SvlKey *limit = svl_analysis_get_key (analysis, svl_group_get_value (counter, 0));

  SVL_FOREACH_VALUE (value, ids) {
    if (g_ascii_strtoll (svl_analysis_get_key (analysis, value)->data, NULL, 10) >=
        g_ascii_strtoll (limit->data, NULL, 10))
      return TRUE;
  }
  return FALSE;
}

static void
list_named (const SvlAnalysis *analysis, const SvlGroup *counter, GPtrArray *counted)
{
  for (guint i = 0; i < analysis->groups->len; i++) {
    SvlGroup *ids = analysis->groups->pdata[i];

    /* "nextLevelId" is more often the level that the player goes to. */
    if (is_counted (analysis, ids) && is_named_after (counter, ids) &&
        !(svl_naming_is_stage (counter->naming) && has_id_above (analysis, ids, counter)))
      g_ptr_array_add (counted, ids);
  }
}

/* "nextId" counts the typed ids, or else the numbers called "id", or else the keys that something
 * refers to. */
static void
list_unnamed (const SvlAnalysis *analysis, const SvlGroup *counter, GPtrArray *counted)
{
  for (int choice = 0; choice < 3 && counted->len == 0; choice++) {
    for (guint i = 0; i < analysis->groups->len; i++) {
      SvlGroup *ids = analysis->groups->pdata[i];

      if (is_counted (analysis, ids) &&
          ids->family == (choice == 0 ? SVL_SHAPE_TYPED : SVL_SHAPE_NUMBER) &&
          (choice < 2
             ? g_str_equal (ids->naming->tail, counter->naming->tail)
             : ids->of_keys && svl_analysis_get_space (analysis, ids->verdict.space)->n_links > 0))
        g_ptr_array_add (counted, ids);
    }
  }
}

/* One counter cannot have made the numbers of two spaces, and nothing says which it is for. */
static gboolean
spans_spaces (const GPtrArray *counted)
{
  for (guint i = 1; i < counted->len; i++) {
    const SvlGroup *ids = counted->pdata[i];

    if (ids->family == SVL_SHAPE_NUMBER &&
        ids->verdict.space != ((const SvlGroup *) counted->pdata[0])->verdict.space)
      return TRUE;
  }
  return FALSE;
}

static void
infer_counter (SvlAnalysis *analysis, const SvlGroup *group, gboolean by_name)
{
  g_autoptr (GPtrArray) counted = g_ptr_array_new ();
  g_autofree char *name = g_ascii_strdown (group->name, -1);
  SvlCounter counter = { svl_group_get_value (group, 0)->node,
                         .holds_last = !strstr (name, "next") };

  for (guint i = 0; i < analysis->counters->len; i++) {
    if (g_array_index (analysis->counters, SvlCounter, i).node == counter.node)
      return;
  }
  if (by_name)
    list_named (analysis, group, counted);
  else if (svl_naming_is_general (group->naming))
    list_unnamed (analysis, group, counted);
  if (counted->len == 0 || spans_spaces (counted) || !add_counter (analysis, counter))
    return;

  /* Keys that have a counter are ids, even if nothing refers to them. */
  for (guint i = 0; i < counted->len; i++) {
    SvlGroup *ids = counted->pdata[i];

    ids->counter = analysis->counters->len - 1;
    svl_analysis_get_space (analysis, ids->verdict.space)->is_tentative = FALSE;
  }
}

void
svl_analysis_find_counters (SvlAnalysis *analysis)
{
  for (guint i = 0; i < svl_rules_get_count (analysis->rules); i++) {
    if (svl_rules_get (analysis->rules, i)->kind == SVL_RULE_COUNTER)
      add_by_rule (analysis, svl_rules_get (analysis->rules, i));
  }
  for (int by_name = TRUE; by_name >= FALSE; by_name--) {
    for (guint i = 0; i < analysis->counter_groups->len; i++) {
      const SvlGroup *group = analysis->counter_groups->pdata[i];

      if (!group->is_taken)
        infer_counter (analysis, group, by_name);
    }
  }
}
