/* Opens a save on a worker, and asks for a format, a password or a key where that may help. It
 * gives its view the actions "reload", "reopen-as" and "choose-member". */

#pragma once

#include "shell/view.h"

#define SVL_TYPE_SAVE_OPENER (svl_save_opener_get_type ())
G_DECLARE_FINAL_TYPE (SvlSaveOpener, svl_save_opener, SVL, SAVE_OPENER, GObject)

/* @view outlives it. */
SvlSaveOpener *svl_save_opener_new (SvlView *view);

/* Neither asks about the edits that there are by now. A reload keeps the place. */
void svl_save_opener_open (SvlSaveOpener *self, const char *path);
void svl_save_opener_reload (SvlSaveOpener *self);
