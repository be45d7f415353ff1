#pragma once

#include "shell/view.h"

#define SVL_TYPE_SIZES_VIEW (svl_sizes_view_get_type ())
G_DECLARE_FINAL_TYPE (SvlSizesView, svl_sizes_view, SVL, SIZES_VIEW, SvlView)
