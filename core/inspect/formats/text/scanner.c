#include "inspect/formats/text/scanner.h"

#include <glib/gi18n-lib.h>

#define CONTROLS_2(first) [first] = SVL_CHAR_CONTROL, [(first) + 1] = SVL_CHAR_CONTROL
#define CONTROLS_8(first)                                                                          \
  CONTROLS_2 (first), CONTROLS_2 ((first) + 2), CONTROLS_2 ((first) + 4), CONTROLS_2 ((first) + 6)

const guint16 svl_char_classes[256] = {
  CONTROLS_8 (0),
  ['\b'] = SVL_CHAR_CONTROL,
  CONTROLS_2 ('\v'),
  CONTROLS_2 (14),
  CONTROLS_8 (16),
  CONTROLS_8 (24),
  [' '] = SVL_CHAR_BLANK,
  ['\t'] = SVL_CHAR_BLANK,
  ['\n'] = SVL_CHAR_BREAK,
  ['\r'] = SVL_CHAR_BREAK,
  ['{'] = SVL_CHAR_BRACE,
  ['}'] = SVL_CHAR_BRACE,
  ['='] = SVL_CHAR_EQUALS,
  ['<'] = SVL_CHAR_ANGLE,
  ['>'] = SVL_CHAR_ANGLE,
  ['"'] = SVL_CHAR_QUOTE,
  ['\''] = SVL_CHAR_APOSTROPHE,
  ['\\'] = SVL_CHAR_BACKSLASH,
  ['/'] = SVL_CHAR_SLASH,
  ['#'] = SVL_CHAR_HASH,
};

gpointer
svl_scanner_new (SvlBuilder *builder)
{
  SvlScanner *scanner = g_new0 (SvlScanner, 1);

  scanner->builder = builder;
  return scanner;
}

const char *
svl_scan_fail_at_control (SvlBuilder *builder, const char *at)
{
  return svl_scan_fail (builder, at, _ ("A control character stands where text was expected."));
}

const char *
svl_scan_string (SvlBuilder *builder, const char *p, gboolean is_multiline, gboolean *escaped)
{
  char quote = *p;
  guint stops = svl_char_classes[(guchar) quote] | SVL_CHAR_BACKSLASH |
                (is_multiline ? 0 : SVL_CHAR_BREAK);

  while (*(p = svl_scan_to (p + 1, stops)) != quote) {
    if (*p == '\\') {
      *escaped = TRUE;
      p += p[1] == '\r' && p[2] == '\n' ? 2 : p[1] != '\0';
    } else if (svl_char_is (*p, SVL_CHAR_BREAK) || svl_builder_is_gap (builder, p)) {
      return svl_scan_fail (builder, p, _ ("A string is not closed on its line."));
    } else {
      *escaped = TRUE;
    }
  }
  return p + 1;
}

const char *
svl_sample_take (SvlProbeSample *sample, SvlText content)
{
  gsize length = 0;

  content = svl_text_skip_preamble (content);
  while (length < MIN (content.length, SVL_SAMPLE_LENGTH) &&
         !svl_char_is (content.data[length], SVL_CHAR_CONTROL))
    length++;

  if (length < content.length && content.data[length] != '\0') {
    gsize whole = length;

    while (whole > 0 && content.data[whole - 1] != '\n')
      whole--;
    length = whole > length / 2 ? whole : length;
  }

  memcpy (sample->text, content.data, length);
  memset (sample->text + length, 0, SVL_CHUNK_SIZE);
  return sample->text;
}

gboolean
svl_sample_next_line (const char **p, SvlText *line)
{
  const char *start = svl_scan_past (*p, SVL_CHAR_SPACE);

  *p = svl_scan_to (start, SVL_CHAR_BREAK);
  *line = svl_text_between (start, svl_scan_back (start, *p));
  return line->length > 0;
}
