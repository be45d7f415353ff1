/* The ids that rules declare. */

#include "inspect/paths/path-find.h"
#include "inspect/references/infer/analysis.h"

/* Gives the omitted id to the records of @column that have none. */
static void
declare_omitted (SvlAnalysis *analysis, const SvlGroup *group, guint32 column)
{
  const SvlColumn *ids = svl_columns_get (&analysis->columns, column);
  const char *name = svl_document_get_name (analysis->document, ids->name).data;
  SvlText id = { group->rule->omitted, MIN (strlen (group->rule->omitted), SVL_MAX_KEY_LENGTH) };
  guint32 key = svl_keys_intern (&analysis->keys, id, svl_shape_of (id));
  g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (SvlNode));

  svl_columns_list_nodes (&analysis->columns, ids->parent, records);
  for (guint i = 0; i < records->len; i++) {
    SvlNode record = g_array_index (records, SvlNode, i);

    if (!svl_node_has_value (analysis->document, record) &&
        svl_node_find_child (analysis->document, record, name) == SVL_NO_NODE)
      svl_analysis_declare (
        analysis,
        (SvlDeclaration){ record, SVL_NO_NODE, key, group->verdict.space, column, group->index });
  }
}

/* Gives each value of @group its place among those of its scope for a key. */
static void
number_positions (SvlAnalysis *analysis, SvlGroup *group, const SvlDraftSpace *space)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  guint first = g_strcmp0 (group->rule->first, "1") == 0 ? 1 : 0;

  for (guint i = 0; i < group->values->len; i++) {
    SvlValue *value = &g_array_index (group->values, SvlValue, i);
    SvlNode parent = svl_node_get_parent (analysis->document, value->node);
    gpointer scope = GUINT_TO_POINTER (svl_space_find_scope (space, analysis->document, parent));
    guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, scope));

    g_hash_table_insert (counts, scope, GUINT_TO_POINTER (count + 1));
    g_string_printf (analysis->scratch, "%u", first + count);
    value->key =
      svl_keys_intern (&analysis->keys, svl_text_of_string (analysis->scratch), SVL_SHAPE_NUMBER);
  }
}

static guint32
ensure_space (SvlAnalysis *analysis, const SvlGroup *group)
{
  const char *name = group->rule->space;
  guint32 index = name ? svl_analysis_find_space (analysis, name) : SVL_NO_INDEX;

  if (index != SVL_NO_INDEX)
    return index;
  if (!name)
    name = *group->context ? group->context : *group->name ? group->name : "id";
  return svl_analysis_add_space (analysis, name, group->family);
}

void
svl_analysis_declare_by_rule (SvlAnalysis *analysis, SvlGroup *group)
{
  const SvlRule *rule = group->rule;
  guint32 index = ensure_space (analysis, group);
  SvlDraftSpace *space = svl_analysis_get_space (analysis, index);
  gboolean of_positions = svl_rule_get_id_source (rule) == SVL_ID_FROM_POSITION;
  guint32 column = SVL_NO_INDEX;

  space->rank = SVL_RANK_RULE;
  space->renumbered |= of_positions || g_strcmp0 (rule->renumbered, "true") == 0;
  space->is_closed |= of_positions;
  if (rule->prefix)
    svl_analysis_add_prefix (analysis, svl_text (rule->prefix), index);
  if (rule->within) {
    g_autoptr (GArray) scopes = svl_document_find (analysis->document, rule->within, NULL);

    if (scopes)
      svl_space_add_scopes (space, rule->within, scopes);
  }
  if (of_positions)
    number_positions (analysis, group, space);
  svl_analysis_declare_group (analysis, group, index, SVL_REASON_RULE);

  SVL_FOREACH_VALUE (value, group) {
    if (rule->omitted && !group->of_keys && value->column != column)
      declare_omitted (analysis, group, value->column);
    column = value->column;
  }
}
