/* Finds a game's doors by following scene names through its data and its code.
 *
 * An importer hands over the scripts, and the objects of each file with their fields. Each place is
 * then played in the abstract: every method that the engine or a connection could call is run on
 * lists of possible values, into the methods that it calls, up to the engine's calls that change
 * scene. So a door belongs to the place that the player is in, whichever wrapper opens it. A scene
 * that data names, and that no code was seen to use, may still become a guessed door.
 *
 * Work is bounded for each place, and nothing fails: what cannot be followed is listed. */

#pragma once

#include "inspect/projects/flow/value.h"
#include "inspect/projects/importer.h"

typedef struct _SvlFlow SvlFlow;

/* A node, a component or a resource. */
struct _SvlSceneObject {
  guint64 id;      /* With that of an object in an instance, it changes that object. */
  guint64 same_as; /* If not 0, it only stands for the object with this id. */
  SvlClass *class; /* NULL without a script that was read. */
  SvlFlowField *fields;
  const char *name; /* May be NULL. */
  const char *tag;  /* What collisions know it by, or NULL. */

  /* The flow sets these. */
  SvlProjectFile *home;       /* The file that it is an object of. */
  SvlProjectFile *via;        /* The instance in @home that brought it, or NULL. */
  const SvlSceneObject *twin; /* Objects that behave alike have the same. */
};

/* A call that data asks for: a connection, a button's event, a key of an animation. */
typedef struct {
  const char *method;    /* NULL if it is switched off. */
  const SvlTerm *target; /* NULL for any object that has the method. */
  const char *signal;    /* NULL if it is not known. */
  SvlFlowField *arguments;
  SvlFlowField only;       /* Room for a single argument. */
  const SvlTerm *leftover; /* An argument that is stored, but not passed. */
} SvlWire;

typedef enum {
  SVL_CALLBACK_NONE,
  SVL_CALLBACK_STARTUP, /* The engine calls it once, when the object appears. */
  SVL_CALLBACK_ANY_TIME,
} SvlCallbackKind;

typedef struct {
  const char *scene_extensions;
  const char *path_prefix;  /* What makes a file's id the path that code knows it by. */
  gboolean holds_prefabs;   /* A prefab that a field refers to is taken to be spawned. */
  gboolean calls_each_base; /* A callback is called in the base classes too. */

  /* The id of the object @inner of an instance, in the file that has the instance. */
  guint64 (*join_ids) (guint64 instance, guint64 inner);
  SvlCallbackKind (*get_callback_kind) (const SvlCodeMember *method);

  /* Whether @fields describe a call, which it then fills in. */
  gboolean (*read_wire) (SvlFlow *flow, SvlFlowField *fields, SvlWire *wire);

  /* The file that code in @from loads by @path, or NULL. */
  SvlProjectFile *(*find_file) (gpointer data, const SvlProjectFile *from, const char *path);
} SvlFlowEngine;

SvlFlow *svl_flow_new (SvlImport *import, const SvlFlowEngine *engine, gpointer data);
void svl_flow_free (SvlFlow *flow);

/* Its arena and its names are for objects' values too. */
SvlProgram *svl_flow_get_program (SvlFlow *flow);

/* Whether any script declares a field called @key. Returns that name, or NULL. */
const char *svl_flow_find_field_name (SvlFlow *flow, SvlText key);

/* Reads a script. svl_flow_find_script() gives it again, or NULL. */
SvlScript *svl_flow_read_script (SvlFlow *flow, SvlProjectFile *file, const char *text);
SvlScript *svl_flow_find_script (SvlFlow *flow, const SvlProjectFile *file);

/* What code may call @scene. Of two scenes with one name, the earlier wins. */
void svl_flow_name_scene (SvlFlow *flow, const char *name, SvlProjectFile *scene);

/* The scene called @name, whatever its letter case and leading zeros. NULL if there is none. */
SvlProjectFile *svl_flow_find_scene (SvlFlow *flow, const char *name);

/* What code gets for the name of @scene while it runs, if that is not its file's. */
void svl_flow_title_scene (SvlFlow *flow, SvlProjectFile *scene, const char *title);

/* Gives @scene the next build index. */
void svl_flow_number_scene (SvlFlow *flow, SvlProjectFile *scene);

/* A scene or script that is always there, and that code knows as @name. */
void svl_flow_add_global (SvlFlow *flow, const char *name, SvlProjectFile *file);

void svl_flow_add_object (SvlFlow *flow, SvlProjectFile *file, SvlSceneObject object);
void svl_flow_add_instance (SvlFlow *flow,
                            SvlProjectFile *file,
                            guint64 id,
                            SvlProjectFile *source,
                            const char *name);

/* A call without arguments that may be made in any place. */
void svl_flow_add_wire (SvlFlow *flow, SvlWire wire);

/* Plays each of @scenes, of which the first is the start, and all that their doors lead to. What a
 * place spawns or loads is added to its needs. */
void svl_flow_explore (SvlFlow *flow, const GPtrArray *scenes);

/* Whether @file lies behind a door, or was given to svl_flow_explore() and is never spawned. */
gboolean svl_flow_is_place (SvlFlow *flow, const SvlProjectFile *file);

/* Gives the import's scenes their doors, and pins those that stay loaded beside the others. */
void svl_flow_add_doors (SvlFlow *flow);
