#include "inspect/references/infer/field-names.h"

#define MAX_ROUNDS 8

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

GPtrArray *
svl_columns_name_fields (const SvlColumns *columns, const guint32 *indices, guint count)
{
  GPtrArray *names = g_ptr_array_new_full (count, g_free);
  g_autofree guint32 *ancestors = g_new (guint32, count);

  for (guint i = 0; i < count; i++) {
    ancestors[i] = climb (columns, indices[i]);
    g_ptr_array_add (names, dup_name (columns, indices[i], ancestors[i]));
  }

  for (guint round = 0; round < MAX_ROUNDS; round++) {
    g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
    g_autoptr (GHashTable) shared = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < count; i++) {
      if (!g_hash_table_add (seen, names->pdata[i]))
        g_hash_table_add (shared, g_strdup (names->pdata[i]));
    }
    for (guint i = 0; i < count; i++) {
      if (g_hash_table_contains (shared, names->pdata[i]) &&
          climb (columns, ancestors[i]) != SVL_NO_INDEX) {
        ancestors[i] = climb (columns, ancestors[i]);
        g_free (names->pdata[i]);
        names->pdata[i] = dup_name (columns, indices[i], ancestors[i]);
      }
    }
  }
  return names;
}
