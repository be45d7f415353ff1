#include "persist/encode.h"

#include <gio/gio.h>

#include "base/limits.h"

/* Deeper lines are indented no further, or a file would grow with the square of its depth. */
#define DEEPEST_INDENT 32

void
svl_encode_indent (guint depth, GString *out)
{
  g_string_append_c (out, '\n');
  for (guint i = 0; i < MIN (depth, DEEPEST_INDENT) * 2; i++)
    g_string_append_c (out, ' ');
}

static gboolean
append_gzip (SvlBuffer *out, SvlText text, GError **error)
{
  g_autoptr (GZlibCompressor) compressor =
    g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  GConverterResult result = G_CONVERTER_CONVERTED;

  while (result == G_CONVERTER_CONVERTED) {
    gsize n_read = 0;
    gsize n_written = 0;

    if (!svl_buffer_reserve (out, SVL_STEP_BYTES, error))
      return FALSE;

    result = g_converter_convert (G_CONVERTER (compressor), text.data, text.length,
                                  out->data + out->length, SVL_STEP_BYTES, G_CONVERTER_INPUT_AT_END,
                                  &n_read, &n_written, error);
    text = (SvlText){ text.data + n_read, text.length - n_read };
    out->length += n_written;
  }
  return result == G_CONVERTER_FINISHED;
}

gboolean
svl_encode (const SvlEntry *root,
            SvlSaveFormat format,
            gboolean compress,
            SvlBuffer *out,
            GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (format == SVL_SAVE_FORMAT_BINARY)
    return svl_encode_binary (root, compress, out, error);

  if (format == SVL_SAVE_FORMAT_JSON)
    svl_encode_json (root, text);
  else if (!svl_encode_xml (root, text, error))
    return FALSE;

  if (compress)
    return append_gzip (out, svl_text_of_string (text), error);
  return svl_buffer_append (out, svl_text_of_string (text), error);
}
