#include "shell/jobs.h"

#include "widgets/properties.h"

#define TICK_MS 100
#define FRACTION_SCALE 1000

typedef struct {
  const SvlJobType *type;
  GObject *owner; /* NULL once the job is dropped. */
  char *label;
  GCancellable *cancellable;
  GApplication *held;
  int fraction; /* Atomic, out of FRACTION_SCALE. */

  /* The worker's until it is done. */
  gpointer input;
  gpointer result;
  GError *error;
} Job;

struct _SvlJobs {
  GObject parent_instance;

  GPtrArray *running; /* Oldest first. */
  guint tick;
};

G_DEFINE_FINAL_TYPE (SvlJobs, svl_jobs, G_TYPE_OBJECT)

enum {
  PROP_WORKING = 1,
  PROP_LABEL,
  PROP_FRACTION,
  PROP_CAN_CANCEL,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint changed_signal;

static void
announce (SvlJobs *self)
{
  for (guint id = 1; id < N_PROPS; id++)
    g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_owner_gone (gpointer data, GObject *owner)
{
  Job *job = data;

  job->owner = NULL;
  if (!job->type->must_finish)
    g_cancellable_cancel (job->cancellable);
}

static void
drop (Job *job)
{
  if (!job->owner)
    return;

  g_object_weak_unref (job->owner, on_owner_gone, job);
  on_owner_gone (job, job->owner);
}

static void
job_free (Job *job)
{
  if (job->result && job->type->free_result)
    job->type->free_result (job->result);
  if (job->input && job->type->free_input)
    job->type->free_input (job->input);
  if (job->held)
    g_application_release (job->held);

  g_clear_error (&job->error);
  g_object_unref (job->cancellable);
  g_free (job->label);
  g_free (job);
}

static void
report (double fraction, gpointer data)
{
  Job *job = data;

  g_atomic_int_set (&job->fraction, (int) (CLAMP (fraction, 0, 1) * FRACTION_SCALE));
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *unused)
{
  Job *job = data;
  SvlProgress progress = { job->cancellable, report, job };

  job->result = job->type->run (job->input, &progress, &job->error);
  g_task_return_boolean (task, TRUE);
}

static void
on_worked (GObject *source, GAsyncResult *result, gpointer data)
{
  SvlJobs *self = SVL_JOBS (source);
  Job *job = data;
  g_autoptr (GObject) owner = job->owner ? g_object_ref (job->owner) : NULL;

  g_ptr_array_remove (self->running, job);
  if (self->running->len == 0)
    g_clear_handle_id (&self->tick, g_source_remove);

  if (g_cancellable_is_cancelled (job->cancellable)) {
    g_clear_error (&job->error);
    g_cancellable_set_error_if_cancelled (job->cancellable, &job->error);
  }

  if (owner) {
    g_object_weak_unref (owner, on_owner_gone, job);
    job->type->done (owner, job->input, job->error ? NULL : g_steal_pointer (&job->result),
                     job->error);
  }

  job_free (job);
  announce (self);
}

static gboolean
on_tick (gpointer data)
{
  announce (data);
  return G_SOURCE_CONTINUE;
}

static Job *
find (SvlJobs *self, const SvlJobType *type, gpointer owner)
{
  for (guint i = 0; i < self->running->len; i++) {
    Job *job = g_ptr_array_index (self->running, i);

    if (job->type == type && job->owner == owner)
      return job;
  }
  return NULL;
}

static Job *
find_shown (SvlJobs *self)
{
  for (guint i = self->running->len; i-- > 0;) {
    Job *job = g_ptr_array_index (self->running, i);

    if (job->label && !g_cancellable_is_cancelled (job->cancellable))
      return job;
  }
  return NULL;
}

static void
svl_jobs_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  Job *job = find_shown (SVL_JOBS (object));

  if (id == PROP_WORKING)
    g_value_set_boolean (value, job != NULL);
  else if (id == PROP_LABEL)
    g_value_set_string (value, job ? job->label : "");
  else if (id == PROP_FRACTION)
    g_value_set_double (value,
                        job ? (double) g_atomic_int_get (&job->fraction) / FRACTION_SCALE : 0);
  else
    g_value_set_boolean (value, job && !job->type->must_finish);
}

static void
svl_jobs_dispose (GObject *object)
{
  SvlJobs *self = SVL_JOBS (object);

  for (guint i = 0; i < self->running->len; i++)
    drop (g_ptr_array_index (self->running, i));

  G_OBJECT_CLASS (svl_jobs_parent_class)->dispose (object);
}

static void
svl_jobs_finalize (GObject *object)
{
  g_ptr_array_unref (SVL_JOBS (object)->running);

  G_OBJECT_CLASS (svl_jobs_parent_class)->finalize (object);
}

static void
svl_jobs_class_init (SvlJobsClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = svl_jobs_get_property;
  G_OBJECT_CLASS (klass)->dispose = svl_jobs_dispose;
  G_OBJECT_CLASS (klass)->finalize = svl_jobs_finalize;

  properties[PROP_WORKING] = svl_readable_boolean ("working");
  properties[PROP_LABEL] = svl_readable_string ("label");
  properties[PROP_FRACTION] = g_param_spec_double ("fraction", NULL, NULL, 0, 1, 0, SVL_READABLE);
  properties[PROP_CAN_CANCEL] = svl_readable_boolean ("can-cancel");
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
  changed_signal = svl_plain_signal_new ("changed", SVL_TYPE_JOBS);
}

static void
svl_jobs_init (SvlJobs *self)
{
  self->running = g_ptr_array_new ();
}

SvlJobs *
svl_jobs_new (void)
{
  return g_object_new (SVL_TYPE_JOBS, NULL);
}

void
svl_jobs_start (SvlJobs *self,
                const SvlJobType *type,
                gpointer owner,
                const char *label,
                gpointer input)
{
  Job *job = g_new (Job, 1);
  g_autoptr (GTask) task = g_task_new (self, NULL, on_worked, job);

  svl_jobs_drop (self, type, owner);

  *job = (Job){ type, owner, g_strdup (label), g_cancellable_new (), .input = input };
  g_object_weak_ref (owner, on_owner_gone, job);
  if (type->must_finish && (job->held = g_application_get_default ()))
    g_application_hold (job->held);

  g_ptr_array_add (self->running, job);
  if (!self->tick)
    self->tick = g_timeout_add (TICK_MS, on_tick, self);

  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, work);
  announce (self);
}

void
svl_jobs_drop (SvlJobs *self, const SvlJobType *type, gpointer owner)
{
  Job *job = find (self, type, owner);

  if (job)
    drop (job);
}

gboolean
svl_jobs_is_running (SvlJobs *self, const SvlJobType *type, gpointer owner)
{
  return find (self, type, owner) != NULL;
}

gboolean
svl_jobs_is_busy (SvlJobs *self)
{
  return self->running->len > 0;
}

void
svl_jobs_cancel (SvlJobs *self)
{
  Job *job = find_shown (self);

  if (job && !job->type->must_finish) {
    g_cancellable_cancel (job->cancellable);
    announce (self);
  }
}

typedef struct {
  gpointer data;
  GDestroyNotify free_func;
} Garbage;

static void
free_garbage (GTask *task, gpointer source, gpointer data, GCancellable *unused)
{
  Garbage *garbage = data;

  garbage->free_func (garbage->data);
  g_task_return_boolean (task, TRUE);
}

void
svl_free_on_worker (gpointer data, GDestroyNotify free_func)
{
  g_autoptr (GTask) task = NULL;
  Garbage garbage = { data, free_func };

  if (!data)
    return;

  task = g_task_new (NULL, NULL, NULL, NULL);
  g_task_set_task_data (task, g_memdup2 (&garbage, sizeof garbage), g_free);
  g_task_run_in_thread (task, free_garbage);
}
