#include "inspect/projects/unity/unity-doors.h"

#include <xxhash.h>

#include "inspect/projects/media/bytes.h"

enum {
  CLASS_SCRIPT = 114,
  CLASS_PREFAB_INSTANCE = 1001
};

#define MAX_NAME_BYTES 1024
#define CALL_WITH_STRING "5" /* In other modes a button's string argument is a leftover. */

/* A string that names no scene, in a field that may be meant to. */
typedef struct {
  SvlProjectFile *file;
  const char *property;
  const char *value;
} Suspect;

/* A field of a prefab that instances of it override. */
typedef struct {
  guint64 field;
  guint count;
  const char *prefab;
} Override;

struct _SvlUnityDoors {
  SvlImport *import;
  GStringChunk *strings;
  GRegex *load_call;
  GHashTable *by_name;
  GHashTable *by_folded_name;
  GHashTable *ambiguous_names;
  GHashTable *door_properties; /* Those that name a scene somewhere. */
  GArray *suspects;

  /* Of the file being read. */
  SvlText method;
  SvlText property;
  SvlUnityReference target;
  GHashTable *overrides;
  GHashTable *instance_counts;
};

SvlUnityDoors *
svl_unity_doors_new (SvlImport *import)
{
  SvlUnityDoors *doors = g_new0 (SvlUnityDoors, 1);

  doors->import = import;
  doors->strings = g_string_chunk_new (4096);
  doors->load_call = g_regex_new (
    "^(?:[^/\\n]|/(?!/))*?\\bLoad(?:Scene|Level)(?:Async)?\\s*\\(\\s*\"([^\"\\n]+)\"\\s*[,)]",
    G_REGEX_MULTILINE, 0, NULL);
  doors->by_name = g_hash_table_new (g_str_hash, g_str_equal);
  doors->by_folded_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  doors->ambiguous_names = g_hash_table_new (g_str_hash, g_str_equal);
  doors->door_properties = g_hash_table_new (NULL, NULL);
  doors->suspects = g_array_new (FALSE, FALSE, sizeof (Suspect));
  doors->method = doors->property = doors->target.object_id = svl_text ("");
  doors->overrides = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
  doors->instance_counts = g_hash_table_new (NULL, NULL);
  return doors;
}

void
svl_unity_doors_free (SvlUnityDoors *doors)
{
  g_hash_table_unref (doors->instance_counts);
  g_hash_table_unref (doors->overrides);
  g_array_unref (doors->suspects);
  g_hash_table_unref (doors->door_properties);
  g_hash_table_unref (doors->ambiguous_names);
  g_hash_table_unref (doors->by_folded_name);
  g_hash_table_unref (doors->by_name);
  g_regex_unref (doors->load_call);
  g_string_chunk_free (doors->strings);
  g_free (doors);
}

static const char *
intern (SvlUnityDoors *doors, SvlText text)
{
  g_autofree char *string = g_strndup (text.data, text.length);

  return g_string_chunk_insert_const (doors->strings, string);
}

static void
add_name (SvlUnityDoors *doors, SvlText text, SvlProjectFile *scene)
{
  char *name = (char *) intern (doors, text);
  SvlProjectFile *earlier = g_hash_table_lookup (doors->by_name, name);

  if (!earlier) {
    g_hash_table_insert (doors->by_name, name, scene);
    g_hash_table_insert (doors->by_folded_name, g_ascii_strdown (name, -1), scene);
  } else if (earlier != scene) {
    g_hash_table_add (doors->ambiguous_names, name);
  }
}

/* Unity takes any tail of a scene's path, with or without the extension. */
void
svl_unity_doors_add_scene (SvlUnityDoors *doors, SvlProjectFile *scene)
{
  SvlText tail = svl_text (scene->id);

  do {
    add_name (doors, tail, scene);
    add_name (doors, (SvlText){ tail.data, tail.length - strlen (".unity") }, scene);
  } while (svl_bytes_skip_past (&tail, "/"));
}

static SvlProjectFile *
find_in_any_case (SvlUnityDoors *doors, const char *name)
{
  g_autofree char *folded = g_ascii_strdown (name, -1);

  return g_hash_table_lookup (doors->by_folded_name, folded);
}

static guint64
identify_field (const char *guid, SvlText object_id, SvlText property)
{
  guint64 hash = XXH3_64bits (guid, strlen (guid));

  hash = XXH3_64bits_withSeed (object_id.data, object_id.length, hash);
  return XXH3_64bits_withSeed (property.data, property.length, hash);
}

static gboolean
suggests_scene (SvlText property)
{
  return memmem (property.data, property.length, "cene", 4) || svl_suggests_door (property);
}

static gboolean
is_label (SvlText property)
{
  static const char *const labels[] = { "m_Name",       "m_text",      "m_Text",
                                        "m_MethodName", "m_TagString", "m_EditorClassIdentifier" };

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    if (svl_text_is (property, labels[i]))
      return TRUE;
  return FALSE;
}

/* Scenes may be called "1" and "2", but most numbers are no names. */
static gboolean
may_name_scene (SvlText property, SvlText value)
{
  if (value.length == 0 || value.length > MAX_NAME_BYTES || value.data[0] == '{' ||
      value.data[0] == '[' || is_label (property))
    return FALSE;
  return !svl_text_is_number (value) || svl_text_is (property, "m_StringArgument");
}

static void
read_string (SvlUnityDoors *doors,
             SvlProjectFile *file,
             SvlText property,
             const SvlUnityReader *reader,
             guint64 field)
{
  g_autofree char *value = svl_unity_reader_dup_string (reader);
  SvlLink link = { g_hash_table_lookup (doors->by_name, value), .field = field };
  gboolean is_path = g_str_has_suffix (value, ".unity");

  /* What a button's argument means is told by the method that it calls. */
  if (svl_text_is (property, "m_StringArgument"))
    property = doors->method;

  link.weak = !link.to || g_hash_table_contains (doors->ambiguous_names, value);
  if (!link.to && (is_path || suggests_scene (property)))
    link.to = find_in_any_case (doors, value);

  if (link.to) {
    svl_import_link (doors->import, file, link);
    g_hash_table_add (doors->door_properties, (char *) intern (doors, property));
  } else if (is_path || suggests_scene (property)) {
    Suspect suspect = { file, is_path ? NULL : intern (doors, property),
                        intern (doors, svl_text (value)) };

    g_array_append_val (doors->suspects, suspect);
  }
}

static void
count_override (SvlUnityDoors *doors)
{
  guint64 field = identify_field (doors->target.guid, doors->target.object_id, doors->property);
  Override *override = g_hash_table_lookup (doors->overrides, &field);

  if (!override) {
    override = g_new (Override, 1);
    *override = (Override){ field, 0, intern (doors, svl_text (doors->target.guid)) };
    g_hash_table_insert (doors->overrides, &override->field, override);
  }
  override->count++;
}

static guint
get_instance_count (SvlUnityDoors *doors, const char *prefab)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (doors->instance_counts, prefab));
}

static void
count_instance (SvlUnityDoors *doors, SvlText value)
{
  SvlUnityReference source;

  if (svl_unity_take_reference (&value, &source)) {
    const char *prefab = intern (doors, svl_text (source.guid));

    g_hash_table_insert (doors->instance_counts, (char *) prefab,
                         GUINT_TO_POINTER (get_instance_count (doors, prefab) + 1));
  }
}

/* "a.b.Array.data[0].c" is the field c, and "a.b.Array.data[0]" an item of the list b. */
static SvlText
get_last_property (SvlText path)
{
  const char *dot;

  if (path.length > 0 && path.data[path.length - 1] == ']') {
    const char *array = g_strrstr_len (path.data, (gssize) path.length, ".Array.data[");

    path = array ? svl_text_between (path.data, array) : path;
  }
  dot = memrchr (path.data, '.', path.length);
  return dot ? svl_text_between (dot + 1, path.data + path.length) : path;
}

/* An instance lists its changes as a target, a property path and a value each. */
static void
read_instance_field (SvlUnityDoors *doors, SvlProjectFile *file, const SvlUnityReader *reader)
{
  SvlText value = reader->value;

  if (svl_text_is (reader->key, "target")) {
    svl_unity_take_reference (&value, &doors->target);
  } else if (svl_text_is (reader->key, "propertyPath")) {
    doors->property = get_last_property (value);
  } else if (svl_text_is (reader->key, "m_SourcePrefab") ||
             svl_text_is (reader->key, "m_ParentPrefab")) {
    count_instance (doors, value);
  } else if (svl_text_is (reader->key, "value")) {
    gboolean names = may_name_scene (doors->property, value);

    if (svl_text_is (doors->property, "m_MethodName"))
      doors->method = value;
    if (file->scene && (names || value.length == 0))
      count_override (doors);
    if (names)
      read_string (doors, file, doors->property, reader, 0);
  }
}

void
svl_unity_doors_read_field (SvlUnityDoors *doors,
                            SvlProjectFile *file,
                            const char *guid,
                            const SvlUnityReader *reader)
{
  if (reader->depth == 0)
    doors->method = svl_text ("");
  else if (reader->class_id == CLASS_PREFAB_INSTANCE)
    read_instance_field (doors, file, reader);
  else if (svl_text_is (reader->key, "m_MethodName"))
    doors->method = reader->value;
  else if (svl_text_is (reader->key, "m_Mode") && !svl_text_is (reader->value, CALL_WITH_STRING))
    doors->method = svl_text ("");
  else if (reader->class_id == CLASS_SCRIPT && may_name_scene (reader->key, reader->value))
    read_string (doors, file, reader->key, reader,
                 identify_field (guid, reader->object_id, reader->key));
}

/* A prefab's own value stands as long as one instance leaves it alone. */
void
svl_unity_doors_end_file (SvlUnityDoors *doors, SvlProjectFile *file)
{
  GHashTableIter iter;
  gpointer value;

  g_hash_table_iter_init (&iter, doors->overrides);
  while (g_hash_table_iter_next (&iter, NULL, &value)) {
    const Override *override = value;

    if (override->count >= get_instance_count (doors, override->prefab))
      svl_import_override (doors->import, file, override->field);
  }

  g_hash_table_remove_all (doors->overrides);
  g_hash_table_remove_all (doors->instance_counts);
  doors->method = doors->property = doors->target.object_id = svl_text ("");
}

void
svl_unity_doors_read_script (SvlUnityDoors *doors, SvlProjectFile *file, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;

  if (!strstr (text, "LoadScene") && !strstr (text, "LoadLevel"))
    return;

  for (g_regex_match (doors->load_call, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *name = g_match_info_fetch (match, 1);
    SvlLink link = { find_in_any_case (doors, name), .weak = TRUE };

    if (link.to)
      svl_import_link (doors->import, file, link);
    else
      svl_import_note (doors->import, SVL_PROBLEM_DEAD_DOOR, name, file, NULL);
  }
}

void
svl_unity_doors_finish (SvlUnityDoors *doors)
{
  for (guint i = 0; i < doors->suspects->len; i++) {
    const Suspect *suspect = &g_array_index (doors->suspects, Suspect, i);

    if (!suspect->property || g_hash_table_contains (doors->door_properties, suspect->property))
      svl_import_note (doors->import, SVL_PROBLEM_DEAD_DOOR, suspect->value, suspect->file, NULL);
  }
}
