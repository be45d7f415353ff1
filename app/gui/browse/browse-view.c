#include "browse/browse-view.h"

#include <glib/gi18n.h>

#include "browse/file-notices.h"
#include "browse/jumps.h"
#include "browse/node-actions.h"
#include "browse/node-menu.h"
#include "browse/patch-actions.h"
#include "browse/path-entry.h"
#include "browse/rebaser.h"
#include "inspect/forms/stored-size.h"
#include "shell/edits.h"

struct _SvlBrowseView {
  SvlView parent_instance;

  GtkWidget *path_bar;
  SvlPathEntry *path_entry;
  SvlNodeMenu *menu;
  GtkBox *bars;
  SvlBrowsePanes *panes;

  SvlSession *session;
  SvlSaveOpener *opener;
  SvlSaveWriter *writer;
  SvlRebaser *rebaser;
  SvlJumps *jumps;
  SvlFileNotices *notices;
};

G_DEFINE_FINAL_TYPE (SvlBrowseView, svl_browse_view, SVL_TYPE_VIEW)

static char *
dup_summary (SvlSession *session)
{
  guint n_edits = svl_session_get_n_edits (session);
  SvlSaveFile *file = svl_session_get_file (session);
  g_autofree char *description = svl_save_file_dup_description (file);
  g_autofree char *size =
    g_format_size (svl_document_get_stored_size (svl_session_get_document (session)));
  GString *summary = g_string_new (NULL);

  if (svl_save_file_get_member (file))
    g_string_append_printf (summary, "%s · ", svl_save_file_get_member (file));
  g_string_append_printf (summary, "%s · %s", description, size);

  if (!svl_session_is_editable (session))
    g_string_append_printf (summary, " · %s", _ ("read-only"));
  if (n_edits > 0)
    g_string_append_printf (g_string_append (summary, " · "),
                            ngettext ("%u edit", "%u edits", n_edits), n_edits);
  if (svl_edit_queue_is_busy (svl_session_get_queue (session)))
    g_string_append_printf (summary, " · %s", _ ("an edit is waiting"));
  return g_string_free (summary, FALSE);
}

static void
show_save_state (SvlBrowseView *self)
{
  SvlSession *session = self->session;
  gboolean is_busy = svl_edit_queue_is_busy (svl_session_get_queue (session));
  g_autofree char *summary = dup_summary (session);
  SvlViewState state = {
    .path = svl_save_file_get_path (svl_session_get_file (session)),
    .summary = summary,
    .modified = svl_session_get_n_edits (session) > 0 || svl_edits_are_pending (session),
    .can_save = svl_session_is_editable (session),
    .can_undo = is_busy || svl_session_can_undo (session),
    .can_redo = is_busy || svl_session_can_redo (session),
  };

  svl_view_set_state (SVL_VIEW (self), &state);
}

/* Until one of its saves is open, a folder has the view to itself. */
static void
update_state (SvlBrowseView *self)
{
  if (svl_session_get_file (self->session))
    show_save_state (self);
  else
    svl_view_set_state (SVL_VIEW (self),
                        &(SvlViewState){ svl_browse_panes_get_folder (self->panes) });
}

static void
warn (gpointer self, const char *text)
{
  svl_file_notices_warn (SVL_BROWSE_VIEW (self)->notices, text);
}

static void
reveal_selection (gpointer data)
{
  SvlBrowseView *self = data;

  svl_browse_panes_reveal_selection (self->panes);
  svl_path_entry_reset (self->path_entry);
  svl_jumps_note (self->jumps);
}

static void
show_nodes (gpointer self, const char *title, GArray *nodes)
{
  svl_browse_panes_show_nodes (SVL_BROWSE_VIEW (self)->panes, title, nodes);
}

static void
select_nodes (gpointer self, const char *pattern, GArray *nodes)
{
  show_nodes (self, pattern ? pattern : _ ("Selection"), nodes);
  svl_node_list_select_all (svl_browse_panes_get_matches (SVL_BROWSE_VIEW (self)->panes), pattern);
}

static void
filter_tree (gpointer self, GArray *nodes)
{
  svl_node_tree_set_filter (svl_browse_panes_get_tree (SVL_BROWSE_VIEW (self)->panes), nodes);
}

static void
redecorate (gpointer self)
{
  svl_node_tree_redecorate (svl_browse_panes_get_tree (SVL_BROWSE_VIEW (self)->panes));
}

static void
svl_browse_view_open (SvlView *view, const char *path)
{
  svl_save_opener_open (SVL_BROWSE_VIEW (view)->opener, path);
}

static void
svl_browse_view_save (SvlView *view, gboolean choose_path)
{
  svl_save_writer_save (SVL_BROWSE_VIEW (view)->writer, choose_path);
}

static void
svl_browse_view_undo (SvlView *view)
{
  svl_edits_undo (svl_view_get_session (view));
}

static void
svl_browse_view_redo (SvlView *view)
{
  svl_edits_redo (svl_view_get_session (view));
}

static gboolean
svl_browse_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (SVL_BROWSE_VIEW (widget)->panes));
}

static void
add_menu_items (SvlBrowseView *self)
{
  GMenu *menu = svl_view_get_menu (SVL_VIEW (self), SVL_MENU_PRIMARY);

  g_menu_append (menu, _ ("_Find and Replace"), "browse.replace");
  g_menu_append (menu, _ ("Review _Edits"), "browse.review");
  g_menu_append (menu, _ ("App_ly Patch…"), "browse.apply-patch");
  g_menu_append (menu, _ ("Apply the Last Patch A_gain"), "browse.apply-last-patch");
  g_menu_append (menu, _ ("_Reload"), "browse.reload");
  g_menu_append (menu, _ ("Restore a Bac_kup…"), "browse.restore-backup");
  g_menu_append (svl_view_get_menu (SVL_VIEW (self), SVL_MENU_OPEN),
                 _ ("Open Another _Member of the Zip…"), "browse.choose-member");
  g_menu_append (svl_view_get_menu (SVL_VIEW (self), SVL_MENU_OPEN),
                 _ ("Reopen in Ano_ther Format…"), "browse.reopen-as");
  g_menu_append (svl_view_get_menu (SVL_VIEW (self), SVL_MENU_OPEN),
                 _ ("_List the Saves in This Folder"), "browse.saves-beside");
}

static void
follow (SvlBrowseView *self, gpointer source, const char *signal)
{
  g_signal_connect_object (source, signal, G_CALLBACK (update_state), self, G_CONNECT_SWAPPED);
}

static void
svl_browse_view_constructed (GObject *object)
{
  static const SvlBrowseRequests requests = { warn,         reveal_selection, show_nodes,
                                              select_nodes, filter_tree,      redecorate };
  SvlBrowseView *self = SVL_BROWSE_VIEW (object);
  SvlView *view = SVL_VIEW (object);

  G_OBJECT_CLASS (svl_browse_view_parent_class)->constructed (object);

  self->session = svl_view_get_session (view);
  svl_browse_panes_set_up (self->panes, view);
  svl_path_entry_set_up (self->path_entry, view);
  svl_node_menu_set_up (self->menu, view, self->panes);
  self->opener = svl_save_opener_new (view);
  self->writer = svl_save_writer_new (view, self->opener);
  self->rebaser = svl_rebaser_new (view);
  self->jumps = svl_jumps_new (view);
  self->notices = svl_file_notices_new (view, self->writer);
  gtk_box_append (svl_view_get_notices (view), GTK_WIDGET (self->notices));

  svl_view_add_node_actions (view);
  svl_view_add_patch_actions (view);
  add_menu_items (self);
  svl_view_set_panes (view, SVL_PANES_BOTH);
  svl_requests_set_browse (self->session, &requests, self);

  g_object_bind_property (self->session, "has-save", self->path_bar, "visible",
                          G_BINDING_SYNC_CREATE);
  follow (self, self->session, "notify::document");
  follow (self, self->session, "notify::saved-document");
  follow (self, self->session, "notify::n-edits");
  follow (self, svl_typing_get (self->session), "notify::pending");
  follow (self, svl_session_get_queue (self->session), "notify::busy");
  follow (self, self->panes, "notify::folder");
}

static void
svl_browse_view_dispose (GObject *object)
{
  SvlBrowseView *self = SVL_BROWSE_VIEW (object);

  if (self->notices)
    gtk_box_remove (svl_view_get_notices (SVL_VIEW (self)),
                    GTK_WIDGET (g_steal_pointer (&self->notices)));
  g_clear_object (&self->jumps);
  g_clear_object (&self->rebaser);
  g_clear_object (&self->writer);
  g_clear_object (&self->opener);

  G_OBJECT_CLASS (svl_browse_view_parent_class)->dispose (object);
}

static void
svl_browse_view_class_init (SvlBrowseViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  SvlViewClass *view_class = SVL_VIEW_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = svl_browse_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = svl_browse_view_dispose;
  widget_class->grab_focus = svl_browse_view_grab_focus;
  view_class->open = svl_browse_view_open;
  view_class->save = svl_browse_view_save;
  view_class->undo = svl_browse_view_undo;
  view_class->redo = svl_browse_view_redo;

  g_type_ensure (SVL_TYPE_BROWSE_PANES);
  g_type_ensure (SVL_TYPE_NODE_MENU);
  g_type_ensure (SVL_TYPE_PATH_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/browse/browse-view.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlBrowseView, path_bar);
  gtk_widget_class_bind_template_child (widget_class, SvlBrowseView, path_entry);
  gtk_widget_class_bind_template_child (widget_class, SvlBrowseView, menu);
  gtk_widget_class_bind_template_child (widget_class, SvlBrowseView, bars);
  gtk_widget_class_bind_template_child (widget_class, SvlBrowseView, panes);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "browse.close-panel", NULL);
}

static void
svl_browse_view_init (SvlBrowseView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
svl_browse_view_add_bars (SvlBrowseView *self)
{
  svl_addins_add_widgets (self->session, SVL_ADDIN_BAR, self->bars, NULL);
}

gboolean
svl_browse_view_edit_cell (SvlBrowseView *self)
{
  SvlRecordTable *table = svl_browse_panes_get_table (self->panes);

  return gtk_widget_get_mapped (GTK_WIDGET (table)) && svl_record_table_edit (table);
}
