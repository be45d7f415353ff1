#pragma once

#include <gio/gio.h>

/* What one step of resumable work ends with. */
typedef enum {
  SVL_STEP_FAILED,
  SVL_STEP_MORE,
  SVL_STEP_DONE,
} SvlStep;

/* How long work reports and is cancelled. Any member may be NULL, and so may the whole. @report
 * runs on the working thread, and may be called very often. */
typedef struct {
  GCancellable *cancellable;
  void (*report) (double fraction, gpointer data);
  gpointer data;
} SvlProgress;

/* Reports @fraction, from 0 to 1. Fails with G_IO_ERROR_CANCELLED once the work is cancelled. */
gboolean svl_progress_update (const SvlProgress *progress, double fraction, GError **error);

/* One part of a longer job, which maps its own 0 to 1 onto a range of the whole. */
typedef struct {
  SvlProgress progress;
  const SvlProgress *whole;
  double from;
  double to;
} SvlProgressPart;

/* Returns the progress to hand to the part, which lives as long as @part. */
const SvlProgress *svl_progress_part (SvlProgressPart *part,
                                      const SvlProgress *whole,
                                      double from,
                                      double to);
