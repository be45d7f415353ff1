#pragma once

#include "load/player.h"
#include "shell/view.h"

#define SVL_TYPE_LOAD_VIEW (svl_load_view_get_type ())
G_DECLARE_FINAL_TYPE (SvlLoadView, svl_load_view, SVL, LOAD_VIEW, SvlView)

/* The player of the load that is shown. */
SvlLoadPlayer *svl_load_view_get_player (SvlLoadView *self);
