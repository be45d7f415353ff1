#include "formats/binary/pool.h"

#include <xxhash.h>

struct _SvlPool {
  GHashTable *set;
  GPtrArray *entries;
};

static guint
hash_entry (gconstpointer data)
{
  const SvlPoolEntry *entry = data;

  return (guint) XXH3_64bits (entry->text.data, entry->text.length);
}

static gboolean
entries_equal (gconstpointer a, gconstpointer b)
{
  return svl_text_equal (((const SvlPoolEntry *) a)->text, ((const SvlPoolEntry *) b)->text);
}

SvlPool *
svl_pool_new (void)
{
  SvlPool *pool = g_new (SvlPool, 1);

  pool->set = g_hash_table_new (hash_entry, entries_equal);
  pool->entries = g_ptr_array_new_with_free_func (g_free);
  return pool;
}

void
svl_pool_free (SvlPool *pool)
{
  g_hash_table_unref (pool->set);
  g_ptr_array_unref (pool->entries);
  g_free (pool);
}

const SvlPoolEntry *
svl_pool_add (SvlPool *pool, SvlText text)
{
  SvlPoolEntry *entry = g_hash_table_lookup (pool->set, &(SvlPoolEntry){ text });

  if (!entry) {
    entry = g_malloc (sizeof *entry + text.length);
    memcpy (entry + 1, text.data, text.length);
    *entry = (SvlPoolEntry){ { (const char *) (entry + 1), text.length }, pool->entries->len };
    g_hash_table_add (pool->set, entry);
    g_ptr_array_add (pool->entries, entry);
  }
  entry->n_uses++;
  return entry;
}

static int
compare_by_uses (gconstpointer a, gconstpointer b)
{
  guint32 first = (*(const SvlPoolEntry *const *) a)->n_uses;
  guint32 second = (*(const SvlPoolEntry *const *) b)->n_uses;

  return (first < second) - (first > second);
}

GPtrArray *
svl_pool_rank (SvlPool *pool, guint32 min_uses)
{
  GPtrArray *ranked = g_ptr_array_new ();

  for (guint i = 0; i < pool->entries->len; i++) {
    SvlPoolEntry *entry = g_ptr_array_index (pool->entries, i);

    if (entry->n_uses >= min_uses)
      g_ptr_array_add (ranked, entry);
  }

  /* The sort is stable, so equal input gives equal bytes. */
  g_ptr_array_sort (ranked, compare_by_uses);
  for (guint i = 0; i < ranked->len; i++)
    ((SvlPoolEntry *) g_ptr_array_index (ranked, i))->rank = i;
  return ranked;
}

const GPtrArray *
svl_pool_get_entries (const SvlPool *pool)
{
  return pool->entries;
}
