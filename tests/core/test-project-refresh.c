#include "inspect/profile/trace-file.h"
#include "inspect/projects/refresh.h"
#include "inspect/travel/world-writer.h"
#include "support/sample-project.h"

#define MAP(content) "<map><layer width='5' height='5'/>" content "</map>"
#define IMAGE(path) "<image source='" path "'/>"
#define DOOR(path) "<property name='door' value='" path "'/>"
#define ENTER(scene, figures)                                                                      \
  "{\"ph\": \"i\", \"name\": \"enter\", \"ts\": 1, \"args\": {\"scene\": \"" scene "\"" figures "}}"

static SvlWorld *
import_three_maps (void)
{
  g_autoptr (SvlProject) project = NULL;

  test_project_write ("a.tmx",
                      MAP (IMAGE ("one.png") IMAGE ("two.png") DOOR ("b.tmx") DOOR ("c.tmx")));
  test_project_write ("b.tmx", MAP (IMAGE ("one.png") DOOR ("a.tmx")));
  test_project_write ("c.tmx", MAP (IMAGE ("three.png")));
  test_project_write_png ("one.png", 10, 10, TEST_IMAGE_RGB);
  test_project_write_png ("two.png", 20, 10, TEST_IMAGE_RGB);
  test_project_write_png ("three.png", 30, 10, TEST_IMAGE_RGB);
  project = test_project_import ();
  return svl_world_new_from_project (project);
}

/* Goes by way of the file, as a second import does. */
static void
import_again (SvlWorld **world, GPtrArray *notes)
{
  g_autoptr (SvlProject) project = test_project_import ();
  g_autofree char *text = svl_world_to_xml (*world);

  svl_world_unref (*world);
  *world = svl_world_parse_xml (text, "world", NULL);
  svl_world_refresh (*world, project, notes);
}

static void
test_same_project_changes_nothing (void)
{
  g_autoptr (SvlWorld) world = import_three_maps ();
  g_autofree char *before = svl_world_to_xml (world);
  g_autofree char *after = NULL;

  import_again (&world, NULL);
  after = svl_world_to_xml (world);
  g_assert_cmpstr (after, ==, before);
}

static void
test_follows_the_project (void)
{
  g_autoptr (SvlWorld) world = import_three_maps ();
  const SvlScene *a;

  test_project_write ("a.tmx", MAP (IMAGE ("one.png")));
  test_project_write_png ("one.png", 50, 10, TEST_IMAGE_RGB);
  g_assert_no_errno (remove (test_path ("project/c.tmx")));
  import_again (&world, NULL);

  a = svl_world_find_scene (world, "a.tmx");
  g_assert_cmpuint (world->scenes->len, ==, 2);
  g_assert_cmpuint (world->assets->len, ==, 1);
  g_assert_cmpuint (a->assets->len, ==, 1);
  g_assert_cmpuint (a->doors->len + a->removed_doors->len, ==, 0);
  g_assert_cmpuint (svl_scene_get_asset (a, 0)->weight.bytes, ==, 2000);
}

static void
test_keeps_what_a_person_set (void)
{
  g_autoptr (SvlWorld) world = import_three_maps ();
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  SvlScene *a = svl_world_find_scene (world, "a.tmx");
  SvlScene *b = svl_world_find_scene (world, "b.tmx");
  SvlScene *c = svl_world_find_scene (world, "c.tmx");
  SvlPlatform *handheld = svl_world_add_platform (world, "handheld");
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  handheld->budget = 5000;
  a->pinned = TRUE;
  c->load_ms = 12;
  svl_weight_set (&a->weight, NULL, 777, SVL_WEIGHT_MEASURED);
  svl_weight_set (&b->weight, handheld, 55, SVL_WEIGHT_TYPED);
  svl_weight_set (&svl_world_find_asset (world, "one.png")->weight, NULL, 1, SVL_WEIGHT_TYPED);
  svl_scene_remove_door (a, b);
  svl_scene_remove_door (a, c);
  svl_scene_set_door (b, svl_world_add_scene (world, "credits", 9), 0);
  svl_scene_use_asset (b, svl_world_add_asset (world, "loaded by code", 3));
  before = svl_world_to_xml (world);

  test_project_write_png ("one.png", 50, 10, TEST_IMAGE_RGB);
  g_assert_no_errno (remove (test_path ("project/c.tmx")));
  import_again (&world, notes);
  g_assert_cmpuint (world->problems->len, ==, 1);
  g_array_set_size (world->problems, 0);
  after = svl_world_to_xml (world);
  g_assert_cmpstr (after, ==, before);
  g_assert_cmpuint (notes->len, ==, 1);
  test_assert_contains ((char *) notes->pdata[0], "c.tmx");
}

static void
test_platforms_get_their_own_estimates (void)
{
  g_autoptr (SvlProject) project = NULL;
  g_autoptr (SvlWorld) world = NULL;
  const SvlAsset *asset;

  test_project_write ("ProjectSettings/ProjectVersion.txt", "\n");
  test_project_write ("Assets/A.unity", "%%YAML 1.1\n  t: {fileID: 1, guid: 1%031d, type: 3}\n", 0);
  test_project_write ("Assets/t.png.meta", "guid: 1%031d\nTextureImporter:\n  enableMipMap: 0\n",
                      0);
  test_project_write_png ("Assets/t.png", 64, 64, TEST_IMAGE_RGB);
  project = test_project_import ();
  world = svl_world_new_from_project (project);
  g_assert_cmpuint (world->platforms->len, ==, 2);
  g_assert_cmpstr (svl_world_get_platform (world, 0)->name, ==, "desktop");

  svl_world_remove_platform (world, svl_world_find_platform (world, "ios"));
  svl_world_add_platform (world, "Old iPad");
  import_again (&world, NULL);
  asset = svl_world_get_asset (world, 0);
  g_assert_cmpuint (world->platforms->len, ==, 2);
  g_assert_cmpuint (asset->weight.bytes, ==, 2048);
  g_assert_cmpuint (svl_weight_get (&asset->weight, svl_world_get_platform (world, 1)).bytes, ==,
                    11 * 11 * 16);
}

static void
test_measurement_leaves_out_unpinned_assets (void)
{
  g_autoptr (SvlWorld) world = import_three_maps ();
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  /* clang-format off */
  const char *text = "[" ENTER ("a", ", \"bytes\": 5000, \"load_ms\": 40")
                     "," ENTER ("a.tmx", ", \"load_ms\": 0")
                     "," ENTER ("res://c.tmx", ", \"bytes\": 7")
                     "," ENTER ("b.tmx", "")
                     "," ENTER ("z", "")
                     "," ENTER ("z", "") "]";
  /* clang-format on */
  g_autoptr (SvlTraceFile) trace = svl_trace_file_parse (svl_text (text), "trace", NULL);
  const SvlScene *a = svl_world_find_scene (world, "a.tmx");
  SvlScene *b = svl_world_find_scene (world, "b.tmx");

  b->pinned = TRUE;
  g_assert_cmpuint (svl_world_take_measurements (world, trace, NULL, notes), ==, 1);
  g_assert_cmpuint (a->weight.bytes, ==, 5000 - 800);
  g_assert_cmpint (a->weight.source, ==, SVL_WEIGHT_MEASURED);
  g_assert_cmpfloat (a->load_ms, ==, 40);
  g_assert_cmpint (b->weight.source, ==, SVL_WEIGHT_ESTIMATED);
  g_assert_cmpint (svl_world_find_scene (world, "c.tmx")->weight.source, ==, SVL_WEIGHT_ESTIMATED);
  g_assert_cmpuint (notes->len, ==, 2);
  test_assert_contains ((char *) notes->pdata[1], "“c.tmx” was measured at 7");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/project/refresh/same-project-changes-nothing",
                   test_same_project_changes_nothing);
  g_test_add_func ("/project/refresh/follows-the-project", test_follows_the_project);
  g_test_add_func ("/project/refresh/keeps-what-a-person-set", test_keeps_what_a_person_set);
  g_test_add_func ("/project/refresh/platforms-get-their-own-estimates",
                   test_platforms_get_their_own_estimates);
  g_test_add_func ("/project/refresh/measurement-leaves-out-unpinned-assets",
                   test_measurement_leaves_out_unpinned_assets);
  return g_test_run ();
}
