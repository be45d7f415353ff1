/* The commands that open, follow and close the window's trace or make it a route, and the notices
 * about that trace. */

#pragma once

#include "shell/view-part.h"

#define SVL_TYPE_TRACE_MENU (svl_trace_menu_get_type ())
G_DECLARE_FINAL_TYPE (SvlTraceMenu, svl_trace_menu, SVL, TRACE_MENU, SvlViewPart)

SvlTraceMenu *svl_trace_menu_new (SvlView *view);
