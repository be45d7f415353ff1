/* Lays out a tree of weights as nested tiles that are near to square (the method of Bruls, Huizing
 * and van Wijk). Siblings' areas are in proportion to their weights. The number of tiles follows
 * the area, however large the tree is. */

#pragma once

#include "inspect/layout/weight-tree.h"

#define SVL_NO_TILE G_MAXUINT

typedef struct {
  double x;
  double y;
  double width;
  double height;
} SvlRect;

typedef struct {
  SvlRect rect;
  /* An item whose one child has nearly all of its weight shares a tile with that child. The tile
   * then stands for the chain from @outer_item down to @item. */
  guint32 outer_item;
  guint32 item;
  guint parent; /* The tile that it lies in, which comes before it, or SVL_NO_TILE. */
  guint depth;
  guint64 weight;
  gboolean is_open; /* It has a header, and tiles below that. */
  gboolean is_rest; /* It stands for the own weight of @item, and children too small to draw. */
} SvlTile;

typedef struct {
  double width;
  double height;
  double header;  /* The height of an open tile's header. */
  double padding; /* Around the tiles within an open one. */
} SvlTreemapFrame;

/* An array of SvlTile that shows what is within @top. */
GArray *svl_treemap_lay_out (const SvlWeightTree *tree, guint32 top, const SvlTreemapFrame *frame);

/* Follows @item down for as long as one child has nearly all of the weight. */
guint32 svl_treemap_follow_chain (const SvlWeightTree *tree, guint32 item);

/* The nearest ancestor that is not on such a chain down to @item, or SVL_NO_ITEM. */
guint32 svl_treemap_leave_chain (const SvlWeightTree *tree, guint32 item);

/* These give a position in @tiles, or SVL_NO_TILE. */

/* The innermost tile at a point. */
guint svl_treemap_find_at (const GArray *tiles, double x, double y);

/* The innermost tile, other than a rest, that stands for @item or holds it. */
guint svl_treemap_find_item (const GArray *tiles, const SvlWeightTree *tree, guint32 item);

/* Where an arrow key leads from tile @from: to the nearest of its siblings that way, or else of its
 * ancestors' siblings. One of @dx and @dy is 1 or -1, and the other 0. */
guint svl_treemap_find_neighbour (const GArray *tiles, guint from, int dx, int dy);
