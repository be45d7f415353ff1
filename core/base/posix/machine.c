/* Memory and clocks. */

#include "base/system.h"

#include <sys/mman.h>
#include <time.h>

const gboolean svl_has_cpu_clock = TRUE;

char *
svl_pages_grow (char *data, gsize length, gsize capacity, gsize new_capacity)
{
  char *grown =
    data ? mremap (data, capacity, new_capacity, MREMAP_MAYMOVE)
         : mmap (NULL, new_capacity, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

  return grown == MAP_FAILED ? NULL : grown;
}

void
svl_pages_prefer_huge (char *data, gsize capacity)
{
  madvise (data, capacity, MADV_HUGEPAGE);
}

void
svl_pages_release (char *data, gsize capacity, gsize kept)
{
  munmap (data + kept, capacity - kept);
}

static gint64
read_clock (clockid_t id)
{
  struct timespec now;

  clock_gettime (id, &now);
  return (gint64) now.tv_sec * 1000 * 1000 * 1000 + now.tv_nsec;
}

gint64
svl_read_monotonic_clock (void)
{
  return read_clock (CLOCK_MONOTONIC);
}

gint64
svl_read_cpu_clock (void)
{
  return read_clock (CLOCK_THREAD_CPUTIME_ID);
}
