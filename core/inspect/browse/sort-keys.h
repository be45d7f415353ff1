/* The order of a table's rows by one column: numbers by value, then texts as a file manager sorts
 * names. Empty cells come last in both directions, and equal cells keep their order. */

#pragma once

#include <glib.h>

typedef struct _SvlSortKeys SvlSortKeys;

SvlSortKeys *svl_sort_keys_new (guint n_rows, gboolean descending);
void svl_sort_keys_free (SvlSortKeys *keys);

/* Adds the next row's cell: @number, or if that is NAN then @text, which may be NULL. */
void svl_sort_keys_add (SvlSortKeys *keys, double number, const char *text);

/* The rows in order, as an array of guint. Call it once, on any thread. */
GArray *svl_sort_keys_sort (SvlSortKeys *keys);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlSortKeys, svl_sort_keys_free)
