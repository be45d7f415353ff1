/* Advice on how the text is written: its digits, its white space, and compressing it. */

#include <glib/gi18n-lib.h>
#include <zstd.h>

#include "base/error.h"
#include "base/units.h"
#include "inspect/sizes/advisers.h"

/* About what a 32-bit float holds. */
#define USEFUL_DIGITS 7
#define COMPRESSION_STEP ((gsize) 1 << 20)

/* The characters of a number's fraction that are trailing zeros or lie past the useful digits. */
static gsize
count_needless_digits (SvlText number)
{
  const char *end = number.data + number.length;
  const char *point = memchr (number.data, '.', number.length);
  const char *kept = point;
  const char *at;
  guint n_significant = 0;

  if (!point || !svl_text_is_number (number))
    return 0;

  for (at = number.data; at < end && g_ascii_tolower (*at) != 'e'; at++) {
    if (!g_ascii_isdigit (*at) || (*at == '0' && n_significant == 0))
      continue;
    if (++n_significant <= USEFUL_DIGITS && at > point && *at != '0')
      kept = at + 1;
  }
  return (gsize) (at - kept);
}

void
svl_advise_on_digits (SvlAdviser *adviser, const SvlColumn *column)
{
  g_autofree char *example = NULL;
  g_autofree char *count = NULL;
  SvlText worst = { 0 };
  gsize most = 0;
  guint32 n_numbers = 0;
  gint64 saving = 0;

  for (guint32 i = 0; i < column->count; i++) {
    SvlText value = svl_node_get_raw_value (adviser->document, column->nodes[i]);
    gsize needless = count_needless_digits (value);

    if (needless == 0 ||
        svl_node_get_value_type (adviser->document, column->nodes[i]) != SVL_VALUE_NUMBER)
      continue;
    n_numbers++;
    saving += (gint64) needless;
    if (needless > most) {
      most = needless;
      worst = value;
    }
  }
  if (n_numbers == 0)
    return;

  example = svl_text_dup_preview (worst, 32);
  count = svl_format_count (n_numbers);
  svl_adviser_offer (
    adviser, SVL_ADVICE_DIGITS, column->id, saving,
    ngettext ("%s number, %s, has trailing zeros or more digits than a 32-bit float holds.",
              "%s numbers such as %s have trailing zeros or more digits than a 32-bit float holds.",
              n_numbers),
    count, example);
}

static gint64
count_json_whitespace (SvlText text)
{
  gboolean in_string = FALSE;
  gint64 count = 0;

  for (gsize i = 0; i < text.length; i++) {
    if (text.data[i] == '"')
      in_string = !in_string;
    else if (!in_string)
      count += svl_is_space (text.data[i]);
    else if (text.data[i] == '\\')
      i++;
  }
  return count;
}

/* Counts the white space between tags, unless it is an element's whole value. */
static gint64
count_xml_whitespace (SvlText text)
{
  const char *end = text.data + text.length;
  const char *at = text.data;
  const char *tag;
  gint64 count = 0;

  while ((tag = memchr (at, '<', (gsize) (end - at)))) {
    const char *closer = svl_text_has_prefix (svl_text_between (tag, end), "<![") ? "]]>" : ">";
    const char *close = memmem (tag, (gsize) (end - tag), closer, strlen (closer));
    gboolean opens;

    if (!close)
      break;
    opens = tag[1] != '/' && close[-1] != '/';
    close += strlen (closer);
    for (at = close; at < end && svl_is_space (*at);)
      at++;
    if (end - at >= 2 && at[0] == '<' && !(opens && at[1] == '/'))
      count += at - close;
  }
  return count;
}

void
svl_advise_on_whitespace (SvlAdviser *adviser, SvlText text)
{
  gint64 saving = svl_document_get_syntax (adviser->document) == SVL_SYNTAX_XML
                    ? count_xml_whitespace (text)
                    : count_json_whitespace (text);

  svl_adviser_offer (adviser, SVL_ADVICE_WHITESPACE, 0, saving, "%s",
                     _ ("Spaces and line breaks between values mean nothing to a parser."));
}

static void
free_compressor (ZSTD_CCtx *compressor)
{
  ZSTD_freeCCtx (compressor);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZSTD_CCtx, free_compressor)

gboolean
svl_advise_on_compression (SvlAdviser *adviser,
                           SvlText text,
                           const SvlProgress *progress,
                           GError **error)
{
  g_autoptr (ZSTD_CCtx) compressor = ZSTD_createCCtx ();
  g_autofree char *discarded = g_malloc (ZSTD_CStreamOutSize ());
  g_autofree char *size = NULL;
  ZSTD_inBuffer in = { text.data };
  gsize compressed = 0;
  gsize pending;

  do {
    ZSTD_outBuffer out = { discarded, ZSTD_CStreamOutSize () };

    if (!svl_progress_update (progress, (double) in.pos / (double) text.length, error))
      return FALSE;
    in.size = MIN (in.pos + COMPRESSION_STEP, text.length);
    pending = ZSTD_compressStream2 (compressor, &out, &in,
                                    in.size == text.length ? ZSTD_e_end : ZSTD_e_continue);
    if (ZSTD_isError (pending))
      return svl_fail (error, SVL_ERROR_LIMIT, "%s", ZSTD_getErrorName (pending));
    compressed += out.pos;
  } while (in.pos < text.length || pending > 0);

  size = g_format_size (compressed);
  svl_adviser_offer (adviser, SVL_ADVICE_COMPRESSION, 0, (gint64) text.length - (gint64) compressed,
                     _ ("With zstd at its default level it comes to %s."), size);
  return TRUE;
}
