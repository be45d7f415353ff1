/* What Unity makes of an image or a sound, by its import settings. */

#include <glib/gi18n-lib.h>

#include "inspect/projects/unity/unity-meta.h"

enum {
  TYPE_NORMAL_MAP = 1,
  TYPE_SPRITE = 8,
  TYPE_SINGLE_CHANNEL = 10
};
enum {
  SHAPE_CUBE = 2
};
enum {
  UNCOMPRESSED,
  NORMAL_QUALITY,
  HIGH_QUALITY,
  LOW_QUALITY
};
enum {
  ALPHA_FROM_FILE = 1,
  ALPHA_FROM_GREY = 2
};
enum {
  DECOMPRESS_ON_LOAD,
  COMPRESSED_IN_MEMORY,
  STREAMING
};
enum {
  CODEC_PCM = 0,
  CODEC_ADPCM = 2
};
enum {
  RATE_OVERRIDDEN = 2
};

/* The values of TextureImporterFormat that are chosen here. */
enum {
  OLD_TRUE_COLOUR = -3,
  OLD_16_BIT = -2,
  RGBA32 = 4,
  DXT1 = 10,
  DXT5 = 12,
  RGBA16 = 13,
  RGBA_HALF = 17,
  BC6H = 24,
  BC7 = 25,
  BC4 = 26,
  ETC2_RGB = 45,
  ETC2_RGBA = 47,
  ASTC_4 = 48,
  ASTC_6 = 50,
  ASTC_8 = 51,
  R8 = 63,
};

#define ASTC_FORMATS(first)                                                                        \
  [first] = { "ASTC 4×4", 4, 4, 16 }, { "ASTC 5×5", 5, 5, 16 }, { "ASTC 6×6", 6, 6, 16 },          \
  { "ASTC 8×8", 8, 8, 16 }, { "ASTC 10×10", 10, 10, 16 },                                          \
  {                                                                                                \
    "ASTC 12×12", 12, 12, 16                                                                       \
  }

/* By TextureImporterFormat. A GPU pads three channels to four, and Crunch only saves disk space. */
static const SvlPixelFormat formats[] = {
  [1] = { "Alpha8", 1, 1, 1 },
  [2] = { "ARGB16", 1, 1, 2 },
  [3] = { "RGB24", 1, 1, 4 },
  [RGBA32] = { "RGBA32", 1, 1, 4 },
  [5] = { "ARGB32", 1, 1, 4 },
  [7] = { "RGB16", 1, 1, 2 },
  [9] = { "R16", 1, 1, 2 },
  [DXT1] = { "DXT1", 4, 4, 8 },
  [DXT5] = { "DXT5", 4, 4, 16 },
  [RGBA16] = { "RGBA16", 1, 1, 2 },
  [15] = { "RHalf", 1, 1, 2 },
  [16] = { "RGHalf", 1, 1, 4 },
  [RGBA_HALF] = { "RGBAHalf", 1, 1, 8 },
  [18] = { "RFloat", 1, 1, 4 },
  [19] = { "RGFloat", 1, 1, 8 },
  [20] = { "RGBAFloat", 1, 1, 16 },
  [22] = { "RGB9E5", 1, 1, 4 },
  [BC6H] = { "BC6H", 4, 4, 16 },
  [BC7] = { "BC7", 4, 4, 16 },
  [BC4] = { "BC4", 4, 4, 8 },
  [27] = { "BC5", 4, 4, 16 },
  [28] = { "DXT1", 4, 4, 8 },
  [29] = { "DXT5", 4, 4, 16 },
  [30] = { "PVRTC RGB2", 8, 4, 8 },
  [31] = { "PVRTC RGBA2", 8, 4, 8 },
  [32] = { "PVRTC RGB4", 4, 4, 8 },
  [33] = { "PVRTC RGBA4", 4, 4, 8 },
  [34] = { "ETC", 4, 4, 8 },
  [41] = { "EAC R", 4, 4, 8 },
  [43] = { "EAC RG", 4, 4, 16 },
  [ETC2_RGB] = { "ETC2 RGB", 4, 4, 8 },
  [46] = { "ETC2 RGBA1", 4, 4, 8 },
  [ETC2_RGBA] = { "ETC2 RGBA8", 4, 4, 16 },
  ASTC_FORMATS (ASTC_4),
  ASTC_FORMATS (54),
  [62] = { "RG16", 1, 1, 2 },
  [R8] = { "R8", 1, 1, 1 },
  [64] = { "ETC", 4, 4, 8 },
  [65] = { "ETC2 RGBA8", 4, 4, 16 },
  ASTC_FORMATS (66),
  [72] = { "RG32", 1, 1, 4 },
  [73] = { "RGB48", 1, 1, 8 },
  [74] = { "RGBA64", 1, 1, 8 },
};

static int
choose_plain_format (const SvlUnityMeta *meta, const SvlImage *image)
{
  if (meta->texture_type == TYPE_SINGLE_CHANNEL)
    return R8;
  return image->high_range ? RGBA_HALF : RGBA32;
}

static int
choose_format (const SvlUnityMeta *meta, const SvlImage *image, gboolean alpha, SvlTarget target)
{
  const SvlUnityTextureSettings *settings = &meta->texture[target];
  int quality = settings->compression;

  if (settings->format > 0 && settings->format < (int) G_N_ELEMENTS (formats) &&
      formats[settings->format].name)
    return settings->format;
  if (settings->format == OLD_16_BIT)
    return RGBA16;
  if (settings->format == OLD_TRUE_COLOUR || quality == UNCOMPRESSED)
    return choose_plain_format (meta, image);

  if (target == SVL_TARGET_IOS || (target == SVL_TARGET_ANDROID && meta->android_astc))
    return quality == HIGH_QUALITY ? ASTC_4 : (quality == LOW_QUALITY ? ASTC_8 : ASTC_6);
  if (image->high_range)
    return target == SVL_TARGET_DESKTOP ? BC6H : RGBA_HALF;
  if (target == SVL_TARGET_ANDROID)
    return alpha ? ETC2_RGBA : ETC2_RGB;
  if (meta->texture_type == TYPE_SINGLE_CHANNEL)
    return BC4;
  if (quality == HIGH_QUALITY && target == SVL_TARGET_DESKTOP)
    return BC7;
  return alpha ? DXT5 : DXT1;
}

static guint
scale_side (guint side, int mode)
{
  switch (mode) {
  case 1:
    return svl_power_of_two_nearest (side);
  case 2:
    return svl_power_of_two_above (side);
  case 3:
    return svl_power_of_two_below (side);
  default:
    return side;
  }
}

/* The six faces lie in a strip or a cross, or else the image is a panorama. */
static guint
get_face_side (const SvlImage *image)
{
  guint longer = MAX (image->width, image->height);
  guint shorter = MIN (image->width, image->height);

  return svl_power_of_two_nearest (3 * longer == 4 * shorter ? shorter / 3 : shorter);
}

static gboolean
suits_blocks (guint side, gboolean mipmaps)
{
  return side % 4 == 0 && (!mipmaps || side == svl_power_of_two_below (side));
}

static gboolean
can_be_stored (const SvlTexture *texture)
{
  return texture->format.block_width == 1 || g_str_has_prefix (texture->format.name, "ASTC") ||
         (suits_blocks (texture->width, texture->mipmaps) &&
          suits_blocks (texture->height, texture->mipmaps));
}

SvlTexture
svl_unity_make_texture (const SvlImage *image,
                        gboolean transparent,
                        SvlTarget target,
                        gconstpointer settings)
{
  const SvlUnityMeta *meta = settings;
  int scaling = meta->texture_type == TYPE_SPRITE ? 0 : meta->power_of_two;
  gboolean alpha = meta->texture_type == TYPE_NORMAL_MAP || meta->alpha_source == ALPHA_FROM_GREY ||
                   (meta->alpha_source == ALPHA_FROM_FILE && transparent);
  SvlTexture texture = {
    .width = scale_side (image->width, scaling),
    .height = scale_side (image->height, scaling),
    .format = formats[choose_format (meta, image, alpha, target)],
    .mipmaps = meta->mipmaps != 0,
    .cube = meta->texture_shape == SHAPE_CUBE,
    .readable = meta->readable != 0,
  };

  if (texture.cube)
    texture.width = texture.height = get_face_side (image);
  svl_texture_fit (&texture, (guint) MAX (meta->texture[target].max_size, 0));

  if (!can_be_stored (&texture)) {
    texture.refused = texture.format;
    texture.format = formats[choose_plain_format (meta, image)];
  }
  return texture;
}

SvlHeldSound
svl_unity_hold_sound (const SvlSound *sound,
                      guint64 disk_bytes,
                      SvlTarget target,
                      gconstpointer settings)
{
  const SvlUnityMeta *meta = settings;
  const SvlUnitySoundSettings *chosen = &meta->sound[target];
  SvlSound imported = *sound;
  guint64 plain, decoder, streamed;

  if (meta->mono)
    imported.channels = 1;
  if (chosen->rate_mode == RATE_OVERRIDDEN && chosen->rate > 0)
    imported.rate = (guint) MIN (chosen->rate, 192000);

  /* The buffers are as Unity's Project Auditor estimates them, and the ratios as its manual gives
   * them. */
  plain = svl_sound_get_plain_bytes (&imported, 16);
  decoder = (guint64) imported.rate * imported.channels * 8 / 5;
  streamed = 64000 + decoder;

  if (chosen->load_type == STREAMING)
    return (SvlHeldSound){ streamed, _ ("streamed") };
  if (chosen->load_type == COMPRESSED_IN_MEMORY && chosen->codec != CODEC_PCM)
    return (SvlHeldSound){ decoder + (chosen->codec == CODEC_ADPCM ? plain * 2 / 7 : plain / 10),
                           _ ("compressed") };
  return (SvlHeldSound){ plain, _ ("uncompressed"), .decoded = TRUE, .light_bytes = streamed };
}
