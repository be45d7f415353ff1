#include "compare/compare.h"

#include <glib/gi18n.h>

#include "compare/compare-job.h"
#include "references/tracker.h"
#include "shell/requests.h"
#include "shell/services.h"
#include "widgets/properties.h"

struct _SvlCompare {
  GObject parent_instance;

  SvlSession *session;
  SvlReferenceTracker *tracker; /* From the first comparison on. */

  SvlDocument *old;
  char *name; /* Of the old save. */
  GPtrArray *ignored;

  SvlCompareResult *result;
  guint32 current;
};

G_DEFINE_FINAL_TYPE (SvlCompare, svl_compare, G_TYPE_OBJECT)

enum {
  PROP_COMPARISON = 1,
  PROP_CURRENT,
  PROP_ACTIVE,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

gboolean
svl_compare_has_node (SvlCompare *self, SvlNode node)
{
  return self->result && node != SVL_NO_NODE &&
         svl_document_contains (svl_comparison_get_document (self->result->comparison, SVL_NEW),
                                node);
}

const SvlDifference *
svl_compare_get_difference (SvlCompare *self, guint32 position)
{
  return &svl_comparison_get_differences (self->result->comparison, NULL)[position];
}

static void
follow_selection (SvlCompare *self)
{
  SvlNode node = svl_session_get_selection (self->session);
  SvlDifferenceRange at = { 0 };

  if (svl_compare_has_node (self, node))
    at = svl_comparison_find_at (self->result->comparison, node);
  if (self->current < at.start || self->current >= at.end)
    self->current = at.start < at.end ? at.start : SVL_NO_INDEX;

  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_CURRENT]);
}

/* Takes @result, which is NULL when nothing is compared. */
static void
publish (SvlCompare *self, SvlCompareResult *result)
{
  SvlCompareResult *last = self->result;

  self->result = result;
  self->current = SVL_NO_INDEX;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_COMPARISON]);
  follow_selection (self);
  svl_free_on_worker (last, (GDestroyNotify) svl_compare_result_free);
}

static void
on_compared (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlCompare *self = owner;

  if (result) {
    publish (self, result);
  } else {
    svl_compare_stop (self);
    svl_request_report (self->session, _ ("Could Not Compare"), error);
  }
}

static const SvlJobType compare_job = {
  .run = svl_compare_job_run,
  .done = on_compared,
  .free_input = svl_compare_input_free,
  .free_result = (GDestroyNotify) svl_compare_result_free,
};

static void
compare_again (SvlCompare *self)
{
  SvlReferences *new = self->old ? svl_reference_tracker_get_references (self->tracker) : NULL;
  SvlReferences *old =
    self->result ? svl_comparison_get_references (self->result->comparison, SVL_OLD) : NULL;
  SvlCompareInput *input;

  svl_jobs_drop (svl_session_get_jobs (self->session), &compare_job, self);
  if (self->old && svl_reference_tracker_is_stopped (self->tracker))
    svl_compare_stop (self);
  if (!self->old || !svl_reference_tracker_is_current (self->tracker))
    return;

  input = g_new0 (SvlCompareInput, 1);
  input->old = svl_document_ref (self->old);
  input->references[SVL_NEW] = svl_references_ref (new);
  if (old && svl_references_get_rules (old) == svl_references_get_rules (new))
    input->references[SVL_OLD] = svl_references_ref (old);
  input->ignored = g_strdupv ((GStrv) self->ignored->pdata);
  svl_jobs_start (svl_session_get_jobs (self->session), &compare_job, self, _ ("Comparing…"),
                  input);
}

/* The new save's entities come from the analysis that the other views use. */
static void
follow_tracker (SvlCompare *self)
{
  if (!self->tracker) {
    self->tracker = svl_service_lookup (self->session, SVL_TYPE_REFERENCE_TRACKER);
    g_signal_connect_object (self->tracker, "changed", G_CALLBACK (compare_again), self,
                             G_CONNECT_SWAPPED);
  }
  if (svl_reference_tracker_is_stopped (self->tracker))
    svl_reference_tracker_start (self->tracker);
}

static void
set_old (SvlCompare *self, SvlDocument *old, const char *name)
{
  svl_free_on_worker (g_steal_pointer (&self->old), (GDestroyNotify) svl_document_unref);
  g_free (self->name);
  self->old = old ? svl_document_ref (old) : NULL;
  self->name = g_strdup (name);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ACTIVE]);
  publish (self, NULL);
  compare_again (self);
}

void
svl_compare_start (SvlCompare *self, SvlDocument *old, const char *name)
{
  follow_tracker (self);
  set_old (self, old, name);
}

void
svl_compare_stop (SvlCompare *self)
{
  g_ptr_array_set_size (self->ignored, 0);
  set_old (self, NULL, NULL);
}

void
svl_compare_ignore (SvlCompare *self, const char *pattern)
{
  if (pattern)
    g_ptr_array_add (self->ignored, g_strdup (pattern));
  else
    g_ptr_array_set_size (self->ignored, 0);
  compare_again (self);
}

/* The comparison's nodes mean nothing now, even if it is to go on. */
static void
on_opened (SvlCompare *self)
{
  svl_jobs_drop (svl_session_get_jobs (self->session), &compare_job, self);
  publish (self, NULL);
}

static void
svl_compare_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SvlCompare *self = SVL_COMPARE (object);

  if (id == PROP_COMPARISON)
    g_value_set_pointer (value, svl_compare_get_comparison (self));
  else if (id == PROP_CURRENT)
    g_value_set_uint (value, self->current);
  else
    g_value_set_boolean (value, self->old != NULL);
}

static void
svl_compare_finalize (GObject *object)
{
  SvlCompare *self = SVL_COMPARE (object);

  g_free (self->name);
  g_clear_pointer (&self->old, svl_document_unref);
  g_clear_pointer (&self->result, svl_compare_result_free);
  g_ptr_array_unref (self->ignored);

  G_OBJECT_CLASS (svl_compare_parent_class)->finalize (object);
}

static void
svl_compare_class_init (SvlCompareClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = svl_compare_get_property;
  G_OBJECT_CLASS (klass)->finalize = svl_compare_finalize;

  properties[PROP_COMPARISON] = svl_readable_pointer ("comparison");
  properties[PROP_CURRENT] = svl_readable_uint ("current");
  properties[PROP_ACTIVE] = svl_readable_boolean ("active");
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
}

static void
svl_compare_init (SvlCompare *self)
{
  self->ignored = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->current = SVL_NO_INDEX;
}

SvlCompare *
svl_compare_new (SvlSession *session)
{
  SvlCompare *self = g_object_new (SVL_TYPE_COMPARE, NULL);

  self->session = session;
  svl_session_observe (session, "opened", G_CALLBACK (on_opened), self);
  svl_session_observe (session, "notify::selection", G_CALLBACK (follow_selection), self);
  return self;
}

SvlDocument *
svl_compare_get_old (SvlCompare *self)
{
  return self->old;
}

SvlSession *
svl_compare_get_session (SvlCompare *self)
{
  return self->session;
}

const char *
svl_compare_get_name (SvlCompare *self)
{
  return self->result ? self->name : NULL;
}

SvlComparison *
svl_compare_get_comparison (SvlCompare *self)
{
  return self->result ? self->result->comparison : NULL;
}

SvlGrowth *
svl_compare_get_growth (SvlCompare *self)
{
  return self->result ? self->result->growth : NULL;
}

GArray *
svl_compare_get_places (SvlCompare *self)
{
  return self->result ? self->result->places : NULL;
}

guint32
svl_compare_count_differences (SvlCompare *self)
{
  guint32 count = 0;

  if (self->result)
    svl_comparison_get_differences (self->result->comparison, &count);
  return count;
}

guint
svl_compare_get_n_ignored (SvlCompare *self)
{
  return self->ignored->len;
}

SvlDifferenceRange
svl_compare_find_selected (SvlCompare *self)
{
  SvlNode node = svl_session_get_selection (self->session);

  return svl_compare_has_node (self, node)
           ? svl_comparison_find_within (self->result->comparison, node)
           : (SvlDifferenceRange){ 0 };
}

guint32
svl_compare_get_current (SvlCompare *self)
{
  return self->current;
}

void
svl_compare_go_to (SvlCompare *self, guint32 position)
{
  SvlNode place = svl_compare_get_difference (self, position)->place;

  if (!svl_document_contains (svl_session_get_document (self->session), place))
    return;

  self->current = position;
  svl_session_select (self->session, place);
  follow_selection (self);
}
