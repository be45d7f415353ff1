/* Columns of list items that are not to be read as one field. */

#pragma once

#include "inspect/references/infer/columns.h"

/* Whether column @index is a great many numbers, in long lists that repeat themselves as tiles and
 * heights do, under a name that does not say that they refer. */
gboolean svl_column_is_grid (const SvlColumns *columns, guint32 index);

/* The length of the lists that column @index is the items of, if those are the items of a list and
 * all have one small length, as in [[7, 1], [9, 2]]. Otherwise 1. */
guint svl_column_measure_tuples (const SvlColumns *columns, guint32 index);
