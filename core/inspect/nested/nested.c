/* Finding the values that hold a document. */

#include "inspect/nested/nested.h"

#include <glib/gi18n-lib.h>

#include "base/bytes.h"
#include "base/chunk.h"
#include "base/limits.h"
#include "formats/json/json.h"
#include "formats/parser.h"
#include "inspect/nested/graft.h"

#define MOST_LEVELS 8
#define SPANS_PER_STEP 16384
#define SPANS_AHEAD 64

/* Shorter ones, such as [0,1], are more often a value that happens to parse. */
#define SHORTEST_DOCUMENT 7
#define SHORTEST_ENCODED 16
#define SAMPLE_LENGTH 32

/* Two in five of base64's digits are capitals. In a name such as PowerConduit1234, few are. */
#define LONGEST_NAME 96
#define LETTERS_PER_CAPITAL 5

struct _SvlNesting {
  GArray *parts; /* Of SvlPart. */
  guint part;    /* The one that is being looked through, and how far. */
  SvlNode node;
  guint64 bytes_left;
  GString *scratch;
};

static void
clear_part (gpointer data)
{
  SvlPart *part = data;

  svl_document_unref (part->document);
  g_clear_pointer (&part->wrappers, g_ptr_array_unref);
}

SvlNesting *
svl_nesting_new (SvlDocument *document, guint64 max_size)
{
  SvlNesting *nesting = g_new0 (SvlNesting, 1);
  SvlPart outermost = { svl_document_ref (document) };

  nesting->parts = g_array_new (FALSE, FALSE, sizeof (SvlPart));
  nesting->bytes_left = max_size - MIN (max_size, svl_document_get_size (document));
  nesting->scratch = g_string_new (NULL);
  g_array_set_clear_func (nesting->parts, clear_part);
  g_array_append_val (nesting->parts, outermost);
  return nesting;
}

void
svl_nesting_free (SvlNesting *nesting)
{
  g_array_unref (nesting->parts);
  g_string_free (nesting->scratch, TRUE);
  g_free (nesting);
}

static gboolean
looks_like_name (SvlText text)
{
  gsize n_capitals = 0;

  if (text.length > LONGEST_NAME || text.data[text.length - 1] == '=')
    return FALSE;

  for (gsize i = 0; i < text.length; i++)
    n_capitals += g_ascii_isupper (text.data[i]);
  return n_capitals * LETTERS_PER_CAPITAL < text.length;
}

/* Base64 and the like mix both cases with digits, which names and hexadecimal ids seldom do. */
static gboolean
looks_encoded (SvlText text)
{
  gboolean has_upper = FALSE, has_lower = FALSE, has_other = text.data[text.length - 1] == '=';

  for (gsize i = 0; i < MIN (text.length, SAMPLE_LENGTH); i++) {
    char c = text.data[i];

    if (!g_ascii_isalnum (c) &&
        (i < SAMPLE_LENGTH / 4 ? c != '+' && c != '/' : !strchr ("+/-_=\\", c)))
      return FALSE;
    has_upper |= g_ascii_isupper (c);
    has_lower |= g_ascii_islower (c);
    has_other |= !g_ascii_isalpha (c);
  }
  return text.length >= SHORTEST_ENCODED && has_upper && has_lower && has_other &&
         !looks_like_name (text);
}

/* Nearly every value of a save is turned away here, before it is even decoded. */
static gboolean
may_hold_document (SvlText raw)
{
  raw = svl_text_strip_start (raw);
  return raw.length >= SHORTEST_DOCUMENT &&
         (*raw.data == '{' || *raw.data == '[' || *raw.data == '<' || *raw.data == '&' ||
          *raw.data == '%' || svl_text_has_prefix (raw, "return {") || looks_encoded (raw));
}

/* One with nothing in it shows no more than its value does. */
static SvlReading *
read_value (SvlText value, guint64 max_size)
{
  g_autoptr (SvlReading) reading =
    value.length <= max_size ? svl_reading_find_in_value (value, max_size) : NULL;

  return reading && svl_document_get_node_limit (reading->document) > 1 ? g_steal_pointer (&reading)
                                                                        : NULL;
}

/* Returns whether it was worth trying. */
static gboolean
try_value (SvlNesting *nesting, SvlNode node)
{
  const SvlPart *outer = &g_array_index (nesting->parts, SvlPart, nesting->part);
  const SvlDocument *document = outer->document;
  SvlText raw = svl_node_get_raw_value (document, node);
  gboolean is_bytes = svl_node_holds_bytes (document, node);
  g_autoptr (SvlReading) reading = NULL;
  SvlPart part = { .outer = nesting->part, .holder = node, .stored = raw.length };

  if (is_bytes ? raw.length < SHORTEST_DOCUMENT : !may_hold_document (raw))
    return FALSE;

  reading = read_value (is_bytes ? raw : svl_node_get_value (document, node, nesting->scratch),
                        nesting->bytes_left);
  part.depth = outer->depth + document->origin->base->depth;
  if (!reading || part.depth + reading->document->origin->base->depth > SVL_MAX_DEPTH)
    return TRUE;

  nesting->bytes_left -= MIN (nesting->bytes_left, svl_document_get_size (reading->document));
  part.document = g_steal_pointer (&reading->document);
  part.wrappers = g_steal_pointer (&reading->wrappers);
  g_array_append_val (nesting->parts, part);
  return TRUE;
}

/* Whether what starts like base64 soon proves not to be, or ends at a tag. */
static inline gboolean
is_word (const char *p)
{
  SvlChunk chunk = svl_chunk_load (p);

  return g_ascii_isalnum (*p) && *p != 'r' &&
         (svl_chunk_get_bits ((chunk == '<') | (chunk == '.') | (chunk == ' ')) != 0 ||
          svl_chunk_find (chunk == '_') < SAMPLE_LENGTH / 4);
}

/* In text, most values show by their first byte and their length that they are a number or a word.
 * That takes one branch here, since which it is cannot be foreseen. */
static inline gboolean
is_worth_a_look (const char *text, const SvlSpan *span)
{
  /* Lua starts with "return". */
  static const guint8 extra_length[256] = {
    ['0' ... '9'] = SHORTEST_ENCODED - SHORTEST_DOCUMENT,
    ['A' ... 'Z'] = SHORTEST_ENCODED - SHORTEST_DOCUMENT,
    ['a' ... 'q'] = SHORTEST_ENCODED - SHORTEST_DOCUMENT,
    ['s' ... 'z'] = SHORTEST_ENCODED - SHORTEST_DOCUMENT,
    ['-'] = G_MAXUINT8,
    ['('] = G_MAXUINT8,
  };
  const char *p = text + span->content + (text[span->content] == '"');

  return (span->has_value & (span->kind <= SVL_NODE_STRING) &
          (span->end - span->content >= (guint) SHORTEST_DOCUMENT + extra_length[(guchar) *p])) &&
         !is_word (p);
}

static guint
count_levels (const SvlNesting *nesting)
{
  guint count = 0;

  for (guint i = nesting->part; i > 0; i = g_array_index (nesting->parts, SvlPart, i).outer)
    count++;
  return count;
}

SvlStep
svl_nesting_step (SvlNesting *nesting)
{
  const SvlDocument *document = g_array_index (nesting->parts, SvlPart, nesting->part).document;
  SvlNode stop = count_levels (nesting) < MOST_LEVELS ? document->n_spans : 0;
  SvlNode end = MIN (stop, nesting->node + SPANS_PER_STEP);
  const char *text = document->origin->base->text.data;
  gboolean is_binary = svl_node_is_binary (document, 0);

  for (SvlNode node = nesting->node; node < end; node++) {
    const SvlSpan *span = &document->spans[node];

    __builtin_prefetch (text + document->spans[MIN (node + SPANS_AHEAD, stop - 1)].content);
    if (is_binary ? !span->has_value || span->kind > SVL_NODE_STRING ||
                      span->end - span->start < SHORTEST_DOCUMENT
                  : !is_worth_a_look (text, span))
      continue;
    if (try_value (nesting, node)) {
      nesting->node = node + 1;
      return SVL_STEP_MORE;
    }
  }
  nesting->node = end;
  if (nesting->node < stop)
    return SVL_STEP_MORE;

  nesting->node = 0;
  if (++nesting->part < nesting->parts->len)
    return SVL_STEP_MORE;

  svl_graft (nesting->parts);
  return SVL_STEP_DONE;
}

double
svl_nesting_get_fraction (const SvlNesting *nesting)
{
  return nesting->part > 0
           ? 1
           : (double) nesting->node / g_array_index (nesting->parts, SvlPart, 0).document->n_spans;
}

gboolean
svl_value_holds_document (const SvlDocument *document, SvlNode node, SvlText text)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autoptr (SvlReading) reading = NULL;

  if (svl_node_holds_bytes (document, node) && svl_append_unhexed (bytes, text))
    text = svl_text_of_string (bytes);
  reading = svl_reading_find_in_value (text, SVL_DEFAULT_MAX_SIZE);
  return reading != NULL;
}

char *
svl_node_dup_inner_fault (const SvlDocument *document, SvlNode node)
{
  gboolean is_text = svl_node_has_value (document, node) && !svl_node_holds_bytes (document, node);
  SvlText raw = is_text ? svl_node_get_raw_value (document, node) : svl_text ("");
  g_autoptr (GString) scratch = NULL;
  g_autoptr (SvlDocument) inner = NULL;
  const SvlDamage *damage;
  SvlText value;

  if (raw.length < SHORTEST_DOCUMENT || (*raw.data != '{' && *raw.data != '[') ||
      svl_node_get_inner_root (document, node) != SVL_NO_NODE)
    return NULL;

  /* Templates and markup start with a brace too, but not with a key in quotes and its value. */
  value = svl_node_get_value (document, node, scratch = g_string_new (NULL));
  if (!svl_text_has_prefix (svl_text_strip_start (svl_bytes_from (value, *raw.data == '[')),
                            "{\"") ||
      !(inner = svl_parse_as (&svl_json_format, value, NULL)) ||
      !(damage = svl_document_get_damage (inner)) || svl_document_get_node_limit (inner) < 2 ||
      svl_value_holds_document (document, node, value))
    return NULL;

  if (!damage->cause)
    return g_strdup (_ ("It holds JSON that is cut off."));
  return g_strdup_printf (_ ("It holds JSON that is broken at byte %u of the value. %s"),
                          (guint) damage->offset, damage->cause);
}
