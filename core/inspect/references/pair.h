/* Two indices as one key of a hash table, to be compared with g_int64_equal(). */

#pragma once

#include <glib.h>

static inline guint64
svl_pair (guint32 first, guint32 second)
{
  return (guint64) first << 32 | second;
}

/* g_int64_hash() would look at the second index alone. */
static inline guint
svl_pair_hash (gconstpointer pair)
{
  return (guint) (*(const guint64 *) pair * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15) >> 32);
}

/* A table from pairs to numbers, which owns its keys. */
static inline GHashTable *
svl_pair_table_new (void)
{
  return g_hash_table_new_full (svl_pair_hash, g_int64_equal, g_free, NULL);
}

static inline void
svl_pair_table_set (GHashTable *table, guint64 pair, guint32 number)
{
  g_hash_table_insert (table, g_memdup2 (&pair, sizeof pair), GUINT_TO_POINTER (number));
}

static inline guint32
svl_pair_table_get (GHashTable *table, guint64 pair, guint32 fallback)
{
  gpointer number;

  return g_hash_table_lookup_extended (table, &pair, NULL, &number) ? GPOINTER_TO_UINT (number)
                                                                    : fallback;
}
