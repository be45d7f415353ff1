/* What happened in this step and why, the eviction queue, and a better policy if there is one. */

#pragma once

#include "travel/pane.h"

#define SVL_TYPE_STEP_PANE (svl_step_pane_get_type ())
G_DECLARE_FINAL_TYPE (SvlStepPane, svl_step_pane, SVL, STEP_PANE, SvlScenesPane)
