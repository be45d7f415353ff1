#pragma once

#include "inspect/projects/flow/flow.h"

#define SVL_GODOT_SCENE_EXTENSIONS "tscn scn escn"

typedef struct {
  SvlImport *import;
  SvlFlow *flow;
  SvlFlowEngine engine;
  gboolean godot_4;
  gboolean is_linked;
  SvlDocument *project; /* project.godot, or NULL. */
  GHashTable *by_uid;
  GHashTable *settings; /* By the file that each describes. */
  GHashTable *texts;    /* Of the files that were indexed and are still to be read. */
  GHashTable
    *parts; /* What something holds or loads. Such a scene is a place only behind a door. */
  GHashTable *heavy; /* The resources that make textures of their own. */
} SvlGodot;

/* godot-engine.c */

extern const SvlFlowEngine svl_godot_engine;

/* The file at a res://, uid:// or relative @path, or NULL. */
SvlProjectFile *svl_godot_find (SvlGodot *self, const SvlProjectFile *from, const char *path);

/* Has @file need what is at @uid, or else at @path, or notes that it is missing. @uid may be NULL.
 */
SvlProjectFile *svl_godot_need (SvlGodot *self,
                                SvlProjectFile *file,
                                const char *uid,
                                const char *path);

/* Finds the scripts that classes extend, by name or by path. */
void svl_godot_link_classes (SvlGodot *self, guint first);

/* Needs what @script, which is in @file, has loaded with it. */
void svl_godot_follow_script (SvlGodot *self, SvlProjectFile *file, const SvlScript *script);

/* godot-objects.c. An object's properties are read between its beginning and its end. A resource's
 * main object needs no beginning. Each node is of the reading's document, or SVL_NO_NODE. */

typedef struct {
  SvlGodot *godot;
  SvlProgram *program;
  SvlProjectFile *file;
  GHashTable *externals; /* Files, by their ids. */
  GHashTable *scripts;   /* The classes of embedded scripts, by their ids. */
  GString *scratch;
  guint n_connections;

  const SvlDocument *document; /* The caller sets these two. */
  guint line;

  SvlSceneObject object;
  const char *id;
  gboolean bears_on_doors;
} SvlGodotReading;

void svl_godot_reading_init (SvlGodotReading *reading, SvlGodot *godot, SvlProjectFile *file);
void svl_godot_reading_clear (SvlGodotReading *reading);

/* The value of @node as one of the program's names, as ids and names have to be; or NULL. */
const char *svl_godot_get_text (SvlGodotReading *reading, SvlNode node);
guint64 svl_godot_get_node_id (const char *path);

void svl_godot_add_external (SvlGodotReading *reading,
                             const char *id,
                             const char *uid,
                             const char *path);
void svl_godot_begin_resource (SvlGodotReading *reading, SvlText id);
/* @parent is NULL for the root. Returns the node's id. */
guint64 svl_godot_begin_node (SvlGodotReading *reading,
                              const guint64 *parent,
                              const char *name,
                              SvlNode instance);
void svl_godot_read_property (SvlGodotReading *reading, SvlText key, SvlNode node);
void svl_godot_end_object (SvlGodotReading *reading);
void svl_godot_add_connection (SvlGodotReading *reading,
                               guint64 to,
                               SvlNode signal,
                               SvlNode method,
                               const GArray *binds);

/* godot-resource.c: follows and weighs @text, the content of @file, and adds its objects. */

void svl_godot_read_resource (SvlGodot *self, SvlProjectFile *file, const char *text);
char *svl_godot_dup_text_uid (const char *text);

/* godot-weights.c: corrects the weight of @file for the pixels and numbers that @document holds. */

void svl_godot_weigh_resource (SvlGodot *self, SvlProjectFile *file, const SvlDocument *document);

/* 0 unless the resource at @section, of @type, is a texture that Godot draws when it is loaded. */
guint64 svl_godot_weigh_generated (const SvlDocument *document, SvlNode section, const char *type);

/* godot-binary.c. Both do nothing and return NULL or FALSE unless it is a binary resource. */

char *svl_godot_dup_binary_uid (SvlLazyFile *source);
gboolean svl_godot_read_binary (SvlGodot *self, SvlProjectFile *file, SvlLazyFile *source);
