/* A load along its busy time, in lanes of frames, stages and sections. */

#pragma once

#include "load/chart.h"

#define SVL_TYPE_TIMELINE_CHART (svl_timeline_chart_get_type ())
G_DECLARE_FINAL_TYPE (SvlTimelineChart, svl_timeline_chart, SVL, TIMELINE_CHART, SvlLoadChart)
