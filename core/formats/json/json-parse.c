/* A JSON tokenizer that makes spans. Beside strict JSON it takes what games write: comments, bare
 * keys, trailing commas, NaN and the infinities, and control characters in strings.
 *
 * The scanning functions return where their token ends, or NULL after recording damage. None needs
 * a bounds check, because the NUL at the builder's limit stops them all. */

#include "formats/json/json.h"

#include <glib/gi18n-lib.h>

#include "base/limits.h"
#include "formats/name-cache.h"

/* A string too long to scan in one step. The parser stops, and comes back to it from the start of
 * its member. */
typedef struct {
  const char *start;
  const char *reached;
  gboolean escaped;
} LongString;

typedef struct {
  SvlBuilder *builder;
  GString *key;
  gboolean after_value;
  char closer; /* Of the open container. */
  gboolean is_loose;
  guint floor; /* The depth of a document's root. */
  LongString run;
  gboolean is_paused; /* Within that string. */
  SvlNameCache names;
} Parser;

static const char *
fail (Parser *parser, const char *at, const char *cause)
{
  svl_builder_damage (parser->builder, at, cause);
  return NULL;
}

static void
note (Parser *parser, SvlOddities oddity)
{
  parser->builder->tree->oddities |= oddity;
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

static const char *
skip_comments (Parser *parser, const char *p)
{
  const char *limit = parser->builder->limit;

  while (*p == '/') {
    const char *end = svl_json_skip_comment (p, limit);

    if (!end || p + 1 == limit)
      return fail (parser, limit, NULL);
    if (end == p)
      break;

    note (parser, SVL_ODDITY_COMMENT);
    p = svl_skip_padded_space (end);
  }
  return p;
}

static inline const char *
skip_blank (Parser *parser, const char *p)
{
  p = svl_skip_padded_space (p);
  return G_UNLIKELY (*p == '/') ? skip_comments (parser, p) : p;
}

static const char *
scan_escape (Parser *parser, const char *p)
{
  guint digits = *p == 'u' ? 4 : 0;

  if (!*p || !strchr ("\"\\/bfnrtu'", *p))
    return fail (parser, p, _ ("A backslash in a string starts no escape."));

  for (p++; digits > 0; digits--, p++)
    if (!g_ascii_isxdigit (*p))
      return fail (parser, p, _ ("A \\u in a string lacks its four digits."));
  return p;
}

/* How many of a chunk's bytes from @p, within a string, stand for themselves. */
static inline guint
count_plain (const char *p)
{
  SvlChunk chunk = svl_chunk_load (p);

  return svl_chunk_find ((chunk < ' ') | (chunk == '"') | (chunk == '\\'));
}

/* From @p, which is within the string, to about @pause unless that is NULL. */
static const char *
scan_string (Parser *parser, const char *p, const char *pause, gboolean *escaped)
{
  while (p) {
    guint length;

    if (G_UNLIKELY (pause && p >= pause)) {
      parser->run.reached = p;
      parser->is_paused = TRUE;
      return NULL;
    }

    p += length = count_plain (p);
    if (length == SVL_CHUNK_SIZE)
      continue;
    if (G_LIKELY (*p == '"'))
      return p + 1;

    if (*p == '\\') {
      *escaped = TRUE;
      p = scan_escape (parser, p + 1);
    } else if (svl_builder_is_gap (parser->builder, p)) {
      return fail (parser, p, NULL);
    } else {
      note (parser, SVL_ODDITY_CONTROL_CHARACTER);
      p++;
    }
  }
  return NULL;
}

static const char *
scan_long_string (Parser *parser, const char *start, gboolean *escaped)
{
  const char *p = start + 1;
  const char *end;

  if (G_UNLIKELY (start == parser->run.start)) {
    p = parser->run.reached;
    *escaped = parser->run.escaped;
  }

  end = scan_string (parser, p, p + MIN ((gsize) (parser->builder->limit + 1 - p), SVL_STEP_BYTES),
                     escaped);
  if (G_UNLIKELY (!end))
    parser->run = (LongString){ start, parser->run.reached, *escaped };
  return end;
}

/* Most are short and plain. */
static inline const char *
scan_string_value (Parser *parser, const char *start, gboolean *escaped)
{
  const char *p = start + 1 + count_plain (start + 1);

  return G_LIKELY (*p == '"') ? p + 1 : scan_long_string (parser, start, escaped);
}

static inline gboolean
is_word_character (char c)
{
  return g_ascii_isalnum (c) || c == '-' || c == '.' || c == '+' || c == '_' || c == '$' ||
         (guchar) c >= 0x80;
}

static inline const char *
skip_word (const char *p)
{
  while (is_word_character (*p))
    p++;
  return p;
}

static inline const char *
skip_digits (const char *p)
{
  guint length;

  do
    p += length = svl_chunk_find (svl_chunk_load (p) - '0' > 9);
  while (length == SVL_CHUNK_SIZE);
  return p;
}

/* Past a number in strict JSON, if one starts here. */
G_ALWAYS_INLINE static inline const char *
skip_strict_number (const char *start)
{
  const char *digits = start + (*start == '-');
  const char *p = skip_digits (digits);

  if (p == digits || G_UNLIKELY ((*digits == '0') & (p > digits + 1)))
    return start;
  if (*p == '.' && g_ascii_isdigit (p[1]))
    p = skip_digits (p + 1);
  if (*p == 'e' || *p == 'E') {
    digits = p + 1 + (p[1] == '+' || p[1] == '-');
    p = g_ascii_isdigit (*digits) ? skip_digits (digits) : p;
  }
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

/* A literal that starts with a strict number up to @strict_end, or with none. */
static const char *
scan_word (Parser *parser, const char *start, const char *strict_end, SvlNodeKind *kind)
{
  const char *end = skip_word (strict_end);
  SvlText word;

  if (G_UNLIKELY (*end == '(' || *end == '#'))
    end = skip_odd_number (start, end);
  word = svl_text_between (start, end);

  /* Whatever it seems to be, more of it may be missing. */
  if (G_UNLIKELY (*end == '\0'))
    return fail (parser, end, _ ("A value was expected."));

  *kind = SVL_NODE_NUMBER;
  if (end == strict_end && end > start)
    return end;

  if (svl_text_is (word, "true") || svl_text_is (word, "false"))
    *kind = SVL_NODE_BOOLEAN;
  else if (svl_text_is (word, "null"))
    *kind = SVL_NODE_NULL;
  else if (svl_text_is_number (word) || svl_text_is_odd_number (word))
    note (parser, SVL_ODDITY_LOOSE_NUMBER);
  else
    return fail (parser, start, _ ("A value was expected."));
  return end;
}

G_ALWAYS_INLINE static inline const char *
scan_literal (Parser *parser, const char *start, SvlNodeKind *kind)
{
  const char *end = skip_strict_number (start);

  *kind = SVL_NODE_NUMBER;
  return end > start && (*end == ',' || *end == parser->closer)
           ? end
           : scan_word (parser, start, end, kind);
}

/* Up to the end of its line, or one of @stops, and without the blanks before that. */
static const char *
scan_bare (Parser *parser, const char *start, const char *stops, gboolean *escaped)
{
  const char *p = start;

  while (p && (guchar) *p >= ' ' && !strchr (stops, *p)) {
    *escaped |= *p == '\\';
    p = *p == '\\' ? scan_escape (parser, p + 1) : p + 1;
  }
  if (!p)
    return NULL;
  if (p == start || *p == '\0')
    return fail (parser, p, _ ("A value was expected."));
  return start + svl_text_strip (svl_text_between (start, p)).length;
}

static const char *
scan_loose_literal (Parser *parser, const char *start, SvlNodeKind *kind, gboolean *escaped)
{
  const char *end = scan_bare (parser, start, ",]}", escaped);
  SvlText word = svl_text_between (start, end ? end : start);

  if (svl_text_is (word, "true") || svl_text_is (word, "false"))
    *kind = SVL_NODE_BOOLEAN;
  else if (svl_text_is (word, "null"))
    *kind = SVL_NODE_NULL;
  else if (skip_strict_number (start) == end)
    *kind = SVL_NODE_NUMBER;
  return end;
}

/* Goes on past the colon, to the value. */
static const char *
scan_any_key (Parser *parser, const char *start, SvlName *name)
{
  gboolean escaped = FALSE;
  const char *p = *start == '"'                   ? scan_string (parser, start + 1, NULL, &escaped)
                  : G_UNLIKELY (parser->is_loose) ? scan_bare (parser, start, ":{}=", &escaped)
                                                  : skip_word (start);
  SvlText key;

  if (!p)
    return NULL;
  if (p == start)
    return fail (parser, p, _ ("A key was expected."));

  key = *start == '"' ? svl_text_between (start + 1, p - 1) : svl_text_between (start, p);
  if (G_UNLIKELY (escaped)) {
    svl_json_unescape (key, g_string_truncate (parser->key, 0));
    key = svl_text_of_string (parser->key);
  }

  if (!(p = skip_blank (parser, p)))
    return NULL;
  if (*p != ':')
    return fail (parser, p, _ ("A colon was expected after a key."));

  if (*start != '"')
    note (parser, SVL_ODDITY_BARE_KEY);
  *name = svl_names_intern (parser->builder->tree->names, key);
  return skip_blank (parser, p + 1);
}

/* Most are short and plain, and have their colon right after them. */
G_ALWAYS_INLINE static inline const char *
scan_key (Parser *parser, const char *start, SvlName *name)
{
  SvlText key = { start + 1, count_plain (start + 1) };
  const char *end = key.data + key.length;

  if (G_UNLIKELY (*start != '"' || end[0] != '"' || end[1] != ':'))
    return scan_any_key (parser, start, name);

  *name = svl_name_cache_intern (&parser->names, parser->builder->tree->names, key);
  return skip_blank (parser, end + 2);
}

static inline const char *
open_container (Parser *parser, SvlName name, const char *start, const char *p)
{
  SvlBuilder *builder = parser->builder;

  parser->closer = *p == '{' ? '}' : ']';
  parser->after_value = FALSE;
  return svl_builder_open (builder, *p == '{' ? SVL_NODE_OBJECT : SVL_NODE_ARRAY, name, start, p)
           ? p + 1
           : NULL;
}

static inline const char *
close_container (Parser *parser, const char *p)
{
  SvlBuilder *builder = parser->builder;

  svl_builder_close (builder, p + 1);
  if (builder->depth > 0)
    parser->closer =
      svl_tree_get_spans (builder->tree)[builder->open].kind == SVL_NODE_OBJECT ? '}' : ']';
  parser->after_value = TRUE;
  return p + 1;
}

/* One member or item, or the opening of one that is a container. */
G_ALWAYS_INLINE static inline const char *
scan_child (Parser *parser, const char *start)
{
  SvlName name = SVL_NO_NAME;
  SvlNodeKind kind = SVL_NODE_STRING;
  gboolean escaped = FALSE;
  const char *p = parser->closer == '}' ? scan_key (parser, start, &name) : start;
  const char *end;
  SvlSpan *span;

  if (!p)
    return NULL;
  if (*p == '{' || *p == '[')
    return open_container (parser, name, start, p);

  end = *p == '"'                       ? scan_string_value (parser, p, &escaped)
        : G_UNLIKELY (parser->is_loose) ? scan_loose_literal (parser, p, &kind, &escaped)
                                        : scan_literal (parser, p, &kind);
  span = end ? svl_builder_add (parser->builder, kind, name, start, p, end) : NULL;
  if (!span)
    return NULL;

  span->escaped = escaped != FALSE;
  parser->after_value = TRUE;
  return end;
}

static gboolean
starts_line (const char *p)
{
  while (p[-1] == ' ' || p[-1] == '\t')
    p--;
  return p[-1] == '\n';
}

static inline const char *
scan_next (Parser *parser, const char *p)
{
  if (*p == parser->closer)
    return close_container (parser, p);

  if (parser->after_value) {
    if (G_UNLIKELY (*p != ','))
      return parser->is_loose && starts_line (p)
               ? scan_child (parser, p)
               : fail (parser, p, _ ("A comma or a closing bracket was expected."));
    if (!(p = skip_blank (parser, p + 1)))
      return NULL;
    if (*p == parser->closer) {
      note (parser, SVL_ODDITY_TRAILING_COMMA);
      return close_container (parser, p);
    }
  }
  return scan_child (parser, p);
}

gboolean
svl_json_parser_parse (gpointer state, const char *stop)
{
  Parser *parser = state;
  SvlBuilder *builder = parser->builder;
  const char *p = builder->cursor;

  parser->is_paused = FALSE;
  while (p && p < stop) {
    if (G_UNLIKELY (builder->depth == parser->floor) && parser->floor > 0 && parser->after_value) {
      builder->cursor = p;
      return FALSE;
    }
    if (!(p = skip_blank (parser, p)))
      return FALSE;

    builder->cursor = p;
    if (G_LIKELY (builder->depth > parser->floor))
      p = scan_next (parser, p);
    else if (parser->after_value)
      return p < builder->limit &&
             svl_builder_damage (builder, p, _ ("More text follows the end of the save."));
    else if (*p == '{' || *p == '[')
      p = open_container (parser, SVL_NO_NAME, p, p);
    else
      p = fail (parser, p, NULL);
  }

  if (p)
    builder->cursor = p;
  return p || parser->is_paused;
}

gboolean
svl_json_starts_here (SvlText text)
{
  const char *end = text.data + text.length;
  SvlText rest;

  for (const char *p;
       text.length > 0 && (p = svl_json_skip_comment (text.data, end)) != text.data;) {
    if (!p)
      return FALSE;
    text = svl_text_strip_start (svl_text_between (p, end));
  }
  if (!svl_text_has_prefix (text, "{") && !svl_text_has_prefix (text, "["))
    return FALSE;

  /* The next character tells it from an INI file's first heading, and from most ciphertext. */
  rest = svl_text_strip_start (svl_text_between (text.data + 1, end));
  if (rest.length == 0 || strchr ("\"/]}", rest.data[0]))
    return TRUE;
  return text.data[0] == '{' ? is_word_character (rest.data[0])
                             : g_ascii_isdigit (rest.data[0]) || strchr ("[{-tfnNI", rest.data[0]);
}

gpointer
svl_json_parser_new (SvlBuilder *builder)
{
  const char *root =
    svl_find_root (svl_text_between (builder->cursor, builder->limit), svl_json_starts_here);
  Parser *parser = g_new0 (Parser, 1);

  if (root)
    builder->cursor = root;
  parser->builder = builder;
  parser->key = g_string_new (NULL);
  return parser;
}

void
svl_json_parser_loosen (gpointer state)
{
  ((Parser *) state)->is_loose = TRUE;
}

void
svl_json_parser_restart (gpointer state)
{
  Parser *parser = state;

  parser->floor = parser->builder->depth;
  parser->after_value = FALSE;
}

void
svl_json_parser_free (gpointer state)
{
  Parser *parser = state;

  g_string_free (parser->key, TRUE);
  g_free (parser);
}
