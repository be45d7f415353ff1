/* What can be done to the selected cells and records of a grid, and the keys for it. */

#pragma once

#include "browse/cell-editor.h"

#define SVL_TYPE_RECORD_ACTIONS (svl_record_actions_get_type ())
G_DECLARE_FINAL_TYPE (SvlRecordActions, svl_record_actions, SVL, RECORD_ACTIONS, GSimpleActionGroup)

/* The group belongs above the grid's table, as "records". Both arguments outlive it. */
SvlRecordActions *svl_record_actions_new (SvlRecordGrid *grid, SvlCellEditor *editor);

/* Enables those that suit the selection. */
void svl_record_actions_update (SvlRecordActions *self);
