#include "shell/edits.h"

#include <glib/gi18n.h>

#include "inspect/browse/rewriting.h"
#include "shell/requests.h"
#include "shell/services.h"
#include "shell/typing.h"

#define MANY_NODES 500
#define MANY_SIBLINGS 100000
#define LARGE_EDIT_BYTES ((gsize) 1024 * 1024)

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

typedef struct {
  SvlSession *session;
  SvlEditRequest request;
} Work;

static void
work_free (gpointer data)
{
  Work *work = data;

  g_free ((char *) work->request.text);
  g_free (work);
}

/* Returns the node to select, or SVL_NO_NODE if the change is refused. */
static SvlNode
change (SvlEdit *edit, const SvlEditRequest *request, const SvlEditResult *result, GError **error)
{
  SvlText text = svl_text (request->text);
  SvlNode node = request->node;
  gboolean done = FALSE;

  switch (request->kind) {
  case SVL_EDIT_OTHER:
    g_return_val_if_reached (SVL_NO_NODE);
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
    done = svl_edit_rewrite (edit, result->base, node, text, error);
    break;
  case SVL_EDIT_REVERT:
    done = svl_edit_revert (edit, result->saved, node, error);
    break;
  case SVL_EDIT_REMOVE:
    done = svl_edit_remove (edit, node, error);
    node = done ? find_neighbour (result->base, node) : node;
    break;
  }
  return done ? node : SVL_NO_NODE;
}

static void
make (gpointer data, SvlEditResult *result, const SvlProgress *progress, GError **error)
{
  Work *work = data;
  g_autoptr (SvlEdit) edit = svl_edit_new (result->base);

  result->selection = change (edit, &work->request, result, error);
  if (result->selection == SVL_NO_NODE)
    return;

  result->revision = svl_edit_commit (edit);
  if (work->request.kind == SVL_EDIT_SET_VALUE || work->request.kind == SVL_EDIT_FORCE_VALUE)
    result->selection = SVL_NO_NODE;
}

static gboolean
approve (gpointer data, const SvlEditResult *result)
{
  Work *work = data;

  return svl_addins_approve (work->session, &work->request, result);
}

SvlEditLength
svl_edits_judge_count (guint count)
{
  return count > MANY_NODES ? SVL_EDIT_LONG : SVL_EDIT_QUICK;
}

static gboolean
is_slow_to_duplicate (const SvlDocument *document, SvlNode node)
{
  SvlNode parent = svl_document_contains (document, node) ? svl_node_get_parent (document, node)
                                                          : SVL_NO_NODE;

  return parent != SVL_NO_NODE && (svl_node_get_size (document, node) > LARGE_EDIT_BYTES ||
                                   svl_node_get_n_children (document, parent) > MANY_SIBLINGS);
}

SvlEditLength
svl_edits_judge_length (const SvlDocument *document, const SvlEditRequest *request)
{
  gboolean is_long = request->kind == SVL_EDIT_DUPLICATE
                       ? is_slow_to_duplicate (document, request->node)
                       : request->text && strlen (request->text) > LARGE_EDIT_BYTES;

  return is_long ? SVL_EDIT_LONG : SVL_EDIT_QUICK;
}

static gboolean
is_taken_over (SvlSession *session, const SvlEditRequest *request)
{
  SvlAddin *addin;

  for (guint i = 0; (addin = svl_service_next (session, SVL_TYPE_ADDIN, &i));)
    if (SVL_ADDIN_GET_IFACE (addin)->take_over &&
        SVL_ADDIN_GET_IFACE (addin)->take_over (addin, request))
      return TRUE;
  return FALSE;
}

gboolean
svl_edits_request (SvlSession *session, const SvlEditRequest *request, GError **error)
{
  static const SvlEditType type = { make, approve, work_free };
  Work work = { session, *request };

  if (!svl_edits_check_allowed (session, error))
    return FALSE;
  if (is_taken_over (session, request))
    return TRUE;

  work.request.text = g_strdup (request->text ? request->text : "");
  return svl_edit_queue_add (svl_session_get_queue (session), &type, g_memdup2 (&work, sizeof work),
                             svl_edits_judge_length (svl_session_get_document (session), request),
                             error);
}

void
svl_edits_try (SvlSession *session, SvlEditKind kind, SvlNode node, const char *text)
{
  svl_edits_request (session, &(SvlEditRequest){ kind, node, text }, NULL);
}

gboolean
svl_edits_check_allowed (SvlSession *session, GError **error)
{
  g_autoptr (GError) refusal = NULL;
  gboolean is_allowed =
    svl_save_file_check_editable (svl_session_get_file (session), error ? error : &refusal);

  if (refusal)
    svl_request_report (session, _ ("Could Not Make the Edit"), refusal);
  return is_allowed;
}

gboolean
svl_edits_are_pending (SvlSession *session)
{
  return svl_typing_is_pending (session) ||
         svl_edit_queue_is_busy (svl_session_get_queue (session));
}

static void
undo (gpointer session, gboolean all_made)
{
  /* Otherwise the edit that it was meant for is not there to undo. */
  if (all_made)
    svl_session_undo (session);
}

static void
redo (gpointer session, gboolean all_made)
{
  svl_session_redo (session);
}

void
svl_edits_undo (SvlSession *session)
{
  svl_edit_queue_wait (svl_session_get_queue (session), undo, session);
}

void
svl_edits_redo (SvlSession *session)
{
  svl_edit_queue_wait (svl_session_get_queue (session), redo, session);
}
