/* What is in memory against the budget, split by scene and shared assets. */

#pragma once

#include "travel/pane.h"

#define SVL_TYPE_MEMORY_BAR (svl_memory_bar_get_type ())
G_DECLARE_FINAL_TYPE (SvlMemoryBar, svl_memory_bar, SVL, MEMORY_BAR, SvlScenesPane)
