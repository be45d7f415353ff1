#include "shell/edits.h"

#include <glib/gi18n.h>

#include "document/edit.h"

/* What to select once @node is gone. */
static SvlNode
find_neighbour (const SvlDocument *document, SvlNode node)
{
  SvlNode parent = svl_node_get_parent (document, node);
  SvlNode next = svl_node_get_next_sibling (document, node);
  guint32 position;

  if (next != SVL_NO_NODE || parent == SVL_NO_NODE)
    return next;

  position = svl_node_get_position (document, node);
  return position > 0 ? svl_node_get_nth_child (document, parent, position - 1) : parent;
}

/* Returns the node to select, or SVL_NO_NODE if the change is refused. */
static SvlNode
change (SvlSession *session, SvlEdit *edit, const SvlEditRequest *request, GError **error)
{
  SvlText text = svl_text (request->text ? request->text : "");
  SvlNode node = request->node;
  gboolean done = FALSE;

  switch (request->kind) {
  case SVL_EDIT_DUPLICATE:
    return svl_edit_duplicate (edit, node, error);
  case SVL_EDIT_APPEND:
    return svl_edit_append (edit, node, text, error);
  case SVL_EDIT_INSERT_AFTER:
    return svl_edit_insert_after (edit, node, text, error);
  case SVL_EDIT_SET_VALUE:
    done = svl_edit_set_value (edit, node, text, SVL_SET_KEEP_TYPE, error);
    break;
  case SVL_EDIT_FORCE_VALUE:
    done = svl_edit_set_value (edit, node, text, SVL_SET_FORCE, error);
    break;
  case SVL_EDIT_REPLACE:
    done = svl_edit_replace (edit, node, text, error);
    break;
  case SVL_EDIT_REVERT:
    done = svl_edit_revert (edit, svl_session_get_saved_document (session), node, error);
    break;
  case SVL_EDIT_REMOVE:
    done = svl_edit_remove (edit, node, error);
    node = find_neighbour (svl_session_get_document (session), node);
    break;
  }
  return done ? node : SVL_NO_NODE;
}

gboolean
svl_edits_apply (SvlSession *session, const SvlEditRequest *request, GError **error)
{
  g_autoptr (SvlEdit) edit = NULL;
  g_autoptr (SvlDocument) revision = NULL;
  SvlNode selection;

  if (!svl_save_file_check_editable (svl_session_get_file (session), error))
    return FALSE;

  edit = svl_edit_new (svl_session_get_document (session));
  selection = change (session, edit, request, error);
  if (selection == SVL_NO_NODE)
    return FALSE;

  revision = svl_edit_commit (edit);
  svl_session_select (session, selection);
  svl_session_push (session, revision);
  svl_session_select (session, selection);
  return TRUE;
}

gboolean
svl_edits_request (SvlSession *session, const SvlEditRequest *request, GError **error)
{
  GPtrArray *addins = svl_session_get_addins (session);

  if (!svl_save_file_check_editable (svl_session_get_file (session), error))
    return FALSE;

  for (guint i = 0; i < addins->len; i++) {
    SvlAddin *addin = g_ptr_array_index (addins, i);
    SvlAddinInterface *iface = SVL_ADDIN_GET_IFACE (addin);

    if (iface->intercept && iface->intercept (addin, request))
      return TRUE;
  }
  return svl_edits_apply (session, request, error);
}

void
svl_edits_try (SvlSession *session, SvlEditKind kind, SvlNode node, const char *text)
{
  SvlEditRequest request = { kind, node, text };
  g_autoptr (GError) error = NULL;

  if (!svl_edits_request (session, &request, &error))
    svl_session_report (session, _("Could Not Make the Edit"), error);
}

gboolean
svl_edits_are_allowed (SvlSession *session)
{
  SvlSaveFile *file = svl_session_get_file (session);

  return file && svl_save_file_check_editable (file, NULL);
}
