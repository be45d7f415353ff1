/* Reloads a save that the game has rewritten, and makes the unsaved edits on it again. Until the
 * person has seen any that no longer apply, the old revision stays. */

#pragma once

#include "shell/view.h"

#define SVL_TYPE_REBASER (svl_rebaser_get_type ())
G_DECLARE_FINAL_TYPE (SvlRebaser, svl_rebaser, SVL, REBASER, GObject)

/* Gives @view, which outlives it, the action "reload-with-edits". */
SvlRebaser *svl_rebaser_new (SvlView *view);
