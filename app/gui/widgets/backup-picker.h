#pragma once

#include "widgets/options.h"

/* Asks for one of the backups of @path as svl_options_ask() does, or says that there are none.
 * @picked gets the backup's path. */
void svl_pick_backup (GtkWidget *parent,
                      const char *path,
                      const char *heading,
                      const char *body,
                      const char *verb,
                      SvlPickedFunc picked,
                      gpointer owner);
