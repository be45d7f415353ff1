/* Puts compare mode together, and has the actions on a comparison. */

#pragma once

#include "compare/compare.h"
#include "shell/view.h"

/* Attaches an SvlCompare to the session of @view, to which it adds actions and menu items. */
SvlCompare *svl_compare_attach (SvlView *view);
