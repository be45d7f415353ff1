#include "shell/payload-pane.h"

#include <glib/gi18n.h>

#include "base/limits.h"
#include "document/path.h"
#include "inspect/browse/payload.h"
#include "inspect/projects/media/thumbnail.h"
#include "inspect/saves/backups.h"
#include "shell/edits.h"
#include "shell/requests.h"
#include "widgets/dialogs.h"

#define PICTURE_SIDE 400
#define NAME_CHARACTERS 60

struct _SvlPayloadPane {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkPicture *picture;
  GtkTextBuffer *dump;

  SvlSession *session;
};

G_DEFINE_FINAL_TYPE (SvlPayloadPane, svl_payload_pane, GTK_TYPE_BOX)

/* The selected node, with a file to put it in or take it from, or with what it looks like. */
typedef struct {
  SvlSession *session;
  SvlDocument *document;
  SvlNode node;
  char *path;

  gsize length;
  char *dump;
  GdkPixbuf *picture;
} Work;

static Work *
work_new (SvlPayloadPane *self, const char *path)
{
  Work work = { self->session, svl_document_ref (svl_session_get_document (self->session)),
                svl_session_get_selection (self->session), g_strdup (path) };

  return g_memdup2 (&work, sizeof work);
}

static void
work_free (gpointer data)
{
  Work *work = data;

  svl_document_unref (work->document);
  g_clear_object (&work->picture);
  g_free (work->path);
  g_free (work->dump);
  g_free (work);
}

static gboolean
has_payload (SvlPayloadPane *self)
{
  SvlNode node = svl_session_get_selection (self->session);

  return node != SVL_NO_NODE &&
         svl_node_has_payload (svl_session_get_document (self->session), node);
}

static gpointer
look (gpointer input, const SvlProgress *progress, GError **error)
{
  Work *work = input;
  g_autoptr (GBytes) bytes = svl_node_dup_payload (work->document, work->node);

  work->length = g_bytes_get_size (bytes);
  work->dump = svl_bytes_dup_dump (svl_text_of_bytes (bytes));
  work->picture = svl_decode_thumbnail (svl_text_of_bytes (bytes), PICTURE_SIDE);
  return work;
}

static void
show (SvlPayloadPane *self, const char *title, const char *dump, GdkPixbuf *picture)
{
  g_autoptr (GdkTexture) texture = picture ? gdk_texture_new_for_pixbuf (picture) : NULL;

  gtk_label_set_text (self->title, title);
  gtk_picture_set_paintable (self->picture, GDK_PAINTABLE (texture));
  gtk_widget_set_visible (GTK_WIDGET (self->picture), texture != NULL);
  gtk_text_buffer_set_text (self->dump, dump, -1);
}

static void
on_looked (gpointer self, gpointer input, gpointer result, const GError *error)
{
  const Work *work = input;
  g_autofree char *size = g_format_size (work->length);

  if (!error)
    show (self, size, work->dump, work->picture);
}

static void
update (SvlPayloadPane *self)
{
  static const SvlJobType job = { look, on_looked, work_free };
  SvlJobs *jobs = svl_session_get_jobs (self->session);
  gboolean is_shown = has_payload (self);

  gtk_widget_set_visible (GTK_WIDGET (self), is_shown);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "payload.replace",
                                 svl_session_is_editable (self->session));
  show (self, "", "", NULL);
  if (is_shown)
    svl_jobs_start (jobs, &job, self, NULL, work_new (self, NULL));
  else
    svl_jobs_drop (jobs, &job, self);
}

static gpointer
write_out (gpointer input, const SvlProgress *progress, GError **error)
{
  Work *work = input;
  g_autoptr (GBytes) bytes = svl_node_dup_payload (work->document, work->node);

  return svl_write_file_with_backup (work->path, svl_text_of_bytes (bytes), NULL, error) ? work
                                                                                         : NULL;
}

static void
on_written (gpointer self, gpointer input, gpointer result, const GError *error)
{
  const Work *work = input;
  g_autofree char *name = g_filename_display_basename (work->path);

  if (error)
    svl_request_report (work->session, _ ("Could Not Export"), error);
  else
    svl_request_toast (work->session, _ ("Exported “%s”"), name);
}

void
svl_payload_pane_export (SvlPayloadPane *self, const char *path)
{
  static const SvlJobType job = { write_out, on_written, work_free, .must_finish = TRUE };

  if (path && svl_save_file_is_at (svl_session_get_file (self->session), path))
    svl_request_toast (self->session, _ ("Not exported, because that file is the save itself"));
  else if (path && has_payload (self))
    svl_jobs_start (svl_session_get_jobs (self->session), &job, self, _ ("Exporting…"),
                    work_new (self, path));
}

static void
read_in (gpointer data, SvlEditResult *result, const SvlProgress *progress, GError **error)
{
  const Work *work = data;
  g_autoptr (GBytes) bytes = svl_file_read (work->path, SVL_DEFAULT_MAX_SIZE, error);
  g_autofree char *value =
    bytes ? svl_node_spell_payload (work->document, work->node, svl_text_of_bytes (bytes)) : NULL;
  g_autoptr (SvlEdit) edit = svl_edit_new (result->base);

  if (value && svl_edit_set_value (edit, work->node, svl_text (value), SVL_SET_KEEP_TYPE, error))
    result->revision = svl_edit_commit (edit);
}

void
svl_payload_pane_replace (SvlPayloadPane *self, const char *path)
{
  static const SvlEditType type = { read_in, NULL, work_free };

  if (path && has_payload (self) && svl_edits_check_allowed (self->session, NULL))
    svl_edit_queue_add (svl_session_get_queue (self->session), &type, work_new (self, path),
                        SVL_EDIT_LONG, NULL);
}

static void
on_export (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SvlPayloadPane *self = SVL_PAYLOAD_PANE (widget);
  const SvlDocument *document = svl_session_get_document (self->session);
  SvlNode node = svl_session_get_selection (self->session);
  const char *extension = svl_node_get_picture_extension (document, node);
  g_autofree char *name = svl_node_dup_display_name (document, node);
  g_autofree char *stem = svl_text_dup_preview (svl_text (name), NAME_CHARACTERS);
  g_autofree char *file =
    g_strconcat (g_strdelimit (stem, "/", '-'), ".", extension ? extension : "bin", NULL);

  svl_choose (widget, SVL_CHOOSE_DESTINATION, _ ("Export the Bytes"), file,
              (SvlChosenFunc) svl_payload_pane_export, self);
}

static void
on_replace (GtkWidget *widget, const char *action, GVariant *parameter)
{
  svl_choose (widget, SVL_CHOOSE_FILE, _ ("Replace the Bytes"), NULL,
              (SvlChosenFunc) svl_payload_pane_replace, widget);
}

static void
svl_payload_pane_class_init (SvlPayloadPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/shell/payload-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlPayloadPane, title);
  gtk_widget_class_bind_template_child (widget_class, SvlPayloadPane, picture);
  gtk_widget_class_bind_template_child (widget_class, SvlPayloadPane, dump);
  gtk_widget_class_install_action (widget_class, "payload.export", NULL, on_export);
  gtk_widget_class_install_action (widget_class, "payload.replace", NULL, on_replace);
}

static void
svl_payload_pane_init (SvlPayloadPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
svl_payload_pane_set_session (SvlPayloadPane *self, SvlSession *session)
{
  self->session = session;
  svl_session_observe (session, "notify::document", G_CALLBACK (update), self);
  svl_session_observe (session, "notify::selection", G_CALLBACK (update), self);
}
