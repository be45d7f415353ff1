/* The buttons that play the route, and its headline figures. */

#pragma once

#include "travel/pane.h"
#include "widgets/ticker.h"

#define SVL_TYPE_TRANSPORT_BAR (svl_transport_bar_get_type ())
G_DECLARE_FINAL_TYPE (SvlTransportBar, svl_transport_bar, SVL, TRANSPORT_BAR, SvlScenesPane)

void svl_transport_bar_set_ticker (SvlTransportBar *self, SvlTicker *ticker);
