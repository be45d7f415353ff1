#include "persist/pacer.h"

/* Beside pieces this quick a look at the clock is not free, so they are timed a few at once. */
#define QUICK_PIECE_NS 2000
#define QUICK_PIECES 8

#define LONGEST_BUDGET_MS 1e9

SvlPacer
svl_pacer_make (SvlSchedule schedule, double budget_ms, SvlClock clock)
{
  return (SvlPacer){
    .schedule = schedule,
    .budget_ns = budget_ms > 0 ? (gint64) (MIN (budget_ms, LONGEST_BUDGET_MS) * SVL_NS_PER_MS) : 0,
    .clock = clock,
    .piece_ns = QUICK_PIECE_NS,
  };
}

void
svl_pacer_begin_frame (SvlPacer *pacer)
{
  pacer->frame_start = pacer->slice_start = pacer->now = svl_clock_now (&pacer->clock);
}

/* Whether one more piece like the last would still fit. */
static gboolean
has_time (const SvlPacer *pacer)
{
  return pacer->schedule != SVL_SCHEDULE_BUDGET ||
         pacer->now - pacer->frame_start + pacer->piece_ns <= pacer->budget_ns;
}

gboolean
svl_pacer_end_piece (SvlPacer *pacer, SvlResult result)
{
  gint64 before = pacer->now;

  pacer->n_untimed++;
  if (result == SVL_RESULT_AGAIN &&
      (pacer->schedule != SVL_SCHEDULE_BUDGET ||
       (pacer->piece_ns < QUICK_PIECE_NS && pacer->n_untimed < QUICK_PIECES)))
    return TRUE;

  pacer->now = svl_clock_now (&pacer->clock);
  pacer->piece_ns = (pacer->now - before) / MAX (pacer->n_untimed, 1);
  pacer->n_untimed = 0;
  return result == SVL_RESULT_AGAIN && has_time (pacer);
}

gboolean
svl_pacer_begin_job (SvlPacer *pacer, gboolean is_minor)
{
  /* Nothing is known of the next job's pieces, so the first is timed by itself. */
  pacer->piece_ns = MAX (pacer->piece_ns, QUICK_PIECE_NS);
  pacer->slice_start = pacer->now;
  return has_time (pacer) && (is_minor || pacer->schedule != SVL_SCHEDULE_PER_SERIALIZER);
}
