#include "inspect/layout/treemap.h"

#include <math.h>

#define CHAIN_SHARE 0.98
#define SMALLEST_AREA 64.0
/* A tile opens if it is this many headers wide and high. */
#define OPEN_WIDTH 3.5
#define OPEN_HEIGHT 2.5
#define TOLERANCE 1e-6

guint32
svl_treemap_follow_chain (const SvlWeightTree *tree, guint32 item)
{
  double least = CHAIN_SHARE * (double) svl_weight_tree_get_total (tree, item);

  for (;;) {
    guint32 n_children;
    const guint32 *children = svl_weight_tree_get_children (tree, item, &n_children);

    if (n_children == 0 || (double) svl_weight_tree_get_total (tree, children[0]) <= least)
      return item;
    item = children[0];
  }
}

guint32
svl_treemap_leave_chain (const SvlWeightTree *tree, guint32 item)
{
  double weight = (double) svl_weight_tree_get_total (tree, item);

  do
    item = svl_weight_tree_get_parent (tree, item);
  while (item != SVL_NO_ITEM &&
         weight > CHAIN_SHARE * (double) svl_weight_tree_get_total (tree, item));
  return item;
}

/* The longest ratio of sides in a row of @n_tiles along a side of @length. */
static double
measure_row (const SvlTile *tiles, guint n_tiles, double weight, double scale, double length)
{
  double thickness = weight * scale / length;
  double square = thickness * thickness;
  double first = (double) tiles[0].weight * scale;
  double last = (double) tiles[n_tiles - 1].weight * scale;

  return MAX (MAX (first, last) / square, square / MIN (first, last));
}

/* Sets a row along the shorter side of @room, and takes it off @room. */
static void
place_row (SvlTile *tiles, guint n_tiles, double weight, double scale, SvlRect *room)
{
  gboolean upright = room->width >= room->height;
  double length = upright ? room->height : room->width;
  double thickness = MIN (weight * scale / length, upright ? room->width : room->height);
  double along = 0;

  for (guint i = 0; i < n_tiles; i++) {
    double share = length * (double) tiles[i].weight / weight;

    tiles[i].rect = upright ? (SvlRect){ room->x, room->y + along, thickness, share }
                            : (SvlRect){ room->x + along, room->y, share, thickness };
    along += share;
  }

  if (upright)
    *room = (SvlRect){ room->x + thickness, room->y, room->width - thickness, room->height };
  else
    *room = (SvlRect){ room->x, room->y + thickness, room->width, room->height - thickness };
}

/* @scale is the area of one unit of weight. */
static void
squarify (SvlTile *tiles, guint n_tiles, double scale, SvlRect room)
{
  while (n_tiles > 0) {
    double length = MAX (MIN (room.width, room.height), TOLERANCE);
    double weight = (double) tiles[0].weight;
    guint n = 1;

    for (; n < n_tiles; n++) {
      double more = weight + (double) tiles[n].weight;

      if (measure_row (tiles, n + 1, more, scale, length) >
          measure_row (tiles, n, weight, scale, length))
        break;
      weight = more;
    }
    place_row (tiles, n, weight, scale, &room);
    tiles += n;
    n_tiles -= n;
  }
}

/* Fills @room with the children of @item. Adds nothing if none is large enough to draw. */
static gboolean
add_children (GArray *tiles, const SvlWeightTree *tree, guint32 item, guint parent, SvlRect room)
{
  guint depth = parent == SVL_NO_TILE ? 0 : g_array_index (tiles, SvlTile, parent).depth + 1;
  SvlTile rest = { { 0 }, item, item, parent, depth, svl_weight_tree_get_total (tree, item) };
  double scale = room.width * room.height / (double) rest.weight;
  guint32 n_children;
  const guint32 *children = svl_weight_tree_get_children (tree, item, &n_children);
  guint first = tiles->len;

  for (guint32 i = 0; i < n_children; i++) {
    SvlTile tile = { .outer_item = children[i], .parent = parent, .depth = depth };

    tile.weight = svl_weight_tree_get_total (tree, children[i]);
    if ((double) tile.weight * scale < SMALLEST_AREA)
      break;
    tile.item = svl_treemap_follow_chain (tree, children[i]);
    rest.weight -= tile.weight;
    g_array_append_val (tiles, tile);
  }
  if (tiles->len == first)
    return FALSE;

  rest.is_rest = TRUE;
  if ((double) rest.weight * scale >= 1)
    g_array_append_val (tiles, rest);
  squarify (&g_array_index (tiles, SvlTile, first), tiles->len - first, scale, room);
  return TRUE;
}

GArray *
svl_treemap_lay_out (const SvlWeightTree *tree, guint32 top, const SvlTreemapFrame *frame)
{
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (SvlTile));
  SvlTile whole = {
    { 0, 0, frame->width, frame->height }, top, top, SVL_NO_TILE, 0,
    svl_weight_tree_get_total (tree, top),
  };

  g_return_val_if_fail (frame->header > 0, tiles);

  if (whole.weight == 0 || frame->width < 1 || frame->height < 1)
    return tiles;
  if (!add_children (tiles, tree, top, SVL_NO_TILE, whole.rect))
    return g_array_append_val (tiles, whole);

  for (guint i = 0; i < tiles->len; i++) {
    SvlTile tile = g_array_index (tiles, SvlTile, i);
    SvlRect room = {
      tile.rect.x + frame->padding,
      tile.rect.y + frame->header,
      tile.rect.width - 2 * frame->padding,
      tile.rect.height - frame->header - frame->padding,
    };

    if (!tile.is_rest && room.width >= OPEN_WIDTH * frame->header &&
        tile.rect.height >= OPEN_HEIGHT * frame->header &&
        add_children (tiles, tree, tile.item, i, room))
      g_array_index (tiles, SvlTile, i).is_open = TRUE;
  }
  return tiles;
}

guint
svl_treemap_find_at (const GArray *tiles, double x, double y)
{
  for (guint i = tiles->len; i-- > 0;) {
    const SvlRect *rect = &g_array_index (tiles, SvlTile, i).rect;

    if (x >= rect->x && x < rect->x + rect->width && y >= rect->y && y < rect->y + rect->height)
      return i;
  }
  return SVL_NO_TILE;
}

guint
svl_treemap_find_item (const GArray *tiles, const SvlWeightTree *tree, guint32 item)
{
  guint found = SVL_NO_TILE;

  for (guint i = 0; i < tiles->len; i++) {
    const SvlTile *tile = &g_array_index (tiles, SvlTile, i);

    if (tile->parent == found && !tile->is_rest &&
        svl_weight_tree_is_within (tree, item, tile->outer_item))
      found = i;
  }
  return found;
}

/* Turns @rect so that the way to go is towards larger x. */
static SvlRect
face_right (SvlRect rect, int dx, int dy)
{
  if (dy != 0)
    rect = (SvlRect){ rect.y, rect.x, rect.height, rect.width };
  if (dx + dy < 0)
    rect.x = -rect.x - rect.width;
  return rect;
}

static guint
find_sibling (const GArray *tiles, guint from, int dx, int dy)
{
  const SvlTile *origin = &g_array_index (tiles, SvlTile, from);
  SvlRect start = face_right (origin->rect, dx, dy);
  double shortest = INFINITY;
  guint nearest = SVL_NO_TILE;

  for (guint i = 0; i < tiles->len; i++) {
    const SvlTile *tile = &g_array_index (tiles, SvlTile, i);
    SvlRect rect = face_right (tile->rect, dx, dy);
    double ahead = rect.x - (start.x + start.width);
    double overlap = MIN (rect.y + rect.height, start.y + start.height) - MAX (rect.y, start.y);

    if (i == from || tile->parent != origin->parent || tile->is_rest || ahead < -TOLERANCE ||
        overlap < TOLERANCE)
      continue;
    /* Of the tiles that touch, the first is the heaviest. */
    if (ahead < shortest - TOLERANCE) {
      shortest = ahead;
      nearest = i;
    }
  }
  return nearest;
}

guint
svl_treemap_find_neighbour (const GArray *tiles, guint from, int dx, int dy)
{
  for (; from != SVL_NO_TILE; from = g_array_index (tiles, SvlTile, from).parent) {
    guint sibling = find_sibling (tiles, from, dx, dy);

    if (sibling != SVL_NO_TILE)
      return sibling;
  }
  return SVL_NO_TILE;
}
