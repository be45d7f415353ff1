/* Godot 3 and 4: text resources list what they load, by path and, in Godot 4, by UID. */

#include <glib/gi18n-lib.h>

#include "formats/parser.h"
#include "inspect/formats/godot-text/godot-text.h"
#include "inspect/projects/godot/godot-private.h"
#include "inspect/projects/godot/godot-settings.h"
#include "inspect/projects/json.h"

#define TEXT_EXTENSIONS "tscn tres escn"
#define BINARY_EXTENSIONS                                                                          \
  "scn res theme material mesh meshlib multimesh anim shape lmbake occ stylebox atlastex"
#define SCRIPT_EXTENSIONS "gd cs"
#define OTHER_CODE_EXTENSIONS "gdshader gdshaderinc shader gdns gdnlib vs"
#define GODOT_4_CONFIG_VERSION 5

static gboolean
enters (const char *path, const char *relative)
{
  g_autofree char *ignore = g_build_filename (path, ".gdignore", NULL);
  g_autofree char *nested = g_build_filename (path, "project.godot", NULL);

  return !g_file_test (ignore, G_FILE_TEST_EXISTS) && !g_file_test (nested, G_FILE_TEST_EXISTS);
}

static SvlDocument *
read_project_file (SvlImport *import)
{
  SvlProjectFile *file = svl_import_find (import, NULL, "project.godot");
  g_autofree char *text = file ? svl_import_read_text (import, file) : NULL;
  SvlDocument *project = text ? svl_parse_as (&svl_godot_config_format, svl_text (text), NULL)
                              : NULL;

  if (project && svl_document_get_damage (project))
    svl_import_note (import, SVL_PROBLEM_UNREADABLE, file->id, NULL,
                     _ ("It is damaged, so the main scene or autoloads may be missed"));
  return project;
}

static gpointer
begin (SvlImport *import)
{
  SvlGodot *self = g_new0 (SvlGodot, 1);

  self->import = import;
  self->project = read_project_file (import);
  self->by_uid = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->settings =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) svl_godot_settings_free);
  self->texts = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->parts = g_hash_table_new (NULL, NULL);
  self->heavy = g_hash_table_new (NULL, NULL);
  self->godot_4 = self->project &&
                  svl_member_get_int (self->project, 0, "config_version") >= GODOT_4_CONFIG_VERSION;

  self->engine = svl_godot_engine;
  self->engine.calls_each_base = !self->godot_4;
  self->flow = svl_flow_new (import, &self->engine, self);
  return self;
}

static char *
read_beside (SvlGodot *self, const SvlProjectFile *file, const char *suffix)
{
  SvlProjectFile *beside = svl_import_find_beside (self->import, file, suffix);

  return beside ? svl_import_read_text (self->import, beside) : NULL;
}

/* These return the file's UID, or NULL. */

static char *
index_text_resource (SvlGodot *self, SvlProjectFile *file)
{
  char *text = svl_import_read_text (self->import, file);

  g_hash_table_insert (self->texts, file, text);
  return text ? svl_godot_dup_text_uid (text) : NULL;
}

static char *
index_other_file (SvlGodot *self, SvlProjectFile *file)
{
  g_autofree char *text = read_beside (self, file, ".import");
  SvlGodotSettings *settings;

  if (!text) {
    char *uid = read_beside (self, file, ".uid");

    return uid ? g_strstrip (uid) : NULL;
  }

  settings = svl_godot_settings_parse (svl_text (text), self->godot_4);
  g_hash_table_insert (self->settings, file, settings);
  return g_strdup (settings->uid);
}

static char *
index_binary_resource (SvlGodot *self, SvlProjectFile *file)
{
  g_auto (SvlLazyFile) source = { 0 };

  return svl_lazy_file_open (&source, self->import, file) ? svl_godot_dup_binary_uid (&source)
                                                          : NULL;
}

static void
index_script (SvlGodot *self, SvlProjectFile *file)
{
  g_autofree char *text = svl_import_read_text (self->import, file);

  if (text)
    svl_flow_read_script (self->flow, file, text);
}

static void
index_file (gpointer data, SvlProjectFile *file)
{
  SvlGodot *self = data;
  char *uid;

  if (svl_has_extension (file->path, TEXT_EXTENSIONS))
    uid = index_text_resource (self, file);
  else if (svl_has_extension (file->path, BINARY_EXTENSIONS))
    uid = index_binary_resource (self, file);
  else
    uid = index_other_file (self, file);
  if (uid)
    g_hash_table_insert (self->by_uid, uid, file);

  /* Any script may be an autoload, or load a scene that nothing else mentions. */
  if (svl_has_extension (file->path, SVL_GODOT_SCENE_EXTENSIONS)) {
    g_autofree char *path = g_strconcat (self->engine.path_prefix, file->id, NULL);

    svl_flow_name_scene (self->flow, path, file);
    svl_import_reach (self->import, file);
  } else if (svl_has_extension (file->path, SCRIPT_EXTENSIONS)) {
    index_script (self, file);
    svl_import_reach (self->import, file);
  }
}

static void
read_text_resource (SvlGodot *self, SvlProjectFile *file)
{
  g_autofree char *text = NULL;

  if (!g_hash_table_steal_extended (self->texts, file, NULL, (gpointer *) &text))
    text = svl_import_read_text (self->import, file);

  if (text && strstr (text, "[gd_"))
    svl_godot_read_resource (self, file, text);
  else if (text)
    svl_import_note (self->import, SVL_PROBLEM_UNREADABLE, file->id, file,
                     _ ("It does not start like a file of Godot’s"));
}

static void
read_other_resource (SvlGodot *self, SvlProjectFile *file)
{
  g_auto (SvlLazyFile) source = { 0 };

  if (svl_lazy_file_open (&source, self->import, file) &&
      !svl_godot_read_binary (self, file, &source))
    read_text_resource (self, file);
}

static void
weigh_model (SvlGodot *self, SvlProjectFile *file, const SvlGodotSettings *settings)
{
  svl_import_weigh_model (self->import, file,
                          settings->drops_embedded ? SVL_MODEL_DROPS_EMBEDDED : 0);
  for (guint i = 0; settings->externals && i < settings->externals->len; i++)
    svl_godot_need (self, file, NULL, settings->externals->pdata[i]);
}

static void
weigh_asset (SvlGodot *self, SvlProjectFile *file)
{
  const SvlGodotSettings *settings = g_hash_table_lookup (self->settings, file);
  g_autoptr (SvlGodotSettings) defaults =
    settings ? NULL : svl_godot_settings_parse (svl_text (""), self->godot_4);

  settings = settings ? settings : defaults;
  if (settings->as_is || file->kind == SVL_ASSET_OTHER)
    svl_import_weigh_as_stored (self->import, file);
  else if (file->kind == SVL_ASSET_TEXTURE)
    svl_import_weigh_texture (self->import, file, svl_godot_make_texture, settings);
  else if (file->kind == SVL_ASSET_AUDIO)
    svl_import_weigh_sound (self->import, file, svl_godot_hold_sound, settings);
  else
    weigh_model (self, file, settings);
}

static void
read_file (gpointer data, SvlProjectFile *file)
{
  SvlGodot *self = data;
  const SvlScript *script = svl_flow_find_script (self->flow, file);

  if (!self->is_linked)
    svl_godot_link_classes (self, 0);
  self->is_linked = TRUE;

  if (svl_has_extension (file->path, SVL_GODOT_SCENE_EXTENSIONS))
    file->role = SVL_FILE_PREFAB;
  else if (svl_has_extension (file->path, SCRIPT_EXTENSIONS " " OTHER_CODE_EXTENSIONS))
    file->role = SVL_FILE_CODE;

  if (svl_has_extension (file->path, TEXT_EXTENSIONS))
    read_text_resource (self, file);
  else if (svl_has_extension (file->path, BINARY_EXTENSIONS))
    read_other_resource (self, file);
  else if (script)
    svl_godot_follow_script (self, file, script);
  else if (file->role != SVL_FILE_CODE)
    weigh_asset (self, file);
}

/* An autoload's path may have a star before it. */
static SvlProjectFile *
find_setting (SvlGodot *self, SvlNode node)
{
  g_autofree char *value = svl_node_dup_value (self->project, node);
  const char *path = value && *value == '*' ? value + 1 : value;
  SvlProjectFile *file;

  if (svl_node_get_kind (self->project, node) != SVL_NODE_STRING || !*path)
    return NULL;

  file = svl_godot_find (self, NULL, path);
  if (!file)
    svl_import_note (self->import, SVL_PROBLEM_MISSING, path, NULL,
                     _ ("project.godot names this file"));
  return file;
}

/* Adds the autoloads and the resources that are always loaded to @globals, and returns the main
 * scene or NULL. */
static SvlProjectFile *
read_project_settings (SvlGodot *self, GPtrArray *globals)
{
  static const char *const resources[] = {
    "theme/custom",
    "theme/custom_font",
    "environment/defaults/default_environment",
    "environment/default_environment",
    "mouse_cursor/custom_image",
    NULL,
  };
  const SvlDocument *project = self->project;
  SvlNode autoloads = project ? svl_member (project, 0, "autoload") : SVL_NO_NODE;
  SvlProjectFile *main = NULL;

  for (SvlNode node = project ? svl_node_get_first_child (project, 0) : SVL_NO_NODE;
       node != SVL_NO_NODE; node = svl_node_get_next (project, node, 0)) {
    const char *key = svl_node_get_name (project, node).data;
    gboolean is_autoload = svl_node_get_parent (project, node) == autoloads;
    SvlProjectFile *file;

    if (g_str_equal (key, "run/main_scene")) {
      main = find_setting (self, node);
    } else if ((is_autoload || g_strv_contains (resources, key)) &&
               (file = find_setting (self, node))) {
      svl_import_read_now (self->import, file);
      g_ptr_array_add (globals, file);
      g_hash_table_add (self->parts, file);
      if (is_autoload)
        svl_flow_add_global (self->flow, key, file);
    }
  }
  return main;
}

/* Godot has no list of places. The scenes of add-ons that nothing uses are their editor's. */
static gboolean
may_be_place (SvlGodot *self, SvlProjectFile *file)
{
  return svl_has_extension (file->path, SVL_GODOT_SCENE_EXTENSIONS) &&
         !g_str_has_prefix (file->path, "addons/") && !g_hash_table_contains (self->parts, file);
}

/* A script or a text resource that loads nothing would be a scene without weight. */
static gboolean
has_weight (SvlGodot *self, const SvlProjectFile *file)
{
  return file->needs || g_hash_table_contains (self->heavy, file) ||
         (file->role != SVL_FILE_CODE && !svl_has_extension (file->path, "tres"));
}

static void
finish (gpointer data)
{
  SvlGodot *self = data;
  const GPtrArray *files = svl_import_get_files (self->import);
  g_autoptr (GPtrArray) globals = g_ptr_array_new ();
  g_autoptr (GPtrArray) candidates = g_ptr_array_new ();
  SvlProjectFile *main = read_project_settings (self, globals);

  if (main) {
    g_ptr_array_add (candidates, main);
    svl_import_add_scene (self->import, main);
  }
  for (guint i = 0; i < files->len; i++)
    if (may_be_place (self, files->pdata[i]))
      g_ptr_array_add (candidates, files->pdata[i]);
  svl_flow_explore (self->flow, candidates);

  for (guint i = 0; i < globals->len; i++)
    if (globals->pdata[i] != main && has_weight (self, globals->pdata[i]))
      svl_import_add_scene (self->import, globals->pdata[i])->pinned = TRUE;
  for (guint i = 0; i < files->len; i++)
    if (svl_flow_is_place (self->flow, files->pdata[i]))
      svl_import_add_scene (self->import, files->pdata[i]);
  svl_flow_add_doors (self->flow);
}

static void
free_godot (gpointer data)
{
  SvlGodot *self = data;

  svl_flow_free (self->flow);
  g_hash_table_unref (self->heavy);
  g_hash_table_unref (self->parts);
  g_hash_table_unref (self->texts);
  g_hash_table_unref (self->settings);
  g_hash_table_unref (self->by_uid);
  g_clear_pointer (&self->project, svl_document_unref);
  g_free (self);
}

const SvlImporter svl_godot_importer = {
  .engine = "Godot",
  .looks_for = N_ ("a project.godot file (Godot)"),
  .left_out = N_ (
    "The estimate leaves out what scripts load by a name that they work out, scripts and shaders themselves, font atlases, render targets and the engine itself."),
  .marker = "project.godot",
  .enters = enters,
  .begin = begin,
  .index = index_file,
  .read = read_file,
  .finish = finish,
  .free = free_godot,
};
