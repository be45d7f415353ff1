/* Runs a small game with each recorder, in its own engine, and reads the trace back. */

#include "scenes/footprint.h"
#include "support/engines.h"
#include "support/scratch.h"
#include "support/traces.h"

/* Forward+, in software where there is no graphics card. */
#define WITH_RENDERER "xvfb-run -a %s --audio-driver Dummy"

static SvlTraceFile *
open_sound_trace (void)
{
  SvlTraceFile *file = test_open_trace ();

  g_assert_cmpuint (file->warnings->len, ==, 0);
  return file;
}

static const SvlWork *
find_work (const SvlProfile *profile, const char *section)
{
  guint32 count;
  const SvlWork *works = svl_profile_get_works (profile, &count);

  for (guint32 i = 0; i < count; i++)
    if (g_strcmp0 (works[i].section, section) == 0)
      return &works[i];
  g_error ("The trace has no section %s", section);
}

static void
assert_trace_of_the_game (gboolean crashed)
{
  g_autoptr (SvlTraceFile) file = open_sound_trace ();
  const SvlVisit *visits;
  guint32 n_visits;

  g_assert_cmpint (file->damage != NULL, ==, crashed);
  g_assert_cmpuint (svl_profile_get_n_frames (file->profile), ==, 3);
  g_assert_cmpfloat (svl_profile_get_frame (file->profile, 1)->ms, >=, 19);
  g_assert_cmpuint (find_work (file->profile, "Agents")->items, ==, 300);
  g_assert_cmpuint (find_work (file->profile, "Atlas upload")->items, ==, 0);
  g_assert_cmpstr (find_work (file->profile, "Links")->stage, ==, "relink");
  g_assert_true (find_work (file->profile, "Café \"menu\"\n")->nested);
  g_assert_true (find_work (file->profile, "Music")->background);
  g_assert_cmpfloat (svl_profile_get_budget (file->profile), ==, 4.5);
  g_assert_cmpfloat (svl_profile_get_frame (file->profile, 0)->tally.progress, ==, 0.5);
  g_assert_cmpuint (svl_profile_get_memory (file->profile, &n_visits)->budget, ==, 9000000000);

  visits = svl_profile_get_visits (file->profile, &n_visits);
  g_assert_cmpuint (n_visits, ==, 2);
  g_assert_cmpstr (visits[0].scene, ==, "scenes/docks");
  g_assert_cmpfloat (visits[0].load_ms, >=, 20);
  g_assert_cmpfloat_with_epsilon ((double) visits[0].bytes, 8e6, 1e6);
  g_assert_cmpfloat (visits[1].load_ms, <, 0);
  g_assert_cmpint (visits[1].bytes, <, 0);
}

static void
test_csharp_records_under_mono (void)
{
  if (!test_require_mono ())
    return;

  test_copy_in (test_data ("recorder/SaveloupeRecorder.cs"));
  test_copy_in (test_fixture ("recorder/Game.cs"));
  test_assert_runs ("mcs -warnaserror -langversion:4 -out:game.exe Game.cs SaveloupeRecorder.cs");

  test_assert_runs ("mono game.exe trace.json");
  assert_trace_of_the_game (FALSE);
  g_free (test_run_engine (TRUE, "mono game.exe trace.json crash"));
  assert_trace_of_the_game (TRUE);
}

static void
test_the_unity_component_runs_on_stand_ins (void)
{
  g_autofree char *out = NULL;
  g_autoptr (SvlTraceFile) file = NULL;
  guint32 count;

  if (!test_require_mono ())
    return;

  test_write (
    "game.world",
    "<world><platform name='p' budget='25B'/><scene id='a' weight='10B'/>"
    "<scene id='b' weight='10B'/><scene id='c' weight='20B'/>"
    "<scene id='missing' weight='1B'/><scene id='ui' weight='1B' pinned='true'/></world>");
  test_copy_in (test_data (TEST_PACKAGE));
  test_copy_in (test_fixture ("recorder/UnityStandIns.cs"));
  test_copy_in (test_fixture ("recorder/UnityGame.cs"));
  test_assert_runs ("mcs -warnaserror -define:UNITY_5_3_OR_NEWER -out:game.exe -recurse:*.cs");

  out = test_run_engine (FALSE, "mono game.exe a b a missing c");
  g_assert_cmpstr (out, ==, "+a +ui\n-a +b +ui\n+a -b +ui\nfailed +a -b +ui\n+c +ui\n");
  file = open_sound_trace ();
  g_assert_cmpuint (svl_profile_get_n_loads (file->profile), >=, 5);
  g_assert_cmpint (svl_profile_get_visits (file->profile, &count)[3].bytes, ==, 1000);
}

static void
play_gdscript_game (const char *godot)
{
  test_copy_in (test_data ("recorder/saveloupe_recorder.gd"));
  test_copy_in (test_fixture ("recorder/game.gd"));
  test_copy_in (test_fixture ("recorder/game.tscn"));
  test_copy_in (test_fixture ("recorder/project.godot"));

  test_assert_runs ("%s --path .", godot);
  assert_trace_of_the_game (FALSE);
  g_free (test_run_engine (TRUE, "%s --path .", godot));
  assert_trace_of_the_game (TRUE);
}

static void
test_gdscript_records_under_godot_3 (void)
{
  g_autofree char *godot = test_require_godot_3 ();

  if (godot)
    play_gdscript_game (godot);
}

static void
test_gdscript_records_under_godot_4 (void)
{
  g_autofree char *godot = test_require_godot_4 ();
  g_autofree char *headless = godot ? g_strconcat (godot, " --headless", NULL) : NULL;

  if (godot)
    play_gdscript_game (headless);
}

static void
assert_scenes_weigh_as_their_textures (void)
{
  g_autoptr (SvlWorld) world = svl_world_new_from_file (test_path ("example/coast.world"), NULL);
  g_autoptr (SvlTraceFile) file = open_sound_trace ();
  g_auto (SvlFootprint) footprint = { 0 };
  guint32 count;
  const SvlVisit *visits = svl_profile_get_visits (file->profile, &count);

  /* One scene is pinned, and after those that are weighed come two visits. */
  g_assert_cmpuint (count, ==, world->scenes->len + 1);
  svl_footprint_init (&footprint, world, NULL);
  for (guint32 i = 0; i + 2 < count; i++) {
    double bytes =
      (double) svl_footprint_measure (&footprint, svl_world_find_scene (world, visits[i].scene));

    g_test_message ("%s: %" G_GINT64_FORMAT " bytes for textures of %.0f", visits[i].scene,
                    visits[i].bytes, bytes);
    g_assert_cmpfloat_with_epsilon ((double) visits[i].bytes, bytes, bytes / 10);
  }
  g_assert_cmpfloat (svl_profile_get_load (file->profile, 1)->budget_ms, ==, 4);
  g_assert_nonnull (svl_profile_get_memory (file->profile, &count));
}

static void
assert_freed_textures_are_not_counted (void)
{
  g_autoptr (SvlTraceFile) file = open_sound_trace ();
  guint32 count;
  const SvlVisit *visits = svl_profile_get_visits (file->profile, &count);

  g_assert_cmpuint (count, ==, 2);
  g_assert_cmpfloat_with_epsilon ((double) visits[0].bytes, 4096.0 * 4096 * 4, 6e6);
  g_assert_cmpstr (visits[1].scene, ==, "empty.tscn");
  g_assert_cmpfloat_with_epsilon ((double) visits[1].bytes, 3e6, 3.1e6);
}

static void
test_godot_4_weighs_scenes_under_forward_plus (void)
{
  g_autofree char *godot = test_require_godot_4 ();

  if (!godot || !test_require_program ("xvfb-run"))
    return;

  test_copy_in (test_data ("godot/."));
  test_copy_in (test_fixture ("recorder/weigh.gd"));
  test_assert_runs ("%s --headless --import", godot);

  test_assert_runs (WITH_RENDERER " -- --trace=trace.json --weigh --visits=2 --stay=0", godot);
  assert_scenes_weigh_as_their_textures ();
  test_assert_runs (WITH_RENDERER " --script weigh.gd", godot);
  assert_freed_textures_are_not_counted ();
}

static void
test_the_addon_and_the_package_have_the_same_recorders (void)
{
  g_autofree char *gdscript = test_read (test_data ("recorder/saveloupe_recorder.gd"));
  g_autofree char *csharp = test_read (test_data ("recorder/SaveloupeRecorder.cs"));

  test_assert_file (test_data (TEST_ADDON "/saveloupe_recorder.gd"), gdscript);
  test_assert_file (test_data (TEST_PACKAGE "/SaveloupeRecorder.cs"), csharp);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/recorders/csharp-records-under-mono", test_csharp_records_under_mono);
  g_test_add_func ("/recorders/the-unity-component-runs-on-stand-ins",
                   test_the_unity_component_runs_on_stand_ins);
  g_test_add_func ("/recorders/gdscript-records-under-godot-3",
                   test_gdscript_records_under_godot_3);
  g_test_add_func ("/recorders/gdscript-records-under-godot-4",
                   test_gdscript_records_under_godot_4);
  g_test_add_func ("/recorders/godot-4-weighs-scenes-under-forward-plus",
                   test_godot_4_weighs_scenes_under_forward_plus);
  g_test_add_func ("/recorders/the-addon-and-the-package-have-the-same-recorders",
                   test_the_addon_and_the_package_have_the_same_recorders);
  return g_test_run ();
}
