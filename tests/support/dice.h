/* Seeded choices. */

#pragma once

#include <glib.h>

/* From 0 to one less than @sides. */
static inline guint
test_roll (GRand *rand, guint sides)
{
  return (guint) g_rand_int_range (rand, 0, (gint32) sides);
}

#define TEST_PICK(rand, array) (array)[test_roll (rand, G_N_ELEMENTS (array))]
