#include "support/worlds.h"

#include "inspect/travel/world-open.h"
#include "support/dice.h"

#define DOOR_REACH 12

static void
add_doors (SvlWorld *world, guint index, GRand *rand)
{
  SvlScene *scene = svl_world_get_scene (world, index);

  for (guint n_doors = 1 + test_roll (rand, 2); n_doors > 0; n_doors--) {
    SvlScene *other =
      svl_world_get_scene (world, index - 1 - test_roll (rand, MIN (index, DOOR_REACH) - 1));

    svl_scene_add_neighbour (other, scene);
    if (n_doors == 1 || test_roll (rand, 2) == 0)
      svl_scene_add_neighbour (scene, other);
  }
}

SvlWorld *
test_make_world (guint n_scenes, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  SvlWorld *world = svl_world_new ();

  for (guint i = 0; i < n_scenes; i++) {
    g_autofree char *id = g_strdup_printf ("a%u", i);

    svl_world_add_asset (world, id, (1 + test_roll (rand, 79)) * TEST_MB);
  }
  for (guint i = 0; i < n_scenes; i++) {
    g_autofree char *id = g_strdup_printf ("s%u", i);
    SvlScene *scene = svl_world_add_scene (world, id, (20 + test_roll (rand, 381)) * TEST_MB);

    svl_scene_set_pinned (scene, i == 0);
    for (guint n_assets = test_roll (rand, 9); n_assets > 0; n_assets--)
      svl_scene_use_asset (scene, svl_world_get_asset (world, test_roll (rand, n_scenes)));
    if (i >= 2)
      add_doors (world, i, rand);
  }
  return world;
}

SvlWorld *
test_parse_world (const char *text)
{
  g_autoptr (GError) error = NULL;
  SvlWorld *world = svl_world_parse (text, "world", NULL, &error);

  g_assert_no_error (error);
  return world;
}

GArray *
test_parse_route (const SvlWorld *world, const char *stops)
{
  g_autofree char *text = g_strdelimit (g_strdup (stops), "|", '\n');
  g_autoptr (GError) error = NULL;
  GArray *route = svl_route_parse (text, "route", world, &error);

  g_assert_no_error (error);
  return route;
}
