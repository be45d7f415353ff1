#include "base/file.h"
#include "commands.h"
#include "inspect/profile/trace-file.h"
#include "inspect/projects/refresh.h"
#include "inspect/travel/reach.h"
#include "inspect/travel/world-writer.h"
#include "project-report.h"
#include "travel-options.h"

typedef struct {
  char *output;
  char *trace;
  char *platform;
  GStrv exclusions;
  GStrv inclusions;
  gboolean strict;
} Options;

static void
clear_options (Options *options)
{
  g_free (options->output);
  g_free (options->trace);
  g_free (options->platform);
  g_strfreev (options->exclusions);
  g_strfreev (options->inclusions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

/* A file that is there and is no world is an error, and so is never overwritten. */
static SvlWorld *
open_or_start_world (const char *path, SvlFileStamp *stamp, GError **error)
{
  if (svl_file_stamp_read (path, stamp) && stamp->size > 0)
    return svl_world_new_from_file (path, error);
  return svl_world_new ();
}

static gboolean
measure (SvlWorld *world,
         const SvlTraceFile *trace,
         const Options *options,
         GPtrArray *notes,
         guint *n_measured,
         GError **error)
{
  const SvlPlatform *platform = NULL;

  if (options->platform &&
      !(platform = svl_world_require_platform (world, options->platform, error)))
    return FALSE;

  *n_measured = svl_world_take_measurements (world, trace, platform, notes);
  return TRUE;
}

static void
report (Cli *cli,
        const SvlWorld *world,
        const Options *options,
        const GPtrArray *notes,
        guint n_measured)
{
  for (guint i = 0; i < notes->len; i++)
    cli_warn ("%s", (const char *) notes->pdata[i]);

  if (cli_wants_json (cli)) {
    svl_json_uint (cli_get_json (cli), "scene_count", world->scenes->len);
    svl_json_uint (cli_get_json (cli), "asset_count", world->assets->len);
    svl_json_uint (cli_get_json (cli), "measured_count", n_measured);
    return;
  }

  cli_print (ngettext ("Wrote %u scene to %s.", "Wrote %u scenes to %s.", world->scenes->len),
             world->scenes->len, options->output);
  if (n_measured > 0)
    cli_print (
      ngettext ("The trace measured %u of them.", "The trace measured %u of them.", n_measured),
      n_measured);
}

static CliStatus
import (Cli *cli, const Options *options)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  SvlFileStamp stamp = { 0 };
  g_autoptr (SvlWorld) world = open_or_start_world (options->output, &stamp, &error);
  g_autofree char *xml = NULL;
  g_autoptr (SvlTraceFile) trace = NULL;
  g_autoptr (SvlProject) project = NULL;
  guint n_measured = 0;

  if (!world ||
      (options->trace && !(trace = svl_trace_file_open (options->trace, NULL, NULL, &error))))
    return cli_fail (error);

  project = svl_project_import (cli_get_operand (cli, 0), cli_begin_progress (cli, _ ("Importing")),
                                &error);
  if (!project)
    return cli_fail (error);

  g_ptr_array_extend (notes, world->warnings, (GCopyFunc) (GCallback) g_strdup, NULL);
  for (GStrv pattern = options->inclusions; pattern && *pattern; pattern++)
    if (!svl_world_include (world, *pattern))
      cli_warn (_ ("The world does not exclude “%s”"), *pattern);
  svl_world_refresh (world, project, notes);
  cli_exclude_scenes (world, options->exclusions);
  svl_world_count_problems (world, project);
  if (trace && !measure (world, trace, options, notes, &n_measured, &error))
    return cli_fail (error);
  xml = svl_world_to_xml (world);
  if (!cli_write_file (cli, options->output, svl_text (xml), &stamp))
    return CLI_FAILED;

  report (cli, world, options, notes, n_measured);
  cli_report_project (cli, project, world);
  if (trace && trace->damage)
    return CLI_DAMAGED;
  return (trace && n_measured == 0) || (options->strict && world->problems->len > 0) ? CLI_FOUND
                                                                                     : CLI_OK;
}

static CliStatus
run (Cli *cli)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,
      N_ ("The world file to write or refresh"), N_ ("WORLD") },
    { "measured", 0, 0, G_OPTION_ARG_FILENAME, &options.trace,
      N_ ("Take weights and load times from a game’s trace"), N_ ("TRACE") },
    { "platform", 0, 0, G_OPTION_ARG_FILENAME, &options.platform,
      N_ ("The trace’s weights are for this platform alone"), N_ ("NAME") },
    { "exclude", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.exclusions,
      N_ ("Leave out the scenes that match, now and in later imports"), N_ ("GLOB") },
    { "include", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.inclusions,
      N_ ("Take back an earlier --exclude"), N_ ("GLOB") },
    { "strict", 0, 0, G_OPTION_ARG_NONE, &options.strict,
      N_ ("Exit with status 1 if the project has problems") },
    { NULL },
  };

  if (!cli_parse (cli, entries))
    return CLI_FAILED;
  if (!options.output)
    return cli_fail_usage (cli, _ ("Name the world file with -o WORLD."));
  if (options.platform && !options.trace)
    return cli_fail_usage (cli, _ ("--platform goes with --measured."));
  return import (cli, &options);
}

const CliCommand cli_import = {
  "import",
  "PROJECT",
  N_ ("Write a world file from a Unity, Godot or Tiled project"),
  run,
  N_ ("A world file lists scenes, their sizes and the doors between them. One that is\n"
      "there already is brought up to date."),
  "MyGame -o world.xml",
};
