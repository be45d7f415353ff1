#include "inspect/browse/sort-keys.h"

#include <math.h>
#include <string.h>

#define TEXT_BLOCK_BYTES (64 * 1024)

typedef struct {
  double number;
  const char *text;
} Key;

struct _SvlSortKeys {
  GArray *keys;
  GStringChunk *texts;
  int direction;
};

SvlSortKeys *
svl_sort_keys_new (guint n_rows, gboolean descending)
{
  SvlSortKeys *keys = g_new (SvlSortKeys, 1);

  *keys = (SvlSortKeys){ g_array_sized_new (FALSE, FALSE, sizeof (Key), n_rows),
                         g_string_chunk_new (TEXT_BLOCK_BYTES), descending ? -1 : 1 };
  return keys;
}

void
svl_sort_keys_free (SvlSortKeys *keys)
{
  g_string_chunk_free (keys->texts);
  g_array_unref (keys->keys);
  g_free (keys);
}

void
svl_sort_keys_add (SvlSortKeys *keys, double number, const char *text)
{
  Key key = { number, NULL };

  if (isnan (number) && text && *text)
    key.text = g_string_chunk_insert (keys->texts, text);
  g_array_append_val (keys->keys, key);
}

static int
get_rank (const Key *key)
{
  return !isnan (key->number) ? 0 : key->text ? 1 : 2;
}

static int
compare_rows (gconstpointer row_a, gconstpointer row_b, gpointer data)
{
  const SvlSortKeys *keys = data;
  const Key *a = &g_array_index (keys->keys, Key, *(const guint *) row_a);
  const Key *b = &g_array_index (keys->keys, Key, *(const guint *) row_b);

  if (get_rank (a) != get_rank (b))
    return get_rank (a) - get_rank (b);
  if (a->text && b->text)
    return keys->direction > 0 ? strcmp (a->text, b->text) : strcmp (b->text, a->text);
  return keys->direction * ((a->number > b->number) - (a->number < b->number));
}

static const char *
make_collation_key (SvlSortKeys *keys, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *folded = g_utf8_casefold (valid, -1);
  g_autofree char *key = g_utf8_collate_key_for_filename (folded, -1);

  return g_string_chunk_insert (keys->texts, key);
}

GArray *
svl_sort_keys_sort (SvlSortKeys *keys)
{
  GArray *order = g_array_sized_new (FALSE, FALSE, sizeof (guint), keys->keys->len);

  for (guint row = 0; row < keys->keys->len; row++) {
    Key *key = &g_array_index (keys->keys, Key, row);

    if (key->text)
      key->text = make_collation_key (keys, key->text);
    g_array_append_val (order, row);
  }

  g_array_sort_with_data (order, compare_rows, keys);
  return order;
}
