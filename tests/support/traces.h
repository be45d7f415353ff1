/* Traces and profiles for tests. */

#pragma once

#include "inspect/profile/trace-file.h"

/* Events of one thread, with their times in microseconds. Each ends in a comma. */
#define TEST_FRAME(ts) "{'ph':'i','name':'Frame','tid':1,'ts':" #ts "},"
#define TEST_SLICE(stage, name, ts, dur, items)                                                    \
  "{'ph':'X','cat':'" stage "','name':'" name "','tid':1,'ts':" #ts ",'dur':" #dur                 \
  ",'args':{'section':'" name "','items':" #items "}},"

#define TEST_BEGIN_LOAD(ts, name, budget_ms)                                                       \
  "{'ph':'i','name':'begin-load','ts':" #ts ",'args':{'load':'" name "','budget_ms':" #budget_ms   \
  "}},"
#define TEST_PROGRESS(ts, progress)                                                                \
  "{'ph':'C','name':'load-progress','ts':" #ts ",'args':{'progress':" #progress "}},"
#define TEST_END_LOAD(ts) "{'ph':'i','name':'end-load','ts':" #ts "},"
#define TEST_VISIT(ts, scene) "{'ph':'i','name':'enter','ts':" #ts ",'args':{'scene':'" scene "'}},"
#define TEST_MEMORY(ts, bytes, budget)                                                             \
  "{'ph':'C','name':'scene-memory','ts':" #ts ",'args':{'bytes':" #bytes ",'budget':" #budget "}},"

/* A load of 3 and 6 ms on a budget of 4, an idle frame, and at once a load of 9 ms without marks.
 */
#define TEST_TWO_LOADS_EVENTS                                                                      \
  TEST_FRAME (0)                                                                                   \
  TEST_BEGIN_LOAD (0, "slot 1", 4)                                                                 \
  TEST_SLICE ("level", "Units", 0, 3000, 30)                                                       \
  TEST_PROGRESS (3000, 0.25)                                                                       \
  TEST_FRAME (20000)                                                                               \
  TEST_SLICE ("level", "Units", 20000, 6000, 60)                                                   \
  TEST_END_LOAD (26000)                                                                            \
  TEST_FRAME (40000)                                                                               \
  TEST_FRAME (60000)                                                                               \
  TEST_SLICE ("level", "Props", 60000, 9000, 5)

/* Five frames of 2, 48, 50, 0.5 and 12 ms. Only the second and the last can be split. */
#define TEST_GAME_EVENTS                                                                           \
  TEST_FRAME (0)                                                                                   \
  TEST_SLICE ("level", "Terrain", 0, 2000, 0)                                                      \
  TEST_FRAME (20000)                                                                               \
  TEST_SLICE ("level", "Units", 20000, 48000, 960)                                                 \
  TEST_FRAME (70000)                                                                               \
  TEST_SLICE ("level", "Textures", 70000, 50000, 0)                                                \
  TEST_FRAME (130000)                                                                              \
  TEST_SLICE ("level", "Sky", 130000, 500, 0)                                                      \
  TEST_FRAME (150000)                                                                              \
  TEST_SLICE ("relink", "Units", 150000, 12000, 600)

/* The trace of @events, in which a single quote stands for a double one. */
char *test_make_trace (const char *events);

/* Writes that trace to the test's folder, and returns its path. */
const char *test_write_trace (const char *name, const char *events);

/* Adds @events, spelled in the same way, to the end of the file, as a running game does. */
void test_append_events (const char *name, const char *events);

/* Reads the trace of @events, which must be whole. */
SvlProfile *test_make_profile (const char *events);

/* Opens trace.json in the test's folder. */
SvlTraceFile *test_open_trace (void);

/* A trace of about @n_events, as a long game writes it. */
GString *test_make_long_trace (guint n_events);

/* The times of the frames, joined by spaces. */
char *test_describe_frames (const SvlProfile *profile);

#define test_assert_frames(profile, expected)                                                      \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *frames_ = test_describe_frames (profile);                                     \
    g_assert_cmpstr (frames_, ==, expected);                                                       \
  }                                                                                                \
  G_STMT_END
