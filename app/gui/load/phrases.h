/* How the Load view words the parts of a profile. All are plain, translated text. */

#pragma once

#include "inspect/profile/summary.h"

/* Each is one line, which is never empty. */
char *svl_dup_work_name (const SvlWork *work);
char *svl_dup_stage_name (const char *stage);

/* "Frame 12: 4.1 ms". */
char *svl_dup_frame_title (const SvlProfile *profile, guint32 frame);

/* Two lines: what the slice works on, and how long it takes. */
char *svl_describe_slice (const SvlProfile *profile, const SvlSlice *slice);

/* Its title, and then its longest slice. */
char *svl_describe_frame (const SvlProfile *profile, guint32 frame);

/* "Trace of 12 frames". */
char *svl_describe_trace (const SvlProfile *profile, gboolean is_live);

/* What the line of the frame chart stands for. */
char *svl_describe_frame_limit (const SvlProfile *profile);

char *svl_describe_totals (const SvlLoadSummary *summary);
