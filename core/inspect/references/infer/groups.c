/* Reads the values of each column, and sorts the columns into groups. */

#include "inspect/references/infer/analysis.h"

/* A column is given up once it has had this many values that cannot be ids, and little else. */
#define MAX_OTHERS 16

typedef struct {
  SvlAnalysis *analysis;
  GHashTable *by_identity;
  GArray *nodes;
  SvlGroup column; /* The values of the column being read. */
} Collector;

void
svl_group_free (SvlGroup *group)
{
  svl_naming_clear (&group->naming);
  svl_naming_clear (&group->context_naming);
  g_array_unref (group->values);
  g_free (group);
}

static SvlGroup *
add_group_like (SvlAnalysis *analysis, const SvlGroup *model)
{
  SvlGroup *group = g_memdup2 (model, sizeof *model);

  svl_naming_init (&group->naming, group->name);
  svl_naming_init (&group->context_naming, group->context);
  group->values = g_array_new (FALSE, FALSE, sizeof (SvlValue));
  memset (group->n_of_shape, 0, sizeof group->n_of_shape);
  g_ptr_array_add (analysis->groups, group);
  return group;
}

static gboolean
is_between_bars (SvlText text, const char *list)
{
  for (const char *item = list; item; item = strchr (item, '|') ? strchr (item, '|') + 1 : NULL) {
    if (svl_text_equal (text, (SvlText){ item, strcspn (item, "|") }))
      return TRUE;
  }
  return FALSE;
}

static SvlValueShape
apply_rule (const SvlRule *rule, SvlText *text)
{
  const char *end = rule->until && *rule->until
                      ? memmem (text->data, text->length, rule->until, strlen (rule->until))
                      : NULL;

  if (is_between_bars (*text, rule->none))
    return SVL_SHAPE_NONE;
  if (end)
    *text = svl_text_between (text->data, end);
  return svl_shape_of (*text);
}

/* Returns FALSE if the column holds something else than ids. */
static gboolean
read_values (Collector *collector, guint32 index)
{
  SvlAnalysis *analysis = collector->analysis;
  SvlGroup *column = &collector->column;

  svl_columns_list_nodes (&analysis->columns, index, collector->nodes);
  for (guint i = 0; i < collector->nodes->len; i++) {
    SvlValue value = { g_array_index (collector->nodes, SvlNode, i), .column = index };
    SvlText text =
      column->of_keys
        ? svl_node_get_name (analysis->document, value.node)
        : svl_text_strip (svl_node_get_value (analysis->document, value.node, analysis->scratch));
    SvlValueShape shape = column->rule ? apply_rule (column->rule, &text) : svl_shape_of (text);

    if (shape == SVL_SHAPE_NONE || text.length > SVL_MAX_KEY_LENGTH)
      continue;

    column->n_of_shape[shape]++;
    if (shape != SVL_SHAPE_OTHER || column->rule) {
      value.key = svl_keys_intern (&analysis->keys, text, shape);
      g_array_append_val (column->values, value);
    } else if (column->n_of_shape[shape] > MAX_OTHERS + column->values->len) {
      return FALSE;
    }
  }
  return column->values->len > 0;
}

static SvlValueShape
find_family (const SvlGroup *group)
{
  guint32 counts[SVL_N_SHAPES] = { 0 };
  SvlValueShape best = SVL_SHAPE_NUMBER;

  for (SvlValueShape shape = SVL_SHAPE_NUMBER; shape < SVL_N_SHAPES; shape++)
    counts[svl_shape_get_family (shape)] += group->n_of_shape[shape];

  /* A few words or zeros among GUIDs are spellings of none. */
  counts[SVL_SHAPE_GUID] *= 4;
  for (SvlValueShape shape = SVL_SHAPE_NUMBER; shape < SVL_N_SHAPES; shape++) {
    if (counts[shape] > counts[best])
      best = shape;
  }
  return best;
}

static void
describe_column (Collector *collector, guint32 index)
{
  const SvlAnalysis *analysis = collector->analysis;
  const SvlColumns *columns = &analysis->columns;
  const SvlColumn *column = svl_columns_get (columns, index);
  gboolean of_keys = column->is_keyed && column->n_children > 0;
  const SvlColumn *holder = of_keys ? column : svl_columns_get (columns, column->parent);
  const char *name = svl_columns_get_name (columns, index);

  collector->column = (SvlGroup){
    .name = of_keys ? "" : name,
    .context = of_keys ? name : svl_columns_get_context (columns, index),
    .of_keys = of_keys,
    .is_list = column->is_item && !of_keys,
    .is_bare = !column->is_item && holder->n_children == 1,
    .richness = holder->n_children,
    .values = g_array_set_size (collector->column.values, 0),
  };
  if (of_keys || column->n_children == 0 || svl_node_has_value (analysis->document, column->first))
    collector->column.rule =
      svl_rules_find_role (analysis->rules, analysis->document, column->first);
}

/* Columns with the same identity are one group. */
static char *
dup_identity (const SvlGroup *column)
{
  if (column->rule)
    return g_strdup_printf ("%p %d", (gpointer) column->rule, column->of_keys);
  if (column->name[0] == '$' || column->family == SVL_SHAPE_PATH)
    return g_strdup_printf ("%p %d", (gpointer) column->name, column->family == SVL_SHAPE_PATH);
  return g_strdup_printf ("%p %p %u %d", (gpointer) column->name, (gpointer) column->context,
                          column->family, column->is_bare);
}

static void
join_group (Collector *collector)
{
  SvlGroup *column = &collector->column;
  g_autofree char *identity = NULL;
  SvlGroup *group;

  column->family = find_family (column);
  identity = dup_identity (column);
  group = g_hash_table_lookup (collector->by_identity, identity);
  if (!group) {
    group = add_group_like (collector->analysis, column);
    g_hash_table_insert (collector->by_identity, g_steal_pointer (&identity), group);
  }

  group->richness = MAX (group->richness, column->richness);
  g_array_append_vals (group->values, column->values->data, column->values->len);
  for (SvlValueShape shape = 0; shape < SVL_N_SHAPES; shape++)
    group->n_of_shape[shape] += column->n_of_shape[shape];
}

gboolean
svl_analysis_collect_groups (SvlAnalysis *analysis, const SvlProgress *progress, GError **error)
{
  g_autoptr (GHashTable) groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (SvlValue));
  Collector collector = { analysis, groups, nodes, { .values = values } };
  guint32 n_columns = analysis->columns.columns->len;

  for (guint32 index = 1; index < n_columns; index++) {
    if (!svl_progress_update (progress, (double) index / n_columns, error))
      return FALSE;

    describe_column (&collector, index);
    if ((collector.column.rule || svl_rules_get_infer (analysis->rules)) &&
        read_values (&collector, index))
      join_group (&collector);
  }
  return TRUE;
}

SvlGroup *
svl_analysis_split_group (SvlAnalysis *analysis, SvlGroup *group)
{
  const SvlValue *values = (const SvlValue *) group->values->data;
  guint best_start = 0;
  guint best_length = 0;
  SvlGroup *part;

  for (guint start = 0, end = 0; start < group->values->len; start = end) {
    while (end < group->values->len && values[end].column == values[start].column)
      end++;
    if (end - start > best_length) {
      best_start = start;
      best_length = end - start;
    }
  }
  if (best_length == group->values->len)
    return NULL;

  part = add_group_like (analysis, group);
  g_array_append_vals (part->values, values + best_start, best_length);
  g_array_remove_range (group->values, best_start, best_length);
  SVL_FOREACH_VALUE (value, part) {
    SvlValueShape shape = svl_keys_get (&analysis->keys, value->key)->shape;

    part->n_of_shape[shape]++;
    group->n_of_shape[shape]--;
  }
  return part;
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

SvlNode
svl_group_get_holder (const SvlAnalysis *analysis, const SvlGroup *group, const SvlValue *value)
{
  return group->of_keys ? value->node : svl_node_get_parent (analysis->document, value->node);
}

gboolean
svl_group_repeats_id (const SvlAnalysis *analysis, const SvlGroup *group)
{
  guint32 n_repeats = 0;

  SVL_FOREACH_VALUE (value, group) {
    SvlNode holder = svl_group_get_holder (analysis, group, value);

    SVL_FOREACH_DECLARATION (declaration, analysis, value->key)
      n_repeats += declaration->node == holder;
  }
  return n_repeats >= group->values->len * 0.8;
}
