#include "travel-options.h"

#include "base/error.h"
#include "base/spelling.h"
#include "base/units.h"
#include "inspect/projects/refresh.h"
#include "inspect/travel/reach.h"
#include "inspect/travel/stored-settings.h"
#include "inspect/travel/weights.h"
#include "inspect/travel/world-open.h"

#define MOST_OVERSIZED_SHOWN 10

void
cli_travel_add_world_options (Cli *cli, CliTravel *travel)
{
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "platform", 0, 0, G_OPTION_ARG_FILENAME, &travel->platform,
      N_("Use this platform’s weights and budget (default: the first)"), N_("NAME") },
    { "exclude", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &travel->exclusions,
      N_("Leave out the scenes that match; may be repeated"), N_("GLOB") },
    { NULL },
  };
  /* clang-format on */

  cli_add_options (cli, entries);
}

void
cli_travel_add_route_options (Cli *cli, CliTravel *travel)
{
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "route", 0, 0, G_OPTION_ARG_FILENAME, &travel->route_path,
      N_("Follow a list of scenes, or a game’s trace"), N_("FILE") },
    { "walk", 0, 0, G_OPTION_ARG_FILENAME, &travel->walk,
      N_("Make this many visits through random doors"), N_("N") },
    { "seed", 0, 0, G_OPTION_ARG_FILENAME, &travel->seed,
      N_("The seed for the walk’s random choices (default: 1)"), N_("N") },
    { "order", 0, 0, G_OPTION_ARG_FILENAME, &travel->order,
      N_("When to unload: keep-current, evict-first or load-first (default: the world’s)"), N_("ORDER") },
    { "preload", 0, 0, G_OPTION_ARG_NONE, &travel->preload,
      N_("Load neighbouring scenes before the player goes there"), NULL },
    { "no-preload", 0, 0, G_OPTION_ARG_NONE, &travel->no_preload,
      N_("Never load neighbours early, even if the world says so"), NULL },
    { NULL },
  };
  /* clang-format on */

  cli_add_options (cli, entries);
  cli_travel_add_world_options (cli, travel);
}

void
cli_exclude_scenes (SvlWorld *world, GStrv patterns)
{
  for (GStrv pattern = patterns; pattern && *pattern; pattern++) {
    g_autofree char *valid = g_utf8_make_valid (*pattern, -1);
    guint known = world->exclusions->len;

    if (!*valid || (svl_world_exclude (world, valid) == 0 && world->exclusions->len > known))
      cli_warn (_ ("No scene matches “%s”"), valid);
  }
}

gboolean
cli_travel_open_world (Cli *cli, CliTravel *travel)
{
  const char *path = cli_get_operand (cli, 0);
  g_autoptr (GError) error = NULL;

  travel->world = svl_world_open (path, cli_begin_progress (cli, _ ("Reading the world")), NULL,
                                  &travel->project, &error);
  if (!travel->world) {
    cli_fail (error);
    return FALSE;
  }

  for (guint i = 0; i < travel->world->warnings->len; i++)
    cli_warn ("%s", (char *) travel->world->warnings->pdata[i]);

  cli_exclude_scenes (travel->world, travel->exclusions);
  if (travel->project)
    svl_world_count_problems (travel->world, travel->project);

  if (svl_world_choose_platform (travel->world, travel->platform, &travel->options.platform,
                                 &error))
    return TRUE;

  svl_prefix_place (&error, path, 0);
  cli_fail (error);
  return FALSE;
}

static gboolean
parse_number (const char *option,
              const char *text,
              guint64 least,
              guint64 most,
              guint64 *number,
              GError **error)
{
  if (!text || g_ascii_string_to_unsigned (text, 10, least, most, number, error))
    return TRUE;

  g_prefix_error (error, "%s: ", option);
  return FALSE;
}

static gboolean
check_usage (CliTravel *travel, guint64 *n_visits, guint64 *seed, GError **error)
{
  if (!travel->route_path == !travel->walk)
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("Give either --route FILE or --walk N"));

  return parse_number ("--walk", travel->walk, 1, SVL_LONGEST_WALK, n_visits, error) &&
         parse_number ("--seed", travel->seed, 0, G_MAXUINT32, seed, error) &&
         (!travel->order ||
          svl_parse_choice (travel->order, svl_order_names, &travel->options.order, error));
}

/* What was not asked for is as the world has it. */
static void
settle_options (CliTravel *travel)
{
  SvlEvictionOrder asked = travel->options.order;

  svl_travel_options_take_from_world (&travel->options, travel->world);
  if (travel->order)
    travel->options.order = asked;
  travel->options.preload = travel->preload || (travel->options.preload && !travel->no_preload);
}

/* What a simulation of this world cannot be trusted on. */
static void
warn_of_gaps (const CliTravel *travel)
{
  g_autoptr (GPtrArray) problems = svl_world_describe_problems (travel->world);
  g_autofree char *left_out = svl_world_describe_out_of_play (travel->world, travel->route);

  for (guint i = 0; i < problems->len; i++)
    cli_warn ("%s", (char *) problems->pdata[i]);
  if (left_out)
    cli_warn ("%s", left_out);
}

gboolean
cli_travel_open_route (Cli *cli, CliTravel *travel)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *damage = NULL;
  guint64 n_visits = 0;
  guint64 seed = 1;

  if (!check_usage (travel, &n_visits, &seed, &error)) {
    cli_fail_usage (cli, "%s", error->message);
    return FALSE;
  }
  if (!cli_travel_open_world (cli, travel))
    return FALSE;

  settle_options (travel);
  travel->first_seed = (guint32) seed;
  if (travel->world->scenes->len == 0) {
    svl_fail (&error, SVL_ERROR_MALFORMED, _ ("This world has no scenes"));
    svl_prefix_place (&error, cli_get_operand (cli, 0), 0);
  } else if (travel->walk) {
    travel->route = svl_route_new_walk (travel->world, (guint) n_visits, (guint32) seed);
  } else {
    travel->route = svl_route_open (travel->route_path, travel->world,
                                    cli_begin_progress (cli, _ ("Reading the route")), &damage,
                                    &error);
  }

  travel->route_is_damaged = damage != NULL;
  if (damage)
    cli_warn ("%s", damage);
  if (error)
    cli_fail (error);
  else
    warn_of_gaps (travel);
  return !error;
}

gboolean
cli_travel_parse_budget (Cli *cli, const char *text, guint64 *budget)
{
  g_autoptr (GError) error = NULL;

  if (svl_parse_size (text, 1, budget, &error) && *budget > 0)
    return TRUE;

  cli_fail_usage (cli, "--budget: %s", error ? error->message : _ ("A budget must be more than 0"));
  return FALSE;
}

gboolean
cli_travel_warn_of_oversized (Cli *cli, const CliTravel *travel, guint64 budget)
{
  g_autoptr (GPtrArray) messages = svl_world_list_oversized (
    travel->world, travel->options.platform, budget, cli_get_operand (cli, 0));
  guint n_shown = MIN (messages->len, MOST_OVERSIZED_SHOWN);
  guint n_more = messages->len - n_shown;

  for (guint i = 0; i < n_shown; i++)
    cli_warn ("%s", (char *) messages->pdata[i]);
  if (n_more > 0)
    cli_warn (ngettext ("%u more scene does not fit.", "%u more scenes do not fit.", n_more),
              n_more);
  return messages->len > 0;
}

void
cli_travel_write_tally (SvlJsonWriter *json, const SvlTravelTally *tally)
{
  svl_json_uint (json, "visits", tally->visits);
  svl_json_uint (json, "hits", tally->visits - tally->misses);
  svl_json_uint (json, "misses", tally->misses);
  svl_json_uint (json, "loaded_bytes", tally->loaded_bytes);
  svl_json_uint (json, "preloaded_bytes", tally->preloaded_bytes);
  svl_json_double (json, "wait_ms", tally->wait_ms);
  svl_json_double (json, "longest_wait_ms", tally->longest_wait_ms);
  svl_json_uint (json, "peak_bytes", tally->peak_bytes);
  svl_json_uint (json, "steps_over_budget", tally->steps_over_budget);
  svl_json_uint (json, "evictions", tally->evictions);
  svl_json_uint (json, "early_evictions", tally->early_evictions);
  svl_json_uint (json, "preloads", tally->preloads);
  svl_json_uint (json, "wasted_preloads", tally->wasted_preloads);
  svl_json_uint (json, "wasted_bytes", tally->wasted_bytes);
  svl_json_uint (json, "stutters", tally->stutters);
  svl_json_double (json, "worst_stutter_ms", tally->worst_stutter_ms);
}

CliStatus
cli_travel_get_status (const CliTravel *travel, gboolean is_over_budget)
{
  return travel->route_is_damaged ? CLI_DAMAGED : is_over_budget ? CLI_FOUND : CLI_OK;
}

void
cli_travel_clear (CliTravel *travel)
{
  g_free (travel->platform);
  g_free (travel->order);
  g_free (travel->route_path);
  g_free (travel->walk);
  g_free (travel->seed);
  g_strfreev (travel->exclusions);
  g_clear_pointer (&travel->world, svl_world_unref);
  g_clear_pointer (&travel->project, svl_project_unref);
  g_clear_pointer (&travel->route, g_array_unref);
}
