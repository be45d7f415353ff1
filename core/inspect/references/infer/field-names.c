#include "inspect/references/infer/field-names.h"

#include "inspect/references/pair.h"

#define MAX_ANCESTORS 24

/* The nearest column above @index whose name says something, or SVL_NO_INDEX. */
static guint32
climb (const SvlColumns *columns, guint32 index)
{
  guint32 parent = index == SVL_NO_INDEX
                     ? SVL_NO_INDEX
                     : svl_columns_get (columns, svl_columns_get (columns, index)->named)->parent;

  return parent == SVL_NO_INDEX ? SVL_NO_INDEX : svl_columns_get (columns, parent)->named;
}

static char *
dup_name (const SvlColumns *columns, guint32 index, guint32 ancestor)
{
  const char *context = svl_columns_get_context (columns, index);
  GString *name = g_string_new (NULL);

  if (ancestor != SVL_NO_INDEX && ancestor != climb (columns, index))
    g_string_printf (name, "%s/%s", svl_columns_get_name (columns, ancestor),
                     ancestor == climb (columns, climb (columns, index)) ? "" : "…/");
  if (*context)
    g_string_append_printf (name, "%s/", context);
  g_string_append (name, svl_columns_get_name (columns, index));
  return g_string_free (name->len > 0 ? name : g_string_append_c (name, '*'), FALSE);
}

/* Counts the fields called @short_name that have each ancestor of @index. Or, if they have all been
 * counted, returns the nearest of the ancestors that the fewest share. */
static guint32
survey_ancestors (const SvlColumns *columns,
                  guint32 index,
                  guint32 short_name,
                  GHashTable *counts,
                  gboolean is_counted)
{
  guint32 rarest = SVL_NO_INDEX;
  guint32 fewest = G_MAXUINT32;
  guint32 ancestor = climb (columns, index);

  for (guint n = 0; n < MAX_ANCESTORS && ancestor != SVL_NO_INDEX; n++) {
    guint64 pair = svl_pair (short_name, svl_columns_get (columns, ancestor)->name);
    guint32 count = svl_pair_table_get (counts, pair, 0);

    if (!is_counted)
      svl_pair_table_set (counts, pair, count + 1);
    if (count < fewest) {
      fewest = count;
      rarest = ancestor;
    }
    ancestor = climb (columns, ancestor);
  }
  return rarest;
}

GPtrArray *
svl_columns_name_fields (const SvlColumns *columns, const guint32 *indices, guint count)
{
  GPtrArray *names = g_ptr_array_new_full (count, g_free);
  g_autoptr (GHashTable) short_names =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) counts = svl_pair_table_new ();
  g_autofree guint32 *numbers = g_new (guint32, count);

  for (guint i = 0; i < count; i++) {
    char *name = dup_name (columns, indices[i], SVL_NO_INDEX);
    guint known = GPOINTER_TO_UINT (g_hash_table_lookup (short_names, name));

    numbers[i] = known ? known : i + 1;
    g_hash_table_insert (short_names, name, GUINT_TO_POINTER (numbers[i]));
    survey_ancestors (columns, indices[i], numbers[i], counts, FALSE);
  }
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (names,
                     dup_name (columns, indices[i],
                               survey_ancestors (columns, indices[i], numbers[i], counts, TRUE)));
  return names;
}
