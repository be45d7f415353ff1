#include "browse/record-table.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "browse/column-chooser.h"
#include "browse/record-actions.h"
#include "browse/record-selection.h"
#include "document/path.h"
#include "inspect/browse/record-filter.h"
#include "widgets/bindings.h"
#include "widgets/properties.h"

struct _SvlRecordTable {
  GtkBox parent_instance;

  SvlTable *table;
  SvlCellEditor *cell_editor;
  GtkEditable *filter;
  GtkLabel *count;
  GtkLabel *mistake;
  GtkLabel *place;
  SvlColumnChooser *chooser;
  GMenuModel *menu;

  SvlSession *session;
  SvlRecordGrid *grid;
  SvlRecordSelection *selection;
  SvlRecordActions *actions;

  SvlRecordList list; /* Its parent is SVL_NO_NODE while stopped. */
  char *applied_filter;
  gboolean has_new_filter;
  gboolean wants_focus; /* Once the filter has been applied. */
};

G_DEFINE_FINAL_TYPE (SvlRecordTable, svl_record_table, GTK_TYPE_BOX)

static guint left_signal;

typedef struct {
  SvlDocument *document;
  SvlRecordList list;
  char *filter;
  SvlRecords *earlier; /* Whose rows stay, so that an edit does not hide what it changed. */
  GError *mistake;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  svl_document_unref (request->document);
  g_clear_pointer (&request->earlier, svl_records_unref);
  g_clear_error (&request->mistake);
  g_free (request->filter);
  g_free (request);
}

static gpointer
tabulate (gpointer input, const SvlProgress *progress, GError **error)
{
  Request *request = input;
  g_autoptr (SvlRecords) records =
    svl_records_new (request->document, request->list, progress, error);
  SvlRecords *narrowed =
    records && *request->filter
      ? svl_records_filter (records, request->filter, request->earlier, progress, &request->mistake)
      : NULL;

  return narrowed ? narrowed : g_steal_pointer (&records);
}

static void
show_count (SvlRecordTable *self, const SvlRecords *records, const GError *mistake)
{
  guint total = svl_records_get_total (records);
  g_autofree char *shown = svl_format_count (svl_records_get_count (records));
  g_autofree char *all = svl_format_count (total);
  g_autofree char *name =
    svl_node_dup_display_name (svl_records_get_document (records), self->list.parent);
  g_autofree char *text =
    svl_records_get_count (records) < total
      ? g_strdup_printf (ngettext ("%s of %s record in “%s”", "%s of %s records in “%s”", total),
                         shown, all, name)
      : g_strdup_printf (ngettext ("%s record in “%s”", "%s records in “%s”", total), all, name);

  gtk_label_set_text (self->count, text);
  gtk_label_set_text (self->mistake, mistake ? mistake->message : "");
}

static void
follow_selection (SvlRecordTable *self)
{
  if (!svl_record_selection_follow (self->selection))
    g_signal_emit (self, left_signal, 0);
}

static void
on_tabulated (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlRecordTable *self = owner;
  g_autoptr (SvlRecords) records = result;
  gboolean is_first = !svl_record_grid_get_records (self->grid);

  if (!records) {
    g_signal_emit (self, left_signal, 0);
    return;
  }

  svl_record_grid_set_records (self->grid, records);
  if (is_first)
    svl_column_chooser_set_records (self->chooser, records);
  self->has_new_filter = FALSE;
  show_count (self, records, ((Request *) input)->mistake);
  follow_selection (self);
  if (is_first || self->wants_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  self->wants_focus = FALSE;
}

static const SvlJobType tabulate_job = {
  .run = tabulate,
  .done = on_tabulated,
  .free_input = request_free,
  .free_result = (GDestroyNotify) svl_records_unref,
};

static void
update (SvlRecordTable *self)
{
  SvlDocument *document = svl_session_get_document (self->session);
  SvlRecords *shown = svl_record_grid_get_records (self->grid);
  Request *request;

  if (self->list.parent == SVL_NO_NODE)
    return;
  if (!svl_document_contains (document, self->list.parent)) {
    g_signal_emit (self, left_signal, 0);
    return;
  }

  request = g_new (Request, 1);
  *request = (Request){ svl_document_ref (document), self->list,
                        g_strstrip (g_strdup (gtk_editable_get_text (self->filter))) };
  if (shown && !self->has_new_filter)
    request->earlier = svl_records_ref (shown);
  svl_jobs_start (svl_session_get_jobs (self->session), &tabulate_job, self,
                  _ ("Reading the records…"), request);
}

static void
apply_filter (SvlRecordTable *self)
{
  g_free (self->applied_filter);
  self->applied_filter = g_strdup (gtk_editable_get_text (self->filter));
  self->has_new_filter = TRUE;
  update (self);
}

/* The field tells of typing late, perhaps after Enter and an edit that the filter would hide. */
static void
on_filter_changed (SvlRecordTable *self)
{
  if (g_strcmp0 (self->applied_filter, gtk_editable_get_text (self->filter)) != 0)
    apply_filter (self);
}

static void
on_filter_entered (SvlRecordTable *self)
{
  self->wants_focus = TRUE;
  apply_filter (self);
}

static gboolean
svl_record_table_grab_focus (GtkWidget *widget)
{
  SvlRecordTable *self = SVL_RECORD_TABLE (widget);

  if (svl_table_get_selected_row (self->table) == SVL_NO_ROW &&
      svl_table_get_n_rows (self->table) > 0) {
    svl_table_select_row (self->table, svl_table_get_row_at (self->table, 0));
    g_signal_emit_by_name (self->table, "row-selected", svl_table_get_selected_row (self->table));
  }
  return gtk_widget_grab_focus (GTK_WIDGET (self->table));
}

static void
svl_record_table_finalize (GObject *object)
{
  SvlRecordTable *self = SVL_RECORD_TABLE (object);

  g_clear_object (&self->actions);
  g_clear_object (&self->selection);
  g_clear_object (&self->grid);
  g_free (self->applied_filter);

  G_OBJECT_CLASS (svl_record_table_parent_class)->finalize (object);
}

static void
svl_record_table_class_init (SvlRecordTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_record_table_finalize;
  widget_class->grab_focus = svl_record_table_grab_focus;

  left_signal = svl_plain_signal_new ("left", SVL_TYPE_RECORD_TABLE);

  g_type_ensure (SVL_TYPE_CELL_EDITOR);
  g_type_ensure (SVL_TYPE_COLUMN_CHOOSER);
  g_type_ensure (SVL_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/browse/record-table.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlRecordTable, table);
  gtk_widget_class_bind_template_child (widget_class, SvlRecordTable, count);
  gtk_widget_class_bind_template_child (widget_class, SvlRecordTable, mistake);
  gtk_widget_class_bind_template_child (widget_class, SvlRecordTable, chooser);
  gtk_widget_class_bind_template_child (widget_class, SvlRecordTable, cell_editor);
  gtk_widget_class_bind_template_child (widget_class, SvlRecordTable, filter);
  gtk_widget_class_bind_template_child (widget_class, SvlRecordTable, menu);
  gtk_widget_class_bind_template_child (widget_class, SvlRecordTable, place);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_entered);
}

static void
svl_record_table_init (SvlRecordTable *self)
{
  self->list.parent = SVL_NO_NODE;

  gtk_widget_init_template (GTK_WIDGET (self));
  svl_show_while_text (self->mistake, self->mistake);
  svl_flag_while_text (self->filter, self->mistake);
  svl_table_add_menu (self->table, self->menu);
}

void
svl_record_table_set_session (SvlRecordTable *self, SvlSession *session)
{
  self->session = session;
  self->grid = svl_record_grid_new (self->table, session);
  self->selection = svl_record_selection_new (self->grid, self->filter);
  self->actions = svl_record_actions_new (self->grid, self->cell_editor);
  svl_cell_editor_set_grid (self->cell_editor, self->grid);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "records", G_ACTION_GROUP (self->actions));

  g_object_bind_property (self->selection, "summary", self->place, "label", G_BINDING_DEFAULT);
  g_signal_connect_swapped (self->selection, "notify::summary",
                            G_CALLBACK (svl_record_actions_update), self->actions);
  g_signal_connect_swapped (self->chooser, "field-toggled", G_CALLBACK (svl_record_grid_show_field),
                            self->grid);
  svl_session_observe (session, "notify::document", G_CALLBACK (update), self);
  svl_session_observe (session, "notify::saved-document", G_CALLBACK (update), self);
  svl_session_observe (session, "notify::selection", G_CALLBACK (follow_selection), self);
}

void
svl_record_table_start (SvlRecordTable *self, SvlRecordList list)
{
  svl_record_table_stop (self);
  self->list = list;
  update (self);
}

void
svl_record_table_stop (SvlRecordTable *self)
{
  self->list.parent = SVL_NO_NODE;
  svl_cell_editor_finish (self->cell_editor);
  svl_jobs_drop (svl_session_get_jobs (self->session), &tabulate_job, self);
  gtk_editable_set_text (self->filter, "");
  svl_record_grid_set_records (self->grid, NULL);
  svl_record_actions_update (self->actions);
  gtk_label_set_text (self->count, "");
  gtk_label_set_text (self->mistake, "");
}

gboolean
svl_record_table_edit (SvlRecordTable *self)
{
  return svl_cell_editor_edit_empty (self->cell_editor);
}

void
svl_record_table_pop_up_menu (SvlRecordTable *self)
{
  svl_table_pop_up_menu (self->table);
}

gboolean
svl_record_table_focus_filter (SvlRecordTable *self)
{
  return gtk_widget_get_mapped (GTK_WIDGET (self)) &&
         gtk_widget_get_focus_child (GTK_WIDGET (self->table)) &&
         gtk_widget_grab_focus (GTK_WIDGET (self->filter));
}
