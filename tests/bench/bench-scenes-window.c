/* What each thing that a person does costs the window's thread, with 500 scenes on the map. */

#include "base/clock.h"
#include "gui/harness.h"
#include "inspect/travel/world-writer.h"
#include "support/bench.h"
#include "support/worlds.h"
#include "widgets/canvas.h"

#define N_TIMES 20

typedef void (*Deed) (GtkWidget *view, guint time);

static void
step (GtkWidget *view, guint time)
{
  gtk_widget_activate_action (view, "scenes.step-back", NULL);
}

static void
slide (GtkWidget *view, guint time)
{
  gtk_range_set_value (test_gui_find_id (view, "slider"), 9.5 + time * 0.05);
}

static void
zoom (GtkWidget *view, guint time)
{
  gtk_widget_activate_action (test_gui_find (view, SVL_TYPE_CANVAS),
                              time < N_TIMES / 2 ? "canvas.zoom-in" : "canvas.zoom-out", NULL);
}

static void
report (TestGui *gui, const char *what, Deed deed)
{
  gint64 first = svl_thread_cpu_clock (NULL);
  gint64 longest = 0;

  for (guint time = 0; time < N_TIMES; time++) {
    gint64 start = svl_thread_cpu_clock (NULL);

    deed (GTK_WIDGET (svl_window_get_view (gui->window, "scenes")), time);
    test_gui_settle (gui);
    longest = MAX (longest, svl_thread_cpu_clock (NULL) - start);
  }
  bench_report (what, "%.0f ms on average, %.0f ms at most",
                svl_ns_to_ms (svl_thread_cpu_clock (NULL) - first) / N_TIMES,
                svl_ns_to_ms (longest));
}

static void
bench_window (TestGui *gui)
{
  g_autoptr (SvlWorld) world = test_make_world (500, 1);

  svl_world_save (world, test_path ("big.world"), NULL, NULL, NULL);
  test_gui_open (gui, test_path ("big.world"));
  report (gui, "step", step);
  report (gui, "move the budget slider", slide);
  report (gui, "zoom", zoom);
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/scenes/window", bench_window);
  return test_gui_run ();
}
