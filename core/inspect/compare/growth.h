/* Which path patterns grew or shrank between two saves. */

#pragma once

#include "inspect/compare/comparison.h"
#include "inspect/sizes/sizes.h"

typedef struct {
  SvlPatternId patterns[2]; /* By SvlSide. SVL_NO_PATTERN on the side that lacks it. */
  gint64 count_change;
  gint64 bytes_change;
  gint64 own_bytes_change;
} SvlGrowthRow;

/* Immutable and counted. */
typedef struct _SvlGrowth SvlGrowth;

/* Measures the text of both saves. */
SvlGrowth *svl_growth_new (const SvlComparison *comparison,
                           const SvlProgress *progress,
                           GError **error);
void svl_growth_unref (SvlGrowth *growth);

SvlSizes *svl_growth_get_sizes (const SvlGrowth *growth, SvlSide side);
gint64 svl_growth_get_total (const SvlGrowth *growth);

/* The patterns that differ, those whose own bytes changed most first. */
const SvlGrowthRow *svl_growth_get_rows (const SvlGrowth *growth, guint32 *count);
char *svl_growth_dup_pattern (const SvlGrowth *growth, const SvlGrowthRow *row);

/* The new save's patterns, each weighing the own bytes that it gained. */
SvlWeightTree *svl_growth_get_tree (const SvlGrowth *growth);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlGrowth, svl_growth_unref)
