/* Groups of values, and the records that hold them. */

#include "inspect/references/infer/analysis.h"

#define MIN_REPEAT_SHARE 0.8

SvlGroup *
svl_analysis_add_group (SvlAnalysis *analysis, const SvlGroup *model)
{
  SvlGroup *group = g_memdup2 (model, sizeof *model);
  const SvlNaming *naming = model->naming;
  char *words = *naming->stem || *naming->tail
                  ? g_strconcat (naming->stem, naming->is_counter ? "+" : "/", naming->tail, NULL)
                  : g_ascii_strdown (*model->name ? model->name : model->context, -1);
  SvlGroup *namesake = g_hash_table_lookup (analysis->namesakes, words);

  group->index = analysis->groups->len;
  group->values = g_array_new (FALSE, FALSE, sizeof (SvlValue));
  group->verdict = SVL_NO_VERDICT;
  group->counter = SVL_NO_INDEX;
  memset (group->n_of_shape, 0, sizeof group->n_of_shape);
  g_ptr_array_add (analysis->groups, group);

  group->next_namesake = namesake ? namesake->next_namesake : group;
  if (namesake)
    namesake->next_namesake = group;
  g_hash_table_insert (analysis->namesakes, words, group);
  return group;
}

void
svl_group_free (SvlGroup *group)
{
  g_array_unref (group->values);
  g_free (group);
}

guint32
svl_analysis_find_holders (const SvlAnalysis *analysis, guint32 column)
{
  while (svl_columns_get (&analysis->columns, column)->is_wrapped)
    column = svl_columns_get (&analysis->columns, column)->parent;
  return svl_columns_get (&analysis->columns, column)->parent;
}

SvlNode
svl_group_get_holder (const SvlAnalysis *analysis, const SvlGroup *group, const SvlValue *value)
{
  SvlNode node = value->node;

  if (group->of_keys)
    return node;

  for (const SvlColumn *column = svl_columns_get (&analysis->columns, value->column);
       column->is_wrapped; column = svl_columns_get (&analysis->columns, column->parent))
    node = svl_node_get_parent (analysis->document, node);
  return svl_node_get_parent (analysis->document, node);
}

static guint32
measure_richness (const SvlAnalysis *analysis, const SvlValue *value)
{
  return svl_columns_get (&analysis->columns, svl_analysis_find_holders (analysis, value->column))
    ->n_children;
}

/* Moves the values that are in @column, or whose holders are no richer than @richness. */
static SvlGroup *
split (SvlAnalysis *analysis, SvlGroup *group, guint32 column, guint32 richness)
{
  g_autoptr (GArray) moved = g_array_new (FALSE, FALSE, sizeof (SvlValue));
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (SvlValue));
  SvlGroup *part;

  SVL_FOREACH_VALUE (value, group) {
    gboolean moves = value->column == column || measure_richness (analysis, value) <= richness;

    g_array_append_vals (moves ? moved : kept, value, 1);
  }
  if (moved->len == 0 || kept->len == 0)
    return NULL;

  part = svl_analysis_add_group (analysis, group);
  part->richness = 0;
  g_array_append_vals (part->values, moved->data, moved->len);
  g_array_append_vals (g_array_set_size (group->values, 0), kept->data, kept->len);
  SVL_FOREACH_VALUE (value, part) {
    SvlValueShape shape = svl_analysis_get_key (analysis, value)->shape;

    part->richness = MAX (part->richness, measure_richness (analysis, value));
    part->n_of_shape[shape]++;
    group->n_of_shape[shape]--;
  }
  return part;
}

SvlGroup *
svl_analysis_split_largest (SvlAnalysis *analysis, SvlGroup *group)
{
  const SvlValue *values = svl_group_get_value (group, 0);
  guint32 largest = 0;
  guint most = 0;

  for (guint start = 0, end = 0; start < group->values->len; start = end) {
    while (end < group->values->len && values[end].column == values[start].column)
      end++;
    if (end - start > most) {
      largest = values[start].column;
      most = end - start;
    }
  }
  return split (analysis, group, largest, 0);
}

SvlGroup *
svl_analysis_split_stubs (SvlAnalysis *analysis, SvlGroup *group)
{
  return split (analysis, group, SVL_NO_INDEX, MIN (group->richness / 2, 3));
}

gboolean
svl_group_is_stub_of (const SvlGroup *group, const SvlGroup *other)
{
  return group->is_bare || group->richness * 2 <= other->richness ||
         group->extent * 4 <= other->extent;
}

guint32
svl_group_count_distinct (SvlAnalysis *analysis, const SvlGroup *group)
{
  guint32 count = 0;

  svl_keys_begin_walk (&analysis->keys);
  SVL_FOREACH_VALUE (value, group)
    count += svl_keys_visit (&analysis->keys, value->key) ? 1 : 0;
  return count;
}

gboolean
svl_group_counts_up (const SvlAnalysis *analysis, const SvlGroup *group, guint32 n_distinct)
{
  SVL_FOREACH_VALUE (value, group) {
    if (g_ascii_strtoll (svl_analysis_get_key (analysis, value)->data, NULL, 10) > n_distinct + 1)
      return FALSE;
  }
  return group->family == SVL_SHAPE_NUMBER;
}

/* A part is a field that the record has once, and no item of a list in it. */
static gboolean
is_or_is_part_of (const SvlAnalysis *analysis, SvlNode entity, SvlNode record)
{
  const SvlColumns *columns = &analysis->columns;
  const SvlColumn *column = svl_columns_get (columns, svl_columns_find (columns, entity));

  return entity == record ||
         (column->parent == svl_columns_find (columns, record) && column->count > 1 &&
          !column->is_item && column->count == svl_columns_get (columns, column->parent)->count &&
          svl_node_get_parent (analysis->document, entity) == record);
}

gboolean
svl_group_repeats_id (const SvlAnalysis *analysis, const SvlGroup *group)
{
  guint32 n_repeats = 0;
  guint32 n_ids = 0;

  SVL_FOREACH_VALUE (value, group) {
    SvlNode holder = svl_group_get_holder (analysis, group, value);
    gboolean is_id = FALSE;
    gboolean repeats = FALSE;

    SVL_FOREACH_DECLARATION (declaration, analysis, value->key) {
      const SvlDeclaration *near = declaration;

      if (declaration->group == group->index)
        continue;
      if (svl_analysis_get_space (analysis, declaration->space)->scopes)
        near = svl_analysis_get_declaration (
          analysis, svl_analysis_look_up_from (analysis, holder, value->key, declaration->space));
      is_id = TRUE;
      repeats |= near && is_or_is_part_of (analysis, near->node, holder);
    }
    n_ids += is_id ? 1 : 0;
    n_repeats += repeats ? 1 : 0;
  }
  return n_repeats > 0 && n_repeats >= n_ids * MIN_REPEAT_SHARE;
}

gboolean
svl_group_is_tally (const SvlAnalysis *analysis, const SvlGroup *group)
{
  const SvlColumn *column =
    svl_columns_get (&analysis->columns, svl_group_get_value (group, 0)->column);

  return group->naming->is_list && !group->is_list && group->family == SVL_SHAPE_NUMBER &&
         column->count <= svl_columns_get (&analysis->columns, column->parent)->count;
}
