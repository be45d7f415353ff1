#pragma once

#include "inspect/travel/world-map.h"
#include "scenes/scene-map.h"
#include "widgets/canvas.h"

struct _SvlSceneMap {
  SvlScenesPane parent_instance;

  SvlCanvas *canvas;
  SvlWorldMap *map; /* Of an earlier world, while a new layout is under way. */
  double line_height;
};

/* Its data is the SvlSceneMap. */
extern const SvlCanvasPainter svl_scene_map_painter;

/* The node of the scene that a step of the run enters, or SVL_NO_SCENE. */
guint svl_scene_map_find_node_of_step (SvlSceneMap *self, guint step);
