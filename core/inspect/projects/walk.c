#include "inspect/projects/walk.h"

GPtrArray *
svl_walk_needs (SvlProjectFile *start,
                SvlWalkFilter filter,
                gconstpointer data,
                GHashTable **needed_by)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *reached = g_ptr_array_new ();

  g_ptr_array_add (reached, start);
  g_hash_table_insert (seen, start, NULL);

  for (guint i = 0; i < reached->len; i++) {
    SvlProjectFile *from = reached->pdata[i];

    for (guint k = 0; from->needs && k < from->needs->len; k++) {
      SvlProjectFile *to = from->needs->pdata[k];

      if (!g_hash_table_contains (seen, to) && (!filter || filter (from, to, data))) {
        g_hash_table_insert (seen, to, from);
        g_ptr_array_add (reached, to);
      }
    }
  }

  if (needed_by)
    *needed_by = g_steal_pointer (&seen);
  return reached;
}
