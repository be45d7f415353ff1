#include "browse/node-actions.h"

#include "browse/clipboard.h"
#include "browse/source-dialog.h"
#include "inspect/browse/selection.h"
#include "inspect/edit/changes.h"
#include "shell/bulk-edits.h"
#include "shell/edits.h"

static gboolean
is_called (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

static void
on_edit (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  SvlSession *session = svl_view_get_session (view);
  SvlEditKind kind = is_called (action, "remove")      ? SVL_EDIT_REMOVE
                     : is_called (action, "duplicate") ? SVL_EDIT_DUPLICATE
                                                       : SVL_EDIT_REVERT;

  if (svl_session_get_many (session))
    svl_bulk_edits_change_selection (session, SVL_BULK_REMOVE, NULL, NULL);
  else
    svl_edits_try (session, kind, svl_session_get_selection (session), NULL);
}

static void
on_empty (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  SvlSession *session = svl_view_get_session (view);
  const char *lists = svl_session_get_pattern (session);
  g_autofree char *pattern = lists ? g_strconcat (lists, "/*", NULL) : NULL;
  g_autoptr (GArray) selected = svl_session_list_selected (session);
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  SvlNode lead = svl_session_get_selection (session);

  for (guint i = 0; i < selected->len; i++) {
    g_autoptr (GArray) some = svl_node_list_items (svl_session_get_document (session),
                                                   g_array_index (selected, SvlNode, i));

    g_array_append_vals (items, some->data, some->len);
  }
  svl_bulk_edits_request (
    session, &(SvlBulkRequest){ { SVL_BULK_REMOVE, 0, pattern }, items, .selection = &lead }, NULL);
}

static void
edit_source (gpointer view, gboolean all_made)
{
  SvlSession *session = svl_view_get_session (view);
  SvlNode node = svl_session_get_selection (session);

  if (all_made && node != SVL_NO_NODE)
    svl_source_dialog_present (view, session, SVL_EDIT_REPLACE, node);
}

/* Source from before an edit that is waiting would take that edit back. */
static void
on_write_source (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  SvlSession *session = svl_view_get_session (view);

  svl_typing_flush (session);
  if (is_called (action, "insert"))
    svl_source_dialog_present (view, session, SVL_EDIT_APPEND, svl_session_get_selection (session));
  else
    svl_edit_queue_wait (svl_session_get_queue (session), edit_source, view);
}

static void
on_select_parents (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  SvlSession *session = svl_view_get_session (view);
  const char *pattern = svl_session_get_pattern (session);
  g_autofree char *wider = pattern ? g_strconcat (pattern, "/..", NULL) : NULL;
  g_autoptr (GArray) nodes = svl_session_list_selected (session);
  g_autoptr (GArray) parents = svl_nodes_list_parents (nodes, svl_session_get_document (session));

  if (parents->len > 1)
    svl_request_select_nodes (session, wider, parents);
  else if (parents->len == 1)
    svl_request_reveal (session, g_array_index (parents, SvlNode, 0));
}

static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_clipboard_copy (view, is_called (action, "copy-path")    ? SVL_COPY_PATH
                            : is_called (action, "copy-value") ? SVL_COPY_VALUE
                                                               : SVL_COPY_SOURCE);
}

static void
on_paste (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_clipboard_paste (view, is_called (action, "paste-into")   ? SVL_BULK_APPEND
                             : is_called (action, "paste-over") ? SVL_BULK_REWRITE
                                                                : SVL_BULK_INSERT_AFTER);
}

static void
update_actions (SvlView *view)
{
  SvlSession *session = svl_view_get_session (view);
  const SvlDocument *document = svl_session_get_document (session);
  SvlNode node = svl_session_get_selection (session);
  gboolean has_node = node != SVL_NO_NODE;
  gboolean can_edit = has_node && svl_session_is_editable (session);
  gboolean is_one = !svl_session_get_many (session);
  gboolean has_parent = has_node && node != svl_document_get_root (document);
  SvlNodeKind kind = has_node ? svl_node_get_kind (document, node) : SVL_NODE_NULL;
  gboolean takes_children = kind == SVL_NODE_ELEMENT || kind == SVL_NODE_OBJECT ||
                            kind == SVL_NODE_ARRAY;
  const struct {
    const char *name;
    gboolean enabled;
  } actions[] = {
    { "duplicate", is_one && can_edit && has_parent },
    { "edit-source", is_one && can_edit },
    { "empty", can_edit && takes_children && !svl_node_has_value (document, node) },
    { "insert", is_one && can_edit && takes_children },
    { "paste-after", can_edit && has_parent },
    { "paste-into", can_edit && takes_children },
    { "paste-over", can_edit },
    { "remove", can_edit && has_parent },
    { "revert", is_one && can_edit &&
                  svl_node_get_change (document, svl_session_get_saved_document (session), node) !=
                    SVL_CHANGE_NONE },
    { "select-parents", has_parent },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    svl_view_set_action_enabled (view, actions[i].name, actions[i].enabled);
}

void
svl_view_add_node_actions (SvlView *view)
{
  static const GActionEntry actions[] = {
    { "copy", on_copy },
    { "copy-path", on_copy },
    { "copy-value", on_copy },
    { "duplicate", on_edit },
    { "edit-source", on_write_source },
    { "empty", on_empty },
    { "insert", on_write_source },
    { "paste-after", on_paste },
    { "paste-into", on_paste },
    { "paste-over", on_paste },
    { "remove", on_edit },
    { "revert", on_edit },
    { "select-parents", on_select_parents },
  };
  SvlSession *session = svl_view_get_session (view);

  svl_view_add_actions (view, actions, G_N_ELEMENTS (actions));
  svl_view_bind_actions (view, session, "has-selection", "copy", "copy-path", "copy-value", NULL);
  svl_session_observe (session, "notify::document", G_CALLBACK (update_actions), view);
  svl_session_observe (session, "notify::saved-document", G_CALLBACK (update_actions), view);
  svl_session_observe (session, "notify::selection", G_CALLBACK (update_actions), view);
  update_actions (view);
}
