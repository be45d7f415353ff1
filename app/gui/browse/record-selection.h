/* Keeps the selected cells of a grid and the session's selection the same.
 *
 * Its property "summary" says what is selected, as in "3 cells selected". */

#pragma once

#include "browse/record-grid.h"

#define SVL_TYPE_RECORD_SELECTION (svl_record_selection_get_type ())
G_DECLARE_FINAL_TYPE (SvlRecordSelection, svl_record_selection, SVL, RECORD_SELECTION, GObject)

/* @grid and @filter, the field that narrows its records, outlive it. */
SvlRecordSelection *svl_record_selection_new (SvlRecordGrid *grid, GtkEditable *filter);

/* Selects the cells that the session has. Returns FALSE if its selection is outside the list. */
gboolean svl_record_selection_follow (SvlRecordSelection *self);
