#include "browse/review-panel.h"

#include <glib/gi18n.h>

#include "browse/change-list.h"
#include "shell/edits.h"
#include "shell/requests.h"

struct _SvlReviewPanel {
  GtkBox parent_instance;

  GtkStack *pages;
  SvlChangeList *list;
  SvlTable *table; /* In that. */

  SvlSession *session;
};

G_DEFINE_FINAL_TYPE (SvlReviewPanel, svl_review_panel, GTK_TYPE_BOX)

static void
update_actions (SvlReviewPanel *self)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "review.revert",
                                 svl_table_get_selected_row (self->table) != SVL_NO_ROW);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "review.revert-all",
                                 svl_table_get_n_rows (self->table) > 0);
}

/* Takes @changes, which are those of the session's revisions or NULL. */
static void
show_changes (SvlReviewPanel *self, GArray *changes)
{
  guint count;

  svl_change_list_set_changes (self->list, svl_session_get_saved_document (self->session),
                               svl_session_get_document (self->session), changes);
  count = svl_table_get_n_rows (self->table);
  if (count > 0 && svl_table_get_selected_row (self->table) == SVL_NO_ROW)
    svl_table_select_row (self->table, svl_table_get_row_at (self->table, 0));
  gtk_stack_set_visible_child_name (self->pages, count > 0 ? "edits" : "empty");
  update_actions (self);
}

static void
update (SvlReviewPanel *self)
{
  GArray *edits = svl_session_get_edits (self->session);

  /* Until they have been listed, the rows of the revision before stay. */
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    show_changes (self, NULL);
  else if (edits)
    show_changes (self, g_array_ref (edits));
}

/* A removed node is stood in for by what held it. */
static SvlNode
get_place (SvlReviewPanel *self, guint row)
{
  const SvlDocument *saved = svl_session_get_saved_document (self->session);
  const SvlChange *change = svl_change_list_get (self->list, row);

  if (change->kind != SVL_CHANGE_REMOVED)
    return change->node;
  return svl_document_contains (saved, change->node) ? svl_node_get_parent (saved, change->node)
                                                     : SVL_NO_NODE;
}

static void
on_row_selected (SvlReviewPanel *self, guint row)
{
  svl_session_select (self->session, get_place (self, row));
  update_actions (self);
}

static void
on_row_activated (SvlReviewPanel *self, guint row)
{
  svl_request_reveal (self->session, get_place (self, row));
}

static void
on_revert (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SvlReviewPanel *self = SVL_REVIEW_PANEL (widget);
  guint row = svl_table_get_selected_row (self->table);

  svl_edits_try (self->session, SVL_EDIT_REVERT, svl_change_list_get (self->list, row)->node, NULL);
}

static void
revert_all (gpointer data, SvlEditResult *result, const SvlProgress *progress, GError **error)
{
  result->revision = svl_document_ref (result->saved);
}

static void
on_revert_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  static const SvlEditType type = { revert_all };
  SvlReviewPanel *self = SVL_REVIEW_PANEL (widget);

  svl_edit_queue_add (svl_session_get_queue (self->session), &type, NULL, SVL_EDIT_QUICK, NULL);
}

static gboolean
svl_review_panel_grab_focus (GtkWidget *widget)
{
  SvlReviewPanel *self = SVL_REVIEW_PANEL (widget);

  return svl_table_get_n_rows (self->table) > 0
           ? gtk_widget_grab_focus (GTK_WIDGET (self->table))
           : gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD);
}

static void
svl_review_panel_class_init (SvlReviewPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = svl_review_panel_grab_focus;

  g_type_ensure (SVL_TYPE_CHANGE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/browse/review-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlReviewPanel, pages);
  gtk_widget_class_bind_template_child (widget_class, SvlReviewPanel, list);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_install_action (widget_class, "review.revert", NULL, on_revert);
  gtk_widget_class_install_action (widget_class, "review.revert-all", NULL, on_revert_all);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "review.revert", NULL);
}

static void
svl_review_panel_init (SvlReviewPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->table = svl_change_list_get_table (self->list);
  g_signal_connect_swapped (self->table, "row-selected", G_CALLBACK (on_row_selected), self);
  g_signal_connect_swapped (self->table, "row-activated", G_CALLBACK (on_row_activated), self);
}

void
svl_review_panel_set_session (SvlReviewPanel *self, SvlSession *session)
{
  self->session = session;
  svl_session_observe (session, "notify::n-edits", G_CALLBACK (update), self);
}
