#pragma once

#include "inspect/travel/world-map.h"
#include "travel/scene-map.h"
#include "widgets/canvas.h"

struct _SvlSceneMap {
  SvlScenesPane parent_instance;

  SvlCanvas *canvas;
  GtkSearchBar *search_bar;
  GtkEditable *search;
  GtkLabel *match_count;

  SvlWorldMap *map; /* Of an earlier world, while a new layout is under way. */
  double line_height;
  gboolean *matches; /* For each node, or NULL while nothing is sought. */
};

/* From this zoom on, the nodes have room for their names. */
#define SVL_READABLE_ZOOM 0.3

/* Its data is the SvlSceneMap. */
extern const SvlCanvasPainter svl_scene_map_painter;

/* The node of the scene that was entered @steps_ago, or SVL_NO_SCENE. */
guint svl_scene_map_find_visited (SvlSceneMap *self, guint steps_ago);
