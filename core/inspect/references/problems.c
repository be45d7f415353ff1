#include "inspect/references/problems.h"

typedef struct {
  const SvlReferences *references;
  const char *finding;
  GPtrArray *groups;
  SvlProblemGroup **of_field; /* Two for each: the plain group, and the allowed one. */
} Grouping;

static void
free_group (gpointer data)
{
  SvlProblemGroup *group = data;

  g_array_unref (group->nodes);
  g_array_unref (group->indices);
  g_free (group);
}

const char *
svl_reference_problem_get_finding (SvlReferenceProblem kind)
{
  return kind == SVL_PROBLEM_DANGLING    ? "dangling"
         : kind == SVL_PROBLEM_DUPLICATE ? "duplicate-id"
                                         : NULL;
}

/* @value is the node that a rule about @field would match. */
static void
add_problem (Grouping *grouping, guint32 field, guint32 index, SvlNode node, SvlNode value)
{
  const SvlRule *rule = grouping->finding
                          ? svl_rules_find_allowance (
                              svl_references_get_rules (grouping->references), grouping->finding,
                              svl_references_get_document (grouping->references), value)
                          : NULL;
  SvlProblemGroup **group = &grouping->of_field[2 * (gsize) field + (rule != NULL)];

  if (!*group) {
    *group = g_new (SvlProblemGroup, 1);
    **group = (SvlProblemGroup){ field, rule, g_array_new (FALSE, FALSE, sizeof (SvlNode)),
                                 g_array_new (FALSE, FALSE, sizeof (guint32)) };
    g_ptr_array_add (grouping->groups, *group);
  }
  g_array_append_val ((*group)->nodes, node);
  g_array_append_val ((*group)->indices, index);
}

static void
add_dangling (Grouping *grouping)
{
  guint32 count;
  const SvlReference *all = svl_references_get_all (grouping->references, &count);

  for (guint32 i = 0; i < count; i++) {
    if (all[i].target == SVL_NO_INDEX)
      add_problem (grouping, all[i].field, i, all[i].node, all[i].node);
  }
}

static void
add_entities (Grouping *grouping, SvlReferenceProblem kind)
{
  guint32 count;
  const SvlEntity *entities = svl_references_get_entities (grouping->references, &count);

  for (guint32 i = 0; i < count; i++) {
    const SvlEntity *entity = &entities[i];
    gboolean is_duplicate = entity->original != SVL_NO_INDEX;
    guint32 n_incoming;

    /* A position is an id only for the sake of what refers to it. */
    if (entity->field == SVL_NO_INDEX)
      continue;

    svl_references_get_incoming (grouping->references, i, &n_incoming);
    if (kind == SVL_PROBLEM_DUPLICATE ? is_duplicate
                                      : !is_duplicate && entity->primary == i && n_incoming == 0)
      add_problem (grouping, entity->field, i, entity->node,
                   entity->id_node != SVL_NO_NODE ? entity->id_node : entity->node);
  }
}

static int
compare_groups (gconstpointer a, gconstpointer b)
{
  const SvlProblemGroup *first = *(SvlProblemGroup *const *) a;
  const SvlProblemGroup *second = *(SvlProblemGroup *const *) b;

  if (!first->allowed_by != !second->allowed_by)
    return first->allowed_by ? 1 : -1;
  return (first->nodes->len < second->nodes->len) - (first->nodes->len > second->nodes->len);
}

GPtrArray *
svl_references_list_problems (const SvlReferences *references, SvlReferenceProblem kind)
{
  Grouping grouping = { references, svl_reference_problem_get_finding (kind),
                        g_ptr_array_new_with_free_func (free_group) };
  guint32 n_fields;

  svl_references_get_fields (references, &n_fields);
  grouping.of_field = g_new0 (SvlProblemGroup *, 2 * (gsize) n_fields + 1);
  if (kind == SVL_PROBLEM_DANGLING)
    add_dangling (&grouping);
  else
    add_entities (&grouping, kind);
  g_free (grouping.of_field);

  g_ptr_array_sort (grouping.groups, compare_groups);
  return grouping.groups;
}

guint32
svl_problems_count (const GPtrArray *groups, gboolean with_allowed)
{
  guint32 count = 0;

  for (guint i = 0; i < groups->len; i++) {
    const SvlProblemGroup *group = groups->pdata[i];

    if (with_allowed || !group->allowed_by)
      count += group->nodes->len;
  }
  return count;
}
