/* Runs core work on worker threads, with the status bar's progress and Cancel. */

#pragma once

#include "base/progress.h"

#define SVL_TYPE_JOBS (svl_jobs_get_type ())
G_DECLARE_FINAL_TYPE (SvlJobs, svl_jobs, SVL, JOBS, GObject)

typedef struct {
  /* On a worker, so it touches nothing but @input. Returns NULL when it sets @error. */
  gpointer (*run) (gpointer input, const SvlProgress *progress, GError **error);

  /* On the main thread, exactly once, unless the job was dropped. It takes @result, which is NULL
   * if there is an @error. After Cancel that is G_IO_ERROR_CANCELLED, even if the work got done. */
  void (*done) (gpointer owner, gpointer input, gpointer result, const GError *error);

  /* Either may be NULL. They run on the main thread. */
  GDestroyNotify free_input;
  GDestroyNotify free_result; /* For a result that nobody wants any more. */

  /* For writes: there is no Cancel, and the program does not end before the job does. */
  gboolean must_finish;
} SvlJobType;

/* Emits "changed" when a job starts or ends, and now and then while one runs. The properties
 * "working", "label", "fraction" and "can-cancel" describe the newest job that has a label. */
SvlJobs *svl_jobs_new (void);

/* Takes @input, and first drops the job of the same @type and @owner, so a stale result never
 * arrives. @type is static. @owner is a GObject, whose jobs are dropped when it is disposed.
 * @label, such as "Measuring sizes…", goes in the status bar; NULL keeps the job out of it. */
void svl_jobs_start (SvlJobs *self,
                     const SvlJobType *type,
                     gpointer owner,
                     const char *label,
                     gpointer input);

/* Cancels the job, if there is one, without calling `done`. */
void svl_jobs_drop (SvlJobs *self, const SvlJobType *type, gpointer owner);

gboolean svl_jobs_is_running (SvlJobs *self, const SvlJobType *type, gpointer owner);

/* Whether any worker is still at it, dropped ones included. */
gboolean svl_jobs_is_busy (SvlJobs *self);

/* Cancels the job that the properties describe. */
void svl_jobs_cancel (SvlJobs *self);

/* Runs @free_func on a worker, for data that is large enough to stall the window. NULL is fine. */
void svl_free_on_worker (gpointer data, GDestroyNotify free_func);
