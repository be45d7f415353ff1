#include "inspect/references/infer/shape.h"

#define MAX_ID_LENGTH 128
#define MAX_OBJECT_PATH_LENGTH 512
#define MAX_LONG_DIGITS 20
#define MIN_HEX_DIGITS 7
#define GUID_DIGITS 32

gsize
svl_measure_guid (SvlText text)
{
  gboolean has_dashes = text.length > 8 && text.data[8] == '-';
  gsize length = GUID_DIGITS + (has_dashes ? 4 : 0);

  if (text.length < length || (text.length > length && g_ascii_isalnum (text.data[length])))
    return 0;

  for (gsize i = 0; i < length; i++) {
    gboolean wants_dash = has_dashes && (i == 8 || i == 13 || i == 18 || i == 23);

    if (wants_dash ? text.data[i] != '-' : !g_ascii_isxdigit (text.data[i]))
      return 0;
  }
  return length;
}

gint64
svl_read_small_number (SvlText text)
{
  gboolean is_negative = text.data[0] == '-';
  gint64 number = 0;

  for (gsize i = is_negative ? 1 : 0; i < text.length; i++)
    number = number * 10 + (text.data[i] - '0');
  return is_negative ? -number : number;
}

static gboolean
is_one_of (SvlText text, const char *const *spellings)
{
  for (; *spellings; spellings++) {
    if (strlen (*spellings) == text.length &&
        g_ascii_strncasecmp (text.data, *spellings, text.length) == 0)
      return TRUE;
  }
  return FALSE;
}

static SvlValueShape
shape_of_integer (SvlText text, gsize n_digits)
{
  /* -1 as unsigned types hold it, and the ends of a 32-bit integer. */
  static const char *const extremes[] = { "4294967295", "18446744073709551615", "2147483647",
                                          "-2147483648", NULL };

  if (n_digits <= SVL_MAX_NUMBER_DIGITS)
    return svl_text_is (text, "-1") ? SVL_SHAPE_NONE : SVL_SHAPE_NUMBER;
  if (n_digits > MAX_LONG_DIGITS)
    return SVL_SHAPE_TOKEN;
  return is_one_of (text, extremes) ? SVL_SHAPE_NONE : SVL_SHAPE_LONG;
}

static SvlValueShape
shape_of_guid (SvlText text)
{
  for (gsize i = 0; i < text.length; i++) {
    if (text.data[i] != '0' && text.data[i] != '-')
      return SVL_SHAPE_GUID;
  }
  return SVL_SHAPE_NONE;
}

static SvlValueShape
shape_of_word (SvlText text)
{
  static const char *const nothing[] = { "null",   "none",    "nil", "undefined",
                                         "(null)", "invalid", NULL };

  if (svl_text_is_boolean (text))
    return SVL_SHAPE_OTHER;
  return text.length <= 9 && is_one_of (text, nothing) ? SVL_SHAPE_NONE : SVL_SHAPE_WORD;
}

static gboolean
is_typed (SvlText text)
{
  const char *colon = memchr (text.data, ':', text.length);

  if (!colon || !g_ascii_isalpha (text.data[0]) || !g_ascii_isdigit (text.data[text.length - 1]))
    return FALSE;

  for (const char *p = text.data; p < text.data + text.length; p++) {
    if (p != colon && !g_ascii_isalnum (*p) && *p != '_')
      return FALSE;
  }
  return TRUE;
}

/* An engine's name for an object, as "/Maps/Cave.Cave:Level.Door_2" is, leads to no node. */
static gboolean
is_object_path (SvlText text)
{
  const char *colon = text.data[0] == '/' && text.length <= MAX_OBJECT_PATH_LENGTH
                        ? memchr (text.data, ':', text.length)
                        : NULL;

  return colon && !memchr (colon, '/', (gsize) (text.data + text.length - colon)) &&
         memchr (colon, '.', (gsize) (text.data + text.length - colon));
}

SvlValueShape
svl_shape_of (SvlText text)
{
  gsize n_digits = 0;
  gboolean has_space = FALSE;

  if (text.length == 0)
    return SVL_SHAPE_NONE;
  if (is_object_path (text))
    return SVL_SHAPE_TOKEN;
  if (text.data[0] == '/' || svl_text_has_prefix (text, "../") ||
      svl_text_has_prefix (text, "#/") || svl_text_is (text, ".."))
    return SVL_SHAPE_PATH;
  if (text.length > MAX_ID_LENGTH)
    return SVL_SHAPE_OTHER;

  for (gsize i = 0; i < text.length; i++) {
    n_digits += text.data[i] >= '0' && text.data[i] <= '9';
    has_space |= (guchar) text.data[i] <= ' ';
  }

  if (n_digits == 0)
    return shape_of_word (text);
  if (svl_measure_guid (text) == text.length)
    return shape_of_guid (text);
  if (n_digits + (text.data[0] == '-') == text.length)
    return shape_of_integer (text, n_digits);
  /* One hexadecimal id in some hundreds reads as a number with an exponent. */
  if (svl_text_is_number (text) && (n_digits < MIN_HEX_DIGITS || n_digits + 1 < text.length ||
                                    memchr (text.data, '.', text.length)))
    return SVL_SHAPE_OTHER;
  if (has_space)
    return SVL_SHAPE_WORD;
  return is_typed (text) ? SVL_SHAPE_TYPED : SVL_SHAPE_TOKEN;
}

gboolean
svl_name_is_key (SvlText name)
{
  SvlValueShape shape = svl_shape_of (name);

  return shape == SVL_SHAPE_NUMBER || svl_shape_is_distinctive (shape) ||
         (name.length > 1 && name.data[0] == '/' && memchr (name.data + 1, '/', name.length - 1));
}

static inline gboolean
separates (char c)
{
  static const guint8 separators[256] = {
    [','] = 1, [';'] = 1, ['|'] = 1, [' '] = 1, ['\t'] = 1, ['\n'] = 1, ['\r'] = 1,
  };

  return separators[(guchar) c];
}

SvlText
svl_take_packed_part (SvlText *rest)
{
  const char *end = rest->data + rest->length;
  const char *start = rest->data;
  const char *p;

  while (start < end && separates (*start))
    start++;
  for (p = start; p < end && !separates (*p);)
    p++;
  *rest = svl_text_between (p, end);
  return svl_text_between (start, p);
}

gboolean
svl_is_packed (SvlText text)
{
  SvlText part = svl_take_packed_part (&text);

  if (text.length == 0 || part.length == 0)
    return FALSE;

  for (; part.length > 0; part = svl_take_packed_part (&text)) {
    SvlValueShape shape = svl_shape_of (part);

    if (shape == SVL_SHAPE_OTHER || shape == SVL_SHAPE_WORD || shape == SVL_SHAPE_PATH ||
        (shape == SVL_SHAPE_TOKEN && !g_ascii_isalpha (part.data[0])))
      return FALSE;
  }
  return TRUE;
}
