#include "base/clock.h"

#include <time.h>

static gint64
read_system_clock (clockid_t id)
{
  struct timespec now;

  clock_gettime (id, &now);
  return (gint64) now.tv_sec * 1000 * 1000 * 1000 + now.tv_nsec;
}

gint64
svl_clock_now (const SvlClock *clock)
{
  return clock->func ? clock->func (clock->data) : read_system_clock (CLOCK_MONOTONIC);
}

gint64
svl_thread_cpu_clock (gpointer unused)
{
  return read_system_clock (CLOCK_THREAD_CPUTIME_ID);
}
