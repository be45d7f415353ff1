/* Sorts the rows of a table without stalling the window. Keys are gathered on the main thread, a
 * few milliseconds at a time, and put in order on a worker. A short table is sorted at once. */

#pragma once

#include <gio/gio.h>

#include "inspect/browse/sort-keys.h"

#define SVL_TYPE_SORTING (svl_sorting_get_type ())
G_DECLARE_FINAL_TYPE (SvlSorting, svl_sorting, SVL, SORTING, GObject)

typedef void (*SvlAddKeyFunc) (gpointer data, guint row, SvlSortKeys *keys);
/* Takes @order, from svl_sort_keys_sort(). */
typedef void (*SvlSortedFunc) (gpointer data, GArray *order);

SvlSorting *svl_sorting_new (SvlAddKeyFunc add_key, SvlSortedFunc sorted, gpointer data);

/* Stops any earlier sort. */
void svl_sorting_start (SvlSorting *self, guint n_rows, gboolean descending);
void svl_sorting_stop (SvlSorting *self);
gboolean svl_sorting_is_running (SvlSorting *self);
