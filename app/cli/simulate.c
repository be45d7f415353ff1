#include "commands.h"

#include "base/file.h"
#include "base/spelling.h"
#include "base/units.h"
#include "inspect/travel/explain.h"
#include "inspect/travel/steps-csv.h"
#include "table.h"
#include "travel-options.h"

#define MOST_SCENES_SHOWN 10

static void
write_step (SvlJsonWriter *json, const SvlRun *run, const SvlTravelStep *step)
{
  svl_json_begin_object (json, NULL);
  svl_json_string (json, "scene", svl_run_get_id (run, step->scene));
  svl_json_boolean (json, "hit", step->hit);
  svl_json_double (json, "wait_ms", step->wait_ms);
  svl_json_double (json, "stutter_ms", step->stutter_ms);
  svl_json_uint (json, "loaded_bytes", step->loaded_bytes);
  svl_json_uint (json, "preloaded_bytes", step->preloaded_bytes);
  svl_json_uint (json, "peak_bytes", step->peak_bytes);
  svl_json_uint (json, "resident_bytes", step->resident_bytes);

  svl_json_begin_array (json, "evicted");
  for (guint i = 0; i < step->n_evictions; i++)
    svl_json_string (json, NULL,
                     svl_run_get_id (run, svl_run_get_eviction (run, step, i)->victim.scene));
  svl_json_end_array (json);

  svl_json_begin_array (json, "reasons");
  for (guint i = 0; i < step->n_evictions; i++)
    svl_json_string (json, NULL,
                     svl_eviction_reason_names[svl_run_get_eviction (run, step, i)->reason]);
  svl_json_end_array (json);
  svl_json_end_object (json);
}

static void
write_json (SvlJsonWriter *json, const SvlRun *run)
{
  svl_json_string (json, "source", "simulated");
  svl_json_string (json, "platform", run->options.platform ? run->options.platform->name : NULL);
  svl_json_uint (json, "budget_bytes", run->options.budget);
  svl_json_string (json, "policy", svl_policy_names[run->options.policy]);
  svl_json_string (json, "order", svl_order_names[run->options.order]);
  svl_json_boolean (json, "preload", run->options.preload);
  cli_travel_write_tally (json, &run->total);

  svl_json_begin_array (json, "scenes");
  for (guint i = 0; i < run->world->scenes->len; i++) {
    svl_json_begin_object (json, NULL);
    svl_json_string (json, "id", svl_run_get_id (run, i));
    cli_travel_write_tally (json, &run->scenes[i]);
    svl_json_end_object (json);
  }
  svl_json_end_array (json);

  svl_json_begin_array (json, "steps");
  for (guint i = 0; i < run->steps->len; i++)
    write_step (json, run, svl_run_get_step (run, i));
  svl_json_end_array (json);
}

static void
print_steps (const SvlRun *run)
{
  g_autoptr (CliTable) table = cli_table_new ("rl", NULL);

  for (guint i = 0; i < run->steps->len; i++) {
    g_autoptr (GArray) sentences = svl_describe_step (run, svl_run_get_step (run, i));
    g_autofree char *number = svl_format_count (i + 1);

    for (guint s = 0; s < sentences->len; s++) {
      cli_table_add (table, s == 0 ? number : "");
      cli_table_add (table, g_array_index (sentences, SvlSentence, s).text);
    }
  }
  cli_table_print (table);
  putchar ('\n');
}

static void
print_figures (const SvlRun *run)
{
  g_autoptr (CliTable) table = cli_table_new ("lrl", NULL);
  g_autoptr (GArray) figures = svl_run_list_figures (run);
  g_autofree char *budget = svl_format_budget (run->options.budget);

  /* Translators: a size, and then two names such as lru and keep-current. */
  cli_print (_ ("Simulated with a budget of %s, policy %s and order %s."), budget,
             svl_policy_names[run->options.policy], svl_order_names[run->options.order]);
  putchar ('\n');
  for (guint i = 0; i < figures->len; i++) {
    const SvlFigure *figure = &g_array_index (figures, SvlFigure, i);

    cli_table_add (table, figure->name);
    cli_table_add (table, figure->value);
    cli_table_add (table, figure->detail);
  }
  cli_table_print (table);
}

static int
compare_waits (gconstpointer a, gconstpointer b)
{
  double first = (*(SvlTravelTally *const *) a)->wait_ms;
  double second = (*(SvlTravelTally *const *) b)->wait_ms;

  return (first < second) - (first > second);
}

static void
print_worst_scenes (const SvlRun *run)
{
  g_autoptr (CliTable) table = cli_table_new ("lrrrrrr", _ ("Scene"), _ ("Visits"), _ ("Misses"),
                                              _ ("Waiting"), _ ("Evicted Too Soon"),
                                              _ ("Wasted Preloads"), _ ("Stutters"));
  g_autoptr (GPtrArray) tallies = g_ptr_array_new ();

  for (guint i = 0; i < run->world->scenes->len; i++)
    if (run->scenes[i].wait_ms > 0 || run->scenes[i].wasted_preloads > 0 ||
        run->scenes[i].stutters > 0)
      g_ptr_array_add (tallies, &run->scenes[i]);
  g_ptr_array_sort (tallies, compare_waits);

  for (guint i = 0; i < MIN (tallies->len, MOST_SCENES_SHOWN); i++) {
    const SvlTravelTally *tally = tallies->pdata[i];

    cli_table_add (table, svl_run_get_id (run, (guint) (tally - run->scenes)));
    cli_table_add_count (table, tally->visits);
    cli_table_add_count (table, tally->misses);
    cli_table_add_duration (table, tally->wait_ms);
    cli_table_add_count (table, tally->early_evictions);
    cli_table_add_count (table, tally->wasted_preloads);
    cli_table_add_count (table, tally->stutters);
  }

  if (tallies->len > 0) {
    cli_print ("\n%s\n", _ ("Where the player waits longest:"));
    cli_table_print (table);
  }
}

static CliStatus
report (Cli *cli, const CliTravel *travel, const SvlRun *run, gboolean with_steps)
{
  g_autofree char *excess = svl_describe_excess (run);

  if (cli_wants_json (cli)) {
    write_json (cli_get_json (cli), run);
  } else {
    if (with_steps)
      print_steps (run);
    print_figures (run);
    print_worst_scenes (run);
  }

  cli_travel_warn_of_oversized (cli, travel, run->options.budget);
  if (excess)
    cli_warn ("%s", excess);
  return cli_travel_get_status (travel, excess != NULL);
}

static CliStatus
simulate (Cli *cli)
{
  g_auto (CliTravel) travel = { 0 };
  g_autofree char *budget = NULL;
  g_autofree char *policy = NULL;
  g_autofree char *csv = NULL;
  g_autofree char *backup = NULL;
  guint asked_policy = 0;
  gboolean with_steps = FALSE;
  g_autoptr (SvlRun) run = NULL;
  g_autoptr (GError) error = NULL;
  SvlTravelOptions *options = &travel.options;
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "budget", 0, 0, G_OPTION_ARG_FILENAME, &budget,
      N_("The memory for scenes (default: the platform’s, or else the safe budget)"), N_("SIZE") },
    { "policy", 0, 0, G_OPTION_ARG_FILENAME, &policy,
      N_("What to unload: lru, fifo, lfu, gdsf, frequent, doors or clairvoyant (default: the world’s)"), N_("POLICY") },
    { "steps", 0, 0, G_OPTION_ARG_NONE, &with_steps,
      N_("Tell what happens at each step, and why"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_FILENAME, &csv,
      N_("Write the steps to a file for a spreadsheet"), N_("FILE") },
    { NULL },
  };
  /* clang-format on */

  cli_travel_add_route_options (cli, &travel);
  if (!cli_parse (cli, entries) ||
      (budget && !cli_travel_parse_budget (cli, budget, &options->budget)))
    return CLI_FAILED;
  if (policy && !svl_parse_choice (policy, svl_policy_names, &asked_policy, &error))
    return cli_fail_usage (cli, "%s", error->message);
  if (svl_file_is_same (csv, cli_get_operand (cli, 0)) || svl_file_is_same (csv, travel.route_path))
    return cli_fail_usage (cli, _ ("--csv would write over “%s”, which is being read"), csv);
  if (!cli_travel_open_route (cli, &travel))
    return CLI_FAILED;

  if (policy)
    options->policy = asked_policy;
  if (!budget)
    options->budget =
      svl_find_default_budget (travel.world, travel.route, options->platform, options->order);
  run = svl_simulate (travel.world, travel.route, options,
                      cli_begin_progress (cli, _ ("Simulating")), &error);
  if (!run || (csv && !svl_run_write_csv (run, csv, &backup, &error)))
    return cli_fail (error);
  if (csv)
    cli_name_backup (cli, csv, backup);
  return report (cli, &travel, run, with_steps);
}

const CliCommand cli_simulate = {
  "simulate",
  "WORLD",
  N_ ("Simulate moving through scenes with limited memory"),
  simulate,
  N_ ("WORLD is a project or a world file. The budget is the memory that scenes may\n"
      "take, and the policy chooses which scene to unload when that is full."),
  "MyGame --walk 100 --budget 512MB",
};
