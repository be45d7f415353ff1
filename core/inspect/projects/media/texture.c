#include "inspect/projects/media/texture.h"

#include <glib/gi18n-lib.h>

static guint64
count_blocks (guint side, guint block)
{
  return (side + block - 1) / block;
}

guint64
svl_texture_get_bytes (const SvlTexture *texture)
{
  const SvlPixelFormat *format = &texture->format;
  guint width = texture->width;
  guint height = texture->height;
  guint64 blocks = 0;

  while (TRUE) {
    blocks += count_blocks (width, format->block_width) *
              count_blocks (height, format->block_height);
    if (!texture->mipmaps || (width <= 1 && height <= 1))
      break;
    width = MAX (width / 2, 1);
    height = MAX (height / 2, 1);
  }

  return blocks * format->block_bytes * (texture->cube ? 6 : 1) * (texture->readable ? 2 : 1);
}

static guint
scale_side (guint side, guint to, guint from)
{
  return (guint) MAX (((guint64) side * to + from / 2) / from, 1);
}

void
svl_texture_fit (SvlTexture *texture, guint limit)
{
  guint longest = MAX (texture->width, texture->height);

  if (limit > 0 && longest > limit) {
    texture->width = scale_side (texture->width, limit, longest);
    texture->height = scale_side (texture->height, limit, longest);
  }
}

void
svl_texture_pad (SvlTexture *texture)
{
  texture->width = (texture->width + 3) & ~3u;
  texture->height = (texture->height + 3) & ~3u;
}

char *
svl_texture_describe (const SvlTexture *texture)
{
  const char *traits[] = {
    texture->cube ? _ ("cube map") : NULL,
    texture->mipmaps ? _ ("mipmaps") : NULL,
    texture->readable ? _ ("readable") : NULL,
  };
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%u × %u, %s", texture->width, texture->height, texture->format.name);
  for (guint i = 0; i < G_N_ELEMENTS (traits); i++)
    if (traits[i])
      g_string_append_printf (text, ", %s", traits[i]);
  return g_string_free (text, FALSE);
}

guint
svl_power_of_two_below (guint side)
{
  return 1u << (g_bit_storage (side) - 1);
}

guint
svl_power_of_two_above (guint side)
{
  guint below = svl_power_of_two_below (side);

  return below == side ? side : 2 * below;
}

guint
svl_power_of_two_nearest (guint side)
{
  guint below = svl_power_of_two_below (side);

  return 2 * side < 3 * below ? below : 2 * below;
}
