#include "commands.h"

#include "inspect/travel/explain.h"
#include "inspect/travel/reach.h"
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
write_door_origins (SvlJsonWriter *json, const SvlScene *scene, const SvlProject *project)
{
  svl_json_begin_array (json, "doors");
  for (guint i = 0; i < scene->doors->len; i++) {
    const SvlDoor *door = svl_scene_get_door (scene, i);
    const SvlProjectDoor *found = svl_project_find_door (project, scene->id, door->target->id);

    svl_json_begin_object (json, NULL);
    svl_json_string (json, "to", door->target->id);
    svl_json_boolean (json, "weak", (door->flags & SVL_DOOR_WEAK) != 0);
    if (found)
      svl_json_string (json, "file", found->file->id);
    if (found && found->line > 0)
      svl_json_uint (json, "line", found->line);
    svl_json_end_object (json);
  }
  svl_json_end_array (json);
}

static void
write_scene (SvlJsonWriter *json,
             const SvlScene *scene,
             const SvlSceneWeight *weight,
             gboolean is_reachable,
             const SvlProject *project)
{
  svl_json_begin_object (json, NULL);
  svl_json_string (json, "id", scene->id);
  svl_json_uint (json, "bytes", weight->bytes);
  svl_json_uint (json, "own_bytes", weight->own_bytes);
  svl_json_uint (json, "exclusive_bytes", weight->exclusive_bytes);
  svl_json_string (json, "source", svl_weight_source_names[weight->source]);
  svl_json_boolean (json, "pinned", scene->pinned);
  svl_json_boolean (json, "reachable", is_reachable);

  svl_json_begin_array (json, "assets");
  for (guint i = 0; i < scene->assets->len; i++)
    svl_json_string (json, NULL, svl_scene_get_asset (scene, i)->id);
  svl_json_end_array (json);

  write_doors (json, "neighbours", scene, 0);
  write_doors (json, "weak_neighbours", scene, SVL_DOOR_WEAK);
  write_door_origins (json, scene, project);
  svl_json_end_object (json);
}

static void
write_json (SvlJsonWriter *json, const CliTravel *travel, const SvlSceneWeight *weights)
{
  const SvlWorld *world = travel->world;
  const SvlPlatform *platform = travel->options.platform;
  g_autofree gboolean *reachable = svl_world_find_reachable (world);

  svl_json_string (json, "platform", platform ? platform->name : NULL);
  svl_json_uint (json, "bytes", svl_world_weigh (world, platform));

  svl_json_begin_array (json, "scenes");
  for (guint i = 0; i < world->scenes->len; i++)
    write_scene (json, svl_world_get_scene (world, i), &weights[i], reachable[i], travel->project);
  svl_json_end_array (json);

  svl_json_begin_array (json, "excluded");
  for (guint i = 0; i < world->exclusions->len; i++)
    svl_json_string (json, NULL, world->exclusions->pdata[i]);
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
  g_autofree gboolean *in_play = svl_world_find_in_play (world, NULL);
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
    cli_table_add (table, scene->pinned ? svl_describe_role (SVL_ROLE_PINNED)
                          : in_play[i]  ? ""
                                        : _ ("Unreachable"));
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

static void
print_doors (const SvlWorld *world, const SvlProject *project)
{
  g_autoptr (CliTable) table = cli_table_new ("llll", _ ("From"), _ ("To"), _ ("Found In"), "");

  for (guint i = 0; i < world->scenes->len; i++) {
    const SvlScene *scene = svl_world_get_scene (world, i);

    for (guint k = 0; k < scene->doors->len; k++) {
      const SvlDoor *door = svl_scene_get_door (scene, k);
      const SvlProjectDoor *found = svl_project_find_door (project, scene->id, door->target->id);
      g_autofree char *origin = found ? svl_project_door_describe_origin (found) : NULL;

      cli_table_add (table, scene->id);
      cli_table_add (table, door->target->id);
      cli_table_add (table, origin ? origin : "");
      cli_table_add (table, door->flags & SVL_DOOR_WEAK ? _ ("A guess") : "");
    }
  }
  cli_table_print (table);
}

static CliStatus
run (Cli *cli)
{
  g_auto (CliTravel) travel = { 0 };
  g_autofree SvlSceneWeight *weights = NULL;
  const SvlPlatform *platform;
  gboolean doors = FALSE;
  const GOptionEntry entries[] = {
    { "doors", 0, 0, G_OPTION_ARG_NONE, &doors,
      N_ ("List the doors between scenes, and where in a project each was found") },
    { NULL },
  };

  cli_travel_add_world_options (cli, &travel);
  if (!cli_parse (cli, entries) || !cli_travel_open_world (cli, &travel))
    return CLI_FAILED;

  platform = travel.options.platform;
  weights = svl_world_weigh_scenes (travel.world, platform);
  if (cli_wants_json (cli))
    write_json (cli_get_json (cli), &travel, weights);
  else if (doors)
    print_doors (travel.world, travel.project);
  else
    print_table (travel.world, platform, weights);
  if (travel.project)
    cli_report_project (cli, travel.project, travel.world);

  return cli_travel_get_status (&travel,
                                platform && platform->budget > 0 &&
                                  cli_travel_warn_of_oversized (cli, &travel, platform->budget));
}

const CliCommand cli_scenes = {
  "scenes",
  "WORLD",
  N_ ("Show how much memory each scene takes"),
  run,
  N_ ("WORLD is a Unity, Godot or Tiled project, or a world file that lists scenes,\n"
      "their sizes and the doors from one to another."),
  "MyGame --doors",
};
