#pragma once

#include "shell/view.h"

#define SVL_TYPE_SCENES_VIEW (svl_scenes_view_get_type ())
G_DECLARE_FINAL_TYPE (SvlScenesView, svl_scenes_view, SVL, SCENES_VIEW, SvlView)
