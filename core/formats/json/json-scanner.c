#include "formats/json/json-scanner.h"

#include <glib/gi18n-lib.h>

#include "base/limits.h"

const char *
svl_json_scanner_fail (SvlJsonScanner *scanner, const char *at, const char *cause)
{
  svl_builder_damage (scanner->builder, at, cause);
  return NULL;
}

static void
note (SvlJsonScanner *scanner, SvlOddities oddity)
{
  scanner->builder->tree->oddities |= oddity;
}

const char *
svl_json_skip_comment (const char *p, const char *end)
{
  const char *found;

  if (end - p < 2 || p[0] != '/' || (p[1] != '/' && p[1] != '*'))
    return p;

  if (p[1] == '/') {
    found = memchr (p, '\n', (gsize) (end - p));
    return found ? found : end;
  }
  found = memmem (p + 2, (gsize) (end - p - 2), "*/", 2);
  return found ? found + 2 : NULL;
}

const char *
svl_json_skip_comments (SvlJsonScanner *scanner, const char *p)
{
  const char *limit = scanner->builder->limit;

  while (*p == '/') {
    const char *end = svl_json_skip_comment (p, limit);

    if (!end || p + 1 == limit)
      return svl_json_scanner_fail (scanner, limit, NULL);
    if (end == p)
      break;

    note (scanner, SVL_ODDITY_COMMENT);
    p = svl_skip_padded_space (end);
  }
  return p;
}

static const char *
scan_escape (SvlJsonScanner *scanner, const char *p)
{
  guint digits = *p == 'u' ? 4 : 0;

  if (!*p || !strchr ("\"\\/bfnrtu'", *p))
    return svl_json_scanner_fail (scanner, p, _ ("A backslash in a string starts no escape."));

  for (p++; digits > 0; digits--, p++)
    if (!g_ascii_isxdigit (*p))
      return svl_json_scanner_fail (scanner, p, _ ("A \\u in a string lacks its four digits."));
  return p;
}

/* From @p, which is within the string, to about @pause unless that is NULL. */
static const char *
scan_string (SvlJsonScanner *scanner, const char *p, const char *pause, gboolean *escaped)
{
  while (p) {
    guint length;

    if (G_UNLIKELY (pause && p >= pause)) {
      scanner->run.reached = p;
      scanner->is_paused = TRUE;
      return NULL;
    }

    p += length = svl_json_count_plain (p);
    if (length == SVL_CHUNK_SIZE)
      continue;
    if (G_LIKELY (*p == '"'))
      return p + 1;

    if (*p == '\\') {
      *escaped = TRUE;
      p = scan_escape (scanner, p + 1);
    } else if (svl_builder_is_gap (scanner->builder, p)) {
      return svl_json_scanner_fail (scanner, p, NULL);
    } else {
      note (scanner, SVL_ODDITY_CONTROL_CHARACTER);
      p++;
    }
  }
  return NULL;
}

const char *
svl_json_scan_string (SvlJsonScanner *scanner, const char *start, gboolean *escaped)
{
  const char *p = start + 1;
  const char *end;

  if (G_UNLIKELY (start == scanner->run.start)) {
    p = scanner->run.reached;
    *escaped = scanner->run.escaped;
  }

  end = scan_string (scanner, p,
                     p + MIN ((gsize) (scanner->builder->limit + 1 - p), SVL_STEP_BYTES), escaped);
  if (G_UNLIKELY (!end))
    scanner->run = (SvlLongString){ start, scanner->run.reached, *escaped };
  return end;
}

static inline const char *
skip_word (const char *p)
{
  while (svl_json_is_word_character (*p))
    p++;
  return p;
}

/* Past a number such as -nan(ind) or 1.#INF, whose first word ends at @end. */
static const char *
skip_odd_number (const char *start, const char *end)
{
  const char *further = skip_word (end + 1);

  further += *end == '(' && *further == ')';
  return svl_text_is_odd_number (svl_text_between (start, further)) ? further : end;
}

const char *
svl_json_scan_word (SvlJsonScanner *scanner,
                    const char *start,
                    const char *strict_end,
                    SvlNodeKind *kind)
{
  const char *end = skip_word (strict_end);
  SvlText word;

  if (G_UNLIKELY (*end == '(' || *end == '#'))
    end = skip_odd_number (start, end);
  word = svl_text_between (start, end);

  /* Whatever it seems to be, more of it may be missing. */
  if (G_UNLIKELY (*end == '\0'))
    return svl_json_scanner_fail (scanner, end, _ ("A value was expected."));

  *kind = SVL_NODE_NUMBER;
  if (end == strict_end && end > start)
    return end;

  if (svl_text_is (word, "true") || svl_text_is (word, "false"))
    *kind = SVL_NODE_BOOLEAN;
  else if (svl_text_is (word, "null"))
    *kind = SVL_NODE_NULL;
  else if (svl_text_is_number (word) || svl_text_is_odd_number (word))
    note (scanner, SVL_ODDITY_LOOSE_NUMBER);
  else
    return svl_json_scanner_fail (scanner, start, _ ("A value was expected."));
  return end;
}

/* Up to the end of its line, or one of @stops, and without the blanks before that. */
static const char *
scan_bare (SvlJsonScanner *scanner, const char *start, const char *stops, gboolean *escaped)
{
  const char *p = start;

  while (p && (guchar) *p >= ' ' && !strchr (stops, *p)) {
    *escaped |= *p == '\\';
    p = *p == '\\' ? scan_escape (scanner, p + 1) : p + 1;
  }
  if (!p)
    return NULL;
  if (p == start || *p == '\0')
    return svl_json_scanner_fail (scanner, p, _ ("A value was expected."));
  return start + svl_text_strip (svl_text_between (start, p)).length;
}

const char *
svl_json_scan_loose_literal (SvlJsonScanner *scanner,
                             const char *start,
                             SvlNodeKind *kind,
                             gboolean *escaped)
{
  const char *end = scan_bare (scanner, start, ",]}", escaped);
  SvlText word = svl_text_between (start, end ? end : start);

  if (svl_text_is (word, "true") || svl_text_is (word, "false"))
    *kind = SVL_NODE_BOOLEAN;
  else if (svl_text_is (word, "null"))
    *kind = SVL_NODE_NULL;
  else if (svl_json_skip_number (start) == end)
    *kind = SVL_NODE_NUMBER;
  return end;
}

const char *
svl_json_scan_key (SvlJsonScanner *scanner, const char *start, SvlName *name)
{
  gboolean escaped = FALSE;
  const char *p = *start == '"' ? scan_string (scanner, start + 1, NULL, &escaped)
                  : G_UNLIKELY (scanner->is_loose) ? scan_bare (scanner, start, ":{}=", &escaped)
                                                   : skip_word (start);
  SvlText key;

  if (!p)
    return NULL;
  if (p == start)
    return svl_json_scanner_fail (scanner, p, _ ("A key was expected."));

  key = *start == '"' ? svl_text_between (start + 1, p - 1) : svl_text_between (start, p);
  if (G_UNLIKELY (escaped)) {
    svl_json_unescape (key, g_string_truncate (scanner->key, 0));
    key = svl_text_of_string (scanner->key);
  }

  if (!(p = svl_json_skip_blank (scanner, p)))
    return NULL;
  if (*p != ':')
    return svl_json_scanner_fail (scanner, p, _ ("A colon was expected after a key."));

  if (*start != '"')
    note (scanner, SVL_ODDITY_BARE_KEY);
  *name = svl_names_intern (scanner->builder->tree->names, key);
  return svl_json_skip_blank (scanner, p + 1);
}
