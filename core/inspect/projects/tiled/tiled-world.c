#include "inspect/projects/tiled/tiled-world.h"

#include <glib/gi18n-lib.h>

#include "inspect/projects/json.h"
#include "inspect/projects/tiled/tiled-file.h"

typedef struct {
  SvlProjectFile *map;
  gint64 left, top, right, bottom;
} Place;

typedef struct {
  SvlImport *import;
  SvlProjectFile *file;
  GHashTable *contents;
  const SvlDocument *json;
  GArray *places;
} World;

/* The sizes in a world file are often zero or stale, so the map's own count. */
static void
place_map (const World *world, SvlProjectFile *map, gint64 x, gint64 y)
{
  const SvlTiledFile *content = g_hash_table_lookup (world->contents, map);

  if (content && map->scene) {
    Place place = { map, x, y, x + CLAMP (content->width, 0, G_MAXINT32),
                    y + CLAMP (content->height, 0, G_MAXINT32) };

    g_array_append_val (world->places, place);
  }
}

static void
place_listed_map (const World *world, SvlNode item)
{
  g_autofree char *path = svl_member_dup_string (world->json, item, "fileName");
  SvlProjectFile *map = path ? svl_import_find (world->import, world->file, path) : NULL;

  if (map)
    place_map (world, map, svl_member_get_int (world->json, item, "x"),
               svl_member_get_int (world->json, item, "y"));
  else if (path)
    svl_import_note (world->import, SVL_PROBLEM_MISSING, path, NULL,
                     _ ("A .world file lists this map"));
}

static gint64
get_coordinate (const World *world, SvlNode pattern, const GMatchInfo *match, int group)
{
  g_autofree char *digits = g_match_info_fetch (match, group);
  gint64 cell = digits ? g_ascii_strtoll (digits, NULL, 10) : 0;
  const char *multiplier = group == 1 ? "multiplierX" : "multiplierY";

  cell = CLAMP (cell, G_MININT32, G_MAXINT32);
  if (svl_member (world->json, pattern, multiplier) != SVL_NO_NODE)
    cell *= svl_member_get_int (world->json, pattern, multiplier);
  return cell + svl_member_get_int (world->json, pattern, group == 1 ? "offsetX" : "offsetY");
}

/* A pattern finds the maps beside the world, and their places in their names. */
static void
place_matching_maps (const World *world, SvlNode pattern)
{
  g_autofree char *expression = svl_member_dup_string (world->json, pattern, "regexp");
  g_autoptr (GRegex) regex = expression ? g_regex_new (expression, 0, 0, NULL) : NULL;
  const GPtrArray *files = svl_import_get_files (world->import);
  const char *slash = strrchr (world->file->id, '/');
  gsize folder = slash ? (gsize) (slash + 1 - world->file->id) : 0;

  for (guint i = 0; regex && i < files->len; i++) {
    SvlProjectFile *map = files->pdata[i];
    g_autoptr (GMatchInfo) match = NULL;

    if (map->scene && strncmp (map->id, world->file->id, folder) == 0 &&
        !strchr (map->id + folder, '/') && g_regex_match (regex, map->id + folder, 0, &match))
      place_map (world, map, get_coordinate (world, pattern, match, 1),
                 get_coordinate (world, pattern, match, 2));
  }
}

static int
compare_left_edges (gconstpointer a, gconstpointer b)
{
  const Place *first = a;
  const Place *second = b;

  return (first->left > second->left) - (first->left < second->left);
}

/* Maps that overlap are floors or versions of one place, and a corner is no way through. */
static gboolean
share_edge (const Place *a, const Place *b)
{
  gint64 across = MIN (a->right, b->right) - MAX (a->left, b->left);
  gint64 down = MIN (a->bottom, b->bottom) - MAX (a->top, b->top);

  return (across == 0 && down > 0) || (down == 0 && across > 0);
}

static void
link_maps (const World *world, SvlProjectFile *from, SvlProjectFile *to)
{
  svl_import_add_door (world->import, from->scene,
                       (SvlProjectDoor){ to->scene, TRUE, world->file });
}

static void
link_neighbours (const World *world)
{
  const Place *places;

  g_array_sort (world->places, compare_left_edges);
  places = (const Place *) world->places->data;
  for (guint i = 0; i < world->places->len; i++) {
    for (guint k = i + 1; k < world->places->len && places[k].left <= places[i].right; k++) {
      if (share_edge (&places[i], &places[k])) {
        link_maps (world, places[i].map, places[k].map);
        link_maps (world, places[k].map, places[i].map);
      }
    }
  }
}

void
svl_tiled_read_world (SvlImport *import, SvlProjectFile *file, GHashTable *contents)
{
  g_autofree char *text = svl_import_read_text (import, file);
  g_autoptr (SvlDocument) json = text ? svl_parse_whole_json (svl_text (text)) : NULL;
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (Place));
  World world = { import, file, contents, json, places };

  /* Saveloupe's own world files, which are XML, have the same extension. */
  if (!text || svl_text_has_prefix (svl_text_strip (svl_text (text)), "<"))
    return;
  if (!json) {
    svl_import_note (import, SVL_PROBLEM_UNREADABLE, file->id, NULL,
                     _ ("This is not well-formed JSON"));
    return;
  }

  SVL_FOREACH_ITEM (item, json, svl_document_get_root (json), "maps")
    place_listed_map (&world, item);
  SVL_FOREACH_ITEM (pattern, json, svl_document_get_root (json), "patterns")
    place_matching_maps (&world, pattern);
  link_neighbours (&world);
}
