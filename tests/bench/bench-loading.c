/* How well a sliced load keeps its budget, what slicing costs, and how true its progress is. Saves
 * that are named on the command line are measured too. */

#include <math.h>
#include <saveloupe/saveloupe.h>

#include "base/clock.h"
#include "inspect/profile/measure.h"
#include "support/bench.h"
#include "support/sample-save.h"
#include "support/scratch.h"

#define BUDGET_MS 4
#define N_CREATURES 40000
#define N_OBJECTS 200000
#define LARGE_VALUE 18000000
#define N_KEYS 450000

typedef struct {
  double worst_ms;
  double usual_ms; /* What 90% of the frames keep to. */
  double total_ms;
  double bar_error;
} Figures;

typedef struct {
  double cpu_ms;
  double progress;
} Frame;

static const Figures no_figures = { G_MAXDOUBLE, G_MAXDOUBLE, G_MAXDOUBLE, G_MAXDOUBLE };

static int
compare_frames (gconstpointer first, gconstpointer second)
{
  const Frame *a = first;
  const Frame *b = second;

  return (a->cpu_ms > b->cpu_ms) - (a->cpu_ms < b->cpu_ms);
}

static void
keep_least (Figures *least, GArray *frames)
{
  double total = 0;
  double done = 0;
  double bar_error = 0;

  for (guint i = 0; i < frames->len; i++)
    total += g_array_index (frames, Frame, i).cpu_ms;
  for (guint i = 0; i < frames->len; i++) {
    done += g_array_index (frames, Frame, i).cpu_ms;
    bar_error = MAX (bar_error, fabs (g_array_index (frames, Frame, i).progress - done / total));
  }

  g_array_sort (frames, compare_frames);
  least->worst_ms = MIN (least->worst_ms, g_array_index (frames, Frame, frames->len - 1).cpu_ms);
  least->usual_ms =
    MIN (least->usual_ms, g_array_index (frames, Frame, frames->len * 9 / 10).cpu_ms);
  least->total_ms = MIN (least->total_ms, total);
  least->bar_error = MIN (least->bar_error, bar_error);
}

static void
report (const char *what, const Figures *figures)
{
  bench_report (what, "90%% within %.2f ms, worst %.2f ms, all %.0f ms, bar off by %.2f",
                figures->usual_ms, figures->worst_ms, figures->total_ms, figures->bar_error);
}

static void
measure_once (SvlMeasurePlan *plan, const SvlMeasureOptions *options, Figures *least)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlProfile) profile = svl_measure_run (plan, options, NULL, &error);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));

  g_assert_no_error (error);
  for (guint32 i = 0; i < svl_profile_get_n_frames (profile); i++) {
    const SvlFrame *frame = svl_profile_get_frame (profile, i);

    g_array_append_vals (frames, &(Frame){ frame->cpu_ms, frame->tally.progress }, 1);
  }
  keep_least (least, frames);
}

static void
measure_save (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlSaveFile) file = svl_save_file_open (path, NULL, NULL, &error);
  g_autoptr (SvlReferences) references = NULL;
  g_autoptr (SvlMeasurePlan) plan = NULL;
  g_autofree char *name = g_path_get_basename (path);
  SvlMeasureOptions sliced = { SVL_SCHEDULE_BUDGET, BUDGET_MS };
  Figures first = no_figures;
  Figures later = no_figures;
  Figures blocking = no_figures;

  g_assert_no_error (error);
  references = svl_references_new (svl_save_file_get_document (file), NULL, NULL, NULL);
  plan = svl_measure_plan_new (file, references, NULL, &error);
  g_assert_no_error (error);

  measure_once (plan, &sliced, &first);
  for (guint run = 0; run < BENCH_RUNS; run++) {
    measure_once (plan, &sliced, &later);
    measure_once (plan, NULL, &blocking);
  }

  report (name, &first);
  report ("  later loads", &later);
  bench_report ("  slicing over blocking", "%+.1f%%",
                100 * (later.total_ms / blocking.total_ms - 1));
}

static void
bench_saves (gconstpointer more_paths)
{
  for (SvlPathStyle syntax = SVL_PATHS_XML; syntax <= SVL_PATHS_POINTER; syntax++) {
    measure_save (test_write_save (syntax == SVL_PATHS_XML ? "creatures.xml" : "creatures.json",
                                   syntax, N_CREATURES));
  }

  for (const char *const *path = more_paths; *path; path++)
    measure_save (*path);
}

static void
bench_lopsided_saves (void)
{
  g_autofree char *value = g_strnfill (LARGE_VALUE, 'A');
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "<save><map>%s</map></save>", value);
  measure_save (test_write ("one-value.xml", text->str));
  g_string_printf (text, "{\"map\": \"%s\"}", value);
  measure_save (test_write ("one-value.json", text->str));

  g_string_assign (text, "{\"flags\": {");
  for (guint i = 0; i < N_KEYS; i++)
    g_string_append_printf (text, "%s\"flag_%u\": true", i > 0 ? ", " : "", i);
  measure_save (test_write ("many-keys.json", g_string_append (text, "}}")->str));
}

typedef struct _Object Object;

struct _Object {
  guint64 id;
  int health;
  float position[3];
  Object *target;
};

static const SvlMember object_members[] = {
  SVL_MEMBER_ID (Object, id, "object"),
  SVL_MEMBER_NUMBER (Object, health, SVL_TYPE_INT32, 0),
  SVL_MEMBER_LINK (Object, target, "object", Object, id),
  SVL_MEMBER_NUMBER (Object, position, SVL_TYPE_FLOAT, 0),
  SVL_MEMBER_END,
};

static void
load_once (SvlStore *store, const char *path, Figures *least)
{
  g_autoptr (SvlLoad) load =
    svl_load_new (store, path, &(SvlLoadOptions){ SVL_SCHEDULE_BUDGET, BUDGET_MS });
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  SvlStatus status = SVL_STATUS_RUNNING;

  while (status == SVL_STATUS_RUNNING) {
    double start = bench_get_thread_ms ();

    status = svl_load_step (load, NULL);
    g_array_append_vals (
      frames, &(Frame){ bench_get_thread_ms () - start, svl_load_get_progress (load) }, 1);
  }
  g_assert_cmpint (status, ==, SVL_STATUS_DONE);
  keep_least (least, frames);
}

static double
save_once (SvlStore *store, const char *path, SvlSaveFormat format, gboolean compress)
{
  g_autoptr (SvlSave) save =
    svl_save_new (store, path, &(SvlSaveOptions){ format, compress, .no_fallback = TRUE });
  double start = bench_get_thread_ms ();
  double capture_ms;

  svl_save_step (save, NULL);
  capture_ms = bench_get_thread_ms () - start;
  g_assert_true (svl_save_finish (save, NULL));
  return capture_ms;
}

static void
bench_game (void)
{
  g_autoptr (GPtrArray) objects = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (SvlStore) store = svl_store_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  const char *path = test_path ("game.xml");
  double capture_ms = G_MAXDOUBLE;
  Figures first = no_figures;
  Figures later = no_figures;

  svl_store_add (store, &(SvlSerializer){ .name = "objects",
                                          .item = "object",
                                          .members = object_members,
                                          .item_size = sizeof (Object),
                                          .data = objects });
  for (int i = 0; i < N_OBJECTS; i++) {
    Object *object = g_new0 (Object, 1);

    g_ptr_array_add (objects, object);
    *object = (Object){
      (guint64) i + 1, i % 100, { 0 }, objects->pdata[g_rand_int_range (rand, 0, i + 1)]
    };
    for (guint axis = 0; axis < 3; axis++)
      object->position[axis] = (float) g_rand_double_range (rand, -1000, 1000);
  }

  for (guint run = 0; run < BENCH_RUNS; run++) {
    double taken = save_once (store, path, SVL_SAVE_FORMAT_XML, FALSE);

    capture_ms = MIN (capture_ms, taken);
    load_once (store, path, run == 0 ? &first : &later);
  }

  report ("a game of 200,000 objects", &first);
  report ("  later loads", &later);
  bench_report ("  capture for a save", "%.0f ms", capture_ms);
}

typedef struct {
  char *story;
  float heights[LARGE_VALUE / sizeof (float)];
} Map;

static void
measure_member (const char *what, const SvlMember *members, Map *map)
{
  static const char *const formats[] = { "XML", "JSON", "binary" };
  g_autoptr (SvlStore) store = svl_store_new ();
  const char *path = test_path ("map");

  svl_store_add (store, &(SvlSerializer){ "map", .members = members, .data = map });
  for (guint form = 0; form < 2 * G_N_ELEMENTS (formats); form++) {
    g_autofree char *name =
      g_strconcat (what, ", ", form % 2 ? "compressed " : "", formats[form / 2], NULL);
    Figures figures = no_figures;

    save_once (store, path, form / 2, form % 2);
    for (guint run = 0; run < BENCH_RUNS; run++)
      load_once (store, path, &figures);
    report (name, &figures);
  }
}

static void
bench_large_members (void)
{
  static const SvlMember story[] = { SVL_MEMBER_STRING (Map, story, NULL), SVL_MEMBER_END };
  static const SvlMember heights[] = { SVL_MEMBER_NUMBER (Map, heights, SVL_TYPE_FLOAT, 0),
                                       SVL_MEMBER_END };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree Map *map = g_new (Map, 1);

  while (text->len < LARGE_VALUE)
    g_string_append_printf (text, "Day %zu: \"salt & tar\"\n", text->len);
  map->story = g_strdup (text->str);
  for (guint i = 0; i < G_N_ELEMENTS (map->heights); i++)
    map->heights[i] = (float) (i % 1000) / 4;

  measure_member ("an 18 MB string", story, map);
  measure_member ("18 MB of floats", heights, map);
  g_free (map->story);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/loading/saves", argv + 1, bench_saves);
  g_test_add_func ("/loading/game", bench_game);
  g_test_add_func ("/loading/lopsided-saves", bench_lopsided_saves);
  g_test_add_func ("/loading/large-members", bench_large_members);
  return g_test_run ();
}
