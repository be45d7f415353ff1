#include "base/error.h"
#include "commands.h"
#include "inspect/profile/loads.h"
#include "inspect/profile/trace-file.h"
#include "inspect/repair/repaired-copy.h"
#include "profile-limits.h"
#include "profile-output.h"
#include "save-options.h"

typedef struct {
  CliSaveOptions save;
  CliProfileLimits limits;
  char *kind;
  char *load;
  char *schedule;
  char *trace;
  gboolean compares;
  gboolean lists_frames;

  /* What those come to. */
  const char *path;
  gboolean is_trace;
  SvlPacing pacing;
  guint64 load_number; /* From 1, or 0 for all. */
} Options;

static void
options_clear (Options *options)
{
  cli_save_options_clear (&options->save);
  cli_profile_limits_clear (&options->limits);
  g_free (options->kind);
  g_free (options->load);
  g_free (options->schedule);
  g_free (options->trace);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static gboolean
check_options (Cli *cli, Options *options)
{
  g_autoptr (GError) error = NULL;

  options->path = cli_get_operand (cli, 0);
  options->is_trace = options->kind ? g_str_equal (options->kind, "trace")
                                    : svl_file_looks_like_trace (options->path);
  options->pacing = (SvlPacing){ SVL_SCHEDULE_BUDGET, SVL_DEFAULT_BUDGET_MS };

  if (options->kind && !options->is_trace && !g_str_equal (options->kind, "save"))
    cli_fail_usage (cli, _ ("--as must be save or trace"));
  else if (options->schedule && !svl_pacing_parse (options->schedule, &options->pacing, &error))
    cli_fail_usage (cli, "--schedule: %s", error->message);
  else if (options->load && !g_ascii_string_to_unsigned (options->load, 10, 1, G_MAXUINT32,
                                                         &options->load_number, &error))
    cli_fail_usage (cli, "--load: %s", error->message);
  else if (options->load && !options->is_trace)
    cli_fail_usage (cli, _ ("--load chooses among the loads of a trace, and %s is a save"),
                    options->path);
  else if (svl_file_is_same (options->trace, options->path))
    cli_fail_usage (cli, _ ("--trace would write over %s, the file that is profiled"),
                    options->path);
  else
    return cli_profile_limits_parse (cli, &options->limits);
  return FALSE;
}

static gboolean
parse_options (Cli *cli, Options *options)
{
  const GOptionEntry entries[] = {
    { "schedule", 0, 0, G_OPTION_ARG_FILENAME, &options->schedule,
      N_ (
        "Work in each frame: a time, blocking or per-serializer (default: 4ms, or as a trace has it)"),
      N_ ("SCHEDULE") },
    { "compare", 0, 0, G_OPTION_ARG_NONE, &options->compares,
      N_ ("Put the three schedules side by side") },
    { "load", 0, 0, G_OPTION_ARG_FILENAME, &options->load,
      N_ ("Show only this one of a trace’s loads, from 1"), N_ ("N") },
    { "frames", 0, 0, G_OPTION_ARG_NONE, &options->lists_frames, N_ ("List every frame") },
    { "trace", 0, 0, G_OPTION_ARG_FILENAME, &options->trace, N_ ("Write the result as a trace"),
      N_ ("OUT") },
    { "as", 0, 0, G_OPTION_ARG_FILENAME, &options->kind,
      N_ ("What FILE is (default: told by its content)"), "save|trace" },
    { NULL },
  };

  cli_add_options (cli, entries);
  cli_profile_limits_add_options (cli, &options->limits);
  cli_add_save_options (cli, &options->save);
  return cli_parse (cli, NULL) && check_options (cli, options);
}

/* NULL for a trace that is shown as it was recorded. */
static const SvlPacing *
get_pacing (Options *options)
{
  return options->is_trace && !options->schedule ? NULL : &options->pacing;
}

/* All of the trace at @path, or its load of @number unless that is 0. */
static SvlProfile *
read_trace (Cli *cli,
            const char *path,
            const SvlOpenOptions *options,
            guint64 number,
            gboolean *is_damaged)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlTraceFile) file =
    svl_trace_file_open (path, options, cli_begin_progress (cli, _ ("Reading")), &error);
  guint32 n_loads = file ? svl_profile_get_n_loads (file->profile) : 0;

  if (file && number > n_loads) {
    svl_fail (&error, SVL_ERROR_NOT_FOUND,
              ngettext ("The trace has only %u load", "The trace has only %u loads", n_loads),
              n_loads);
    svl_prefix_place (&error, path, 0);
  }
  if (error) {
    cli_fail (error);
    return NULL;
  }

  *is_damaged |= file->damage != NULL;
  if (file->damage)
    cli_warn ("%s", file->damage);
  for (guint i = 0; i < file->warnings->len; i++)
    cli_warn ("%s: %s", path, (const char *) g_ptr_array_index (file->warnings, i));
  return number > 0 ? svl_profile_extract_load (file->profile, (guint32) number - 1)
                    : svl_profile_ref (file->profile);
}

static SvlPlayback *
open_trace (Cli *cli, Options *options, gboolean *is_damaged)
{
  g_autoptr (SvlProfile) profile = NULL;
  SvlOpenOptions open_options;

  if (cli_get_open_options (cli, &options->save, &open_options))
    profile = read_trace (cli, options->path, &open_options, options->load_number, is_damaged);
  return profile ? svl_playback_new_for_trace (profile, get_pacing (options)) : NULL;
}

static SvlPlayback *
play_save (Cli *cli, Options *options, SvlSaveFile *file, SvlRules *rules)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlReferences) references =
    svl_references_new (svl_save_file_get_document (file), rules,
                        cli_begin_progress (cli, _ ("Finding references")), &error);
  g_autoptr (SvlMeasurePlan) plan = NULL;

  if (references)
    plan =
      svl_measure_plan_new (file, references, cli_begin_progress (cli, _ ("Preparing")), &error);
  if (!plan) {
    cli_fail (error);
    return NULL;
  }
  return svl_playback_new_for_save (plan, &options->pacing, SVL_TIME_ELAPSED);
}

/* The loader refuses a damaged save, so it is given @copy, which must outlive the playback. */
static SvlPlayback *
open_save (Cli *cli, Options *options, SvlRepairedCopy *copy, gboolean *is_damaged)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlRules) rules = NULL;
  g_autoptr (SvlSaveFile) file =
    cli_open_save_with_rules (cli, &options->save, options->path, &rules);
  g_autoptr (SvlSaveFile) repaired = NULL;

  if (!file)
    return NULL;

  if (!svl_save_file_get_damage (file))
    return play_save (cli, options, file, rules);

  *is_damaged = TRUE;
  repaired =
    svl_repaired_copy_open (copy, file, rules, cli_begin_progress (cli, _ ("Repairing")), &error);
  if (!repaired) {
    cli_fail (error);
    return NULL;
  }
  cli_warn (_ ("%s: The figures are for the part that a repair would keep."), options->path);
  return play_save (cli, options, repaired, rules);
}

static CliStatus
report (Cli *cli, Options *options, SvlPlayback *playback, const SvlProfile *baseline)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlLoadState) state = svl_playback_advance (
    playback, SVL_ALL_FRAMES, cli_begin_progress (cli, _ ("Loading")), &error);
  g_autoptr (GArray) slower =
    state && baseline ? cli_profile_limits_list_slower (&options->limits, baseline, state->profile)
                      : NULL;
  SvlLoadSummary comparison[SVL_N_SCHEDULES];
  CliProfileReport result = {
    .state = state,
    .pacing = get_pacing (options),
    .comparison = options->compares ? comparison : NULL,
    .compared_budget_ms = options->pacing.budget_ms > 0 ? options->pacing.budget_ms
                                                        : SVL_DEFAULT_BUDGET_MS,
    .slower = slower,
    .lists_frames = options->lists_frames,
  };

  if (!state || (options->compares &&
                 !svl_playback_compare (playback, result.compared_budget_ms, comparison,
                                        cli_begin_progress (cli, _ ("Comparing")), &error))) {
    /* A load's errors name their file, and those of rescheduling know of none. */
    if (options->is_trace)
      svl_prefix_place (&error, options->path, 0);
    return cli_fail (error);
  }
  if (options->trace) {
    g_autoptr (GString) trace = svl_profile_to_trace (state->profile);

    if (!cli_write_file (cli, options->trace, svl_text_of_string (trace), NULL))
      return CLI_FAILED;
  }

  if (cli_wants_json (cli))
    cli_write_profile (cli_get_json (cli), &result);
  else
    cli_print_profile (&result);

  if (!cli_profile_limits_check (&options->limits, state->profile, options->path,
                                 options->load_number))
    return CLI_FOUND;
  return state->summary.n_over_budget > 0 || (slower && slower->len > 0) ? CLI_FOUND : CLI_OK;
}

static CliStatus
run (Cli *cli)
{
  g_auto (Options) options = { 0 };
  g_auto (SvlRepairedCopy) copy = { 0 };
  g_autoptr (SvlPlayback) playback = NULL;
  g_autoptr (SvlProfile) baseline = NULL;
  gboolean is_damaged = FALSE;
  CliStatus status;

  if (!parse_options (cli, &options))
    return CLI_FAILED;

  if (options.limits.baseline && !(baseline = read_trace (cli, options.limits.baseline, NULL,
                                                          options.load_number, &is_damaged)))
    return CLI_FAILED;

  playback = options.is_trace ? open_trace (cli, &options, &is_damaged)
                              : open_save (cli, &options, &copy, &is_damaged);
  status = playback ? report (cli, &options, playback, baseline) : CLI_FAILED;
  return is_damaged && status != CLI_FAILED ? CLI_DAMAGED : status;
}

const CliCommand cli_profile = {
  "profile",
  "FILE",
  N_ ("Show how long a save takes to load, frame by frame"),
  run,
  N_ ("FILE is a save, which is then loaded here and timed, or a trace: a file of\n"
      "timings that a game has recorded."),
  "save.dat --schedule 4ms",
};
