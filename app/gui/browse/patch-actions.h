/* The actions that save the edits as a patch, and apply one. */

#pragma once

#include "shell/view.h"

void svl_view_add_patch_actions (SvlView *view);
