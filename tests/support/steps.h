/* Edits written as a table. */

#pragma once

#include "inspect/edit/edit.h"
#include "inspect/saves/save-file.h"

typedef enum {
  TEST_END,
  TEST_SET,
  TEST_FORCE, /* Sets a value, which may change its type. */
  TEST_REMOVE,
  TEST_APPEND,
  TEST_PREPEND,
  TEST_AFTER,
  TEST_DUPLICATE,
  TEST_REPLACE,
  TEST_COPY_INTO, /* The text is the path of the new parent. */
} TestAction;

typedef struct {
  TestAction action;
  const char *path;
  const char *text;
  const char *refusal; /* A part of the error that it has to fail with, or NULL. */
} TestStep;

#define TEST_STEPS(...) ((const TestStep[]){ __VA_ARGS__, { TEST_END } })

/* These return whether the edit was made. */
gboolean test_act (SvlEdit *edit, TestAction action, SvlNode node, SvlText text, GError **error);
gboolean test_take_step (SvlEdit *edit, const TestStep *step, GError **error);

/* The revision after one edit, which must be made. */
SvlDocument *test_revise (SvlDocument *document,
                          TestAction action,
                          const char *path,
                          const char *text);

/* Sets a value in the save that @file was opened with, writes that to the file, and returns what
 * the file then holds. */
GBytes *test_write_with (SvlSaveFile *file, const char *path, const char *value);

/* Edits the save at @path, sees that what that writes reads back as it should, and returns the path
 * of a file with that content and the same extension. */
const char *test_edit_file (const char *path, const TestStep *steps);

/* Fails the test unless the node at @node_path in the save at @path has @expected as the source of
 * its value, with each run of white space as one space. */
void test_assert_source (const char *path, const char *node_path, const char *expected);
