/* Plays a load on workers, and holds what the parts of the Load view share: its latest state and
 * the selected frame. Emits "changed" for another state and for a failure, and
 * "selection-changed". Its properties are "has-state" and "has-unsplittable". */

#pragma once

#include "inspect/profile/playback.h"
#include "shell/jobs.h"
#include "widgets/palette.h"
#include "widgets/ticker.h"

#define SVL_TYPE_LOAD_PLAYER (svl_load_player_get_type ())
G_DECLARE_FINAL_TYPE (SvlLoadPlayer, svl_load_player, SVL, LOAD_PLAYER, GObject)

/* It colours stages as @peer does, which may be NULL. */
SvlLoadPlayer *svl_load_player_new (SvlJobs *jobs, SvlLoadPlayer *peer);

/* Takes @playback, which may be NULL, and goes through all of it at once. */
void svl_load_player_take (SvlLoadPlayer *self, SvlPlayback *playback);
SvlPlayback *svl_load_player_get_playback (SvlLoadPlayer *self);

/* NULL until the playback has given one, and after a failure. */
SvlLoadState *svl_load_player_get_state (SvlLoadPlayer *self);
const GError *svl_load_player_get_error (SvlLoadPlayer *self);

/* Stepping or playing a load that is finished starts it again. */
void svl_load_player_step (SvlLoadPlayer *self);
void svl_load_player_step_back (SvlLoadPlayer *self);
void svl_load_player_set_playing (SvlLoadPlayer *self, gboolean playing);
gboolean svl_load_player_is_playing (SvlLoadPlayer *self);
SvlTicker *svl_load_player_get_ticker (SvlLoadPlayer *self);
void svl_load_player_restart (SvlLoadPlayer *self);
void svl_load_player_finish (SvlLoadPlayer *self);
void svl_load_player_set_speed (SvlLoadPlayer *self, guint frames_a_second);

/* The selection follows the load as it plays, and goes to the worst frame when it ends. Selecting a
 * frame selects its longest slice, and selecting a slice its frame. */
void svl_load_player_select_frame (SvlLoadPlayer *self, guint32 frame);
void svl_load_player_select_slice (SvlLoadPlayer *self, guint32 slice);

/* SVL_NO_FRAME or NULL if there is none. An idle frame has no slice, and background work no frame.
 */
guint32 svl_load_player_get_frame (SvlLoadPlayer *self);
const SvlSlice *svl_load_player_get_slice (SvlLoadPlayer *self);
const SvlWork *svl_load_player_get_work (SvlLoadPlayer *self);

/* Each stage gets a colour of its own when it is first asked for, and keeps it until all are
 * forgotten. They repeat after 21 stages. */
GdkRGBA svl_load_player_get_stage_color (SvlLoadPlayer *self,
                                         const SvlPalette *palette,
                                         const char *stage);
void svl_load_player_forget_stages (SvlLoadPlayer *self);

/* Calls @on_changed and @on_selected, either of which may be NULL, with @observer as long as that
 * lives. Returns a new reference. */
SvlLoadPlayer *svl_load_player_observe (SvlLoadPlayer *self,
                                        gpointer observer,
                                        GCallback on_changed,
                                        GCallback on_selected);
