#include "support/run-cli.h"
#include "support/scratch.h"

#define SAMPLE test_sample ("lantern-keep")
#define TOWER_VISIT                                                                                \
  "[{\"ph\": \"i\", \"name\": \"enter\", \"ts\": 0, \"args\": {\"scene\": \"tower\", \"bytes\": 30000000, \"load_ms\": 1800}}"

static void
test_scenes_opens_a_project (void)
{
  g_autoptr (TestRun) json = test_run_cli (0, "scenes", "--json", SAMPLE, NULL);
  g_autoptr (TestRun) text = test_run_cli (0, "scenes", SAMPLE, NULL);

  test_assert_json (json, "/engine", "Godot");
  test_assert_json (json, "/scenes/0/id", "levels/gate.tscn");
  test_assert_json (json, "/advice/*/kind", "heavy-door stall duplicate");
  test_assert_json (json, "/problems/*/subject", "levels/crypt.tscn");
  test_assert_json (json, "/problems/0/files/*", "levels/cellar.tscn");
  test_assert_contains (text->out, "Door to no scene (1)");
  test_assert_contains (text->out, "The estimate leaves out");
}

static void
test_world_weighs_what_the_project_does (void)
{
  g_autoptr (TestRun) direct = test_run_cli (0, "scenes", "--json", SAMPLE, NULL);
  g_autofree char *weights = test_run_dup_json (direct, "/scenes/*/bytes");
  g_autoptr (TestRun) written = NULL;

  test_assert_cli (0, "import", SAMPLE, "-o", test_path ("world.xml"));
  written = test_run_cli (0, "scenes", "--json", test_path ("world.xml"), NULL);
  test_assert_json (written, "/scenes/*/bytes", weights);
}

static void
test_measurements_survive_the_next_import (void)
{
  const char *world = test_path ("world.xml");
  g_autoptr (TestRun) run = test_run_cli (0, "import", "--json", SAMPLE, "-o", world, "--measured",
                                          test_write ("trace.json", TOWER_VISIT "]"), NULL);
  g_autofree char *measured = test_read (world);

  test_assert_json (run, "/measured_count", "1");
  test_assert_contains (measured, "source=\"measured\"");
  test_assert_contains (measured, "load-time=\"1.8s\"");

  test_assert_cli (0, "import", SAMPLE, "-o", world);
  test_assert_file (world, measured);
}

static void
test_status_tells_what_happened (void)
{
  const char *world = test_path ("world.xml");

  test_assert_cli (2, "import", SAMPLE);
  test_assert_cli (2, "import", test_path ("nowhere"), "-o", world);
  test_assert_cli (2, "import", SAMPLE, "-o", world, "--measured",
                   test_write ("whole.json", TOWER_VISIT "]"), "--platform", "none");
  g_assert_false (g_file_test (world, G_FILE_TEST_EXISTS));

  test_assert_cli (1, "import", SAMPLE, "-o", world, "--strict");
  test_assert_cli (1, "import", SAMPLE, "-o", world, "--measured",
                   test_write ("idle.json", "[{\"ph\": \"i\", \"name\": \"Frame\", \"ts\": 0}]"));
  test_assert_cli (3, "import", SAMPLE, "-o", world, "--measured",
                   test_write ("cut.json", TOWER_VISIT ", {\"ph"));
}

static void
test_never_overwrites_what_is_no_world (void)
{
  const char *path = test_write ("save.xml", "<save><gold>5</gold></save>");

  test_assert_cli (2, "import", SAMPLE, "-o", path);
  test_assert_file (path, "<save><gold>5</gold></save>");
}

static void
test_world_remembers_exclusions_and_problems (void)
{
  const char *world = test_path ("world.xml");
  g_autoptr (TestRun) plan = NULL;
  g_autoptr (TestRun) without = NULL;
  g_autoptr (TestRun) with = NULL;

  test_assert_cli (0, "import", SAMPLE, "-o", world, "--exclude", "*/t*");
  test_assert_cli (0, "import", SAMPLE, "-o", world);
  without = test_run_cli (0, "scenes", world, NULL);
  g_assert_null (strstr (without->out, "tower"));

  plan = test_run_cli (0, "plan", "--json", world, "--walk", "20", NULL);
  test_assert_contains (plan->err, "Door to no scene (1)");
  test_assert_json (plan, "/problem_counts/dead-door", "1");
  test_assert_json (plan, "/routes", "5");

  test_assert_cli (0, "import", SAMPLE, "-o", world, "--include", "*/t*");
  with = test_run_cli (0, "scenes", world, NULL);
  test_assert_contains (with->out, "tower");
}

static void
test_finds_a_project_below_and_gives_each_doors_line (void)
{
  g_autoptr (TestRun) run = NULL;

  test_write ("top/game/project.godot", "[application]\nrun/main_scene=\"res://a.tscn\"\n");
  test_write ("top/game/a.tscn", "[gd_scene format=3]\n[node name=\"A\"]\nto = \"res://b.tscn\"\n");
  test_write ("top/game/b.tscn", "[gd_scene format=3]\n");
  test_write ("top/game/c.tscn", "[gd_scene format=3]\n");
  run = test_run_cli (0, "scenes", "--json", test_path ("top"), NULL);
  test_assert_json (run, "/scenes/0/doors/0/*", "b.tscn false a.tscn 3");
  test_assert_json (run, "/scenes/*/reachable", "true true false");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/import/scenes-opens-a-project", test_scenes_opens_a_project);
  g_test_add_func ("/import/world-weighs-what-the-project-does",
                   test_world_weighs_what_the_project_does);
  g_test_add_func ("/import/measurements-survive-the-next-import",
                   test_measurements_survive_the_next_import);
  g_test_add_func ("/import/status-tells-what-happened", test_status_tells_what_happened);
  g_test_add_func ("/import/never-overwrites-what-is-no-world",
                   test_never_overwrites_what_is_no_world);
  g_test_add_func ("/import/world-remembers-exclusions-and-problems",
                   test_world_remembers_exclusions_and_problems);
  g_test_add_func ("/import/finds-a-project-below-and-gives-each-doors-line",
                   test_finds_a_project_below_and_gives_each_doors_line);
  return g_test_run ();
}
