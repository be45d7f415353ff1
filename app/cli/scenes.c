#include "commands.h"

#include "inspect/travel/explain.h"
#include "project-report.h"
#include "table.h"
#include "travel-options.h"

static void
write_doors (SvlJsonWriter *json, const char *key, const SvlScene *scene, SvlDoorFlags required)
{
  svl_json_begin_array (json, key);
  for (guint i = 0; i < scene->doors->len; i++)
    if ((svl_scene_get_door (scene, i)->flags & required) == required)
      svl_json_string (json, NULL, svl_scene_get_door (scene, i)->target->id);
  svl_json_end_array (json);
}

static void
write_scene (SvlJsonWriter *json, const SvlScene *scene, const SvlSceneWeight *weight)
{
  svl_json_begin_object (json, NULL);
  svl_json_string (json, "id", scene->id);
  svl_json_uint (json, "bytes", weight->bytes);
  svl_json_uint (json, "own_bytes", weight->own_bytes);
  svl_json_uint (json, "exclusive_bytes", weight->exclusive_bytes);
  svl_json_string (json, "source", svl_weight_source_names[weight->source]);
  svl_json_boolean (json, "pinned", scene->pinned);

  svl_json_begin_array (json, "assets");
  for (guint i = 0; i < scene->assets->len; i++)
    svl_json_string (json, NULL, svl_scene_get_asset (scene, i)->id);
  svl_json_end_array (json);

  write_doors (json, "neighbours", scene, 0);
  write_doors (json, "weak_neighbours", scene, SVL_DOOR_WEAK);
  svl_json_end_object (json);
}

static void
write_json (SvlJsonWriter *json,
            const SvlWorld *world,
            const SvlPlatform *platform,
            const SvlSceneWeight *weights)
{
  svl_json_string (json, "platform", platform ? platform->name : NULL);
  svl_json_uint (json, "bytes", svl_world_weigh (world, platform));

  svl_json_begin_array (json, "scenes");
  for (guint i = 0; i < world->scenes->len; i++)
    write_scene (json, svl_world_get_scene (world, i), &weights[i]);
  svl_json_end_array (json);

  svl_json_begin_array (json, "assets");
  for (guint i = 0; i < world->assets->len; i++) {
    const SvlAsset *asset = svl_world_get_asset (world, i);
    SvlPlatformWeight weight = svl_weight_get (&asset->weight, platform);

    svl_json_begin_object (json, NULL);
    svl_json_string (json, "id", asset->id);
    svl_json_string (json, "kind", svl_asset_kind_names[asset->kind]);
    svl_json_uint (json, "bytes", weight.bytes);
    svl_json_string (json, "source", svl_weight_source_names[weight.source]);
    svl_json_end_object (json);
  }
  svl_json_end_array (json);
}

static void
print_table (const SvlWorld *world, const SvlPlatform *platform, const SvlSceneWeight *weights)
{
  g_autoptr (CliTable) table = cli_table_new ("lrrrrrll", _ ("Scene"), _ ("Size"), _ ("Own"),
                                              _ ("Shared"), _ ("Exclusive"), _ ("Doors"),
                                              _ ("Source"), "");
  g_autofree char *total = g_format_size (svl_world_weigh (world, platform));
  guint count = world->scenes->len;

  for (guint i = 0; i < count; i++) {
    const SvlScene *scene = svl_world_get_scene (world, i);

    cli_table_add (table, scene->id);
    cli_table_add_size (table, weights[i].bytes);
    cli_table_add_size (table, weights[i].own_bytes);
    cli_table_add_size (table, weights[i].bytes - weights[i].exclusive_bytes);
    cli_table_add_size (table, weights[i].exclusive_bytes);
    cli_table_add_count (table, scene->doors->len);
    cli_table_add (table, svl_describe_weight_source (weights[i].source));
    cli_table_add (table, scene->pinned ? svl_describe_role (SVL_ROLE_PINNED) : "");
  }
  cli_table_print (table);

  putchar ('\n');
  if (platform)
    cli_print (
      ngettext ("%u scene takes %s on “%s”.", "%u scenes take %s together on “%s”.", count), count,
      total, platform->name);
  else
    cli_print (ngettext ("%u scene takes %s.", "%u scenes take %s together.", count), count, total);
}

static CliStatus
run (Cli *cli)
{
  g_auto (CliTravel) travel = { 0 };
  g_autofree SvlSceneWeight *weights = NULL;
  const SvlPlatform *platform;

  cli_travel_add_world_options (cli, &travel);
  if (!cli_parse (cli, NULL) || !cli_travel_open_world (cli, &travel))
    return CLI_FAILED;

  platform = travel.options.platform;
  weights = svl_world_weigh_scenes (travel.world, platform);
  if (cli_wants_json (cli))
    write_json (cli_get_json (cli), travel.world, platform, weights);
  else
    print_table (travel.world, platform, weights);
  if (travel.project)
    cli_report_project (cli, travel.project);

  return cli_travel_get_status (&travel,
                                platform && platform->budget > 0 &&
                                  cli_travel_warn_of_oversized (cli, &travel, platform->budget));
}

const CliCommand cli_scenes = { "scenes", "WORLD", N_ ("Show what each scene weighs"), run };
