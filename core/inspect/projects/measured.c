/* The part of refresh.h that reads a trace. */

#include <glib/gi18n-lib.h>

#include "inspect/projects/refresh.h"
#include "scenes/footprint.h"

/* A name that fits several scenes stands for NULL. */
static void
add_alias (GHashTable *aliases, char *name, SvlScene *scene)
{
  gboolean taken = g_hash_table_contains (aliases, name) &&
                   g_hash_table_lookup (aliases, name) != scene;

  g_hash_table_insert (aliases, name, taken ? NULL : scene);
}

static GHashTable *
list_aliases (const SvlWorld *world)
{
  GHashTable *aliases = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < world->scenes->len; i++) {
    SvlScene *scene = svl_world_get_scene (world, i);

    add_alias (aliases, g_strconcat ("res://", scene->id, NULL), scene);
    for (const char *tail = scene->id; tail;
         tail = strchr (tail, '/') ? strchr (tail, '/') + 1 : NULL) {
      const char *dot = strrchr (tail, '.');

      add_alias (aliases, g_strdup (tail), scene);
      if (dot)
        add_alias (aliases, g_strndup (tail, (gsize) (dot - tail)), scene);
    }
  }
  return aliases;
}

/* The worst of each scene's visits, by its index. */
static SvlVisit *
gather_visits (const SvlWorld *world, const SvlProfile *trace, GPtrArray *notes)
{
  g_autoptr (GHashTable) aliases = list_aliases (world);
  g_autoptr (GHashTable) unknown = g_hash_table_new (g_str_hash, g_str_equal);
  SvlVisit *worst = g_new (SvlVisit, world->scenes->len);
  guint32 n_visits;
  const SvlVisit *visits = svl_profile_get_visits (trace, &n_visits);

  for (guint i = 0; i < world->scenes->len; i++)
    worst[i] = (SvlVisit){ .load_ms = -1, .bytes = -1 };

  for (const SvlVisit *visit = visits; visit != visits + n_visits; visit++) {
    SvlScene *scene = svl_world_find_scene (world, visit->scene);

    scene = scene ? scene : g_hash_table_lookup (aliases, visit->scene);
    if (scene) {
      worst[scene->index].load_ms = MAX (worst[scene->index].load_ms, visit->load_ms);
      worst[scene->index].bytes = MAX (worst[scene->index].bytes, visit->bytes);
    } else if (g_hash_table_add (unknown, (char *) visit->scene)) {
      g_ptr_array_add (
        notes,
        g_strdup_printf (g_hash_table_contains (aliases, visit->scene)
                           ? _ ("The trace visits “%s”, which could be any of several scenes.")
                           : _ ("The trace visits “%s”, which is not a scene of the world."),
                         visit->scene));
    }
  }
  return worst;
}

/* What @scene's assets add to the other @pinned scenes. */
static guint64
weigh_unpinned_assets (const SvlFootprint *pinned, const SvlScene *scene)
{
  guint64 bytes = scene->pinned ? svl_footprint_measure_exclusive (pinned, scene)
                                : svl_footprint_measure_extra (pinned, scene);

  return bytes - pinned->scene_bytes[scene->index];
}

/* A scene cannot weigh less than its assets, so a measurement below their estimate is not taken. */
static gboolean
take_weight (SvlScene *scene,
             const SvlPlatform *platform,
             guint64 bytes,
             guint64 asset_bytes,
             GPtrArray *notes)
{
  g_autofree char *measured = g_format_size (bytes);
  g_autofree char *estimated = g_format_size (asset_bytes);

  if (bytes >= asset_bytes) {
    svl_weight_set (&scene->weight, platform, bytes - asset_bytes, SVL_WEIGHT_MEASURED);
    return TRUE;
  }

  if (svl_weight_get (&scene->weight, platform).source == SVL_WEIGHT_MEASURED)
    svl_weight_set (&scene->weight, platform, 0, SVL_WEIGHT_ESTIMATED);
  g_ptr_array_add (
    notes,
    g_strdup_printf (
      _ (
        "“%s” was measured at %s, but its assets alone are estimated at %s, so its weight is not taken from the trace. Correct the assets’ weights, and measure again."),
      scene->id, measured, estimated));
  return FALSE;
}

guint
svl_world_take_measurements (SvlWorld *world,
                             const SvlTraceFile *trace,
                             const SvlPlatform *platform,
                             GPtrArray *notes)
{
  g_autofree SvlVisit *worst = gather_visits (world, trace->profile, notes);
  g_auto (SvlFootprint) pinned = { 0 };
  guint n_measured = 0;
  gboolean has_figures = FALSE;

  svl_footprint_init (&pinned, world, platform);
  for (guint i = 0; i < world->scenes->len; i++)
    if (svl_world_get_scene (world, i)->pinned)
      svl_footprint_add (&pinned, svl_world_get_scene (world, i));

  for (guint i = 0; i < world->scenes->len; i++) {
    SvlScene *scene = svl_world_get_scene (world, i);

    has_figures |= worst[i].bytes >= 0 || worst[i].load_ms >= 0;
    if (worst[i].bytes >= 0 && !take_weight (scene, platform, (guint64) worst[i].bytes,
                                             weigh_unpinned_assets (&pinned, scene), notes))
      worst[i].bytes = -1;
    if (worst[i].load_ms >= 0)
      scene->load_ms = worst[i].load_ms;
    n_measured += worst[i].bytes >= 0 || worst[i].load_ms >= 0;
  }

  if (trace->damage)
    g_ptr_array_add (notes, g_strdup (trace->damage));
  if (!has_figures)
    g_ptr_array_add (
      notes,
      g_strdup (_ ("The trace has no “enter” event with “bytes” or “load_ms” for any scene.")));
  return n_measured;
}
