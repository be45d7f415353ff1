/* Writes the save on a worker, and asks first if the file has changed or the game may reject it. It
 * gives its view the action "restore-backup". */

#pragma once

#include "browse/save-opener.h"

#define SVL_TYPE_SAVE_WRITER (svl_save_writer_get_type ())
G_DECLARE_FINAL_TYPE (SvlSaveWriter, svl_save_writer, SVL, SAVE_WRITER, GObject)

/* @view and @opener outlive it. */
SvlSaveWriter *svl_save_writer_new (SvlView *view, SvlSaveOpener *opener);

/* The view's `save`. */
void svl_save_writer_save (SvlSaveWriter *self, gboolean choose_path);
gboolean svl_save_writer_is_writing (SvlSaveWriter *self);
