/* The form that changes the selected scene and the chosen platform. */

#pragma once

#include "travel/pane.h"

#define SVL_TYPE_WORLD_EDITOR (svl_world_editor_get_type ())
G_DECLARE_FINAL_TYPE (SvlWorldEditor, svl_world_editor, SVL, WORLD_EDITOR, SvlScenesPane)
