/* The bars about the open save: its damage, its warnings, a change to it on disk, and a warning
 * about the last edit. */

#pragma once

#include "browse/save-writer.h"

#define SVL_TYPE_FILE_NOTICES (svl_file_notices_get_type ())
G_DECLARE_FINAL_TYPE (SvlFileNotices, svl_file_notices, SVL, FILE_NOTICES, GtkBox)

/* Gives @view the actions "repair" and "show-damage". What @writer writes is no change on disk. */
SvlFileNotices *svl_file_notices_new (SvlView *view, SvlSaveWriter *writer);

/* Shows @text until there is another revision. */
void svl_file_notices_warn (SvlFileNotices *self, const char *text);
