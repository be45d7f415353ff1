/* The game cuts each line at a comment and at every brace. A piece with an equals sign is a key and
 * its value, and any other names the node whose brace follows. */

#include <glib/gi18n-lib.h>

#include "inspect/formats/ksp/ksp-private.h"
#include "inspect/formats/text/blocks.h"
#include "inspect/formats/text/line-layout.h"
#include "inspect/formats/text/scanner.h"
#include "inspect/formats/text/words.h"

/* After so many values within nodes, a line that does not fit is damage. */
#define CONVINCING_VALUES 8

static inline const char *
skip_blank (const char *p)
{
  while (G_UNLIKELY (*(p = svl_skip_padded_space (p)) == '/') && p[1] == '/')
    p = svl_scan_to (p, SVL_CHAR_BREAK);
  return p;
}

/* To the end of a piece, or to the first character of @classes within it. */
static inline const char *
scan_piece (const char *p, guint classes)
{
  while (*(p = svl_scan_to (p, classes | SVL_CHAR_BREAK | SVL_CHAR_BRACE | SVL_CHAR_SLASH)) ==
           '/' &&
         p[1] != '/')
    p++;
  return p;
}

static inline SvlName
intern (SvlScanner *scanner, const char *start, const char *end)
{
  return svl_scanner_intern (scanner, start, svl_scan_back (start, end));
}

static inline const char *
scan_value (SvlScanner *scanner, const char *start, const char *equals)
{
  SvlBuilder *builder = scanner->builder;
  const char *value = svl_scan_past (equals + 1, SVL_CHAR_BLANK);
  const char *stop = scan_piece (value, 0);
  const char *end = svl_scan_back (value, stop);

  if (G_UNLIKELY (svl_char_is (*stop, SVL_CHAR_CONTROL)) &&
      (builder->depth > 1 || stop != builder->text + builder->tree->text.length))
    return svl_scan_fail_at_control (builder, stop);

  return svl_builder_add (builder, svl_word_get_kind (svl_text_between (value, end)),
                          intern (scanner, start, equals), start, value, end)
           ? stop
           : NULL;
}

static inline const char *
scan_child (SvlScanner *scanner, const char *start)
{
  SvlBuilder *builder = scanner->builder;
  const char *end = scan_piece (start, SVL_CHAR_EQUALS);
  const char *brace;

  if (*end == '=')
    return scan_value (scanner, start, end);

  brace = skip_blank (end);
  if (G_UNLIKELY (svl_char_is (*brace, SVL_CHAR_CONTROL)))
    return svl_scan_fail_at_control (builder, brace);
  if (G_UNLIKELY (*brace != '{') && builder->depth > 1) {
    svl_builder_warn (builder,
                      _ ("It has lines that are neither a value nor a node. The game passes "
                         "over them, and they are kept as they are."));
    return end;
  }
  if (G_UNLIKELY (*brace != '{'))
    return svl_scan_fail (builder, start, _ ("A line is neither a value nor the name of a node."));
  return svl_builder_open (builder, SVL_NODE_OBJECT, intern (scanner, start, end), start, brace)
           ? brace + 1
           : NULL;
}

static const char *
end_root (SvlBuilder *builder)
{
  const SvlSpan *spans = svl_tree_get_spans (builder->tree);
  guint32 last = svl_tree_get_n_spans (builder->tree) - 1;

  while (last > 0 && spans[last].parent != 0)
    last = spans[last].parent;
  return svl_builder_end_bare_root (
    builder, svl_line_skip_comment (builder->text + spans[last].end, builder->limit, "/"));
}

gboolean
svl_ksp_parse (gpointer state, const char *stop)
{
  SvlScanner *scanner = state;
  SvlBuilder *builder = scanner->builder;
  const char *p = svl_builder_begin_bare_step (builder, skip_blank);

  while (p && p < stop) {
    p = skip_blank (p);
    if (G_UNLIKELY (p == builder->limit))
      p = end_root (builder);
    else if (*p != '}')
      p = scan_child (scanner, p);
    else if (builder->depth > 1)
      svl_builder_close (builder, ++p);
    else
      p = svl_scan_fail (builder, p, _ ("A brace closes nothing."));
  }

  if (p)
    builder->cursor = p;
  return p != NULL;
}

/* Whether the piece at @p is a key and a value as the game writes them, and not as code or another
 * syntax does. */
static gboolean
is_own_value (const char *p, const char *equals, const char *end)
{
  SvlText value = svl_text_strip (svl_text_between (equals + 1, end));

  return equals > p && !svl_text_has_any (svl_text_between (p, equals), "\"();") &&
         *skip_blank (end) != '{' && !svl_text_ends_in (value, ";");
}

SvlMatch
svl_ksp_probe (SvlText content)
{
  SvlProbeSample sample;
  const char *p = skip_blank (svl_sample_take (&sample, content));
  guint n_nodes = 0, n_values = 0;

  if (g_str_has_prefix (p, "ship = ") &&
      g_str_has_prefix (skip_blank (svl_scan_to (p, SVL_CHAR_BREAK)), "version = "))
    return SVL_MATCH_LIKELY;

  for (; *p && n_values < CONVINCING_VALUES; p = skip_blank (p)) {
    const char *end = scan_piece (p, SVL_CHAR_EQUALS);

    if (*end == '=') {
      if (!is_own_value (p, end, scan_piece (end, 0)))
        return SVL_MATCH_NO;
      n_values += n_nodes > 0;
      p = scan_piece (end, 0);
    } else if (*p == '}' && n_nodes > 0) {
      p++;
    } else if (end > p && *skip_blank (end) == '{' &&
               !svl_text_has_any (svl_text_between (p, end), "\"();<") &&
               !g_str_has_prefix (p, "return")) {
      n_nodes++;
      p = skip_blank (end) + 1;
    } else {
      /* It is cut off here, or has a stray line. */
      return n_values == 0       ? SVL_MATCH_NO
             : *skip_blank (end) ? SVL_MATCH_POSSIBLE
                                 : SVL_MATCH_LIKELY;
    }
  }
  return n_values > 0 ? SVL_MATCH_LIKELY : n_nodes > 0 ? SVL_MATCH_POSSIBLE : SVL_MATCH_NO;
}
