#include "browse/record-grid.h"

#include <glib/gi18n.h>
#include <math.h>

#include "document/path.h"
#include "inspect/browse/fields.h"
#include "inspect/browse/summary.h"
#include "inspect/edit/changes.h"

#define MIN_WIDTH 4
#define MAX_WIDTH 18

struct _SvlRecordGrid {
  GObject parent_instance;

  SvlTable *table;
  SvlSession *session;
  SvlRecords *records;
  GPtrArray *titles; /* Of the fields in the columns after the first. */
  GArray *fields;    /* The same as indices into @records. */
};

G_DEFINE_FINAL_TYPE (SvlRecordGrid, svl_record_grid, G_TYPE_OBJECT)

guint
svl_record_grid_get_field (SvlRecordGrid *self, guint column)
{
  return column > 0 && column <= self->fields->len ? g_array_index (self->fields, guint, column - 1)
                                                   : SVL_NO_FIELD;
}

SvlNode
svl_record_grid_get_cell (SvlRecordGrid *self, guint row, guint column)
{
  guint field = svl_record_grid_get_field (self, column);

  return field == SVL_NO_FIELD ? SVL_NO_NODE : svl_records_get_cell (self->records, row, field);
}

static gboolean
is_keyed (SvlRecordGrid *self)
{
  return svl_records_get_list (self->records).name == SVL_NO_NAME &&
         svl_node_get_kind (svl_records_get_document (self->records),
                            svl_records_get_list (self->records).parent) == SVL_NODE_OBJECT;
}

static char *
dup_text (gpointer data, guint row, guint column)
{
  SvlRecordGrid *self = data;
  const SvlDocument *document = svl_records_get_document (self->records);
  SvlNode cell = svl_record_grid_get_cell (self, row, column);

  if (column == 0 && svl_records_get_list (self->records).name != SVL_NO_NAME)
    return g_strdup_printf (
      "%u",
      MAX (1, svl_node_get_occurrence (document, svl_records_get_record (self->records, row))));
  if (column == 0)
    return svl_node_dup_display_name (document, svl_records_get_record (self->records, row));
  return cell == SVL_NO_NODE ? NULL : svl_node_dup_value_preview (document, cell);
}

static char *
dup_content (gpointer data, guint row, guint column, gboolean *is_number)
{
  SvlRecordGrid *self = data;
  const SvlDocument *document = svl_records_get_document (self->records);
  SvlNode cell = svl_record_grid_get_cell (self, row, column);

  if (column == 0) {
    *is_number = !is_keyed (self);
    return dup_text (self, row, column);
  }
  if (cell == SVL_NO_NODE)
    return NULL;

  *is_number = svl_node_get_value_type (document, cell) == SVL_VALUE_NUMBER;
  return svl_node_dup_value (document, cell);
}

static double
get_number (gpointer data, guint row, guint column)
{
  SvlRecordGrid *self = data;
  guint field = svl_record_grid_get_field (self, column);

  if (column == 0)
    return row;
  return field == SVL_NO_FIELD ? NAN : svl_records_get_number (self->records, row, field);
}

static gboolean
is_edited (gpointer data, guint row, guint column)
{
  SvlRecordGrid *self = data;
  SvlNode node = column == 0 ? svl_records_get_record (self->records, row)
                             : svl_record_grid_get_cell (self, row, column);

  return node != SVL_NO_NODE && svl_node_get_change (svl_records_get_document (self->records),
                                                     svl_session_get_saved_document (self->session),
                                                     node) != SVL_CHANGE_NONE;
}

static guint
find_field (SvlRecordGrid *self, const char *title)
{
  for (guint i = 0; i < svl_records_get_n_fields (self->records); i++)
    if (g_str_equal (svl_records_get_field (self->records, i)->title, title))
      return i;
  return SVL_NO_FIELD;
}

static void
add_column (SvlRecordGrid *self, guint index)
{
  const SvlRecordField *field = svl_records_get_field (self->records, index);

  g_ptr_array_add (self->titles, g_strdup (field->title));
  g_array_append_val (self->fields, index);
  svl_table_add_column (self->table, *field->title ? field->short_title : _ ("Value"),
                        CLAMP (field->width, MIN_WIDTH, MAX_WIDTH),
                        field->is_numeric ? SVL_COLUMN_NUMBER : SVL_COLUMN_EXPAND);
}

static guint
measure_keys (SvlRecordGrid *self)
{
  const SvlDocument *document = svl_records_get_document (self->records);
  guint width = MIN_WIDTH;

  for (guint row = 0; row < svl_records_get_count (self->records) && width < MAX_WIDTH; row++)
    width = MAX (
      width,
      (guint) svl_node_get_name (document, svl_records_get_record (self->records, row)).length);
  return MIN (width, MAX_WIDTH);
}

/* The field that the table was opened from is the one that the person wants to see. */
static gboolean
is_selected (SvlRecordGrid *self, guint field)
{
  SvlNode node = svl_session_get_selection (self->session);
  SvlNode record = svl_records_find_record (self->records, node);

  return record != SVL_NO_NODE &&
         svl_field_path_follow (svl_records_get_field_path (self->records, field),
                                svl_records_get_document (self->records), record) == node;
}

static void
add_first_columns (SvlRecordGrid *self)
{
  if (is_keyed (self))
    svl_table_add_column (self->table, _ ("Key"), measure_keys (self), SVL_COLUMN_TEXT);
  else
    svl_table_add_column (self->table, "#",
                          (guint) log10 (svl_records_get_total (self->records) + 1) + 1,
                          SVL_COLUMN_NUMBER);

  for (guint i = 0; i < svl_records_get_n_fields (self->records); i++)
    if (svl_records_get_field (self->records, i)->is_suggested || is_selected (self, i))
      add_column (self, i);
}

void
svl_record_grid_show_field (SvlRecordGrid *self, const char *title, gboolean is_shown)
{
  guint position;

  if (g_ptr_array_find_with_equal_func (self->titles, title, g_str_equal, &position))
    svl_table_set_column_visible (self->table, position + 1, is_shown);
  else if (find_field (self, title) != SVL_NO_FIELD)
    add_column (self, find_field (self, title));

  /* No action may take a cell that cannot be seen. */
  if (!svl_table_is_column_visible (self->table, svl_table_get_current_column (self->table)))
    svl_table_move (self->table, GTK_DIR_LEFT);
}

void
svl_record_grid_set_records (SvlRecordGrid *self, SvlRecords *records)
{
  g_autoptr (SvlRecords) earlier = self->records;

  if (!records) {
    svl_table_clear (self->table);
    g_ptr_array_set_size (self->titles, 0);
    g_array_set_size (self->fields, 0);
    self->records = NULL;
    return;
  }

  self->records = svl_records_ref (records);
  for (guint i = 0; i < self->titles->len; i++)
    g_array_index (self->fields, guint, i) = find_field (self, self->titles->pdata[i]);
  if (!earlier)
    add_first_columns (self);
  svl_table_set_n_rows (self->table, svl_records_get_count (records));
}

static void
svl_record_grid_finalize (GObject *object)
{
  SvlRecordGrid *self = SVL_RECORD_GRID (object);

  g_clear_pointer (&self->records, svl_records_unref);
  g_ptr_array_unref (self->titles);
  g_array_unref (self->fields);

  G_OBJECT_CLASS (svl_record_grid_parent_class)->finalize (object);
}

static void
svl_record_grid_class_init (SvlRecordGridClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_record_grid_finalize;
}

static void
svl_record_grid_init (SvlRecordGrid *self)
{
  self->titles = g_ptr_array_new_with_free_func (g_free);
  self->fields = g_array_new (FALSE, FALSE, sizeof (guint));
}

SvlRecordGrid *
svl_record_grid_new (SvlTable *table, SvlSession *session)
{
  static const SvlTableSource source = { dup_text, get_number, .is_marked = is_edited,
                                         .dup_content = dup_content };
  SvlRecordGrid *self = g_object_new (SVL_TYPE_RECORD_GRID, NULL);

  self->table = table;
  self->session = session;
  svl_table_set_source (table, _ ("Records"), &source, self);
  svl_table_set_selects (table, SVL_SELECTS_CELLS);
  return self;
}

SvlTable *
svl_record_grid_get_table (SvlRecordGrid *self)
{
  return self->table;
}

SvlSession *
svl_record_grid_get_session (SvlRecordGrid *self)
{
  return self->session;
}

SvlRecords *
svl_record_grid_get_records (SvlRecordGrid *self)
{
  return self->records;
}

guint
svl_record_grid_get_n_columns (SvlRecordGrid *self)
{
  return self->fields->len + 1;
}

guint
svl_record_grid_get_current_field (SvlRecordGrid *self)
{
  return svl_record_grid_get_field (self, svl_table_get_current_column (self->table));
}

gboolean
svl_record_grid_can_edit_records (SvlRecordGrid *self)
{
  return svl_table_get_selected_row (self->table) != SVL_NO_ROW &&
         svl_session_is_editable (self->session);
}

gboolean
svl_record_grid_can_edit_cells (SvlRecordGrid *self)
{
  return svl_record_grid_can_edit_records (self) &&
         svl_record_grid_get_current_field (self) != SVL_NO_FIELD;
}
