#include "browse/record-selection.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "inspect/browse/record-filter.h"
#include "shell/requests.h"
#include "widgets/properties.h"

struct _SvlRecordSelection {
  GObject parent_instance;

  SvlRecordGrid *grid;
  SvlTable *table;
  SvlSession *session;
  GtkEditable *filter;
  gboolean is_picking;
};

G_DEFINE_FINAL_TYPE (SvlRecordSelection, svl_record_selection, G_TYPE_OBJECT)

static GParamSpec *summary_property;

static SvlRecords *
get_records (SvlRecordSelection *self)
{
  return svl_record_grid_get_records (self->grid);
}

/* The column whose cell in @row is @node. An empty cell stands for its record. */
static guint
find_column (SvlRecordSelection *self, guint row, SvlNode node)
{
  guint current = svl_table_get_current_column (self->table);
  SvlNode cell = svl_record_grid_get_cell (self->grid, row, current);

  if (cell == node ||
      (cell == SVL_NO_NODE && node == svl_records_get_record (get_records (self), row)))
    return current;

  for (guint column = 1; column < svl_record_grid_get_n_columns (self->grid); column++)
    if (svl_table_is_column_visible (self->table, column) &&
        svl_record_grid_get_cell (self->grid, row, column) == node)
      return column;
  return 0;
}

static void
select_many (SvlRecordSelection *self, guint lead, const GArray *nodes)
{
  g_autoptr (GHashTable) records = g_hash_table_new (NULL, NULL);
  g_autoptr (GtkBitset) rows = gtk_bitset_new_empty ();

  for (guint i = 0; i < nodes->len; i++)
    g_hash_table_add (records, GUINT_TO_POINTER (svl_records_find_record (
                                 get_records (self), g_array_index (nodes, SvlNode, i))));
  for (guint row = 0; row < svl_records_get_count (get_records (self)); row++)
    if (g_hash_table_contains (records,
                               GUINT_TO_POINTER (svl_records_get_record (get_records (self), row))))
      gtk_bitset_add (rows, row);
  svl_table_select_rows (self->table, lead, rows);
}

gboolean
svl_record_selection_follow (SvlRecordSelection *self)
{
  const SvlDocument *document = svl_session_get_document (self->session);
  SvlNode selection = svl_session_get_selection (self->session);
  guint row;

  /* Records of an earlier revision are about to be replaced. */
  if (!get_records (self) || self->is_picking ||
      svl_records_get_document (get_records (self)) != document)
    return TRUE;

  if (selection != SVL_NO_NODE &&
      !svl_node_is_within (document, selection, svl_records_get_list (get_records (self)).parent))
    return FALSE;

  if (!svl_records_find_row (get_records (self), selection, &row)) {
    svl_table_select_row (self->table, SVL_NO_ROW);
  } else {
    svl_table_set_current_column (self->table, find_column (self, row, selection));
    if (svl_session_get_many (self->session))
      select_many (self, row, svl_session_get_many (self->session));
    else
      svl_table_select_row (self->table, row);
  }
  g_object_notify_by_pspec (G_OBJECT (self), summary_property);
  return TRUE;
}

/* SVL_NO_NODE for an empty cell, and for what an edit has just removed. */
static SvlNode
get_node (SvlRecordSelection *self, guint row, guint column)
{
  SvlNode node = column == 0 ? svl_records_get_record (get_records (self), row)
                             : svl_record_grid_get_cell (self->grid, row, column);

  return node != SVL_NO_NODE &&
             svl_document_contains (svl_session_get_document (self->session), node)
           ? node
           : SVL_NO_NODE;
}

/* What a condition in the filter makes of the selection, if all rows are in that. */
static char *
dup_pattern (SvlRecordSelection *self, guint n_rows, guint field)
{
  g_autofree char *records =
    n_rows == svl_records_get_count (get_records (self))
      ? svl_records_dup_filter_pattern (get_records (self), gtk_editable_get_text (self->filter))
      : NULL;
  const char *title =
    field == SVL_NO_FIELD ? "" : svl_records_get_field (get_records (self), field)->title;

  return records ? g_strconcat (records, *title ? "/" : "", title, NULL) : NULL;
}

static void
on_row_selected (SvlRecordSelection *self, guint row)
{
  guint column = svl_table_get_current_column (self->table);
  g_autoptr (GArray) rows = svl_table_list_selected_rows (self->table);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  g_autofree char *pattern =
    dup_pattern (self, rows->len, svl_record_grid_get_field (self->grid, column));
  SvlNode lead = get_node (self, row, column);

  for (guint i = 0; i < rows->len; i++) {
    SvlNode node = get_node (self, g_array_index (rows, guint, i), column);

    if (node != SVL_NO_NODE)
      g_array_append_val (nodes, node);
  }
  if (lead == SVL_NO_NODE)
    lead = nodes->len > 0 ? g_array_index (nodes, SvlNode, 0) : get_node (self, row, 0);

  self->is_picking = TRUE;
  svl_session_select_many (self->session, nodes, lead, pattern);
  self->is_picking = FALSE;
  g_object_notify_by_pspec (G_OBJECT (self), summary_property);
}

static void
on_row_activated (SvlRecordSelection *self, guint row)
{
  on_row_selected (self, row);
  svl_request_reveal (self->session, svl_session_get_selection (self->session));
}

static void
svl_record_selection_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SvlRecordSelection *self = SVL_RECORD_SELECTION (object);
  guint count = svl_table_count_selected_rows (self->table);
  g_autofree char *number = svl_format_count (count);
  g_autofree char *text =
    g_strdup_printf (svl_table_get_current_column (self->table) == 0
                       ? ngettext ("%s record selected", "%s records selected", count)
                       : ngettext ("%s cell selected", "%s cells selected", count),
                     number);

  g_value_set_string (value, count > 0 ? text : "");
}

static void
svl_record_selection_class_init (SvlRecordSelectionClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = svl_record_selection_get_property;

  summary_property = svl_readable_string ("summary");
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1, summary_property);
}

static void
svl_record_selection_init (SvlRecordSelection *self)
{
}

SvlRecordSelection *
svl_record_selection_new (SvlRecordGrid *grid, GtkEditable *filter)
{
  SvlRecordSelection *self = g_object_new (SVL_TYPE_RECORD_SELECTION, NULL);

  self->grid = grid;
  self->table = svl_record_grid_get_table (grid);
  self->session = svl_record_grid_get_session (grid);
  self->filter = filter;
  g_signal_connect_object (self->table, "row-selected", G_CALLBACK (on_row_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->table, "row-activated", G_CALLBACK (on_row_activated), self,
                           G_CONNECT_SWAPPED);
  return self;
}
