/* Chooses one of the loads of a trace, or else all of them, or the latest while a game writes it.
 * It emits "chosen" when the person has chosen another. */

#pragma once

#include "load/trace-watch.h"

#define SVL_TYPE_LOAD_PICKER (svl_load_picker_get_type ())
G_DECLARE_FINAL_TYPE (SvlLoadPicker, svl_load_picker, SVL, LOAD_PICKER, AdwBin)

/* Call it on each change of @watch, which is always the same one. Returns whether that brings
 * another profile. */
gboolean svl_load_picker_update (SvlLoadPicker *self, SvlTraceWatch *watch, SvlTraceChange change);

/* The chosen part of the trace, or NULL without a trace. */
SvlProfile *svl_load_picker_get_profile (SvlLoadPicker *self);

/* The number of the chosen load, from 1, or 0 for all or the latest. */
guint svl_load_picker_get_number (SvlLoadPicker *self);

/* Whether the game is in the middle of the chosen load. */
gboolean svl_load_picker_is_mid_load (SvlLoadPicker *self);

gboolean svl_load_picker_has_choice (SvlLoadPicker *self);
