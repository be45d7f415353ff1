#include "references/list-sources.h"

#include <glib/gi18n.h>

#include "inspect/paths/path-find.h"
#include "inspect/references/id-counters.h"
#include "inspect/references/kind-links.h"

#define WIDE (SVL_COLUMN_EXPAND)
#define FIELD (SVL_COLUMN_EXPAND | SVL_COLUMN_PATH)

static const SvlField *
get_field (const SvlList *list, guint32 index)
{
  return &svl_references_get_fields (list->survey->references, NULL)[index];
}

static guint
count_kinds (const SvlList *list)
{
  guint32 count;

  svl_references_get_kinds (list->survey->references, &count);
  return count;
}

static char *
dup_kind_text (const SvlList *list, guint row, guint column)
{
  return g_strdup (svl_references_get_kind_name (list->survey->references, row));
}

static guint32
count_in_kind (const SvlList *list, guint row)
{
  return svl_references_get_kinds (list->survey->references, NULL)[row].n_entities;
}

static void
describe_kind (const SvlList *list, guint row, SvlListDetail *detail)
{
  detail->title = dup_kind_text (list, row, 0);
  detail->nodes = svl_references_list_kind_nodes (list->survey->references, row);
  detail->kind = &svl_references_get_kinds (list->survey->references, NULL)[row];
}

static guint
count_kind_links (const SvlList *list)
{
  return list->survey->kind_links->len;
}

static const SvlKindLink *
get_kind_link (const SvlList *list, guint row)
{
  return &g_array_index (list->survey->kind_links, SvlKindLink, row);
}

static char *
dup_kind_link_text (const SvlList *list, guint row, guint column)
{
  const SvlKindLink *link = get_kind_link (list, row);

  return dup_kind_text (list, column == 0 ? link->from : link->to, 0);
}

static guint32
count_in_kind_link (const SvlList *list, guint row)
{
  return get_kind_link (list, row)->count;
}

static void
describe_kind_link (const SvlList *list, guint row, SvlListDetail *detail)
{
  const SvlReferences *references = list->survey->references;
  const SvlKindLink *link = get_kind_link (list, row);

  detail->title = g_strdup_printf ("%s → %s", svl_references_get_kind_name (references, link->from),
                                   svl_references_get_kind_name (references, link->to));
  detail->nodes = svl_references_list_link_nodes (references, link);
}

static guint
count_entity_links (const SvlList *list)
{
  guint32 n_incoming;
  guint32 n_outgoing;

  svl_references_get_incoming (list->survey->references, list->entity, &n_incoming);
  svl_references_get_outgoing (list->survey->references, list->entity, &n_outgoing);
  return n_incoming + n_outgoing;
}

/* The outgoing ones come first, being fewer as a rule. */
static const SvlReference *
get_entity_link (const SvlList *list, guint row, gboolean *is_outgoing)
{
  const SvlReferences *references = list->survey->references;
  guint32 n_incoming;
  guint32 n_outgoing;
  const guint32 *incoming = svl_references_get_incoming (references, list->entity, &n_incoming);
  const guint32 *outgoing = svl_references_get_outgoing (references, list->entity, &n_outgoing);

  *is_outgoing = row < n_outgoing;
  return &svl_references_get_all (references,
                                  NULL)[*is_outgoing ? outgoing[row] : incoming[row - n_outgoing]];
}

static char *
dup_entity_link_text (const SvlList *list, guint row, guint column)
{
  gboolean is_outgoing;
  const SvlReference *reference = get_entity_link (list, row, &is_outgoing);
  guint32 end = is_outgoing ? reference->target : reference->source;

  if (column == 0)
    return g_strdup (is_outgoing ? C_ ("direction", "To") : C_ ("direction", "From"));
  if (column == 2)
    return g_strdup (svl_field_get_last_name (get_field (list, reference->field)));
  if (end != SVL_NO_INDEX)
    return svl_references_dup_label (list->survey->references, end);
  return is_outgoing ? g_strdup (_ ("(dangling)")) : dup_kind_text (list, SVL_NO_INDEX, 0);
}

SvlNode
svl_list_find_far_end (const SvlList *list, guint row)
{
  gboolean is_outgoing;
  const SvlReference *reference = get_entity_link (list, row, &is_outgoing);

  if (!is_outgoing || reference->target == SVL_NO_INDEX)
    return reference->node;
  return svl_references_get_entities (list->survey->references, NULL)[reference->target].node;
}

static const SvlProblemGroup *
get_problem (const SvlList *list, guint row)
{
  return list->survey->problems[list->id - SVL_LIST_DANGLING]->pdata[row];
}

static guint
count_problems (const SvlList *list)
{
  return list->survey->problems[list->id - SVL_LIST_DANGLING]->len;
}

static char *
dup_problem_text (const SvlList *list, guint row, guint column)
{
  const SvlProblemGroup *group = get_problem (list, row);

  if (column == 0)
    return g_strdup (get_field (list, group->field)->name);
  return group->allowed_by ? g_strdup (_ ("Allowed")) : NULL;
}

static guint32
count_in_problem (const SvlList *list, guint row)
{
  return get_problem (list, row)->nodes->len;
}

static void
describe_problem (const SvlList *list, guint row, SvlListDetail *detail)
{
  const SvlProblemGroup *group = get_problem (list, row);
  const SvlRule *rule = group->allowed_by;

  detail->title = dup_problem_text (list, row, 0);
  detail->explanation = rule ? g_strdup (rule->note ? rule->note : _ ("A rule allows these."))
                             : NULL;
  detail->nodes = g_array_ref (group->nodes);
  detail->field = get_field (list, group->field);
  if (!rule && list->id != SVL_LIST_UNREFERENCED)
    detail->allowance =
      (SvlRule){ SVL_RULE_ALLOW, detail->field->pattern,
                 .finding = svl_reference_problem_get_finding (list->id - SVL_LIST_DANGLING) };
}

static guint
count_counters (const SvlList *list)
{
  return list->survey->lagging_counters->len;
}

static const SvlCounter *
get_counter (const SvlList *list, guint row)
{
  guint32 index = g_array_index (list->survey->lagging_counters, SvlLaggingCounter, row).counter;

  return &svl_references_get_counters (list->survey->references, NULL)[index];
}

static char *
dup_counter_text (const SvlList *list, guint row, guint column)
{
  return g_strdup (get_counter (list, row)->pattern);
}

static void
describe_counter (const SvlList *list, guint row, SvlListDetail *detail)
{
  detail->counter = get_counter (list, row);
  detail->title = dup_counter_text (list, row, 0);
  detail->explanation = svl_lagging_counter_describe (
    list->survey->references,
    &g_array_index (list->survey->lagging_counters, SvlLaggingCounter, row));
  detail->nodes =
    g_array_append_val (g_array_new (FALSE, FALSE, sizeof (SvlNode)), detail->counter->node);
  detail->allowance =
    (SvlRule){ SVL_RULE_ALLOW, detail->counter->pattern, .finding = "counter-behind" };
}

static guint
count_fields (const SvlList *list)
{
  guint32 count;

  svl_references_get_fields (list->survey->references, &count);
  return count;
}

static char *
dup_field_text (const SvlList *list, guint row, guint column)
{
  const SvlField *field = get_field (list, row);

  if (column == 0)
    return g_strdup (field->name);
  return g_strdup_printf ("%s%s", svl_field_role_describe (field->role),
                          field->reason == SVL_REASON_RULE ? " ✓" : "");
}

static guint32
count_in_field (const SvlList *list, guint row)
{
  return get_field (list, row)->count;
}

static void
describe_field (const SvlList *list, guint row, SvlListDetail *detail)
{
  detail->title = dup_field_text (list, row, 0);
  detail->explanation = g_strdup (svl_reason_describe (get_field (list, row)->reason));
  detail->nodes = svl_references_list_field_nodes (list->survey->references, row);
  detail->field = get_field (list, row);
}

static guint
count_suggestions (const SvlList *list)
{
  guint32 count;

  svl_references_get_suggestions (list->survey->references, &count);
  return count;
}

static const SvlSuggestion *
get_suggestion (const SvlList *list, guint row)
{
  return &svl_references_get_suggestions (list->survey->references, NULL)[row];
}

static const SvlField *
get_suggested_field (const SvlList *list, guint row)
{
  return &get_suggestion (list, row)->field;
}

static char *
dup_suggestion_text (const SvlList *list, guint row, guint column)
{
  return g_strdup (get_suggested_field (list, row)->name);
}

static guint32
count_in_suggestion (const SvlList *list, guint row)
{
  return get_suggested_field (list, row)->count;
}

static void
describe_suggestion (const SvlList *list, guint row, SvlListDetail *detail)
{
  detail->suggestion = get_suggestion (list, row);
  detail->field = &detail->suggestion->field;
  detail->title = dup_suggestion_text (list, row, 0);
  detail->explanation =
    g_strdup_printf (_ ("It may refer to %s. It is left out of the graph until you confirm it."),
                     detail->suggestion->target.name);
  detail->nodes = svl_document_find (svl_references_get_document (list->survey->references),
                                     detail->field->pattern, NULL);
}

#define COUNT_COLUMN(title)                                                                        \
  {                                                                                                \
    title, 6, SVL_COLUMN_NUMBER                                                                    \
  }
#define CONFIDENCE_COLUMN                                                                          \
  {                                                                                                \
    N_ ("Sure"), 5, SVL_COLUMN_NUMBER                                                              \
  }
#define PROBLEM_SOURCE(name, empty)                                                                \
  {                                                                                                \
    name, empty,                                                                                   \
      { { N_ ("Field"), 16, FIELD }, COUNT_COLUMN (N_ ("Count")), { N_ ("Rules"), 7 } },           \
      count_problems, dup_problem_text, count_in_problem, describe_problem                         \
  }

/* clang-format off */
const SvlListSource svl_list_sources[] = {
  [SVL_LIST_KINDS] = {
    N_ ("Kinds of entities"), N_ ("No entities were found"),
    { { N_ ("Kind"), 16, WIDE }, COUNT_COLUMN (N_ ("Entities")) },
    count_kinds, dup_kind_text, count_in_kind, describe_kind,
  },
  [SVL_LIST_KIND_LINKS] = {
    N_ ("References between kinds"), N_ ("No entity is referred to"),
    { { N_ ("From"), 10, WIDE }, { N_ ("To"), 10, WIDE }, COUNT_COLUMN (N_ ("Count")) },
    count_kind_links, dup_kind_link_text, count_in_kind_link, describe_kind_link,
  },
  [SVL_LIST_ENTITY_LINKS] = {
    N_ ("References of the entity"), N_ ("This entity has no references"),
    { { N_ ("Way"), 5 }, { N_ ("Entity"), 12, WIDE }, { N_ ("Field"), 10, WIDE } },
    count_entity_links, dup_entity_link_text,
  },
  [SVL_LIST_DANGLING] = PROBLEM_SOURCE (N_ ("Dangling references"), N_ ("Every reference has its target")),
  [SVL_LIST_DUPLICATES] = PROBLEM_SOURCE (N_ ("Duplicate ids"), N_ ("No id is used twice")),
  [SVL_LIST_UNREFERENCED] = {
    N_ ("Entities that nothing refers to"), N_ ("Every entity is referred to"),
    { { N_ ("Field"), 16, FIELD }, COUNT_COLUMN (N_ ("Count")) },
    count_problems, dup_problem_text, count_in_problem, describe_problem,
  },
  [SVL_LIST_COUNTERS] = {
    N_ ("Counters that are behind their ids"), N_ ("No counter is behind its ids"),
    { { N_ ("Counter"), 16, FIELD } },
    count_counters, dup_counter_text, NULL, describe_counter,
  },
  [SVL_LIST_FIELDS] = {
    N_ ("Fields"), N_ ("No fields of ids or references were found"),
    { { N_ ("Field"), 11, FIELD }, { N_ ("Holds"), 10 }, COUNT_COLUMN (N_ ("Count")), CONFIDENCE_COLUMN },
    count_fields, dup_field_text, count_in_field, describe_field, get_field,
  },
  [SVL_LIST_SUGGESTIONS] = {
    N_ ("Fields that may hold references"), N_ ("No other field looks like references"),
    { { N_ ("Field"), 14, FIELD }, COUNT_COLUMN (N_ ("Count")), CONFIDENCE_COLUMN },
    count_suggestions, dup_suggestion_text, count_in_suggestion, describe_suggestion, get_suggested_field,
  },
};
/* clang-format on */
