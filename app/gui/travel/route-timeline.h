/* Memory and waiting over the whole route. Dragging along it scrubs. */

#pragma once

#include "travel/pane.h"

#define SVL_TYPE_ROUTE_TIMELINE (svl_route_timeline_get_type ())
G_DECLARE_FINAL_TYPE (SvlRouteTimeline, svl_route_timeline, SVL, ROUTE_TIMELINE, SvlScenesPane)
