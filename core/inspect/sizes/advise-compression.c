/* What compressing the whole save would take off. */

#include <glib/gi18n-lib.h>
#include <zstd.h>

#include "base/error.h"
#include "inspect/sizes/advisers.h"

/* A save of up to twice this much is compressed whole, and of a larger one only these slices. */
#define N_SLICES 8
#define SLICE_BYTES ((gsize) 192 * 1024)

static gboolean
measure_compressed (SvlText text, gsize *size, GError **error)
{
  gsize room = ZSTD_compressBound (text.length);
  g_autofree char *discarded = g_malloc (room);

  *size = ZSTD_compress (discarded, room, text.data, text.length, ZSTD_CLEVEL_DEFAULT);
  return !ZSTD_isError (*size) ||
         svl_fail (error, SVL_ERROR_LIMIT, "%s", ZSTD_getErrorName (*size));
}

gboolean
svl_advise_on_compression (SvlAdviser *adviser, GError **error)
{
  g_autoptr (GBytes) content = svl_document_dup_text (adviser->document);
  SvlText text = svl_text_of_bytes (content);
  gboolean is_sampled = text.length > 2 * SLICE_BYTES * N_SLICES;
  g_autoptr (GString) slices = g_string_new (NULL);
  g_autofree char *size = NULL;
  gsize compressed;

  for (gsize i = 0; is_sampled && i < N_SLICES; i++)
    g_string_append_len (
      slices, text.data + (text.length / N_SLICES) * i + (text.length / N_SLICES - SLICE_BYTES) / 2,
      SLICE_BYTES);
  if (!measure_compressed (is_sampled ? svl_text_of_string (slices) : text, &compressed, error))
    return FALSE;
  if (is_sampled)
    compressed = (gsize) ((guint64) compressed * text.length / slices->len);

  size = g_format_size (compressed);
  svl_adviser_offer (
    adviser, SVL_ADVICE_COMPRESSION, 0, (gint64) text.length - (gint64) compressed,
    is_sampled ? _ ("With zstd at its default level it comes to about %s, judging by samples.")
               : _ ("With zstd at its default level it comes to %s."),
    size);
  return TRUE;
}
