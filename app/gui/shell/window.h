#pragma once

#include "shell/view.h"

#define SVL_TYPE_WINDOW (svl_window_get_type ())
G_DECLARE_FINAL_TYPE (SvlWindow, svl_window, SVL, WINDOW, AdwApplicationWindow)

SvlWindow *svl_window_new (GtkApplication *application);

SvlSession *svl_window_get_session (SvlWindow *self);
SvlView *svl_window_get_view (SvlWindow *self, const char *name);

/* The view that knows what to do with the file or folder at @path. */
SvlView *svl_window_find_opener (SvlWindow *self, const char *path);

/* Opens it there, after asking about any edits that this would discard. */
void svl_window_open (SvlWindow *self, const char *path);
void svl_window_open_file (SvlWindow *self, GFile *file);
