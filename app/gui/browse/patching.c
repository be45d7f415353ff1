#include "browse/patching.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/units.h"
#include "browse/patch-dialog.h"
#include "references/tracker.h"
#include "shell/edits.h"
#include "shell/requests.h"
#include "shell/services.h"
#include "shell/settings.h"
#include "shell/typing.h"

struct _SvlEditRecord {
  SvlJournal *journal;
  SvlDocument *baseline;
  SvlDocument *current;
  SvlReferences *references;
};

static SvlReferences *
ref_references (SvlSession *session)
{
  SvlReferences *references =
    svl_reference_tracker_get_references (svl_service_lookup (session, SVL_TYPE_REFERENCE_TRACKER));

  return references ? svl_references_ref (references) : NULL;
}

SvlEditRecord *
svl_edit_record_new (SvlSession *session, SvlDocument *baseline)
{
  SvlEditRecord record = {
    svl_journal_copy (svl_edit_queue_get_journal (svl_session_get_queue (session))),
    svl_document_ref (baseline), svl_document_ref (svl_session_get_document (session)),
    ref_references (session)
  };

  return g_memdup2 (&record, sizeof record);
}

void
svl_edit_record_free (SvlEditRecord *record)
{
  svl_journal_free (record->journal);
  svl_document_unref (record->baseline);
  svl_document_unref (record->current);
  g_clear_pointer (&record->references, svl_references_unref);
  g_free (record);
}

SvlSavePatch *
svl_edit_record_make_patch (const SvlEditRecord *record,
                            const SvlProgress *progress,
                            GError **error)
{
  return svl_journal_make_patch (record->journal, record->baseline, record->current,
                                 record->references, progress, error);
}

static void
remember (const char *path)
{
  g_autoptr (GSettings) settings = svl_settings_new ();

  g_settings_set (settings, "last-patch", "^ay", path);
}

char *
svl_patching_dup_last_path (void)
{
  g_autoptr (GSettings) settings = svl_settings_new ();
  g_autofree char *path = NULL;

  g_settings_get (settings, "last-patch", "^ay", &path);
  return *path ? g_steal_pointer (&path) : NULL;
}

/* The name of the file without its extensions. */
static char *
dup_name (const char *path)
{
  char *name = g_filename_display_basename (path);

  name[1 + strcspn (name + 1, ".")] = '\0';
  return name;
}

typedef struct {
  SvlEditRecord *record;
  char *path;
  guint n_steps;
} Writing;

static void
writing_free (gpointer data)
{
  Writing *writing = data;

  svl_edit_record_free (writing->record);
  g_free (writing->path);
  g_free (writing);
}

static gpointer
write_patch (gpointer input, const SvlProgress *progress, GError **error)
{
  Writing *writing = input;
  g_autoptr (SvlSavePatch) patch = svl_edit_record_make_patch (writing->record, progress, error);
  g_autofree char *name = dup_name (writing->path);

  if (!patch)
    return NULL;

  svl_save_patch_set_name (patch, name);
  writing->n_steps = svl_save_patch_get_count (patch);
  return svl_save_patch_write (patch, writing->path, error) ? writing : NULL;
}

static void
on_written (gpointer session, gpointer input, gpointer result, const GError *error)
{
  const Writing *writing = input;

  if (error) {
    svl_request_report (session, _ ("Could Not Save the Patch"), error);
    return;
  }

  remember (writing->path);
  svl_request_toast (
    session, ngettext ("Saved a patch of %u step", "Saved a patch of %u steps", writing->n_steps),
    writing->n_steps);
}

void
svl_patching_write (SvlSession *session, const char *path)
{
  static const SvlJobType job = { write_patch, on_written, writing_free, .must_finish = TRUE };
  SvlDocument *saved = svl_session_get_saved_document (session);
  Writing writing = {
    svl_edit_record_new (session, svl_session_get_n_edits (session) > 0
                                    ? saved
                                    : svl_save_file_get_document (svl_session_get_file (session))),
    g_strdup (path),
  };

  svl_jobs_start (svl_session_get_jobs (session), &job, session, _ ("Saving the patch…"),
                  g_memdup2 (&writing, sizeof writing));
}

typedef struct {
  SvlSession *session;
  GtkWidget *parent;
  char *path;
  SvlRules *rules;
  SvlReferences *references;

  SvlSavePatch *patch;
  SvlOutcome *outcome;
  gboolean was_shown;
} Applying;

static void
applying_free (gpointer data)
{
  Applying *applying = data;

  svl_free_on_worker (applying->references, (GDestroyNotify) svl_references_unref);
  g_clear_pointer (&applying->rules, svl_rules_unref);
  g_clear_pointer (&applying->patch, svl_save_patch_free);
  g_clear_pointer (&applying->outcome, svl_outcome_free);
  g_free (applying->path);
  g_free (applying);
}

static void
take_outcome (gpointer data, SvlEditResult *result, const SvlProgress *progress, GError **error)
{
  const Applying *applying = data;
  guint count = applying->outcome->changed->len + applying->outcome->cleared->len;
  g_autofree char *number = svl_format_count (count);

  result->revision = svl_document_ref (applying->outcome->document);
  result->patch = applying->patch;
  result->outcome = applying->outcome;
  result->message = g_strdup_printf (ngettext ("%s change made", "%s changes made", count), number);
}

static void
apply (gpointer data, SvlEditResult *result, const SvlProgress *progress, GError **error)
{
  Applying *applying = data;
  SvlBulkOptions options = { applying->references, applying->rules, TRUE, progress };

  if (!applying->patch && !(applying->patch = svl_save_patch_read (applying->path, error)))
    return;

  g_clear_pointer (&applying->outcome, svl_outcome_free);
  applying->outcome = svl_save_patch_apply (applying->patch, result->base, &options, error);
  if (applying->outcome)
    take_outcome (applying, result, progress, error);
}

static void
on_answered (gpointer queue, const char *answer)
{
  if (g_str_equal (answer, "accept"))
    svl_edit_queue_ask_again (queue);
  else
    svl_edit_queue_give_up (queue);
}

static gboolean
approve (gpointer data, const SvlEditResult *result)
{
  Applying *applying = data;
  g_autofree char *name = dup_name (applying->path);
  const char *own_name = svl_save_patch_get_name (applying->patch);
  g_autofree char *title = g_strdup_printf (_ ("Apply “%s”?"), own_name ? own_name : name);
  SvlPatchPreview preview = { title,
                              applying->outcome->n_problems > 0 ? _ ("_Apply the Rest")
                                                                : _ ("_Apply"),
                              applying->patch, result->base, applying->outcome };

  if (applying->was_shown)
    return svl_addins_approve (applying->session, &(SvlEditRequest){ SVL_EDIT_OTHER }, result);

  applying->was_shown = TRUE;
  remember (applying->path);
  svl_patch_dialog_present (applying->parent, &preview, on_answered,
                            svl_session_get_queue (applying->session));
  return FALSE;
}

void
svl_patching_apply (SvlSession *session, GtkWidget *parent, const char *path)
{
  static const SvlEditType type = { apply, approve, applying_free };
  Applying applying = { session, parent };

  if (!svl_edits_check_allowed (session, NULL))
    return;

  svl_typing_flush (session);
  applying.path = g_strdup (path);
  applying.rules = svl_rules_ref (svl_session_get_rules (session));
  applying.references = ref_references (session);
  svl_edit_queue_add (svl_session_get_queue (session), &type,
                      g_memdup2 (&applying, sizeof applying), SVL_EDIT_LONG, NULL);
}

void
svl_patching_adopt (SvlSession *session, SvlSavePatch *patch, SvlOutcome *outcome)
{
  static const SvlEditType type = { take_outcome, NULL, applying_free };
  Applying applying = { .patch = patch, .outcome = outcome };

  svl_edit_queue_add (svl_session_get_queue (session), &type,
                      g_memdup2 (&applying, sizeof applying), SVL_EDIT_QUICK, NULL);
}
