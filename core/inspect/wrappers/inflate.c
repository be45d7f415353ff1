#include "inspect/wrappers/inflate.h"

#include <libdeflate.h>

#include "formats/wrappers/deflate.h"

/* Less gains nothing, and more would keep a cancelled job waiting for over half a second. */
#define SMALLEST_INPUT ((gsize) 16 * 1024)
#define LARGEST_OUTPUT ((gsize) 256 * 1024 * 1024)

/* Room that is reserved and not used costs nothing. */
#define HIGHEST_RATIO 128

typedef struct libdeflate_decompressor Inflater;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Inflater, libdeflate_free_decompressor)

typedef enum libdeflate_result (*InflateFunc) (Inflater *inflater,
                                               const void *input,
                                               size_t length,
                                               void *output,
                                               size_t room,
                                               size_t *n_read,
                                               size_t *n_written);

/* Returns how much of @input the stream took, or 0. */
static gsize
run (InflateFunc inflate, SvlText input, guint64 room, SvlBuffer *output)
{
  g_autoptr (Inflater) inflater = input.length >= SMALLEST_INPUT ? libdeflate_alloc_decompressor ()
                                                                 : NULL;
  size_t n_read, n_written;

  room = MIN (room, LARGEST_OUTPUT);
  if (!inflater || !svl_buffer_reserve (output, room, NULL) ||
      inflate (inflater, input.data, input.length, output->data, room, &n_read, &n_written) !=
        LIBDEFLATE_SUCCESS)
    return 0;

  output->length = n_written;
  return n_read;
}

SvlStep
svl_wrapper_step_at_once (SvlWrapper *wrapper, SvlText input, SvlBuffer *output, GError **error)
{
  gsize length = 0;

  if (wrapper->type == &svl_deflate_wrapper)
    length =
      run (svl_is_gzip (input) ? libdeflate_gzip_decompress_ex : libdeflate_zlib_decompress_ex,
           input, MIN ((guint64) input.length * HIGHEST_RATIO, wrapper->max_size), output);
  return length > 0 ? svl_deflate_wrapper_pass_stream (wrapper, input, length, output)
                    : svl_wrapper_step (wrapper, input, output, error);
}

gboolean
svl_inflate_at_once (SvlText input, guint64 size, guint32 crc, SvlBuffer *output)
{
  if (size <= LARGEST_OUTPUT && run (libdeflate_deflate_decompress_ex, input, size, output) > 0 &&
      output->length == size && libdeflate_crc32 (0, output->data, size) == crc)
    return TRUE;

  output->length = 0;
  return FALSE;
}
