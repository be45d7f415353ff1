#include "browse/record-actions.h"

#include "browse/cell-edits.h"
#include "shell/edits.h"

struct _SvlRecordActions {
  GSimpleActionGroup parent_instance;

  SvlRecordGrid *grid;
  SvlTable *table;
  SvlCellEditor *editor;
};

G_DEFINE_FINAL_TYPE (SvlRecordActions, svl_record_actions, G_TYPE_SIMPLE_ACTION_GROUP)

/* Whether the cell is the record itself, as in the first column or in a list of plain values. */
static gboolean
is_on_record (SvlRecordActions *self)
{
  guint field = svl_record_grid_get_current_field (self->grid);

  return svl_table_get_current_column (self->table) == 0 ||
         (field != SVL_NO_FIELD &&
          !*svl_records_get_field (svl_record_grid_get_records (self->grid), field)->title);
}

static void
on_action (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlRecordActions *self = data;
  SvlSession *session = svl_record_grid_get_session (self->grid);
  const char *name = g_action_get_name (G_ACTION (action));
  g_autoptr (SvlCells) cells = svl_cells_new (self->grid);

  if (g_str_equal (name, "fill-down"))
    svl_cells_set (cells, session, NULL, NULL);
  else if (g_str_equal (name, "remove-cell"))
    svl_cells_remove (cells, session);
  else if (g_str_equal (name, "remove"))
    svl_cells_remove_records (cells, session);
  else
    svl_edits_try (
      session, SVL_EDIT_DUPLICATE,
      svl_records_get_record (cells->records, svl_table_get_selected_row (self->table)), NULL);
}

/* Some keys do whichever of two things suits the selection. */
static gboolean
on_shortcut (GtkWidget *table, GVariant *usual, gpointer data)
{
  SvlRecordActions *self = data;
  const char *action = g_variant_get_string (usual, NULL);
  guint count = svl_table_count_selected_rows (self->table);

  if (g_str_equal (action, "records.remove-cell") && is_on_record (self))
    action = "records.remove";
  else if (g_str_equal (action, "records.duplicate") && count > 1)
    action = "records.fill-down";
  else if (g_str_equal (action, "browse.copy-value") && (count > 1 || is_on_record (self)))
    action = "table.copy";

  if (count > 0)
    gtk_widget_activate_action (table, action, NULL);
  return GDK_EVENT_STOP;
}

static void
on_paste (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_cell_editor_paste (SVL_RECORD_ACTIONS (self)->editor);
}

static GtkEventController *
create_shortcuts (SvlRecordActions *self)
{
  static const struct {
    const char *trigger;
    const char *action;
  } keys[] = {
    { "<Control>v", "records.paste" },       { "Delete", "records.remove-cell" },
    { "<Control>Delete", "records.remove" }, { "<Control>d", "records.duplicate" },
    { "<Control>c", "browse.copy-value" },   { "<Control><Shift>c", "browse.copy-path" },
    { "<Control>Return", "browse.follow" },
  };
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (controller),
      gtk_shortcut_new_with_arguments (gtk_shortcut_trigger_parse_string (keys[i].trigger),
                                       gtk_callback_action_new (on_shortcut, self, NULL), "s",
                                       keys[i].action));
  return controller;
}

static void
enable (SvlRecordActions *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (
    G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), enabled);
}

void
svl_record_actions_update (SvlRecordActions *self)
{
  guint count = svl_table_count_selected_rows (self->table);
  gboolean can_edit_records = svl_record_grid_can_edit_records (self->grid);
  gboolean can_edit_cells = svl_record_grid_can_edit_cells (self->grid);

  enable (self, "duplicate", can_edit_records && count == 1);
  enable (self, "remove", can_edit_records);
  enable (self, "remove-cell", can_edit_cells && !is_on_record (self));
  enable (self, "fill-down", can_edit_cells && count > 1);
}

static void
svl_record_actions_class_init (SvlRecordActionsClass *klass)
{
}

static void
svl_record_actions_init (SvlRecordActions *self)
{
  static const GActionEntry actions[] = {
    { "duplicate", on_action }, { "fill-down", on_action },   { "paste", on_paste },
    { "remove", on_action },    { "remove-cell", on_action },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}

SvlRecordActions *
svl_record_actions_new (SvlRecordGrid *grid, SvlCellEditor *editor)
{
  SvlRecordActions *self = g_object_new (SVL_TYPE_RECORD_ACTIONS, NULL);

  self->grid = grid;
  self->table = svl_record_grid_get_table (grid);
  self->editor = editor;
  gtk_widget_add_controller (GTK_WIDGET (self->table), create_shortcuts (self));
  svl_record_actions_update (self);
  return self;
}
