/* Runs the built saveloupe-cli, with the test's own state folder. */

#pragma once

#include <glib.h>

typedef struct {
  char *out;
  char *err;
} TestRun;

/* Fails the test unless it exits with @status. */
TestRun *test_run_cli (int status, ...) G_GNUC_NULL_TERMINATED;
void test_run_free (TestRun *run);

/* The same, for a run whose output does not matter. */
#define test_assert_cli(status, ...) test_run_free (test_run_cli (status, __VA_ARGS__, NULL))

/* The values in the run's JSON that match the pattern @path, joined by spaces. */
char *test_run_dup_json (const TestRun *run, const char *path);

#define test_assert_json(run, path, expected)                                                      \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *values_ = test_run_dup_json (run, path);                                      \
    g_assert_cmpstr (values_, ==, expected);                                                       \
  }                                                                                                \
  G_STMT_END

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TestRun, test_run_free)
