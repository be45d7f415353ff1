/* What an empty window shows: ways to open something, the recent files and the samples. */

#pragma once

#include <adwaita.h>

#define SVL_TYPE_START_PAGE (svl_start_page_get_type ())
G_DECLARE_FINAL_TYPE (SvlStartPage, svl_start_page, SVL, START_PAGE, AdwBin)
