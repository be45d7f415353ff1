/* A small save, and ways to look at and change it through the window. */

#pragma once

#include "gui/harness.h"

#define TEST_TOWN                                                                                  \
  "<town>\r\n"                                                                                     \
  "  <hero brave=\"True\"><gold>5</gold><motto>&lt;b&gt;Go&amp;see</motto></hero>\r\n"             \
  "  <shops>\r\n"                                                                                  \
  "    <shop><name>Tar</name><gold>30</gold></shop>\r\n"                                           \
  "    <shop><name>Salt</name><gold>200</gold></shop>\r\n"                                         \
  "    <shop><name>Kelp</name><gold>4</gold></shop>\r\n"                                           \
  "  </shops>\r\n"                                                                                 \
  "</town>\r\n"

/* Writes TEST_TOWN to a file, opens that, and returns its path. */
const char *test_gui_open_town (TestGui *gui);

/* Opens @xml with rules by which each `to` attribute refers to a <p> by its position. */
void test_gui_open_positions (TestGui *gui, const char *xml);

/* Types @path into the field above the tree. */
void test_gui_go_to (TestGui *gui, const char *path);

/* Selects the node at @path, and types @value into the selection pane. */
void test_gui_set_value (TestGui *gui, const char *path, const char *value);

void test_gui_assert_selection (TestGui *gui, const char *path);

/* The values that match @pattern in the current revision, joined by spaces, are @expected. */
void test_gui_assert_values (TestGui *gui, const char *pattern, const char *expected);

void test_gui_assert_source (TestGui *gui, const char *path, const char *expected);

/* The file at @path is TEST_TOWN, with @before replaced by @after unless that is NULL. */
void test_assert_town (const char *path, const char *before, const char *after);
