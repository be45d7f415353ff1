/* What Godot's scenes, resources and scripts load, and which scenes they name. */

#include "inspect/projects/godot/godot-private.h"
#include "inspect/projects/godot/godot-text.h"
#include "inspect/projects/media/bytes.h"

static gboolean
is_scene_path (const char *path)
{
  return svl_has_extension (path, SVL_GODOT_SCENE_EXTENSIONS);
}

SvlProjectFile *
svl_godot_find (SvlGodot *self, const SvlProjectFile *from, const char *path)
{
  if (g_str_has_prefix (path, "uid://"))
    return g_hash_table_lookup (self->by_uid, path);
  if (g_str_has_prefix (path, "res://"))
    return svl_import_find (self->import, NULL,
                            path + strlen ("res:") + strspn (path + strlen ("res:"), "/"));
  return svl_import_find (self->import, from, path);
}

static const char *
strip_scheme (const char *path)
{
  return g_str_has_prefix (path, "res://") ? path + strlen ("res://") : path;
}

static SvlProjectFile *
need (SvlGodot *self, SvlProjectFile *file, const char *uid, const char *path)
{
  SvlProjectFile *to = uid ? svl_godot_find (self, file, uid) : NULL;

  to = to ? to : svl_godot_find (self, file, path);
  if (!to) {
    svl_import_note (self->import,
                     g_str_has_prefix (path, "uid://") ? SVL_PROBLEM_UNKNOWN_ID
                                                       : SVL_PROBLEM_MISSING,
                     strip_scheme (path), file, NULL);
    return NULL;
  }

  svl_import_need (self->import, file, to);
  if (to != file)
    g_hash_table_add (self->parts, to);
  return to;
}

static void
add_door (SvlGodot *self, SvlProjectFile *file, SvlLink link)
{
  svl_import_link (self->import, file, link);
  svl_import_reach (self->import, link.to);
  g_hash_table_add (self->levels, link.to);
}

/* A spawner holds a scene just as a door can, so only the words beside it tell. */
static void
hold_scene (SvlGodot *self, SvlProjectFile *file, SvlProjectFile *held, SvlText words)
{
  if (held && held != file && is_scene_path (held->path) && svl_suggests_door (words))
    add_door (self, file, (SvlLink){ held, .weak = TRUE, .loads_target = TRUE });
}

/* The path in @string, if it is one of Godot's. Otherwise NULL. */
static char *
dup_path (SvlText string)
{
  if (!svl_text_has_prefix (string, "res://") && !svl_text_has_prefix (string, "uid://"))
    return NULL;
  return svl_godot_unescape (string);
}

/* The scene that @path names, if it names one. A pattern that code fills in names none. */
static SvlProjectFile *
find_named_scene (SvlGodot *self, SvlProjectFile *file, const char *path)
{
  SvlProjectFile *to = svl_godot_find (self, file, path);

  if (!to && is_scene_path (path) && !strpbrk (path, "%{"))
    svl_import_note (self->import, SVL_PROBLEM_DEAD_DOOR, strip_scheme (path), file, NULL);
  else if (!to && g_str_has_prefix (path, "uid://"))
    svl_import_note (self->import, SVL_PROBLEM_UNKNOWN_ID, path, file, NULL);
  return to && is_scene_path (to->path) ? to : NULL;
}

static void
read_property (SvlGodot *self,
               SvlProjectFile *file,
               const SvlGodotReader *reader,
               GHashTable *by_id)
{
  SvlText value = reader->value;
  SvlText string;
  char *id;

  /* The editor keeps notes of its own in metadata. */
  if (svl_text_has_prefix (reader->key, "metadata/_"))
    return;

  while (svl_godot_take_string (&value, &string)) {
    g_autofree char *path = dup_path (string);
    SvlProjectFile *to = path ? find_named_scene (self, file, path) : NULL;

    if (to) {
      add_door (self, file, (SvlLink){ to });
      g_hash_table_add (self->levels, file);
    } else if (svl_text_is (reader->key, "script/source")) {
      g_autofree char *source = svl_godot_unescape (string);

      svl_godot_read_script (self, file, source);
    }
  }

  for (value = reader->value; (id = svl_godot_take_resource_id (&value)); g_free (id))
    hold_scene (self, file, g_hash_table_lookup (by_id, id), reader->key);
}

static void
read_external_resource (SvlGodot *self, SvlProjectFile *file, SvlText attributes, GHashTable *by_id)
{
  g_autofree char *uid = svl_godot_dup_attribute (attributes, "uid");
  g_autofree char *path = svl_godot_dup_attribute (attributes, "path");
  g_autofree char *id = svl_godot_dup_attribute (attributes, "id");
  SvlProjectFile *to = path || uid ? need (self, file, uid, path ? path : uid) : NULL;

  if (to && id)
    g_hash_table_insert (by_id, g_steal_pointer (&id), to);
}

void
svl_godot_read_resource (SvlGodot *self, SvlProjectFile *file, const char *text)
{
  g_autoptr (GHashTable) by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  SvlGodotReader reader = svl_godot_reader (svl_text (text));

  while (svl_godot_reader_next (&reader)) {
    if (!reader.is_heading)
      read_property (self, file, &reader, by_id);
    else if (svl_text_is (reader.section, "ext_resource"))
      read_external_resource (self, file, reader.value, by_id);
  }
}

static gboolean
ends_with (SvlText text, const char *suffix)
{
  return text.length >= strlen (suffix) &&
         svl_bytes_have_tag (text, text.length - strlen (suffix), suffix);
}

/* @before is the code on its line that leads up to @string. */
static void
read_script_string (SvlGodot *self, SvlProjectFile *file, SvlText before, SvlText string)
{
  g_autofree char *path = svl_godot_unescape (string);
  g_autofree char *resource_path = dup_path (string);
  SvlProjectFile *to;

  if (ends_with (before, "preload(") || ends_with (before, "extends")) {
    hold_scene (self, file, need (self, file, NULL, path), before);
    return;
  }

  to = resource_path ? find_named_scene (self, file, resource_path) : NULL;
  if (to && (ends_with (before, "load(") || ends_with (before, "Load<PackedScene>(")) &&
      !svl_suggests_door (before))
    g_hash_table_add (self->parts, to);
  else if (to)
    add_door (self, file, (SvlLink){ to, .weak = TRUE });
}

static void
read_script_line (SvlGodot *self, SvlProjectFile *file, SvlText line)
{
  SvlText string;

  for (const char *start = line.data; svl_godot_take_string (&line, &string); start = line.data) {
    SvlText before = svl_text_strip (svl_text_between (start, string.data - 1));

    if (memchr (before.data, '#', before.length) || svl_text_has_prefix (before, "//"))
      return;
    read_script_string (self, file, before, string);
  }
}

void
svl_godot_read_script (SvlGodot *self, SvlProjectFile *file, const char *text)
{
  while (*text) {
    const char *end = strchrnul (text, '\n');
    g_autofree char *line = g_strndup (text, (gsize) (end - text));

    /* GDScript takes either kind of quote. */
    if (!strchr (line, '"'))
      g_strdelimit (line, "'", '"');
    read_script_line (self, file, svl_text (line));
    text = *end ? end + 1 : end;
  }
}
