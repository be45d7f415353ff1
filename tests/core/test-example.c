#include "inspect/profile/trace-file.h"
#include "support/scratch.h"

static void
assert_is_sample (const char *name)
{
  test_assert_same_files (test_path (name), test_sample (name));
}

static void
assert_traced (const char *path)
{
  g_autoptr (SvlTraceFile) file = svl_trace_file_open (path, NULL, NULL, NULL);
  g_autoptr (GString) stages = g_string_new (NULL);
  guint32 count;
  const SvlWork *works = svl_profile_get_works (file->profile, &count);

  for (guint32 i = 0; i < count; i++)
    g_string_append_printf (stages, " %s ", works[i].stage);
  for (const char *const *stage =
         (const char *const[]){ " capture ", " write ", " read ", " parse ", " clear ",
                                " campaign ", " hero ", " enter-level ", " level ", " relink ",
                                " ready ", NULL };
       *stage; stage++)
    test_assert_contains (stages->str, *stage);

  g_assert_null (file->damage);
  svl_profile_get_visits (file->profile, &count);
  g_assert_cmpuint (count, >, 20);
}

static void
test_plays (gconstpointer data)
{
  const char *const *format = data;
  g_autofree char *folder = g_path_get_dirname (test_path ("island.listfile"));
  const char *argv[] = { g_getenv ("SAVELOUPE_EXAMPLE"), test_sample ("island.world"), folder,
                         format[0], NULL };
  g_autofree char *out = NULL;
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &out, NULL,
                               &status, NULL));
  g_assert_true (g_spawn_check_wait_status (status, NULL));
  test_assert_contains (out, "The loaded game is the same as the saved one");

  assert_is_sample (format[1]);
  assert_is_sample ("island.listfile");
  assert_traced (test_path ("island-trace.json"));
  assert_traced (test_sample ("island-trace.json"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/example/comes-back-the-same-from-xml",
                        (const char *[]){ "xml", "island.xml" }, test_plays);
  g_test_add_data_func ("/example/comes-back-the-same-from-json",
                        (const char *[]){ "json", "island.json" }, test_plays);
  g_test_add_data_func ("/example/comes-back-the-same-from-binary",
                        (const char *[]){ "binary", "island.svl" }, test_plays);
  return g_test_run ();
}
