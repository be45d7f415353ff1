/* A second trace beside the load that is shown, and the table of what has changed since. It has the
 * actions "open-baseline", "take-baseline", which takes the path, and "close-baseline".
 *
 * It emits "opened" when it has read a trace, which is then to be replayed. Its properties are
 * "is-open", "is-shown", which holds while both loads have a state, and "caption". */

#pragma once

#include "load/load-tables.h"
#include "shell/view-part.h"

#define SVL_TYPE_BASELINE (svl_baseline_get_type ())
G_DECLARE_FINAL_TYPE (SvlBaseline, svl_baseline, SVL, BASELINE, SvlViewPart)

/* It compares with the load of @shown, and adds its table to @tables, a widget of @view. */
SvlBaseline *svl_baseline_new (SvlView *view, SvlLoadPlayer *shown, SvlLoadTables *tables);

SvlLoadPlayer *svl_baseline_get_player (SvlBaseline *self);

/* Plays the load with this @number, from 1; or all of the trace, for 0 or a number that it lacks.
 * @pacing is NULL for as it was recorded. It does nothing without a trace. */
void svl_baseline_replay (SvlBaseline *self, guint number, const SvlPacing *pacing);
