/* Takes old values into the save as one edit, after a question if references would dangle. */

#pragma once

#include "inspect/compare/take.h"
#include "shell/view.h"

/* Takes the one at position @difference, or for SVL_NO_INDEX all that are within @node. */
void svl_compare_take (SvlView *view, SvlComparison *comparison, guint32 difference, SvlNode node);
