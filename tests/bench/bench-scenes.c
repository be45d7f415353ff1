/* The scene manager, driven by the simulator. */

#include "inspect/travel/simulation.h"
#include "inspect/travel/weights.h"
#include "inspect/travel/world-writer.h"
#include "support/bench.h"
#include "support/dice.h"
#include "support/scratch.h"
#include "support/worlds.h"

typedef struct {
  SvlWorld *world;
  GArray *route;
  SvlTravelOptions options;
  SvlTravelTally total;
} Trip;

static void
travel (gpointer data)
{
  Trip *trip = data;
  g_autoptr (SvlRun) run = svl_simulate (trip->world, trip->route, &trip->options, NULL, NULL);

  trip->total = run->total;
}

static void
report (const char *route_name, Trip trip)
{
  double ms = bench_measure (travel, &trip);
  g_autofree char *what = g_strdup_printf ("%u %s, %s", trip.route->len, route_name,
                                           svl_policy_names[trip.options.policy]);

  bench_report (what, "%.0f ms, %u misses, %.0f GB loaded", ms, trip.total.misses,
                (double) trip.total.loaded_bytes / 1e9);
}

static void
bench_million_moves (void)
{
  g_autoptr (SvlWorld) world = test_make_world (1000, 1);
  g_autoptr (GArray) walk = svl_route_new_walk (world, 1000000, 1);
  g_autoptr (GArray) jumps = svl_route_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  while (jumps->len < walk->len)
    svl_route_add (jumps, svl_world_get_scene (world, test_roll (rand, 1000)), SVL_DEFAULT_STAY_MS);

  report ("moves through doors", (Trip){ world, walk, { NULL, 4000 * TEST_MB } });
  report ("jumps, half the world resident",
          (Trip){ world, jumps, { NULL, svl_world_weigh (world, NULL) / 2 } });

  g_array_set_size (walk, 100000);
  for (guint policy = 0; policy < SVL_N_POLICIES; policy++)
    report ("moves through doors", (Trip){ world, walk, { NULL, 4000 * TEST_MB, policy } });
}

static void
bench_growth (void)
{
  for (guint n_scenes = 1000; n_scenes <= 10000; n_scenes *= 10) {
    g_autoptr (SvlWorld) world = test_make_world (n_scenes, 1);
    g_autofree char *n_visits = g_strdup_printf ("%u", n_scenes);
    g_autofree char *what = g_strdup_printf ("%u scenes and visits", n_scenes);
    const char *path = test_path ("big.world");

    svl_world_save (world, path, NULL, NULL, NULL);
    bench_report (
      what, "scenes %.0f ms, simulate %.0f ms, plan %.0f ms",
      bench_run (NULL, "scenes", path, "--json", NULL).cpu_ms,
      bench_run (NULL, "simulate", path, "--walk", n_visits, "--budget", "4GB", "--json", NULL)
        .cpu_ms,
      bench_run (NULL, "plan", path, "--walk", n_visits, "--json", NULL).cpu_ms);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/scenes/million-moves", bench_million_moves);
  g_test_add_func ("/scenes/growth", bench_growth);
  return g_test_run ();
}
