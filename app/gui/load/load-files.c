/* The files of the Load view: the trace that it writes, and the save that it measures. */

#include <glib/gi18n.h>

#include "base/limits.h"
#include "load/load-view-private.h"

static SvlSession *
get_session (SvlLoadView *self)
{
  return svl_view_get_session (SVL_VIEW (self));
}

static void
start (SvlLoadView *self, const SvlJobType *type, const char *label, gpointer input)
{
  svl_jobs_start (svl_session_get_jobs (get_session (self)), type, self, label, input);
}

typedef struct {
  SvlProfile *profile;
  char *path;
} Export;

static gpointer
write_trace (gpointer input, const SvlProgress *progress, GError **error)
{
  Export *export = input;

  return svl_profile_write_trace (export->profile, export->path, error) ? export : NULL;
}

static void
on_trace_written (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (((Export *) input)->path);

  if (error)
    svl_request_report (get_session (owner), _ ("Could Not Export the Trace"), error);
  else
    svl_request_toast (get_session (owner), _ ("Exported “%s”"), name);
}

static void
export_free (gpointer data)
{
  Export *export = data;

  svl_profile_unref (export->profile);
  g_free (export->path);
  g_free (export);
}

static const SvlJobType export_job = {
  .run = write_trace,
  .done = on_trace_written,
  .free_input = export_free,
  .must_finish = TRUE,
};

void
svl_load_view_export (SvlLoadView *self, const char *path)
{
  const SvlLoadState *state = svl_load_player_get_state (self->player);
  Export *export;

  if (!path || !state)
    return;

  export = g_new (Export, 1);
  *export = (Export){ svl_profile_ref (state->profile), g_strdup (path) };
  start (self, &export_job, _ ("Exporting the trace…"), export);
}

typedef struct {
  SvlSaveFile *file;
  gboolean was_rewritten;
  SvlRules *rules;
} Planning;

/* The loader reads the file, so the plan has to be of what is in it now. */
static SvlSaveFile *
get_current_file (const Planning *planning, const SvlProgress *progress, GError **error)
{
  SvlOpenOptions options = svl_save_file_get_open_options (planning->file);

  if (!planning->was_rewritten && !svl_save_file_changed_on_disk (planning->file))
    return svl_save_file_ref (planning->file);
  return svl_save_file_open (svl_save_file_get_path (planning->file), &options, progress, error);
}

static gpointer
make_plan (gpointer input, const SvlProgress *progress, GError **error)
{
  SvlProgressPart part;
  g_autoptr (SvlSaveFile) file =
    get_current_file (input, svl_progress_part (&part, progress, 0, 0.2), error);
  g_autoptr (SvlReferences) references = NULL;

  if (!file)
    return NULL;

  references = svl_references_new (svl_save_file_get_document (file), ((Planning *) input)->rules,
                                   svl_progress_part (&part, progress, 0.2, 0.7), error);
  if (!references)
    return NULL;
  return svl_measure_plan_new (file, references, svl_progress_part (&part, progress, 0.7, 1),
                               error);
}

static void
on_planned (gpointer owner, gpointer input, gpointer plan, const GError *error)
{
  SvlLoadView *self = owner;

  self->plan = plan;
  self->plan_error = error ? g_error_copy (error) : NULL;
  if (!self->shows_trace)
    svl_load_view_show (self, FALSE);
}

static void
planning_free (gpointer data)
{
  Planning *planning = data;

  svl_free_on_worker (planning->file, (GDestroyNotify) svl_save_file_unref);
  g_clear_pointer (&planning->rules, svl_rules_unref);
  g_free (planning);
}

static const SvlJobType plan_job = {
  .run = make_plan,
  .done = on_planned,
  .free_input = planning_free,
  .free_result = (GDestroyNotify) svl_measure_plan_unref,
};

void
svl_load_view_forget_plan (SvlLoadView *self)
{
  svl_jobs_drop (svl_session_get_jobs (get_session (self)), &plan_job, self);
  svl_free_on_worker (g_steal_pointer (&self->plan), (GDestroyNotify) svl_measure_plan_unref);
  g_clear_error (&self->plan_error);
}

void
svl_load_view_plan (SvlLoadView *self)
{
  SvlSession *session = get_session (self);
  SvlSaveFile *file = svl_session_get_file (session);
  Planning *planning;

  if (!file || self->plan || self->plan_error ||
      svl_jobs_is_running (svl_session_get_jobs (session), &plan_job, self))
    return;

  planning = g_new (Planning, 1);
  planning->file = svl_save_file_ref (file);
  planning->rules = svl_rules_ref (svl_session_get_rules (session));
  planning->was_rewritten = svl_session_get_saved_document (session) !=
                            svl_save_file_get_document (file);
  start (self, &plan_job, _ ("Finding sections and references…"), planning);
}
