/* The objects in a scene or a resource, whether it is text or binary. */

#include <xxhash.h>

#include "inspect/projects/godot/godot-private.h"

#define MAX_NESTING 16

guint64
svl_godot_get_node_id (const char *path)
{
  g_auto (GStrv) names = g_strsplit (path ? path : "", "/", -1);
  guint64 sum = 0;

  for (GStrv name = names; *name; name++)
    sum += g_str_equal (*name, ".") ? 0 : XXH3_64bits (*name, strlen (*name));
  return sum;
}

static guint64
hash_id (const char *id)
{
  return XXH3_64bits_withSeed (id, strlen (id), 1);
}

static SvlProjectFile *
find_named_scene (SvlGodotReading *reading, const char *path)
{
  SvlImport *import = reading->godot->import;
  SvlProjectFile *to;

  if (!g_str_has_prefix (path, "res://") && !g_str_has_prefix (path, "uid://"))
    return NULL;

  /* A pattern that code fills in names none. */
  to = svl_godot_find (reading->godot, reading->file, path);
  if (!to && svl_has_extension (path, SVL_GODOT_SCENE_EXTENSIONS) && !strpbrk (path, "%{"))
    svl_import_note (import, SVL_PROBLEM_DEAD_DOOR, path + strlen ("res://"), reading->file, NULL);
  else if (!to && g_str_has_prefix (path, "uid://"))
    svl_import_note (import, SVL_PROBLEM_UNKNOWN_ID, path, reading->file, NULL);
  return to && svl_has_extension (to->path, SVL_GODOT_SCENE_EXTENSIONS) ? to : NULL;
}

static const char *
intern (SvlGodotReading *reading, SvlText text)
{
  return svl_names_add (reading->program->names, text);
}

const char *
svl_godot_get_text (SvlGodotReading *reading, SvlNode node)
{
  return node != SVL_NO_NODE && svl_node_has_value (reading->document, node)
           ? intern (reading, svl_node_get_value (reading->document, node, reading->scratch))
           : NULL;
}

static gboolean
has_type (const SvlGodotReading *reading, SvlNode node, const char *type)
{
  return node != SVL_NO_NODE &&
         g_strcmp0 (svl_node_get_type_name (reading->document, node), type) == 0;
}

/* The file that @node is an ExtResource of, or NULL. */
static SvlProjectFile *
get_external (SvlGodotReading *reading, SvlNode node)
{
  return has_type (reading, node, "ExtResource")
           ? g_hash_table_lookup (reading->externals, svl_godot_get_text (reading, node))
           : NULL;
}

/* Vectors, colours and packed numbers are containers too, but never hold a scene's name. */
static gboolean
is_table (const SvlDocument *document, SvlNode node)
{
  const char *type = svl_node_get_type_name (document, node);

  return !svl_node_has_value (document, node) && type &&
         (g_str_has_prefix (type, "Array") || g_str_has_prefix (type, "Dictionary") ||
          g_str_has_suffix (type, "StringArray"));
}

static gboolean
read_integer (SvlText text, int *number)
{
  double value;

  if (!svl_text_is_integer (text) || !svl_text_to_double (text, &value))
    return FALSE;
  *number = (int) CLAMP (value, G_MININT, G_MAXINT);
  return TRUE;
}

static const SvlTerm *convert (SvlGodotReading *reading, SvlNode node, guint nesting);

static SvlTerm
convert_table (SvlGodotReading *reading, SvlNode node, guint nesting)
{
  const SvlDocument *document = reading->document;
  gboolean has_keys = svl_node_get_kind (document, node) == SVL_NODE_OBJECT;
  SvlFlowField *fields = NULL;
  SvlFlowField **end = &fields;
  int position = 0;

  SVL_FOREACH_CHILD (item, document, node) {
    SvlText key = svl_node_get_name (document, item);
    int index = has_keys ? -1 : position++;

    read_integer (key, &index);
    end = svl_fields_append (&reading->program->arena, end, has_keys ? intern (reading, key) : NULL,
                             index, convert (reading, item, nesting + 1));
    reading->bears_on_doors |= svl_text_is (key, "method");
  }
  return svl_term_of_table (fields);
}

static const SvlTerm *
convert (SvlGodotReading *reading, SvlNode node, guint nesting)
{
  const SvlDocument *document = reading->document;
  SvlTerm term = { SVL_TERM_ANY, .line = reading->line, .origin = reading->file };
  SvlValueType type = svl_node_get_value_type (document, node);
  SvlText value = svl_node_holds_bytes (document, node)
                    ? svl_text ("")
                    : svl_node_get_value (document, node, reading->scratch);

  if (has_type (reading, node, "SubResource") && type != SVL_VALUE_NONE) {
    term.kind = SVL_TERM_LINK;
    term.id = hash_id (svl_godot_get_text (reading, node));
  } else if (has_type (reading, node, "ExtResource")) {
    term.kind = SVL_TERM_FILE;
    term.file = get_external (reading, node);
    if (!term.file || !svl_has_extension (term.file->path, SVL_GODOT_SCENE_EXTENSIONS " tres res"))
      return SVL_ANY;
    reading->bears_on_doors = TRUE;
  } else if (is_table (document, node) && nesting < MAX_NESTING) {
    term = convert_table (reading, node, nesting);
  } else if (type == SVL_VALUE_STRING && !has_type (reading, node, "NodePath") &&
             !has_type (reading, node, "PackedByteArray")) {
    term.kind = SVL_TERM_TEXT;
    term.text = intern (reading, value);
    term.file = find_named_scene (reading, term.text);
    reading->bears_on_doors |= term.file != NULL;
  } else if (type == SVL_VALUE_BOOLEAN) {
    term.kind = SVL_TERM_NUMBER;
    term.number = svl_text_is (value, "true");
  } else if (type == SVL_VALUE_NUMBER && read_integer (value, &term.number)) {
    term.kind = SVL_TERM_NUMBER;
  }
  return svl_value_add (&reading->program->arena, NULL, term);
}

/* Whether @top names a file or a method. Most properties do neither, and are not converted. */
static gboolean
may_bear_on_doors (SvlGodotReading *reading, SvlNode top)
{
  const SvlDocument *document = reading->document;

  for (SvlNode node = top; node != SVL_NO_NODE; node = is_table (document, node)
                                                         ? svl_node_get_next (document, node, top)
                                                         : svl_node_skip (document, node, top)) {
    SvlText value = svl_node_get_raw_value (document, node);

    if (svl_text_has_prefix (value, "res://") || svl_text_has_prefix (value, "uid://") ||
        has_type (reading, node, "ExtResource") ||
        (node != top && svl_text_is (svl_node_get_name (document, node), "method")))
      return TRUE;
  }
  return FALSE;
}

static void
add_field (SvlGodotReading *reading, const char *key, const SvlTerm *value)
{
  SvlFlowField *rest = reading->object.fields;

  *svl_fields_append (&reading->program->arena, &reading->object.fields, key, -1, value) = rest;
}

static void
read_embedded_script (SvlGodotReading *reading, SvlText source)
{
  guint first = reading->program->classes->len;
  SvlScript *script = svl_program_read (reading->program, reading->file, SVL_LANGUAGE_GDSCRIPT,
                                        source, reading->line);

  svl_godot_link_classes (reading->godot, first);
  svl_godot_follow_script (reading->godot, reading->file, script);
  if (reading->id)
    g_hash_table_insert (reading->scripts, (char *) reading->id, script->main);
}

static SvlClass *
find_class (SvlGodotReading *reading, SvlNode node)
{
  const SvlScript *script =
    svl_flow_find_script (reading->godot->flow, get_external (reading, node));

  if (has_type (reading, node, "SubResource"))
    return g_hash_table_lookup (reading->scripts, svl_godot_get_text (reading, node));
  return script ? script->main : NULL;
}

/* A MultiplayerSpawner's scenes are as good as placed. */
static void
add_spawnable (SvlGodotReading *reading, const SvlFlowField *item)
{
  for (; item; item = item->next) {
    if (item->value->kind == SVL_TERM_TEXT && item->value->file) {
      svl_import_need (reading->godot->import, reading->file, item->value->file);
      svl_flow_add_instance (reading->godot->flow, reading->file,
                             svl_godot_get_node_id (item->value->text), item->value->file, NULL);
    }
  }
}

void
svl_godot_read_property (SvlGodotReading *reading, SvlText key, SvlNode node)
{
  gboolean is_declared = svl_flow_find_field_name (reading->godot->flow, key) != NULL ||
                         svl_text_has_prefix (key, "metadata/");
  const SvlTerm *term;

  if (svl_text_is (key, "script")) {
    reading->object.class = find_class (reading, node);
  } else if (svl_text_is (key, "script/source")) {
    read_embedded_script (reading, svl_node_get_value (reading->document, node, reading->scratch));
  } else if (!svl_text_has_prefix (key, "metadata/_") &&
             (is_declared || may_bear_on_doors (reading, node))) {
    reading->bears_on_doors = FALSE;
    term = convert (reading, node, 0);
    if (svl_text_is (key, "_spawnable_scenes") && term->kind == SVL_TERM_TABLE)
      add_spawnable (reading, term->fields);
    else if (is_declared || reading->bears_on_doors)
      add_field (reading, intern (reading, key), term);
  }
}

void
svl_godot_reading_init (SvlGodotReading *reading, SvlGodot *godot, SvlProjectFile *file)
{
  *reading = (SvlGodotReading){ godot,
                                svl_flow_get_program (godot->flow),
                                file,
                                .externals = g_hash_table_new (NULL, NULL),
                                .scripts = g_hash_table_new (NULL, NULL),
                                .scratch = g_string_new (NULL) };
}

void
svl_godot_reading_clear (SvlGodotReading *reading)
{
  g_hash_table_unref (reading->externals);
  g_hash_table_unref (reading->scripts);
  g_string_free (reading->scratch, TRUE);
}

void
svl_godot_add_external (SvlGodotReading *reading, const char *id, const char *uid, const char *path)
{
  SvlProjectFile *to =
    path || uid ? svl_godot_need (reading->godot, reading->file, uid, path ? path : uid) : NULL;

  if (to && id)
    g_hash_table_insert (reading->externals, (char *) id, to);
}

void
svl_godot_begin_resource (SvlGodotReading *reading, SvlText id)
{
  reading->id = intern (reading, id);
  reading->object.id = hash_id (reading->id);
}

guint64
svl_godot_begin_node (SvlGodotReading *reading,
                      const guint64 *parent,
                      const char *name,
                      SvlNode instance)
{
  SvlProjectFile *source = get_external (reading, instance);

  reading->object.name = name;
  reading->object.id = parent ? *parent + svl_godot_get_node_id (name) : 0;
  if (!parent && name)
    svl_flow_title_scene (reading->godot->flow, reading->file, name);
  if (source)
    svl_flow_add_instance (reading->godot->flow, reading->file, reading->object.id, source, name);
  return reading->object.id;
}

void
svl_godot_end_object (SvlGodotReading *reading)
{
  if (reading->object.class || reading->object.fields)
    svl_flow_add_object (reading->godot->flow, reading->file, reading->object);
  reading->object = (SvlSceneObject){ 0 };
  reading->id = NULL;
}

void
svl_godot_add_connection (SvlGodotReading *reading,
                          guint64 to,
                          SvlNode signal,
                          SvlNode method,
                          const GArray *binds)
{
  SvlArena *arena = &reading->program->arena;
  SvlFlowField *bound = NULL;
  SvlFlowField **end = &bound;

  if (signal == SVL_NO_NODE || method == SVL_NO_NODE)
    return;

  for (guint i = 0; i < binds->len; i++)
    end = svl_fields_append (arena, end, NULL, (int) i,
                             convert (reading, g_array_index (binds, SvlNode, i), 0));

  reading->object.id = hash_id ("connection") + reading->n_connections++;
  add_field (
    reading, intern (reading, svl_text ("to")),
    svl_value_add (arena, NULL, (SvlTerm){ SVL_TERM_LINK, .origin = reading->file, .id = to }));
  add_field (reading, intern (reading, svl_text ("signal")), convert (reading, signal, 0));
  add_field (reading, intern (reading, svl_text ("method")), convert (reading, method, 0));
  if (bound)
    add_field (reading, intern (reading, svl_text ("binds")),
               svl_value_add (arena, NULL, svl_term_of_table (bound)));
  svl_godot_end_object (reading);
}
