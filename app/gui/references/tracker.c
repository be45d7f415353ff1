#include "references/tracker.h"

#include <glib/gi18n.h>

#include "inspect/references/id-counters.h"
#include "inspect/references/kind-links.h"
#include "shell/requests.h"

/* Analysing this much takes a few milliseconds. */
#define SMALL_SAVE_BYTES 500000

struct _SvlReferenceTracker {
  GObject parent_instance;

  SvlSession *session;
  SvlSurvey *survey;
  SvlRules *unsaved_rules;
  gboolean is_stopped;
};

G_DEFINE_FINAL_TYPE (SvlReferenceTracker, svl_reference_tracker, G_TYPE_OBJECT)

typedef struct {
  SvlDocument *document;
  SvlRules *rules;
  SvlReferences *earlier;
} Order;

static Order *
order_new (SvlReferenceTracker *self)
{
  Order *order = g_new0 (Order, 1);
  SvlRules *rules = svl_session_get_rules (self->session);

  order->document = svl_document_ref (svl_session_get_document (self->session));
  order->rules = svl_rules_ref (rules);
  if (self->survey && svl_references_get_rules (self->survey->references) == rules)
    order->earlier = svl_references_ref (self->survey->references);
  return order;
}

static void
free_order (gpointer data)
{
  Order *order = data;

  svl_document_unref (order->document);
  g_clear_pointer (&order->rules, svl_rules_unref);
  g_clear_pointer (&order->earlier, svl_references_unref);
  g_free (order);
}

static void
free_survey (gpointer data)
{
  SvlSurvey *survey = data;

  for (int kind = 0; kind < SVL_N_REFERENCE_PROBLEMS; kind++)
    g_ptr_array_unref (survey->problems[kind]);
  g_array_unref (survey->kind_links);
  g_array_unref (survey->lagging_counters);
  svl_references_unref (survey->references);
  g_free (survey);
}

static gpointer
run_survey (gpointer input, const SvlProgress *progress, GError **error)
{
  const Order *order = input;
  SvlReferences *references =
    order->earlier ? svl_references_new_revised (order->earlier, order->document, progress, error)
                   : svl_references_new (order->document, order->rules, progress, error);
  SvlSurvey *survey;

  if (!references)
    return NULL;

  survey = g_new (SvlSurvey, 1);
  survey->references = references;
  survey->kind_links = svl_references_list_kind_links (references);
  survey->lagging_counters = svl_references_list_lagging_counters (references, NULL);
  for (SvlReferenceProblem kind = 0; kind < SVL_N_REFERENCE_PROBLEMS; kind++)
    survey->problems[kind] = svl_references_list_problems (references, kind);
  return survey;
}

static void
set_survey (SvlReferenceTracker *self, SvlSurvey *survey)
{
  SvlSurvey *old = self->survey;

  self->survey = survey;
  g_signal_emit_by_name (self, "changed");
  svl_request_redecorate (self->session);
  svl_free_on_worker (old, free_survey);
}

static void
on_surveyed (gpointer owner, gpointer order, gpointer survey, const GError *error)
{
  SvlReferenceTracker *self = owner;

  self->is_stopped = survey == NULL;
  set_survey (self, survey);
}

static const SvlJobType survey_job = {
  .run = run_survey,
  .done = on_surveyed,
  .free_input = free_order,
  .free_result = free_survey,
};

void
svl_reference_tracker_start (SvlReferenceTracker *self)
{
  self->is_stopped = FALSE;
  svl_jobs_start (svl_session_get_jobs (self->session), &survey_job, self,
                  _ ("Finding references…"), order_new (self));
  g_signal_emit_by_name (self, "changed");
}

gboolean
svl_reference_tracker_hurry (SvlReferenceTracker *self)
{
  if (!svl_reference_tracker_is_current (self) && !self->is_stopped &&
      svl_document_get_size (svl_session_get_document (self->session)) <= SMALL_SAVE_BYTES) {
    Order *order = order_new (self);

    svl_jobs_drop (svl_session_get_jobs (self->session), &survey_job, self);
    set_survey (self, run_survey (order, NULL, NULL));
    free_order (order);
  }
  return svl_reference_tracker_is_current (self);
}

static void
on_opened (SvlReferenceTracker *self)
{
  self->is_stopped = FALSE;
  set_survey (self, NULL);
}

static void
on_changed (SvlReferenceTracker *self)
{
  if (!self->is_stopped)
    svl_reference_tracker_start (self);
}

SvlSession *
svl_reference_tracker_get_session (SvlReferenceTracker *self)
{
  return self->session;
}

const SvlSurvey *
svl_reference_tracker_get_survey (SvlReferenceTracker *self)
{
  return self->survey;
}

SvlReferences *
svl_reference_tracker_get_references (SvlReferenceTracker *self)
{
  return self->survey ? self->survey->references : NULL;
}

gboolean
svl_reference_tracker_is_current (SvlReferenceTracker *self)
{
  const SvlReferences *references = svl_reference_tracker_get_references (self);

  return references &&
         svl_references_get_document (references) == svl_session_get_document (self->session) &&
         svl_references_get_rules (references) == svl_session_get_rules (self->session);
}

gboolean
svl_reference_tracker_is_stopped (SvlReferenceTracker *self)
{
  return self->is_stopped;
}

void
svl_reference_tracker_correct (SvlReferenceTracker *self, SvlRules *rules)
{
  g_clear_pointer (&self->unsaved_rules, svl_rules_unref);
  self->unsaved_rules = svl_rules_ref (rules);
  svl_session_set_rules (self->session, rules);
  g_signal_emit_by_name (self, "changed");
}

gboolean
svl_reference_tracker_has_corrections (SvlReferenceTracker *self)
{
  return self->unsaved_rules && self->unsaved_rules == svl_session_get_rules (self->session);
}

void
svl_reference_tracker_set_saved (SvlReferenceTracker *self)
{
  g_clear_pointer (&self->unsaved_rules, svl_rules_unref);
  g_signal_emit_by_name (self, "changed");
}

static void
svl_reference_tracker_finalize (GObject *object)
{
  SvlReferenceTracker *self = SVL_REFERENCE_TRACKER (object);

  g_clear_pointer (&self->survey, free_survey);
  g_clear_pointer (&self->unsaved_rules, svl_rules_unref);

  G_OBJECT_CLASS (svl_reference_tracker_parent_class)->finalize (object);
}

static void
svl_reference_tracker_class_init (SvlReferenceTrackerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_reference_tracker_finalize;

  g_signal_new ("changed", SVL_TYPE_REFERENCE_TRACKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
svl_reference_tracker_init (SvlReferenceTracker *self)
{
}

SvlReferenceTracker *
svl_reference_tracker_new (SvlSession *session)
{
  SvlReferenceTracker *self = g_object_new (SVL_TYPE_REFERENCE_TRACKER, NULL);

  self->session = session;
  g_signal_connect_object (session, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::document", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::rules", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
