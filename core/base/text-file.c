#include "base/text-file.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"

gunichar
svl_windows_1252_to_unichar (guchar byte)
{
  static const gunichar2 from_0x80[32] = {
    0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178,
  };

  return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

static gboolean
is_plain_ascii (char c)
{
  return g_ascii_isprint (c) || svl_is_space (c);
}

const char *
svl_detect_utf16 (SvlText content)
{
  const char *p = content.data;

  if (svl_text_has_prefix (content, "\xFF\xFE"))
    return "UTF-16LE";
  if (svl_text_has_prefix (content, "\xFE\xFF"))
    return "UTF-16BE";
  if (content.length >= 4 && is_plain_ascii (p[0]) && !p[1] && is_plain_ascii (p[2]) && !p[3])
    return "UTF-16LE";
  if (content.length >= 4 && !p[0] && is_plain_ascii (p[1]) && !p[2] && is_plain_ascii (p[3]))
    return "UTF-16BE";
  return NULL;
}

static char *
convert_to_utf8 (SvlText content)
{
  const char *utf16 = svl_detect_utf16 (content);
  GString *converted;

  if (utf16)
    return g_convert (content.data, (gssize) content.length, "UTF-8", utf16, NULL, NULL, NULL);
  if (memchr (content.data, '\0', content.length))
    return NULL;
  if (g_utf8_validate_len (content.data, content.length, NULL))
    return g_strndup (content.data, content.length);

  converted = g_string_sized_new (content.length);
  for (gsize i = 0; i < content.length; i++)
    g_string_append_unichar (converted, svl_windows_1252_to_unichar ((guchar) content.data[i]));
  return g_string_free (converted, FALSE);
}

char *
svl_text_file_decode (SvlText content, GError **error)
{
  char *text = convert_to_utf8 (content);
  const char *from = text;
  char *to = text;

  if (!text) {
    svl_fail (error, SVL_ERROR_UNKNOWN_FORMAT, _ ("This is not a text file"));
    return NULL;
  }

  if (g_str_has_prefix (from, SVL_UTF8_BOM))
    from += strlen (SVL_UTF8_BOM);
  for (; *from; from++) {
    if (*from != '\r')
      *to++ = *from;
    else if (from[1] != '\n')
      *to++ = '\n';
  }
  *to = '\0';
  return text;
}

char *
svl_text_file_read (const char *path, GError **error)
{
  g_autoptr (GBytes) content = svl_file_read (path, SVL_DEFAULT_MAX_SIZE, error);
  char *text;

  if (!content)
    return NULL;

  text = svl_text_file_decode (svl_text_of_bytes (content), error);
  if (!text)
    svl_prefix_place (error, path, 0);
  return text;
}
