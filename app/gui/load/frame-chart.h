/* A bar for each frame of a load, coloured by stage, against the line of its budget. */

#pragma once

#include "load/chart.h"

#define SVL_TYPE_FRAME_CHART (svl_frame_chart_get_type ())
G_DECLARE_FINAL_TYPE (SvlFrameChart, svl_frame_chart, SVL, FRAME_CHART, SvlLoadChart)
