#include "inspect/travel/world-writer.h"

#include "formats/xml/xml-writer.h"
#include "inspect/saves/backups.h"
#include "inspect/travel/simulation.h"

static char *
format_amount (double amount, const char *unit)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strconcat (g_ascii_formatd (digits, sizeof digits, "%.15g", amount), unit, NULL);
}

char *
svl_world_format_size (guint64 bytes)
{
  static const char *const units[] = { "GB", "MB", "kB" };
  guint64 factor = 1000 * 1000 * 1000;

  for (guint i = 0; i < G_N_ELEMENTS (units); i++, factor /= 1000)
    if (bytes >= factor && bytes % MAX (factor / 1000, 1000) == 0)
      return format_amount ((double) bytes / (double) factor, units[i]);
  return g_strdup_printf ("%" G_GUINT64_FORMAT "B", bytes);
}

char *
svl_world_format_time (double ms)
{
  return ms >= 1000 ? format_amount (ms / 1000, "s") : format_amount (ms, "ms");
}

static void
write_size (GString *xml, const char *name, guint64 bytes, const char *suffix)
{
  g_autofree char *size = svl_world_format_size (bytes);

  g_string_append_printf (xml, " %s=\"%s%s\"", name, size, suffix);
}

static void
write_time (GString *xml, const char *name, double ms)
{
  g_autofree char *time = svl_world_format_time (ms);

  svl_xml_append_attribute (xml, name, time);
}

static void
open_tag (GString *xml, const char *indent, const char *comment, const char *name)
{
  if (comment)
    g_string_append_printf (xml, "%s<!--%s-->\n", indent, comment);
  g_string_append_printf (xml, "%s<%s", indent, name);
}

static void
close_element (GString *xml, const char *name, const GString *children)
{
  if (children->len > 0)
    g_string_append_printf (xml, ">\n%s  </%s>\n", children->str, name);
  else
    g_string_append (xml, "/>\n");
}

static void
write_weight (GString *xml, GString *children, const SvlWeight *weight)
{
  write_size (xml, "weight", weight->bytes, "");
  if (weight->source != SVL_WEIGHT_TYPED)
    svl_xml_append_attribute (xml, "source", svl_weight_source_names[weight->source]);

  for (guint i = 0; weight->on && i < weight->on->len; i++) {
    const SvlPlatformWeight *on = &g_array_index (weight->on, SvlPlatformWeight, i);

    g_string_append (children, "    <on");
    svl_xml_append_attribute (children, "platform", on->platform->name);
    write_size (children, "weight", on->bytes, "");
    if (on->source != weight->source)
      svl_xml_append_attribute (children, "source", svl_weight_source_names[on->source]);
    g_string_append (children, "/>\n");
  }
}

static void
write_platform (GString *xml, const SvlPlatform *platform)
{
  open_tag (xml, "  ", platform->comment, "platform");
  svl_xml_append_attribute (xml, "name", platform->name);
  if (platform->budget > 0)
    write_size (xml, "budget", platform->budget, "");
  if (platform->read_speed > 0)
    write_size (xml, "read-speed", platform->read_speed, "/s");
  g_string_append (xml, "/>\n");
}

static void
write_cache (GString *xml, const SvlCacheSettings *cache)
{
  if (cache->policy == SVL_POLICY_LRU && cache->order == SVL_ORDER_KEEP_CURRENT &&
      !cache->preload && !cache->comment)
    return;

  open_tag (xml, "  ", cache->comment, "cache");
  svl_xml_append_attribute (xml, "policy", svl_policy_names[cache->policy]);
  svl_xml_append_attribute (xml, "order", svl_order_names[cache->order]);
  svl_xml_append_attribute (xml, "preload", cache->preload ? "true" : "false");
  g_string_append (xml, "/>\n");
}

static void
write_asset (GString *xml, const SvlAsset *asset)
{
  g_autoptr (GString) children = g_string_new (NULL);

  open_tag (xml, "  ", asset->comment, "asset");
  svl_xml_append_attribute (xml, "id", asset->id);
  svl_xml_append_attribute (xml, "kind", svl_asset_kind_names[asset->kind]);
  write_weight (xml, children, &asset->weight);
  close_element (xml, "asset", children);
}

static void
write_link (GString *xml,
            const char *name,
            const char *attribute,
            const char *id,
            SvlDoorFlags flags)
{
  open_tag (xml, "    ", NULL, name);
  svl_xml_append_attribute (xml, attribute, id);
  if (flags & SVL_DOOR_WEAK)
    svl_xml_append_attribute (xml, "weak", "true");
  if (flags & SVL_DOOR_IMPORTED)
    svl_xml_append_attribute (xml, "imported", "true");
  g_string_append (xml, "/>\n");
}

static void
write_scene (GString *xml, const SvlScene *scene)
{
  g_autoptr (GString) children = g_string_new (NULL);

  open_tag (xml, "  ", scene->comment, "scene");
  svl_xml_append_attribute (xml, "id", scene->id);
  write_weight (xml, children, &scene->weight);
  if (scene->pinned)
    svl_xml_append_attribute (xml, "pinned", "true");
  if (scene->load_ms >= 0)
    write_time (xml, "load-time", scene->load_ms);
  if (scene->longest_step_ms > 0)
    write_time (xml, "longest-step", scene->longest_step_ms);

  for (guint i = 0; i < scene->assets->len; i++)
    write_link (children, "uses", "asset", svl_scene_get_asset (scene, i)->id, 0);
  for (guint i = 0; i < scene->doors->len; i++) {
    const SvlDoor *door = svl_scene_get_door (scene, i);

    write_link (children, "neighbour", "scene", door->target->id, door->flags);
  }
  for (guint i = 0; i < scene->removed_doors->len; i++) {
    const SvlScene *target = g_ptr_array_index (scene->removed_doors, i);

    write_link (children, "removed-neighbour", "scene", target->id, 0);
  }
  close_element (xml, "scene", children);
}

static void
write_import_records (GString *xml, const SvlWorld *world)
{
  for (guint i = 0; i < world->exclusions->len; i++) {
    open_tag (xml, "  ", NULL, "exclude");
    svl_xml_append_attribute (xml, "scenes", world->exclusions->pdata[i]);
    g_string_append (xml, "/>\n");
  }
  for (guint i = 0; i < world->problems->len; i++) {
    const SvlProblemCount *problem = &g_array_index (world->problems, SvlProblemCount, i);

    open_tag (xml, "  ", NULL, "problem");
    svl_xml_append_attribute (xml, "kind", problem->kind);
    g_string_append_printf (xml, " count=\"%u\"/>\n", problem->count);
  }
}

char *
svl_world_to_xml (const SvlWorld *world)
{
  GString *xml = g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");

  open_tag (xml, "", world->comment, "world");
  g_string_append_printf (xml, " version=\"%d\">\n", SVL_WORLD_VERSION);
  for (guint i = 0; i < world->platforms->len; i++)
    write_platform (xml, svl_world_get_platform (world, i));
  write_cache (xml, &world->cache);
  write_import_records (xml, world);
  for (guint i = 0; i < world->assets->len; i++)
    write_asset (xml, svl_world_get_asset (world, i));
  for (guint i = 0; i < world->scenes->len; i++)
    write_scene (xml, svl_world_get_scene (world, i));
  g_string_append (xml, "</world>\n");
  return g_string_free (xml, FALSE);
}

gboolean
svl_world_save (const SvlWorld *world,
                const char *path,
                const SvlFileStamp *expected,
                SvlFileStamp *written,
                GError **error)
{
  g_autofree char *xml = svl_world_to_xml (world);
  SvlFileStamp stamp = expected ? *expected : (SvlFileStamp){ 0 };
  gboolean is_saved =
    expected ? svl_replace_file_with_backup (path, svl_text (xml), &stamp, NULL, error)
             : svl_overwrite_file_with_backup (path, svl_text (xml), &stamp, NULL, error);

  if (is_saved && written)
    *written = stamp;
  return is_saved;
}
