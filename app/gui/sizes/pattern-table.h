/* The columns and cells of the table of patterns. A row's number is its pattern's id. */

#pragma once

#include "inspect/sizes/measurement.h"
#include "widgets/table.h"

/* @measurement is where the one to show is kept. */
void svl_pattern_table_set_up (SvlTable *table, SvlMeasurement **measurement);
