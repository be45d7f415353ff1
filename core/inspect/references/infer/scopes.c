/* Ids that are unique only within a parent, such as the parts of each vessel. */

#include "inspect/references/infer/analysis.h"
#include "inspect/references/pair.h"

#define MAX_LEVELS 8
#define MIN_RESTART_SHARE 0.8
/* A column of nodes that have hardly more than one id each would do for any values. */
#define MIN_IDS_IN_EACH 1.5
#define MAX_DUPLICATE_SHARE 0.01

void
svl_space_add_scopes (SvlDraftSpace *space, const char *within, const GArray *nodes)
{
  if (!space->scopes) {
    space->within = g_strdup (within);
    space->scopes = g_hash_table_new (NULL, NULL);
    space->scoped = svl_pair_table_new ();
  }
  for (guint i = 0; i < nodes->len; i++)
    g_hash_table_add (space->scopes, GUINT_TO_POINTER (g_array_index (nodes, SvlNode, i)));
}

SvlNode
svl_space_find_scope (const SvlDraftSpace *space, const SvlDocument *document, SvlNode node)
{
  if (!space->scopes)
    return SVL_NO_NODE;

  while (node != SVL_NO_NODE && !g_hash_table_contains (space->scopes, GUINT_TO_POINTER (node)))
    node = svl_node_get_parent (document, node);
  return node;
}

/* The lowest column that all of the records of @group lie within. */
static guint32
find_common_column (const SvlAnalysis *analysis, const SvlGroup *group)
{
  const SvlColumns *columns = &analysis->columns;
  guint32 common = SVL_NO_INDEX;
  guint32 previous = SVL_NO_INDEX;

  SVL_FOREACH_VALUE (value, group) {
    guint32 other = value->column;

    if (other == previous)
      continue;
    previous = other;
    if (!group->of_keys)
      other = svl_analysis_find_holders (analysis, other);
    other = other > 0 ? svl_columns_get (columns, other)->parent : 0;

    /* A parent comes before its children. */
    while (common != SVL_NO_INDEX && common != other) {
      guint32 *lower = common > other ? &common : &other;

      *lower = svl_columns_get (columns, *lower)->parent;
    }
    common = other;
  }
  return common;
}

static gboolean
is_unique_within (SvlAnalysis *analysis, const SvlGroup *group, guint32 column, gboolean *restarts)
{
  g_autoptr (GHashTable) seen = svl_pair_table_new ();
  g_autoptr (GHashTable) scopes = g_hash_table_new (NULL, NULL);
  guint32 n_duplicates = 0;
  guint32 n_zeros = 0;
  guint32 n_ones = 0;

  SVL_FOREACH_VALUE (value, group) {
    const char *id = svl_analysis_get_key (analysis, value)->data;
    SvlNode scope = value->node;

    while (svl_columns_find (&analysis->columns, scope) != column)
      scope = svl_node_get_parent (analysis->document, scope);
    n_duplicates += svl_pair_table_get (seen, svl_pair (scope, value->key), 0);
    if (n_duplicates > group->values->len * MAX_DUPLICATE_SHARE)
      return FALSE;

    svl_pair_table_set (seen, svl_pair (scope, value->key), 1);
    g_hash_table_add (scopes, GUINT_TO_POINTER (scope));
    n_zeros += g_str_equal (id, "0") ? 1 : 0;
    n_ones += g_str_equal (id, "1") ? 1 : 0;
  }
  *restarts = MAX (n_zeros, n_ones) >= MAX (2, g_hash_table_size (scopes) * MIN_RESTART_SHARE);
  return group->values->len >= g_hash_table_size (scopes) * MIN_IDS_IN_EACH;
}

guint32
svl_analysis_find_scope (SvlAnalysis *analysis, const SvlGroup *group, gboolean *restarts)
{
  const SvlColumns *columns = &analysis->columns;
  guint32 levels[MAX_LEVELS];
  guint n_levels = 0;

  /* Of a chain of columns with as many nodes each, the highest has the most within it. */
  for (guint32 i = find_common_column (analysis, group); i > 0 && n_levels < MAX_LEVELS;
       i = svl_columns_get (columns, i)->parent) {
    const SvlColumn *column = svl_columns_get (columns, i);

    if (column->count > svl_columns_get (columns, column->parent)->count ||
        (column->is_item && column->count > 1))
      levels[n_levels++] = i;
  }
  while (n_levels-- > 0) {
    if (is_unique_within (analysis, group, levels[n_levels], restarts))
      return levels[n_levels];
  }
  *restarts = FALSE;
  return SVL_NO_INDEX;
}
