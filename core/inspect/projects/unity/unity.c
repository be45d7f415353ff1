/* Unity: every asset has a .meta with its GUID, and text assets refer to each other by those. */

#include <glib/gi18n-lib.h>

#include "inspect/projects/unity/unity-doors.h"
#include "inspect/projects/unity/unity-meta.h"

#define OBJECT_EXTENSIONS                                                                          \
  "unity prefab asset mat anim controller overrideController playable lighting"
#define CODE_EXTENSIONS "cs js dll shader shadergraph compute cginc hlsl"
#define SCENE_OBJECT_ID "102900000"

enum {
  CLASS_MESH = 43
};

typedef struct {
  SvlImport *import;
  SvlUnityDoors *doors;
  GHashTable *by_guid;
  GHashTable *metas; /* By the file that each describes. */
  SvlUnityMeta *defaults;
  gboolean android_astc;
} Unity;

static gboolean
enters (const char *path, const char *relative)
{
  if (!strchr (relative, '/'))
    return g_str_equal (relative, "Assets") || g_str_equal (relative, "Packages");

  /* Packages keep their samples and documentation in such folders, which Unity passes over. */
  return !g_str_has_suffix (relative, "~");
}

static char *
read_settings (Unity *self, const char *path)
{
  SvlProjectFile *file = svl_import_find (self->import, NULL, path);
  char *text = file ? svl_import_read_text (self->import, file) : NULL;

  return text ? text : g_strdup ("");
}

static void
add_scene (Unity *self, SvlProjectFile *file)
{
  svl_import_add_scene (self->import, file);
  svl_unity_doors_add_scene (self->doors, file);
}

/* The build's list gives the order, but is often out of date: other scenes count too. */
static void
read_build_list (Unity *self)
{
  g_autofree char *text = read_settings (self, "ProjectSettings/EditorBuildSettings.asset");
  SvlUnityReader reader = svl_unity_reader (svl_text (text));
  gboolean enabled = FALSE;

  while (svl_unity_reader_next (&reader)) {
    if (svl_text_is (reader.key, "enabled")) {
      enabled = svl_text_is (reader.value, "1");
    } else if (enabled && svl_text_is (reader.key, "path") && reader.value.length > 0) {
      g_autofree char *path = svl_unity_reader_dup_string (&reader);
      SvlProjectFile *file = svl_import_find (self->import, NULL, path);

      if (file && svl_has_extension (file->path, "unity"))
        add_scene (self, file);
      else
        svl_import_note (self->import, SVL_PROBLEM_MISSING, path, NULL,
                         _ ("The build settings list this scene"));
    }
  }
}

static gboolean
uses_astc_on_android (Unity *self)
{
  g_autofree char *text = read_settings (self, "ProjectSettings/ProjectSettings.asset");
  SvlUnityReader reader = svl_unity_reader (svl_text (text));
  gboolean android = FALSE;

  while (svl_unity_reader_next (&reader)) {
    if (!svl_text_is (reader.section, "m_BuildTargetDefaultTextureCompressionFormat"))
      continue;

    /* It is one number, or since Unity 2023 a list of them in hexadecimal bytes. */
    if (svl_text_is (reader.key, "m_BuildTarget"))
      android = svl_text_is (reader.value, "Android");
    else if (android && svl_text_has_prefix (reader.key, "m_Format"))
      return svl_text_is (reader.value, "3") || svl_text_has_prefix (reader.value, "03");
  }
  return FALSE;
}

static gpointer
begin (SvlImport *import)
{
  Unity *self = g_new0 (Unity, 1);

  self->import = import;
  self->doors = svl_unity_doors_new (import);
  self->by_guid = g_hash_table_new (g_str_hash, g_str_equal);
  self->metas = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) svl_unity_meta_free);
  self->defaults = svl_unity_meta_parse (svl_text (""));
  self->android_astc = uses_astc_on_android (self);
  read_build_list (self);
  return self;
}

static void
index_file (gpointer data, SvlProjectFile *file)
{
  Unity *self = data;
  SvlProjectFile *meta_file = svl_import_find_beside (self->import, file, ".meta");
  g_autofree char *text = meta_file ? svl_import_read_text (self->import, meta_file) : NULL;

  if (text) {
    SvlUnityMeta *meta = svl_unity_meta_parse (svl_text (text));

    g_hash_table_insert (self->metas, file, meta);
    if (!g_hash_table_contains (self->by_guid, meta->guid))
      g_hash_table_insert (self->by_guid, meta->guid, file);
  }

  if (svl_has_extension (file->path, "unity"))
    add_scene (self, file);
}

/* A reference to a scene does not load it. */
static void
follow (Unity *self, SvlProjectFile *file, const char *guid, gboolean to_scene)
{
  SvlProjectFile *to = g_hash_table_lookup (self->by_guid, guid);

  if (!to)
    svl_import_note (self->import, to_scene ? SVL_PROBLEM_DEAD_DOOR : SVL_PROBLEM_UNKNOWN_ID, guid,
                     file, NULL);
  else if (to->scene)
    svl_import_link (self->import, file, (SvlLink){ to });
  else
    svl_import_need (self->import, file, to);
}

static void
read_objects (Unity *self, SvlProjectFile *file, const SvlUnityMeta *meta, const char *text)
{
  SvlUnityReader reader = svl_unity_reader (svl_text (text));
  guint64 bytes = 0;
  gboolean only_meshes = TRUE;

  while (svl_unity_reader_next (&reader)) {
    SvlText value = reader.value;
    SvlUnityReference reference;

    only_meshes = only_meshes && reader.class_id == CLASS_MESH;
    svl_unity_doors_read_field (self->doors, file, meta->guid, &reader);

    bytes += svl_unity_reader_get_packed_size (&reader);
    if (svl_text_has_prefix (value, "{") || svl_text_has_prefix (value, "["))
      while (svl_unity_take_reference (&value, &reference))
        follow (self, file, reference.guid, svl_text_is (reference.object_id, SCENE_OBJECT_ID));
  }

  svl_unity_doors_end_file (self->doors, file);
  svl_project_file_set_bytes (file, bytes);
  file->detail = g_strdup (_ ("its fields, as a build packs them"));
  if (only_meshes && reader.class_id == CLASS_MESH)
    file->kind = SVL_ASSET_MESH;
}

static void
read_text_asset (Unity *self, SvlProjectFile *file, const SvlUnityMeta *meta)
{
  g_autofree char *text = svl_import_read_text (self->import, file);

  if (svl_has_extension (file->path, "prefab"))
    file->role = SVL_FILE_PREFAB;

  if (text && g_str_has_prefix (text, "%YAML"))
    read_objects (self, file, meta, text);
  else if (text && svl_has_extension (file->path, "unity prefab"))
    svl_import_note (self->import, SVL_PROBLEM_UNREADABLE, file->id, file,
                     _ ("It does not start like a file of Unity’s"));
}

static void
read_code (Unity *self, SvlProjectFile *file)
{
  g_autofree char *text =
    svl_has_extension (file->path, "cs") ? svl_import_read_text (self->import, file) : NULL;

  file->role = SVL_FILE_CODE;
  if (text)
    svl_unity_doors_read_script (self->doors, file, text);
}

static void
read_file (gpointer data, SvlProjectFile *file)
{
  Unity *self = data;
  SvlUnityMeta *meta = g_hash_table_lookup (self->metas, file);

  meta = meta ? meta : self->defaults;
  meta->android_astc = self->android_astc;
  for (guint i = 0; meta->references && i < meta->references->len; i++)
    follow (self, file, meta->references->pdata[i], FALSE);

  if (file->kind == SVL_ASSET_TEXTURE || meta->is_texture)
    svl_import_weigh_texture (self->import, file, svl_unity_make_texture, meta);
  else if (file->kind == SVL_ASSET_AUDIO)
    svl_import_weigh_sound (self->import, file, svl_unity_hold_sound, meta);
  else if (file->kind == SVL_ASSET_MESH)
    svl_import_weigh_model (self->import, file, meta->readable != 0);
  else if (svl_has_extension (file->path, CODE_EXTENSIONS))
    read_code (self, file);
  else if (meta->is_native || svl_has_extension (file->path, OBJECT_EXTENSIONS))
    read_text_asset (self, file, meta);
  else
    svl_import_weigh_as_stored (self->import, file);
}

static void
finish (gpointer data)
{
  Unity *self = data;

  svl_unity_doors_finish (self->doors);
}

static void
free_unity (gpointer data)
{
  Unity *self = data;

  svl_unity_meta_free (self->defaults);
  g_hash_table_unref (self->by_guid);
  g_hash_table_unref (self->metas);
  svl_unity_doors_free (self->doors);
  g_free (self);
}

const SvlImporter svl_unity_importer = {
  .engine = "Unity",
  .looks_for = N_ ("a ProjectSettings folder (Unity)"),
  .left_out = N_ (
    "The estimate leaves out whatever code loads (Resources, Addressables), objects kept across scenes, sprite atlases, packages outside the project, shaders, render targets and the engine itself. It assumes that unused assets are unloaded with their scene."),
  .marker = "ProjectSettings",
  .enters = enters,
  .begin = begin,
  .index = index_file,
  .read = read_file,
  .finish = finish,
  .free = free_unity,
};
