#include <glib/gi18n-lib.h>

#include "inspect/opening/envelope.h"
#include "inspect/opening/reading.h"

GBytes *
svl_wrappers_wrap (const GPtrArray *wrappers, GBytes *content, GError **error)
{
  /* An envelope may hold the length or the checksum of any layer within it, the nearest first. */
  g_autoptr (GPtrArray) layers = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  g_ptr_array_add (layers, g_bytes_ref (content));
  for (guint i = wrappers->len; i > 0; i--) {
    const SvlWrapper *wrapper = g_ptr_array_index (wrappers, i - 1);
    g_auto (SvlBuffer) wrapped = { 0 };

    if (wrapper->type == &svl_envelope_wrapper
          ? !svl_envelope_wrap (wrapper, layers, &wrapped, error)
          : !wrapper->type->wrap (wrapper, svl_text_of_bytes (layers->pdata[0]), &wrapped, error))
      return NULL;
    g_ptr_array_insert (layers, 0, svl_buffer_steal_bytes (&wrapped));
  }
  return g_ptr_array_steal_index (layers, 0);
}

/* Takes the description of what is inside @wrapper. A name that is not listed is a well-known one.
 */
static char *
describe_around (const SvlWrapper *wrapper, char *inner)
{
  static const struct {
    const char *name;
    const char *phrase;
  } phrases[] = {
    /* Translators: in each of these, %s is a format, such as "XML", or an earlier such phrase. */
    { "aes-cbc", N_ ("%s, encrypted with AES") },
    { "aes-ecb", N_ ("%s, encrypted with AES") },
    { "base64", N_ ("%s in Base64") },
    { "deflate", N_ ("%s, compressed with Deflate") },
    { "easy-save-3", N_ ("%s, encrypted by Easy Save 3") },
    { "godot-compressed", N_ ("%s, compressed by Godot") },
    { "godot-encrypted", N_ ("%s, encrypted by Godot") },
    { "header", N_ ("%s after a header") },
    { "lz-string", N_ ("%s, compressed with LZString") },
    { "lz4", N_ ("%s, compressed with LZ4") },
    { "percent", N_ ("%s, URL-encoded") },
    { "trailer", N_ ("%s with a trailer") },
    { "utf-16be", N_ ("%s in big-endian UTF-16") },
    { "utf-16le", N_ ("%s in UTF-16") },
    { "utf-8", N_ ("%s in UTF-8 with invalid bytes") },
    { "utf8-bytes", N_ ("%s, with its bytes stored as text") },
    { "windows-1252", N_ ("%s in Windows-1252") },
    { "xor", N_ ("%s, scrambled with XOR") },
    { "zip", N_ ("%s in a zip archive") },
    { "zstd", N_ ("%s, compressed with Zstandard") },
  };
  g_autofree char *taken = inner;

  for (gsize i = 0; i < G_N_ELEMENTS (phrases); i++) {
    if (g_str_equal (wrapper->name, phrases[i].name)) {
      GString *description = g_string_new (_ (phrases[i].phrase));

      g_string_replace (description, "%s", taken, 1);
      return g_string_free (description, FALSE);
    }
  }
  /* Translators: a format and its wrapper, such as "XML in gzip". */
  return g_strdup_printf (_ ("%s in %s"), taken, wrapper->name);
}

char *
svl_wrappers_describe (const GPtrArray *wrappers, const char *title)
{
  char *description = g_strdup (title);

  for (guint i = wrappers->len; i > 0; i--)
    description = describe_around (g_ptr_array_index (wrappers, i - 1), description);
  return description;
}
