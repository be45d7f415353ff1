/* JSON's tokens, in all the spellings that games write: comments, bare keys, NaN and the
 * infinities, and control characters in strings.
 *
 * The scanning functions return where their token ends, or NULL after recording damage. None needs
 * a bounds check, because the NUL at the builder's limit stops them all. */

#pragma once

#include "base/chunk.h"
#include "formats/json/json.h"

/* A string too long to scan in one step. The parser stops, and comes back to it from the start of
 * its member. */
typedef struct {
  const char *start;
  const char *reached;
  gboolean escaped;
} SvlLongString;

typedef struct {
  SvlBuilder *builder;
  GString *key;
  gboolean is_loose; /* Strings need no quotes. */
  SvlLongString run;
  gboolean is_paused; /* Within that string. */
} SvlJsonScanner;

const char *svl_json_scanner_fail (SvlJsonScanner *scanner, const char *at, const char *cause);

const char *svl_json_skip_comments (SvlJsonScanner *scanner, const char *p);

/* From its opening quote. This also returns NULL when it pauses. */
const char *svl_json_scan_string (SvlJsonScanner *scanner, const char *start, gboolean *escaped);

/* A literal that starts with a strict number up to @strict_end, or with none. */
const char *svl_json_scan_word (SvlJsonScanner *scanner,
                                const char *start,
                                const char *strict_end,
                                SvlNodeKind *kind);

const char *svl_json_scan_loose_literal (SvlJsonScanner *scanner,
                                         const char *start,
                                         SvlNodeKind *kind,
                                         gboolean *escaped);

/* Goes on past the colon, to the value. */
const char *svl_json_scan_key (SvlJsonScanner *scanner, const char *start, SvlName *name);

static inline const char *
svl_json_skip_blank (SvlJsonScanner *scanner, const char *p)
{
  p = svl_skip_padded_space (p);
  return G_UNLIKELY (*p == '/') ? svl_json_skip_comments (scanner, p) : p;
}

/* How many of a chunk's bytes from @p, within a string, stand for themselves. */
static inline guint
svl_json_count_plain (const char *p)
{
  SvlChunk chunk = svl_chunk_load (p);

  return svl_chunk_find ((chunk < ' ') | (chunk == '"') | (chunk == '\\'));
}

static inline gboolean
svl_json_is_word_character (char c)
{
  return g_ascii_isalnum (c) || c == '-' || c == '.' || c == '+' || c == '_' || c == '$' ||
         (guchar) c >= 0x80;
}

static inline const char *
svl_json_skip_digits (const char *p)
{
  guint length;

  do
    p += length = svl_chunk_find (svl_chunk_load (p) - '0' > 9);
  while (length == SVL_CHUNK_SIZE);
  return p;
}

/* Past a number in strict JSON, if one starts here. */
G_ALWAYS_INLINE static inline const char *
svl_json_skip_number (const char *start)
{
  const char *digits = start + (*start == '-');
  const char *p = svl_json_skip_digits (digits);

  if (p == digits || G_UNLIKELY ((*digits == '0') & (p > digits + 1)))
    return start;
  if (*p == '.' && g_ascii_isdigit (p[1]))
    p = svl_json_skip_digits (p + 1);
  if (*p == 'e' || *p == 'E') {
    digits = p + 1 + (p[1] == '+' || p[1] == '-');
    p = g_ascii_isdigit (*digits) ? svl_json_skip_digits (digits) : p;
  }
  return p;
}
