#include <glib/gi18n.h>

#include "browse/browse-view.h"
#include "shell/selection-pane.h"
#include "shell/window-private.h"
#include "widgets/dialogs.h"
#include "widgets/table.h"

static void
on_chosen (gpointer self, const char *path)
{
  if (path)
    svl_window_open (self, path);
}

static void
choose (SvlWindow *self, SvlChoice choice, const char *title)
{
  svl_choose (GTK_WIDGET (self), choice, title,
              svl_view_get_state (svl_window_get_editor (self))->path, on_chosen, self);
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  choose (self, SVL_CHOOSE_FILE, _ ("Open a Save, World or Trace"));
}

static void
on_open_folder (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  choose (self, SVL_CHOOSE_FOLDER, _ ("Open a Project or a Folder of Saves"));
}

static void
on_open_path (GSimpleAction *action, GVariant *path, gpointer self)
{
  svl_window_open (self, g_variant_get_bytestring (path));
}

static void
on_save (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlWindow *self = data;
  SvlView *editor = svl_window_get_editor (self);
  gboolean choose_path = g_str_equal (g_action_get_name (G_ACTION (action)), "save-as");

  svl_typing_flush (self->session);
  if (choose_path || svl_view_get_state (editor)->modified)
    svl_view_save (editor, choose_path);
}

static void
on_undo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  SvlView *editor = svl_window_get_editor (self);

  SVL_VIEW_GET_CLASS (editor)->undo (editor);
}

static void
on_redo (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  SvlView *editor = svl_window_get_editor (self);

  SVL_VIEW_GET_CLASS (editor)->redo (editor);
}

static void
on_view (GSimpleAction *action, GVariant *name, gpointer self)
{
  svl_window_show_view (self, g_variant_get_string (name, NULL));
}

static void
on_focus_view (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_window_focus_view (self);
}

static void
on_edit_value (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlWindow *self = data;

  if (svl_session_get_selection (self->session) == SVL_NO_NODE ||
      svl_browse_view_edit_cell (SVL_BROWSE_VIEW (self->views[0])))
    return;

  g_settings_set_boolean (self->settings, "show-selection", TRUE);
  if (!gtk_widget_get_visible (GTK_WIDGET (self->selection_pane)))
    svl_window_show_view (self, "browse");
  svl_selection_pane_edit (SVL_SELECTION_PANE (adw_bin_get_child (self->selection_pane)));
}

static void
on_cancel (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_jobs_cancel (svl_session_get_jobs (svl_window_get_session (self)));
}

static void
on_toast (GSimpleAction *action, GVariant *text, gpointer self)
{
  svl_request_toast (svl_window_get_session (self), "%s", g_variant_get_string (text, NULL));
}

/* The table on screen under @widget, and of several the one with the focus. */
static GtkWidget *
find_table (GtkWidget *widget)
{
  GtkWidget *table;

  if (!widget || !gtk_widget_get_mapped (widget))
    return NULL;
  if (SVL_IS_TABLE (widget))
    return widget;

  table = find_table (gtk_widget_get_focus_child (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !table;
       child = gtk_widget_get_next_sibling (child))
    if (child != gtk_widget_get_focus_child (widget))
      table = find_table (child);
  return table;
}

static void
on_export_table (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlWindow *self = data;
  GtkWidget *table = find_table (GTK_WIDGET (self->stack));

  if (table)
    gtk_widget_activate_action (table, "table.export", NULL);
  else
    svl_request_toast (self->session, _ ("No table is on screen"));
}

static void
enable_by_editor (SvlWindow *self, const char *action, const char *property)
{
  g_binding_group_bind (self->editor_bindings, property,
                        g_action_map_lookup_action (G_ACTION_MAP (self), action), "enabled",
                        G_BINDING_SYNC_CREATE);
}

void
svl_window_init_actions (SvlWindow *self)
{
  static const GActionEntry actions[] = {
    { "cancel", on_cancel },
    { "edit-value", on_edit_value },
    { "export-table", on_export_table },
    { "focus-view", on_focus_view },
    { "open", on_open },
    { "open-folder", on_open_folder },
    { "open-path", on_open_path, "ay" },
    { "redo", on_redo },
    { "save", on_save },
    { "save-as", on_save },
    { "toast", on_toast, "s" },
    { "undo", on_undo },
    { "view", on_view, "s" },
  };
  static const char *const settings[] = { "show-sections", "show-selection" };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);

  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++) {
    g_autoptr (GAction) action = g_settings_create_action (self->settings, settings[i]);

    g_action_map_add_action (G_ACTION_MAP (self), action);
  }

  self->editor_bindings = g_binding_group_new ();
  enable_by_editor (self, "save", "modified");
  enable_by_editor (self, "save-as", "can-save");
  enable_by_editor (self, "undo", "can-undo");
  enable_by_editor (self, "redo", "can-redo");
}
