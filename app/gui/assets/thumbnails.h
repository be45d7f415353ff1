/* Small copies of image files, decoded one at a time on a worker, the last asked for first. Emits
 * "loaded" whenever one more is ready. */

#pragma once

#include <gtk/gtk.h>

#include "shell/jobs.h"

#define SVL_TYPE_THUMBNAILS (svl_thumbnails_get_type ())
G_DECLARE_FINAL_TYPE (SvlThumbnails, svl_thumbnails, SVL, THUMBNAILS, GObject)

SvlThumbnails *svl_thumbnails_new (SvlJobs *jobs);

/* NULL if the file is no image, or is not ready: it is then asked for. Fit to call while drawing.
 */
GdkTexture *svl_thumbnails_get (SvlThumbnails *self, const char *path);

/* Lets go of every image, since their files may have changed. */
void svl_thumbnails_forget (SvlThumbnails *self);
