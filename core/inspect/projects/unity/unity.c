/* Unity: every asset has a .meta with its GUID, and text assets refer to each other by those. */

#include <glib/gi18n-lib.h>

#include "base/bytes.h"
#include "inspect/projects/unity/unity-meta.h"
#include "inspect/projects/unity/unity-objects.h"

#define OBJECT_EXTENSIONS                                                                          \
  "unity prefab asset mat anim controller overrideController playable lighting"
#define CODE_EXTENSIONS "cs js dll shader shadergraph compute cginc hlsl"
#define SCENE_OBJECT_ID "102900000"

/* A binary file lists the files that it refers to before its objects. */
#define MAX_METADATA_BYTES (1024 * 1024)

enum {
  CLASS_MESH = 43
};

typedef struct {
  SvlImport *import;
  SvlFlow *flow;
  SvlUnityNames *names;
  SvlUnityObjects *objects;
  GPtrArray *scenes;
  GHashTable *resources; /* What Resources.Load() finds, by its path in lower case. */
  GPtrArray *address_lists;
  gboolean is_linked;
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
  if (!file->scene) {
    svl_import_add_scene (self->import, file);
    svl_unity_names_add_scene (self->names, file);
    g_ptr_array_add (self->scenes, file);
  }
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

      if (file && svl_has_extension (file->path, "unity")) {
        add_scene (self, file);
        svl_flow_number_scene (self->flow, file);
      } else {
        svl_import_note (self->import, SVL_PROBLEM_MISSING, path, NULL,
                         _ ("The build settings list this scene"));
      }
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
  self->by_guid = g_hash_table_new (g_str_hash, g_str_equal);
  self->resources = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->flow = svl_flow_new (import, &svl_unity_engine, self->resources);
  self->names = svl_unity_names_new (import, self->flow);
  self->objects = svl_unity_objects_new (self->flow, self->names, self->by_guid);
  self->scenes = g_ptr_array_new ();
  self->address_lists = g_ptr_array_new ();
  self->metas = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) svl_unity_meta_free);
  self->defaults = svl_unity_meta_parse (svl_text (""));
  self->android_astc = uses_astc_on_android (self);
  read_build_list (self);
  return self;
}

static void
index_script (Unity *self, SvlProjectFile *file)
{
  g_autofree char *text =
    strstr (file->path, "/Editor/") ? NULL : svl_import_read_text (self->import, file);

  file->role = SVL_FILE_CODE;
  if (text)
    svl_flow_read_script (self->flow, file, text);
}

static void
index_resource (Unity *self, SvlProjectFile *file)
{
  const char *folder = g_strrstr (file->id, "/Resources/");
  const char *name = folder ? folder + strlen ("/Resources/") : NULL;
  const char *dot = name ? strrchr (name, '.') : NULL;

  if (dot && !svl_has_extension (name, "meta"))
    g_hash_table_insert (self->resources, g_ascii_strdown (name, dot - name), file);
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
  else if (svl_has_extension (file->path, "cs"))
    index_script (self, file);
  else if (svl_has_extension (file->path, "asset") && strstr (file->path, "/AssetGroups/"))
    g_ptr_array_add (self->address_lists, file);
  else
    index_resource (self, file);
}

/* A group of Addressables gives each of its files another name. */
static void
read_addresses (Unity *self, SvlProjectFile *group)
{
  g_autofree char *text = svl_import_read_text (self->import, group);
  SvlUnityReader reader = svl_unity_reader (svl_text (text ? text : ""));
  SvlProjectFile *file = NULL;

  while (svl_unity_reader_next (&reader)) {
    g_autofree char *value = svl_unity_reader_dup_string (&reader);

    if (svl_text_is (reader.key, "m_GUID"))
      file = g_hash_table_lookup (self->by_guid, value);
    else if (svl_text_is (reader.key, "m_Address") && file && file->scene)
      svl_flow_name_scene (self->flow, value, file);
  }
}

/* What has to wait until every file is indexed. */
static void
link_once (Unity *self)
{
  if (self->is_linked)
    return;

  self->is_linked = TRUE;
  svl_program_link (svl_flow_get_program (self->flow), 0);
  for (guint i = 0; i < self->address_lists->len; i++)
    read_addresses (self, self->address_lists->pdata[i]);
}

/* A reference to a scene does not load it. */
static void
follow (Unity *self, SvlProjectFile *file, const char *guid, gboolean to_scene)
{
  SvlProjectFile *to = g_hash_table_lookup (self->by_guid, guid);

  if (!to)
    svl_import_note (self->import, to_scene ? SVL_PROBLEM_DEAD_DOOR : SVL_PROBLEM_UNKNOWN_ID, guid,
                     file, NULL);
  else if (!to->scene)
    svl_import_need (self->import, file, to);
}

static void
read_objects (Unity *self, SvlProjectFile *file, const char *text)
{
  SvlUnityReader reader = svl_unity_reader (svl_text (text));
  guint64 bytes = 0;
  gboolean only_meshes = TRUE;

  while (svl_unity_reader_next (&reader)) {
    SvlText value = reader.value;
    SvlUnityReference reference;

    only_meshes = only_meshes && reader.class_id == CLASS_MESH;
    svl_unity_objects_read_field (self->objects, file, &reader);

    bytes += svl_unity_reader_get_packed_size (&reader);
    if (svl_text_has_prefix (value, "{") || svl_text_has_prefix (value, "["))
      while (svl_unity_take_reference (&value, &reference))
        follow (self, file, reference.guid, svl_text_is (reference.object_id, SCENE_OBJECT_ID));
  }

  svl_unity_objects_end_file (self->objects);
  svl_project_file_set_bytes (file, bytes);
  file->detail = g_strdup (_ ("its fields, as a build packs them"));
  if (only_meshes && reader.class_id == CLASS_MESH)
    file->kind = SVL_ASSET_MESH;
}

/* Each reference is an empty string, a GUID with the halves of each byte swapped, a small type and
 * another empty string. So the GUIDs are found without knowing the rest of the format. */
static void
follow_binary_references (Unity *self, SvlProjectFile *file, SvlText content)
{
  const gsize guid_bytes = SVL_UNITY_GUID_LENGTH / 2;

  content = svl_bytes_slice (content, 0, MAX_METADATA_BYTES);
  for (gsize at = 1; at + guid_bytes + 5 <= content.length; at++) {
    char guid[SVL_UNITY_GUID_LENGTH + 1] = "";
    SvlProjectFile *to;

    if (content.data[at - 1] || content.data[at + guid_bytes + 4] ||
        svl_bytes_get_le (content, at + guid_bytes, 4) > 3 ||
        svl_bytes_get_le (content, at, 4) == 0)
      continue;

    for (gsize i = 0; i < SVL_UNITY_GUID_LENGTH; i++)
      guid[i] = "0123456789abcdef"[svl_bytes_get_byte (content, at + i / 2) >> i % 2 * 4 & 15];
    to = g_hash_table_lookup (self->by_guid, guid);
    if (to && !to->scene)
      svl_import_need (self->import, file, to);
  }
}

static void
read_native_asset (Unity *self, SvlProjectFile *file)
{
  gboolean has_doors = svl_has_extension (file->path, "unity prefab");
  g_auto (SvlLazyFile) source = { 0 };
  g_autofree char *text = NULL;

  if (svl_has_extension (file->path, "prefab"))
    file->role = SVL_FILE_PREFAB;
  if (!svl_lazy_file_open (&source, self->import, file))
    return;

  text = svl_lazy_file_dup_text (&source);
  if (!text)
    follow_binary_references (self, file, svl_lazy_file_get_all (&source));

  if (text && g_str_has_prefix (text, "%YAML"))
    read_objects (self, file, text);
  else if (has_doors)
    svl_import_note (self->import, text ? SVL_PROBLEM_UNREADABLE : SVL_PROBLEM_BINARY, file->id,
                     file, text ? _ ("It does not start like a file of Unity’s") : NULL);
}

/* A model whose materials are replaced refers to them in its meta. */
static SvlModelFlags
get_model_flags (const SvlUnityMeta *meta)
{
  return (meta->readable ? SVL_MODEL_READABLE : 0) |
         (!meta->imports_materials || meta->references ? SVL_MODEL_NO_MATERIALS : 0);
}

static void
read_file (gpointer data, SvlProjectFile *file)
{
  Unity *self = data;
  SvlUnityMeta *meta = g_hash_table_lookup (self->metas, file);

  link_once (self);
  meta = meta ? meta : self->defaults;
  meta->android_astc = self->android_astc;
  for (guint i = 0; meta->references && i < meta->references->len; i++)
    follow (self, file, meta->references->pdata[i], FALSE);

  if (file->kind == SVL_ASSET_TEXTURE || meta->is_texture)
    svl_import_weigh_texture (self->import, file, svl_unity_make_texture, meta);
  else if (file->kind == SVL_ASSET_AUDIO)
    svl_import_weigh_sound (self->import, file, svl_unity_hold_sound, meta);
  else if (file->kind == SVL_ASSET_MESH)
    svl_import_weigh_model (self->import, file, get_model_flags (meta));
  else if (svl_has_extension (file->path, CODE_EXTENSIONS))
    file->role = SVL_FILE_CODE;
  else if (meta->is_native || svl_has_extension (file->path, OBJECT_EXTENSIONS))
    read_native_asset (self, file);
  else
    svl_import_weigh_as_stored (self->import, file);
}

static void
finish (gpointer data)
{
  Unity *self = data;

  svl_unity_names_note_dead_doors (self->names);
  svl_flow_explore (self->flow, self->scenes);
  svl_flow_add_doors (self->flow);
}

static void
free_unity (gpointer data)
{
  Unity *self = data;

  svl_unity_meta_free (self->defaults);
  g_hash_table_unref (self->by_guid);
  g_hash_table_unref (self->metas);
  g_hash_table_unref (self->resources);
  g_ptr_array_unref (self->address_lists);
  g_ptr_array_unref (self->scenes);
  svl_unity_objects_free (self->objects);
  svl_unity_names_free (self->names);
  svl_flow_free (self->flow);
  g_free (self);
}

const SvlImporter svl_unity_importer = {
  .engine = "Unity",
  .looks_for = N_ ("a ProjectSettings folder (Unity)"),
  .left_out = N_ (
    "The estimate leaves out Addressables other than scenes, what code loads by a name that it works out, objects kept across scenes, sprite atlases, packages outside the project, shaders, render targets and the engine itself. It assumes that unused assets are unloaded with their scene."),
  .marker = "ProjectSettings",
  .enters = enters,
  .begin = begin,
  .index = index_file,
  .read = read_file,
  .finish = finish,
  .free = free_unity,
};
