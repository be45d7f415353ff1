/* How long the window is kept from answering: the CPU time of the main thread's longest stretch
 * between two waits for events, drawing included. */

#pragma once

#include "gui/harness.h"

/* Call it once, after test_gui_init(). */
void bench_watch_stalls (void);

/* Settles, and reports on all that has happened since the last call, unless @what is NULL. */
void bench_report_stall (TestGui *gui, const char *what);

/* Activates @action, and reports on that. */
void bench_act (TestGui *gui, const char *action, const char *what);
