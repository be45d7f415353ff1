#include "base/clock.h"
#include "inspect/profile/measure.h"
#include "support/sample-save.h"
#include "support/scratch.h"
#include "support/toy-game.h"

static SvlMeasurePlan *
make_plan (const char *path, GError **error)
{
  g_autoptr (SvlSaveFile) file = svl_save_file_open (path, NULL, NULL, NULL);
  g_autoptr (SvlReferences) references =
    svl_references_new (svl_save_file_get_document (file), NULL, NULL, NULL);

  return svl_measure_plan_new (file, references, NULL, error);
}

/* Each look at it takes a tenth of a millisecond. */
static gint64
tick (gpointer now)
{
  return *(gint64 *) now += 100000;
}

static SvlTally
measure (SvlMeasurePlan *plan, const SvlMeasureOptions *options)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlProfile) profile = svl_measure_run (plan, options, NULL, &error);
  SvlTally totals = svl_measure_plan_get_totals (plan);
  SvlTally tally;

  g_assert_no_error (error);
  tally = svl_profile_get_tally (profile);
  g_assert_cmpfloat (tally.progress, ==, 1);
  g_assert_cmpuint (tally.objects, ==, totals.objects);
  g_assert_cmpuint (tally.links, ==, totals.links);
  g_assert_cmpuint (tally.values, ==, totals.values);
  return tally;
}

static void
test_shapes (void)
{
  static const struct {
    const char *text;
    guint64 n_values;
  } cases[] = {
    { "<a/>", 1 },
    { "<a x='1'>5</a>", 2 },
    { "{}", 0 },
    { "[1, 2, 3, 4, 5, 6, 7, 8, [9, {}]]", 9 },
    { "<s><a>1</a><b x='2'/><a>3</a><b>t<i/>u</b><a/></s>", 7 },
    { "{\"a\": 1, \"big\": {\"inner\": {\"x\": [1, 2, 3], \"y\": \"a long enough text\"}, \"z\": null}, \"a\": 2}",
      7 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlMeasurePlan) plan = make_plan (test_write ("save", cases[i].text), NULL);

    g_assert_cmpuint (measure (plan, NULL).values, ==, cases[i].n_values);
  }
}

static void
test_schedules (void)
{
  for (SvlPathStyle syntax = SVL_PATHS_XML; syntax <= SVL_PATHS_POINTER; syntax++) {
    g_autoptr (SvlMeasurePlan) plan = make_plan (test_write_save ("save", syntax, 1000), NULL);

    for (SvlSchedule schedule = SVL_SCHEDULE_BLOCKING; schedule <= SVL_SCHEDULE_BUDGET;
         schedule++) {
      SvlTally tally = measure (plan, &(SvlMeasureOptions){ schedule, 0.05 });

      g_assert_cmpuint (tally.objects, ==, 1 + 1000 + 20);
      g_assert_cmpuint (tally.links, >, 2000);
    }
  }
}

static void
test_own_saves (void)
{
  g_autoptr (Toy) toy = toy_new_played (300);

  svl_store_mark_destroyed (toy->store, "cave", 4);
  svl_store_mark_destroyed (toy->store, "cave", 5);
  for (guint format = 0; format < TOY_N_FORMATS; format++) {
    g_autoptr (SvlMeasurePlan) plan = NULL;

    toy_save (toy->store, test_path ("slot"), format);
    plan = make_plan (test_path ("slot"), NULL);
    g_assert_cmpuint (measure (plan, NULL).values, >, 900);
  }
}

static void
test_stepping (void)
{
  g_autoptr (GString) text = test_make_save (SVL_PATHS_XML, 3000, 1);
  g_autoptr (SvlMeasurePlan) plan = make_plan (test_write ("save", text->str), NULL);
  gint64 now = 0;
  g_autoptr (SvlMeasure) load =
    svl_measure_new (plan, &(SvlMeasureOptions){ SVL_SCHEDULE_BUDGET, 1, NULL, tick, &now });
  SvlProfile *profile = svl_measure_get_profile (load);
  gboolean has_named_creatures = FALSE;
  double end_ms = 0;
  guint64 bytes = 0;
  guint32 n_works;
  const SvlWork *works;

  g_assert_cmpstr (svl_measure_get_text (load), ==, "Reading the save…");
  for (guint32 n = 0; svl_measure_step (load, NULL) == SVL_STATUS_RUNNING; n++) {
    const SvlFrame *frame = svl_profile_get_frame (profile, n);

    g_assert_cmpuint (svl_profile_get_n_frames (profile), ==, n + 1);
    g_assert_cmpfloat (frame->ms, <, 1.001);
    g_assert_cmpfloat_with_epsilon (frame->start_ms, end_ms, 0.3);
    has_named_creatures |= g_str_equal (svl_measure_get_text (load), "Loading creatures…");
    end_ms = frame->start_ms + frame->ms;
    now += (gint64) (500 * SVL_NS_PER_MS);
  }
  g_assert_true (has_named_creatures);

  works = svl_profile_get_works (profile, &n_works);
  for (guint32 i = 0; i < n_works; i++) {
    bytes += works[i].bytes;
    if (g_strcmp0 (works[i].section, "creatures") == 0) {
      g_assert_cmpstr (works[i].path, ==, "/save/creatures");
      g_assert_cmpuint (works[i].items, ==, 3000);
    }
  }
  g_assert_cmpfloat_with_epsilon ((double) bytes, (double) text->len, 100);
}

static void
test_changed (void)
{
  static const char *const others[] = {
    "<s/>",
    "<s><a><b>1</b></a></s>",
    "<s><a><b>1</b><b>2</b></a><c x='1' y='2'/></s>",
    "<s><a><b><i><j><k><l/></k></j></i></b></a><c x='1' y='2'/></s>",
    "<s><a/><c x='1' y='2'/></s>",
  };
  g_autoptr (SvlMeasurePlan) plan =
    make_plan (test_write ("save", "<s><a><b>1</b></a><c x='1' y='2'/></s>"), NULL);

  for (guint i = 0; i < G_N_ELEMENTS (others); i++) {
    g_autoptr (GError) error = NULL;

    test_write ("save", others[i]);
    g_assert_null (svl_measure_run (plan, NULL, NULL, &error));
    g_assert_error (error, SVL_ERROR, SVL_ERROR_CHANGED_ON_DISK);
  }
}

static void
test_damaged (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (make_plan (test_write ("torn", "<s><a>1</a><b>"), &error));
  test_assert_contains (error->message, "torn: The save is cut off");
}

static void
test_no_section_is_taken_for_a_hero (void)
{
  g_autoptr (SvlMeasurePlan) plan =
    make_plan (test_write ("save", "{\"player\": {\"hp\": 1}, \"units\": [1, 2]}"), NULL);
  g_autoptr (SvlProfile) profile = svl_measure_run (plan, NULL, NULL, NULL);
  guint32 count;
  const SvlWork *works = svl_profile_get_works (profile, &count);

  g_assert_cmpuint (count, >, 2);
  for (guint32 i = 0; i < count; i++)
    g_assert_cmpstr (works[i].stage, !=, "hero");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/measure/every-value-of-any-shape-is-read", test_shapes);
  g_test_add_func ("/measure/every-schedule-reaches-the-planned-totals", test_schedules);
  g_test_add_func ("/measure/a-games-own-saves-are-measured", test_own_saves);
  g_test_add_func ("/measure/each-step-adds-a-frame-without-the-pause", test_stepping);
  g_test_add_func ("/measure/a-changed-file-is-noticed", test_changed);
  g_test_add_func ("/measure/a-damaged-save-is-refused", test_damaged);
  g_test_add_func ("/measure/no-section-is-taken-for-a-hero", test_no_section_is_taken_for_a_hero);
  return g_test_run ();
}
