/* Paints a map of the scenes on an SvlCanvas, marked by what is in memory. */

#pragma once

#include "inspect/travel/outcome.h"
#include "inspect/travel/world-map.h"
#include "widgets/canvas.h"

/* From this zoom on, the nodes have room for their names. */
#define SVL_READABLE_ZOOM 0.3

/* All that is painted. The painter only reads it. */
typedef struct {
  SvlWorldMap *map; /* Of an earlier world than the results', while a new layout is under way. */
  double line_height;
  gboolean *matches; /* For each node, or NULL while nothing is sought. */
  const SvlTravelOutcome *outcome;
  const SvlMoment *moment;
} SvlMapPicture;

/* Its data is an SvlMapPicture. */
extern const SvlCanvasPainter svl_map_painter;

/* The node of the scene that was entered @steps_ago, or SVL_NO_SCENE. */
guint svl_map_picture_find_visited (const SvlMapPicture *picture, guint steps_ago);
