/* Follows references, and remembers where each jump started so that Back can return there. */

#pragma once

#include "shell/view.h"

#define SVL_TYPE_JUMPS (svl_jumps_get_type ())
G_DECLARE_FINAL_TYPE (SvlJumps, svl_jumps, SVL, JUMPS, GObject)

/* Gives @view, which outlives it, the actions "follow" and "back". */
SvlJumps *svl_jumps_new (SvlView *view);

/* Records that the last change of the selection was a jump. */
void svl_jumps_note (SvlJumps *self);
