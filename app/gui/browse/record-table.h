/* A list of like records as a sortable table, a column a field. A click selects the cell's value.
 */

#pragma once

#include "inspect/browse/records.h"
#include "shell/session.h"

#define SVL_TYPE_RECORD_TABLE (svl_record_table_get_type ())
G_DECLARE_FINAL_TYPE (SvlRecordTable, svl_record_table, SVL, RECORD_TABLE, GtkBox)

/* It emits "left" when the selection goes outside the list, or the list goes away. */
void svl_record_table_set_session (SvlRecordTable *self, SvlSession *session);

/* Shows @list and follows edits to it, until it is stopped. */
void svl_record_table_start (SvlRecordTable *self, SvlRecordList list);
void svl_record_table_stop (SvlRecordTable *self);
