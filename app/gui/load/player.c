#include "load/player.h"

#include <glib/gi18n.h>

#define MOST_TICKS_A_SECOND 60

/* What is asked of the playback. Requests add up while a worker has it. */
typedef struct {
  SvlPlayback *playback;
  gboolean rewinds;
  guint32 n_frames;
} Request;

struct _SvlLoadPlayer {
  GObject parent_instance;

  SvlJobs *jobs;
  SvlPlayback *playback;
  SvlLoadState *state;
  GError *error;
  Request waiting;

  guint speed;
  SvlTicker *ticker;
  GHashTable *stages; /* From each name to its number, as they were first shown. */

  guint32 frame;
  const SvlSlice *slice; /* In the state's profile. */
};

G_DEFINE_FINAL_TYPE (SvlLoadPlayer, svl_load_player, G_TYPE_OBJECT)

enum {
  PROP_HAS_STATE = 1,
  PROP_HAS_UNSPLITTABLE,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];
static guint changed_signal;
static guint selection_signal;

static void serve (SvlLoadPlayer *self);

static void
drop_state (gpointer state)
{
  svl_free_on_worker (state, (GDestroyNotify) svl_load_state_unref);
}

static void
drop_playback (gpointer playback)
{
  svl_free_on_worker (playback, (GDestroyNotify) svl_playback_unref);
}

static void
set_frame (SvlLoadPlayer *self, guint32 frame)
{
  self->frame = frame;
  self->slice =
    frame == SVL_NO_FRAME ? NULL : svl_profile_find_longest_slice (self->state->profile, frame);
}

/* Takes @state, which may be NULL. */
static void
set_state (SvlLoadPlayer *self, SvlLoadState *state)
{
  SvlLoadState *old = self->state;

  self->state = state;
  if (!state || state->n_played == 0)
    set_frame (self, SVL_NO_FRAME);
  else
    set_frame (self, state->finished && !state->is_live
                       ? svl_profile_get_worst_frame (state->profile)
                       : state->n_played - 1);

  if (!state || state->finished)
    svl_ticker_set_playing (self->ticker, FALSE);

  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_HAS_STATE]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_HAS_UNSPLITTABLE]);
  g_signal_emit (self, changed_signal, 0);
  g_signal_emit (self, selection_signal, 0);
  drop_state (old);
}

static gpointer
advance (gpointer input, const SvlProgress *progress, GError **error)
{
  Request *request = input;

  if (request->rewinds)
    svl_playback_rewind (request->playback);
  return svl_playback_advance (request->playback, request->n_frames, progress, error);
}

static void
on_advanced (gpointer owner, gpointer input, gpointer state, const GError *error)
{
  SvlLoadPlayer *self = owner;

  g_clear_error (&self->error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    self->waiting = (Request){ .rewinds = TRUE };
  } else {
    self->error = error ? g_error_copy (error) : NULL;
    if (error)
      self->waiting = (Request){ NULL };
    set_state (self, state);
  }
  serve (self);
}

static void
request_free (gpointer data)
{
  Request *request = data;

  drop_playback (request->playback);
  g_free (request);
}

static const SvlJobType advance_job = {
  .run = advance,
  .done = on_advanced,
  .free_input = request_free,
  .free_result = drop_state,
};

static gboolean
is_busy (SvlLoadPlayer *self)
{
  return svl_jobs_is_running (self->jobs, &advance_job, self);
}

static void
serve (SvlLoadPlayer *self)
{
  Request request = self->waiting;
  gboolean is_long = request.n_frames == SVL_ALL_FRAMES && !(self->state && self->state->is_live);

  if (!self->playback || is_busy (self) || (!request.rewinds && request.n_frames == 0))
    return;

  self->waiting = (Request){ NULL };
  request.playback = svl_playback_ref (self->playback);
  svl_jobs_start (self->jobs, &advance_job, self, is_long ? _ ("Running the load…") : NULL,
                  g_memdup2 (&request, sizeof request));
}

static void
request_frames (SvlLoadPlayer *self, guint32 n_frames)
{
  if (!is_busy (self) && (!self->state || self->state->finished))
    self->waiting.rewinds = TRUE;

  self->waiting.n_frames += MIN (n_frames, SVL_ALL_FRAMES - self->waiting.n_frames);
  serve (self);
}

static void
on_tick (SvlLoadPlayer *self)
{
  if (!is_busy (self))
    request_frames (self, MAX (self->speed / MOST_TICKS_A_SECOND, 1));
}

static void
svl_load_player_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const SvlLoadState *state = SVL_LOAD_PLAYER (object)->state;

  g_value_set_boolean (value, state && (id == PROP_HAS_STATE || state->unsplittable->len > 0));
}

static void
svl_load_player_dispose (GObject *object)
{
  SvlLoadPlayer *self = SVL_LOAD_PLAYER (object);

  g_clear_object (&self->ticker);
  g_clear_pointer (&self->stages, g_hash_table_unref);
  g_clear_pointer (&self->playback, drop_playback);
  g_clear_pointer (&self->state, drop_state);
  g_clear_error (&self->error);
  g_clear_object (&self->jobs);

  G_OBJECT_CLASS (svl_load_player_parent_class)->dispose (object);
}

static void
svl_load_player_class_init (SvlLoadPlayerClass *klass)
{
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  G_OBJECT_CLASS (klass)->get_property = svl_load_player_get_property;
  G_OBJECT_CLASS (klass)->dispose = svl_load_player_dispose;

  properties[PROP_HAS_STATE] = g_param_spec_boolean ("has-state", NULL, NULL, FALSE, flags);
  properties[PROP_HAS_UNSPLITTABLE] =
    g_param_spec_boolean ("has-unsplittable", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);

  changed_signal = g_signal_new ("changed", SVL_TYPE_LOAD_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  selection_signal = g_signal_new ("selection-changed", SVL_TYPE_LOAD_PLAYER, G_SIGNAL_RUN_LAST, 0,
                                   NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
svl_load_player_init (SvlLoadPlayer *self)
{
  self->speed = MOST_TICKS_A_SECOND;
  self->frame = SVL_NO_FRAME;
  self->ticker = svl_ticker_new (1000 / MOST_TICKS_A_SECOND);
  g_signal_connect_object (self->ticker, "tick", G_CALLBACK (on_tick), self, G_CONNECT_SWAPPED);
}

SvlLoadPlayer *
svl_load_player_new (SvlJobs *jobs, SvlLoadPlayer *peer)
{
  SvlLoadPlayer *self = g_object_new (SVL_TYPE_LOAD_PLAYER, NULL);

  self->jobs = g_object_ref (jobs);
  self->stages = peer ? g_hash_table_ref (peer->stages)
                      : g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
svl_load_player_take (SvlLoadPlayer *self, SvlPlayback *playback)
{
  svl_jobs_drop (self->jobs, &advance_job, self);
  drop_playback (self->playback);
  self->playback = playback;
  g_clear_error (&self->error);

  /* The old state stays on screen until the new one comes. */
  if (playback)
    svl_load_player_finish (self);
  else
    set_state (self, NULL);
}

SvlPlayback *
svl_load_player_get_playback (SvlLoadPlayer *self)
{
  return self->playback;
}

SvlLoadState *
svl_load_player_get_state (SvlLoadPlayer *self)
{
  return self->state;
}

const GError *
svl_load_player_get_error (SvlLoadPlayer *self)
{
  return self->error;
}

void
svl_load_player_step (SvlLoadPlayer *self)
{
  svl_load_player_set_playing (self, FALSE);
  request_frames (self, 1);
}

void
svl_load_player_step_back (SvlLoadPlayer *self)
{
  guint32 n_steps = 0;

  svl_load_player_set_playing (self, FALSE);
  if (!self->state || is_busy (self))
    return;

  for (guint32 i = 0; i < self->state->n_played; i++)
    n_steps += svl_profile_get_frame (self->state->profile, i)->n_slices > 0;
  self->waiting = (Request){ .rewinds = TRUE, .n_frames = MAX (n_steps, 1) - 1 };
  serve (self);
}

void
svl_load_player_set_playing (SvlLoadPlayer *self, gboolean playing)
{
  gboolean starts = playing && !svl_load_player_is_playing (self);

  svl_ticker_set_playing (self->ticker, playing);
  if (starts)
    on_tick (self);
}

gboolean
svl_load_player_is_playing (SvlLoadPlayer *self)
{
  return svl_ticker_is_playing (self->ticker);
}

SvlTicker *
svl_load_player_get_ticker (SvlLoadPlayer *self)
{
  return self->ticker;
}

void
svl_load_player_restart (SvlLoadPlayer *self)
{
  self->waiting = (Request){ .rewinds = TRUE };
  serve (self);
}

void
svl_load_player_finish (SvlLoadPlayer *self)
{
  request_frames (self, SVL_ALL_FRAMES);
  svl_load_player_set_playing (self, FALSE);
}

void
svl_load_player_set_speed (SvlLoadPlayer *self, guint frames_a_second)
{
  self->speed = frames_a_second;
  svl_ticker_set_interval (self->ticker, 1000 / MIN (frames_a_second, MOST_TICKS_A_SECOND));
}

void
svl_load_player_select_frame (SvlLoadPlayer *self, guint32 frame)
{
  set_frame (self, frame);
  g_signal_emit (self, selection_signal, 0);
}

void
svl_load_player_select_slice (SvlLoadPlayer *self, guint32 slice)
{
  self->slice = svl_profile_get_slice (self->state->profile, slice);
  self->frame = self->slice->frame;
  g_signal_emit (self, selection_signal, 0);
}

guint32
svl_load_player_get_frame (SvlLoadPlayer *self)
{
  return self->frame;
}

const SvlSlice *
svl_load_player_get_slice (SvlLoadPlayer *self)
{
  return self->slice;
}

const SvlWork *
svl_load_player_get_work (SvlLoadPlayer *self)
{
  return self->slice ? svl_profile_get_work (self->state->profile, self->slice->work) : NULL;
}

GdkRGBA
svl_load_player_get_stage_color (SvlLoadPlayer *self, const SvlPalette *palette, const char *stage)
{
  /* Red is left out, because it marks what is over budget. */
  static const guint hues[] = { 0, 2, 3, 4, 6, 7, 1 };
  gpointer number;
  GdkRGBA hue;
  guint shade;

  if (!g_hash_table_lookup_extended (self->stages, stage, NULL, &number)) {
    number = GUINT_TO_POINTER (g_hash_table_size (self->stages));
    g_hash_table_insert (self->stages, g_strdup (stage), number);
  }

  hue = palette->series[hues[GPOINTER_TO_UINT (number) % G_N_ELEMENTS (hues)]];
  shade = GPOINTER_TO_UINT (number) / G_N_ELEMENTS (hues) % 3;
  return svl_color_mix (hue, shade == 1 ? palette->background : palette->text, shade > 0 ? 0.5 : 0);
}

void
svl_load_player_forget_stages (SvlLoadPlayer *self)
{
  g_hash_table_remove_all (self->stages);
}

SvlLoadPlayer *
svl_load_player_observe (SvlLoadPlayer *self,
                         gpointer observer,
                         GCallback on_changed,
                         GCallback on_selected)
{
  if (on_changed)
    g_signal_connect_object (self, "changed", on_changed, observer, G_CONNECT_SWAPPED);
  if (on_selected)
    g_signal_connect_object (self, "selection-changed", on_selected, observer, G_CONNECT_SWAPPED);
  return g_object_ref (self);
}
