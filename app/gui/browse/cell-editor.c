#include "browse/cell-editor.h"

#include <glib/gi18n.h>

#include "browse/cell-edits.h"
#include "inspect/browse/cells.h"
#include "shell/requests.h"
#include "shell/typing.h"

#define LEAST_EDITOR_WIDTH 120

struct _SvlCellEditor {
  GtkEntry parent_instance;

  SvlRecordGrid *grid;
  SvlTable *table;
  SvlSession *session;
  SvlCells *typed; /* The cells that are being typed into, or NULL. */
};

G_DEFINE_FINAL_TYPE (SvlCellEditor, svl_cell_editor, GTK_TYPE_ENTRY)

static void
start_typing (SvlCellEditor *self, const char *text)
{
  GdkRectangle area;
  int width;

  svl_table_get_cell_area (self->table, &area);
  width = MAX (area.width, LEAST_EDITOR_WIDTH);
  gtk_widget_set_size_request (GTK_WIDGET (self), width, area.height);
  gtk_widget_set_margin_start (
    GTK_WIDGET (self),
    MAX (0, MIN (area.x, gtk_widget_get_width (GTK_WIDGET (self->table)) - width)));
  gtk_widget_set_margin_top (GTK_WIDGET (self), MAX (0, area.y));
  gtk_widget_remove_css_class (GTK_WIDGET (self), "error");
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);

  gtk_editable_set_text (GTK_EDITABLE (self), text);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_editable_set_position (GTK_EDITABLE (self), -1);
  self->typed = svl_cells_new (self->grid);
  svl_typing_set_pending (self->session, TRUE);
}

static void
stop_typing (SvlCellEditor *self)
{
  if (!self->typed)
    return;

  g_clear_pointer (&self->typed, svl_cells_free);
  svl_typing_set_pending (self->session, FALSE);
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self->table));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

/* What is refused stays to be mended. */
static gboolean
commit (SvlCellEditor *self)
{
  g_autoptr (GError) error = NULL;
  SvlCells *cells = g_steal_pointer (&self->typed);
  gboolean is_accepted =
    !cells ||
    svl_cells_set (cells, self->session, gtk_editable_get_text (GTK_EDITABLE (self)), &error);

  self->typed = cells;
  if (is_accepted) {
    stop_typing (self);
  } else {
    gtk_widget_add_css_class (GTK_WIDGET (self), "error");
    svl_request_toast (self->session, _ ("The typed value was not set: %s"), error->message);
  }
  return is_accepted;
}

void
svl_cell_editor_finish (SvlCellEditor *self)
{
  commit (self);
  stop_typing (self);
}

static void
commit_and_move (SvlCellEditor *self, GtkDirectionType direction)
{
  gboolean is_one_cell = self->typed && self->typed->rows->len == 1;

  if (commit (self) && is_one_cell)
    svl_table_move (self->table, direction);
}

static void
on_enter (SvlCellEditor *self)
{
  commit_and_move (self, GTK_DIR_DOWN);
}

static gboolean
on_editor_key (SvlCellEditor *self, guint key)
{
  if (key == GDK_KEY_Escape)
    stop_typing (self);
  else if (key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab)
    commit_and_move (self, key == GDK_KEY_Tab ? GTK_DIR_TAB_FORWARD : GTK_DIR_TAB_BACKWARD);
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    commit_and_move (self, key == GDK_KEY_Up ? GTK_DIR_UP : GTK_DIR_DOWN);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean
on_table_key (SvlCellEditor *self, guint key, guint code, GdkModifierType state)
{
  gunichar typed = gdk_keyval_to_unicode (key);
  char text[8] = "";

  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK) || !g_unichar_isgraph (typed) ||
      !svl_record_grid_can_edit_cells (self->grid) || self->typed)
    return GDK_EVENT_PROPAGATE;

  g_unichar_to_utf8 (typed, text);
  start_typing (self, text);
  return GDK_EVENT_STOP;
}

gboolean
svl_cell_editor_edit_empty (SvlCellEditor *self)
{
  if (!svl_record_grid_can_edit_cells (self->grid) || self->typed ||
      svl_records_find_cell (svl_record_grid_get_records (self->grid),
                             svl_session_get_document (self->session),
                             svl_table_get_selected_row (self->table),
                             svl_record_grid_get_current_field (self->grid)) != SVL_NO_NODE)
    return self->typed != NULL;

  start_typing (self, "");
  return TRUE;
}

static void
on_editor_left (SvlCellEditor *self)
{
  /* Going to another window is not a decision. */
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));

  if (window && gtk_window_is_active (GTK_WINDOW (window)))
    commit (self);
}

void
svl_cell_editor_paste (SvlCellEditor *self)
{
  if (!svl_record_grid_can_edit_cells (self->grid) || self->typed)
    return;

  start_typing (self, "");
  gtk_widget_activate_action (GTK_WIDGET (gtk_editable_get_delegate (GTK_EDITABLE (self))),
                              "clipboard.paste", NULL);
}

static void
svl_cell_editor_finalize (GObject *object)
{
  g_clear_pointer (&SVL_CELL_EDITOR (object)->typed, svl_cells_free);

  G_OBJECT_CLASS (svl_cell_editor_parent_class)->finalize (object);
}

static void
svl_cell_editor_class_init (SvlCellEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_cell_editor_finalize;
}

static void
svl_cell_editor_init (SvlCellEditor *self)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys =
    g_object_new (GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_editor_key), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_editor_left), self);
  g_signal_connect (self, "activate", G_CALLBACK (on_enter), NULL);
}

void
svl_cell_editor_set_grid (SvlCellEditor *self, SvlRecordGrid *grid)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->grid = grid;
  self->table = svl_record_grid_get_table (grid);
  self->session = svl_record_grid_get_session (grid);
  gtk_widget_add_controller (GTK_WIDGET (self->table), keys);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (on_table_key), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (svl_typing_get (self->session), "flush", G_CALLBACK (commit), self,
                           G_CONNECT_SWAPPED);
}
