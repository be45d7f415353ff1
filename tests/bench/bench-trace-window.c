/* How long each action keeps the window from answering while a very long trace is open. */

#include "bench/stalls.h"
#include "support/traces.h"

#define N_EVENTS 1000000

static void
bench_window (TestGui *gui)
{
  g_autoptr (GString) small = test_make_long_trace (100);
  g_autoptr (GString) large = test_make_long_trace (N_EVENTS);
  const char *path = test_write ("large.json", large->str);

  test_gui_open (gui, test_write ("small.json", small->str));
  bench_report_stall (gui, NULL);

  test_gui_open (gui, path);
  bench_report_stall (gui, "open a million events");
  bench_act (gui, "load.zoom(100.0)", "zoom");
  bench_act (gui, "load.step", "step");
  bench_act (gui, "load.schedule(uint32 2)", "reschedule");
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  bench_watch_stalls ();
  test_gui_add ("/traces/window", bench_window);
  return test_gui_run ();
}
