/* The state of a flow, and of playing one place. */

#pragma once

#include "inspect/projects/flow/flow.h"

#define SVL_MAX_ARGUMENTS 8
#define SVL_MAX_OPENERS 3
#define SVL_MAX_TEXT_BYTES 300

/* For svl_has_word(). */
#define SVL_PLACE_WORDS "level map room stage world scene"
#define SVL_CHANGE_WORDS "scene level fade transition"
#define SVL_TRAVEL_WORDS                                                                           \
  "load change switch go goto set next start enter swap replace transition open restart fade travel"

#define SVL_APPENDING_NAMES " append pushback pushfront add push enqueue "

/* What a file holds. */
typedef struct {
  GPtrArray *own;     /* SvlSceneObject */
  GArray *instances;  /* SvlInstance */
  GPtrArray *objects; /* Its own and its instances'. NULL until they are first wanted. */
  GHashTable *by_id;
} SvlFileObjects;

typedef struct {
  guint64 id;
  SvlProjectFile *source;
  const char *name; /* That it gives its root, or NULL. */
} SvlInstance;

/* How a scene is entered. */
typedef enum {
  SVL_MOVE_NONE,
  SVL_MOVE_CHANGE,  /* The engine replaces all scenes. */
  SVL_MOVE_SWAP,    /* Code replaces one, and the others stay. */
  SVL_MOVE_HOST,    /* The same, and the scene whose code does it stays too. */
  SVL_MOVE_OVERLAY, /* It is added to the others. */
} SvlMove;

typedef struct {
  SvlTerm target; /* A file, with the line that names it. */
  SvlMove move;
  gboolean at_startup;
  gboolean is_after_last; /* It depends on a count of levels, so it is taken for the way out of the
                             last. */

  /* The methods of a host that opened it, innermost first. They connect the place's signals too. */
  SvlSceneObject *opener;
  const SvlCodeMember *opened_in[SVL_MAX_OPENERS];

  /* Of a scene that data names, and no code was seen to enter. */
  gboolean is_mention;
  gboolean is_guests;
  const SvlCodeMember *field; /* That holds it, or NULL if no script declares one. */
} SvlFlowDoor;

typedef struct {
  SvlProjectFile *file;
  guint line;
} SvlSite;

/* What came of playing a scene. */
typedef struct {
  SvlProjectFile *file;
  GArray *doors;         /* SvlFlowDoor */
  GArray *unfollowed;    /* The SvlSite of each change of scene to what is not known. */
  GPtrArray *staying;    /* The scenes that stay loaded when this one is swapped for another. */
  GPtrArray *lasting;    /* The objects that outlive it in any case. */
  GPtrArray *unheard;    /* The methods that wait for a signal, and would change scene. */
  GHashTable *left;      /* What it stores for later places, by the field's name. */
  gboolean inherits;     /* It reads what earlier places have stored. */
  gboolean is_interlude; /* It goes on with the level that a counter is at, and is none itself. */
  guint64 circumstances; /* A hash of what it got from them when it was last played. */
  gboolean is_place;
} SvlFlowPlace;

struct _SvlFlow {
  SvlImport *import;
  const SvlFlowEngine *engine;
  gpointer data;
  SvlProgram *program;

  GHashTable *scripts;     /* SvlScript, by file. */
  GHashTable *contents;    /* SvlFileObjects, by file. */
  GHashTable *first_of;    /* The first object of each class, or of one derived from it. */
  GHashTable *blanks;      /* For a class, an object that has no data. */
  GHashTable *scene_names; /* Files, by their folded names. */
  GHashTable *matches;     /* The scenes that fit a pattern. */
  GHashTable *readings;    /* What is in a folder or a data file, by its path. */
  GHashTable *titles;      /* The name of a scene's root, by file. */
  GHashTable *tags;        /* Those that any object has. */
  GPtrArray *build;        /* Scenes, by their build index. */
  GHashTable *globals;     /* Files, by name. */
  GPtrArray *global_files;
  GArray *wires;

  /* What is worked out once. */
  GHashTable *callbacks; /* By class. */
  GHashTable *idle;      /* The methods that have no bearing on doors or weights. */
  GHashTable *builtins;  /* By name. */
  GHashTable *habits;    /* By method, and by class. */

  GPtrArray *places;
  GHashTable *places_by_file;
  GHashTable *lasting_classes;
  GHashTable *has_run;  /* The methods that ran in any place. */
  GHashTable *used;     /* The members, and the names of members, that live code mentions. */
  GHashTable *unloaded; /* The scenes that code unloads by name. */
  GHashTable *woken;    /* The handlers of signals that nothing was seen to send. */
  GHashTable *parts;    /* The files that are placed or spawned… */
  GHashTable *entered;  /* …those that code surely enters… */
  GHashTable *overlays; /* …and those that it adds beside others. */
  GHashTable *seen;     /* Hashes of the values that code used, and the calls that were followed. */
};

/* How an object takes part in a place. */
typedef struct {
  SvlSceneObject *object;
  SvlProjectFile *bearer; /* The scene that what it spawns is weight of. */
  gboolean is_guest;      /* It is there whatever the place. */
  gboolean has_started;   /* It appeared in an earlier place, so its startup opens no door here. */
} SvlActor;

typedef struct {
  SvlActor by;
  SvlClosure closure;
} SvlDeferred;

/* A state that the running code has just stored, and so will read back. */
typedef struct {
  const char *name;
  const SvlTerm *value;
} SvlRecent;

typedef struct {
  SvlFlow *flow;
  SvlFlowPlace *place;
  GPtrArray *before; /* The places with a door to this one. */
  SvlArena arena;

  GArray *actors;
  GHashTable *present; /* The twins of the actors, and the files that they came from. */
  GHashTable *lookups; /* The actors that have a member or are of a class. */
  GHashTable *slots;   /* What code has stored, by the field's name. */
  GHashTable *made;    /* Objects that code has made, by a hash. */
  GHashTable *unloaded;

  /* Of one pass over the actors. A pass is repeated if it stored what it had already read. */
  GHashTable *results; /* Of calls, by a hash. */
  GHashTable *read;
  GArray *deferred;
  GHashTable *arrivals; /* For each scene that is spawned or added, the SvlActor that did it. */
  GHashTable *loaded;   /* For each other file that is loaded, its bearer. */
  GHashTable *entered;
  GHashTable *tags; /* Whether it lacks each that was asked for. */
  gboolean is_stale;

  SvlRecent recent;
  guint n_level_tests; /* How often a count of levels was compared. */
  guint level_forks;   /* How many such conditions it is within. */

  SvlActor root; /* Whose callback is running. */
  gboolean at_startup;
  guint depth;
  guint steps;
  guint last_step; /* Of this callback. */
} SvlPlay;

typedef struct _SvlCallFrame SvlCallFrame;

struct _SvlCallFrame {
  SvlPlay *play;
  const SvlCallFrame *caller;
  const SvlCodeMember *method;
  SvlSceneObject *self; /* NULL in a static method. */
  SvlFlowField *locals;
  const SvlTerm *result;
  guint line;  /* Of the call that it is making. */
  guint forks; /* How many undecided conditions and loops it is within. */
  guint loops;
  gboolean has_returned;
};

typedef struct {
  SvlCallFrame *frame;
  const char *name;
  const char *type;             /* The T of name<T>(), or NULL. */
  const SvlExpr *receiver_expr; /* NULL if the name stands alone. */
  const SvlTerm *receiver;
  const SvlTerm *arguments[SVL_MAX_ARGUMENTS];
  guint n_arguments;
} SvlFlowCall;

static inline const char *
svl_flow_name (SvlFlow *flow, const char *text)
{
  return svl_names_add (flow->program->names, svl_text (text));
}

static inline const SvlTerm *
svl_play_value (SvlPlay *play, SvlTerm term)
{
  return svl_value_add (&play->arena, NULL, term);
}

static inline const SvlTerm *
svl_call_get (const SvlFlowCall *call, guint index)
{
  return index < call->n_arguments ? call->arguments[index] : NULL;
}

/* flow.c */

gboolean svl_flow_is_scene (const SvlFlow *flow, const SvlProjectFile *file);

/* Terms for the scenes that fit @pattern, a text with unknown parts. */
const SvlTerm *svl_flow_match_scenes (SvlFlow *flow, const char *pattern);

/* @subject tells several things on one line apart, and may be NULL. */
void svl_flow_set_seen (SvlFlow *flow, SvlSite site, gconstpointer subject);
gboolean svl_flow_has_seen (SvlFlow *flow, SvlSite site, gconstpointer subject);

/* objects.c */

void svl_file_objects_free (SvlFileObjects *contents);
const GPtrArray *svl_flow_get_objects (SvlFlow *flow, SvlProjectFile *file);
SvlSceneObject *svl_flow_find_object (SvlFlow *flow, SvlProjectFile *file, guint64 id);
SvlSceneObject *svl_flow_get_blank (SvlFlow *flow, SvlClass *class);

/* actors.c */

static inline SvlActor *
svl_play_get_actor (const SvlPlay *play, guint index)
{
  return &g_array_index (play->actors, SvlActor, index);
}

void svl_play_gather (SvlPlay *play);

/* Adds what was spawned in the last pass. Returns whether any objects came. */
gboolean svl_play_admit_arrivals (SvlPlay *play);

/* The actors that have a member @name, or are of @class. Either is NULL. */
const SvlTerm *svl_play_find_actors (SvlPlay *play, const char *name, const SvlClass *class);

/* Whether the place can have no object with @tag. */
gboolean svl_play_lacks_tag (SvlPlay *play, const char *tag);

/* play.c */

void svl_flow_play (SvlFlow *flow, SvlFlowPlace *place, GPtrArray *before);

/* Has the closures in @value called later, as the engine would. */
void svl_play_defer (SvlPlay *play, const SvlTerm *value);

/* liveness.c: once every place is played, whether any code that may run reads @field. */

gboolean svl_flow_may_read (SvlFlow *flow, const SvlCodeMember *field);

/* relevance.c */

void svl_flow_find_idle (SvlFlow *flow);

/* mentions.c */

void svl_play_find_mentions (SvlPlay *play);

/* evaluate.c. @expr may be NULL. */

const SvlTerm *svl_evaluate (SvlCallFrame *frame, const SvlExpr *expr);
void svl_assign (SvlCallFrame *frame, const SvlExpr *target, const SvlTerm *value, gboolean adds);

/* operators.c */

const SvlTerm *svl_operate (SvlPlay *play, SvlOperator op, const SvlTerm *a, const SvlTerm *b);
const SvlTerm *svl_value_to_text (SvlPlay *play, const SvlTerm *value);

/* Fills the holes of each text: {0} and {name} if @braces, otherwise %s and %d. */
const SvlTerm *svl_value_format (SvlPlay *play,
                                 const SvlTerm *texts,
                                 const SvlTerm *values,
                                 gboolean braces);

/* 1 or 0 if @value is surely true or false, otherwise -1. */
int svl_value_get_truth (const SvlTerm *value);

/* tables.c */

/* The items of the tables in @tables that @keys may select. */
const SvlTerm *svl_value_index (SvlPlay *play, const SvlTerm *tables, const SvlTerm *keys);
const SvlTerm *svl_value_get_keys (SvlPlay *play, const SvlTerm *tables);

/* A table of one item. */
const SvlTerm *svl_value_wrap (SvlPlay *play, const SvlTerm *keys, const SvlTerm *value);

/* members.c */

/* What a name that is no variable means in @frame. */
const SvlTerm *svl_read_name (SvlCallFrame *frame, const char *name);
const SvlTerm *svl_read_member (SvlCallFrame *frame, const SvlTerm *owners, const char *name);

/* The objects and classes in @owners that have a member @name. Sets @has_others, unless it is NULL,
 * if there is anything else in @owners. */
const SvlTerm *svl_find_owners (SvlPlay *play,
                                const SvlTerm *owners,
                                const char *name,
                                gboolean *has_others);

/* @value as a variable of @type holds it. @type may be NULL. */
const SvlTerm *svl_value_cast (SvlCallFrame *frame, const SvlTerm *value, const char *type);
const SvlTerm *svl_frame_get_self (SvlCallFrame *frame);

/* An object that code makes. The same @key gives the same object. */
SvlSceneObject *svl_play_make_object (SvlPlay *play,
                                      SvlClass *class,
                                      SvlFlowField *fields,
                                      guint64 key);

/* slots.c. @object is NULL for a static field, and @field for one that is not declared. */

const SvlTerm *svl_read_field (SvlCallFrame *frame,
                               SvlSceneObject *object,
                               const SvlCodeMember *field,
                               const char *name);
void svl_write_member (SvlCallFrame *frame,
                       const SvlTerm *owners,
                       const char *name,
                       const SvlTerm *value);

/* Stores for @owner, or with NULL for whoever has such a field. If it @lasts, later places see it.
 */
void svl_play_store (SvlPlay *play,
                     gconstpointer owner,
                     const char *name,
                     const SvlTerm *value,
                     gboolean lasts);
const SvlTerm *svl_play_fetch (SvlPlay *play,
                               gconstpointer owner,
                               const char *name,
                               gboolean lasts);

/* Lists the handlers that the place's own objects have connected, and defers those that are woken.
 */
void svl_play_find_unheard (SvlPlay *play);

/* Fills in what the place leaves to later ones. */
void svl_play_bequeath (SvlPlay *play);

/* calls.c */

const SvlTerm *svl_evaluate_call (SvlCallFrame *frame, const SvlExpr *expr);
const SvlTerm *svl_evaluate_new (SvlCallFrame *frame, const SvlExpr *expr);
const SvlTerm *svl_call_by_name (const SvlFlowCall *call);
const SvlTerm *svl_call_closure (const SvlFlowCall *call, const SvlClosure *closure);

/* Calls each closure in @value. */
const SvlTerm *svl_call_value (const SvlFlowCall *call, const SvlTerm *value);
const SvlTerm *svl_call_constructor (const SvlFlowCall *call, SvlClass *class);

/* builtins.c */

typedef const SvlTerm *(*SvlBuiltinFunc) (const SvlFlowCall *call);

typedef struct {
  const char *names;   /* For svl_name_is_among(). */
  SvlBuiltinFunc func; /* NULL if it does nothing of interest. */
  gboolean yields;     /* Games often have a method of this name, which is then the likelier one. */
} SvlBuiltin;

/* NULL if the engines have nothing known by that @name. */
const SvlBuiltin *svl_flow_find_builtin (SvlFlow *flow, const char *name);

/* The arguments from the @first on as the items of a list, before the items @after. */
SvlFlowField *svl_call_list_arguments (const SvlFlowCall *call, guint first, SvlFlowField *after);

/* texts.c */

extern const SvlBuiltin svl_text_builtins[];

/* files.c */

extern const SvlBuiltin svl_file_builtins[];

/* numbers.c */

extern const SvlBuiltin svl_number_builtins[];

/* The length of a list of scenes. Not known for anything else. */
const SvlTerm *svl_count_scenes (SvlCallFrame *frame, const SvlTerm *value);

/* signals.c */

extern const SvlBuiltin svl_signal_builtins[];

/* Has @handlers called when @signal is sent, which is a member of @owners. */
void svl_connect (SvlCallFrame *frame,
                  const SvlTerm *owners,
                  const char *signal,
                  const SvlTerm *handlers);

/* scene-calls.c */

extern const SvlBuiltin svl_scene_builtins[];

gboolean svl_is_scene_builtin (const char *name);

/* moves.c */

/* Has the objects of @scene join the place, unless it turns out to be entered. */
void svl_play_arrive (SvlPlay *play, SvlProjectFile *scene, gboolean is_overlay);
void svl_enter (SvlCallFrame *frame, const SvlTerm *targets, SvlMove move);
const SvlTerm *svl_load (SvlCallFrame *frame, const SvlTerm *paths);

/* The scenes that @value names, as terms of files. */
const SvlTerm *svl_find_scenes (SvlCallFrame *frame, const SvlTerm *value);

/* A member of a scene's handle or instance that tells which scene it is, or NULL. */
const SvlTerm *svl_read_scene_member (SvlPlay *play, const SvlTerm *scene, const char *name);
const SvlTerm *svl_play_get_here (SvlPlay *play);

/* swaps.c: whether the code around a call replaces a scene with the one that it adds. */

SvlMove svl_judge_added_child (const SvlFlowCall *call, const SvlTerm *child);
SvlMove svl_judge_added_scene (SvlCallFrame *frame, const SvlTerm *scene);
gboolean svl_method_may_travel (SvlFlow *flow, const SvlCodeMember *method);

/* Whether where an object of @class leads may depend on what it is called. */
gboolean svl_class_goes_by_name (SvlFlow *flow, const SvlClass *class);
