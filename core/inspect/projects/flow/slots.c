/* The values of fields: what data and code start them with, and what code stores in them.
 *
 * A place sees all that is stored while it is played, in whatever order. Of a field that outlives
 * its scene and that the place does not set, it sees what the places before it have left there. */

#include "inspect/projects/flow/flow-private.h"

typedef struct _Slot Slot;

struct _Slot {
  gconstpointer owner;
  const SvlTerm *value;
  const SvlTerm *initial; /* A name that was stored as the game began, and holds until the next. */
  gboolean lasts;
  Slot *next;
};

void
svl_play_store (SvlPlay *play,
                gconstpointer owner,
                const char *name,
                const SvlTerm *value,
                gboolean lasts)
{
  Slot *first = g_hash_table_lookup (play->slots, name);
  Slot *slot = first;
  const SvlTerm **stored;
  const SvlTerm *before;
  gboolean is_past = value && play->at_startup && play->root.has_started;

  /* A counter has moved on from where it began. */
  if (is_past && value->kind == SVL_TERM_NUMBER &&
      g_hash_table_contains (play->flow->program->counted, name))
    return;

  while (slot && slot->owner != owner)
    slot = slot->next;
  if (!slot) {
    slot = svl_arena_new (&play->arena, Slot);
    *slot = (Slot){ owner, .next = first };
    g_hash_table_insert (play->slots, (char *) name, slot);
  }

  stored = is_past && (value->kind == SVL_TERM_FILE || value->kind == SVL_TERM_TEXT ||
                       value->kind == SVL_TERM_INSTANCE)
             ? &slot->initial
             : &slot->value;
  before = *stored;
  *stored =
    svl_value_join (&play->arena, before, svl_value_mark (&play->arena, value, SVL_TERM_UNSURE));
  slot->lasts |= lasts;
  play->is_stale |= *stored != before && g_hash_table_contains (play->read, name);
}

const SvlTerm *
svl_play_fetch (SvlPlay *play, gconstpointer owner, const char *name, gboolean lasts)
{
  const SvlTerm *value = NULL;

  g_hash_table_add (play->read, (char *) name);
  for (const Slot *slot = g_hash_table_lookup (play->slots, name); slot; slot = slot->next)
    if (!slot->owner || slot->owner == owner)
      value = svl_value_join (&play->arena, value, slot->value ? slot->value : slot->initial);

  /* What is there in every place would take each earlier door for one of this place. */
  if (value || !lasts || play->root.is_guest)
    return value;

  play->place->inherits = TRUE;
  for (guint i = 0; i < play->before->len; i++) {
    const SvlFlowPlace *earlier = play->before->pdata[i];

    value = svl_value_join (&play->arena, value, g_hash_table_lookup (earlier->left, name));
  }
  return value;
}

static gboolean
is_of_place (const SvlPlay *play, const SvlSceneObject *object)
{
  for (guint i = 0; i < play->actors->len; i++)
    if (svl_play_get_actor (play, i)->object == object)
      return !svl_play_get_actor (play, i)->is_guest;
  return FALSE;
}

static void
find_unheard (gpointer name, gpointer first, gpointer data)
{
  SvlPlay *play = data;

  for (const Slot *slot = first; slot; slot = slot->next) {
    for (const SvlTerm *term = slot->value; term; term = term->next) {
      const SvlClosure *closure = term->kind == SVL_TERM_CLOSURE ? term->closure : NULL;

      if (!closure || !svl_method_may_travel (play->flow, closure->method) ||
          !is_of_place (play, closure->self))
        continue;

      g_ptr_array_add (play->place->unheard, (gpointer) closure->method);
      if (g_hash_table_contains (play->flow->woken, closure->method))
        g_array_append_vals (play->deferred,
                             &(SvlDeferred){ { closure->self, play->place->file }, *closure }, 1);
    }
  }
}

void
svl_play_find_unheard (SvlPlay *play)
{
  g_ptr_array_set_size (play->place->unheard, 0);
  g_hash_table_foreach (play->slots, find_unheard, play);
}

static void
bequeath_slots (gpointer name, gpointer first, gpointer data)
{
  SvlPlay *play = data;
  const SvlTerm *left = g_hash_table_lookup (play->place->left, name);

  for (const Slot *slot = first; slot; slot = slot->next) {
    for (const SvlTerm *term = slot->lasts ? slot->value : NULL; term; term = term->next) {
      SvlTerm kept = *term;

      kept.flags |= SVL_TERM_WEAK | SVL_TERM_INHERITED;
      if (term->kind == SVL_TERM_CLOSURE || term->kind == SVL_TERM_TABLE ||
          (term->kind == SVL_TERM_OBJECT && !term->object->home))
        continue;
      left = svl_value_add (&play->flow->program->arena, left, kept);
    }
  }
  if (left)
    g_hash_table_insert (play->place->left, name, (gpointer) left);
}

void
svl_play_bequeath (SvlPlay *play)
{
  g_hash_table_foreach (play->slots, bequeath_slots, play);
}

static gboolean
outlives_scene (const SvlPlay *play, const SvlSceneObject *object)
{
  if (!object || g_hash_table_contains (play->flow->lasting_classes, object->class))
    return TRUE;
  if (!object->home)
    return object == g_hash_table_lookup (play->flow->blanks, object->class);
  return object->home != play->place->file &&
         (object->home->role != SVL_FILE_PREFAB ||
          g_ptr_array_find (play->flow->global_files, object->home, NULL));
}

static const SvlTerm *
call_accessor (SvlCallFrame *frame,
               const SvlCodeMember *accessor,
               SvlSceneObject *object,
               const SvlTerm *value)
{
  SvlFlowCall call = { frame, .arguments = { value }, .n_arguments = value != NULL };

  return accessor && frame->method != accessor
           ? svl_call_closure (&call, &(SvlClosure){ accessor, object })
           : NULL;
}

/* A field's first value is worked out like a method without arguments. */
static const SvlTerm *
get_first_value (SvlCallFrame *frame,
                 SvlSceneObject *object,
                 const SvlCodeMember *field,
                 gboolean changes)
{
  SvlTerm blank = { SVL_TERM_TEXT, .text = svl_flow_name (frame->play->flow, "") };

  if (field->body)
    return call_accessor (frame, field, object, NULL);
  if (changes || field->getter || !field->type)
    return NULL;
  if (g_str_equal (field->type, "bool"))
    blank = (SvlTerm){ SVL_TERM_NUMBER };
  else if (g_ascii_strcasecmp (field->type, "string") != 0)
    return NULL;
  return svl_play_value (frame->play, blank);
}

/* Whether a first value is still to be reckoned with, beside those that are @stored. */
static gboolean
survives (const SvlTerm *first, gboolean is_data, const SvlTerm *stored, gboolean is_counter)
{
  if (first->kind == SVL_TERM_NUMBER)
    return !is_counter && (!stored || (is_data && first->number != 0));
  return !stored || is_data || first->kind == SVL_TERM_TABLE;
}

/* A number of the place's own that also goes down is a menu's cursor. */
static SvlTerm
make_counter (const SvlPlay *play, const char *name, gboolean lasts)
{
  if (!lasts && !play->root.is_guest && !play->at_startup &&
      g_hash_table_contains (play->flow->program->lowered, name))
    return (SvlTerm){ SVL_TERM_EACH };
  return (SvlTerm){ SVL_TERM_COUNTER, .text = name };
}

const SvlTerm *
svl_read_field (SvlCallFrame *frame,
                SvlSceneObject *object,
                const SvlCodeMember *field,
                const char *name)
{
  SvlPlay *play = frame->play;
  const SvlProgram *program = play->flow->program;
  const SvlFlowField *datum = object ? svl_fields_find (object->fields, name) : NULL;
  gboolean changes = g_hash_table_contains (program->assigned, name);
  gboolean lasts = changes && outlives_scene (play, object);
  const SvlTerm *first = datum ? datum->value : NULL;
  const SvlTerm *stored, *value;
  gboolean is_counter;

  if (field && field->owner->is_enum)
    return get_first_value (frame, NULL, field, FALSE);
  if (name == play->recent.name && object == frame->self)
    return play->recent.value;
  if (!datum && field)
    first = get_first_value (frame, object, field, changes);
  is_counter = changes && g_hash_table_contains (program->counted, name) && (lasts || !datum) &&
               (!first || first->kind == SVL_TERM_NUMBER);

  value = stored = svl_play_fetch (play, object ? (gconstpointer) object->twin : field->owner, name,
                                   lasts && !is_counter);
  for (const SvlTerm *term = first; term; term = term->next) {
    SvlTerm kept = *term;

    kept.flags |= changes ? SVL_TERM_UNSURE | (datum ? 0 : SVL_TERM_WEAK) : 0;
    if (survives (term, datum != NULL, stored, is_counter))
      value = svl_value_add (&play->arena, value, kept);
  }
  if (is_counter)
    value = svl_value_add (&play->arena, value, make_counter (play, name, lasts));
  if (field)
    value =
      svl_value_join (&play->arena, value, call_accessor (frame, field->getter, object, NULL));

  return svl_value_cast (frame, value ? value : SVL_ANY, field ? field->type : NULL);
}

/* A handler is mostly connected to an object that is known only by its type or its path, so it is
 * kept for all that have such a signal. Resources that serve as channels are told apart. */
static void
write_owned (SvlCallFrame *frame, const SvlTerm *owner, const char *name, const SvlTerm *value)
{
  SvlSceneObject *object = owner->kind == SVL_TERM_OBJECT ? owner->object : NULL;
  const SvlCodeMember *field = svl_class_find_member (object ? object->class : owner->class, name);
  gconstpointer key = object ? object->twin : NULL;

  if (field && (field->is_static || !object)) {
    key = field->owner;
    object = NULL;
  } else if (svl_value_find (value, SVL_TERM_CLOSURE) && object && object->home &&
             (object->home->role != SVL_FILE_DATA || object->home->scene)) {
    key = NULL;
  }

  if (!value->next && value->kind == SVL_TERM_NUMBER && value->text && field && !field->setter &&
      object == frame->self)
    frame->play->recent = (SvlRecent){ name, value };
  else if (frame->play->recent.name == name)
    frame->play->recent.name = NULL;

  svl_play_store (frame->play, key, name, value, outlives_scene (frame->play, object));
  if (field)
    call_accessor (frame, field->setter, object, value);
}

void
svl_write_member (SvlCallFrame *frame,
                  const SvlTerm *owners,
                  const char *name,
                  const SvlTerm *value)
{
  SvlPlay *play = frame->play;
  gboolean is_known = g_hash_table_contains (play->flow->program->fields, name);

  if (!value)
    return;

  for (const SvlTerm *term = owners; term; term = term->next) {
    SvlTerm alone = *term;
    const SvlTerm *found;

    alone.next = NULL;
    found = term->kind == SVL_TERM_ANY ? NULL : svl_find_owners (play, &alone, name, NULL);
    for (const SvlTerm *owner = found; owner; owner = owner->next)
      write_owned (frame, owner, name, value);

    if (term->kind == SVL_TERM_ENGINE && svl_name_is_among (name, " currentscene "))
      svl_enter (frame, value, SVL_MOVE_CHANGE);
    else if (!found && is_known && term->kind != SVL_TERM_OBJECT && term->kind != SVL_TERM_ENGINE)
      svl_play_store (play, NULL, name, value, FALSE);
    else if (!found)
      svl_play_defer (play, value);
  }
}
