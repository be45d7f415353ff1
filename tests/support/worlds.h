/* Worlds and routes for tests. */

#pragma once

#include "inspect/travel/route.h"

#define TEST_MB ((guint64) 1000 * 1000)

/* A seeded world: scenes s0, s1… of 20 to 400 MB, each with doors to near ones, some one-way, and
 * with some of as many shared assets. s0 is pinned. */
SvlWorld *test_make_world (guint n_scenes, guint32 seed);

/* These fail the test on bad text. A world is XML or CSV, and a route's stops are separated by |.
 */
SvlWorld *test_parse_world (const char *text);
GArray *test_parse_route (const SvlWorld *world, const char *stops);
