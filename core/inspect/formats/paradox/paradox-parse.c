/* A file is a block without braces. A block holds any mix of key=value, key={…}, values and blocks,
 * and only the token after a word tells whether that is a key.
 *
 * The scanning functions return where their token ends, or NULL once parsing is over. */

#include <glib/gi18n-lib.h>

#include "inspect/formats/paradox/paradox-private.h"
#include "inspect/formats/text/blocks.h"
#include "inspect/formats/text/words.h"

#define FIRST_MARKUP 0x10
#define LAST_MARKUP 0x16
#define MOST_ODD_CONTROLS 3

typedef struct {
  SvlBuilder *builder;
  const char *last_end;      /* Of the last child. */
  gboolean has_stray_braces; /* The older games close a root that they never opened. */
  SvlNameCache names;
} Parser;

static const char *const block_types[] = { NULL, "rgb", "hsv", "hsv360", "hex", "LIST" };

guint32
svl_paradox_find_block_type (SvlText word)
{
  for (guint32 i = 1; i < G_N_ELEMENTS (block_types); i++)
    if (svl_text_is (word, block_types[i]))
      return i;
  return 0;
}

const char *
svl_paradox_describe_type (const SvlTree *tree, guint32 tag)
{
  return tag < G_N_ELEMENTS (block_types) ? block_types[tag] : NULL;
}

SvlNodeKind
svl_paradox_get_word_kind (SvlText word)
{
  if (svl_text_is (word, "yes") || svl_text_is (word, "no"))
    return SVL_NODE_BOOLEAN;
  return svl_word_is_number (word) ? SVL_NODE_NUMBER : SVL_NODE_STRING;
}

void
svl_paradox_unescape (SvlText raw, GString *out)
{
  for (gsize i = 0; i < raw.length; i++) {
    i += raw.data[i] == '\\' && i + 1 < raw.length &&
         (raw.data[i + 1] == '"' || raw.data[i + 1] == '\\');
    g_string_append_c (out, raw.data[i]);
  }
}

static inline const char *
skip_blank (const char *p)
{
  while (G_UNLIKELY (*(p = svl_skip_padded_space (p)) == '#'))
    p = svl_scan_to (p, SVL_CHAR_BREAK);
  return p;
}

/* Past the = that saves have, or a comparison that scripts have; or @p. */
static inline const char *
skip_operator (const char *p)
{
  if (svl_char_is (*p, SVL_CHAR_EQUALS | SVL_CHAR_ANGLE))
    return p + 1 + (p[1] == '=');
  return (*p == '!' || *p == '?') && p[1] == '=' ? p + 2 : p;
}

/* The games mark up their texts with a few control characters, while garbage has all kinds. */
static const char *
check_string (SvlBuilder *builder, const char *start, const char *end)
{
  const char *first = NULL;
  guint32 seen = 0;

  for (const char *p = start; p < end; p++) {
    if (svl_char_is (*p, SVL_CHAR_CONTROL) && (*p < FIRST_MARKUP || *p > LAST_MARKUP)) {
      first = first ? first : p;
      seen |= 1U << *p;
    }
  }
  return __builtin_popcount (seen) > MOST_ODD_CONTROLS ? svl_scan_fail_at_control (builder, first)
                                                       : end;
}

static inline const char *
scan_token (Parser *parser, const char *start, gboolean *escaped)
{
  SvlBuilder *builder = parser->builder;
  const char *end;

  if (*start == '"') {
    end = svl_scan_string (builder, start, TRUE, escaped);
    return G_UNLIKELY (*escaped) && end ? check_string (builder, start, end) : end;
  }

  /* Whatever a word seems to be, more of it may be missing. */
  end = svl_scan_to (start, PARADOX_WORD_ENDS);
  if (G_UNLIKELY (svl_char_is (*end, SVL_CHAR_CONTROL)) &&
      (end == start || builder->depth > 1 || end != builder->text + builder->tree->text.length))
    return svl_scan_fail_at_control (builder, end);
  if (G_UNLIKELY (end == start))
    return svl_scan_fail (builder, start, _ ("A key or a value was expected."));
  return *end == '=' && end - start > 1 && (end[-1] == '!' || end[-1] == '?') ? end - 1 : end;
}

static inline SvlName
intern_key (Parser *parser, const char *start, const char *end, gboolean escaped)
{
  SvlText key = *start == '"' ? svl_text_between (start + 1, end - 1)
                              : svl_text_between (start, end);
  g_autoptr (GString) decoded = NULL;

  if (G_LIKELY (!escaped))
    return svl_name_cache_intern (&parser->names, parser->builder->tree->names, key);

  svl_paradox_unescape (key, decoded = g_string_new (NULL));
  return svl_names_intern (parser->builder->tree->names, svl_text_of_string (decoded));
}

static inline const char *
open_block (Parser *parser, SvlName name, const char *start, const char *content)
{
  return svl_builder_open (parser->builder, SVL_NODE_OBJECT, name, start, content) ? content + 1
                                                                                   : NULL;
}

static inline const char *
add_value (Parser *parser, SvlName name, const char *start, SvlText value, gboolean escaped)
{
  const char *end = value.data + value.length;
  SvlNodeKind kind = *value.data == '"' ? SVL_NODE_STRING : svl_paradox_get_word_kind (value);
  SvlSpan *span = svl_builder_add (parser->builder, kind, name, start, value.data, end);

  if (!span)
    return NULL;

  span->escaped = escaped != FALSE;
  return parser->last_end = end;
}

/* @past_operator is where the key's = ends. */
static inline const char *
scan_value (Parser *parser, SvlName name, const char *start, const char *past_operator)
{
  const char *p = skip_blank (past_operator);
  SvlText nothing = { past_operator, 0 };
  gboolean escaped = FALSE;
  const char *end, *next;
  guint32 type;

  if (*p == '{')
    return open_block (parser, name, start, p);
  if (G_UNLIKELY (*p == '}'))
    return add_value (parser, name, start, nothing, FALSE);
  if (!(end = scan_token (parser, p, &escaped)))
    return NULL;

  /* The games leave out a value that is empty, and go on with the next key. */
  if (G_UNLIKELY (*end == '=') && memchr (past_operator, '\n', (gsize) (p - past_operator)))
    return add_value (parser, name, start, nothing, FALSE);

  next = svl_scan_past (end, SVL_CHAR_BLANK);
  if (G_UNLIKELY (*next == '{') && (type = svl_paradox_find_block_type (svl_text_between (p, end))))
    return open_block (parser, name, start, p) && svl_builder_tag (parser->builder, type) ? next + 1
                                                                                          : NULL;
  return add_value (parser, name, start, svl_text_between (p, end), escaped);
}

static inline const char *
scan_child (Parser *parser, const char *start)
{
  SvlBuilder *builder = parser->builder;
  gboolean escaped = FALSE;
  /* Crusader Kings III has a key that is an equals sign. */
  const char *end = G_UNLIKELY (*start == '=' && start[1] == '=')
                      ? start + 1
                      : scan_token (parser, start, &escaped);
  const char *next, *past_operator;

  if (!end)
    return NULL;

  next = skip_blank (end);
  past_operator = skip_operator (next);
  if (past_operator != next)
    return scan_value (parser, intern_key (parser, start, end, escaped), start, past_operator);
  if (G_UNLIKELY (*end == '{') && g_ascii_isalpha (*start))
    return open_block (parser, intern_key (parser, start, end, escaped), start, end);

  if (G_UNLIKELY (builder->depth == 1) && !builder->tree->is_fragment)
    return svl_scan_fail (builder, next, _ ("An equals sign was expected after a key."));
  return add_value (parser, SVL_NO_NAME, start, svl_text_between (start, end), escaped);
}

static inline const char *
close_block (Parser *parser, const char *p)
{
  if (G_UNLIKELY (parser->builder->depth == 1))
    return parser->has_stray_braces
             ? p + 1
             : svl_scan_fail (parser->builder, p, _ ("A brace closes nothing."));

  svl_builder_close (parser->builder, p + 1);
  return parser->last_end = p + 1;
}

/* Goes past the line that names the game. */
static const char *
open_root (Parser *parser)
{
  SvlBuilder *builder = parser->builder;
  SvlText text = svl_text_skip_preamble (svl_text_between (builder->text, builder->limit));
  gsize magic = builder->tree->is_fragment ? 0 : svl_paradox_measure_magic (text, "txt");
  const char *p = text.data + magic;
  ParadoxHeader header;

  if (!builder->tree->is_fragment && svl_paradox_read_header (text, &header))
    p += header.length;

  parser->last_end = p = skip_blank (p);
  parser->has_stray_braces = !builder->tree->is_fragment &&
                             (magic > 0 || svl_text_has_prefix (text, "date="));
  return svl_builder_open_bare_root (builder, p) ? p : NULL;
}

gboolean
svl_paradox_parse (gpointer state, const char *stop)
{
  Parser *parser = state;
  SvlBuilder *builder = parser->builder;
  const char *p = builder->depth > 0 ? builder->cursor : open_root (parser);

  while (p && p < stop) {
    p = skip_blank (p);
    if (*p == '}')
      p = close_block (parser, p);
    else if (*p == '{')
      p = open_block (parser, SVL_NO_NAME, p, p);
    else if (G_UNLIKELY (p == builder->limit))
      p = svl_builder_end_bare_root (builder, parser->last_end);
    else
      p = scan_child (parser, p);
  }

  return svl_builder_end_block_step (builder, p);
}

gpointer
svl_paradox_begin (SvlBuilder *builder)
{
  return g_memdup2 (&(Parser){ builder }, sizeof (Parser));
}
