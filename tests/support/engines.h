/* Runs game engines and compilers in a test's folder. */

#pragma once

#include <glib.h>

#define TEST_ADDON "godot/addons/saveloupe"
#define TEST_PACKAGE "unity/org.saveloupe.saveloupe/Runtime"

/* Each of these skips the test, saying why, and returns FALSE or NULL if something is absent. */
gboolean test_require_program (const char *name);
gboolean test_require_mono (void);

/* The command for test_run_engine(). Godot 4 is $SAVELOUPE_GODOT, or else `godot4` or `godot` on
 * the PATH. */
char *test_require_godot_3 (void);
char *test_require_godot_4 (void);

/* Copies a file, or a folder with all that it holds, into the test's folder. */
void test_copy_in (const char *path);

/* Runs a command line, and returns what it printed. It fails the test if the command does not end
 * as @crashes says, or reports an error in a script, which engines do without failing. $TRACE is
 * the path of trace.json, and $CRASH is set if it @crashes. */
char *test_run_engine (gboolean crashes, const char *format, ...) G_GNUC_PRINTF (2, 3);

#define test_assert_runs(...) g_free (test_run_engine (FALSE, __VA_ARGS__))
