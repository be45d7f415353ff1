#include "inspect/projects/media/thumbnail.h"
#include "inspect/projects/refresh.h"
#include "inspect/projects/scene-assets.h"
#include "scenes/world-xml.h"
#include "support/sample-project.h"

static SvlSceneAssets *
open_sample (const char *scene)
{
  g_autoptr (SvlProject) project = svl_project_import (test_sample ("lantern-keep"), NULL, NULL);
  g_autoptr (SvlWorld) world = svl_world_new_from_project (project);

  return svl_scene_assets_new (world, project, scene ? svl_world_find_scene (world, scene) : NULL,
                               NULL);
}

static void
test_tells_why_and_with_whom (void)
{
  g_autoptr (SvlSceneAssets) assets = open_sample ("levels/cellar.tscn");
  const SvlAssetEntry *lantern =
    svl_scene_assets_get (assets, svl_scene_assets_find (assets, "art/lantern.png"));
  g_autoptr (GPtrArray) chain = svl_scene_assets_dup_chain (assets, lantern);
  g_autoptr (GPtrArray) sharers = svl_scene_assets_dup_sharers (assets, lantern);

  g_assert_cmpuint (chain->len, ==, 3);
  g_assert_cmpstr (((SvlProjectFile *) chain->pdata[1])->id, ==, "parts/lantern.tscn");
  g_assert_cmpuint (sharers->len, ==, 4);
  g_assert_cmpuint (lantern->n_scenes, ==, 5);
  g_assert_false (g_ptr_array_find (sharers, assets->scene, NULL));
}

static void
test_findings_are_the_scenes_own (void)
{
  g_autoptr (SvlSceneAssets) cellar = open_sample ("levels/cellar.tscn");
  g_autoptr (SvlSceneAssets) tower = open_sample ("levels/tower.tscn");
  g_autoptr (SvlSceneAssets) all = open_sample (NULL);

  g_assert_cmpuint (cellar->problems->len, ==, 1);
  g_assert_cmpuint (tower->problems->len, ==, 0);
  g_assert_cmpuint (all->problems->len, ==, 1);
  g_assert_cmpint (((SvlAssetAdvice *) tower->advice->pdata[0])->kind, ==, SVL_ASSET_ADVICE_STALL);
  g_assert_cmpuint (all->advice->len, ==, 3);
}

static void
test_sizes_are_the_platforms_without_a_project (void)
{
  g_autoptr (SvlWorld) world = svl_world_parse_xml (
    "<world version='1'><platform name='p'/><asset id='x' weight='100B'><on platform='p' weight='40B'/></asset><asset id='y' weight='50B'/>"
    "<scene id='a' weight='1B'><uses asset='x'/><uses asset='y'/></scene><scene id='b' weight='2B'><uses asset='x'/></scene></world>",
    "world", NULL);
  g_autoptr (SvlSceneAssets) a = svl_scene_assets_new (world, NULL, svl_world_get_scene (world, 0),
                                                       svl_world_get_platform (world, 0));
  g_autoptr (SvlSceneAssets) all = svl_scene_assets_new (world, NULL, NULL, NULL);

  g_assert_cmpuint (a->bytes, ==, 91);
  g_assert_cmpuint (a->shared_bytes, ==, 40);
  g_assert_cmpstr (svl_scene_assets_get (a, 0)->id, ==, "y");
  g_assert_cmpuint (svl_weight_tree_get_total (all->tree, 0), ==, 153);
}

static void
test_thumbnail_keeps_its_shape (void)
{
  g_autoptr (GdkPixbuf) enlarged = NULL;
  g_autoptr (GdkPixbuf) reduced = NULL;

  test_project_write_png ("small.png", 15, 5, TEST_IMAGE_RGB);
  test_project_write_png ("large.png", 100, 400, TEST_IMAGE_RGB);
  enlarged = svl_load_thumbnail (test_path ("project/small.png"), 64);
  reduced = svl_load_thumbnail (test_path ("project/large.png"), 64);
  g_assert_cmpint (gdk_pixbuf_get_height (enlarged), ==, 20);
  g_assert_cmpint (gdk_pixbuf_get_width (reduced), ==, 16);
  g_assert_null (svl_load_thumbnail (test_write ("text.png", "No image"), 64));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/scene-assets/tells-why-and-with-whom", test_tells_why_and_with_whom);
  g_test_add_func ("/scene-assets/findings-are-the-scenes-own", test_findings_are_the_scenes_own);
  g_test_add_func ("/scene-assets/sizes-are-the-platforms-without-a-project",
                   test_sizes_are_the_platforms_without_a_project);
  g_test_add_func ("/scene-assets/thumbnail-keeps-its-shape", test_thumbnail_keeps_its_shape);
  return g_test_run ();
}
