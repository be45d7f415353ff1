/* Decides when a frame has done its share, for loads and saves alike.
 *
 * Work comes in jobs, and a job in pieces that cannot be split. What a job does within one frame is
 * a slice. */

#pragma once

#include <saveloupe/schedule.h>
#include <saveloupe/store.h>

#include "base/clock.h"

typedef struct {
  SvlSchedule schedule;
  gint64 budget_ns;
  SvlClock clock;

  gint64 frame_start;
  gint64 slice_start;
  gint64 now;      /* When the clock was last read. */
  gint64 piece_ns; /* What the last pieces took, each. */
  guint n_untimed; /* The pieces since the clock was last read. */
} SvlPacer;

SvlPacer svl_pacer_make (SvlSchedule schedule, double budget_ms, SvlClock clock);

void svl_pacer_begin_frame (SvlPacer *pacer);

/* Notes that a piece has ended with @result, and returns whether the slice goes on. If it does not,
 * it ran from `slice_start` to `now`. */
gboolean svl_pacer_end_piece (SvlPacer *pacer, SvlResult result);

/* After a job is done: returns whether the frame has room for the next, and begins its slice. A job
 * that @is_minor does not count as a serializer's turn. */
gboolean svl_pacer_begin_job (SvlPacer *pacer, gboolean is_minor);
