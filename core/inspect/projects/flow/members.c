/* What names and members mean: which object, class, field or method. */

#include "inspect/projects/flow/flow-private.h"

#define MAX_HEIRS 3

static SvlTerm
term_of_object (SvlSceneObject *object)
{
  return (SvlTerm){ SVL_TERM_OBJECT, .object = object };
}

static SvlTerm
term_of_class (SvlClass *class)
{
  return (SvlTerm){ SVL_TERM_CLASS, .class = class };
}

const SvlTerm *
svl_frame_get_self (SvlCallFrame *frame)
{
  if (!frame->self && !frame->method->owner)
    return NULL;
  return svl_play_value (frame->play, frame->self ? term_of_object (frame->self)
                                                  : term_of_class (frame->method->owner));
}

SvlSceneObject *
svl_play_make_object (SvlPlay *play, SvlClass *class, SvlFlowField *fields, guint64 key)
{
  SvlSceneObject *object;

  key = svl_hash_mix (key, (guintptr) class);
  object = g_hash_table_lookup (play->made, &key);
  if (!object) {
    object = svl_arena_new (&play->arena, SvlSceneObject);
    *object = (SvlSceneObject){ key, .class = class, .fields = fields, .twin = object };
    g_hash_table_insert (play->made, &object->id, object);
  }
  return object;
}

/* Where the place has no object of a class that scenes use, there is none. */
static const SvlTerm *
find_objects_of (SvlPlay *play, SvlClass *class)
{
  const SvlTerm *actors = svl_play_find_actors (play, NULL, class);

  if (actors || g_hash_table_contains (play->flow->first_of, class))
    return actors;
  return svl_play_value (play, term_of_object (svl_flow_get_blank (play->flow, class)));
}

static const SvlTerm *
find_singleton (SvlPlay *play, SvlClass *class)
{
  const SvlTerm *objects = find_objects_of (play, class);

  return objects ? objects
                 : svl_play_value (
                     play, term_of_object (g_hash_table_lookup (play->flow->first_of, class)));
}

/* What is only known by an interface or a base may be one of its few classes that no scene has. */
static const SvlTerm *
add_heirs (SvlPlay *play, const SvlTerm *value, const char *type)
{
  const GPtrArray *heirs = g_hash_table_lookup (play->flow->program->heirs, type);

  for (guint i = 0; heirs && heirs->len <= MAX_HEIRS && i < heirs->len; i++) {
    SvlClass *heir = heirs->pdata[i];

    if (!g_hash_table_contains (play->flow->first_of, heir) && !svl_class_is_component (heir))
      value = svl_value_add (&play->arena, value,
                             (SvlTerm){ SVL_TERM_OBJECT, SVL_TERM_UNSURE,
                                        .object = svl_flow_get_blank (play->flow, heir) });
  }
  return value;
}

static const char *
find_enum_name (const SvlClass *class, int number)
{
  for (guint i = 0; i < class->members->len; i++) {
    const SvlCodeMember *member = class->members->pdata[i];

    if (member->body && member->body->number == number)
      return member->name;
  }
  return NULL;
}

const SvlTerm *
svl_value_cast (SvlCallFrame *frame, const SvlTerm *value, const char *type)
{
  SvlPlay *play = frame->play;
  SvlClass *class = svl_program_find_class (play->flow->program, frame->method->owner, type);
  const SvlTerm *cast = NULL;

  if (type && svl_value_find (value, SVL_TERM_ANY))
    value = add_heirs (play, value, type);
  if (!class && (!type || !svl_value_find (value, SVL_TERM_NUMBER)))
    return value;

  /* Unity's files do not tell "2" from 2. */
  if (!class && g_str_equal (type, "string"))
    return svl_value_to_text (play, value);
  if (!class && !g_str_equal (type, "int"))
    return value;

  for (const SvlTerm *term = value; term; term = term->next) {
    SvlTerm typed = *term;

    if (term->kind == SVL_TERM_ANY && class && !class->is_enum) {
      cast = svl_value_join_from (&play->arena, cast, find_objects_of (play, class),
                                  &(SvlTerm){ .flags = SVL_TERM_UNSURE });
      continue;
    }
    if (term->kind == SVL_TERM_NUMBER)
      typed.text = class && class->is_enum ? find_enum_name (class, term->number) : NULL;
    else if (term->kind == SVL_TERM_TABLE && class)
      typed.text = class->name;
    cast = svl_value_add (&play->arena, cast, typed);
  }
  return cast;
}

static gboolean
has_member (const SvlSceneObject *object, const char *name)
{
  return object &&
         (svl_class_find_member (object->class, name) || svl_fields_find (object->fields, name));
}

static gboolean
is_record (const SvlTerm *term)
{
  return term->kind == SVL_TERM_TABLE && term->fields && term->fields->key;
}

/* A reference to a file means its main object, or else any of its objects. */
static const SvlTerm *
find_owners_in_file (SvlPlay *play, SvlProjectFile *file, const char *name)
{
  const GPtrArray *objects = svl_flow_get_objects (play->flow, file);
  SvlSceneObject *main = svl_flow_find_object (play->flow, file, 0);
  const SvlTerm *owners = NULL;

  if (main && main->class)
    return has_member (main, name) ? svl_play_value (play, term_of_object (main)) : NULL;

  play->steps += objects->len;
  for (guint i = 0; i < objects->len; i++)
    if (has_member (objects->pdata[i], name))
      owners = svl_value_add (&play->arena, owners, term_of_object (objects->pdata[i]));
  return owners;
}

static const SvlTerm *
find_owners_in_term (SvlPlay *play, const SvlTerm *term, const char *name)
{
  SvlSceneObject *object = NULL;
  SvlClass *class;

  switch (term->kind) {
  case SVL_TERM_ANY:
    return svl_play_find_actors (play, name, NULL);
  case SVL_TERM_CLASS:
    return svl_class_find_member (term->class, name)
             ? svl_play_value (play, term_of_class (term->class))
             : NULL;
  case SVL_TERM_FILE:
    if (svl_flow_is_scene (play->flow, term->file))
      return NULL;
    return find_owners_in_file (play, term->file, name);
  case SVL_TERM_INSTANCE:
    return find_owners_in_file (play, term->file, name);
  case SVL_TERM_LINK:
    object = svl_flow_find_object (play->flow, term->origin, term->id);
    break;
  case SVL_TERM_OBJECT:
    object = term->object;
    break;
  case SVL_TERM_TABLE:
    class = svl_program_find_class (play->flow->program, NULL, term->text);
    if (class && is_record (term))
      object = svl_play_make_object (play, class, term->fields, (guintptr) term->fields);
    break;
  default:
    break;
  }
  return has_member (object, name) ? svl_play_value (play, term_of_object (object)) : NULL;
}

const SvlTerm *
svl_find_owners (SvlPlay *play, const SvlTerm *owners, const char *name, gboolean *has_others)
{
  const SvlTerm *found = NULL;

  for (const SvlTerm *term = owners; term; term = term->next) {
    const SvlTerm *own = find_owners_in_term (play, term, name);

    found = svl_value_join_from (&play->arena, found, own, term);
    if (has_others && !own)
      *has_others = TRUE;
  }
  return found;
}

static gboolean
names_singleton (const char *name)
{
  return svl_name_is_among (name, " instance inst i singleton current main get shared ");
}

static const SvlTerm *
read_owned (SvlCallFrame *frame, const SvlTerm *owner, const char *name)
{
  SvlPlay *play = frame->play;
  SvlSceneObject *object = owner->kind == SVL_TERM_OBJECT ? owner->object : NULL;
  SvlClass *class = object ? object->class : owner->class;
  const SvlCodeMember *member = svl_class_find_member (class, name);

  if (member && member->kind == SVL_CODE_METHOD)
    return svl_play_value (play,
                           svl_term_of_closure (&play->arena, (SvlClosure){ member, object }));

  /* The field of a generic base has a type that is not known here. */
  if (member && member->is_static && member->type &&
      (member->type == class->name || (member->owner != class && names_singleton (name))))
    return find_singleton (play, class);
  return svl_read_field (frame, member && member->is_static ? NULL : object, member, name);
}

static const SvlTerm *
read_unowned (SvlCallFrame *frame, const SvlTerm *term, const char *name)
{
  SvlPlay *play = frame->play;
  const SvlProgram *program = play->flow->program;
  const SvlTerm *value = svl_read_scene_member (play, term, name);
  const SvlFlowField *field;
  SvlClass *class;

  if (value)
    return value;

  switch (term->kind) {
  case SVL_TERM_ENGINE:
    class = svl_program_find_class (program, NULL, name);
    if (class && !svl_name_is_among (term->text, " scenemanagement unityengine godot "))
      return svl_play_value (play, term_of_class (class));
    return svl_play_value (play, (SvlTerm){ SVL_TERM_ENGINE, .text = name });
  case SVL_TERM_CLASS:
    if ((class = svl_program_find_class (program, term->class, name)))
      return svl_play_value (play, term_of_class (class));
    return names_singleton (name) ? find_singleton (play, term->class) : SVL_ANY;
  case SVL_TERM_TABLE:
    /* A record of a type from a package, such as a scene's reference, stands for what it holds. */
    field = svl_fields_find (term->fields, name);
    if (field)
      return field->value;
    if (g_str_equal (name, "Length") || g_str_equal (name, "Count"))
      return svl_count_scenes (frame,
                               &(SvlTerm){ term->kind, term->flags, .fields = term->fields });
    return is_record (term) || g_str_equal (name, "Values") ? svl_play_value (play, *term)
                                                            : SVL_ANY;
  default:
    if (g_str_equal (name, "Value") || g_str_equal (name, "Result"))
      return svl_play_value (play, *term);
    value = term->kind == SVL_TERM_ANY ? svl_play_fetch (play, NULL, name, FALSE) : NULL;
    return svl_value_join (&play->arena, value, SVL_ANY);
  }
}

const SvlTerm *
svl_read_member (SvlCallFrame *frame, const SvlTerm *owners, const char *name)
{
  SvlPlay *play = frame->play;
  const SvlTerm *value = NULL;

  for (const SvlTerm *term = owners; term; term = term->next) {
    const SvlTerm *found = find_owners_in_term (play, term, name);
    const SvlTerm *own = found ? NULL : read_unowned (frame, term, name);

    for (const SvlTerm *owner = found; owner; owner = owner->next)
      if (play->steps++ < play->last_step)
        own = svl_value_join (&play->arena, own, read_owned (frame, owner, name));

    /* What is not known may be something else that has such a member. */
    if (term->kind == SVL_TERM_ANY)
      own = svl_value_mark (&play->arena, own, SVL_TERM_UNSURE);
    value = svl_value_join_from (&play->arena, value, own, term);
  }
  return value;
}

static const SvlTerm *
read_global (SvlCallFrame *frame, const char *name)
{
  SvlPlay *play = frame->play;
  SvlProjectFile *file = g_hash_table_lookup (play->flow->globals, name);
  SvlClass *class = svl_program_find_class (play->flow->program, frame->method->owner, name);
  const SvlTerm *self;

  /* In C#, a global's name is that of its class. */
  if (file && !(class && svl_has_extension (frame->method->file->path, "cs")))
    return svl_play_value (play, (SvlTerm){ SVL_TERM_INSTANCE, .file = file });
  if (class)
    return svl_play_value (play, term_of_class (class));

  self = svl_frame_get_self (frame);
  if (self && (self = svl_read_scene_member (play, self, name)))
    return self;
  return g_ascii_isupper (*name) ? svl_play_value (play, (SvlTerm){ SVL_TERM_ENGINE, .text = name })
                                 : SVL_ANY;
}

const SvlTerm *
svl_read_name (SvlCallFrame *frame, const char *name)
{
  SvlTerm owner;

  if (g_str_equal (name, "self") || g_str_equal (name, "this"))
    return svl_frame_get_self (frame);

  if (frame->self && svl_class_find_member (frame->self->class, name)) {
    const SvlCodeMember *member = svl_class_find_member (frame->self->class, name);

    /* Within a class, its own name is the class and not its constructor. */
    owner = term_of_object (frame->self);
    if (name != member->owner->name)
      return read_owned (frame, &owner, name);
  }
  for (SvlClass *class = frame->method->owner; class; class = class->outer) {
    owner = term_of_class (class);
    if (name != class->name && svl_class_find_member (class, name))
      return read_owned (frame, &owner, name);
  }
  return read_global (frame, name);
}
