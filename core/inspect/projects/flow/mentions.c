/* The scenes that a place's data names. They stand in for doors whose code is missing, or could
 * not be followed. */

#include "inspect/projects/flow/flow-private.h"

#define MAX_DEPTH 8

typedef struct {
  SvlPlay *play;
  const SvlActor *actor;
  const SvlCodeMember *field; /* Of the object at hand, or NULL. */
  GHashTable *visited;
  GPtrArray *held;   /* The data files that the objects at hand refer to. */
  gboolean has_code; /* The project has scripts, so its doors should have been seen in them. */
  gboolean found;
} Search;

static gboolean
suggests_scene (const char *key)
{
  return svl_suggests_door (key) || svl_has_word (key, "scene target goto to");
}

/* Where nothing is known of the code, a name is a door. Otherwise its field must sound like one. */
static void
consider (Search *search, const SvlTerm *term, const char *key, gboolean is_explained)
{
  SvlPlay *play = search->play;
  SvlFlowDoor door = { *term, SVL_MOVE_CHANGE, .is_mention = TRUE,
                       .is_guests = search->actor->is_guest, .field = search->field };
  gboolean is_held = term->kind == SVL_TERM_FILE && !play->flow->engine->holds_prefabs;

  search->found = TRUE;
  if (svl_has_word (key, "from previous prev last origin source spawnable unload") ||
      (is_held ? !svl_suggests_door (key)
               : is_explained && term->kind == SVL_TERM_TEXT && !suggests_scene (key)))
    return;

  if (is_held || is_explained || term->flags & SVL_TERM_LOOSE ||
      (term->origin != play->place->file && term->origin->role != SVL_FILE_DATA))
    door.target.flags |= SVL_TERM_WEAK;
  g_array_append_val (play->place->doors, door);
}

static void
search_fields (Search *search, SvlFlowField *fields, const char *key, gboolean is_explained)
{
  SvlFlow *flow = search->play->flow;
  SvlWire wire = { 0 };

  /* What the argument of a call means is told by the method. */
  if (flow->engine->read_wire (flow, fields, &wire)) {
    if (wire.method)
      search_fields (search, wire.arguments, wire.method, search->has_code);

    /* Without the code, what a call was once given is the best hint of what it does now. */
    if (wire.leftover && wire.leftover->file && !search->has_code)
      consider (search, wire.leftover, wire.method, TRUE);
    return;
  }

  for (const SvlFlowField *field = fields; field; field = field->next) {
    const SvlTerm *term = field->value;
    const char *own = field->key && !(key && suggests_scene (key)) ? field->key : key;

    if (!term)
      continue;
    if (term->kind == SVL_TERM_TABLE)
      search_fields (search, term->fields, own, is_explained);
    else if (term->kind == SVL_TERM_FILE && !svl_flow_is_scene (flow, term->file))
      g_ptr_array_add (search->held, term->file);
    else if ((term->kind == SVL_TERM_FILE || term->kind == SVL_TERM_TEXT) && term->file)
      consider (search, term, own ? own : "", is_explained);
  }
}

static void
search_object (Search *search, const SvlSceneObject *object)
{
  search->field = NULL;
  if (!object->class) {
    search_fields (search, object->fields, NULL, FALSE);
    return;
  }

  for (const SvlFlowField *field = object->fields; field; field = field->next) {
    search->field = svl_class_find_member (object->class, field->key);
    search_fields (search, &(SvlFlowField){ field->key, field->index, field->value }, NULL, TRUE);
  }
}

/* A data file that names a scene stands for it. Such files often list their own neighbours too, so
 * going past one would link everything to everything. */
static void
search_held (Search *search, GPtrArray *files, guint depth)
{
  for (guint i = 0; i < files->len && depth < MAX_DEPTH; i++) {
    SvlProjectFile *file = files->pdata[i];
    g_autoptr (GPtrArray) held = g_ptr_array_new ();
    const GPtrArray *objects;

    if (!g_hash_table_add (search->visited, file))
      continue;

    search->held = held;
    search->found = FALSE;
    objects = svl_flow_get_objects (search->play->flow, file);
    for (guint k = 0; k < objects->len; k++)
      search_object (search, objects->pdata[k]);
    if (!search->found || file->role != SVL_FILE_DATA)
      search_held (search, held, depth + 1);
  }
}

void
svl_play_find_mentions (SvlPlay *play)
{
  g_autoptr (GHashTable) visited = g_hash_table_new (NULL, NULL);
  Search search = { play, .visited = visited, .has_code = play->flow->program->scripts->len > 0 };

  for (guint i = 0; i < play->actors->len; i++) {
    g_autoptr (GPtrArray) held = g_ptr_array_new ();
    const SvlSceneObject *object;

    search.actor = svl_play_get_actor (play, i);
    search.held = held;
    object = search.actor->object;
    if (!object->home ||
        (object->home != play->place->file && !svl_flow_is_scene (play->flow, object->home) &&
         object->home->role == SVL_FILE_DATA))
      continue;

    search_object (&search, object);
    search_held (&search, held, 0);
  }
}
