#include "browse/save-writer.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "inspect/saves/backups.h"
#include "inspect/saves/seals.h"
#include "shell/edits.h"
#include "shell/samples.h"
#include "widgets/backup-picker.h"
#include "widgets/changed-file.h"

struct _SvlSaveWriter {
  GObject parent_instance;

  SvlView *view;
  SvlSession *session;
  SvlSaveOpener *opener;
  gboolean ignores_doubts; /* The person has been told that the game may reject this save. */
  char *destination;       /* Of the write that they are being told about. */
  char *backup;            /* To restore, once the edits have been asked about. */
};

G_DEFINE_FINAL_TYPE (SvlSaveWriter, svl_save_writer, G_TYPE_OBJECT)

typedef struct {
  SvlSaveFile *file;
  SvlDocument *document;
  char *path; /* Where to, or NULL for the file's own place. For a restore, the backup. */
  SvlWriteFlags flags;
  gboolean ignores_doubts;
  SvlSealNotes *notes;
} Write;

static void start_write (SvlSaveWriter *self, const char *path, SvlWriteFlags flags);

static Write *
write_new (SvlSaveWriter *self, const char *path, SvlWriteFlags flags)
{
  Write *write = g_new (Write, 1);

  *write = (Write){ svl_save_file_ref (svl_session_get_file (self->session)),
                    svl_document_ref (svl_session_get_document (self->session)), g_strdup (path),
                    flags, self->ignores_doubts };
  return write;
}

static void
write_free (gpointer data)
{
  Write *write = data;

  svl_save_file_unref (write->file);
  svl_document_unref (write->document);
  g_clear_pointer (&write->notes, svl_seal_notes_free);
  g_free (write->path);
  g_free (write);
}

static gboolean
is_in_doubt (const Write *write)
{
  return write->notes->doubts[0] && !write->ignores_doubts;
}

/* Returns the file as it is called afterwards. In doubt, nothing is written yet. */
static gpointer
store (gpointer input, const SvlProgress *progress, GError **error)
{
  Write *write = input;

  write->notes = svl_save_file_dup_seal_notes (write->file, write->document);
  if (is_in_doubt (write))
    return svl_save_file_ref (write->file);

  if (!svl_save_file_write (write->file, write->document, write->path, write->flags, NULL, error))
    return NULL;
  return write->path && !svl_save_file_is_at (write->file, write->path)
           ? svl_save_file_new_moved (write->file, write->path)
           : svl_save_file_ref (write->file);
}

static void
on_conflict_answered (gpointer owner, const char *answer)
{
  SvlSaveWriter *self = owner;

  if (g_str_equal (answer, "overwrite"))
    start_write (self, NULL, SVL_WRITE_OVERWRITE);
  else if (g_str_equal (answer, "save-as"))
    svl_save_writer_save (self, TRUE);
  else
    svl_view_finish_save (self->view, FALSE);

  if (g_str_equal (answer, "reload"))
    gtk_widget_activate_action (GTK_WIDGET (self->view), "browse.reload-with-edits", NULL);
}

static void
on_doubts_answered (gpointer owner, const char *answer)
{
  SvlSaveWriter *self = owner;
  g_autofree char *path = g_steal_pointer (&self->destination);

  self->ignores_doubts = g_str_equal (answer, "save");
  if (self->ignores_doubts)
    start_write (self, path, SVL_WRITE_DEFAULT);
  else
    svl_view_finish_save (self->view, FALSE);
}

static void
ask_about_doubts (SvlSaveWriter *self, const Write *write)
{
  const SvlAnswer answers[] = { { "save", _ ("_Save Anyway"), SVL_ANSWER_SUGGESTED }, { NULL } };
  g_autofree char *doubts = g_strjoinv (" ", write->notes->doubts);
  g_autofree char *body =
    g_strjoin ("\n\n", doubts, _ ("Whatever is written over is kept as a backup."), NULL);

  g_free (self->destination);
  self->destination = g_strdup (write->path);
  svl_ask (GTK_WIDGET (self->view), _ ("The Game May Reject This Save"), body, NULL, answers,
           on_doubts_answered, self);
}

static void
announce (SvlSaveWriter *self, SvlSaveFile *file, const Write *write)
{
  g_autofree char *name = g_filename_display_basename (svl_save_file_get_path (file));
  g_autofree char *kept = g_strjoinv (" ", write->notes->kept);

  svl_session_set_saved (self->session, file, write->document);
  if (*kept)
    /* Translators: the name of a file, and sentences on its checksums. */
    svl_request_toast (self->session, _ ("Saved “%s”. %s"), name, kept);
  else
    svl_request_toast (self->session, _ ("Saved “%s”"), name);
}

static void
on_stored (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlSaveWriter *self = owner;
  Write *write = input;
  g_autoptr (SvlSaveFile) file = result;
  gboolean is_still_open = write->file == svl_session_get_file (self->session);

  if (is_still_open && g_error_matches (error, SVL_ERROR, SVL_ERROR_CHANGED_ON_DISK)) {
    svl_ask_about_changed_file (GTK_WIDGET (self->view), svl_save_file_get_path (write->file), TRUE,
                                on_conflict_answered, self);
    return;
  }

  if (is_still_open && is_in_doubt (write)) {
    ask_about_doubts (self, write);
    return;
  }

  if (error)
    svl_request_report (self->session, _ ("Could Not Save"), error);
  else if (is_in_doubt (write))
    svl_request_toast (self->session, _ ("Not saved, because another save was opened"));
  else if (is_still_open)
    announce (self, file, write);
  svl_view_finish_save (self->view, !error && !is_in_doubt (write));
}

static const SvlJobType save_job = {
  .run = store,
  .done = on_stored,
  .free_input = write_free,
  .free_result = (GDestroyNotify) svl_save_file_unref,
  .must_finish = TRUE,
};

static void
start_write (SvlSaveWriter *self, const char *path, SvlWriteFlags flags)
{
  svl_jobs_start (svl_session_get_jobs (self->session), &save_job, self, _ ("Saving…"),
                  write_new (self, path, flags));
}

static void
on_destination_chosen (gpointer owner, const char *path)
{
  SvlSaveWriter *self = owner;

  if (path)
    start_write (self, path, SVL_WRITE_DEFAULT);
  else
    svl_view_finish_save (self->view, FALSE);
}

static gboolean
can_save (SvlSaveWriter *self, gboolean all_made)
{
  if (!all_made) {
    svl_request_toast (self->session, _ ("Not saved, because an edit was not made"));
    svl_view_finish_save (self->view, FALSE);
  }
  return all_made;
}

static void
save_in_place (gpointer owner, gboolean all_made)
{
  SvlSaveWriter *self = owner;

  if (can_save (self, all_made))
    start_write (self, NULL, SVL_WRITE_DEFAULT);
}

static void
save_elsewhere (gpointer owner, gboolean all_made)
{
  SvlSaveWriter *self = owner;
  const char *path = svl_view_get_state (self->view)->path;
  g_autofree char *name = g_path_get_basename (path);

  if (can_save (self, all_made))
    svl_choose (GTK_WIDGET (self->view), SVL_CHOOSE_DESTINATION, _ ("Save As"),
                svl_is_sample (path) ? name : path, on_destination_chosen, self);
}

void
svl_save_writer_save (SvlSaveWriter *self, gboolean choose_path)
{
  if (svl_typing_flush (self->session)) {
    svl_edit_queue_wait (svl_session_get_queue (self->session),
                         choose_path ? save_elsewhere : save_in_place, self);
  } else {
    svl_request_toast (self->session, _ ("Not saved, because the typed value is refused"));
    svl_view_finish_save (self->view, FALSE);
  }
}

static gpointer
put_back (gpointer input, const SvlProgress *progress, GError **error)
{
  Write *write = input;

  return svl_backups_restore (svl_save_file_get_path (write->file), write->path, error) ? write
                                                                                        : NULL;
}

static void
on_put_back (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlSaveWriter *self = owner;
  Write *write = input;

  if (error) {
    svl_request_report (self->session, _ ("Could Not Restore the Backup"), error);
    return;
  }

  svl_request_toast (self->session, _ ("Backup restored"));
  if (write->document == svl_session_get_document (self->session) &&
      !svl_edits_are_pending (self->session))
    svl_save_opener_reload (self->opener);
}

static const SvlJobType restore_job = {
  .run = put_back,
  .done = on_put_back,
  .free_input = write_free,
  .must_finish = TRUE,
};

static void
restore (SvlView *view, gpointer data)
{
  SvlSaveWriter *self = data;

  svl_jobs_start (svl_session_get_jobs (self->session), &restore_job, self, _ ("Restoring…"),
                  write_new (self, self->backup, SVL_WRITE_DEFAULT));
}

static void
on_backup_picked (gpointer owner, const char *backup)
{
  SvlSaveWriter *self = owner;

  g_free (self->backup);
  self->backup = g_strdup (backup);
  svl_view_confirm_discard (self->view, restore, self, NULL);
}

static void
on_restore_backup (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlSaveWriter *self = data;

  svl_pick_backup (
    GTK_WIDGET (self->view), svl_view_get_state (self->view)->path, _ ("Restore a Backup"),
    _ ("Each is the file as it was until the time shown. The present version is kept too."),
    _ ("_Restore"), on_backup_picked, self);
}

gboolean
svl_save_writer_is_writing (SvlSaveWriter *self)
{
  SvlJobs *jobs = svl_session_get_jobs (self->session);

  return svl_jobs_is_running (jobs, &save_job, self) ||
         svl_jobs_is_running (jobs, &restore_job, self);
}

static void
on_opened (SvlSaveWriter *self)
{
  self->ignores_doubts = FALSE;
}

static void
svl_save_writer_finalize (GObject *object)
{
  g_free (SVL_SAVE_WRITER (object)->destination);
  g_free (SVL_SAVE_WRITER (object)->backup);

  G_OBJECT_CLASS (svl_save_writer_parent_class)->finalize (object);
}

static void
svl_save_writer_class_init (SvlSaveWriterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_save_writer_finalize;
}

static void
svl_save_writer_init (SvlSaveWriter *self)
{
}

SvlSaveWriter *
svl_save_writer_new (SvlView *view, SvlSaveOpener *opener)
{
  static const GActionEntry actions[] = { { "restore-backup", on_restore_backup } };
  SvlSaveWriter *self = g_object_new (SVL_TYPE_SAVE_WRITER, NULL);

  self->view = view;
  self->session = svl_view_get_session (view);
  self->opener = opener;
  svl_view_add_actions_for (view, actions, G_N_ELEMENTS (actions), self);
  svl_view_bind_actions (view, self->session, "has-save", "restore-backup", NULL);
  svl_session_observe (self->session, "opened", G_CALLBACK (on_opened), self);
  return self;
}
