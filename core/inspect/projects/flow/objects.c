/* The objects of a file: its own, and copies of its instances' with its changes made. */

#include "inspect/projects/flow/flow-private.h"

/* Instances within instances multiply. */
#define MAX_OBJECTS 20000
#define MAX_NESTING 40

static SvlFileObjects *
get_contents (SvlFlow *flow, SvlProjectFile *file)
{
  SvlFileObjects *contents = g_hash_table_lookup (flow->contents, file);

  if (!contents) {
    contents = g_new0 (SvlFileObjects, 1);
    contents->own = g_ptr_array_new ();
    contents->instances = g_array_new (FALSE, FALSE, sizeof (SvlInstance));
    g_hash_table_insert (flow->contents, file, contents);
  }
  return contents;
}

void
svl_file_objects_free (SvlFileObjects *contents)
{
  g_ptr_array_unref (contents->own);
  g_array_unref (contents->instances);
  g_clear_pointer (&contents->objects, g_ptr_array_unref);
  g_clear_pointer (&contents->by_id, g_hash_table_unref);
  g_free (contents);
}

void
svl_flow_add_object (SvlFlow *flow, SvlProjectFile *file, SvlSceneObject object)
{
  SvlSceneObject *added = svl_arena_new (&flow->program->arena, SvlSceneObject);

  *added = object;
  added->home = file;
  added->twin = object.class && !object.fields && svl_flow_is_scene (flow, file)
                  ? svl_flow_get_blank (flow, object.class)
                  : added;
  g_ptr_array_add (get_contents (flow, file)->own, added);
  if (object.tag)
    g_hash_table_add (flow->tags, (char *) object.tag);
  for (SvlClass *class = object.class; class; class = class->base)
    if (!g_hash_table_contains (flow->first_of, class))
      g_hash_table_insert (flow->first_of, class, added);
}

void
svl_flow_add_instance (SvlFlow *flow,
                       SvlProjectFile *file,
                       guint64 id,
                       SvlProjectFile *source,
                       const char *name)
{
  SvlInstance instance = { id, source, name };

  g_array_append_val (get_contents (flow, file)->instances, instance);
  g_hash_table_add (flow->parts, source);
}

SvlSceneObject *
svl_flow_get_blank (SvlFlow *flow, SvlClass *class)
{
  SvlSceneObject *blank = g_hash_table_lookup (flow->blanks, class);

  if (!blank) {
    blank = svl_arena_new (&flow->program->arena, SvlSceneObject);
    *blank = (SvlSceneObject){ .class = class, .twin = blank };
    g_hash_table_insert (flow->blanks, class, blank);
  }
  return blank;
}

static gboolean
has_links (const SvlFlowField *field)
{
  for (; field; field = field->next)
    if (field->value &&
        (field->value->kind == SVL_TERM_LINK ||
         (field->value->kind == SVL_TERM_TABLE && has_links (field->value->fields))))
      return TRUE;
  return FALSE;
}

/* Makes the links in @fields, which are within an instance, those of the @file that has it. */
static SvlFlowField *
relink (SvlFlow *flow, SvlFlowField *fields, SvlProjectFile *file, guint64 instance)
{
  SvlArena *arena = &flow->program->arena;
  SvlFlowField *copy = NULL;
  SvlFlowField **end = &copy;

  if (!has_links (fields))
    return fields;

  for (const SvlFlowField *field = fields; field; field = field->next) {
    const SvlTerm *value = field->value;

    if (value && (value->kind == SVL_TERM_LINK || value->kind == SVL_TERM_TABLE)) {
      SvlTerm term = *value;

      if (term.kind == SVL_TERM_TABLE) {
        term.fields = relink (flow, term.fields, file, instance);
      } else {
        term.id = flow->engine->join_ids (instance, term.id);
        term.origin = file;
      }
      value = svl_value_add (arena, NULL, term);
    }
    end = svl_fields_append (arena, end, field->key, field->index, value);
  }
  return copy;
}

static const SvlFlowField *
find_like (const SvlFlowField *fields, const SvlFlowField *field)
{
  while (fields && (fields->key != field->key || fields->index != field->index))
    fields = fields->next;
  return fields;
}

/* A change to a list may give its new length, as an item without a key or an index. */
static SvlFlowField *
merge (SvlArena *arena, const SvlFlowField *fields, const SvlFlowField *changes)
{
  const SvlFlowField *length = find_like (changes, &(SvlFlowField){ NULL, -1 });
  SvlFlowField *merged = NULL;
  SvlFlowField **end = &merged;

  for (const SvlFlowField *field = fields; field; field = field->next) {
    const SvlFlowField *change = find_like (changes, field);
    const SvlTerm *value = change ? change->value : field->value;

    if (change && value && value->flags & SVL_TERM_PARTIAL && field->value &&
        field->value->kind == SVL_TERM_TABLE)
      value = svl_value_add (
        arena, NULL, svl_term_of_table (merge (arena, field->value->fields, value->fields)));
    if (!length || !length->value || field->index < length->value->number)
      end = svl_fields_append (arena, end, field->key, field->index, value);
  }

  for (const SvlFlowField *change = changes; change; change = change->next)
    if (change != length && !find_like (fields, change))
      end = svl_fields_append (arena, end, change->key, change->index, change->value);
  return merged;
}

static void
list_object (SvlFileObjects *contents, SvlSceneObject *object)
{
  g_ptr_array_add (contents->objects, object);
  g_hash_table_insert (contents->by_id, &object->id, object);
}

/* What links to a changed object no longer behaves like its original either. */
static void
separate_linked (const SvlFileObjects *contents, guint first, guint end)
{
  gboolean is_changed = FALSE;

  for (guint i = first; i < end; i++)
    is_changed |= ((SvlSceneObject *) contents->objects->pdata[i])->twin ==
                  contents->objects->pdata[i];
  for (guint i = first; i < end && is_changed; i++) {
    SvlSceneObject *object = contents->objects->pdata[i];

    if (has_links (object->fields))
      object->twin = object;
  }
}

static void
add_own_object (SvlFlow *flow, SvlFileObjects *contents, SvlSceneObject *object)
{
  SvlSceneObject *changed = g_hash_table_lookup (contents->by_id, &object->id);

  if (!changed || !changed->via || object->tag) {
    list_object (contents, object);
  } else if (!object->same_as) {
    changed->class = object->class ? object->class : changed->class;
    changed->fields = merge (&flow->program->arena, changed->fields, object->fields);
    changed->twin = changed;
  }
}

static SvlFileObjects *
expand (SvlFlow *flow, SvlProjectFile *file, guint nesting)
{
  g_autoptr (GArray) ends = NULL; /* Of each instance's objects. */
  SvlFileObjects *contents;

  svl_import_read_now (flow->import, file);
  contents = get_contents (flow, file);
  if (contents->objects)
    return contents;

  ends = g_array_new (FALSE, FALSE, sizeof (guint));
  contents->objects = g_ptr_array_new ();
  contents->by_id = g_hash_table_new (g_int64_hash, g_int64_equal);
  for (guint i = 0; i < contents->instances->len && nesting < MAX_NESTING; i++) {
    SvlInstance instance = g_array_index (contents->instances, SvlInstance, i);
    const GPtrArray *inner = expand (flow, instance.source, nesting + 1)->objects;

    for (guint k = 0; instance.source != file && k < inner->len; k++) {
      const SvlSceneObject *original = inner->pdata[k];
      SvlSceneObject *copy;

      if (original->same_as || contents->objects->len >= MAX_OBJECTS)
        continue;
      copy = svl_arena_new (&flow->program->arena, SvlSceneObject);
      *copy = *original;
      copy->id = flow->engine->join_ids (instance.id, original->id);
      copy->fields = relink (flow, original->fields, file, instance.id);
      copy->home = file;
      copy->via = instance.source;
      copy->name = original->id == 0 && instance.name ? instance.name : original->name;
      list_object (contents, copy);
    }
    g_array_append_val (ends, contents->objects->len);
  }

  for (guint i = 0; i < contents->own->len; i++)
    add_own_object (flow, contents, contents->own->pdata[i]);
  for (guint i = 0; i < contents->objects->len; i++) {
    SvlSceneObject *object = contents->objects->pdata[i];

    if (object->name && svl_class_goes_by_name (flow, object->class))
      object->twin = object;
  }
  for (guint i = 0; i < ends->len; i++)
    separate_linked (contents, i > 0 ? g_array_index (ends, guint, i - 1) : 0,
                     g_array_index (ends, guint, i));
  return contents;
}

const GPtrArray *
svl_flow_get_objects (SvlFlow *flow, SvlProjectFile *file)
{
  return expand (flow, file, 0)->objects;
}

SvlSceneObject *
svl_flow_find_object (SvlFlow *flow, SvlProjectFile *file, guint64 id)
{
  GHashTable *by_id = expand (flow, file, 0)->by_id;
  SvlSceneObject *object = g_hash_table_lookup (by_id, &id);

  return object && object->same_as ? g_hash_table_lookup (by_id, &object->same_as) : object;
}
