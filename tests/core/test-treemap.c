#include <math.h>

#include "inspect/layout/treemap.h"
#include "support/dice.h"
#include "support/scratch.h"

#define TILE(tiles, i) (&g_array_index (tiles, SvlTile, i))

static const SvlTreemapFrame frame = { 600, 400, 18, 2 };

static SvlWeightTree *
make_random_tree (guint32 seed, guint32 n_items)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autofree SvlWeightItem *items = g_new (SvlWeightItem, n_items);

  items[0] = (SvlWeightItem){ SVL_NO_ITEM, 10 };
  for (guint32 i = 1; i < n_items; i++) {
    items[i].parent = test_roll (rand, i);
    items[i].own = (guint64) exp (g_rand_double_range (rand, -1, 12));
  }
  return svl_weight_tree_new (items, n_items);
}

static double
measure_overlap (const SvlRect *a, const SvlRect *b)
{
  double width = MIN (a->x + a->width, b->x + b->width) - MAX (a->x, b->x);
  double height = MIN (a->y + a->height, b->y + b->height) - MAX (a->y, b->y);

  return MAX (width, 0) * MAX (height, 0);
}

static void
assert_tile_fits (const GArray *tiles, guint position)
{
  const SvlRect whole = { 0, 0, frame.width, frame.height };
  const SvlTile *tile = TILE (tiles, position);
  const SvlRect *around = tile->parent == SVL_NO_TILE ? &whole : &TILE (tiles, tile->parent)->rect;
  double area = tile->rect.width * tile->rect.height;

  g_assert_cmpfloat_with_epsilon (measure_overlap (&tile->rect, around), area, 0.01);
  for (guint i = 0; i < position; i++) {
    const SvlTile *other = TILE (tiles, i);
    double scale = other->rect.width * other->rect.height / (double) other->weight;

    if (other->parent != tile->parent)
      continue;
    g_assert_cmpfloat (measure_overlap (&tile->rect, &other->rect), <, 0.01);
    g_assert_cmpfloat_with_epsilon (area, scale * (double) tile->weight, 0.01);
  }
}

static void
test_tiles_nest_in_proportion (void)
{
  for (guint32 seed = 0; seed < 50; seed++) {
    g_autoptr (SvlWeightTree) tree = make_random_tree (seed, 1 + seed * 20);
    g_autoptr (GArray) tiles = svl_treemap_lay_out (tree, 0, &frame);

    g_assert_cmpuint (tiles->len, >, 0);
    for (guint i = 0; i < tiles->len; i++)
      assert_tile_fits (tiles, i);
  }
}

static void
test_tiles_are_bounded_by_area (void)
{
  g_autoptr (SvlWeightTree) tree = make_random_tree (1, 200000);
  g_autoptr (GArray) tiles = svl_treemap_lay_out (tree, 0, &frame);

  g_assert_cmpuint (tiles->len, <, 600 * 400 / 32);
}

static void
test_nothing_to_show_gives_no_tiles (void)
{
  const SvlWeightItem items[] = { { SVL_NO_ITEM, 0 }, { 0, 0 } };
  g_autoptr (SvlWeightTree) tree = svl_weight_tree_new (items, G_N_ELEMENTS (items));
  g_autoptr (GArray) tiles = svl_treemap_lay_out (tree, 0, &frame);

  g_assert_cmpuint (tiles->len, ==, 0);
}

static void
test_chain_shares_one_tile (void)
{
  const SvlWeightItem items[] = { { SVL_NO_ITEM, 0 }, { 0, 1 }, { 1, 1 }, { 2, 600 }, { 2, 400 } };
  g_autoptr (SvlWeightTree) tree = svl_weight_tree_new (items, G_N_ELEMENTS (items));
  g_autoptr (GArray) tiles = svl_treemap_lay_out (tree, 0, &frame);

  g_assert_cmpuint (TILE (tiles, 0)->outer_item, ==, 1);
  g_assert_cmpuint (TILE (tiles, 0)->item, ==, 2);
  g_assert_cmpuint (svl_treemap_leave_chain (tree, 3), ==, 2);
  g_assert_cmpuint (svl_treemap_leave_chain (tree, 2), ==, SVL_NO_ITEM);
  g_assert_cmpuint (svl_treemap_find_item (tiles, tree, 1), ==, 0);
  g_assert_cmpuint (svl_treemap_find_item (tiles, tree, 2), ==, 0);
  g_assert_cmpuint (TILE (tiles, svl_treemap_find_item (tiles, tree, 4))->item, ==, 4);
  g_assert_cmpuint (svl_treemap_find_at (tiles, 50, 5), ==, 0);
  g_assert_cmpuint (TILE (tiles, svl_treemap_find_at (tiles, 50, 50))->item, ==, 3);
  g_assert_cmpuint (svl_treemap_find_at (tiles, 700, 50), ==, SVL_NO_TILE);
}

static void
test_arrows_lead_to_neighbours (void)
{
  const SvlWeightItem items[] = { { SVL_NO_ITEM, 0 }, { 0, 500 }, { 0, 260 }, { 0, 240 } };
  g_autoptr (SvlWeightTree) tree = svl_weight_tree_new (items, G_N_ELEMENTS (items));
  g_autoptr (GArray) tiles = svl_treemap_lay_out (tree, 0, &frame);

  g_assert_cmpuint (svl_treemap_find_neighbour (tiles, 0, 1, 0), ==, 1);
  g_assert_cmpuint (svl_treemap_find_neighbour (tiles, 1, 0, 1), ==, 2);
  g_assert_cmpuint (svl_treemap_find_neighbour (tiles, 2, 0, -1), ==, 1);
  g_assert_cmpuint (svl_treemap_find_neighbour (tiles, 2, -1, 0), ==, 0);
  g_assert_cmpuint (svl_treemap_find_neighbour (tiles, 0, -1, 0), ==, SVL_NO_TILE);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/treemap/tiles-nest-in-proportion", test_tiles_nest_in_proportion);
  g_test_add_func ("/treemap/tiles-are-bounded-by-area", test_tiles_are_bounded_by_area);
  g_test_add_func ("/treemap/nothing-to-show-gives-no-tiles", test_nothing_to_show_gives_no_tiles);
  g_test_add_func ("/treemap/chain-shares-one-tile", test_chain_shares_one_tile);
  g_test_add_func ("/treemap/arrows-lead-to-neighbours", test_arrows_lead_to_neighbours);
  return g_test_run ();
}
