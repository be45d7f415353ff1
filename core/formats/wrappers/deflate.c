/* gzip, zlib and raw deflate. GIO reads them, but cannot write a header or a window as it was. */

#include "formats/wrappers/deflate.h"

#include <glib/gi18n-lib.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/bytes.h"
#include "base/error.h"

#define GZIP_HEADER_SIZE 10
#define BEST_RATIO 1032
#define WITH_GZIP_HEADER 16
#define MEMORY_LEVEL 8

enum {
  HAS_CHECKSUM = 2,
  HAS_EXTRA = 4,
  HAS_NAME = 8,
  HAS_COMMENT = 16
};

/* A whole stream ends in fewer zeros than this. */
#define LONGEST_ZERO_ENDING 16

typedef struct {
  SvlWrapper parent;
  GZlibCompressorFormat format;
  int level;
  int window_bits; /* As deflateInit2() takes them. */
  GZlibDecompressor *decompressor;
  GBytes *header; /* That of a gzip, with its name and time. */

  /* Zeros would inflate to nonsense, so where a long run ends the input they are tried apart. */
  gsize usable;       /* The input so far as it is fed. */
  gsize sound_output; /* What it had given before the zeros, once they are being tried. */
  gboolean in_zeros;
} Deflate;

static SvlMatch
probe (SvlText input, const SvlSecret *secret)
{
  guint32 header = svl_bytes_get_be (input, 0, 2);

  if (svl_is_gzip (input))
    return SVL_MATCH_CERTAIN;

  /* zlib has no magic: only a method and a window size, a checksum, and no preset dictionary. */
  if (input.length <= 2 || (header & 0x8F20) != 0x0800 || header % 31 != 0)
    return SVL_MATCH_NO;
  return header >> 8 == 0x78 ? SVL_MATCH_LIKELY : SVL_MATCH_POSSIBLE;
}

/* All that raw deflate rules out is the fourth type of block. */
static SvlMatch
probe_raw (SvlText input, const SvlSecret *secret)
{
  return input.length > 2 && (input.data[0] & 6) != 6 ? SVL_MATCH_POSSIBLE : SVL_MATCH_NO;
}

static gsize
measure_gzip_header (SvlText input)
{
  guint32 flags = svl_bytes_get_byte (input, 3);
  gsize length = GZIP_HEADER_SIZE;

  if (flags & HAS_EXTRA)
    length += 2 + svl_bytes_get_le (input, length, 2);
  for (guint32 string = HAS_NAME; string <= HAS_COMMENT; string <<= 1)
    while ((flags & string) && svl_bytes_get_byte (input, length++) != 0)
      continue;
  return MIN (length + (flags & HAS_CHECKSUM), input.length);
}

/* Both headers say roughly how hard the writer tried. */
static void
read_header (Deflate *self, SvlText input)
{
  static const int zlib_levels[] = { 1, 5, 6, 9 };
  guint32 effort = svl_bytes_get_byte (input, 8);

  if (self->parent.type == &svl_raw_deflate_wrapper) {
    self->parent.name = "deflate";
    self->format = G_ZLIB_COMPRESSOR_FORMAT_RAW;
    self->level = Z_DEFAULT_COMPRESSION;
    self->window_bits = -MAX_WBITS;
  } else if (svl_is_gzip (input)) {
    self->parent.name = "gzip";
    self->format = G_ZLIB_COMPRESSOR_FORMAT_GZIP;
    self->level = effort == 2 ? 9 : effort == 4 ? 1 : 6;
    self->window_bits = MAX_WBITS + WITH_GZIP_HEADER;
    self->header = g_bytes_new (input.data, measure_gzip_header (input));
  } else {
    self->parent.name = "zlib";
    self->format = G_ZLIB_COMPRESSOR_FORMAT_ZLIB;
    self->level = zlib_levels[svl_bytes_get_byte (input, 1) >> 6];
    self->window_bits = 8 + (int) (svl_bytes_get_byte (input, 0) >> 4);
  }
}

static void
begin (Deflate *self, SvlText input)
{
  read_header (self, input);
  self->decompressor = g_zlib_decompressor_new (self->format);
  self->usable = svl_text_strip_nuls (input).length;
  if (input.length - self->usable <= LONGEST_ZERO_ENDING)
    self->usable = input.length;
}

/* gzip ends with its size, but that is only a hint: a cut file ends with anything. */
static void
reserve_output (const Deflate *self, SvlText input, SvlBuffer *output)
{
  guint32 size = svl_bytes_get_le (input, input.length - sizeof size, sizeof size);

  if (self->header && size <= self->parent.max_size && size / BEST_RATIO <= input.length)
    svl_buffer_reserve (output, (gsize) size + 64, NULL);
}

static SvlStep
end_stream (Deflate *self, SvlText input, const SvlBuffer *output)
{
  if (!self->header || !svl_is_gzip (svl_bytes_from (input, self->parent.position)))
    return svl_wrapper_end_stream (&self->parent, input, output);

  g_converter_reset (G_CONVERTER (self->decompressor));
  return SVL_STEP_MORE;
}

SvlStep
svl_deflate_wrapper_pass_stream (SvlWrapper *wrapper,
                                 SvlText input,
                                 gsize length,
                                 const SvlBuffer *output)
{
  begin ((Deflate *) wrapper, input);
  wrapper->position = length;
  return end_stream ((Deflate *) wrapper, input, output);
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

  if (!self->decompressor) {
    begin (self, input);
    reserve_output (self, input, output);
  }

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
  SvlText header = self->header ? svl_text_of_bytes (self->header) : svl_text ("");
  /* zlib writes the shortest gzip header, so the file's own goes over that and the room before. */
  gsize start = MAX (header.length, GZIP_HEADER_SIZE) - GZIP_HEADER_SIZE;
  z_stream stream = { .next_in = (const Bytef *) content.data, .avail_in = (uInt) content.length };
  int status = deflateInit2 (&stream, self->level, Z_DEFLATED, self->window_bits, MEMORY_LEVEL,
                             Z_DEFAULT_STRATEGY);
  gsize bound = MIN (deflateBound (&stream, (uLong) content.length), G_MAXUINT32);

  if (status == Z_OK && svl_buffer_reserve (output, start + bound, NULL)) {
    stream.next_out = (Bytef *) output->data + start;
    stream.avail_out = (uInt) bound;
    status = deflate (&stream, Z_FINISH);
  }
  deflateEnd (&stream);
  if (status != Z_STREAM_END)
    return svl_fail (error, SVL_ERROR_LIMIT, _ ("There is not enough memory to hold it"));

  memcpy (output->data, header.data, header.length);
  output->length = start + stream.total_out;
  return svl_wrapper_pad (wrapper, output, error);
}

static void
finalize (SvlWrapper *wrapper)
{
  Deflate *self = (Deflate *) wrapper;

  g_clear_object (&self->decompressor);
  g_clear_pointer (&self->header, g_bytes_unref);
}

const SvlWrapperType svl_deflate_wrapper = {
  .instance_size = sizeof (Deflate),
  .probe = probe,
  .unwrap = unwrap,
  .wrap = wrap,
  .finalize = finalize,
};

const SvlWrapperType svl_raw_deflate_wrapper = {
  .instance_size = sizeof (Deflate),
  .probe = probe_raw,
  .unwrap = unwrap,
  .wrap = wrap,
  .finalize = finalize,
};
