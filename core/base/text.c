#include "base/text.h"

#define CONTROL_PICTURES 0x2400
#define REPLACEMENT_CHARACTER 0xFFFD

SvlText
svl_text_of_bytes (GBytes *bytes)
{
  gsize length;
  const char *data = g_bytes_get_data (bytes, &length);

  return (SvlText){ data ? data : "", length };
}

SvlText
svl_text_strip_start (SvlText text)
{
  while (text.length > 0 && svl_is_space (text.data[0]))
    text = (SvlText){ text.data + 1, text.length - 1 };
  return text;
}

SvlText
svl_text_strip (SvlText text)
{
  while (text.length > 0 && svl_is_space (text.data[text.length - 1]))
    text.length--;
  return svl_text_strip_start (text);
}

SvlText
svl_text_strip_nuls (SvlText text)
{
  static const char zeros[64];

  while (text.length >= sizeof zeros &&
         memcmp (text.data + text.length - sizeof zeros, zeros, sizeof zeros) == 0)
    text.length -= sizeof zeros;
  while (text.length > 0 && text.data[text.length - 1] == '\0')
    text.length--;
  return text;
}

static gboolean
skip_digits (const char **cursor, const char *end)
{
  const char *start = *cursor;

  while (*cursor < end && g_ascii_isdigit (**cursor))
    (*cursor)++;
  return *cursor > start;
}

static void
skip_sign (const char **cursor, const char *end)
{
  if (*cursor < end && (**cursor == '-' || **cursor == '+'))
    (*cursor)++;
}

gboolean
svl_text_is_number (SvlText text)
{
  const char *p = text.data;
  const char *end = p + text.length;
  gboolean has_digits;

  skip_sign (&p, end);
  if (p < end && g_ascii_isupper (*p)) {
    SvlText word = svl_text_between (p, end);

    return svl_text_is (word, "NaN") || svl_text_is (word, "Infinity") || svl_text_is (word, "INF");
  }

  has_digits = skip_digits (&p, end);
  if (p < end && *p == '.') {
    p++;
    has_digits |= skip_digits (&p, end);
  }
  if (has_digits && p < end && (*p == 'e' || *p == 'E')) {
    p++;
    skip_sign (&p, end);
    has_digits = skip_digits (&p, end);
  }
  return has_digits && p == end;
}

gboolean
svl_text_is_integer (SvlText text)
{
  const char *p = text.data;
  const char *end = p + text.length;

  skip_sign (&p, end);
  return skip_digits (&p, end) && p == end;
}

gboolean
svl_text_is_utf8 (SvlText text)
{
  const char *end = text.data + text.length;

  for (const char *p = text.data; !g_utf8_validate_len (p, (gsize) (end - p), &p); p++)
    if (*p != '\0')
      return FALSE;
  return TRUE;
}

gboolean
svl_text_is_odd_number (SvlText text)
{
  static const char *const spellings[] = {
    "nan", "inf", "infinity", "nan(ind)", "nan(snan)", "1.#inf", "1.#ind", "1.#qnan", "1.#snan",
  };
  const char *p = text.data;
  const char *end = p + text.length;

  skip_sign (&p, end);
  while (end - p > 3 && p[0] == '1' && end[-1] == '0')
    end--;
  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    if ((gsize) (end - p) == strlen (spellings[i]) &&
        g_ascii_strncasecmp (p, spellings[i], (gsize) (end - p)) == 0)
      return TRUE;
  return FALSE;
}

gboolean
svl_text_is_boolean (SvlText text)
{
  return (text.length == 4 && g_ascii_strncasecmp (text.data, "true", 4) == 0) ||
         (text.length == 5 && g_ascii_strncasecmp (text.data, "false", 5) == 0);
}

gboolean
svl_text_to_double (SvlText text, double *number)
{
  char on_stack[64];
  g_autofree char *on_heap = NULL;
  char *terminated = on_stack;

  if (!svl_text_is_number (text))
    return FALSE;

  if (text.length >= sizeof on_stack)
    terminated = on_heap = g_malloc (text.length + 1);
  memcpy (terminated, text.data, text.length);
  terminated[text.length] = '\0';
  *number = g_ascii_strtod (terminated, NULL);
  return TRUE;
}

char *
svl_text_dup_preview (SvlText text, guint max_characters)
{
  GString *preview = g_string_new (NULL);
  const char *p = text.data;
  const char *end = p + text.length;

  for (guint n = 0; p < end && n < max_characters; n++) {
    gunichar c = (guchar) *p < 0x80 ? (guchar) *p : g_utf8_get_char_validated (p, end - p);
    gboolean valid = c <= 0x10FFFF;

    p = valid ? g_utf8_next_char (p) : p + 1;
    if (!valid || (c >= 0x7F && c < 0xA0))
      c = REPLACEMENT_CHARACTER;
    if (c >= 0x20 && c < 0x7F)
      g_string_append_c (preview, (char) c);
    else
      g_string_append_unichar (preview, c < 0x20 ? CONTROL_PICTURES + c : c);
  }
  if (p < end)
    g_string_append (preview, "…");
  return g_string_free (preview, FALSE);
}
