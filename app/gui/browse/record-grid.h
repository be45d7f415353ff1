/* Shows records in an SvlTable, and knows which node is in which cell. The first column names the
 * record, and each of the others is a field. */

#pragma once

#include "inspect/browse/records.h"
#include "shell/session.h"
#include "widgets/table.h"

#define SVL_TYPE_RECORD_GRID (svl_record_grid_get_type ())
G_DECLARE_FINAL_TYPE (SvlRecordGrid, svl_record_grid, SVL, RECORD_GRID, GObject)

#define SVL_NO_FIELD G_MAXUINT

/* Becomes the source of @table. Both arguments outlive it. */
SvlRecordGrid *svl_record_grid_new (SvlTable *table, SvlSession *session);
SvlTable *svl_record_grid_get_table (SvlRecordGrid *self);
SvlSession *svl_record_grid_get_session (SvlRecordGrid *self);

/* The first records choose the columns, which then stay until they are set to NULL. */
void svl_record_grid_set_records (SvlRecordGrid *self, SvlRecords *records);
SvlRecords *svl_record_grid_get_records (SvlRecordGrid *self);

void svl_record_grid_show_field (SvlRecordGrid *self, const char *title, gboolean is_shown);
guint svl_record_grid_get_n_columns (SvlRecordGrid *self);

/* SVL_NO_FIELD for the first column, and for one that no record fills any more. */
guint svl_record_grid_get_field (SvlRecordGrid *self, guint column);
guint svl_record_grid_get_current_field (SvlRecordGrid *self);
/* SVL_NO_NODE in the first column, and for an empty cell. */
SvlNode svl_record_grid_get_cell (SvlRecordGrid *self, guint row, guint column);

/* Whether a row is selected and may be edited, and whether its current cell is a field too. */
gboolean svl_record_grid_can_edit_records (SvlRecordGrid *self);
gboolean svl_record_grid_can_edit_cells (SvlRecordGrid *self);
