#include "inspect/references/infer/lists.h"

#include "inspect/references/infer/shape.h"

#define MIN_GRID_ROW 256
#define MIN_GRID_CELLS 65536
#define CELLS_SAMPLED 1024

#define MIN_TUPLES 4
#define MAX_TUPLE_LENGTH 8

gboolean
svl_column_is_grid (const SvlColumns *columns, guint32 index)
{
  const SvlColumn *column = svl_columns_get (columns, index);
  const SvlNaming *naming = svl_columns_get_naming (columns, index);
  const SvlNode *nodes = svl_patterns_get_nodes (columns->patterns, index);
  guint n_empty = 0;
  guint n_repeats = 0;

  if (!column->is_item || column->is_keyed || column->count < MIN_GRID_CELLS || naming->is_id ||
      naming->says_ref ||
      column->count / svl_columns_get (columns, column->parent)->count < MIN_GRID_ROW)
    return FALSE;

  for (guint i = 0; i < CELLS_SAMPLED; i++) {
    const SvlNode *cell = nodes + (guint64) i * (column->count - 1) / CELLS_SAMPLED;
    SvlText value = svl_node_get_raw_value (columns->document, cell[0]);

    if (svl_node_get_value_type (columns->document, cell[0]) != SVL_VALUE_NUMBER)
      return FALSE;
    if (svl_text_is (value, "0") || svl_shape_of (value) == SVL_SHAPE_NONE)
      n_empty++;
    else if (svl_text_equal (value, svl_node_get_raw_value (columns->document, cell[1])))
      n_repeats++;
  }

  /* A few numbers among empty cells may well say what stands there. */
  return n_empty == CELLS_SAMPLED || n_repeats * 2 >= CELLS_SAMPLED;
}

guint
svl_column_measure_tuples (const SvlColumns *columns, guint32 index)
{
  const SvlColumn *column = svl_columns_get (columns, index);
  const SvlColumn *tuples = svl_columns_get (columns, column->parent);
  const SvlNode *nodes = svl_patterns_get_nodes (columns->patterns, index);
  guint length = column->count / tuples->count;

  if (column->name != SVL_NO_NAME || column->is_keyed || column->n_children > 0 ||
      !tuples->is_item || tuples->is_keyed || tuples->count < MIN_TUPLES || length < 2 ||
      length > MAX_TUPLE_LENGTH || column->count != length * tuples->count)
    return 1;

  for (guint32 i = 0; i < column->count; i++) {
    if (svl_node_get_position (columns->document, nodes[i]) != i % length)
      return 1;
  }
  return length;
}
