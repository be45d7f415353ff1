/* Runs a small game with each recorder, in its own engine, and reads the trace back. */

#include "support/scratch.h"
#include "support/traces.h"

static void
copy_in (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *content = test_read (path);

  test_write (name, content);
}

static void
copy_recorder (const char *name)
{
  g_autofree char *path =
    g_build_filename (g_getenv ("SAVELOUPE_DATA_DIR"), "recorder", name, NULL);

  copy_in (path);
}

/* Runs @command in the test's folder. Engines report a script's errors without failing. */
static void
run (const char *command, gboolean crashes)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = g_path_get_dirname (test_path ("trace.json"));
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "HOME", folder, TRUE);
  g_auto (GStrv) arguments = g_strsplit (command, " ", -1);
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  int status;

  environment = g_environ_setenv (environment, "TRACE", test_path ("trace.json"), TRUE);
  environment = g_environ_setenv (environment, "CRASH", crashes ? "1" : "", TRUE);
  g_spawn_sync (folder, arguments, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err,
                &status, &error);
  g_assert_no_error (error);
  if ((status != 0) != crashes || strstr (err, "SCRIPT ERROR"))
    g_error ("%s ended with status %d:\n%s%s", command, status, out, err);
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
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlTraceFile) file =
    svl_trace_file_open (test_path ("trace.json"), NULL, NULL, &error);
  const SvlVisit *visits;
  guint32 n_visits;

  g_assert_no_error (error);
  g_assert_cmpint (file->damage != NULL, ==, crashed);
  g_assert_cmpuint (file->warnings->len, ==, 0);
  g_assert_cmpuint (svl_profile_get_n_frames (file->profile), ==, 3);
  g_assert_cmpfloat (svl_profile_get_frame (file->profile, 1)->ms, >=, 19);
  g_assert_cmpuint (find_work (file->profile, "Agents")->items, ==, 300);
  g_assert_cmpuint (find_work (file->profile, "Atlas upload")->items, ==, 0);
  g_assert_cmpstr (find_work (file->profile, "Links")->stage, ==, "relink");
  g_assert_true (find_work (file->profile, "Café \"menu\"\n")->nested);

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
  copy_recorder ("SaveloupeRecorder.cs");
  copy_in (test_fixture ("recorder/Game.cs"));
  run ("mcs -warnaserror -langversion:4 -out:game.exe Game.cs SaveloupeRecorder.cs", FALSE);

  run ("mono game.exe trace.json", FALSE);
  assert_trace_of_the_game (FALSE);
  run ("mono game.exe trace.json crash", TRUE);
  assert_trace_of_the_game (TRUE);
}

static void
test_csharp_compiles_with_its_unity_part (void)
{
  copy_recorder ("SaveloupeRecorder.cs");
  copy_in (test_fixture ("recorder/UnityStandIns.cs"));
  run ("mcs -warnaserror -target:library -define:UNITY_5_3_OR_NEWER SaveloupeRecorder.cs "
       "UnityStandIns.cs",
       FALSE);
}

static void
test_gdscript_records_under_godot (void)
{
  copy_recorder ("saveloupe_recorder.gd");
  copy_in (test_fixture ("recorder/game.gd"));
  copy_in (test_fixture ("recorder/game.tscn"));
  copy_in (test_fixture ("recorder/project.godot"));

  run ("godot3-server --path .", FALSE);
  assert_trace_of_the_game (FALSE);
  run ("godot3-server --path .", TRUE);
  assert_trace_of_the_game (TRUE);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/recorders/csharp-records-under-mono", test_csharp_records_under_mono);
  g_test_add_func ("/recorders/csharp-compiles-with-its-unity-part",
                   test_csharp_compiles_with_its_unity_part);
  g_test_add_func ("/recorders/gdscript-records-under-godot", test_gdscript_records_under_godot);
  return g_test_run ();
}
