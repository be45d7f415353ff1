#include "sizes/pattern-table.h"

#include <glib/gi18n.h>

#include "base/units.h"

enum {
  COLUMN_PATTERN,
  COLUMN_COUNT,
  COLUMN_TOTAL,
  COLUMN_OWN,
  COLUMN_EACH,
};

static const SvlSizes *
get_sizes (gpointer data)
{
  return (*(SvlMeasurement **) data)->sizes;
}

static double
get_number (gpointer data, guint row, guint column)
{
  SvlSizeGroup group = svl_sizes_get_group (get_sizes (data), row);

  switch (column) {
  case COLUMN_COUNT:
    return group.count;
  case COLUMN_TOTAL:
    return (double) group.bytes;
  case COLUMN_OWN:
    return (double) group.own_bytes;
  default:
    return (double) group.bytes / group.count;
  }
}

static double
get_share (gpointer data, guint row, guint column)
{
  const SvlWeightTree *tree = svl_sizes_get_tree (get_sizes (data));

  return get_number (data, row, column) / (double) svl_weight_tree_get_largest_own (tree);
}

static char *
dup_text (gpointer data, guint row, guint column)
{
  guint64 number = (guint64) get_number (data, row, column);

  if (column == COLUMN_PATTERN)
    return svl_patterns_dup_text (svl_sizes_get_patterns (get_sizes (data)), row);
  return column == COLUMN_COUNT ? svl_format_count (number) : g_format_size (number);
}

void
svl_pattern_table_set_up (SvlTable *table, SvlMeasurement **measurement)
{
  static const SvlTableSource source = { dup_text, get_number, get_share };

  svl_table_set_source (table, _ ("Sizes by path pattern"), &source, measurement);
  svl_table_add_column (table, _ ("Pattern"), 13, SVL_COLUMN_PATH | SVL_COLUMN_EXPAND);
  svl_table_add_column (table, _ ("Count"), 7, SVL_COLUMN_NUMBER);
  svl_table_add_column (table, _ ("Total"), 8, SVL_COLUMN_NUMBER);
  /* Translators: the bytes of some nodes without those of their children. */
  svl_table_add_column (table, _ ("Own"), 8, SVL_COLUMN_NUMBER | SVL_COLUMN_BAR);
  /* Translators: the bytes of one item, on average. */
  svl_table_add_column (table, _ ("Each"), 8, SVL_COLUMN_NUMBER);
  svl_table_sort (table, COLUMN_OWN, TRUE);
}
