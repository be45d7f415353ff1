/* A profile laid out in lanes of blocks. Its axis is busy time in milliseconds: the stretches in
 * which no thread does any load work are cut out. Immutable, and it borrows nothing. */

#pragma once

#include "inspect/profile/profile.h"

typedef struct _SvlTimeline SvlTimeline;

typedef enum {
  SVL_LANE_FRAMES,
  SVL_LANE_STAGES,
  SVL_LANE_SECTIONS,
  SVL_LANE_NESTED,     /* One level of slices within others. */
  SVL_LANE_BACKGROUND, /* The outermost slices of another thread. */
} SvlLaneKind;

/* Slices that follow one another in one frame, one stage or one section. */
typedef struct {
  double start;
  double end;
  guint32 longest_slice;
} SvlBlock;

SvlTimeline *svl_timeline_new (const SvlProfile *profile);
SvlTimeline *svl_timeline_ref (SvlTimeline *timeline);
void svl_timeline_unref (SvlTimeline *timeline);

double svl_timeline_get_length (const SvlTimeline *timeline);

/* The first three lanes are always there, and their numbers are their kinds. */
guint svl_timeline_get_n_lanes (const SvlTimeline *timeline);
SvlLaneKind svl_timeline_get_lane_kind (const SvlTimeline *timeline, guint lane);

/* The first block of @lane that ends after @time, or NULL. Drawing asks for the block after the
 * last pixel that it painted, and so its time follows the width and not the number of blocks. */
const SvlBlock *svl_timeline_find_block (const SvlTimeline *timeline, guint lane, double time);

/* Where @frame lies. An idle frame has no width, and lies where the work before it ended. @frame
 * may be the number of frames, which lies at the end. */
void svl_timeline_locate_frame (const SvlTimeline *timeline,
                                guint32 frame,
                                double *start,
                                double *end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlTimeline, svl_timeline_unref)
