#include "support/engines.h"

#include "support/scratch.h"

gboolean
test_require_program (const char *name)
{
  g_autofree char *path = g_find_program_in_path (name);

  if (!path)
    g_test_skip_printf ("%s is not installed", name);
  return path != NULL;
}

/* What the command prints, or NULL if it fails. */
static char *
dup_output (const char *command)
{
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  int status;

  if (!g_spawn_command_line_sync (command, &out, &err, &status, NULL) || status != 0)
    return NULL;
  return g_steal_pointer (&out);
}

gboolean
test_require_mono (void)
{
  g_autofree char *version = NULL;

  if (!test_require_program ("mcs") || !test_require_program ("mono"))
    return FALSE;

  /* The compiler is itself a program for Mono. */
  version = dup_output ("mcs --version");
  if (!version)
    g_test_skip ("Mono is installed, but does not start");
  return version != NULL;
}

char *
test_require_godot_3 (void)
{
  return test_require_program ("godot3-server") ? g_strdup ("godot3-server") : NULL;
}

char *
test_require_godot_4 (void)
{
  const char *const names[] = { g_getenv ("SAVELOUPE_GODOT"), "godot4", "godot" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autofree char *path = names[i] ? g_find_program_in_path (names[i]) : NULL;
    g_autofree char *quoted = path ? g_shell_quote (path) : NULL;
    g_autofree char *command = path ? g_strconcat (quoted, " --version", NULL) : NULL;
    g_autofree char *version = path ? dup_output (command) : NULL;

    if (version && g_str_has_prefix (version, "4."))
      return g_steal_pointer (&quoted);
  }
  g_test_skip ("Godot 4 is not on the PATH as godot4 or godot, nor in $SAVELOUPE_GODOT");
  return NULL;
}

static char *
dup_folder (void)
{
  return g_path_get_dirname (test_path ("trace.json"));
}

void
test_copy_in (const char *path)
{
  g_autofree char *quoted = g_shell_quote (path);

  test_assert_runs ("cp -R %s .", quoted);
}

char *
test_run_engine (gboolean crashes, const char *format, ...)
{
  static const char *const homes[] = { "HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME",
                                       "XDG_DATA_HOME" };
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = dup_folder ();
  g_autofree char *home = g_build_filename (folder, ".home", NULL);
  g_auto (GStrv) environment = g_get_environ ();
  g_auto (GStrv) arguments = NULL;
  g_autofree char *command = NULL;
  g_autofree char *err = NULL;
  char *out = NULL;
  va_list list;
  int status;

  va_start (list, format);
  command = g_strdup_vprintf (format, list);
  va_end (list);

  g_assert_cmpint (g_mkdir_with_parents (home, 0700), ==, 0);
  for (guint i = 0; i < G_N_ELEMENTS (homes); i++)
    environment = g_environ_setenv (environment, homes[i], home, TRUE);
  environment = g_environ_setenv (environment, "TRACE", test_path ("trace.json"), TRUE);
  environment = g_environ_setenv (environment, "CRASH", crashes ? "1" : "", TRUE);

  g_assert_true (g_shell_parse_argv (command, NULL, &arguments, NULL));
  g_spawn_sync (folder, arguments, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err,
                &status, &error);
  g_assert_no_error (error);
  if ((status != 0) != crashes || strstr (err, "SCRIPT ERROR") || strstr (out, "SCRIPT ERROR"))
    g_error ("%s ended with status %d:\n%s%s", command, status, out, err);
  return out;
}
