/* What an image file's header says, without its pixels. */

#pragma once

#include "base/text.h"

#define SVL_MAX_IMAGE_SIDE (1u << 17)

typedef struct {
  guint width;
  guint height;
  guint channels; /* 1 grey, 2 grey and alpha, 3 colour, 4 colour and alpha. */
  gboolean high_range;
  gboolean scalable;
  gboolean rows_in_order; /* Each row is final as soon as it is decoded. */
  const char *loader;     /* gdk-pixbuf's name for the format, or NULL if it has none. */
} SvlImage;

/* Reads PNG, JPEG, GIF, BMP, PSD, WebP, OpenEXR, Radiance and TGA. @content may be just
 * the start of the file. */
gboolean svl_image_parse (SvlText content, SvlImage *image);

/* The same for a whole file, which may also be TIFF or SVG. */
gboolean svl_image_identify (SvlText content, SvlImage *image);

/* Whether gdk-pixbuf may know its format, and it is of a size to hold in memory. */
gboolean svl_image_can_be_decoded (const SvlImage *image);

/* Decodes until it meets a pixel that is not opaque. An image that has an alpha channel and cannot
 * be decoded counts as transparent. */
gboolean svl_image_is_transparent (const SvlImage *image, SvlText content);

static inline gboolean
svl_image_has_alpha (const SvlImage *image)
{
  return image->channels % 2 == 0;
}

static inline gboolean
svl_image_is_plausible (const SvlImage *image)
{
  return image->width > 0 && image->width <= SVL_MAX_IMAGE_SIDE && image->height > 0 &&
         image->height <= SVL_MAX_IMAGE_SIDE && image->channels >= 1 && image->channels <= 4;
}
