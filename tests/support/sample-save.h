/* A seeded save of any size: creatures with flat values, short lists, and references to each other
 * in `holder`, `leader` and `patron`. `coins` lies in the ids' range but is no reference.
 * 40,000 creatures are about 20 MB of XML. */

#pragma once

#include "document/document.h"

GString *test_make_save (SvlPathStyle syntax, guint n_creatures, guint32 seed);

/* Writes the one of seed 1 to the test's folder, and returns its path. */
const char *test_write_save (const char *name, SvlPathStyle syntax, guint n_creatures);

/* Adds @name/xml and @name/json, each with its SvlPathStyle as the test's data. */
void test_add_for_both_syntaxes (const char *name, GTestDataFunc test);
