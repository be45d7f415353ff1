/* A game for tests of loading and saving, with a fake clock that only its callbacks move.
 *
 * Its sections are `purse`, `units`, `hero`, and for each level `rocks`. A task brings up the saved
 * scene, and another stands for an observer. Units and rocks are things, which point at things. */

#pragma once

#include <saveloupe/saveloupe.h>

#define TOY_N_FORMATS (SVL_SAVE_FORMAT_BINARY + 1)

typedef struct _ToyThing ToyThing;

struct _ToyThing {
  guint64 id;
  int health;
  ToyThing *target;
};

typedef struct {
  int gold;
  int rank;
  GPtrArray *units;
  GHashTable *rocks; /* From a scene to its array. */

  SvlStore *store;
  GString *log;       /* A word for each callback that has begun, each followed by a space. */
  int now_us;         /* Atomic. */
  int unit_cost_us;   /* Of writing or restoring one. */
  guint scene_frames; /* How long each task waits. */
  guint ready_frames;
} Toy;

/* An empty game. */
Toy *toy_new (void);
void toy_free (Toy *toy);

/* A game in the scene `cave`, which has been to `beach`. Each unit points at the next, in a ring.
 */
Toy *toy_new_played (guint n_units);

/* Brings the level of @scene up, with three rocks on a first visit. */
void toy_enter (Toy *toy, const char *scene);

/* All of its state, for comparing. */
char *toy_dup_state (const Toy *toy);

/* Options with the clock of @toy. */
SvlLoadOptions toy_get_options (Toy *toy, SvlSchedule schedule, double budget_ms);

/* These fail the test unless they succeed. */
void toy_save (SvlStore *store, const char *path, SvlSaveFormat format);
void toy_load (SvlStore *store, const char *path);
void toy_bring_up (SvlStore *store, const char *scene);

/* Steps @load until it ends. */
gboolean toy_finish (SvlLoad *load, GError **error);

#define toy_assert_state(toy, expected)                                                            \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *state_ = toy_dup_state (toy);                                                 \
    g_assert_cmpstr (state_, ==, expected);                                                        \
  }                                                                                                \
  G_STMT_END

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Toy, toy_free)
