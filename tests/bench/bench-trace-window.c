/* How long the window's thread is kept from its events while a very long trace is used. */

#include "base/clock.h"
#include "gui/harness.h"
#include "support/bench.h"
#include "support/traces.h"

#define N_EVENTS 1000000
#define FRAMES_TO_WAIT_US G_USEC_PER_SEC

/* Runs the main loop until the work is done and drawn, and reports its longest turn. */
static void
report_longest_turn (TestGui *gui, const char *what)
{
  gint64 busy_at = g_get_monotonic_time ();
  gint64 longest = 0;

  while (g_get_monotonic_time () - busy_at < FRAMES_TO_WAIT_US) {
    gint64 start = svl_thread_cpu_clock (NULL);

    g_main_context_iteration (NULL, FALSE);
    if (svl_jobs_is_busy (svl_session_get_jobs (gui->session)))
      busy_at = g_get_monotonic_time ();
    longest = MAX (longest, svl_thread_cpu_clock (NULL) - start);
    g_usleep (1000);
  }
  bench_report (what, "longest turn %.0f ms", svl_ns_to_ms (longest));
}

static void
bench_window (TestGui *gui)
{
  g_autoptr (GString) small = test_make_long_trace (100);
  g_autoptr (GString) large = test_make_long_trace (N_EVENTS);
  GtkWidget *window = GTK_WIDGET (gui->window);

  test_gui_open (gui, test_write ("small.json", small->str));
  svl_request_open (gui->session, test_write ("large.json", large->str));
  report_longest_turn (gui, "open a million events");

  gtk_widget_activate_action (window, "load.zoom", "d", 100.0);
  report_longest_turn (gui, "zoom");
  gtk_widget_activate_action (window, "load.step", NULL);
  report_longest_turn (gui, "step");
  gtk_widget_activate_action (window, "load.schedule", "u", 2);
  report_longest_turn (gui, "reschedule");
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/traces/window", bench_window);
  return test_gui_run ();
}
