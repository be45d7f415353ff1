#include "inspect/projects/media/thumbnail.h"

#include "inspect/projects/media/image.h"

GdkPixbuf *
svl_load_thumbnail (const char *path, int side)
{
  g_autoptr (GdkPixbuf) small = NULL;
  int width = 0, height = 0;
  int factor;

  if (!gdk_pixbuf_get_file_info (path, &width, &height) || width <= 0 || height <= 0 ||
      (guint64) width * (guint64) height > SVL_MAX_DECODED_PIXELS)
    return NULL;

  factor = side / MAX (width, height);
  if (factor == 0)
    return gdk_pixbuf_new_from_file_at_scale (path, side, side, TRUE, NULL);

  small = gdk_pixbuf_new_from_file (path, NULL);
  return small
           ? gdk_pixbuf_scale_simple (small, factor * width, factor * height, GDK_INTERP_NEAREST)
           : NULL;
}
