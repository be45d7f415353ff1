/* Shows what a repair of the session's save would lose, and writes it to a new file. */

#pragma once

#include "shell/session.h"

#define SVL_TYPE_REPAIR_DIALOG (svl_repair_dialog_get_type ())
G_DECLARE_FINAL_TYPE (SvlRepairDialog, svl_repair_dialog, SVL, REPAIR_DIALOG, AdwWindow)

void svl_repair_dialog_present (GtkWidget *parent, SvlSession *session);

/* What its choosers lead to. Writing closes the dialog, and opens the new file. */
void svl_repair_dialog_take_from (SvlRepairDialog *self, const char *older);
void svl_repair_dialog_write (SvlRepairDialog *self, const char *path);
