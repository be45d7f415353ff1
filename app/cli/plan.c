#include "commands.h"

#include "inspect/travel/explain.h"
#include "inspect/travel/plan.h"
#include "project-report.h"
#include "table.h"
#include "travel-options.h"

#define MOST_SEEDS 100

static const char *
get_policy_name (guint policy)
{
  return svl_policy_names[policy];
}

static void
write_verdicts (SvlJsonWriter *json, const GArray *rows)
{
  svl_json_string (json, "winner", svl_policy_names[svl_plan_find_winner (rows)]);
  svl_json_begin_array (json, "budgets");
  for (guint i = 0; i < rows->len; i++) {
    const SvlPlanRow *row = &g_array_index (rows, SvlPlanRow, i);

    svl_json_begin_object (json, NULL);
    svl_json_uint (json, "budget_bytes", row->budget);
    svl_json_string (json, "best", svl_policy_names[row->best]);
    svl_json_boolean (json, "clear", svl_plan_row_is_clear (row));
    svl_json_begin_array (json, "contenders");
    for (guint policy = 0; policy < SVL_N_POLICIES; policy++)
      if (row->contenders & 1u << policy)
        svl_json_string (json, NULL, svl_policy_names[policy]);
    svl_json_end_array (json);
    svl_json_end_object (json);
  }
  svl_json_end_array (json);
}

static void
write_json (SvlJsonWriter *json,
            const SvlWorld *world,
            const SvlSafeBudget *safe,
            const GArray *rows,
            guint n_routes)
{
  svl_json_string (json, "source", "simulated");
  svl_json_uint (json, "safe_budget_bytes", safe->bytes);
  svl_json_begin_object (json, "set_by");
  svl_json_string (json, "from", safe->from ? safe->from->id : NULL);
  svl_json_string (json, "to", safe->to ? safe->to->id : NULL);
  svl_json_end_object (json);

  svl_json_begin_array (json, "runs");
  for (guint i = 0; i < rows->len; i++) {
    const SvlPlanRow *row = &g_array_index (rows, SvlPlanRow, i);

    for (guint policy = 0; policy < SVL_N_POLICIES; policy++) {
      svl_json_begin_object (json, NULL);
      svl_json_string (json, "policy", svl_policy_names[policy]);
      svl_json_uint (json, "budget_bytes", row->budget);
      cli_travel_write_tally (json, &row->policies[policy]);
      svl_json_uint (json, "mean_loaded_bytes", row->mean_loaded_bytes[policy]);
      svl_json_end_object (json);
    }
  }
  svl_json_end_array (json);

  svl_json_uint (json, "routes", n_routes);
  write_verdicts (json, rows);
  svl_json_begin_object (json, "problem_counts");
  for (guint i = 0; i < world->problems->len; i++)
    svl_json_uint (json, g_array_index (world->problems, SvlProblemCount, i).kind,
                   g_array_index (world->problems, SvlProblemCount, i).count);
  svl_json_end_object (json);
}

static void
print_table (const SvlSafeBudget *safe, const GArray *rows, guint n_routes)
{
  const char *const *names = svl_policy_names;
  g_autoptr (CliTable) table = cli_table_new ("rrrrrrrrl", _ ("Budget"), names[0], names[1],
                                              names[2], names[3], names[4], names[5], names[6],
                                              _ ("Best for a Game"));
  g_autofree char *verdict = svl_describe_safe_budget (safe);
  g_autofree char *winner = svl_plan_dup_verdict (rows, get_policy_name);

  G_STATIC_ASSERT (SVL_N_POLICIES == 7);
  for (guint i = 0; i < rows->len; i++) {
    const SvlPlanRow *row = &g_array_index (rows, SvlPlanRow, i);
    g_autofree char *best = svl_plan_row_dup_contenders (row, get_policy_name);

    cli_table_add_size (table, row->budget);
    for (guint policy = 0; policy < SVL_N_POLICIES; policy++)
      cli_table_add_size (table, row->mean_loaded_bytes[policy]);
    cli_table_add (table, best);
  }

  if (n_routes > 1)
    cli_print (
      "%s\n",
      _ (
        "Simulated bytes that the player waits for, by budget and policy, as the mean of several walks:"));
  else
    cli_print ("%s\n", _ ("Simulated bytes that the player waits for, by budget and policy:"));
  cli_table_print (table);
  cli_print ("\n%s\n%s", winner, verdict);
}

/* Whether the platform has a budget, and a door can exceed it. */
static gboolean
warn_if_unsafe (Cli *cli, const CliTravel *travel, const SvlSafeBudget *safe)
{
  const SvlPlatform *platform = travel->options.platform;
  g_autofree char *budget = NULL;

  if (!platform || platform->budget == 0 || platform->budget >= safe->bytes)
    return FALSE;

  budget = g_format_size (platform->budget);
  cli_travel_warn_of_oversized (cli, travel, platform->budget);
  cli_warn (_ ("The budget of “%s”, %s, is less than the safe budget."), platform->name, budget);
  return TRUE;
}

static CliStatus
run (Cli *cli)
{
  g_auto (CliTravel) travel = { 0 };
  g_auto (GStrv) given = NULL;
  g_autoptr (GArray) budgets = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_autoptr (GArray) rows = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) routes = NULL;
  int n_seeds = SVL_DEFAULT_PLAN_SEEDS;
  SvlSafeBudget safe;
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "budget", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given,
      N_("Try this budget in place of the usual range; may be repeated"), N_("SIZE") },
    { "seeds", 0, 0, G_OPTION_ARG_INT, &n_seeds,
      N_("Take this many walks, from the seed on (default: 5)"), N_("N") },
    { NULL },
  };
  /* clang-format on */

  cli_travel_add_route_options (cli, &travel);
  if (!cli_parse (cli, entries))
    return CLI_FAILED;
  if (n_seeds < 1 || n_seeds > MOST_SEEDS)
    return cli_fail_usage (cli, _ ("--seeds takes a number from 1 to %d."), MOST_SEEDS);
  for (GStrv text = given; text && *text; text++) {
    guint64 budget;

    if (!cli_travel_parse_budget (cli, *text, &budget))
      return CLI_FAILED;
    svl_plan_add_budget (budgets, budget);
  }
  if (!cli_travel_open_route (cli, &travel))
    return CLI_FAILED;

  if (!given)
    svl_plan_choose_budgets (budgets, travel.world, travel.route, &travel.options);
  routes = svl_plan_list_routes (travel.world, travel.route, travel.first_seed,
                                 travel.walk ? (guint) n_seeds : 1);
  rows = svl_plan (travel.world, routes, &travel.options, budgets,
                   cli_begin_progress (cli, _ ("Simulating")), &error);
  if (!rows)
    return cli_fail (error);

  safe = svl_find_safe_budget (travel.world, travel.route, travel.options.platform,
                               travel.options.order);
  if (cli_wants_json (cli))
    write_json (cli_get_json (cli), travel.world, &safe, rows, routes->len);
  else
    print_table (&safe, rows, routes->len);
  if (travel.project && cli_wants_json (cli))
    cli_report_project (cli, travel.project, travel.world);
  return cli_travel_get_status (&travel, warn_if_unsafe (cli, &travel, &safe));
}

const CliCommand cli_plan = {
  "plan",
  "WORLD",
  N_ ("Compare ways of unloading scenes, for several memory budgets"),
  run,
  N_ ("It runs “simulate” with every policy and a range of budgets, and gives the least\n"
      "budget that is safe."),
  "MyGame --walk 500",
};
