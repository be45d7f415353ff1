/* The files and folders that were opened last, kept in the settings. */

#pragma once

#include <glib.h>

/* Their paths, newest first, without those that are gone. */
GStrv svl_recent_files_list (void);
void svl_recent_files_add (const char *path);
void svl_recent_files_clear (void);
