#pragma once

#include "inspect/projects/importer.h"

#define SVL_GODOT_SCENE_EXTENSIONS "tscn scn escn"

typedef struct {
  SvlImport *import;
  gboolean godot_4;
  char *project_text;
  GHashTable *by_uid;
  GHashTable *settings; /* By the file that each describes. */
  GHashTable *texts;    /* Of the files that were indexed and are still to be read. */

  /* Levels and prefabs are both scene files, so these sets tell them apart in the end. */
  GHashTable *parts;  /* What something places or spawns. */
  GHashTable *levels; /* What has a door, or lies behind one. */
} SvlGodot;

/* The file at a res://, uid:// or relative @path, or NULL. */
SvlProjectFile *svl_godot_find (SvlGodot *self, const SvlProjectFile *from, const char *path);

/* Each follows what @text, the content of @file, loads and names. */
void svl_godot_read_resource (SvlGodot *self, SvlProjectFile *file, const char *text);
void svl_godot_read_script (SvlGodot *self, SvlProjectFile *file, const char *text);
