#include "inspect/forms/bake.h"

#include "base/limits.h"
#include "base/units.h"
#include "commands.h"
#include "form-options.h"

static void
print_written (const SvlBake *bake, const char *path, const char *backup)
{
  g_autofree char *count = svl_format_count (bake->n_files);
  g_autofree char *size = g_format_size (bake->content.length);

  cli_print (
    ngettext ("Baked %s file into %s (%s).", "Baked %s files into %s (%s).", bake->n_files), count,
    path, size);
  if (backup)
    cli_print (_ ("The file that it replaced is kept at %s"), backup);
}

static void
print_checked (gboolean is_stale, const char *folder, const char *path)
{
  if (!is_stale)
    cli_print (_ ("%s is up to date."), path);
  else if (g_file_test (path, G_FILE_TEST_EXISTS))
    cli_print (_ ("%s is stale: it is not what %s bakes to."), path, folder);
  else
    cli_print (_ ("%s is stale: there is no such file."), path);
}

static CliStatus
bake_folder (Cli *cli, SvlForm form, guint64 max_size, gboolean only_checks)
{
  const char *folder = cli_get_operand (cli, 0);
  const char *path = cli_get_operand (cli, 1);
  g_autoptr (GError) error = NULL;
  g_auto (SvlBake) bake = { 0 };
  g_autofree char *backup = NULL;
  gboolean is_stale;

  if (!svl_bake_make (&bake, folder, path, form, max_size, cli_begin_progress (cli, _ ("Baking")),
                      &error) ||
      (!only_checks && !svl_bake_write (&bake, path, &backup, &error)))
    return cli_fail (error);

  is_stale = only_checks && !svl_bake_is_at (&bake, path);
  if (cli_wants_json (cli)) {
    cli_write_form_json (cli, form, SVL_PATHS_POINTER, bake.content.length);
    svl_json_uint (cli_get_json (cli), "files", bake.n_files);
    svl_json_boolean (cli_get_json (cli), "stale", is_stale);
    svl_json_string (cli_get_json (cli), "backup", backup);
  } else if (only_checks) {
    print_checked (is_stale, folder, path);
  } else {
    print_written (&bake, path, backup);
  }
  return is_stale ? CLI_FOUND : CLI_OK;
}

static CliStatus
run (Cli *cli)
{
  g_autofree char *to = NULL;
  g_autofree char *max_size_text = NULL;
  gboolean compress = FALSE;
  gboolean only_checks = FALSE;
  const GOptionEntry entries[] = {
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &to,
      N_ ("The form to write (default: the one that OUT has, or that its name suggests)"),
      "json|binary" },
    { "compress", 0, 0, G_OPTION_ARG_NONE, &compress, N_ ("Compress the binary file") },
    { "check", 0, 0, G_OPTION_ARG_NONE, &only_checks,
      N_ ("Write nothing, and exit with status 1 if OUT is out of date") },
    { "max-size", 0, 0, G_OPTION_ARG_FILENAME, &max_size_text,
      N_ ("The limit on all the files together (default: 1GiB)"), N_ ("SIZE") },
    { NULL },
  };
  g_autoptr (GError) error = NULL;
  guint64 max_size = SVL_DEFAULT_MAX_SIZE;
  SvlForm form = SVL_FORM_BINARY;

  if (!cli_parse (cli, entries) || !cli_read_form (cli, to, compress, "json", &form))
    return CLI_FAILED;
  if (max_size_text && !svl_parse_size (max_size_text, 1, &max_size, &error))
    return cli_fail_usage (cli, "--max-size: %s", error->message);

  if (!to && !compress)
    form = svl_bake_guess_form (cli_get_operand (cli, 1));
  return bake_folder (cli, form, MIN (max_size, SVL_HIGHEST_MAX_SIZE), only_checks);
}

const CliCommand cli_bake = {
  "bake",
  "FOLDER OUT",
  N_ ("Merge a folder of JSON files into one file that loads faster"),
  run,
  N_ ("Each value keeps the path that it has in the folder."),
  "scene scene.svl",
};
