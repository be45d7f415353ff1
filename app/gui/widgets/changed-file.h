/* The question that follows a write which failed with SVL_ERROR_CHANGED_ON_DISK. */

#pragma once

#include "widgets/dialogs.h"

/* The answers are "cancel", "overwrite", "save-as" and, if it is offered, "reload". */
void svl_ask_about_changed_file (GtkWidget *parent,
                                 const char *path,
                                 gboolean offers_reload,
                                 SvlAnsweredFunc answered,
                                 gpointer owner);
