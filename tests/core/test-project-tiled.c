/* The Tiled importer, and with it what all importers share. */

#include "support/cancelling.h"
#include "support/sample-project.h"
#include <saveloupe/error.h>

#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define IMAGE(path) "<imagelayer><image source='" path "'/></imagelayer>"

/* Each is 100 pixels square. */
static void
write_map (const char *name, const char *content)
{
  test_project_write (name, "<map width='10' height='10' tilewidth='10' tileheight='10'>%s</map>",
                      content);
}

static void
test_follows_tile_sets_and_templates (void)
{
  g_autoptr (SvlProject) project = NULL;

  write_map (
    "maps/a.tmx",
    "<tileset source='../sets/the set.tsx'/><group><layer width='10' height='10'/></group>"
    "<layer width='10' height='5'/><objectgroup><object template='..\\sets\\chest.tx'/></objectgroup>" IMAGE (
      "gone.png"));
  test_project_write (
    "sets/the set.tsx",
    "<tileset><tile id='0'><image source='tile.png' width='1' height='1'/></tile></tileset>");
  test_project_write ("sets/chest.tx", "<template><tileset source='chest.tsj'/></template>");
  test_project_write ("sets/chest.tsj", "{\"image\": \"chest.png\", \"tilewidth\": 8}");
  test_project_write_png ("sets/tile.png", 5, 3, TEST_IMAGE_RGB);
  test_project_write_png ("sets/chest.png", 8, 8, TEST_IMAGE_RGB);

  project = test_project_import ();
  g_assert_cmpstr (test_project_list_assets (project, "maps/a.tmx"), ==,
                   "sets/chest.png|sets/chest.tsj|sets/chest.tx|sets/the set.tsx|sets/tile.png");
  test_assert_weighs (project, "sets/tile.png", 60);
  test_assert_weighs (project, "maps/a.tmx", 600);
  g_assert_cmpstr (test_project_list_problems (project), ==, "missing-file maps/gone.png");
}

static void
test_reads_json_and_infinite_maps (void)
{
  g_autoptr (SvlProject) project = NULL;

  test_project_write (
    "a.json",
    "{\"tilewidth\": 8, \"tilesets\": [{\"image\": \"t.png\"}], \"properties\": {\"source\": \"b.tmj\"},"
    " \"layers\": [{\"width\": 3, \"height\": 2, \"data\": [0, 0, 0, 0, 0, 0]}]}");
  test_project_write (
    "b.tmj",
    "{\"layers\": [{\"width\": 99, \"height\": 99, \"chunks\": [{\"width\": 4, \"height\": 4, \"data\": \"\"}],"
    " \"properties\": [{\"name\": \"to\", \"type\": \"file\", \"value\": \"c.tmx\"}]}]}");
  test_project_write (
    "c.tmx",
    "<map infinite='1'><layer width='99' height='99'><data><chunk width='2' height='2'/></data></layer></map>");
  test_project_write ("package.json", "{\"name\": \"game\"}");
  test_project_write_png ("t.png", 2, 2, TEST_IMAGE_RGB);

  project = test_project_import ();
  g_assert_cmpstr (test_project_list_scenes (project), ==, "a.json|b.tmj|c.tmx");
  g_assert_cmpstr (test_project_list_assets (project, "a.json"), ==, "t.png");
  g_assert_cmpstr (test_project_list_doors (project, "a.json"), ==, "b.tmj");
  g_assert_cmpstr (test_project_list_doors (project, "b.tmj"), ==, "c.tmx");
  test_assert_weighs (project, "a.json", 24);
  test_assert_weighs (project, "b.tmj", 64);
  test_assert_weighs (project, "c.tmx", 16);
}

static void
test_finds_doors_in_properties (void)
{
  g_autoptr (SvlProject) project = NULL;

  write_map ("a.tmx", PROPERTY ("act", "warp b.tmx,1,2") PROPERTY ("f", "in/my house.tmx")
                        PROPERTY ("north", "c") PROPERTY ("title", "e")
                          PROPERTY ("act", "warp gone.tmx") PROPERTY ("self", "a.tmx"));
  test_project_write ("a.yaml", "# warp e.tmx\nevents:\n- warp d.tmx 3 4\n");
  write_map ("deep/b.tmx", "");
  write_map ("in/my house.tmx", "");
  write_map ("c.tmx", "");
  write_map ("d.tmx", "");
  write_map ("e.tmx", "");

  project = test_project_import ();
  g_assert_cmpstr (test_project_list_doors (project, "a.tmx"), ==,
                   "deep/b.tmx|in/my house.tmx|c.tmx?|d.tmx?");
  g_assert_cmpstr (test_project_list_problems (project), ==, "dead-door gone.tmx");
}

static void
test_maps_that_share_an_edge_are_weak_neighbours (void)
{
  g_autoptr (SvlProject) project = NULL;

  write_map ("a.tmx", "");
  write_map ("at-1-0.tmx", "");
  write_map ("at-1-1.tmx", "");
  test_project_write (
    "land.world",
    "{\"maps\": [{\"fileName\": \"a.tmx\", \"x\": 0, \"y\": 0, \"width\": 0}], \"patterns\": "
    "[{\"regexp\": \"at-(\\\\d+)-(\\\\d+)\", \"multiplierX\": 100, \"multiplierY\": 100}]}");

  project = test_project_import ();
  g_assert_cmpstr (test_project_list_doors (project, "a.tmx"), ==, "at-1-0.tmx?");
  g_assert_cmpstr (test_project_list_doors (project, "at-1-0.tmx"), ==, "a.tmx?|at-1-1.tmx?");
}

static void
test_broken_map_is_listed (void)
{
  g_autoptr (SvlProject) project = NULL;

  test_project_write ("a.tmx", "<map>\n<layer>");
  project = test_project_import ();
  g_assert_cmpstr (test_project_list_problems (project), ==, "unreadable a.tmx");
  test_assert_contains (((SvlProblem *) project->problems->pdata[0])->cause, "a.tmx:2");
}

static void
test_passes_over_an_exported_world (void)
{
  g_autoptr (SvlProject) project = NULL;

  write_map ("a.tmx", "");
  test_project_write ("game.world", "<world version='1'/>");
  project = test_project_import ();
  g_assert_cmpstr (test_project_list_problems (project), ==, "");
}

static void
test_reaches_files_outside_the_folder (void)
{
  g_autoptr (SvlProject) project = NULL;

  write_map ("a.tmx", IMAGE ("../art/t.png") IMAGE ("../project/../art/t.png"));
  test_project_write_png ("../art/t.png", 2, 2, TEST_IMAGE_RGB);
  project = test_project_import ();
  g_assert_cmpstr (test_project_list_assets (project, "a.tmx"), ==, "../art/t.png");
}

static void
test_cycles_of_links_end (void)
{
  g_autoptr (SvlProject) project = NULL;

  write_map ("maps/a.tmx", "");
  write_map ("../beside.tmx", "");
  if (!test_link ("project/maps/up", "..") || !test_link ("project/out", "..") ||
      !test_link ("project/alias", "maps") || !test_link ("project/loop.tmx", "loop.tmx"))
    return;

  project = test_project_import ();
  g_assert_cmpstr (test_project_list_scenes (project), ==, "maps/a.tmx");
}

static void
test_notices_one_image_under_two_paths (void)
{
  g_autoptr (SvlProject) project = NULL;

  write_map ("a.tmx", IMAGE ("one.bmp") IMAGE ("two.bmp") IMAGE ("other.bmp"));
  test_project_write_bytes ("one.bmp", test_make_image ("bmp", 4, 4, TEST_IMAGE_RGB, 1));
  test_project_write_bytes ("two.bmp", test_make_image ("bmp", 4, 4, TEST_IMAGE_RGB, 1));
  test_project_write_bytes ("other.bmp", test_make_image ("bmp", 4, 4, TEST_IMAGE_RGB, 2));
  project = test_project_import ();
  g_assert_cmpstr (test_project_list_advice (project), ==, "duplicate two.bmp 64");
}

static void
test_other_folder_is_told_what_was_sought (void)
{
  g_autoptr (GError) error = NULL;

  test_project_write ("notes.txt", "Nothing here");
  g_assert_null (svl_project_import (test_path ("project"), NULL, &error));
  g_assert_error (error, SVL_ERROR, SVL_ERROR_UNKNOWN_FORMAT);
  test_assert_contains (error->message, test_path ("project"));
  test_assert_contains (error->message, "ProjectSettings");
  test_assert_contains (error->message, "project.godot");
  test_assert_contains (error->message, ".tmx");
}

static gboolean
import_project (gconstpointer path, const SvlProgress *progress, GError **error)
{
  g_autoptr (SvlProject) project = svl_project_import (path, progress, error);

  return project != NULL;
}

static void
test_can_be_cancelled_at_every_step (void)
{
  g_assert_cmpuint (test_cancel_at_every_step (import_project, test_sample ("lantern-keep")), >, 0);
}

static void
test_follows_lists_classes_and_staggered_edges (void)
{
  const char *head =
    "<map orientation='staggered' staggeraxis='y' width='2' height='4' tilewidth='8' tileheight='4'>";
  g_autoptr (SvlProject) project = NULL;

  test_project_write (
    "m_0_0.tmx",
    "%s<tileset source=':/own.tsx'/><property name='ways' type='list'><item value='j.tmj'/></property></map>",
    head);
  test_project_write ("m_0_10.tmx", "%s</map>", head);
  test_project_write (
    "j.tmj",
    "{\"layers\": [], \"tilewidth\": 1, \"properties\": [{\"name\": \"way\", \"value\": {\"to\": \"m_0_10.tmx\"}}]}");
  test_project_write ("w.world", "{\"patterns\": [{\"regexp\": \"m_(.*)_(.*)[.]tmx\"}]}");

  project = test_project_import ();
  g_assert_cmpstr (test_project_list_doors (project, "m_0_0.tmx"), ==, "j.tmj|m_0_10.tmx?");
  g_assert_cmpstr (test_project_list_doors (project, "j.tmj"), ==, "m_0_10.tmx");
  g_assert_cmpstr (test_project_list_problems (project), ==, "");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/project/tiled/follows-tile-sets-and-templates",
                   test_follows_tile_sets_and_templates);
  g_test_add_func ("/project/tiled/reads-json-and-infinite-maps",
                   test_reads_json_and_infinite_maps);
  g_test_add_func ("/project/tiled/finds-doors-in-properties", test_finds_doors_in_properties);
  g_test_add_func ("/project/tiled/maps-that-share-an-edge-are-weak-neighbours",
                   test_maps_that_share_an_edge_are_weak_neighbours);
  g_test_add_func ("/project/tiled/broken-map-is-listed", test_broken_map_is_listed);
  g_test_add_func ("/project/tiled/passes-over-an-exported-world",
                   test_passes_over_an_exported_world);
  g_test_add_func ("/project/tiled/reaches-files-outside-the-folder",
                   test_reaches_files_outside_the_folder);
  g_test_add_func ("/project/tiled/cycles-of-links-end", test_cycles_of_links_end);
  g_test_add_func ("/project/tiled/notices-one-image-under-two-paths",
                   test_notices_one_image_under_two_paths);
  g_test_add_func ("/project/tiled/other-folder-is-told-what-was-sought",
                   test_other_folder_is_told_what_was_sought);
  g_test_add_func ("/project/tiled/can-be-cancelled-at-every-step",
                   test_can_be_cancelled_at_every_step);
  g_test_add_func ("/project/tiled/follows-lists-classes-and-staggered-edges",
                   test_follows_lists_classes_and_staggered_edges);
  return g_test_run ();
}
