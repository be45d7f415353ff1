#pragma once

#include "inspect/compare/matching.h"
#include "inspect/compare/take.h"

typedef enum {
  SVL_MARK_WHOLE = 1 << 0, /* Copied from the old save, or dropped from the new one. */
  SVL_MARK_VALUE = 1 << 1, /* Its value is copied, or written over. */
} SvlTakeMark;

/* Arrays are indexed by SvlSide. A node has the same marks as its partner, and what is within a
 * whole node is whole too. */
struct _SvlTake {
  SvlComparison *comparison;
  const SvlMatchSide *sides;
  guint8 *marks[2];
  GArray *tops[2];     /* The nodes that were asked for whole, some of which may hold others. */
  GArray *values;      /* Nodes of the old save. */
  GHashTable *members; /* For some objects of the new save, their children by name. */
};
