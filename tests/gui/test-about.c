#include "gui/harness.h"

/* These windows bring so many types that GLib outgrows its first table of quarks, which it leaves
 * behind on purpose. Only exact stacks, which are slow, let that leak alone be suppressed. */
const char *__asan_default_options (void);

const char *
__asan_default_options (void)
{
  return "fast_unwind_on_malloc=0:malloc_context_size=8";
}

static void
test_about_and_shortcuts_open (TestGui *gui)
{
  test_gui_activate (gui, "app.about");
  gtk_window_destroy (test_gui_get_dialog (gui));
  test_gui_activate (gui, "app.shortcuts");
  test_gui_wait_until (test_gui_shows (test_gui_get_dialog (gui), "Open a file"));
  gtk_window_destroy (test_gui_get_dialog (gui));
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/about/about-and-shortcuts-open", test_about_and_shortcuts_open);
  return test_gui_run ();
}
