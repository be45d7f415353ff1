#include "browse/rebaser.h"

#include <glib/gi18n.h>

#include "browse/patch-dialog.h"
#include "browse/patching.h"
#include "inspect/paths/path-find.h"
#include "shell/edits.h"

/* Counted, since it goes on from the job to the question. */
typedef struct {
  SvlSaveFile *old_file;
  SvlDocument *old_revision;
  SvlEditRecord *edits;
  SvlRules *rules;
  char *place;

  SvlSaveFile *file;
  SvlNode selection;
  SvlSavePatch *patch;
  SvlOutcome *outcome;
} Rebase;

struct _SvlRebaser {
  GObject parent_instance;

  SvlView *view;
  SvlSession *session;
  Rebase *asking; /* The one that the dialog on screen is about. */
};

G_DEFINE_FINAL_TYPE (SvlRebaser, svl_rebaser, G_TYPE_OBJECT)

static void
clear_rebase (gpointer data)
{
  Rebase *rebase = data;

  g_clear_pointer (&rebase->outcome, svl_outcome_free);
  g_clear_pointer (&rebase->patch, svl_save_patch_free);
  g_clear_pointer (&rebase->rules, svl_rules_unref);
  svl_document_unref (rebase->old_revision);
  svl_free_on_worker (rebase->edits, (GDestroyNotify) svl_edit_record_free);
  svl_free_on_worker (rebase->old_file, (GDestroyNotify) svl_save_file_unref);
  svl_free_on_worker (rebase->file, (GDestroyNotify) svl_save_file_unref);
  g_free (rebase->place);
}

static void
release_rebase (gpointer rebase)
{
  g_rc_box_release_full (rebase, clear_rebase);
}

static gpointer
run (gpointer input, const SvlProgress *progress, GError **error)
{
  Rebase *rebase = input;
  SvlOpenOptions options = svl_save_file_get_open_options (rebase->old_file);
  SvlProgressPart part;
  SvlDocument *document;

  rebase->file = svl_save_file_open (svl_save_file_get_path (rebase->old_file), &options,
                                     svl_progress_part (&part, progress, 0, 0.6), error);
  if (!rebase->file || !svl_save_file_check_editable (rebase->file, error))
    return NULL;

  rebase->patch = svl_edit_record_make_patch (rebase->edits,
                                              svl_progress_part (&part, progress, 0.6, 0.7), error);
  if (!rebase->patch)
    return NULL;

  document = svl_save_file_get_document (rebase->file);
  svl_document_index_large_lists (document);
  rebase->selection = svl_document_find_nearest (document, rebase->place);
  rebase->outcome = svl_save_patch_apply (
    rebase->patch, document,
    &(SvlBulkOptions){ .rules = rebase->rules,
                       .is_lenient = TRUE,
                       .progress = svl_progress_part (&part, progress, 0.7, 1) },
    error);
  return rebase->outcome ? rebase : NULL;
}

static void
adopt (SvlRebaser *self, Rebase *rebase)
{
  svl_session_set_file (self->session, rebase->file, rebase->selection);
  svl_patching_adopt (self->session, g_steal_pointer (&rebase->patch),
                      g_steal_pointer (&rebase->outcome));
  svl_request_toast (self->session, _ ("Reloaded, with your edits still to be saved"));
}

static void
on_answered (gpointer owner, const char *answer)
{
  SvlRebaser *self = owner;
  Rebase *rebase = g_steal_pointer (&self->asking);

  if (g_str_equal (answer, "accept"))
    adopt (self, rebase);
  release_rebase (rebase);
}

static void
on_done (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlRebaser *self = owner;
  Rebase *rebase = input;

  if (error) {
    svl_request_report (self->session, _ ("Could Not Reload"), error);
  } else if (self->asking || rebase->old_file != svl_session_get_file (self->session)) {
    return;
  } else if (rebase->old_revision != svl_session_get_document (self->session) ||
             svl_edits_are_pending (self->session)) {
    gtk_widget_activate_action (GTK_WIDGET (self->view), "browse.reload-with-edits", NULL);
  } else if (rebase->outcome->n_problems == 0) {
    adopt (self, rebase);
  } else {
    SvlPatchPreview preview = { _ ("Some Edits No Longer Apply"), _ ("_Keep the Rest"),
                                rebase->patch, svl_save_file_get_document (rebase->file),
                                rebase->outcome };

    self->asking = g_rc_box_acquire (rebase);
    svl_patch_dialog_present (GTK_WIDGET (self->view), &preview, on_answered, self);
  }
}

static void
start (gpointer self, gboolean all_made)
{
  static const SvlJobType job = { run, on_done, release_rebase };
  SvlSession *session = SVL_REBASER (self)->session;
  SvlDocument *document = svl_session_get_document (session);
  SvlNode node = svl_session_get_selection (session);
  Rebase rebase = {
    svl_save_file_ref (svl_session_get_file (session)),
    svl_document_ref (document),
    svl_edit_record_new (session, svl_session_get_saved_document (session)),
    svl_rules_ref (svl_session_get_rules (session)),
    svl_node_dup_path (document, node != SVL_NO_NODE ? node : svl_document_get_root (document)),
  };

  svl_jobs_start (svl_session_get_jobs (session), &job, self, _ ("Reloading…"),
                  g_rc_box_dup (sizeof rebase, &rebase));
}

static void
on_reload (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlRebaser *self = data;

  if (!svl_typing_flush (self->session))
    svl_request_toast (self->session, _ ("Not reloaded, because the typed value is refused"));
  else
    svl_edit_queue_wait (svl_session_get_queue (self->session), start, self);
}

static void
svl_rebaser_finalize (GObject *object)
{
  g_clear_pointer (&SVL_REBASER (object)->asking, release_rebase);

  G_OBJECT_CLASS (svl_rebaser_parent_class)->finalize (object);
}

static void
svl_rebaser_class_init (SvlRebaserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_rebaser_finalize;
}

static void
svl_rebaser_init (SvlRebaser *self)
{
}

SvlRebaser *
svl_rebaser_new (SvlView *view)
{
  static const GActionEntry actions[] = { { "reload-with-edits", on_reload } };
  SvlRebaser *self = g_object_new (SVL_TYPE_REBASER, NULL);

  self->view = view;
  self->session = svl_view_get_session (view);
  svl_view_add_actions_for (view, actions, G_N_ELEMENTS (actions), self);
  svl_view_bind_actions (view, view, "modified", "reload-with-edits", NULL);
  return self;
}
