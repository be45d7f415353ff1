/* Asks which other save to open from the archive that the open one is in. */

#pragma once

#include "shell/view.h"
#include "widgets/options.h"

/* Reads the archive on a worker, and then asks as svl_options_ask() does. @picked gets the name of
 * the member. @owner lasts no longer than @view. */
void svl_pick_member (SvlView *view, SvlPickedFunc picked, gpointer owner);
