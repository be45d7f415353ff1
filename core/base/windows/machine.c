/* Memory and clocks. */

#include "base/system.h"

#include <windows.h>

#define NS_PER_SECOND G_GINT64_CONSTANT (1000000000)

/* A thread's time moves in steps of 10 ms or more, and its cycles are no measure of time. */
const gboolean svl_has_cpu_clock = FALSE;

char *
svl_pages_grow (char *data, gsize length, gsize capacity, gsize new_capacity)
{
  char *grown = VirtualAlloc (NULL, new_capacity, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);

  if (grown && data) {
    memcpy (grown, data, length);
    svl_pages_release (data, capacity, 0);
  }
  return grown;
}

/* Large pages need a privilege that users do not have. */
void
svl_pages_prefer_huge (char *data, gsize capacity)
{
}

void
svl_pages_release (char *data, gsize capacity, gsize kept)
{
  if (kept > 0)
    VirtualFree (data + kept, capacity - kept, MEM_DECOMMIT);
  else
    VirtualFree (data, 0, MEM_RELEASE);
}

gint64
svl_read_monotonic_clock (void)
{
  LARGE_INTEGER ticks, per_second;

  QueryPerformanceCounter (&ticks);
  QueryPerformanceFrequency (&per_second);
  return ticks.QuadPart / per_second.QuadPart * NS_PER_SECOND +
         ticks.QuadPart % per_second.QuadPart * NS_PER_SECOND / per_second.QuadPart;
}

gint64
svl_read_cpu_clock (void)
{
  return svl_read_monotonic_clock ();
}
