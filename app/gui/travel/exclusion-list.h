/* The patterns of the scenes that a world leaves out, to add to and take from. */

#pragma once

#include "travel/pane.h"

#define SVL_TYPE_EXCLUSION_LIST (svl_exclusion_list_get_type ())
G_DECLARE_FINAL_TYPE (SvlExclusionList, svl_exclusion_list, SVL, EXCLUSION_LIST, SvlScenesPane)
