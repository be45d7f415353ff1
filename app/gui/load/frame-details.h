/* The selected frame or slice, with the way to its section; and a warning of what cannot be split.
 */

#pragma once

#include <adwaita.h>

#include "load/player.h"

#define SVL_TYPE_FRAME_DETAILS (svl_frame_details_get_type ())
G_DECLARE_FINAL_TYPE (SvlFrameDetails, svl_frame_details, SVL, FRAME_DETAILS, AdwBin)

void svl_frame_details_set_player (SvlFrameDetails *self, SvlLoadPlayer *player);
