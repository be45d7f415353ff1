/* The actions on the selected nodes: copying, pasting, removing and the like. */

#pragma once

#include "shell/view.h"

void svl_view_add_node_actions (SvlView *view);
