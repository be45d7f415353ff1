/* Edits written as a table, and the programs of other people that read what those write. */

#pragma once

#include "inspect/edit/edit.h"

typedef enum {
  TEST_END,
  TEST_SET,
  TEST_REMOVE,
  TEST_DUPLICATE,
  TEST_APPEND,
  TEST_PREPEND,
  TEST_REPLACE,
} TestAction;

typedef struct {
  TestAction action;
  const char *path;
  const char *text;
  const char *refusal; /* A part of the error that it has to fail with, or NULL. */
} TestStep;

#define TEST_STEPS(...) ((const TestStep[]){ __VA_ARGS__, { TEST_END } })

void test_take_step (SvlEdit *edit, const TestStep *step, GError **error);

/* Edits the save at @path, sees that what that writes reads back as it should, and returns the path
 * of a file with that content and the same extension. */
const char *test_edit_file (const char *path, const TestStep *steps);

/* Fails the test unless the node at @node_path in the save at @path has @expected as the source of
 * its value, with each run of white space as one space. */
void test_assert_source (const char *path, const char *node_path, const char *expected);

/* What the program prints. If there is no such program, it skips the test and returns NULL. */
char *test_run_program (const char *name, ...) G_GNUC_NULL_TERMINATED;
