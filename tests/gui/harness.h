/* Drives the real window in the test's own process, on a virtual display. */

#pragma once

#include "shell/window.h"
#include "support/scratch.h"

/* A window that is on screen, and empty at the start of each test. */
typedef struct {
  SvlWindow *window; /* NULL once it has closed. */
  SvlSession *session;
} TestGui;

/* These take the places of test_init(), g_test_add_func() and g_test_run(). */
void test_gui_init (int *argc, char ***argv);
void test_gui_add (const char *path, void (*test) (TestGui *gui));
int test_gui_run (void);

/* Runs the main loop until @condition holds. Fails the test if it does not within a minute. */
#define test_gui_wait_until(condition)                                                             \
  for (gint64 since_ = g_get_monotonic_time (); !(condition);)                                     \
  test_gui_iterate (since_, #condition)
void test_gui_iterate (gint64 since, const char *awaited);

/* Waits until no job runs, no table sorts or fills, and a frame has been drawn. */
void test_gui_settle (TestGui *gui);

/* Each of these settles afterwards. */
void test_gui_open (TestGui *gui, const char *path);
void test_gui_show_view (TestGui *gui, const char *name);
void test_gui_activate (TestGui *gui, const char *action); /* "win.save", "win.view::load" */
void test_gui_activate_with_path (TestGui *gui,
                                  gpointer widget,
                                  const char *action,
                                  const char *path);
void test_gui_show_page (TestGui *gui, gpointer view, const char *name); /* Of its stack `pages`. */
void test_gui_select (TestGui *gui, const char *node_path);
void test_gui_answer (TestGui *gui, const char *id); /* The question or message on screen. */
void test_gui_click (TestGui *gui, gpointer top, const char *label); /* Without the mnemonic. */
void test_gui_type (TestGui *gui, const char *text);       /* Into the focused field, then Enter. */
void test_gui_type_value (TestGui *gui, const char *text); /* For all that is selected. */

/* The dialog over the window, or NULL. */
GtkWindow *test_gui_get_dialog (TestGui *gui);

/* The first widget on screen under @top that is of @type, or has @id in its template, or NULL. */
gpointer test_gui_find (gpointer top, GType type);
gpointer test_gui_find_id (gpointer top, const char *id);

/* Whether a label, a cell or a row of the tree on screen under @top contains @text. */
gboolean test_gui_shows (gpointer top, const char *text);
