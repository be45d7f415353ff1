/* From the links that files hold to the doors of scenes. */

#include <glib/gi18n-lib.h>

#include "inspect/projects/import-private.h"
#include "inspect/projects/walk.h"

typedef struct {
  SvlImport *import;
  SvlProjectScene *scene;
  GHashTable *targets;
  gboolean guessing; /* Weak links count, and so do those of prefabs and code. */
} Search;

void
svl_import_link (SvlImport *import, SvlProjectFile *from, SvlLink link)
{
  GArray *links = g_hash_table_lookup (import->links, from);

  if (!links) {
    links = g_array_new (FALSE, FALSE, sizeof (SvlLink));
    g_hash_table_insert (import->links, from, links);
  }
  g_array_append_val (links, link);
}

void
svl_import_override (SvlImport *import, SvlProjectFile *scene, guint64 field)
{
  GHashTable *fields = g_hash_table_lookup (import->overrides, scene);

  if (!fields) {
    fields = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
    g_hash_table_insert (import->overrides, scene, fields);
  }
  g_hash_table_add (fields, g_memdup2 (&field, sizeof field));
}

static gboolean
is_door_word (SvlText word)
{
  static const char *const words[] = { "destination", "door", "exit",  "level",    "map", "next",
                                       "portal",      "room", "stage", "teleport", "warp" };

  if (word.length > 1 && g_ascii_tolower (word.data[word.length - 1]) == 's')
    word.length--;
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (strlen (words[i]) == word.length &&
        g_ascii_strncasecmp (words[i], word.data, word.length) == 0)
      return TRUE;
  return FALSE;
}

gboolean
svl_suggests_door (SvlText identifier)
{
  const char *end = identifier.data + identifier.length;

  for (const char *start = identifier.data, *p = start; p < end; start = p) {
    while (p < end && g_ascii_isupper (*p))
      p++;
    while (p < end && g_ascii_islower (*p))
      p++;
    if (p == start)
      p++;
    else if (is_door_word (svl_text_between (start, p)))
      return TRUE;
  }
  return FALSE;
}

/* A data file that names a scene stands for it. Such files often list their own neighbours too, so
 * going past one would link everything to everything. Another scene's doors are its own. */
static gboolean
leads_to_doors (const SvlProjectFile *from, const SvlProjectFile *to, gconstpointer data)
{
  const Search *search = data;

  if (from != search->scene->file && from->role == SVL_FILE_DATA &&
      g_hash_table_contains (search->import->links, from))
    return FALSE;
  return !to->scene && (search->guessing || to->role == SVL_FILE_DATA);
}

static gboolean
avoids_file (const SvlProjectFile *from, const SvlProjectFile *to, gconstpointer file)
{
  return to != file;
}

static guint64
sum_bytes (const GPtrArray *files)
{
  guint64 bytes = 0;

  for (guint i = 0; i < files->len; i++) {
    const SvlProjectFile *file = files->pdata[i];

    bytes += file->role == SVL_FILE_CODE ? 0 : file->bytes[SVL_TARGET_DESKTOP];
  }
  return bytes;
}

static void
advise_on_heavy_door (const Search *search, const SvlProjectFile *holder, const SvlProjectFile *to)
{
  SvlProjectFile *file = search->scene->file;
  g_autoptr (GPtrArray) with = svl_walk_needs (file, NULL, NULL, NULL);
  g_autoptr (GPtrArray) without = svl_walk_needs (file, avoids_file, to, NULL);

  svl_import_advise (
    search->import, SVL_ASSET_ADVICE_HEAVY_DOOR, file, sum_bytes (with) - sum_bytes (without),
    _ (
      "All of %s loads with this scene, because a door in %s holds it. Give the door its path instead."),
    to->id, holder->id);
}

static void
add_doors_of_file (const Search *search, const SvlProjectFile *file)
{
  GArray *links = g_hash_table_lookup (search->import->links, file);
  GHashTable *overridden = g_hash_table_lookup (search->import->overrides, search->scene->file);

  for (guint i = 0; links && i < links->len; i++) {
    const SvlLink *link = &g_array_index (links, SvlLink, i);
    SvlProjectDoor door = { link->to->scene, search->guessing };

    if (!door.to || (link->weak && !search->guessing) ||
        (overridden && g_hash_table_contains (overridden, &link->field)) ||
        !g_hash_table_add (search->targets, door.to))
      continue;

    g_array_append_val (search->scene->doors, door);
    if (link->loads_target)
      advise_on_heavy_door (search, file, link->to);
  }
}

static void
add_doors (const Search *search)
{
  g_autoptr (GPtrArray) files = svl_walk_needs (search->scene->file, leads_to_doors, search, NULL);

  for (guint i = 0; i < files->len; i++)
    add_doors_of_file (search, files->pdata[i]);
}

void
svl_import_find_doors (SvlImport *import, SvlProjectScene *scene)
{
  g_autoptr (GHashTable) targets = g_hash_table_new (NULL, NULL);

  g_hash_table_add (targets, scene);
  add_doors (&(Search){ import, scene, targets, .guessing = FALSE });
  add_doors (&(Search){ import, scene, targets, .guessing = TRUE });
}
