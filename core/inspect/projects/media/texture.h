/* The memory that a texture takes once an engine has imported it. */

#pragma once

#include <glib.h>

typedef struct {
  const char *name;
  guint block_width;
  guint block_height;
  guint block_bytes;
} SvlPixelFormat;

#define SVL_PIXELS(name, bytes) ((SvlPixelFormat){ name, 1, 1, bytes })
#define SVL_BLOCKS(name, bytes) ((SvlPixelFormat){ name, 4, 4, bytes })

typedef struct {
  guint width;
  guint height;
  SvlPixelFormat format;
  SvlPixelFormat refused; /* The compression that its dimensions rule out, or all zeros. */
  gboolean mipmaps;
  gboolean cube;
  gboolean readable; /* The engine keeps a second copy for the CPU. */
} SvlTexture;

guint64 svl_texture_get_bytes (const SvlTexture *texture);

/* Shrinks it, keeping its shape, until no side is longer than @limit. 0 is no limit. */
void svl_texture_fit (SvlTexture *texture, guint limit);

/* Rounds its sides up to multiples of 4. */
void svl_texture_pad (SvlTexture *texture);

/* Such as "512 × 512, DXT5, mipmaps". */
char *svl_texture_describe (const SvlTexture *texture);

guint svl_power_of_two_below (guint side);
guint svl_power_of_two_above (guint side);
guint svl_power_of_two_nearest (guint side);
