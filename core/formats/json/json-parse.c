/* A JSON parser that makes spans. It reads the usual tokens itself, and leaves the rest to the
 * scanner. Beside what that takes, it takes trailing commas. */

#include <glib/gi18n-lib.h>

#include "formats/json/json-scanner.h"
#include "formats/name-cache.h"

typedef struct {
  SvlJsonScanner scanner;
  SvlBuilder *builder;
  gboolean after_value;
  char closer; /* Of the open container. */
  guint floor; /* The depth of a document's root. */
  SvlNameCache names;
} Parser;

/* Most are short and plain. */
static inline const char *
scan_string_value (Parser *parser, const char *start, gboolean *escaped)
{
  const char *p = start + 1 + svl_json_count_plain (start + 1);

  return G_LIKELY (*p == '"') ? p + 1 : svl_json_scan_string (&parser->scanner, start, escaped);
}

G_ALWAYS_INLINE static inline const char *
scan_literal (Parser *parser, const char *start, SvlNodeKind *kind)
{
  const char *end = svl_json_skip_number (start);

  *kind = SVL_NODE_NUMBER;
  return end > start && (*end == ',' || *end == parser->closer)
           ? end
           : svl_json_scan_word (&parser->scanner, start, end, kind);
}

/* Most are short and plain, and have their colon right after them. */
G_ALWAYS_INLINE static inline const char *
scan_key (Parser *parser, const char *start, SvlName *name)
{
  SvlText key = { start + 1, svl_json_count_plain (start + 1) };
  const char *end = key.data + key.length;

  if (G_UNLIKELY (*start != '"' || end[0] != '"' || end[1] != ':'))
    return svl_json_scan_key (&parser->scanner, start, name);

  *name = svl_name_cache_intern (&parser->names, parser->builder->tree->names, key);
  return svl_json_skip_blank (&parser->scanner, end + 2);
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

  end = *p == '"' ? scan_string_value (parser, p, &escaped)
        : G_UNLIKELY (parser->scanner.is_loose)
          ? svl_json_scan_loose_literal (&parser->scanner, p, &kind, &escaped)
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
      return parser->scanner.is_loose && starts_line (p)
               ? scan_child (parser, p)
               : svl_json_scanner_fail (&parser->scanner, p,
                                        _ ("A comma or a closing bracket was expected."));
    if (!(p = svl_json_skip_blank (&parser->scanner, p + 1)))
      return NULL;
    if (*p == parser->closer) {
      parser->builder->tree->oddities |= SVL_ODDITY_TRAILING_COMMA;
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

  parser->scanner.is_paused = FALSE;
  while (p && p < stop) {
    if (G_UNLIKELY (builder->depth == parser->floor) && parser->floor > 0 && parser->after_value) {
      builder->cursor = p;
      return FALSE;
    }
    if (!(p = svl_json_skip_blank (&parser->scanner, p)))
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
      p = svl_json_scanner_fail (&parser->scanner, p, NULL);
  }

  if (p)
    builder->cursor = p;
  return p || parser->scanner.is_paused;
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
  return text.data[0] == '{' ? svl_json_is_word_character (rest.data[0])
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
  parser->builder = parser->scanner.builder = builder;
  parser->scanner.key = g_string_new (NULL);
  return parser;
}

void
svl_json_parser_loosen (gpointer state)
{
  ((Parser *) state)->scanner.is_loose = TRUE;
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

  g_string_free (parser->scanner.key, TRUE);
  g_free (parser);
}
