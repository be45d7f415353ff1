#pragma once

#include <saveloupe/schedule.h>
#include <saveloupe/storage.h>
#include <saveloupe/store.h>
#include <saveloupe/trace.h>

G_BEGIN_DECLS

/**
 * SvlSave:
 *
 * A save in progress. It captures one moment of the game, and a worker then encodes and writes it
 * while the game goes on. The file is replaced all at once, so a game that is killed at any point
 * still has a whole save.
 */
typedef struct _SvlSave SvlSave;

/**
 * SVL_FALLBACK_SUFFIX:
 *
 * What is added to a save's path to name the save before it. Those before that have a number too,
 * from `.previous2` on.
 */
#define SVL_FALLBACK_SUFFIX ".previous"

/**
 * SvlSaveFormat:
 * @SVL_SAVE_FORMAT_XML: Indented XML.
 * @SVL_SAVE_FORMAT_JSON: Indented JSON.
 * @SVL_SAVE_FORMAT_BINARY: The compact binary form, which loads several times faster. It has the
 *   same names and paths as the XML.
 *
 * The form of a save. The same serializers write and read each.
 */
typedef enum {
  SVL_SAVE_FORMAT_XML,
  SVL_SAVE_FORMAT_JSON,
  SVL_SAVE_FORMAT_BINARY,
} SvlSaveFormat;

/**
 * SvlJobFunc:
 * @job: what it was handed over with
 *
 * Work for a game's job system. It may block on I/O.
 */
typedef void (*SvlJobFunc) (gpointer job);

/**
 * SvlSaveOptions:
 * @format: the form of the file
 * @compress: whether to compress it: text with gzip, and the binary form with zstd
 * @no_fallback: whether to do without keeping the previous save
 * @schedule: how much of the capture a step does. Unless this is %SVL_SCHEDULE_BLOCKING, the game
 *   has to stay paused until svl_save_is_captured().
 * @budget_ms: the time that a step may take under %SVL_SCHEDULE_BUDGET
 * @trace: (nullable): where to record the save's slices, which outlives the save
 * @clock: (nullable): the clock for the budget and the trace, if not the system's
 * @clock_data: passed to @clock
 * @storage: (nullable): where to keep the save, if not in a file. It is copied.
 * @run_job: (nullable): takes the place of the save's own thread. It has `func (job)` called
 *   exactly once, on any thread and at any time, even after the save is freed. svl_save_finish()
 *   and svl_save_free() do the work themselves if that call has not begun.
 * @job_data: passed to @run_job
 * @n_fallbacks: how many earlier saves are kept, as for rotating autosaves. 0 counts as 1.
 *
 * How to save. All zeros captures in one step, writes XML, and keeps the previous save.
 */
typedef struct {
  SvlSaveFormat format;
  gboolean compress;
  gboolean no_fallback;
  SvlSchedule schedule;
  double budget_ms;
  SvlTrace *trace;
  SvlClockFunc clock;
  gpointer clock_data;

  G_GNUC_EXTENSION union {
    struct {
      const SvlStorage *storage;
      void (*run_job) (SvlJobFunc func, gpointer job, gpointer job_data);
      gpointer job_data;
      gsize n_fallbacks;

      /*< private >*/
      gpointer unused[4];
    };
    gpointer reserved[8];
  };
} SvlSaveOptions;

/**
 * svl_save_new:
 * @store: a store
 * @path: (type filename): the file to create or replace
 * @options: (nullable): how to save
 *
 * Prepares to save. The capture begins with the first step, which fails with %SVL_ERROR_BUSY if
 * @store is in the middle of loading or saving another file.
 *
 * Returns: (transfer full): the save
 */
SVL_API SvlSave *svl_save_new (SvlStore *store, const char *path, const SvlSaveOptions *options);

/**
 * svl_save_new_to_bytes:
 * @store: a store
 * @options: (nullable): how to save
 *
 * Like svl_save_new(), but the save stays in memory, for svl_save_get_bytes().
 *
 * Returns: (transfer full): the save
 */
SVL_API SvlSave *svl_save_new_to_bytes (SvlStore *store, const SvlSaveOptions *options);

/**
 * svl_save_get_bytes:
 * @save: a save from svl_save_new_to_bytes()
 *
 * Returns: (transfer none) (nullable): what a file would hold, or %NULL until the save has
 *   succeeded
 */
SVL_API GBytes *svl_save_get_bytes (const SvlSave *save);

/**
 * svl_save_get_summary:
 * @save: a save that has not been stepped
 *
 * Gives the save a summary, which svl_summary_open() reads without the rest.
 *
 * Returns: (transfer none): what takes its values, until the first step
 */
SVL_API SvlWriter *svl_save_get_summary (SvlSave *save);

/**
 * svl_save_free:
 * @save: (transfer full) (nullable): a save that is not in one of its callbacks
 *
 * Frees @save. It drops an unfinished capture, but waits for the worker.
 */
SVL_API void svl_save_free (SvlSave *save);

/**
 * svl_save_step:
 * @save: a save
 * @error: where to put the reason for %SVL_STATUS_FAILED, or %NULL
 *
 * Does one frame's share of the capture, and after that only looks whether the worker is done.
 * After a failure the file is as it was.
 *
 * Returns: how the save stands
 */
SVL_API SvlStatus svl_save_step (SvlSave *save, GError **error);

/**
 * svl_save_finish:
 * @save: a save
 * @error: where to put an error, or %NULL
 *
 * Does all that is left and waits for the worker, as when the game quits.
 *
 * Returns: whether the save is on the disk
 */
SVL_API gboolean svl_save_finish (SvlSave *save, GError **error);

/**
 * svl_save_cancel:
 * @save: a save
 *
 * Makes the save fail with %SVL_ERROR_CANCELLED, unless the worker has begun to write the file.
 */
SVL_API void svl_save_cancel (SvlSave *save);

/**
 * svl_save_is_captured:
 * @save: a save
 *
 * Returns: whether the capture is over, so that the game may change again
 */
SVL_API gboolean svl_save_is_captured (const SvlSave *save);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlSave, svl_save_free)

G_END_DECLS
