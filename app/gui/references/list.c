#include <glib/gi18n.h>

#include "base/units.h"
#include "references/list-sources.h"

#define VALUE_CHARACTERS 80

/* The source's number for the row that is shown as @row. */
static guint
unfilter (const SvlList *list, guint row)
{
  return list->shown ? g_array_index (list->shown, guint, row) : row;
}

static gboolean
is_confidence (const SvlListSource *source, guint column)
{
  return column > 0 && source->get_field && (source->columns[column - 1].flags & SVL_COLUMN_NUMBER);
}

static double
get_number (gpointer data, guint row, guint column)
{
  const SvlList *list = data;
  const SvlListSource *source = &svl_list_sources[list->id];

  return is_confidence (source, column)
           ? svl_field_get_percent (source->get_field (list, unfilter (list, row)))
           : source->get_count (list, unfilter (list, row));
}

static char *
dup_text (gpointer data, guint row, guint column)
{
  const SvlList *list = data;
  const SvlListSource *source = &svl_list_sources[list->id];

  if (row >= svl_list_count_rows (list))
    return NULL;
  if (!(source->columns[column].flags & SVL_COLUMN_NUMBER))
    return source->dup_text (list, unfilter (list, row), column);
  return is_confidence (source, column)
           ? g_strdup_printf ("%.0f%%", get_number (data, row, column))
           : svl_format_count ((guint64) get_number (data, row, column));
}

void
svl_list_set_up (SvlList *list, SvlTable *table)
{
  static const SvlTableSource cells = { dup_text, get_number };
  const SvlListSource *source = &svl_list_sources[list->id];
  gboolean is_in_order = list->id != SVL_LIST_KINDS && list->id != SVL_LIST_FIELDS;

  svl_table_set_source (table, _ (source->name), &cells, list);
  for (guint i = 0; i < SVL_MAX_LIST_COLUMNS && source->columns[i].title; i++) {
    const SvlListColumn *column = &source->columns[i];

    svl_table_add_column (table, _ (column->title), column->width, column->flags);
    if (!is_in_order && (column->flags & SVL_COLUMN_NUMBER) && !is_confidence (source, i))
      svl_table_sort (table, i, TRUE);
  }
}

gboolean
svl_filter_passes (const char *text, const char *cell)
{
  g_autofree char *needle = g_utf8_casefold (text, -1);
  g_autofree char *haystack = g_utf8_casefold (cell ? cell : "", -1);

  return strstr (haystack, needle) != NULL;
}

static gboolean
row_passes (const SvlList *list, guint row, const char *text)
{
  const SvlListSource *source = &svl_list_sources[list->id];

  for (guint i = 0; i < SVL_MAX_LIST_COLUMNS && source->columns[i].title; i++) {
    g_autofree char *cell =
      source->columns[i].flags & SVL_COLUMN_NUMBER ? NULL : source->dup_text (list, row, i);

    if (svl_filter_passes (text, cell))
      return TRUE;
  }
  return FALSE;
}

void
svl_list_filter (SvlList *list, const char *text)
{
  guint count;

  g_clear_pointer (&list->shown, g_array_unref);
  if (!*text)
    return;

  count = svl_list_count_rows (list);
  list->shown = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint row = 0; row < count; row++) {
    if (row_passes (list, row, text))
      g_array_append_val (list->shown, row);
  }
}

guint
svl_list_count_rows (const SvlList *list)
{
  if (list->shown)
    return list->shown->len;
  return list->survey ? svl_list_sources[list->id].count_rows (list) : 0;
}

const char *
svl_list_describe_empty (const SvlList *list)
{
  return list->shown ? _ ("No row matches the filter") : _ (svl_list_sources[list->id].empty);
}

SvlListDetail
svl_list_get_detail (const SvlList *list, guint row)
{
  SvlListDetail detail = { 0 };

  if (svl_list_sources[list->id].describe)
    svl_list_sources[list->id].describe (list, unfilter (list, row), &detail);
  return detail;
}

void
svl_list_detail_clear (SvlListDetail *detail)
{
  g_free (detail->title);
  g_free (detail->explanation);
  g_clear_pointer (&detail->nodes, g_array_unref);
  *detail = (SvlListDetail){ 0 };
}

SvlNode
svl_list_get_far_end (const SvlList *list, guint row)
{
  return svl_list_find_far_end (list, unfilter (list, row));
}

char *
svl_list_dup_member_text (const SvlList *list, SvlNode node, guint column)
{
  const SvlReferences *references = list->survey->references;
  const SvlDocument *document = svl_references_get_document (references);
  guint32 entity = svl_references_find_enclosing (references, node);
  guint32 reference = svl_references_find_reference (references, node);
  g_autofree char *value = NULL;

  if (column == 0)
    return entity != SVL_NO_INDEX ? svl_references_dup_label (references, entity) : NULL;

  if (svl_references_find_entity (references, node) != SVL_NO_INDEX && reference == SVL_NO_INDEX)
    value = g_strdup (svl_references_get_entities (references, NULL)[entity].id);
  else if (reference != SVL_NO_INDEX && svl_references_get_all (references, NULL)[reference].is_key)
    value = g_strdup (svl_node_get_name (document, node).data);
  else
    value = svl_node_dup_value (document, node);
  return value ? svl_text_dup_preview (svl_text (value), VALUE_CHARACTERS) : NULL;
}

gboolean
svl_list_member_passes (const SvlList *list, SvlNode node, const char *text)
{
  g_autofree char *label = svl_list_dup_member_text (list, node, 0);
  g_autofree char *id = svl_list_dup_member_text (list, node, 1);

  return svl_filter_passes (text, label) || svl_filter_passes (text, id);
}
