/* gzip and zlib. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "formats/wrapper.h"

#define GZIP_HEADER_SIZE 10
#define BEST_RATIO 1032

/* A whole stream ends in fewer zeros than this. */
#define LONGEST_ZERO_ENDING 16

typedef struct {
  SvlWrapper parent;
  GZlibCompressorFormat format;
  int level;
  GZlibDecompressor *decompressor;
  GFileInfo *header; /* The name and time in a gzip header. */

  /* Zeros would inflate to nonsense, so where a long run ends the input they are tried apart. */
  gsize usable;       /* The input so far as it is fed. */
  gsize sound_output; /* What it had given before the zeros, once they are being tried. */
  gboolean in_zeros;
} Deflate;

static gboolean
is_gzip (SvlText input)
{
  return svl_text_has_prefix (input, "\x1F\x8B\x08");
}

static gboolean
detect (SvlText input)
{
  const guchar *bytes = (const guchar *) input.data;

  /* zlib has no magic: only the usual window size, a checksum, and no preset dictionary. */
  return is_gzip (input) || (input.length > 2 && bytes[0] == 0x78 &&
                             (0x7800 + bytes[1]) % 31 == 0 && !(bytes[1] & 0x20));
}

/* Both headers say roughly how hard the writer tried. */
static int
read_level (SvlText input)
{
  static const int zlib_levels[] = { 1, 5, 6, 9 };

  if (!is_gzip (input))
    return zlib_levels[(guchar) input.data[1] >> 6];
  if (input.length < GZIP_HEADER_SIZE)
    return 6;
  return input.data[8] == 2 ? 9 : input.data[8] == 4 ? 1 : 6;
}

static void
begin (Deflate *self, SvlText input, SvlBuffer *output)
{
  guint32 size;

  self->parent.name = is_gzip (input) ? "gzip" : "zlib";
  self->format = is_gzip (input) ? G_ZLIB_COMPRESSOR_FORMAT_GZIP : G_ZLIB_COMPRESSOR_FORMAT_ZLIB;
  self->level = read_level (input);
  self->decompressor = g_zlib_decompressor_new (self->format);
  self->usable = svl_text_strip_nuls (input).length;
  if (input.length - self->usable <= LONGEST_ZERO_ENDING)
    self->usable = input.length;

  /* gzip ends with its size, but that is only a hint: a cut file ends with anything. */
  if (is_gzip (input) && input.length > GZIP_HEADER_SIZE) {
    memcpy (&size, input.data + input.length - sizeof size, sizeof size);
    size = GUINT32_FROM_LE (size);
    if (size <= self->parent.max_size && size / BEST_RATIO <= input.length)
      svl_buffer_reserve (output, (gsize) size + 64, NULL);
  }
}

static SvlStep
end_stream (Deflate *self, SvlText input, const SvlBuffer *output)
{
  SvlWrapper *wrapper = &self->parent;
  SvlText rest = { input.data + wrapper->position, input.length - wrapper->position };
  GFileInfo *header = g_zlib_decompressor_get_file_info (self->decompressor);

  if (header && !self->header)
    self->header = g_object_ref (header);

  if (self->format == G_ZLIB_COMPRESSOR_FORMAT_GZIP && is_gzip (rest)) {
    g_converter_reset (G_CONVERTER (self->decompressor));
    return SVL_STEP_MORE;
  }

  /* Saving would drop whatever else is there, so it counts as damage. */
  for (gsize i = 0; i < rest.length; i++)
    if (rest.data[i] != '\0' && !svl_is_space (rest.data[i]))
      return svl_wrapper_end_damaged (wrapper, SVL_DAMAGE_MALFORMED, output,
                                      _ ("Other data follows the compressed data."));
  return SVL_STEP_DONE;
}

static SvlStep
break_off (Deflate *self, SvlText input, SvlBuffer *output, gboolean wants_more)
{
  SvlWrapper *wrapper = &self->parent;

  if (self->in_zeros) {
    output->length = self->sound_output;
    return svl_wrapper_end_damaged (wrapper, SVL_DAMAGE_ZERO_FILLED, output, NULL);
  }

  if (wants_more && self->usable < input.length) {
    self->in_zeros = TRUE;
    self->sound_output = output->length;
    self->usable += LONGEST_ZERO_ENDING;
    return SVL_STEP_MORE;
  }

  if (wants_more)
    return svl_wrapper_end_damaged (wrapper, SVL_DAMAGE_TRUNCATED, output,
                                    _ ("The compressed data stops before its end."));
  return svl_wrapper_end_damaged (wrapper, SVL_DAMAGE_MALFORMED, output,
                                  _ ("The compressed data is corrupt."));
}

static SvlStep
unwrap (SvlWrapper *wrapper, SvlText input, SvlBuffer *output, GError **error)
{
  Deflate *self = (Deflate *) wrapper;
  g_autoptr (GError) failure = NULL;
  GConverterResult result;

  if (!self->decompressor)
    begin (self, input, output);

  result = svl_convert_step (G_CONVERTER (self->decompressor),
                             (SvlText){ input.data, self->usable }, &wrapper->position, output,
                             &failure);
  if (result != G_CONVERTER_ERROR)
    return result == G_CONVERTER_FINISHED ? end_stream (self, input, output) : SVL_STEP_MORE;

  if (failure->domain == SVL_ERROR) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return SVL_STEP_FAILED;
  }
  return break_off (self, input, output,
                    g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT));
}

static gboolean
wrap (const SvlWrapper *wrapper, SvlText content, SvlBuffer *output, GError **error)
{
  const Deflate *self = (const Deflate *) wrapper;
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (self->format, self->level);

  if (self->header && g_file_info_has_attribute (self->header, G_FILE_ATTRIBUTE_STANDARD_NAME))
    g_zlib_compressor_set_file_info (compressor, self->header);
  return svl_convert_all (G_CONVERTER (compressor), content, output, error);
}

static void
finalize (SvlWrapper *wrapper)
{
  Deflate *self = (Deflate *) wrapper;

  g_clear_object (&self->decompressor);
  g_clear_object (&self->header);
}

const SvlWrapperType svl_deflate_wrapper = { sizeof (Deflate), detect, unwrap, wrap, finalize };
