/* The objects that take part in a place: its own, the autoloads, and what earlier places left. */

#include "inspect/projects/flow/flow-private.h"

#define MAX_ACTORS_FOUND 100
#define MAX_HOLDING 8 /* Of files that hold files. */

const SvlTerm *
svl_play_find_actors (SvlPlay *play, const char *name, const SvlClass *class)
{
  gconstpointer key = name ? (gconstpointer) name : class;
  const SvlTerm *found = NULL;
  guint count = 0;

  if (g_hash_table_lookup_extended (play->lookups, key, NULL, (gpointer *) &found))
    return found;

  for (guint i = 0; i < play->actors->len && count < MAX_ACTORS_FOUND; i++) {
    SvlSceneObject *object = svl_play_get_actor (play, i)->object;

    if (name ? svl_class_find_member (object->class, name) != NULL
             : svl_class_is_a (object->class, class)) {
      found = svl_value_add (&play->arena, found, (SvlTerm){ SVL_TERM_OBJECT, .object = object });
      count++;
    }
  }
  g_hash_table_insert (play->lookups, (gpointer) key, (gpointer) found);
  return found;
}

static gboolean
has_tag (SvlFlow *flow, SvlProjectFile *file, const char *tag)
{
  const GPtrArray *objects = svl_flow_get_objects (flow, file);

  for (guint i = 0; i < objects->len; i++)
    if (((SvlSceneObject *) objects->pdata[i])->tag == tag)
      return TRUE;
  return FALSE;
}

/* An object that outlives its scene may have brought others along. */
gboolean
svl_play_lacks_tag (SvlPlay *play, const char *tag)
{
  g_autoptr (GHashTable) homes = NULL;
  gpointer lacks;

  if (!g_hash_table_contains (play->flow->tags, tag))
    return FALSE;
  if (g_hash_table_lookup_extended (play->tags, tag, NULL, &lacks))
    return lacks != NULL;

  homes = g_hash_table_new (NULL, NULL);
  lacks = play;
  for (guint i = 0; lacks && i < play->actors->len; i++) {
    SvlProjectFile *home = svl_play_get_actor (play, i)->object->home;

    if (home && g_hash_table_add (homes, home) && has_tag (play->flow, home, tag))
      lacks = NULL;
  }
  g_hash_table_insert (play->tags, (char *) tag, lacks);
  return lacks != NULL;
}

static void add_scene (SvlPlay *play, SvlProjectFile *file, SvlActor role, guint depth);

/* A resource may hold calls, such as an animation's, and in Unity a prefab may be spawned. */
static void
add_held_files (SvlPlay *play, const SvlFlowField *field, SvlActor role, guint depth)
{
  for (; field; field = field->next) {
    const SvlTerm *value = field->value;

    if (value && value->kind == SVL_TERM_TABLE)
      add_held_files (play, value->fields, role, depth);
    else if (value && value->kind == SVL_TERM_FILE && !svl_flow_is_scene (play->flow, value->file))
      add_scene (play, value->file, role, depth + 1);
  }
}

static void
add_actor (SvlPlay *play, SvlSceneObject *object, SvlActor role, guint depth)
{
  if (object->same_as || !g_hash_table_add (play->present, (gpointer) object->twin))
    return;

  role.object = object;
  g_array_append_val (play->actors, role);
  if (depth < MAX_HOLDING)
    add_held_files (play, object->fields, role, depth);
}

/* A place that a host starts with is gone once the player has left it. */
static void
add_scene (SvlPlay *play, SvlProjectFile *file, SvlActor role, guint depth)
{
  const GPtrArray *objects;

  if (!g_hash_table_add (play->present, file))
    return;

  objects = svl_flow_get_objects (play->flow, file);
  for (guint i = 0; i < objects->len; i++) {
    SvlSceneObject *object = objects->pdata[i];

    if (!role.has_started || !g_hash_table_contains (play->flow->entered, object->via))
      add_actor (play, object, role, depth);
  }
  g_hash_table_remove_all (play->lookups);
}

static void
add_guests_from (SvlPlay *play, const SvlFlowPlace *earlier)
{
  SvlActor role = { .bearer = play->place->file, .is_guest = TRUE, .has_started = TRUE };

  /* A second of its kind destroys itself. */
  for (guint i = 0; i < earlier->lasting->len; i++) {
    SvlSceneObject *object = earlier->lasting->pdata[i];

    if (!svl_play_find_actors (play, NULL, object->class)) {
      add_actor (play, object, role, 0);
      g_ptr_array_add (play->place->lasting, object);
      g_hash_table_remove_all (play->lookups);
    }
  }

  for (guint i = 0; i < earlier->doors->len; i++) {
    const SvlFlowDoor *door = &g_array_index (earlier->doors, SvlFlowDoor, i);
    guint count = earlier->staying->len + (door->move == SVL_MOVE_HOST);

    if (door->target.file != play->place->file || door->move == SVL_MOVE_CHANGE)
      continue;
    for (guint k = 0; k < count; k++) {
      role.bearer = k < earlier->staying->len ? earlier->staying->pdata[k] : earlier->file;
      if (!g_hash_table_contains (play->present, role.bearer))
        g_ptr_array_add (play->place->staying, role.bearer);
      add_scene (play, role.bearer, role, 0);
    }
  }
}

void
svl_play_gather (SvlPlay *play)
{
  SvlFlow *flow = play->flow;
  SvlActor global = { .is_guest = TRUE, .has_started = play->place != flow->places->pdata[0] };

  add_scene (play, play->place->file, (SvlActor){ .bearer = play->place->file }, 0);
  for (guint i = 0; i < flow->global_files->len; i++) {
    global.bearer = flow->global_files->pdata[i];
    add_scene (play, global.bearer, global, 0);
  }
  global.bearer = play->place->file;
  for (guint i = 0; i < flow->program->starters->len; i++)
    add_actor (play, svl_flow_get_blank (flow, flow->program->starters->pdata[i]), global, 0);
  for (guint i = 0; i < play->before->len; i++)
    add_guests_from (play, play->before->pdata[i]);
}

static int
compare_files (gconstpointer a, gconstpointer b)
{
  return (int) ((const SvlProjectFile *) a)->index - (int) ((const SvlProjectFile *) b)->index;
}

gboolean
svl_play_admit_arrivals (SvlPlay *play)
{
  g_autoptr (GList) files = g_list_sort (g_hash_table_get_keys (play->arrivals), compare_files);
  guint before = play->actors->len;

  for (GList *link = files; link; link = link->next) {
    SvlProjectFile *file = link->data;
    const SvlActor *by = g_hash_table_lookup (play->arrivals, file);

    if (g_hash_table_contains (play->entered, file) || g_hash_table_contains (play->present, file))
      continue;

    if (by->bearer == file) {
      g_ptr_array_add (play->place->staying, file);
    } else {
      g_hash_table_add (play->flow->parts, file);
      svl_import_need (play->flow->import, by->bearer, file);
    }
    add_scene (play, file, *by, 0);
  }
  return play->actors->len > before;
}
