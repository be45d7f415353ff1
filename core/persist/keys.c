#include "persist/keys.h"

#include "formats/xml/xml.h"

#define EMPTY_KEY "_u_"
#define MOST_DIGITS 6

/* What is written is strict XML, where no name starts with a digit. */
static gboolean
is_name_character (gunichar c, gboolean is_first)
{
  return svl_xml_is_name_character (c, is_first) && !(is_first && c >= '0' && c <= '9');
}

/* A byte that starts no character is taken by itself, as U+FFFD. */
static gunichar
take_character (const char **p, const char *end)
{
  gunichar c = **p ? g_utf8_get_char_validated (*p, end - *p) : 0;

  *p = c <= 0x10FFFF ? g_utf8_next_char (*p) : *p + 1;
  return c <= 0x10FFFF ? c : 0xFFFD;
}

gboolean
svl_key_is_name (SvlText key)
{
  return svl_xml_is_name (key) && !g_ascii_isdigit (key.data[0]);
}

SvlText
svl_key_to_name (SvlText key, GString *scratch)
{
  const char *end = key.data + key.length;

  if (svl_key_is_name (key))
    return key;
  if (key.length == 0)
    return svl_text (EMPTY_KEY);

  g_string_truncate (scratch, 0);
  for (const char *p = key.data; p < end;) {
    gboolean is_first = p == key.data;
    gunichar c = take_character (&p, end);

    if (is_name_character (c, is_first) && !(c == '_' && p < end && *p == 'u'))
      g_string_append_unichar (scratch, c);
    else
      g_string_append_printf (scratch, "_u%04X_", c);
  }
  return svl_text_of_string (scratch);
}

/* Returns the end of the escape at @p, or NULL if there is none. */
static const char *
take_escape (const char *p, const char *end, gunichar *c)
{
  const char *digits;

  if (!svl_text_has_prefix (svl_text_between (p, end), "_u"))
    return NULL;

  *c = 0;
  for (p = digits = p + 2; p < end && p - digits < MOST_DIGITS && g_ascii_isxdigit (*p); p++)
    *c = *c * 16 + (gunichar) g_ascii_xdigit_value (*p);
  return p > digits && p < end && *p == '_' && g_unichar_validate (*c) ? p + 1 : NULL;
}

SvlText
svl_key_from_name (SvlText name, GString *scratch)
{
  const char *end = name.data + name.length;
  g_autoptr (GString) again = NULL;

  if (!svl_name_may_be_escaped (name))
    return name;

  g_string_truncate (scratch, 0);
  for (const char *p = svl_text_is (name, EMPTY_KEY) ? end : name.data; p < end;) {
    gunichar c;
    const char *after = take_escape (p, end, &c);

    if (after)
      g_string_append_unichar (scratch, c);
    else
      g_string_append_c (scratch, *p);
    p = after ? after : p + 1;
  }

  /* A name that escaping would not have made is a key as it stands. */
  again = g_string_new (NULL);
  return svl_text_equal (svl_key_to_name (svl_text_of_string (scratch), again), name)
           ? svl_text_of_string (scratch)
           : name;
}
