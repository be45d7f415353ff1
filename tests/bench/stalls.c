#include "bench/stalls.h"

#include "support/bench.h"

/* GLib's poll function takes no data. */
static struct {
  double since;
  double longest;
} stretch;

static int
timed_poll (GPollFD *descriptors, guint count, int timeout)
{
  int result;

  stretch.longest = MAX (stretch.longest, bench_get_thread_ms () - stretch.since);
  result = g_poll (descriptors, count, timeout);
  stretch.since = bench_get_thread_ms ();
  return result;
}

void
bench_watch_stalls (void)
{
  g_main_context_set_poll_func (NULL, timed_poll);
}

void
bench_report_stall (TestGui *gui, const char *what)
{
  test_gui_settle (gui);
  if (what)
    bench_report (what, "%.0f ms", stretch.longest);
  stretch.longest = 0;
  stretch.since = bench_get_thread_ms ();
}

void
bench_act (TestGui *gui, const char *action, const char *what)
{
  test_gui_activate (gui, action);
  bench_report_stall (gui, what);
}
