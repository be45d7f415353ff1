/* The questions that people ask of a profile. */

#pragma once

#include "document/document.h"
#include "inspect/profile/profile.h"

/* Frames without work do not count. */
typedef struct {
  guint32 n_frames;
  guint32 n_over_budget;
  double worst_frame_ms;
  double work_ms;
  double wait_ms; /* How long a player waits, in a game that shows 60 frames a second. */
} SvlLoadSummary;

SvlLoadSummary svl_profile_summarize (const SvlProfile *profile);

/* Never, without a budget. A frame that really ran may go a tenth over, since a loader learns what
 * a step costs only by taking it; and it is judged by its CPU time, where that is known. */
gboolean svl_profile_is_over_budget (const SvlProfile *profile, guint32 frame);

/* The first of the longest frames from @from up to @to, which is later. */
guint32 svl_profile_find_worst_frame (const SvlProfile *profile, guint32 from, guint32 to);

/* The longest outermost slice of @frame, or NULL if it is idle. */
const SvlSlice *svl_profile_find_longest_slice (const SvlProfile *profile, guint32 frame);

/* Borrowed pointers to every SvlWork, with the most time first. */
GPtrArray *svl_profile_rank_works (const SvlProfile *profile);

/* The part of the frames' time that @work takes, from 0 to 1. Background work has none. */
double svl_profile_get_share (const SvlProfile *profile, const SvlWork *work);

/* Where @work is in a save: at its path, or else at the one of @sections, which may be NULL, that
 * has its name. SVL_NO_NODE if it is nowhere. */
SvlNode svl_work_find_node (const SvlWork *work,
                            const SvlDocument *document,
                            const GPtrArray *sections);

/* Translated: a label such as "Measured here", and sentences on what such figures mean. */
const char *svl_source_get_label (SvlSource source);
const char *svl_source_get_explanation (SvlSource source);
