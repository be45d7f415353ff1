#pragma once

#include "shell/view.h"

#define SVL_TYPE_LOAD_VIEW (svl_load_view_get_type ())
G_DECLARE_FINAL_TYPE (SvlLoadView, svl_load_view, SVL, LOAD_VIEW, SvlView)
