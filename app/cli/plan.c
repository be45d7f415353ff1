#include "commands.h"

#include "inspect/travel/explain.h"
#include "inspect/travel/plan.h"
#include "table.h"
#include "travel-options.h"

static void
write_json (SvlJsonWriter *json, const SvlSafeBudget *safe, const GArray *rows)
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
      svl_json_end_object (json);
    }
  }
  svl_json_end_array (json);
}

static void
print_table (const SvlSafeBudget *safe, const GArray *rows)
{
  const char *const *names = svl_policy_names;
  g_autoptr (CliTable) table = cli_table_new ("rrrrrrrrl", _ ("Budget"), names[0], names[1],
                                              names[2], names[3], names[4], names[5], names[6],
                                              _ ("Best for a Game"));
  g_autofree char *verdict = svl_describe_safe_budget (safe);

  G_STATIC_ASSERT (SVL_N_POLICIES == 7);
  for (guint i = 0; i < rows->len; i++) {
    const SvlPlanRow *row = &g_array_index (rows, SvlPlanRow, i);

    cli_table_add_size (table, row->budget);
    for (guint policy = 0; policy < SVL_N_POLICIES; policy++)
      cli_table_add_size (table, row->policies[policy].loaded_bytes);
    cli_table_add (table, names[svl_plan_row_find_best (row)]);
  }

  cli_print ("%s\n", _ ("Simulated bytes that the player waits for, by budget and policy:"));
  cli_table_print (table);
  cli_print ("\n%s", verdict);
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
  SvlSafeBudget safe;
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "budget", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given,
      N_("Try this budget in place of the usual range; may be repeated"), N_("SIZE") },
    { NULL },
  };
  /* clang-format on */

  cli_travel_add_route_options (cli, &travel);
  if (!cli_parse (cli, entries))
    return CLI_FAILED;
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
  rows = svl_plan (travel.world, travel.route, &travel.options, budgets,
                   cli_begin_progress (cli, _ ("Simulating")), &error);
  if (!rows)
    return cli_fail (error);

  safe = svl_find_safe_budget (travel.world, travel.options.platform, travel.options.order);
  if (cli_wants_json (cli))
    write_json (cli_get_json (cli), &safe, rows);
  else
    print_table (&safe, rows);
  return cli_travel_get_status (&travel, warn_if_unsafe (cli, &travel, &safe));
}

const CliCommand cli_plan = { "plan", "WORLD", N_ ("Compare every policy across budgets"), run };
