/* The field that shows the path of the selection, and goes to a path, a pattern or a name. */

#pragma once

#include "shell/view.h"

#define SVL_TYPE_PATH_ENTRY (svl_path_entry_get_type ())
G_DECLARE_FINAL_TYPE (SvlPathEntry, svl_path_entry, SVL, PATH_ENTRY, GtkEntry)

/* Gives @view the actions "go-to" and "select-like". */
void svl_path_entry_set_up (SvlPathEntry *self, SvlView *view);

/* Shows the selection even in place of what is being typed. */
void svl_path_entry_reset (SvlPathEntry *self);
