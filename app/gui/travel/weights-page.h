/* The map and the memory bar as a table. */

#pragma once

#include "travel/pane.h"

#define SVL_TYPE_WEIGHTS_PAGE (svl_weights_page_get_type ())
G_DECLARE_FINAL_TYPE (SvlWeightsPage, svl_weights_page, SVL, WEIGHTS_PAGE, SvlScenesPane)
