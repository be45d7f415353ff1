#include <glib/gi18n.h>

#include "base/error.h"
#include "browse/browse-private.h"
#include "inspect/saves/backups.h"
#include "inspect/saves/seals.h"
#include "shell/edit-queue.h"
#include "shell/samples.h"
#include "widgets/backup-picker.h"
#include "widgets/changed-file.h"

#define DESTINATION_KEY "svl-destination"

typedef struct {
  SvlSaveFile *file;
  SvlDocument *document;
  char *path; /* Where to, or NULL for the file's own place. For a restore, the backup. */
  SvlWriteFlags flags;
  gboolean ignores_doubts;
  SvlSealNotes *notes;
} Write;

static void start_write (SvlBrowseView *self, const char *path, SvlWriteFlags flags);

static Write *
write_new (SvlBrowseView *self, const char *path, SvlWriteFlags flags)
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
on_conflict_answered (gpointer self, const char *answer)
{
  if (g_str_equal (answer, "overwrite"))
    start_write (self, NULL, SVL_WRITE_OVERWRITE);
  else if (g_str_equal (answer, "save-as"))
    svl_browse_view_save (self, TRUE);
  else
    svl_view_finish_save (self, FALSE);

  if (g_str_equal (answer, "reload"))
    gtk_widget_activate_action (self, "browse.reload-with-edits", NULL);
}

static void
on_doubts_answered (gpointer view, const char *answer)
{
  SvlBrowseView *self = view;
  g_autofree char *path = g_object_steal_data (view, DESTINATION_KEY);

  self->ignores_doubts = g_str_equal (answer, "save");
  if (self->ignores_doubts)
    start_write (self, path, SVL_WRITE_DEFAULT);
  else
    svl_view_finish_save (view, FALSE);
}

static void
ask_about_doubts (SvlBrowseView *self, const Write *write)
{
  const SvlAnswer answers[] = { { "save", _ ("_Save Anyway"), SVL_ANSWER_SUGGESTED }, { NULL } };
  g_autofree char *doubts = g_strjoinv (" ", write->notes->doubts);
  g_autofree char *body =
    g_strjoin ("\n\n", doubts, _ ("Whatever is written over is kept as a backup."), NULL);

  g_object_set_data_full (G_OBJECT (self), DESTINATION_KEY, g_strdup (write->path), g_free);
  svl_ask (GTK_WIDGET (self), _ ("The Game May Reject This Save"), body, NULL, answers,
           on_doubts_answered, self);
}

static void
announce (SvlBrowseView *self, SvlSaveFile *file, const Write *write)
{
  g_autofree char *name = g_filename_display_basename (svl_save_file_get_path (file));
  g_autofree char *kept = g_strjoinv (" ", write->notes->kept);

  svl_session_set_saved (self->session, file, write->document);
  if (*kept)
    /* Translators: the name of a file, and sentences on its checksums. */
    svl_session_toast (self->session, _ ("Saved “%s”. %s"), name, kept);
  else
    svl_session_toast (self->session, _ ("Saved “%s”"), name);
}

static void
on_stored (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlBrowseView *self = owner;
  Write *write = input;
  g_autoptr (SvlSaveFile) file = result;
  gboolean is_still_open = write->file == svl_session_get_file (self->session);

  if (is_still_open && g_error_matches (error, SVL_ERROR, SVL_ERROR_CHANGED_ON_DISK)) {
    svl_ask_about_changed_file (owner, svl_save_file_get_path (write->file), TRUE,
                                on_conflict_answered, self);
    return;
  }

  if (is_still_open && is_in_doubt (write)) {
    ask_about_doubts (self, write);
    return;
  }

  if (error)
    svl_session_report (self->session, _ ("Could Not Save"), error);
  else if (is_in_doubt (write))
    svl_session_toast (self->session, _ ("Not saved, because another save was opened"));
  else if (is_still_open)
    announce (self, file, write);
  svl_view_finish_save (owner, !error && !is_in_doubt (write));
}

static const SvlJobType save_job = {
  .run = store,
  .done = on_stored,
  .free_input = write_free,
  .free_result = (GDestroyNotify) svl_save_file_unref,
  .must_finish = TRUE,
};

static void
start_write (SvlBrowseView *self, const char *path, SvlWriteFlags flags)
{
  svl_jobs_start (svl_session_get_jobs (self->session), &save_job, self, _ ("Saving…"),
                  write_new (self, path, flags));
}

static void
on_destination_chosen (gpointer self, const char *path)
{
  if (path)
    start_write (self, path, SVL_WRITE_DEFAULT);
  else
    svl_view_finish_save (self, FALSE);
}

static gboolean
can_save (SvlBrowseView *self, gboolean all_made)
{
  if (!all_made) {
    svl_session_toast (self->session, _ ("Not saved, because an edit was not made"));
    svl_view_finish_save (SVL_VIEW (self), FALSE);
  }
  return all_made;
}

static void
save_in_place (gpointer self, gboolean all_made)
{
  if (can_save (self, all_made))
    start_write (self, NULL, SVL_WRITE_DEFAULT);
}

static void
save_elsewhere (gpointer self, gboolean all_made)
{
  const char *path = svl_view_get_state (self)->path;
  g_autofree char *name = g_path_get_basename (path);

  if (can_save (self, all_made))
    svl_choose (self, SVL_CHOOSE_DESTINATION, _ ("Save As"), svl_is_sample (path) ? name : path,
                on_destination_chosen, self);
}

void
svl_browse_view_save (SvlView *view, gboolean choose_path)
{
  SvlSession *session = svl_view_get_session (view);

  svl_session_flush (session);
  if (svl_session_is_typing (session)) {
    svl_session_toast (session, _ ("Not saved, because the typed value is refused"));
    svl_view_finish_save (view, FALSE);
    return;
  }

  svl_edit_queue_wait (svl_session_get_queue (session),
                       choose_path ? save_elsewhere : save_in_place, view);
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
  SvlBrowseView *self = owner;
  Write *write = input;

  if (error) {
    svl_session_report (self->session, _ ("Could Not Restore the Backup"), error);
    return;
  }

  svl_session_toast (self->session, _ ("Backup restored"));
  if (write->document == svl_session_get_document (self->session) &&
      !svl_browse_view_has_pending_edits (self))
    svl_browse_view_reload (self);
}

static const SvlJobType restore_job = {
  .run = put_back,
  .done = on_put_back,
  .free_input = write_free,
  .must_finish = TRUE,
};

static void
restore (SvlView *view, gpointer backup)
{
  SvlBrowseView *self = SVL_BROWSE_VIEW (view);

  svl_jobs_start (svl_session_get_jobs (self->session), &restore_job, self, _ ("Restoring…"),
                  write_new (self, backup, SVL_WRITE_DEFAULT));
}

static void
on_backup_picked (gpointer self, const char *backup)
{
  svl_view_confirm_discard (self, restore, g_strdup (backup), g_free);
}

static void
on_restore_backup (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_pick_backup (
    self, svl_view_get_state (self)->path, _ ("Restore a Backup"),
    _ ("Each is the file as it was until the time shown. The present version is kept too."),
    _ ("_Restore"), on_backup_picked);
}

gboolean
svl_browse_view_is_writing (SvlBrowseView *self)
{
  SvlJobs *jobs = svl_session_get_jobs (self->session);

  return svl_jobs_is_running (jobs, &save_job, self) ||
         svl_jobs_is_running (jobs, &restore_job, self);
}

static void
on_opened (SvlBrowseView *self)
{
  self->ignores_doubts = FALSE;
}

void
svl_browse_view_init_saving (SvlBrowseView *self)
{
  static const GActionEntry actions[] = { { "restore-backup", on_restore_backup } };

  svl_view_add_actions (SVL_VIEW (self), actions, G_N_ELEMENTS (actions));
  svl_session_observe (self->session, "opened", G_CALLBACK (on_opened), self);
}
