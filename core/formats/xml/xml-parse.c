/* An XML parser that makes spans. Beside strict XML it takes what games write: control characters,
 * names that start with a digit, and repeated attributes. tests/core/test-xml-parser.c holds it to
 * libxml2's verdicts.
 *
 * It can pause anywhere in text, in a value or between attributes. The reading functions return how
 * far they have come, or NULL if reading has to stop; the NUL at the builder's limit stops them
 * all.
 */

#include <glib/gi18n-lib.h>

#include "formats/xml/xml-names.h"
#include "formats/xml/xml-scanner.h"

typedef struct {
  SvlXmlScanner scanner;
  SvlBuilder *builder;
  const char *stop;

  /* Since the last tag. */
  SvlText text;     /* From the first to the last of what is not blank. */
  gboolean escaped; /* Whether any of it, or of the value being read, needs decoding. */
  gboolean in_leaf; /* That was a start tag. */

  /* A start tag only stays in the tree if it is whole. */
  const char *tag; /* The one being read, or NULL. */
  SvlBuilderMark before_tag;
  char quote; /* Of the value being read, or NUL. */

  char *mismatch;
  SvlXmlNames names;
} Parser;

static inline const char *
skip_name (const char *p)
{
  guint length;

  do {
    SvlChunk chunk = svl_chunk_load (p);

    /* The last three tests are for & and ', for < and =, and for >. */
    p += length = svl_chunk_find ((chunk <= ' ') | (chunk == '/') | (chunk == '"') |
                                  ((chunk | 1) == '\'') | ((chunk | 1) == '=') | (chunk == '>'));
  } while (length == SVL_CHUNK_SIZE);
  return p;
}

/* Text, or a value within @quote: up to that or to "<", unless it has to pause first. */
G_ALWAYS_INLINE static inline const char *
read_run (Parser *parser, const char *p, char quote)
{
  guint8 notable = (guint8) (quote ? quote : '>');

  do {
    SvlChunk chunk = svl_chunk_load (p);
    guint length =
      svl_chunk_find ((chunk < ' ') | (chunk == '&') | (chunk == '<') | (chunk == notable));

    p += length;
    if (length == SVL_CHUNK_SIZE)
      continue;
    if (G_LIKELY ((quote && *p == quote) || *p == '<'))
      break;
    p = svl_xml_scan_special (&parser->scanner, p, &parser->escaped);
  } while (p && p < parser->stop);
  return p;
}

/* Goes on with the value of the attribute that was added last. */
G_ALWAYS_INLINE static inline const char *
read_value (Parser *parser, const char *p, SvlSpan *attribute, char quote)
{
  if (!(p = read_run (parser, p, quote)))
    return NULL;
  if (G_UNLIKELY (*p == '<'))
    return svl_xml_scanner_fail (&parser->scanner, p, _ ("An attribute’s value is not closed."));

  if (G_UNLIKELY (*p != quote)) {
    parser->quote = quote;
    return p;
  }

  attribute->end = svl_builder_offset (parser->builder, p + 1);
  if (G_UNLIKELY (parser->escaped))
    attribute->escaped = TRUE;
  parser->escaped = FALSE;
  return p + 1;
}

G_ALWAYS_INLINE static inline const char *
read_attribute (Parser *parser, const char *start)
{
  SvlBuilder *builder = parser->builder;
  SvlText name = svl_text_between (start, skip_name (start));
  const char *p = svl_skip_padded_space (start + name.length);
  SvlXmlName *known;
  SvlSpan *span;
  SvlName id;

  if (G_UNLIKELY (name.length == 0 || *p != '='))
    return svl_xml_scanner_fail_tag (&parser->scanner, p);

  p = svl_skip_padded_space (p + 1);
  if (G_UNLIKELY (*p != '"' && *p != '\''))
    return svl_xml_scanner_fail (&parser->scanner, p, _ ("An attribute’s value lacks its quotes."));

  if (!(id = svl_xml_names_intern (&parser->names, name)) ||
      !(span = svl_builder_add (builder, SVL_NODE_ATTRIBUTE, id, start, p + 1, p + 1)))
    return NULL;

  known = svl_xml_names_get (&parser->names, id);
  if (G_UNLIKELY (known->holder == builder->open + 1))
    builder->tree->oddities |= SVL_ODDITY_REPEATED_ATTRIBUTE;
  known->holder = builder->open + 1;
  return read_value (parser, p + 1, span, *p);
}

static inline void
close_element (Parser *parser, const char *end)
{
  SvlSpan *span = svl_builder_close (parser->builder, end);
  gboolean is_childless = span == &svl_tree_get_spans (parser->builder->tree)[span->after - 1];

  span->has_value = parser->in_leaf && (is_childless || parser->text.data);
  span->escaped = parser->escaped != FALSE;
  parser->text.data = NULL;
  parser->escaped = parser->in_leaf = FALSE;
}

/* From the end of its name or of an attribute. */
G_ALWAYS_INLINE static inline const char *
read_rest_of_tag (Parser *parser, const char *p)
{
  SvlBuilder *builder = parser->builder;
  gboolean is_empty;

  while (svl_is_space (*p) && *(p = svl_skip_padded_space (p)) != '>' && *p != '/') {
    if (!(p = read_attribute (parser, p)) || G_UNLIKELY (p >= parser->stop))
      return p;
  }

  is_empty = *p == '/';
  if (G_UNLIKELY (p[is_empty] != '>'))
    return svl_xml_scanner_fail_tag (&parser->scanner, p + is_empty);
  if (G_UNLIKELY (parser->names.has_bad_name))
    return svl_xml_scanner_fail (&parser->scanner, parser->tag,
                                 _ ("A name has a character that XML does not allow."));
  if (G_UNLIKELY (parser->names.has_prefix))
    svl_xml_names_check_prefixes (&parser->names);

  p += is_empty + 1;
  svl_tree_get_spans (builder->tree)[builder->open].content = svl_builder_offset (builder, p);
  parser->tag = NULL;
  parser->in_leaf = TRUE;
  if (is_empty)
    close_element (parser, p);
  return p;
}

static const char *
resume_tag (Parser *parser, const char *p)
{
  SvlTree *tree = parser->builder->tree;
  char quote = parser->quote;

  parser->quote = '\0';
  if (quote)
    p = read_value (parser, p, &svl_tree_get_spans (tree)[svl_tree_get_n_spans (tree) - 1], quote);
  return p && p < parser->stop ? read_rest_of_tag (parser, p) : p;
}

static gboolean
add_text (Parser *parser)
{
  SvlBuilder *builder = parser->builder;
  SvlText text = svl_text_strip (parser->text);
  SvlName name = svl_names_intern (builder->tree->names, svl_text ("#text"));
  SvlSpan *span =
    svl_builder_add (builder, SVL_NODE_TEXT, name, text.data, text.data, text.data + text.length);

  if (span)
    span->escaped = parser->escaped != FALSE;
  return span != NULL;
}

static inline const char *
read_start_tag (Parser *parser, const char *start)
{
  SvlBuilder *builder = parser->builder;
  SvlText name = svl_text_between (start + 1, skip_name (start + 1));
  SvlName id;

  if (G_UNLIKELY (name.length == 0))
    return svl_xml_scanner_fail_tag (&parser->scanner, name.data);

  parser->tag = start;
  parser->before_tag = svl_builder_mark (builder);
  if (!(id = svl_xml_names_intern (&parser->names, name)) ||
      (G_UNLIKELY (parser->text.data) && !add_text (parser)) ||
      !svl_builder_open (builder, SVL_NODE_ELEMENT, id, start, start))
    return NULL;

  parser->text.data = NULL;
  parser->escaped = FALSE;
  return read_rest_of_tag (parser, name.data + name.length);
}

/* Past the end tag at @start, if that is the open element's. */
static const char *
scan_any_end_tag (Parser *parser, const char *start, const SvlSpan *open)
{
  SvlText name = svl_text_between (start + 2, skip_name (start + 2));
  SvlText wanted = svl_names_get (parser->builder->tree->names, open->name);
  const char *p = svl_skip_padded_space (name.data + name.length);

  if (name.length == 0 || *p != '>')
    return svl_xml_scanner_fail_tag (&parser->scanner, p);
  if (svl_text_equal (name, wanted))
    return p + 1;

  parser->mismatch =
    g_strdup_printf (_ ("An end tag does not match the element <%s> that is open."), wanted.data);
  return svl_xml_scanner_fail (&parser->scanner, start, parser->mismatch);
}

static inline const char *
read_end_tag (Parser *parser, const char *start)
{
  SvlBuilder *builder = parser->builder;
  const SvlSpan *open = &svl_tree_get_spans (builder->tree)[builder->open];
  guint32 length = svl_xml_names_get (&parser->names, open->name)->length;
  guint n_same =
    svl_chunk_find (svl_chunk_load (start + 2) != svl_chunk_load (builder->text + open->start + 1));
  const char *end = G_LIKELY (n_same >= length && start[2 + length] == '>')
                      ? start + length + strlen ("</>")
                      : scan_any_end_tag (parser, start, open);

  if (!end || (G_UNLIKELY (!parser->in_leaf && parser->text.data) && !add_text (parser)))
    return NULL;

  close_element (parser, end);
  return end;
}

static inline const char *
take_text (Parser *parser, const char *start, const char *end)
{
  if (end)
    parser->text = svl_text_between (parser->text.data ? parser->text.data : start, end);
  return end;
}

/* Within the root: a tag, a run of text or an aside, after any white space. */
static inline const char *
read_content (Parser *parser, const char *before)
{
  const char *p = svl_skip_padded_space (before);

  parser->escaped |= p > before;
  if (*p != '<' && (!(p = take_text (parser, p, read_run (parser, p, '\0'))) || *p != '<'))
    return p;

  if (p[1] == '/')
    return read_end_tag (parser, p);
  if (G_LIKELY (p[1] != '!' && p[1] != '?'))
    return read_start_tag (parser, p);

  parser->escaped = TRUE;
  return p[1] == '!' && p[2] == '['
           ? take_text (parser, p, svl_xml_scan_aside (&parser->scanner, p))
           : svl_xml_scan_aside (&parser->scanner, p);
}

/* Before or after the root: goes past the asides, to the root's start tag if that comes next. */
static const char *
read_outside (Parser *parser, const char *p)
{
  gboolean has_root = svl_tree_get_n_spans (parser->builder->tree) > 0;

  while (p && *(p = svl_skip_padded_space (p)) == '<' && (p[1] == '!' || p[1] == '?'))
    p = svl_xml_scan_aside (&parser->scanner, p);

  if (!p || (has_root && p == parser->builder->limit))
    return NULL;
  if (has_root || *p != '<')
    return svl_xml_scanner_fail (&parser->scanner, p,
                                 _ ("There is text outside the root element."));
  return p[1] == '/' ? svl_xml_scanner_fail_tag (&parser->scanner, p) : p;
}

gboolean
svl_xml_parser_parse (gpointer state, const char *stop)
{
  Parser *parser = state;
  SvlBuilder *builder = parser->builder;
  const char *p = builder->cursor;

  parser->stop = stop;
  if (parser->tag)
    p = resume_tag (parser, p);

  while (p && p < stop && (G_LIKELY (builder->depth > 0) || (p = read_outside (parser, p))))
    p = read_content (parser, p);

  if (p) {
    builder->cursor = p;
    return TRUE;
  }

  if (parser->tag)
    svl_builder_rewind (builder, parser->before_tag);
  return parser->scanner.failed_at &&
         svl_builder_damage (builder, parser->scanner.failed_at, parser->scanner.cause);
}

gboolean
svl_xml_starts_here (SvlText text)
{
  char next = text.length > 1 ? text.data[1] : '_';

  return svl_text_has_prefix (text, "<") && (g_ascii_isalnum (next) || next == '_' || next == '?' ||
                                             next == '!' || (guchar) next >= 0xC0);
}

gpointer
svl_xml_parser_new (SvlBuilder *builder)
{
  const char *root =
    svl_find_root (svl_text_between (builder->cursor, builder->limit), svl_xml_starts_here);
  Parser *parser = g_new0 (Parser, 1);

  if (root)
    builder->cursor = root;
  parser->builder = parser->scanner.builder = parser->names.builder = builder;
  return parser;
}

void
svl_xml_parser_free (gpointer state)
{
  Parser *parser = state;

  svl_xml_names_clear (&parser->names);
  g_free (parser->mismatch);
  g_free (parser);
}
