#include "storage/encoding.h"

#include "base/limits.h"

#define CHECK_BYTES (8 * SVL_STEP_BYTES)
#define LONGEST_DECLARATION 256
#define LONGEST_ENCODING_NAME 40

static const char *
skip_ascii (const char *p, const char *end)
{
  for (guint64 words[4]; end - p >= (gssize) sizeof words; p += sizeof words) {
    memcpy (words, p, sizeof words);
    if ((words[0] | words[1] | words[2] | words[3]) & G_GUINT64_CONSTANT (0x8080808080808080))
      break;
  }
  while (p < end && (guchar) *p < 0x80)
    p++;
  return p;
}

/* Whether the text, or all of it but NUL padding, ends within the character at @p. */
static gboolean
is_cut_character (const char *p, const char *end)
{
  const char *stop = p + 1;

  while (stop < end && stop - p < 3 && (*stop & 0xC0) == 0x80)
    stop++;
  return g_utf8_get_char_validated (p, stop - p) == (gunichar) -2 &&
         (stop == end || (*stop == '\0' && end[-1] == '\0'));
}

gboolean
svl_utf8_check_step (SvlUtf8Check *check, SvlText text)
{
  const char *end = text.data + text.length;
  const char *stop = text.data + MIN (text.length, check->position + CHECK_BYTES);
  const char *p = text.data + check->position;
  gboolean valid = TRUE;

  while (valid && p < stop && (p = skip_ascii (p, stop)) < stop) {
    valid = g_utf8_get_char_validated (p, end - p) <= 0x10FFFF;
    if (valid) {
      check->has_non_ascii = TRUE;
      p = g_utf8_next_char (p);
    }
  }

  check->position = (gsize) (p - text.data);
  check->is_invalid = !valid && !is_cut_character (p, end);
  return valid && p < end;
}

const char *
svl_get_declared_encoding (SvlText text)
{
  g_autofree char *head = g_strndup (text.data, MIN (text.length, LONGEST_DECLARATION));
  char *start = strchr (head, '<');
  char *end = start && g_str_has_prefix (start, "<?xml") ? strstr (start, "?>") : NULL;
  char *name = end ? g_strstr_len (start, end - start, "encoding") : NULL;
  g_autofree char *lower = NULL;
  gsize length = 0;

  if (!name)
    return NULL;

  name += strlen ("encoding");
  name += strspn (name, " =\"'");
  while (g_ascii_isalnum (name[length]) || name[length] == '-' || name[length] == '_')
    length++;
  if (length == 0 || length > LONGEST_ENCODING_NAME)
    return NULL;

  lower = g_ascii_strdown (name, (gssize) length);
  return g_intern_string (lower);
}

gboolean
svl_is_legacy_encoding (const char *encoding)
{
  static const char markup[] = "<a b=\"&#1;\"/>";
  g_autofree char *converted = NULL;

  if (g_str_has_prefix (encoding, "utf"))
    return FALSE;

  converted = g_convert (markup, -1, encoding, "UTF-8", NULL, NULL, NULL);
  return g_strcmp0 (converted, markup) == 0;
}
