/* From a string in Lua to its text, and back. */

#include "base/bytes.h"
#include "inspect/formats/lua/lua-private.h"
#include "inspect/formats/reader.h"

SvlText
svl_lua_get_inside (SvlText string)
{
  gsize bracket = MAX (svl_lua_measure_bracket (string.data, string.data + string.length), 1);

  return (SvlText){ string.data + bracket, string.length - 2 * bracket };
}

/* Takes the number of up to @most digits off the start of @text. */
static guint32
take_number (SvlText *text, gint base, guint most)
{
  gint number = 0;

  for (; most > 0 && text->length > 0; most--) {
    gint digit = g_ascii_xdigit_value (text->data[0]);

    if (digit < 0 || digit >= base)
      break;
    number = number * base + digit;
    *text = svl_bytes_from (*text, 1);
  }
  return (guint32) number;
}

/* @text starts after the backslash. Returns what follows the escape. */
static SvlText
decode_escape (SvlText text, GString *out)
{
  static const char letters[] = "abfnrtv";
  const char *letter = text.data[0] ? strchr (letters, text.data[0]) : NULL;
  SvlText rest = svl_bytes_from (text, 1);

  if (g_ascii_isdigit (text.data[0])) {
    g_string_append_c (out, (char) take_number (&text, 10, 3));
    return text;
  }
  if (svl_char_is (text.data[0], SVL_CHAR_BREAK))
    return text;
  if (text.data[0] == 'z')
    return svl_text_strip_start (rest);

  if (text.data[0] == 'x') {
    g_string_append_c (out, (char) take_number (&rest, 16, 2));
  } else if (svl_text_has_prefix (text, "u{")) {
    rest = svl_bytes_from (text, 2);
    g_string_append_unichar (out, take_number (&rest, 16, 6));
    rest = svl_bytes_from (rest, 1);
  } else {
    g_string_append_c (out, letter ? "\a\b\f\n\r\t\v"[letter - letters] : text.data[0]);
  }
  return rest;
}

void
svl_lua_unescape (SvlText inside, gboolean is_long, GString *out)
{
  g_autoptr (GString) bytes = g_string_sized_new (inside.length);

  for (SvlText text = inside; text.length > 0;) {
    char c = text.data[0];

    if (svl_char_is (c, SVL_CHAR_BREAK)) {
      if (!is_long || text.data > inside.data)
        g_string_append_c (bytes, '\n');
      text = svl_bytes_from (text, svl_text_has_prefix (text, "\r\n") ? 2 : 1);
    } else if (c == '\\' && !is_long && text.length > 1) {
      text = decode_escape (svl_bytes_from (text, 1), bytes);
    } else {
      g_string_append_c (bytes, c);
      text = svl_bytes_from (text, 1);
    }
  }
  svl_append_valid_utf8 (out, svl_text_of_string (bytes));
}

/* These escapes suit every version of Lua. */
static void
append_quoted (SvlText text, char quote, GString *out)
{
  g_string_append_c (out, quote);
  for (gsize i = 0; i < text.length; i++) {
    char c = text.data[i];

    if (c == quote || c == '\\')
      g_string_append_printf (out, "\\%c", c);
    else if (svl_char_is (c, SVL_CHAR_BREAK))
      g_string_append (out, c == '\n' ? "\\n" : "\\r");
    else if (svl_char_is (c, SVL_CHAR_CONTROL))
      g_string_append_printf (out, "\\%03u", (guint) c);
    else
      g_string_append_c (out, c);
  }
  g_string_append_c (out, quote);
}

void
svl_lua_append_string (SvlText text, SvlText old, GString *out)
{
  gsize bracket = svl_lua_measure_bracket (old.data, old.data + old.length);

  /* Lua 5.1 refuses an opening bracket within a long string too. */
  if (bracket == 0 || svl_text_has_any (text, "[]\r") || svl_text_has_prefix (text, "\n") ||
      memchr (text.data, '\0', text.length)) {
    append_quoted (text, old.data[0] == '\'' ? '\'' : '"', out);
    return;
  }
  svl_append_text (out, svl_bytes_slice (old, 0, bracket));
  svl_append_text (out, text);
  svl_append_text (out, svl_bytes_from (old, old.length - bracket));
}
