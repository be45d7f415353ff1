/* The frames and the timeline of a load, each with the baseline's beside it, and the game's memory.
 */

#pragma once

#include "load/baseline.h"
#include "load/memory-chart.h"

#define SVL_TYPE_LOAD_CHARTS (svl_load_charts_get_type ())
G_DECLARE_FINAL_TYPE (SvlLoadCharts, svl_load_charts, SVL, LOAD_CHARTS, GtkBox)

/* Call it once. */
void svl_load_charts_bind (SvlLoadCharts *self, SvlLoadPlayer *player, SvlBaseline *baseline);

/* @watch has the trace that the load is from, and is NULL for a save. Call it whenever that
 * changes. */
void svl_load_charts_show_trace (SvlLoadCharts *self, SvlTraceWatch *watch);

/* Magnifies the timeline by @factor. 0 shows the whole of it, and of the frames. */
void svl_load_charts_zoom (SvlLoadCharts *self, double factor);

SvlMemoryChart *svl_load_charts_get_memory (SvlLoadCharts *self);
