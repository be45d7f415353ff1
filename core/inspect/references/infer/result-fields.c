/* The fields of a result, and those that it only suggests. */

#include "inspect/patches/naming.h"
#include "inspect/references/infer/field-names.h"
#include "inspect/references/infer/result.h"
#include "inspect/references/pair.h"

#define MIN_SUGGESTED_CONFIDENCE 0.3

static char *
dup_pattern (const SvlColumns *columns, const SvlGroup *group, guint32 index)
{
  const SvlColumn *column = svl_columns_get (columns, index);
  g_autofree char *start = svl_columns_dup_pattern (columns, group->tag ? column->parent : index);
  GString *pattern = g_string_new (start);

  if (group->place > 0)
    g_string_append_printf (pattern, "[position()=%u]", group->place);
  if (group->tag) {
    svl_node_append_condition (
      columns->document, svl_node_get_parent (columns->document, group->tag), group->tag, pattern);
    svl_path_append_step (columns->document, column->name, column->is_attribute, pattern);
  }
  return g_string_free (pattern, FALSE);
}

static SvlField
describe_field (SvlAssembly *assembly, const SvlGroup *group, guint32 column, SvlNode node)
{
  g_autofree char *pattern = dup_pattern (&assembly->analysis->columns, group, column);

  return (SvlField){
    .pattern = svl_assembly_keep (assembly, pattern),
    .role = group->is_taken ? group->role : SVL_FIELD_REFERENCE,
    .reason = group->verdict.reason,
    .rule = group->rule,
    .first = node,
    .space = SVL_NO_INDEX,
    .counter = group->counter,
    .confidence = group->verdict.confidence,
    .is_packed = group->is_packed,
    .of_keys = group->of_keys,
  };
}

guint32
svl_assembly_count_in_field (SvlAssembly *assembly,
                             guint32 index,
                             guint32 column,
                             SvlNode node,
                             guint32 space)
{
  GArray *fields = assembly->result->fields;
  const SvlGroup *group = assembly->analysis->groups->pdata[index];
  SvlFieldOfColumn *last = &assembly->last_fields[column];
  guint32 found = last->group == group
                    ? last->field
                    : svl_pair_table_get (assembly->fields, svl_pair (index, column), fields->len);

  if (found == fields->len) {
    SvlField field = describe_field (assembly, group, column, node);

    field.space = space;
    svl_pair_table_set (assembly->fields, svl_pair (index, column), found);
    g_array_append_val (fields, field);
    g_array_append_val (assembly->column_of_field, column);
  }
  *last = (SvlFieldOfColumn){ group, found };
  g_array_index (fields, SvlField, found).count++;
  return found;
}

static const char *
name_alone (SvlAssembly *assembly, guint32 column)
{
  g_autoptr (GPtrArray) names = svl_columns_name_fields (&assembly->analysis->columns, &column, 1);

  return svl_assembly_keep (assembly, names->pdata[0]);
}

static gboolean
has_one_column (const SvlDraftSpace *space)
{
  const SvlGroup *group = space->groups->pdata[0];

  return space->groups->len == 1 && svl_group_get_value (group, 0)->column ==
                                      svl_group_get_value (group, group->values->len - 1)->column;
}

/* Adds a suggestion for each column of @group, and their columns to @columns. */
static void
suggest (SvlAssembly *assembly, const SvlGroup *group, GArray *columns)
{
  const SvlAnalysis *analysis = assembly->analysis;
  const SvlDeclaration *target = svl_analysis_get_declaration (analysis, group->verdict.target);
  const SvlDraftSpace *space = svl_analysis_get_space (analysis, target->space);
  const SvlGroup *key = analysis->groups->pdata[target->group];
  GArray *suggestions = assembly->result->suggestions;
  guint32 column = SVL_NO_INDEX;
  SvlSuggestion suggestion = {
    .target = describe_field (assembly, key, target->column,
                              svl_columns_get (&analysis->columns, target->column)->first),
    .space = svl_assembly_keep (assembly, space->name),
    .within = svl_assembly_keep (assembly, space->within),
    .is_sole_key = has_one_column (space) && !key->rule,
  };

  /* Its ids turned out to be references themselves. */
  if (key->role != SVL_FIELD_ID)
    return;

  suggestion.target.name = name_alone (assembly, target->column);
  SVL_FOREACH_VALUE (value, group) {
    if (value->column != column) {
      column = value->column;
      suggestion.field = describe_field (assembly, group, column, value->node);
      g_array_append_val (suggestions, suggestion);
      g_array_append_val (columns, column);
    }
    g_array_index (suggestions, SvlSuggestion, suggestions->len - 1).field.count++;
  }
}

static int
compare_suggestions (gconstpointer a, gconstpointer b)
{
  const SvlField *first = &((const SvlSuggestion *) a)->field;
  const SvlField *second = &((const SvlSuggestion *) b)->field;
  int order = (int) (second->confidence * 100) - (int) (first->confidence * 100);

  return order != 0 ? order : (first->count < second->count) - (first->count > second->count);
}

static void
add_suggestions (SvlAssembly *assembly)
{
  const SvlAnalysis *analysis = assembly->analysis;
  GArray *suggestions = assembly->result->suggestions;
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GPtrArray) names = NULL;

  for (guint i = 0; i < analysis->groups->len; i++) {
    const SvlGroup *group = analysis->groups->pdata[i];

    if (!group->is_taken && group->verdict.confidence >= MIN_SUGGESTED_CONFIDENCE)
      suggest (assembly, group, columns);
  }
  names = svl_columns_name_fields (&analysis->columns, (guint32 *) columns->data, columns->len);
  for (guint i = 0; i < suggestions->len; i++)
    g_array_index (suggestions, SvlSuggestion, i).field.name =
      svl_assembly_keep (assembly, names->pdata[i]);
  g_array_sort (suggestions, compare_suggestions);
}

static void
add_plain_fields (SvlAssembly *assembly)
{
  for (guint i = 0; i < assembly->analysis->groups->len; i++) {
    const SvlGroup *group = assembly->analysis->groups->pdata[i];

    if (!group->is_taken || group->role != SVL_FIELD_PLAIN)
      continue;

    SVL_FOREACH_VALUE (value, group)
      svl_assembly_count_in_field (assembly, i, value->column, value->node, SVL_NO_INDEX);
  }
}

static void
add_counters (SvlAssembly *assembly)
{
  const SvlColumns *columns = &assembly->analysis->columns;

  for (guint i = 0; i < assembly->analysis->counters->len; i++) {
    SvlCounter counter = g_array_index (assembly->analysis->counters, SvlCounter, i);
    g_autofree char *pattern =
      svl_columns_dup_pattern (columns, svl_columns_find (columns, counter.node));

    counter.pattern = svl_assembly_keep (assembly, pattern);
    g_array_append_val (assembly->result->counters, counter);
  }
}

/* Ids that are only ids because something refers to them are as sure as the surest of that. */
static void
rate_tentative_ids (SvlAssembly *assembly)
{
  GArray *fields = assembly->result->fields;
  g_autofree double *surest = g_new0 (double, assembly->result->spaces->len + 1);

  for (guint i = 0; i < fields->len; i++) {
    const SvlField *field = &g_array_index (fields, SvlField, i);

    if (field->role == SVL_FIELD_REFERENCE)
      surest[field->space] = MAX (surest[field->space], field->confidence);
  }
  for (guint i = 0; i < fields->len; i++) {
    SvlField *field = &g_array_index (fields, SvlField, i);

    if (field->reason == SVL_REASON_UNIQUE)
      field->confidence = MAX (surest[field->space], SVL_CONFIDENCE_TAKEN);
  }
}

void
svl_assembly_finish_fields (SvlAssembly *assembly)
{
  GArray *fields = assembly->result->fields;
  g_autoptr (GPtrArray) names = NULL;

  add_plain_fields (assembly);
  add_suggestions (assembly);
  add_counters (assembly);
  rate_tentative_ids (assembly);

  names = svl_columns_name_fields (&assembly->analysis->columns,
                                   (guint32 *) assembly->column_of_field->data, fields->len);
  for (guint i = 0; i < fields->len; i++)
    g_array_index (fields, SvlField, i).name = svl_assembly_keep (assembly, names->pdata[i]);
}
