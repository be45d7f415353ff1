#include "load/trace-watch.h"

#include <glib/gi18n.h>

#include "inspect/profile/follower.h"
#include "inspect/profile/loads.h"
#include "shell/requests.h"
#include "shell/services.h"

#define POLL_EVERY_MS 100

struct _SvlTraceWatch {
  GObject parent_instance;

  SvlSession *session; /* Outlives it. */
  SvlOpenedTrace *opened;
  char *name;
  gboolean follows;
  gboolean was_stopped; /* The person ended the following, so a cut-off end is no damage. */
  guint timer;
  SvlFileStamp stamp; /* Of the file when it was last polled or read. */

  SvlFollower *follower; /* From the file's first change on. */
  GPtrArray *loads;      /* This and the next are NULL unless it is live. */
  SvlProfile *samples;
  SvlProfile *current;
};

G_DEFINE_FINAL_TYPE (SvlTraceWatch, svl_trace_watch, G_TYPE_OBJECT)

static const SvlJobType poll_job;
static const SvlJobType read_job;

static GPtrArray *
new_loads (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) svl_profile_unref);
}

gpointer
svl_opened_trace_read (gpointer path, const SvlProgress *progress, GError **error)
{
  SvlOpenedTrace trace = { NULL };

  svl_file_stamp_read (path, &trace.stamp);
  trace.file = svl_trace_file_open (path, NULL, progress, error);
  if (!trace.file)
    return NULL;

  trace.path = g_strdup (path);
  trace.loads = svl_profile_get_n_loads (trace.file->profile) > 1
                  ? svl_profile_split_loads (trace.file->profile)
                  : new_loads ();
  return g_memdup2 (&trace, sizeof trace);
}

void
svl_opened_trace_free (SvlOpenedTrace *trace)
{
  svl_free_on_worker (trace->file, (GDestroyNotify) svl_trace_file_free);
  svl_free_on_worker (trace->loads, (GDestroyNotify) g_ptr_array_unref);
  g_free (trace->path);
  g_free (trace);
}

static SvlJobs *
get_jobs (SvlTraceWatch *self)
{
  return svl_session_get_jobs (self->session);
}

static void
forget_news (SvlTraceWatch *self)
{
  g_clear_pointer (&self->loads, g_ptr_array_unref);
  g_clear_pointer (&self->samples, svl_profile_unref);
  g_clear_pointer (&self->current, svl_profile_unref);
}

static void
stop_polling (SvlTraceWatch *self)
{
  svl_jobs_drop (get_jobs (self), &poll_job, self);
  g_clear_pointer (&self->follower, svl_follower_unref);
}

static void
take_news (SvlTraceWatch *self, SvlTraceNews *news)
{
  gboolean starts = news->starts_over || !self->loads;

  if (starts) {
    forget_news (self);
    self->loads = new_loads ();
    self->samples = svl_profile_new (SVL_SOURCE_MEASURED_IN_GAME);
  } else if (!news->has_grown) {
    return;
  }

  for (guint i = 0; i < news->ended->len; i++)
    g_ptr_array_add (self->loads, svl_profile_ref (news->ended->pdata[i]));
  svl_profile_add_samples (self->samples, news->samples);
  g_clear_pointer (&self->current, svl_profile_unref);
  self->current = g_steal_pointer (&news->current);
  g_signal_emit_by_name (self, "changed", starts ? SVL_TRACE_STARTED : SVL_TRACE_GREW);
}

static gpointer
poll_file (gpointer follower, const SvlProgress *progress, GError **error)
{
  return svl_follower_poll (follower, progress, error);
}

/* What cannot be followed is read whole, which says what is wrong with it if anything is. */
static void
on_polled (gpointer owner, gpointer follower, gpointer result, const GError *error)
{
  SvlTraceWatch *self = owner;
  g_autoptr (SvlTraceNews) news = result;

  if (news && (self->loads || !news->is_complete))
    take_news (self, news);
  if ((!news || news->is_complete) && !svl_jobs_is_running (get_jobs (self), &read_job, self))
    svl_trace_watch_open (self, self->opened->path);
}

static const SvlJobType poll_job = { poll_file, on_polled, (GDestroyNotify) svl_follower_unref,
                                     (GDestroyNotify) svl_trace_news_free };

/* A file monitor would hold changes back for most of a second, and misses those on a share. */
static gboolean
on_timeout (gpointer data)
{
  SvlTraceWatch *self = data;
  SvlFileStamp stamp;

  if (!self->follows || svl_jobs_is_running (get_jobs (self), &poll_job, self) ||
      svl_jobs_is_running (get_jobs (self), &read_job, self) ||
      !svl_file_stamp_read (self->opened->path, &stamp) ||
      svl_file_stamp_equal (&stamp, &self->stamp))
    return G_SOURCE_CONTINUE;

  self->stamp = stamp;
  if (!self->follower)
    self->follower = svl_follower_new (self->opened->path);
  svl_jobs_start (get_jobs (self), &poll_job, self, NULL, svl_follower_ref (self->follower));
  return G_SOURCE_CONTINUE;
}

/* Takes @opened, which may be NULL. */
static void
set_opened (SvlTraceWatch *self, SvlOpenedTrace *opened)
{
  gboolean ends = self->loads && opened && g_str_equal (opened->path, self->opened->path);

  stop_polling (self);
  forget_news (self);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->opened, svl_opened_trace_free);
  g_clear_pointer (&self->name, g_free);

  self->opened = opened;
  if (opened) {
    self->name = g_filename_display_basename (opened->path);
    self->stamp = opened->stamp;
    if (g_file_test (opened->path, G_FILE_TEST_IS_REGULAR))
      self->timer = g_timeout_add (POLL_EVERY_MS, on_timeout, self);
    if (ends && self->was_stopped)
      g_clear_pointer (&opened->file->damage, g_free);
  }
  self->was_stopped = FALSE;
  g_signal_emit_by_name (self, "changed", ends ? SVL_TRACE_ENDED : SVL_TRACE_OPENED);
}

static void
on_read (gpointer owner, gpointer path, gpointer opened, const GError *error)
{
  SvlTraceWatch *self = owner;

  if (opened) {
    set_opened (self, opened);
    return;
  }

  /* A game that goes on writing a broken trace would bring the same message again and again. */
  if (g_strcmp0 (path, svl_trace_watch_get_path (self)) == 0)
    set_opened (self, NULL);
  svl_request_report (self->session, _ ("Could Not Open the Trace"), error);
}

static const SvlJobType read_job = { svl_opened_trace_read, on_read, g_free,
                                     (GDestroyNotify) svl_opened_trace_free };

static void
svl_trace_watch_dispose (GObject *object)
{
  SvlTraceWatch *self = SVL_TRACE_WATCH (object);

  forget_news (self);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->follower, svl_follower_unref);
  g_clear_pointer (&self->opened, svl_opened_trace_free);
  g_clear_pointer (&self->name, g_free);

  G_OBJECT_CLASS (svl_trace_watch_parent_class)->dispose (object);
}

static void
svl_trace_watch_class_init (SvlTraceWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = svl_trace_watch_dispose;

  g_signal_new ("changed", SVL_TYPE_TRACE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
svl_trace_watch_init (SvlTraceWatch *self)
{
  self->follows = TRUE;
}

SvlTraceWatch *
svl_trace_watch_get (SvlSession *session)
{
  if (!svl_service_lookup (session, SVL_TYPE_TRACE_WATCH)) {
    g_autoptr (SvlTraceWatch) self = g_object_new (SVL_TYPE_TRACE_WATCH, NULL);

    self->session = session;
    svl_service_attach (session, self);
  }
  return svl_service_lookup (session, SVL_TYPE_TRACE_WATCH);
}

void
svl_trace_watch_open (SvlTraceWatch *self, const char *path)
{
  svl_jobs_start (get_jobs (self), &read_job, self, _ ("Reading the trace…"), g_strdup (path));
}

void
svl_trace_watch_close (SvlTraceWatch *self)
{
  svl_jobs_drop (get_jobs (self), &read_job, self);
  set_opened (self, NULL);
}

void
svl_trace_watch_set_follows (SvlTraceWatch *self, gboolean follows)
{
  self->follows = follows;
  self->was_stopped = !follows && svl_trace_watch_is_live (self);
  if (self->was_stopped)
    svl_trace_watch_open (self, self->opened->path);
}

gboolean
svl_trace_watch_is_live (SvlTraceWatch *self)
{
  return self->loads != NULL;
}

const char *
svl_trace_watch_get_path (SvlTraceWatch *self)
{
  return self->opened ? self->opened->path : NULL;
}

const char *
svl_trace_watch_get_name (SvlTraceWatch *self)
{
  return self->name;
}

const SvlTraceFile *
svl_trace_watch_get_file (SvlTraceWatch *self)
{
  return self->opened ? self->opened->file : NULL;
}

const GPtrArray *
svl_trace_watch_get_loads (SvlTraceWatch *self)
{
  return self->loads || !self->opened ? self->loads : self->opened->loads;
}

const SvlProfile *
svl_trace_watch_get_samples (SvlTraceWatch *self)
{
  return self->samples || !self->opened ? self->samples : self->opened->file->profile;
}

SvlProfile *
svl_trace_watch_get_current (SvlTraceWatch *self)
{
  return self->current;
}
