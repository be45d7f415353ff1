/* The doors of scenes, and the advice on those that load their target. */

#include <glib/gi18n-lib.h>

#include "inspect/projects/import-private.h"
#include "inspect/projects/walk.h"

void
svl_import_add_door (SvlImport *import, SvlProjectScene *scene, SvlProjectDoor door)
{
  for (guint i = 0; i < scene->doors->len; i++)
    if (g_array_index (scene->doors, SvlProjectDoor, i).to == door.to)
      return;
  if (door.to && door.to != scene)
    g_array_append_val (scene->doors, door);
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

void
svl_import_advise_on_doors (SvlImport *import, const SvlProjectScene *scene)
{
  for (guint i = 0; i < scene->doors->len; i++) {
    const SvlProjectDoor *door = &g_array_index (scene->doors, SvlProjectDoor, i);
    SvlProjectFile *to = door->to->file;
    g_autoptr (GPtrArray) with = NULL;
    g_autoptr (GPtrArray) without = NULL;

    if (!door->file->needs || !g_ptr_array_find (door->file->needs, to, NULL) ||
        !svl_project_scene_loads (scene, to))
      continue;

    with = svl_walk_needs (scene->file, NULL, NULL, NULL);
    without = svl_walk_needs (scene->file, avoids_file, to, NULL);
    svl_import_advise (
      import, SVL_ASSET_ADVICE_HEAVY_DOOR, scene->file, sum_bytes (with) - sum_bytes (without),
      _ (
        "All of %s loads with this scene, because a door in %s holds it. Give the door its path instead."),
      to->id, door->file->id);
  }
}
