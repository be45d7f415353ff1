/* Tiled: each map is a scene. Tiled is only an editor, so the sizes are those of a plain game, and
 * doors are found by what games commonly put in properties. */

#include <glib/gi18n-lib.h>

#include "inspect/projects/tiled/tiled-file.h"
#include "inspect/projects/tiled/tiled-world.h"
#include "inspect/projects/walk.h"
#include "inspect/projects/weigh.h"
#include "inspect/projects/yaml-scalars.h"

#define MAP_EXTENSIONS "tmx tmj"
#define TILED_EXTENSIONS "tmx tmj tsx tsj tx tj json xml"
#define WORD_BREAKS " \t\n,;:|=()[]{}<>\"'#?"
#define BYTES_A_CELL 4

typedef struct {
  SvlImport *import;
  GHashTable *contents; /* SvlTiledFile, by file. */
  GHashTable *by_name;  /* Maps by their file's name, with and without its extension. */
  GPtrArray *maps;      /* SvlProjectScene */
  GPtrArray *worlds;
  GHashTable *links; /* A GArray of SvlProjectDoor, by the file that names the maps. */
} Tiled;

static gboolean
enters (const char *path, const char *relative)
{
  return !g_str_equal (relative, "node_modules") && !g_str_has_suffix (relative, "/node_modules");
}

static gpointer
begin (SvlImport *import)
{
  Tiled *self = g_new0 (Tiled, 1);

  self->import = import;
  self->contents = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) svl_tiled_file_free);
  self->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->maps = g_ptr_array_new ();
  self->worlds = g_ptr_array_new ();
  self->links = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  return self;
}

static SvlTiledFile *
parse (Tiled *self, SvlProjectFile *file, const char *text)
{
  g_autoptr (GError) error = NULL;
  SvlTiledFile *content = text ? svl_tiled_file_parse (text, file->id, &error) : NULL;

  if (content)
    g_hash_table_insert (self->contents, file, content);
  else if (error)
    svl_import_note (self->import, SVL_PROBLEM_UNREADABLE, file->id, file, error->message);
  return content;
}

static gboolean
is_json_map (Tiled *self, SvlProjectFile *file)
{
  g_autofree char *text =
    svl_has_extension (file->path, "json") ? svl_import_read_text (self->import, file) : NULL;
  const SvlTiledFile *content = text && strstr (text, "\"tilewidth\"") ? parse (self, file, text)
                                                                       : NULL;

  return content && content->is_map;
}

static char *
dup_without_extension (const char *path)
{
  return g_strndup (path, (gsize) (strrchr (path, '.') - path));
}

static void
index_file (gpointer data, SvlProjectFile *file)
{
  Tiled *self = data;

  if (svl_has_extension (file->path, "world")) {
    g_ptr_array_add (self->worlds, file);
  } else if (svl_has_extension (file->path, MAP_EXTENSIONS) || is_json_map (self, file)) {
    char *name = g_path_get_basename (file->path);

    g_ptr_array_add (self->maps, svl_import_add_scene (self->import, file));
    g_hash_table_insert (self->by_name, dup_without_extension (name), file);
    g_hash_table_insert (self->by_name, name, file);
  }
}

/* Games give a map's path from the map that names it, from their own top, or not at all. */
static SvlProjectFile *
find_map (Tiled *self, const SvlProjectFile *from, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  SvlProjectFile *map;

  if (!svl_has_extension (path, MAP_EXTENSIONS " json"))
    return NULL;

  map = svl_import_find (self->import, from, path);
  map = map ? map : svl_import_find (self->import, NULL, path);
  return map && map->scene ? map : g_hash_table_lookup (self->by_name, name);
}

static void
link_map (Tiled *self, SvlProjectFile *file, SvlProjectFile *map, gboolean weak, guint line)
{
  GArray *links = g_hash_table_lookup (self->links, file);
  SvlProjectDoor door = { map->scene, weak, file, line };

  if (!links) {
    links = g_array_new (FALSE, FALSE, sizeof door);
    g_hash_table_insert (self->links, file, links);
  }
  g_array_append_val (links, door);
}

static void
link_named_maps (Tiled *self, SvlProjectFile *file, const char *text, gboolean weak, guint line)
{
  SvlProjectFile *whole = find_map (self, file, text);
  g_auto (GStrv) words = whole ? NULL : g_strsplit_set (text, WORD_BREAKS, -1);

  if (whole)
    link_map (self, file, whole, weak, line);

  for (char **word = words; word && *word; word++) {
    SvlProjectFile *map = find_map (self, file, *word);

    if (map)
      link_map (self, file, map, weak, line);
    else if (svl_has_extension (*word, MAP_EXTENSIONS))
      svl_import_note (self->import, SVL_PROBLEM_DEAD_DOOR, *word, file, NULL);
  }
}

static gboolean
suggests_map (const char *property)
{
  static const char *const names[] = { "north", "south",  "east", "west",
                                       "to",    "target", "dest", NULL };
  g_autofree char *folded = g_ascii_strdown (property, -1);

  return g_strv_contains (names, folded) || svl_suggests_door (property);
}

static void
read_property (Tiled *self, SvlProjectFile *file, const SvlTiledProperty *property)
{
  SvlProjectFile *to = g_hash_table_lookup (self->by_name, property->value);

  link_named_maps (self, file, property->value, FALSE, property->line);
  if (to && suggests_map (property->name))
    link_map (self, file, to, TRUE, property->line);

  /* A map's music. */
  if (svl_asset_kind_of_path (property->value) == SVL_ASSET_AUDIO &&
      (to = svl_import_find (self->import, file, property->value)))
    svl_import_need (self->import, file, to);
}

/* Some games keep a map's events beside it. */
static void
read_events (Tiled *self, SvlProjectFile *map, const char *extension)
{
  g_autofree char *stem = dup_without_extension (map->path);
  g_autofree char *path = g_strconcat (stem, extension, NULL);
  SvlProjectFile *file = svl_import_find (self->import, NULL, path);
  g_autofree char *text = file ? svl_import_read_text (self->import, file) : NULL;
  g_autoptr (GPtrArray) scalars = text ? svl_yaml_dup_scalars (svl_text (text)) : NULL;

  for (guint i = 0; scalars && i < scalars->len; i++)
    link_named_maps (self, map, scalars->pdata[i], TRUE, 0);
}

static void
read_tiled_file (Tiled *self, SvlProjectFile *file)
{
  SvlTiledFile *content = g_hash_table_lookup (self->contents, file);
  g_autofree char *text = content ? NULL : svl_import_read_text (self->import, file);

  content = content ? content : parse (self, file, text);
  if (!content)
    return;

  file->role = SVL_FILE_PREFAB;
  if (content->cells > 0) {
    svl_project_file_set_bytes (file, content->cells * BYTES_A_CELL);
    file->detail = g_strdup (_ ("four bytes a cell"));
  }
  for (guint i = 0; i < content->paths->len; i++)
    svl_import_need_path (self->import, file, content->paths->pdata[i]);
  for (guint i = 0; i < content->properties->len; i++)
    read_property (self, file, &g_array_index (content->properties, SvlTiledProperty, i));
  g_array_set_size (content->properties, 0);

  if (file->scene) {
    read_events (self, file, ".yaml");
    read_events (self, file, ".yml");
  }
}

static SvlTexture
make_texture (const SvlImage *image, gboolean transparent, SvlTarget target, gconstpointer settings)
{
  return (SvlTexture){ image->width, image->height, SVL_PIXELS ("RGBA8", 4) };
}

static SvlHeldSound
hold_sound (const SvlSound *sound, guint64 disk_bytes, SvlTarget target, gconstpointer settings)
{
  return (SvlHeldSound){ disk_bytes, sound->bits > 0 ? _ ("uncompressed") : _ ("compressed") };
}

static void
read_file (gpointer data, SvlProjectFile *file)
{
  Tiled *self = data;

  if (svl_has_extension (file->path, TILED_EXTENSIONS))
    read_tiled_file (self, file);
  else if (file->kind == SVL_ASSET_AUDIO)
    svl_import_weigh_sound (self->import, file, hold_sound, NULL);
  else
    svl_import_weigh_texture (self->import, file, make_texture, NULL);
}

/* A template's or a tile's doors are guesses for the maps that use it. */
static void
add_doors (Tiled *self, SvlProjectScene *scene, gboolean weak)
{
  g_autoptr (GPtrArray) files = svl_walk_needs (scene->file, NULL, NULL, NULL);

  for (guint i = 0; i < files->len; i++) {
    GArray *links = g_hash_table_lookup (self->links, files->pdata[i]);

    for (guint k = 0; links && k < links->len; k++) {
      SvlProjectDoor door = g_array_index (links, SvlProjectDoor, k);

      door.weak |= door.file != scene->file;
      if (door.weak == weak)
        svl_import_add_door (self->import, scene, door);
    }
  }
}

static guint
mark_reached (SvlProjectScene *start, GHashTable *reached)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  if (g_hash_table_add (reached, start))
    g_ptr_array_add (found, start);
  for (guint i = 0; i < found->len; i++) {
    const GArray *doors = ((SvlProjectScene *) found->pdata[i])->doors;

    for (guint k = 0; k < doors->len; k++)
      if (g_hash_table_add (reached, g_array_index (doors, SvlProjectDoor, k).to))
        g_ptr_array_add (found, g_array_index (doors, SvlProjectDoor, k).to);
  }
  return found->len;
}

/* Nothing says where the game starts, so it is taken to be where most maps can be reached from. */
static void
choose_start (Tiled *self)
{
  g_autoptr (GHashTable) covered = g_hash_table_new (NULL, NULL);
  SvlProjectScene *start = NULL;
  guint most = 0;

  for (guint i = 0; i < self->maps->len; i++) {
    g_autoptr (GHashTable) reached = g_hash_table_new (NULL, NULL);
    SvlProjectScene *scene = self->maps->pdata[i];

    if (mark_reached (scene, covered) > 0 && mark_reached (scene, reached) > most) {
      most = g_hash_table_size (reached);
      start = scene;
    }
  }
  svl_import_start_at (self->import, start);
}

static void
finish (gpointer data)
{
  Tiled *self = data;

  for (guint i = 0; i < self->maps->len; i++) {
    add_doors (self, self->maps->pdata[i], FALSE);
    add_doors (self, self->maps->pdata[i], TRUE);
  }
  for (guint i = 0; i < self->worlds->len; i++)
    svl_tiled_read_world (self->import, self->worlds->pdata[i], self->contents);
  choose_start (self);
}

static void
free_tiled (gpointer data)
{
  Tiled *self = data;

  g_hash_table_unref (self->links);
  g_ptr_array_unref (self->worlds);
  g_ptr_array_unref (self->maps);
  g_hash_table_unref (self->by_name);
  g_hash_table_unref (self->contents);
  g_free (self);
}

const SvlImporter svl_tiled_importer = {
  .engine = "Tiled",
  .looks_for = N_ ("maps in .tmx, .tmj or .json files (Tiled)"),
  .left_out = N_ (
    "The estimate assumes four bytes a pixel and four a cell. It leaves out whatever the game itself loads, such as characters and its interface."),
  .enters = enters,
  .begin = begin,
  .index = index_file,
  .read = read_file,
  .finish = finish,
  .free = free_tiled,
};
