#include "shell/bulk-edits.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/units.h"
#include "inspect/browse/selection.h"
#include "shell/edits.h"

/* A pattern is looked for in a save of this size within a few milliseconds. */
#define SMALL_SAVE_BYTES 5000000

typedef struct {
  SvlSession *session;
  SvlBulkEdit edit; /* Which owns its strings. */
  GArray *nodes;
  char *message;
  SvlNode selection;
  SvlReferences *references;
} Work;

static Work *
work_new (SvlSession *session, const SvlBulkRequest *request)
{
  const SvlBulkEdit *edit = &request->edit;
  Work work = {
    session,
    { edit->kind, edit->flags, g_strdup (edit->path), g_strdup (edit->text),
      g_strdup (edit->with) },
    request->nodes ? g_array_ref (request->nodes) : NULL,
    g_strdup (request->message),
    request->selection ? *request->selection : SVL_NO_NODE,
  };

  return g_memdup2 (&work, sizeof work);
}

static void
work_free (gpointer data)
{
  Work *work = data;

  svl_free_on_worker (work->references, (GDestroyNotify) svl_references_unref);
  g_clear_pointer (&work->nodes, g_array_unref);
  g_free ((char *) work->edit.path);
  g_free ((char *) work->edit.text);
  g_free ((char *) work->edit.with);
  g_free (work->message);
  g_free (work);
}

static const char *
get_news_format (SvlBulkKind kind, guint count)
{
  switch (kind) {
  case SVL_BULK_REMOVE:
    return ngettext ("%s node removed", "%s nodes removed", count);
  case SVL_BULK_APPEND:
  case SVL_BULK_PREPEND:
  case SVL_BULK_INSERT_AFTER:
    return ngettext ("%s node added", "%s nodes added", count);
  case SVL_BULK_REWRITE:
    return ngettext ("%s node replaced", "%s nodes replaced", count);
  default:
    return ngettext ("%s value changed", "%s values changed", count);
  }
}

static char *
dup_news (SvlBulkKind kind, const SvlOutcome *outcome)
{
  g_autofree char *changed = svl_format_count (outcome->changed->len);
  g_autofree char *cleared = svl_format_count (outcome->cleared->len);
  GString *news = g_string_new (get_news_format (kind, outcome->changed->len));

  g_string_replace (news, "%s", changed, 1);
  if (outcome->cleared->len > 0)
    g_string_append_printf (
      g_string_append (news, " · "),
      ngettext ("%s reference cleared", "%s references cleared", outcome->cleared->len), cleared);
  return g_string_free (news, FALSE);
}

static gboolean
check_nodes (const GArray *nodes, const SvlDocument *document, GError **error)
{
  return svl_nodes_are_all_in (nodes, document) ||
         svl_fail (error, SVL_ERROR_REFUSED, _ ("Some of the selection is no longer in the save"));
}

static void
make (gpointer data, SvlEditResult *result, const SvlProgress *progress, GError **error)
{
  Work *work = data;
  SvlBulkOptions options = { work->references, .progress = progress };
  g_autoptr (SvlOutcome) outcome = NULL;

  if (work->nodes && !check_nodes (work->nodes, result->base, error))
    return;
  outcome = svl_bulk_edit_run (&work->edit, result->base, work->nodes, &options, error);
  if (!outcome)
    return;

  if (work->nodes) {
    g_autofree char *candidate = (char *) work->edit.path;

    work->edit.path = svl_nodes_dup_pattern (work->nodes, result->base, candidate);
  }

  result->revision = svl_document_ref (outcome->document);
  result->step = &work->edit;
  result->message = work->message ? g_strdup (work->message) : dup_news (work->edit.kind, outcome);
  result->selection = work->selection;
  if (work->selection == SVL_NO_NODE && work->edit.kind == SVL_BULK_REMOVE &&
      outcome->changed->len > 0)
    result->selection = svl_nodes_find_survivor (outcome->changed, result->base, result->revision);
}

static gboolean
approve (gpointer data, const SvlEditResult *result)
{
  const Work *work = data;
  SvlEditRequest request = { work->edit.kind == SVL_BULK_REMOVE ? SVL_EDIT_REMOVE : SVL_EDIT_OTHER,
                             .nodes = work->nodes, .pattern = work->edit.path };

  return svl_addins_approve (work->session, &request, result);
}

gboolean
svl_bulk_edits_request (SvlSession *session, const SvlBulkRequest *request, GError **error)
{
  static const SvlEditType type = { make, approve, work_free };
  const GArray *nodes = request->nodes;
  gboolean is_small = svl_document_get_size (svl_session_get_document (session)) < SMALL_SAVE_BYTES;
  gboolean is_plain = nodes && nodes->len == 1 && !request->edit.path;

  if (!svl_edits_check_allowed (session, error))
    return FALSE;
  return svl_edit_queue_add (
    svl_session_get_queue (session), &type, work_new (session, request),
    nodes && (is_small || is_plain) ? svl_edits_judge_count (nodes->len) : SVL_EDIT_LONG, error);
}

gboolean
svl_bulk_edits_change_selection (SvlSession *session,
                                 SvlBulkKind kind,
                                 const char *text,
                                 GError **error)
{
  g_autoptr (GArray) nodes = svl_session_list_selected (session);
  SvlBulkRequest request = { { kind, 0, svl_session_get_pattern (session), text }, nodes };

  return svl_bulk_edits_request (session, &request, error);
}

void
svl_bulk_edits_clear_too (SvlSession *session,
                          const SvlEditRequest *removal,
                          SvlReferences *references)
{
  static const SvlEditType type = { make, NULL, work_free };
  SvlBulkRequest request = { { SVL_BULK_REMOVE, SVL_BULK_CLEAR_REFERENCES, removal->pattern },
                             removal->nodes };
  Work *work = work_new (session, &request);

  work->references = svl_references_ref (references);
  svl_edit_queue_substitute (svl_session_get_queue (session), &type, work, SVL_EDIT_LONG);
}
