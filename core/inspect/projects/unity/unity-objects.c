#include "inspect/projects/unity/unity-objects.h"

#include "base/bytes.h"

enum {
  CLASS_GAME_OBJECT = 1,
  CLASS_ANIMATION = 74,
  CLASS_SCRIPT = 114,
  CLASS_PREFAB_INSTANCE = 1001
};

#define MAX_STEPS 24
#define MAX_ITEMS 1000
#define MAX_TEXT_BYTES 1024

/* A step on the way to a value: a key, or if that is empty an index. -1 is a list's length. */
typedef struct {
  SvlText key;
  int index;
} Step;

typedef struct {
  Step steps[MAX_STEPS];
  guint length;
} Path;

struct _SvlUnityObjects {
  SvlFlow *flow;
  SvlProgram *program;
  SvlUnityNames *names;
  GHashTable *by_guid;
  GHashTable *tagged; /* The last file that had each tag. */

  /* Of the object being read. */
  SvlProjectFile *file;
  SvlSceneObject object;
  SvlText method;             /* Of the last event. */
  Step levels[MAX_STEPS / 2]; /* For each depth, the item that it is in and its key. */
  guint64 source_id;

  /* An instance lists its changes as a target, a path, a value and a reference each. */
  GHashTable *changes; /* SvlSceneObject, by id. */
  guint64 target;
  Path changed;
};

SvlUnityObjects *
svl_unity_objects_new (SvlFlow *flow, SvlUnityNames *names, GHashTable *by_guid)
{
  SvlUnityObjects *self = g_new (SvlUnityObjects, 1);

  *self = (SvlUnityObjects){ flow,
                             svl_flow_get_program (flow),
                             names,
                             by_guid,
                             g_hash_table_new (NULL, NULL),
                             .changes =
                               g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free) };
  return self;
}

void
svl_unity_objects_free (SvlUnityObjects *self)
{
  g_hash_table_unref (self->changes);
  g_hash_table_unref (self->tagged);
  g_free (self);
}

static guint64
parse_id (SvlText digits)
{
  gboolean is_negative = svl_text_has_prefix (digits, "-");
  guint64 id = 0;

  for (gsize i = (gsize) is_negative; i < digits.length && g_ascii_isdigit (digits.data[i]); i++)
    id = id * 10 + (guint64) (digits.data[i] - '0');
  return (is_negative ? -id : id) & G_MAXINT64;
}

static guint64
get_file_id (SvlText reference)
{
  return svl_bytes_skip_past (&reference, "{fileID: ") ? parse_id (reference) : 0;
}

static SvlProjectFile *
find_referred (const SvlUnityObjects *self, SvlText value)
{
  SvlUnityReference reference;

  return svl_unity_take_reference (&value, &reference)
           ? g_hash_table_lookup (self->by_guid, reference.guid)
           : NULL;
}

/* A property's own field is written <Name>k__BackingField. */
static SvlText
get_field_name (SvlText key)
{
  const char *end = svl_text_has_prefix (key, "<") ? memchr (key.data, '>', key.length) : NULL;

  return end ? svl_text_between (key.data + 1, end) : key;
}

static void
put (SvlUnityObjects *self, SvlFlowField **fields, const Path *path, SvlTerm term)
{
  SvlArena *arena = &self->program->arena;

  for (guint i = 0; i < path->length; i++) {
    Step step = path->steps[i];
    const char *key = step.key.length ? svl_names_add (self->program->names, step.key) : NULL;
    int index = key ? -1 : step.index;
    gboolean is_last = i + 1 == path->length;

    while (*fields && ((*fields)->key != key || (*fields)->index != index))
      fields = &(*fields)->next;
    if (!*fields)
      svl_fields_append (arena, fields, key, index, NULL);

    if (is_last || !(*fields)->value || (*fields)->value->kind != SVL_TERM_TABLE) {
      /* A table is filled in place, so its address tells it from others as well as a hash would. */
      SvlTerm table = { SVL_TERM_TABLE, SVL_TERM_PARTIAL,
                        (int) ((guintptr) *fields >> 3 & G_MAXINT) };

      (*fields)->value = svl_value_add (arena, NULL, is_last ? term : table);
    }
    fields = &((SvlTerm *) (*fields)->value)->fields;
  }
}

static SvlText
get_last_key (const Path *path)
{
  for (guint i = path->length; i-- > 0;)
    if (path->steps[i].key.length > 0)
      return path->steps[i].key;
  return svl_text ("");
}

static gboolean
is_wanted (SvlUnityObjects *self, const Path *path)
{
  SvlText last = get_last_key (path);

  for (guint i = 0; i < path->length; i++)
    if (svl_text_is (path->steps[i].key, "m_Calls"))
      return !memmem (last.data, last.length, "TypeName", strlen ("TypeName"));
  return svl_flow_find_field_name (self->flow, path->steps[0].key) != NULL;
}

/* Each of these returns whether the value is kept even if no script declares its field. */

static gboolean
read_reference (SvlUnityObjects *self, SvlText value, SvlTerm *term)
{
  SvlProjectFile *file = find_referred (self, value);

  if (file && svl_has_extension (file->path, "unity prefab asset")) {
    term->kind = SVL_TERM_FILE;
    term->file = file;
  } else if (svl_text_has_prefix (value, "{fileID") && !memchr (value.data, ',', value.length)) {
    term->id = get_file_id (value);
    term->kind = term->id ? SVL_TERM_LINK : SVL_TERM_ENGINE;
    term->text = term->id ? NULL : "";
  }
  return term->kind == SVL_TERM_FILE;
}

static gboolean
read_scalar (SvlUnityObjects *self,
             SvlText key,
             const SvlUnityReader *reader,
             gboolean wanted,
             SvlTerm *term)
{
  gboolean is_argument = svl_text_is (key, "m_StringArgument");
  g_autofree char *text = NULL;

  /* Scenes may be called "1" and "2", but most numbers are no names. */
  if (!is_argument && svl_text_is_number (reader->value)) {
    term->kind = memchr (reader->value.data, '.', reader->value.length) ? SVL_TERM_ANY
                                                                        : SVL_TERM_NUMBER;
    term->number = svl_unity_reader_get_int (reader, 0);
    return FALSE;
  }
  if (reader->value.length > MAX_TEXT_BYTES)
    return FALSE;

  text = svl_unity_reader_dup_string (reader);
  if (svl_text_is (key, "m_AssetGUID") &&
      (term->file = g_hash_table_lookup (self->by_guid, text))) {
    term->kind = SVL_TERM_FILE;
    return term->file->scene != NULL;
  }

  /* What a button's argument means is told by the method that it calls. */
  svl_unity_names_judge (self->names, is_argument ? self->method : key, text, term);
  if (wanted || term->file) {
    term->kind = SVL_TERM_TEXT;
    term->text = svl_names_add (self->program->names, svl_text (text));
  }
  return term->file != NULL;
}

static void
read_value (SvlUnityObjects *self, SvlFlowField **fields, const Path *path, SvlUnityReader *reader)
{
  SvlText key = get_last_key (path);
  SvlTerm term = { SVL_TERM_ANY, .line = svl_unity_reader_get_line (reader), .origin = self->file };
  gboolean wanted = is_wanted (self, path);

  for (guint i = 0; i < path->length; i++)
    if (path->steps[i].index >= MAX_ITEMS)
      return;

  if (svl_text_is (key, "m_MethodName"))
    self->method = reader->value;
  else if (svl_text_is (key, "m_Mode") && !svl_text_is (reader->value, "5"))
    self->method = svl_text ("");

  if (svl_text_is (reader->value, "[]"))
    term.kind = SVL_TERM_TABLE;
  else if (svl_text_has_prefix (reader->value, "{") || svl_text_has_prefix (reader->value, "["))
    wanted |= read_reference (self, reader->value, &term);
  else
    wanted |= read_scalar (self, key, reader, wanted, &term);
  if (wanted)
    put (self, fields, path, term);
}

static void
add_step (Path *path, SvlText key, int index)
{
  if (path->length < MAX_STEPS)
    path->steps[path->length++] = (Step){ get_field_name (key), index };
}

static void
read_script_field (SvlUnityObjects *self, SvlUnityReader *reader)
{
  guint depth = reader->depth;
  Path path;

  if (depth + 1 >= G_N_ELEMENTS (self->levels))
    return;

  self->levels[depth].index += reader->starts_item;
  self->levels[depth].key = reader->is_bare ? svl_text ("") : reader->key;
  self->levels[depth + 1] = (Step){ svl_text (""), -1 };

  path.length = 0;
  for (guint i = 1; i <= depth; i++) {
    if (self->levels[i].index >= 0)
      add_step (&path, svl_text (""), self->levels[i].index);
    if (self->levels[i].key.length > 0)
      add_step (&path, self->levels[i].key, -1);
  }
  if (path.length > 0)
    read_value (self, &self->object.fields, &path, reader);
}

/* Such as "doors.Array.data[2].target" or "doors.Array.size". */
static void
parse_property_path (SvlText text, Path *path)
{
  for (path->length = 0; text.length > 0;) {
    const char *dot = memchr (text.data, '.', text.length);
    SvlText part = dot ? svl_text_between (text.data, dot) : text;

    text = svl_bytes_from (text, part.length + 1);
    if (svl_text_is (part, "Array") && svl_text_is (text, "size")) {
      add_step (path, svl_text (""), -1);
      return;
    }
    if (svl_text_has_prefix (part, "data["))
      add_step (
        path, svl_text (""),
        (int) MIN (svl_bytes_get_decimal (svl_bytes_from (part, strlen ("data["))), MAX_ITEMS));
    else if (!svl_text_is (part, "Array"))
      add_step (path, part, -1);
  }
}

/* NULL for Unity's own tags, which are on what is anywhere or comes from elsewhere. */
static const char *
read_tag (SvlUnityObjects *self, const SvlUnityReader *reader)
{
  g_autofree char *tag = svl_unity_reader_dup_string (reader);

  return svl_name_is_among (tag, " untagged player maincamera gamecontroller ")
           ? NULL
           : svl_names_add (self->program->names, svl_text (tag));
}

static void
read_change (SvlUnityObjects *self, SvlUnityReader *reader)
{
  SvlSceneObject *change = g_hash_table_lookup (self->changes, &self->target);

  if (!change) {
    change = g_new0 (SvlSceneObject, 1);
    change->id = self->target;
    g_hash_table_insert (self->changes, &change->id, change);
  }
  if (self->changed.length == 1 && svl_text_is (self->changed.steps[0].key, "m_TagString"))
    change->tag = read_tag (self, reader);
  else if (self->changed.length > 0)
    read_value (self, &change->fields, &self->changed, reader);
}

static void
read_instance_field (SvlUnityObjects *self, SvlUnityReader *reader)
{
  SvlProjectFile *source;

  if (svl_text_is (reader->key, "target")) {
    self->target = svl_unity_engine.join_ids (self->object.id, get_file_id (reader->value));
  } else if (svl_text_is (reader->key, "propertyPath")) {
    parse_property_path (reader->value, &self->changed);
  } else if (svl_text_is (reader->key, "value") ||
             (svl_text_is (reader->key, "objectReference") && get_file_id (reader->value))) {
    read_change (self, reader);
  } else if ((svl_text_is (reader->key, "m_SourcePrefab") ||
              svl_text_is (reader->key, "m_ParentPrefab")) &&
             (source = find_referred (self, reader->value))) {
    svl_flow_add_instance (self->flow, self->file, self->object.id, source, NULL);
  }
}

/* A stripped object stands for one of an instance, and names that and the instance. */
static gboolean
read_header_field (SvlUnityObjects *self, const SvlUnityReader *reader)
{
  const SvlScript *script;

  if (svl_text_is (reader->key, "m_CorrespondingSourceObject") ||
      svl_text_is (reader->key, "m_PrefabParentObject")) {
    self->source_id = get_file_id (reader->value);
  } else if (svl_text_is (reader->key, "m_PrefabInstance") ||
             svl_text_is (reader->key, "m_PrefabInternal")) {
    if (self->source_id)
      self->object.same_as =
        svl_unity_engine.join_ids (get_file_id (reader->value), self->source_id);
  } else if (svl_text_is (reader->key, "m_Script")) {
    script = svl_flow_find_script (self->flow, find_referred (self, reader->value));
    self->object.class = script && !self->object.same_as ? script->main : NULL;
  } else {
    return FALSE;
  }
  return TRUE;
}

static void
add_change (gpointer id, gpointer data, gpointer user_data)
{
  SvlUnityObjects *self = user_data;
  const SvlSceneObject *change = data;

  if (change->fields || change->tag)
    svl_flow_add_object (self->flow, self->file, *change);
}

void
svl_unity_objects_end_file (SvlUnityObjects *self)
{
  if (self->object.class || self->object.fields || self->object.same_as || self->object.tag)
    svl_flow_add_object (self->flow, self->file, self->object);
  g_hash_table_foreach (self->changes, add_change, self);
  g_hash_table_remove_all (self->changes);

  self->object = (SvlSceneObject){ 0 };
  self->method = svl_text ("");
  self->source_id = self->changed.length = 0;
  for (guint i = 0; i < G_N_ELEMENTS (self->levels); i++)
    self->levels[i] = (Step){ svl_text (""), -1 };
}

void
svl_unity_objects_read_field (SvlUnityObjects *self, SvlProjectFile *file, SvlUnityReader *reader)
{
  if (reader->depth == 0 || file != self->file) {
    svl_unity_objects_end_file (self);
    self->file = file;
    self->object.id = parse_id (reader->object_id);
  } else if (reader->class_id == CLASS_PREFAB_INSTANCE) {
    read_instance_field (self, reader);
  } else if (reader->class_id == CLASS_SCRIPT) {
    if (reader->depth > 1 || !read_header_field (self, reader))
      read_script_field (self, reader);
  } else if (reader->class_id == CLASS_GAME_OBJECT && svl_text_is (reader->key, "m_TagString")) {
    const char *tag = read_tag (self, reader);

    /* One object of a file is enough to show that it has the tag. */
    if (tag && g_hash_table_lookup (self->tagged, tag) != file) {
      g_hash_table_insert (self->tagged, (char *) tag, file);
      self->object.tag = tag;
    }
  } else if (reader->class_id == CLASS_ANIMATION && svl_text_is (reader->key, "functionName")) {
    svl_flow_add_wire (self->flow,
                       (SvlWire){ svl_names_add (self->program->names, reader->value) });
  }
}
