#include "load/save-planner.h"

#include <glib/gi18n.h>

struct _SvlSavePlanner {
  SvlViewPart parent_instance;

  SvlMeasurePlan *plan;
  GError *error;
};

G_DEFINE_FINAL_TYPE (SvlSavePlanner, svl_save_planner, SVL_TYPE_VIEW_PART)

static guint planned_signal;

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
  SvlSavePlanner *self = owner;

  self->plan = plan;
  self->error = error ? g_error_copy (error) : NULL;
  g_signal_emit (self, planned_signal, 0);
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
svl_save_planner_forget (SvlSavePlanner *self)
{
  svl_jobs_drop (svl_view_part_get_jobs (self), &plan_job, self);
  svl_free_on_worker (g_steal_pointer (&self->plan), (GDestroyNotify) svl_measure_plan_unref);
  g_clear_error (&self->error);
}

void
svl_save_planner_start (SvlSavePlanner *self)
{
  SvlSession *session = svl_view_part_get_session (self);
  SvlSaveFile *file = svl_session_get_file (session);
  Planning *planning;

  if (!file || self->plan || self->error ||
      svl_jobs_is_running (svl_session_get_jobs (session), &plan_job, self))
    return;

  planning = g_new (Planning, 1);
  planning->file = svl_save_file_ref (file);
  planning->rules = svl_rules_ref (svl_session_get_rules (session));
  planning->was_rewritten = svl_session_get_saved_document (session) !=
                            svl_save_file_get_document (file);
  svl_jobs_start (svl_session_get_jobs (session), &plan_job, self,
                  _ ("Finding sections and references…"), planning);
}

SvlMeasurePlan *
svl_save_planner_get_plan (SvlSavePlanner *self)
{
  return self->plan;
}

const GError *
svl_save_planner_get_error (SvlSavePlanner *self)
{
  return self->error;
}

static void
svl_save_planner_finalize (GObject *object)
{
  SvlSavePlanner *self = SVL_SAVE_PLANNER (object);

  g_clear_pointer (&self->plan, svl_measure_plan_unref);
  g_clear_error (&self->error);
  G_OBJECT_CLASS (svl_save_planner_parent_class)->finalize (object);
}

static void
svl_save_planner_class_init (SvlSavePlannerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_save_planner_finalize;
  planned_signal = g_signal_new ("planned", SVL_TYPE_SAVE_PLANNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
svl_save_planner_init (SvlSavePlanner *self)
{
}

SvlSavePlanner *
svl_save_planner_new (SvlView *view)
{
  return svl_view_part_new (SVL_TYPE_SAVE_PLANNER, view);
}
