#include "scenes/world.h"

void
svl_scene_set_pinned (SvlScene *scene, gboolean pinned)
{
  g_return_if_fail (scene);

  scene->pinned = pinned != FALSE;
}

void
svl_scene_use_asset (SvlScene *scene, SvlAsset *asset)
{
  g_return_if_fail (scene && asset);

  if (g_hash_table_add (scene->asset_set, asset))
    g_ptr_array_add (scene->assets, asset);
}

SvlDoor *
svl_scene_find_door (const SvlScene *scene, const SvlScene *target)
{
  gpointer place;

  if (!g_hash_table_lookup_extended (scene->door_places, target, NULL, &place))
    return NULL;
  return svl_scene_get_door (scene, GPOINTER_TO_UINT (place));
}

static void
index_doors_from (SvlScene *scene, guint first)
{
  for (guint i = first; i < scene->doors->len; i++)
    g_hash_table_insert (scene->door_places, svl_scene_get_door (scene, i)->target,
                         GUINT_TO_POINTER (i));
}

void
svl_scene_set_door (SvlScene *scene, SvlScene *target, SvlDoorFlags flags)
{
  SvlDoor *found = svl_scene_find_door (scene, target);
  SvlDoor door = { target, flags };

  if (found) {
    *found = door;
  } else {
    g_array_append_val (scene->doors, door);
    index_doors_from (scene, scene->doors->len - 1);
  }
  g_ptr_array_remove (scene->removed_doors, target);
}

void
svl_scene_add_neighbour (SvlScene *scene, SvlScene *neighbour)
{
  g_return_if_fail (scene && neighbour);

  svl_scene_set_door (scene, neighbour, 0);
}

static void
drop_door (SvlScene *scene, const SvlDoor *door)
{
  guint place;

  if (!door)
    return;

  place = (guint) (door - svl_scene_get_door (scene, 0));
  g_hash_table_remove (scene->door_places, door->target);
  g_array_remove_index (scene->doors, place);
  index_doors_from (scene, place);
}

gboolean
svl_scene_is_door_forbidden (const SvlScene *scene, const SvlScene *target)
{
  return g_ptr_array_find (scene->removed_doors, target, NULL);
}

void
svl_scene_forbid_door (SvlScene *scene, SvlScene *target)
{
  drop_door (scene, svl_scene_find_door (scene, target));
  if (!svl_scene_is_door_forbidden (scene, target))
    g_ptr_array_add (scene->removed_doors, target);
}

void
svl_scene_remove_door (SvlScene *scene, SvlScene *target)
{
  const SvlDoor *door = svl_scene_find_door (scene, target);

  if (door && door->flags & SVL_DOOR_IMPORTED)
    svl_scene_forbid_door (scene, target);
  else
    drop_door (scene, door);
}
