/* Each line is a comment, a [section], a key and its value, or a key alone. Nothing is escaped. */

#include "inspect/formats/ini/ini-private.h"
#include "inspect/formats/text/blocks.h"
#include "inspect/formats/text/line-layout.h"
#include "inspect/formats/text/scanner.h"
#include "inspect/formats/text/words.h"

/* GameMaker quotes every value, and writes its numbers with so many decimals. */
#define GAMEMAKER_DECIMALS 6

/* In a sample, there may be one line that is no entry for so many that are. */
#define ENTRIES_PER_ODD_LINE 4

static inline gboolean
starts_comment (const char *p)
{
  return *p == ';' || *p == '#' || (*p == '/' && p[1] == '/');
}

static inline const char *
skip_blank (const char *p)
{
  while (G_UNLIKELY (starts_comment (p = svl_skip_padded_space (p))))
    p = svl_scan_to (p, SVL_CHAR_BREAK);
  return p;
}

/* Whether at most a comment is left of the line. */
static inline gboolean
ends_line (const char *p)
{
  p = svl_scan_past (p, SVL_CHAR_BLANK);
  return svl_char_is (*p, SVL_CHAR_BREAK | SVL_CHAR_CONTROL) || starts_comment (p);
}

/* Past the quoted value at @p, or NULL if it is not one. GameMaker leaves line breaks within it as
 * they are, so it may go on to a quote that ends a later line. */
static const char *
skip_quoted (const char *p)
{
  const char *end = svl_scan_to (p + 1, SVL_CHAR_QUOTE);

  if (*end != '"' || !ends_line (end + 1))
    return NULL;
  return end[-1] == '=' && svl_scan_to (p, SVL_CHAR_BREAK) < end ? NULL : end + 1;
}

const char *
svl_ini_scan_value (const char *p, SvlNodeKind *kind)
{
  const char *end = *p == '"' ? skip_quoted (p) : NULL;

  if (end) {
    *kind = end - p > GAMEMAKER_DECIMALS + 2 && end[-GAMEMAKER_DECIMALS - 2] == '.'
              ? svl_word_get_kind (svl_text_between (p + 1, end - 1))
              : SVL_NODE_STRING;
    return end;
  }

  /* In a text, what looks like a comment may well be a part of it. */
  end = svl_scan_to (p, SVL_CHAR_SPACE);
  *kind = svl_word_get_kind (svl_text_between (p, end));
  if (*kind != SVL_NODE_STRING && ends_line (end))
    return end;

  *kind = SVL_NODE_STRING;
  return svl_scan_back (p, svl_scan_to (end, SVL_CHAR_BREAK));
}

/* Past the heading at @p, or NULL if the line is not one. */
static const char *
skip_heading (const char *p)
{
  const char *line_end = *p == '[' ? svl_scan_to (p, SVL_CHAR_BREAK) : p;

  while (p < line_end && (p = memchr (p, ']', (gsize) (line_end - p))))
    if (ends_line (++p))
      return p;
  return NULL;
}

static gboolean
is_left_open (SvlText value)
{
  gssize n_open = 0;

  if (svl_text_has_prefix (value, "\""))
    return !memchr (value.data + 1, '"', value.length - 1);
  for (gsize i = 0; i < value.length; i++)
    n_open += (strchr ("([{", value.data[i]) != NULL) - (strchr (")]}", value.data[i]) != NULL);
  return n_open > 0;
}

static inline const char *
scan_entry (SvlScanner *scanner, const char *start)
{
  SvlBuilder *builder = scanner->builder;
  const char *equals = svl_scan_to (start, SVL_CHAR_EQUALS | SVL_CHAR_BREAK);
  const char *key_end = svl_scan_back (start, equals);
  const char *value = key_end, *end = key_end, *stop;
  SvlNodeKind kind = SVL_NODE_NULL;

  if (G_LIKELY (*equals == '=')) {
    value = svl_scan_past (equals + 1, SVL_CHAR_BLANK);
    end = svl_ini_scan_value (value, &kind);
  } else if (svl_char_is (*equals, SVL_CHAR_BREAK) && strchr ("{}", *start) &&
             key_end <= start + 2) {
    svl_builder_disown (builder);
    return NULL;
  }

  /* A last line needs no line break, but then it has to look finished. */
  stop = svl_scan_to (end, SVL_CHAR_BREAK);
  if (G_UNLIKELY (svl_char_is (*stop, SVL_CHAR_CONTROL)) &&
      (stop != builder->limit || kind == SVL_NODE_NULL ||
       is_left_open (svl_text_between (value, end))))
    return svl_scan_fail_at_control (builder, stop);

  return svl_builder_add (builder, kind, svl_scanner_intern (scanner, start, key_end), start, value,
                          end)
           ? stop
           : NULL;
}

/* Where the last line so far ends, with its comment. */
static const char *
find_last_end (const SvlBuilder *builder)
{
  const SvlTree *tree = builder->tree;
  const SvlSpan *last = &svl_tree_get_spans (tree)[svl_tree_get_n_spans (tree) - 1];

  return svl_line_skip_comment (builder->text + last->end, builder->limit, INI_COMMENT_MARKS);
}

static const char *
scan_line (SvlScanner *scanner, const char *p)
{
  SvlBuilder *builder = scanner->builder;
  const char *end = skip_heading (p);

  if (G_LIKELY (!end && p < builder->limit))
    return scan_entry (scanner, p);

  if (builder->depth > 1)
    svl_builder_close (builder, find_last_end (builder));
  if (!end)
    return svl_builder_end_bare_root (builder, find_last_end (builder));
  return svl_builder_open (builder, SVL_NODE_OBJECT, svl_scanner_intern (scanner, p + 1, end - 1),
                           p, end)
           ? end
           : NULL;
}

gboolean
svl_ini_parse (gpointer state, const char *stop)
{
  SvlScanner *scanner = state;
  SvlBuilder *builder = scanner->builder;
  const char *p = svl_builder_begin_bare_step (builder, skip_blank);

  while (p && p < stop)
    p = scan_line (scanner, skip_blank (p));

  if (p)
    builder->cursor = p;
  return p != NULL;
}

/* With no heading above it, only a plain key tells an entry from a line of code or of prose. */
static gboolean
is_plain_key (SvlText key)
{
  return !svl_text_has_any (key, "{}<\",(") && !memmem (key.data, key.length, ": ", 2);
}

SvlMatch
svl_ini_probe (SvlText content)
{
  SvlProbeSample sample;
  const char *start = skip_blank (svl_sample_take (&sample, content));
  guint n_sections = 0, n_entries = 0, n_odd = 0;
  SvlNodeKind kind = SVL_NODE_STRING;

  for (const char *p = start; *p; p = skip_blank (svl_scan_to (p, SVL_CHAR_BREAK))) {
    const char *equals = svl_scan_to (p, SVL_CHAR_EQUALS | SVL_CHAR_BREAK);

    if (skip_heading (p)) {
      n_sections++;
    } else if (*equals == '=' && equals > p &&
               (n_sections > 0 || is_plain_key (svl_text_between (p, equals)))) {
      p = svl_ini_scan_value (svl_scan_past (equals + 1, SVL_CHAR_BLANK), &kind);
      if (svl_text_is (svl_text_strip (svl_text_between (equals + 1, p)), "{"))
        return SVL_MATCH_NO;
      n_entries++;
    } else if (n_sections == 0) {
      return SVL_MATCH_NO;
    } else {
      n_odd += *equals != '\0';
    }
  }

  if (g_str_has_prefix (start, "[gd_") ||
      n_entries < (n_sections > 0 || kind == SVL_NODE_NUMBER ? 1 : 2) ||
      n_odd * ENTRIES_PER_ODD_LINE > n_entries)
    return SVL_MATCH_NO;
  return n_sections > 0 ? SVL_MATCH_LIKELY : SVL_MATCH_POSSIBLE;
}
