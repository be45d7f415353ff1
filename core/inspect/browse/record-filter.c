#include "inspect/browse/record-filter.h"

#include "inspect/paths/path-find.h"

/* A quoted text, or a word that is not called like a function. */
#define TOKEN "\"[^\"]*\"|'[^']*'|[\\w@/:.-]++(?!\\s*\\()"
#define CONDITION "[=<>]|\\w\\("

/* The path of the column with that heading, or NULL. */
static const char *
find_column (const SvlRecords *records, const char *heading)
{
  for (guint i = 0; i < svl_records_get_n_fields (records); i++)
    if (g_str_equal (svl_records_get_field (records, i)->short_title, heading))
      return svl_records_get_field (records, i)->title;
  return NULL;
}

/* An attribute's @ may be left out, unless another column has the plain name. */
static gboolean
expand_title (const GMatchInfo *match, GString *out, gpointer records)
{
  g_autofree char *word = g_match_info_fetch (match, 0);
  g_autofree char *attribute = g_strconcat ("@", word, NULL);
  const char *path = svl_text_is_number (svl_text (word)) ? word : find_column (records, word);

  if (!path)
    path = find_column (records, attribute);
  g_string_append (out, path ? path : word);
  return FALSE;
}

char *
svl_records_dup_filter_pattern (const SvlRecords *records, const char *filter)
{
  const SvlDocument *document = svl_records_get_document (records);
  SvlRecordList list = svl_records_get_list (records);
  g_autoptr (GRegex) token = NULL;
  g_autofree char *condition = NULL;
  GString *pattern;

  if (!g_regex_match_simple (CONDITION, filter, 0, 0))
    return NULL;

  token = g_regex_new (TOKEN, 0, 0, NULL);
  condition =
    g_regex_replace_eval (token, filter, -1, 0, 0, expand_title, (gpointer) records, NULL);
  pattern = g_string_new (NULL);
  svl_node_append_path (document, list.parent, pattern);
  if (g_str_equal (pattern->str, "/"))
    g_string_truncate (pattern, 0);
  svl_path_append_step (document, list.name, FALSE, pattern);
  g_string_append_printf (pattern, "[%s]", condition);
  return g_string_free (pattern, FALSE);
}

static gboolean
holds_text (const SvlDocument *document, SvlNode record, const GRegex *text, GString *scratch)
{
  SvlText key = svl_node_get_name (document, record);

  if (svl_node_get_kind (document, svl_node_get_parent (document, record)) == SVL_NODE_OBJECT &&
      g_regex_match_full (text, key.data, (gssize) key.length, 0, 0, NULL, NULL))
    return TRUE;

  SVL_FOREACH_NODE (node, document, record) {
    SvlText value = svl_node_get_value (document, node, scratch);

    if (value.length > 0 &&
        g_regex_match_full (text, value.data, (gssize) value.length, 0, 0, NULL, NULL))
      return TRUE;
  }
  return FALSE;
}

static GArray *
find_text (const SvlRecords *records,
           const char *filter,
           const SvlProgress *progress,
           GError **error)
{
  g_autofree char *escaped = g_regex_escape_string (filter, -1);
  g_autoptr (GRegex) text = g_regex_new (escaped, G_REGEX_CASELESS, 0, error);
  g_autoptr (GArray) matches = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  g_autoptr (GString) scratch = g_string_new (NULL);
  guint count = svl_records_get_count (records);

  for (guint row = 0; text && row < count; row++) {
    SvlNode record = svl_records_get_record (records, row);

    if (!svl_progress_update (progress, (double) row / count, error))
      return NULL;
    if (holds_text (svl_records_get_document (records), record, text, scratch))
      g_array_append_val (matches, record);
  }
  return text ? g_steal_pointer (&matches) : NULL;
}

SvlRecords *
svl_records_filter (SvlRecords *records,
                    const char *filter,
                    const SvlRecords *earlier,
                    const SvlProgress *progress,
                    GError **error)
{
  g_autofree char *pattern = svl_records_dup_filter_pattern (records, filter);
  g_autoptr (GHashTable) kept = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) matches =
    pattern ? svl_document_find (svl_records_get_document (records), pattern, error)
            : find_text (records, filter, progress, error);

  if (!matches)
    return NULL;

  for (guint i = 0; i < matches->len; i++)
    g_hash_table_add (kept, GUINT_TO_POINTER (g_array_index (matches, SvlNode, i)));
  for (guint row = 0; earlier && row < svl_records_get_count (earlier); row++)
    g_hash_table_add (kept, GUINT_TO_POINTER (svl_records_get_record (earlier, row)));
  return svl_records_new_narrowed (records, kept);
}
