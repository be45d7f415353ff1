/* The scenes and their doors, marked by what is in memory. A click travels. */

#pragma once

#include "travel/pane.h"

#define SVL_TYPE_SCENE_MAP (svl_scene_map_get_type ())
G_DECLARE_FINAL_TYPE (SvlSceneMap, svl_scene_map, SVL, SCENE_MAP, SvlScenesPane)

/* Opens the bar for finding a scene. */
void svl_scene_map_start_search (SvlSceneMap *self);
