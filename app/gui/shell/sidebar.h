/* The save's sections, largest first, each with a size bar. */

#pragma once

#include "shell/session.h"

#define SVL_TYPE_SIDEBAR (svl_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (SvlSidebar, svl_sidebar, SVL, SIDEBAR, GtkBox)

GtkWidget *svl_sidebar_new (SvlSession *session);
