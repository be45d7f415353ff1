/* UTF-16 and the legacy encodings. A byte order mark becomes UTF-8's, and so comes back by itself.
 */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text-file.h"
#include "formats/wrapper.h"

typedef struct {
  SvlWrapper parent;
  GCharsetConverter *decoder;
} Charset;

static gboolean
fail_unencodable (const SvlWrapper *wrapper, GError **error)
{
  return svl_fail (error, SVL_ERROR_REFUSED, _ ("The text has characters that %s cannot hold"),
                   wrapper->name);
}

static gboolean
encode (const SvlWrapper *wrapper, SvlText content, SvlBuffer *output, GError **error)
{
  g_autoptr (GCharsetConverter) encoder = g_charset_converter_new (wrapper->name, "UTF-8", error);

  return encoder && (svl_convert_all (G_CONVERTER (encoder), content, output, NULL) ||
                     fail_unencodable (wrapper, error));
}

static GConverterResult
decode_step (Charset *self, SvlText input, SvlBuffer *output, GError **error)
{
  if (!self->decoder &&
      !(self->decoder = g_charset_converter_new ("UTF-8", self->parent.name, error)))
    return G_CONVERTER_ERROR;
  return svl_convert_step (G_CONVERTER (self->decoder), input, &self->parent.position, output,
                           error);
}

static void
finalize (SvlWrapper *wrapper)
{
  g_clear_object (&((Charset *) wrapper)->decoder);
}

static gboolean
detect_utf16 (SvlText input)
{
  return svl_detect_utf16 (input) != NULL;
}

static SvlStep
unwrap_utf16 (SvlWrapper *wrapper, SvlText input, SvlBuffer *output, GError **error)
{
  g_autoptr (GError) failure = NULL;
  GConverterResult result;

  wrapper->name = g_str_equal (svl_detect_utf16 (input), "UTF-16LE") ? "utf-16le" : "utf-16be";
  result = decode_step ((Charset *) wrapper, input, output, &failure);
  if (result != G_CONVERTER_ERROR)
    return result == G_CONVERTER_FINISHED ? SVL_STEP_DONE : SVL_STEP_MORE;

  if (failure->domain == SVL_ERROR) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return SVL_STEP_FAILED;
  }
  return svl_wrapper_end_damaged (
    wrapper, input.length - wrapper->position < 4 ? SVL_DAMAGE_TRUNCATED : SVL_DAMAGE_MALFORMED,
    output, _ ("The UTF-16 text has half of a character."));
}

const SvlWrapperType svl_utf16_wrapper = { sizeof (Charset), detect_utf16, unwrap_utf16, encode,
                                           finalize };

/* iconv refuses five bytes of Windows-1252, so that one is converted here. It is also what garbled
 * UTF-8 is read as, so a byte order mark passes through both ways. */

static gsize
copy_bom (SvlText input, SvlBuffer *output)
{
  SvlText bom = svl_text (SVL_UTF8_BOM);

  return svl_text_has_prefix (input, bom.data) && svl_buffer_append (output, bom, NULL) ? bom.length
                                                                                        : 0;
}

static SvlStep
unwrap_windows_1252 (SvlWrapper *wrapper, SvlText input, SvlBuffer *output, GError **error)
{
  gsize end = MIN (input.length, wrapper->position + SVL_STEP_BYTES);

  if (!svl_buffer_reserve (output, MAX (input.length - wrapper->position, 3 * SVL_STEP_BYTES),
                           error))
    return SVL_STEP_FAILED;

  if (wrapper->position == 0)
    wrapper->position = copy_bom (input, output);
  for (; wrapper->position < end; wrapper->position++) {
    guchar byte = (guchar) input.data[wrapper->position];

    if (byte < 0x80)
      output->data[output->length++] = (char) byte;
    else
      output->length += (gsize) g_unichar_to_utf8 (svl_windows_1252_to_unichar (byte),
                                                   output->data + output->length);
  }
  return end < input.length ? SVL_STEP_MORE : SVL_STEP_DONE;
}

static gboolean
wrap_windows_1252 (const SvlWrapper *wrapper, SvlText content, SvlBuffer *output, GError **error)
{
  if (!svl_buffer_reserve (output, content.length, error))
    return FALSE;

  for (const char *p = content.data + copy_bom (content, output); p < content.data + content.length;
       p = g_utf8_next_char (p)) {
    gunichar c = (guchar) *p < 0x80 ? (gunichar) *p : g_utf8_get_char (p);
    guint byte = c <= 0xFF ? c : 0x80;

    while (byte < 0x9F && svl_windows_1252_to_unichar ((guchar) byte) != c)
      byte++;
    if (svl_windows_1252_to_unichar ((guchar) byte) != c)
      return fail_unencodable (wrapper, error);
    output->data[output->length++] = (char) byte;
  }
  return TRUE;
}

/* Some encodings spell one character in two ways, and saving must not change which. */
static gboolean
comes_back (const SvlWrapper *wrapper, SvlText original, SvlText decoded)
{
  g_auto (SvlBuffer) encoded = { 0 };

  return decoded.length == 0 || (encode (wrapper, decoded, &encoded, NULL) &&
                                 svl_text_equal (svl_buffer_get_text (&encoded), original));
}

static SvlStep
unwrap_legacy (SvlWrapper *wrapper, SvlText input, SvlBuffer *output, GError **error)
{
  gsize from = wrapper->position, to = output->length;
  GConverterResult result;

  if (g_str_equal (wrapper->name, SVL_WINDOWS_1252))
    return unwrap_windows_1252 (wrapper, input, output, error);

  result = decode_step ((Charset *) wrapper, input, output, NULL);
  if (result != G_CONVERTER_ERROR &&
      comes_back (wrapper, (SvlText){ input.data + from, wrapper->position - from },
                  (SvlText){ output->data + to, output->length - to }))
    return result == G_CONVERTER_FINISHED ? SVL_STEP_DONE : SVL_STEP_MORE;

  wrapper->name = SVL_WINDOWS_1252;
  wrapper->position = output->length = 0;
  return SVL_STEP_MORE;
}

static gboolean
wrap_legacy (const SvlWrapper *wrapper, SvlText content, SvlBuffer *output, GError **error)
{
  return (g_str_equal (wrapper->name, SVL_WINDOWS_1252) ? wrap_windows_1252
                                                        : encode) (wrapper, content, output, error);
}

SvlWrapper *
svl_legacy_wrapper_new (const char *charset)
{
  static const SvlWrapperType type = { sizeof (Charset), NULL, unwrap_legacy, wrap_legacy,
                                       finalize };
  SvlWrapper *wrapper = svl_wrapper_new (&type, SVL_HIGHEST_MAX_SIZE, NULL);

  wrapper->name = charset;
  return wrapper;
}
