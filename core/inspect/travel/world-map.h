/* A world as a graph: a node for each scene, by index and sized by weight, and one edge for each
 * pair of scenes that doors join. */

#pragma once

#include "inspect/layout/graph.h"
#include "scenes/world.h"

typedef struct {
  gboolean is_two_way;
  gboolean is_weak; /* Every door between the two is a guess. */
} SvlMapLink;

typedef struct {
  SvlWorld *world;
  GStrv labels;
  SvlGraph *graph;
  GArray *links; /* An SvlMapLink for each edge. */
} SvlWorldMap;

/* @line_height is that of the text which the nodes must hold two lines of. It blocks, and fails
 * only when it is cancelled. */
SvlWorldMap *svl_world_map_new (SvlWorld *world,
                                const SvlPlatform *platform,
                                double line_height,
                                GCancellable *cancellable,
                                GError **error);
void svl_world_map_free (SvlWorldMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlWorldMap, svl_world_map_free)
