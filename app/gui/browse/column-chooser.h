/* A popover that lists the fields of a table's records, each with a check. It emits
 * "field-toggled" with the field's title and whether it is now wanted. */

#pragma once

#include <gtk/gtk.h>

#include "inspect/browse/records.h"

#define SVL_TYPE_COLUMN_CHOOSER (svl_column_chooser_get_type ())
G_DECLARE_FINAL_TYPE (SvlColumnChooser, svl_column_chooser, SVL, COLUMN_CHOOSER, GtkPopover)

/* Starts afresh, with the suggested fields checked. */
void svl_column_chooser_set_records (SvlColumnChooser *self, const SvlRecords *records);
