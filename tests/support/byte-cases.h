/* Tests of binary formats that compare the very bytes. */

#pragma once

#include "document/format.h"
#include "support/scratch.h"
#include "support/steps.h"

/* In place of an edit: the source of the node at the path is `text`. */
#define TEST_READ TEST_END

typedef struct {
  const char *name;
  const char *format;
  SvlText before;
  TestAction action;
  const char *path;
  const char *text;
  SvlText after;
  const char *refusal; /* A part of the message, if the edit or the write is to fail. */
  TestStep first;      /* One to take before, if any. */
} TestByteCase;

/* Adds a test for each. */
void test_add_byte_cases (const TestByteCase *cases, gsize count);
