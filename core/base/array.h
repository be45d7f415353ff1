#pragma once

#include <glib.h>

/* The items of @array, for a getter to lend, and their number in @count unless that is NULL. */
static inline gconstpointer
svl_array_lend (const GArray *array, guint32 *count)
{
  if (count)
    *count = array->len;
  return array->data;
}
