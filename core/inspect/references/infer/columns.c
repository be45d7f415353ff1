#include "inspect/references/infer/columns.h"

#include "inspect/references/infer/maps.h"

/* Each level of a deep save has fields of its own, and their whole patterns would be quadratic. */
#define MAX_PATTERN_STEPS 64

static void
add_column (SvlColumns *columns, const SvlPattern *pattern)
{
  const SvlDocument *document = columns->document;
  SvlColumn column = { pattern->parent,
                       pattern->name,
                       pattern->is_attribute,
                       pattern->is_keyed,
                       .named = columns->columns->len,
                       .count = pattern->count,
                       .first = pattern->first };

  if (column.parent != SVL_NO_INDEX) {
    g_array_index (columns->columns, SvlColumn, column.parent).n_children++;
    column.is_item = column.name == SVL_NO_NAME ||
                     (svl_node_get_kind (document, column.first) == SVL_NODE_ELEMENT &&
                      svl_name_is_list_item (svl_document_get_name (document, column.name).data));
  }
  g_array_append_val (columns->columns, column);
}

/* Whether @column only holds what its parent has named, as "data" does in "actors": {"data": […]}.
 */
static gboolean
is_mere_container (const SvlColumns *columns, const SvlColumn *column)
{
  const SvlNaming *naming;

  if (column->n_children == 0 ||
      svl_node_get_kind (columns->document, column->first) == SVL_NODE_ELEMENT)
    return FALSE;
  if (svl_node_is_inner_root (columns->document, column->first))
    return TRUE;

  naming = svl_columns_read_name (columns, column->name);
  return column->parent > 0 && !*naming->stem && !*naming->tail && !naming->says_ref;
}

/* As in "id": {"raw": 7}, "chestId": {"id": 7} and "key": {"guid": 7}. */
static gboolean
wraps_an_id (const SvlColumns *columns, const SvlColumn *parent, const SvlColumn *child)
{
  const SvlNaming *outer = svl_columns_read_name (columns, parent->name);

  return outer->is_own_id ||
         ((outer->is_id || g_str_equal (outer->tail, "key")) && !outer->is_list &&
          svl_columns_read_name (columns, child->name)->is_own_id);
}

/* Passes over the names that say nothing, once it is known how many children each column has. */
static void
find_telling_names (SvlColumns *columns)
{
  for (guint32 i = 1; i < columns->columns->len; i++) {
    SvlColumn *column = &g_array_index (columns->columns, SvlColumn, i);
    const SvlColumn *parent = svl_columns_get (columns, column->parent);
    gboolean is_wrapper =
      svl_name_is_wrapper (svl_document_get_name (columns->document, column->name).data);

    column->is_wrapped = parent->n_children == 1 && !column->is_item &&
                         parent->parent != SVL_NO_INDEX &&
                         (is_wrapper || wraps_an_id (columns, parent, column));
    if (column->is_item || is_wrapper || column->is_wrapped || is_mere_container (columns, column))
      column->named = parent->named;
  }
}

void
svl_columns_init (SvlColumns *columns, SvlPatterns *patterns, const SvlRules *rules)
{
  *columns = (SvlColumns){
    .document = svl_patterns_get_document (patterns),
    .patterns = svl_patterns_new_with_word_maps (patterns, rules),
    .columns = g_array_new (FALSE, FALSE, sizeof (SvlColumn)),
  };
  columns->namings = g_new0 (SvlNaming, svl_document_get_name_limit (columns->document));
  for (SvlPatternId id = 0; id < svl_patterns_get_count (columns->patterns); id++)
    add_column (columns, svl_patterns_get (columns->patterns, id));
  for (guint32 i = columns->columns->len; i-- > 1;) {
    const SvlColumn *column = svl_columns_get (columns, i);

    g_array_index (columns->columns, SvlColumn, column->parent).n_within += column->n_within + 1;
  }
  find_telling_names (columns);
}

void
svl_columns_clear (SvlColumns *columns)
{
  for (SvlName name = 0; name < svl_document_get_name_limit (columns->document); name++)
    svl_naming_clear (&columns->namings[name]);
  g_free (columns->namings);
  svl_patterns_unref (columns->patterns);
  g_array_unref (columns->columns);
}

void
svl_columns_list_nodes (const SvlColumns *columns, guint32 index, GArray *nodes)
{
  g_array_append_vals (g_array_set_size (nodes, 0),
                       svl_patterns_get_nodes (columns->patterns, index),
                       svl_columns_get (columns, index)->count);
}

const char *
svl_columns_get_name (const SvlColumns *columns, guint32 index)
{
  const SvlColumn *named = svl_columns_get (columns, svl_columns_get (columns, index)->named);

  return svl_document_get_name (columns->document, named->name).data;
}

const char *
svl_columns_get_context (const SvlColumns *columns, guint32 index)
{
  const SvlColumn *named = svl_columns_get (columns, svl_columns_get (columns, index)->named);

  return named->parent == SVL_NO_INDEX ? "" : svl_columns_get_name (columns, named->parent);
}

const SvlNaming *
svl_columns_read_name (const SvlColumns *columns, SvlName name)
{
  if (!columns->namings[name].stem)
    svl_naming_init (&columns->namings[name], svl_document_get_name (columns->document, name).data);
  return &columns->namings[name];
}

const SvlNaming *
svl_columns_get_naming (const SvlColumns *columns, guint32 index)
{
  guint32 named = svl_columns_get (columns, index)->named;

  return svl_columns_read_name (columns, svl_columns_get (columns, named)->name);
}

const SvlNaming *
svl_columns_get_context_naming (const SvlColumns *columns, guint32 index)
{
  const SvlColumn *named = svl_columns_get (columns, svl_columns_get (columns, index)->named);

  return named->parent == SVL_NO_INDEX ? svl_columns_read_name (columns, SVL_NO_NAME)
                                       : svl_columns_get_naming (columns, named->parent);
}

char *
svl_columns_dup_pattern (const SvlColumns *columns, guint32 index)
{
  const SvlColumn *steps[MAX_PATTERN_STEPS];
  guint n_steps = 0;
  guint32 above = index;
  GString *pattern;

  for (; above > 0 && n_steps < MAX_PATTERN_STEPS; above = steps[n_steps++]->parent)
    steps[n_steps] = svl_columns_get (columns, above);
  if (above == 0)
    return svl_patterns_dup_text (columns->patterns, index);

  pattern = g_string_new ("/");
  while (n_steps-- > 0)
    svl_path_append_step (columns->document, steps[n_steps]->name, steps[n_steps]->is_attribute,
                          pattern);
  return g_string_free (pattern, FALSE);
}
