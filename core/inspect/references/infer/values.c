/* Reads the values of each column, and sorts the columns into groups. */

#include "inspect/paths/look-ahead.h"
#include "inspect/references/infer/analysis.h"
#include "inspect/references/infer/lists.h"

/* A column is given up once it has had this many values that cannot be ids, and little else. */
#define MAX_OTHERS 16

typedef struct {
  SvlAnalysis *analysis;
  GHashTable *by_identity;
  GHashTable *picked; /* The nodes that a rule has read by themselves. */
  GArray *nodes;
  guint8 *has_key_rule; /* By column. */
  SvlGroup column;      /* The column being read. Its array of values has room to spare, */
  guint n_values;       /* beyond this many. */
} Collector;

static inline void
keep_value (Collector *collector, SvlValue value)
{
  GArray *values = collector->column.values;

  if (G_UNLIKELY (collector->n_values == values->len))
    g_array_set_size (values, MAX (collector->nodes->len, values->len + values->len / 2) + 1);
  g_array_index (values, SvlValue, collector->n_values++) = value;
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

/* Adds @part of @whole, which is the text of the node of @value. */
static void
add_value (Collector *collector, SvlValue value, SvlText whole, SvlText part)
{
  SvlGroup *column = &collector->column;
  SvlValueShape shape = column->rule ? apply_rule (column->rule, &part) : svl_shape_of (part);

  value.start = (guint32) (part.data - whole.data);
  if (shape == SVL_SHAPE_NONE || value.start + part.length > SVL_MAX_KEY_LENGTH)
    return;

  column->n_of_shape[shape]++;
  if (shape != SVL_SHAPE_OTHER || column->rule) {
    value.key = svl_keys_intern (&collector->analysis->keys, part, shape);
    keep_value (collector, value);
  }
}

static void
read_value (Collector *collector, SvlValue value)
{
  const SvlAnalysis *analysis = collector->analysis;
  SvlGroup *column = &collector->column;
  SvlText whole = column->of_keys
                    ? svl_node_get_name (analysis->document, value.node)
                    : svl_node_get_value (analysis->document, value.node, analysis->scratch);
  SvlText rest = column->of_keys ? whole : svl_text_strip (whole);
  guint32 number;

  if (!column->rule && whole.length <= SVL_MAX_KEY_LENGTH &&
      svl_read_plain_number (rest, &number)) {
    value.start = (guint32) (rest.data - whole.data);
    value.key = svl_keys_intern_number (&collector->analysis->keys, rest, number);
    column->n_of_shape[SVL_SHAPE_NUMBER]++;
    keep_value (collector, value);
    return;
  }
  if (column->rule || column->of_keys || whole.length > SVL_MAX_KEY_LENGTH ||
      !svl_is_packed (rest)) {
    add_value (collector, value, whole, rest);
    return;
  }

  column->is_packed = column->is_list = TRUE;
  while (rest.length > 0)
    add_value (collector, value, whole, svl_take_packed_part (&rest));
}

/* Returns FALSE if the column holds something else than ids. */
static gboolean
read_column (Collector *collector, guint32 index, guint stride)
{
  const SvlGroup *column = &collector->column;
  gboolean may_be_picked = g_hash_table_size (collector->picked) > 0;

  for (guint i = MAX (column->place, 1) - 1; i < collector->nodes->len; i += stride) {
    SvlNode node = g_array_index (collector->nodes, SvlNode, i);

    svl_nodes_look_ahead (collector->analysis->document, (const SvlNode *) collector->nodes->data,
                          collector->nodes->len, i);
    if (!may_be_picked || !g_hash_table_contains (collector->picked, GUINT_TO_POINTER (node)))
      read_value (collector, (SvlValue){ node, .column = index });
    if (column->n_of_shape[SVL_SHAPE_OTHER] > MAX_OTHERS + collector->n_values)
      return FALSE;
  }
  return collector->n_values > 0;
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
describe_column (Collector *collector, guint32 index, gboolean of_keys)
{
  const SvlColumns *columns = &collector->analysis->columns;
  const SvlColumn *column = svl_columns_get (columns, index);
  const SvlColumn *holder = svl_columns_get (
    columns, of_keys ? index : svl_analysis_find_holders (collector->analysis, index));
  const SvlColumn *outer = column->is_wrapped ? svl_columns_get (columns, column->parent) : column;
  const char *name = svl_columns_get_name (columns, index);

  collector->column = (SvlGroup){
    .name = of_keys ? "" : name,
    .context = of_keys ? name : svl_columns_get_context (columns, index),
    .naming = of_keys ? svl_columns_read_name (columns, SVL_NO_NAME)
                      : svl_columns_get_naming (columns, index),
    .context_naming = of_keys ? svl_columns_get_naming (columns, index)
                              : svl_columns_get_context_naming (columns, index),
    .wrapper = column->is_wrapped ? column->name : SVL_NO_NAME,
    .of_keys = of_keys,
    .is_list = outer->is_item && !of_keys,
    .is_bare = !outer->is_item && holder->n_children == 1,
    .richness = holder->n_children,
    .extent = holder->n_within,
    .values = collector->column.values,
  };
  collector->n_values = 0;
}

/* Columns with the same identity are one group. */
static char *
dup_identity (const SvlGroup *column)
{
  if (column->rule)
    return g_strdup_printf ("%p %d", (gpointer) column->rule, column->of_keys);
  if (column->name[0] == '$' || (column->family == SVL_SHAPE_PATH && !column->of_keys))
    return g_strdup_printf ("%p %d", (gpointer) column->name, column->family == SVL_SHAPE_PATH);
  return g_strdup_printf ("%p %p %u %d %u %d", (gpointer) column->name, (gpointer) column->context,
                          column->family, column->is_bare, column->place,
                          column->of_keys && column->richness == 0);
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
    group = svl_analysis_add_group (collector->analysis, column);
    g_hash_table_insert (collector->by_identity, g_steal_pointer (&identity), group);
  }

  group->richness = MAX (group->richness, column->richness);
  group->extent = MAX (group->extent, column->extent);
  group->is_packed |= column->is_packed;
  group->is_list |= column->is_packed;
  if (group->values->len > 0 || collector->n_values < column->values->len / 2) {
    g_array_append_vals (group->values, column->values->data, collector->n_values);
  } else {
    GArray *empty = group->values;

    group->values = g_array_set_size (column->values, collector->n_values);
    column->values = empty;
  }
  for (SvlValueShape shape = 0; shape < SVL_N_SHAPES; shape++)
    group->n_of_shape[shape] += column->n_of_shape[shape];
}

/* Adds what each match of @regex captures. Returns whether there was a match. */
static gboolean
read_matches (Collector *collector, SvlValue value, const GRegex *regex)
{
  const SvlAnalysis *analysis = collector->analysis;
  SvlText text = svl_node_get_value (analysis->document, value.node, analysis->scratch);
  g_autoptr (GMatchInfo) info = NULL;
  gboolean matched = text.length > 0 &&
                     g_regex_match_full (regex, text.data, (gssize) text.length, 0, 0, &info, NULL);

  for (; matched && g_match_info_matches (info); g_match_info_next (info, NULL)) {
    int start;
    int end;

    if (g_match_info_fetch_pos (info, MIN (g_regex_get_capture_count (regex), 1), &start, &end) &&
        start >= 0)
      add_value (collector, value, text, svl_text_between (text.data + start, text.data + end));
  }
  return matched;
}

/* Returns whether the rule in hand has read the node of @value. */
static gboolean
pick_node (Collector *collector, SvlValue value, const GRegex *regex)
{
  const SvlAnalysis *analysis = collector->analysis;
  const SvlRule *rule = collector->column.rule;
  const SvlRule *other;

  if (regex) {
    other = svl_rules_find_role (analysis->rules, analysis->document, value.node);
    return (!other || other > rule) && read_matches (collector, value, regex);
  }

  if (svl_rule_get_id_source (rule) == SVL_ID_FROM_VALUE) {
    other = svl_rules_find_role (analysis->rules, analysis->document, value.node);
    if (!other || other > rule)
      read_value (collector, value);
    return !other || other > rule;
  }

  /* A position is only known once the scopes are. A key with none for a value is a freed slot. */
  if (svl_rule_get_id_source (rule) == SVL_ID_FROM_POSITION)
    add_value (collector, value, svl_text ("0"), svl_text ("0"));
  else if (rule->kind == SVL_RULE_REFERENCE ||
           !svl_node_has_value (analysis->document, value.node) ||
           svl_shape_of (svl_node_get_value (analysis->document, value.node, analysis->scratch)) !=
             SVL_SHAPE_NONE)
    read_value (collector, value);
  return svl_rule_get_id_source (rule) == SVL_ID_FROM_KEY &&
         !svl_node_has_value (analysis->document, value.node);
}

static void
read_picked_nodes (Collector *collector, const SvlRule *rule)
{
  const SvlAnalysis *analysis = collector->analysis;
  g_autoptr (GArray) nodes = svl_rule_find_nodes (rule, analysis->document);
  g_autoptr (GRegex) regex = rule->match ? g_regex_new (rule->match, 0, 0, NULL) : NULL;
  gboolean is_described = FALSE;

  for (guint i = 0; i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);
    SvlValue value = { node, .column = svl_columns_find (&analysis->columns, node) };

    if (value.column == 0 || g_hash_table_contains (collector->picked, GUINT_TO_POINTER (node)))
      continue;
    if (!is_described) {
      describe_column (collector, value.column,
                       !regex && svl_rule_get_id_source (rule) != SVL_ID_FROM_VALUE);
      collector->column.rule = rule;
      is_described = TRUE;
    }
    if (svl_rule_get_id_source (rule) == SVL_ID_FROM_KEY)
      collector->has_key_rule[value.column] = TRUE;
    if (pick_node (collector, value, regex))
      g_hash_table_add (collector->picked, GUINT_TO_POINTER (node));
  }
  collector->column.is_packed = regex != NULL;
  if (is_described && collector->n_values > 0)
    join_group (collector);
}

static void
collect_column (Collector *collector, guint32 index)
{
  SvlAnalysis *analysis = collector->analysis;
  const SvlColumn *column = svl_columns_get (&analysis->columns, index);
  gboolean of_keys = column->is_keyed && column->n_children > 0;
  const SvlRule *rule = NULL;
  guint length;

  if (of_keys || column->n_children == 0 || svl_node_has_value (analysis->document, column->first))
    rule = svl_rules_find_role (analysis->rules, analysis->document, column->first);

  if (!rule && svl_column_is_grid (&analysis->columns, index))
    return;

  svl_columns_list_nodes (&analysis->columns, index, collector->nodes);

  /* The keys of plain values declare nothing, but they may refer, as in "opinions": {"17": 5}. */
  if (column->is_keyed && !of_keys && !collector->has_key_rule[index] &&
      svl_rules_get_infer (analysis->rules) && (!rule || rule->kind != SVL_RULE_PLAIN)) {
    describe_column (collector, index, TRUE);
    if (read_column (collector, index, 1))
      join_group (collector);
  }
  if (!rule || rule->kind != SVL_RULE_PLAIN)
    svl_analysis_set_format_links_aside (analysis, collector->nodes);
  if (!rule && !svl_rules_get_infer (analysis->rules))
    return;

  length = rule || collector->nodes->len < column->count
             ? 1
             : svl_column_measure_tuples (&analysis->columns, index);
  for (guint place = 1; place <= length; place++) {
    describe_column (collector, index, of_keys);
    collector->column.rule = rule;
    collector->column.place = length > 1 ? place : 0;
    if (read_column (collector, index, length))
      join_group (collector);
  }
}

gboolean
svl_analysis_collect_groups (SvlAnalysis *analysis, const SvlProgress *progress, GError **error)
{
  g_autoptr (GHashTable) groups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) picked = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  g_autofree guint8 *has_key_rule = g_new0 (guint8, analysis->columns.columns->len);
  Collector collector = {
    analysis, groups,       picked,
    nodes,    has_key_rule, { .values = g_array_new (FALSE, FALSE, sizeof (SvlValue)) }
  };
  gboolean goes_on = TRUE;
  guint32 n_columns = analysis->columns.columns->len;

  for (guint i = 0; i < svl_rules_get_count (analysis->rules); i++) {
    const SvlRule *rule = svl_rules_get (analysis->rules, i);

    if (rule->kind != SVL_RULE_KIND && svl_rule_picks_nodes (rule))
      read_picked_nodes (&collector, rule);
  }
  for (guint32 index = 1; index < n_columns && goes_on; index++) {
    goes_on = svl_progress_update (progress, (double) index / n_columns, error);
    if (goes_on)
      collect_column (&collector, index);
  }
  g_array_unref (collector.column.values);
  return goes_on;
}
