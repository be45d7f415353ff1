/* The timeline as a table. */

#pragma once

#include "travel/pane.h"

#define SVL_TYPE_STEPS_PAGE (svl_steps_page_get_type ())
G_DECLARE_FINAL_TYPE (SvlStepsPage, svl_steps_page, SVL, STEPS_PAGE, SvlScenesPane)
