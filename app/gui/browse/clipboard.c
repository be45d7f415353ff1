#include "browse/clipboard.h"

#include <glib/gi18n.h>

#include "document/path.h"
#include "inspect/source/source.h"
#include "shell/bulk-edits.h"
#include "shell/edits.h"

#define CLIPBOARD_TYPE "text/plain;charset=utf-8"

typedef struct {
  SvlDocument *document;
  GArray *nodes;
  SvlCopyKind kind;
} Copy;

static void
copy_free (gpointer data)
{
  Copy *copy = data;

  svl_document_unref (copy->document);
  g_array_unref (copy->nodes);
  g_free (copy);
}

static gpointer
extract (gpointer input, const SvlProgress *progress, GError **error)
{
  Copy *copy = input;
  g_autoptr (GString) scratch = g_string_new (NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < copy->nodes->len; i++) {
    SvlNode node = g_array_index (copy->nodes, SvlNode, i);

    g_string_append (text, i > 0 ? "\n" : "");
    if (copy->kind == SVL_COPY_PATH)
      svl_node_append_path (copy->document, node, text);
    else if (copy->kind == SVL_COPY_SOURCE)
      svl_node_append_source (copy->document, node, G_MAXSIZE, text);
    else if (svl_node_has_value (copy->document, node))
      svl_append_text (text, svl_node_get_value (copy->document, node, scratch));
    else
      svl_node_append_value_source (copy->document, node, G_MAXSIZE, text);
  }
  return g_string_free_to_bytes (text);
}

static void
on_extracted (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlSession *session = svl_view_get_session (owner);
  Copy *copy = input;
  guint count = copy->nodes->len;
  g_autoptr (GBytes) text = result;
  g_autoptr (GdkContentProvider) content =
    gdk_content_provider_new_for_bytes (CLIPBOARD_TYPE, text);

  gdk_clipboard_set_content (gtk_widget_get_clipboard (owner), content);
  svl_request_toast (
    session,
    copy->kind == SVL_COPY_PATH    ? ngettext ("%u path copied", "%u paths copied", count)
    : copy->kind == SVL_COPY_VALUE ? ngettext ("%u value copied", "%u values copied", count)
                                   : ngettext ("%u node copied", "%u nodes copied", count),
    count);
}

static const SvlJobType copy_job = {
  .run = extract,
  .done = on_extracted,
  .free_input = copy_free,
  .free_result = (GDestroyNotify) g_bytes_unref,
};

void
svl_clipboard_copy (SvlView *view, SvlCopyKind kind)
{
  SvlSession *session = svl_view_get_session (view);
  Copy copy = { svl_document_ref (svl_session_get_document (session)),
                svl_session_list_selected (session), kind };

  svl_jobs_start (svl_session_get_jobs (session), &copy_job, view, NULL,
                  g_memdup2 (&copy, sizeof copy));
}

typedef struct {
  GWeakRef view;
  SvlSaveFile *file;
  SvlBulkKind kind;
  GArray *nodes;
  char *pattern;
} Paste;

static void
paste_free (Paste *paste)
{
  g_weak_ref_clear (&paste->view);
  svl_save_file_unref (paste->file);
  g_array_unref (paste->nodes);
  g_free (paste->pattern);
  g_free (paste);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Paste, paste_free)

/* Over a value goes a whole node, or failing that the text as its value. */
static gboolean
is_only_a_value (SvlDocument *document, SvlNode node, const char *text)
{
  g_autoptr (SvlEdit) trial = svl_edit_new (document);

  return svl_document_contains (document, node) && svl_node_has_value (document, node) &&
         !svl_edit_replace (trial, node, svl_text (text), NULL);
}

static void
paste_text (SvlSession *session, const Paste *paste, const char *text)
{
  SvlBulkRequest request = { { paste->kind, 0, paste->pattern, text }, paste->nodes };
  SvlNode first = g_array_index (paste->nodes, SvlNode, 0);

  if (paste->kind == SVL_BULK_REWRITE &&
      is_only_a_value (svl_session_get_document (session), first, text))
    request.edit.kind = SVL_BULK_SET;

  if (paste->nodes->len == 1 && paste->kind != SVL_BULK_REWRITE)
    svl_edits_try (session,
                   paste->kind == SVL_BULK_APPEND ? SVL_EDIT_APPEND : SVL_EDIT_INSERT_AFTER, first,
                   text);
  else
    svl_bulk_edits_request (session, &request, NULL);
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (Paste) paste = data;
  g_autoptr (SvlView) view = g_weak_ref_get (&paste->view);
  SvlSession *session = view ? svl_view_get_session (view) : NULL;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (!view)
    return;

  if (paste->file != svl_session_get_file (session))
    svl_request_toast (session, _ ("The edit was not made"));
  else if (text && *text)
    paste_text (session, paste, text);
  else
    svl_request_toast (session, _ ("The clipboard holds no text"));
}

void
svl_clipboard_paste (SvlView *view, SvlBulkKind kind)
{
  SvlSession *session = svl_view_get_session (view);
  Paste *paste = g_new (Paste, 1);

  g_weak_ref_init (&paste->view, view);
  paste->file = svl_save_file_ref (svl_session_get_file (session));
  paste->kind = kind;
  paste->nodes = svl_session_list_selected (session);
  paste->pattern = g_strdup (svl_session_get_pattern (session));
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (view)), NULL,
                                 on_clipboard_read, paste);
}
