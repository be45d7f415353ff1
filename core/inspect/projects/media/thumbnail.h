#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

/* The image at @path, scaled to fit a square of @side. A small one is enlarged without blurring.
 * NULL if it cannot be decoded, or is too large to. */
GdkPixbuf *svl_load_thumbnail (const char *path, int side);
