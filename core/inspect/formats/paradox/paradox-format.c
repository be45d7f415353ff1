/* Reading Paradox's values, and writing edits in the layout that the file has. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "formats/list-layout.h"
#include "inspect/formats/paradox/paradox-private.h"
#include "inspect/formats/text/blocks.h"
#include "inspect/formats/text/read-back.h"
#include "inspect/formats/text/words.h"

static void
decode (SvlPlace body, SvlText raw, GString *out)
{
  svl_paradox_unescape (raw, out);
}

static gboolean
is_word (const GString *text)
{
  return text->len > 0 && svl_scan_to (text->str, PARADOX_WORD_ENDS) == text->str + text->len &&
         !svl_text_has_any (svl_text_of_string (text), ",;[]()\\") &&
         !svl_paradox_find_block_type (svl_text_of_string (text));
}

static gboolean
encode (const SvlDocument *document, SvlNode node, SvlNewValue *value, GError **error)
{
  SvlPlace body = svl_node_get_body (document, node);
  SvlText text = svl_new_value_spell_like (value, body);
  g_autoptr (GString) quoted = NULL;

  if (!svl_place_is_quoted (body) && is_word (value->reads_as)) {
    value->kind = svl_paradox_get_word_kind (text);
    return svl_node_append_encodable (document, node, text, value->stored, error);
  }
  if (memchr (text.data, '\0', text.length))
    return svl_check_is_one_line (text, error);

  quoted = g_string_new ("\"");
  for (gsize i = 0; i < text.length; i++) {
    if (text.data[i] == '"' || text.data[i] == '\\')
      g_string_append_c (quoted, '\\');
    g_string_append_c (quoted, text.data[i]);
  }
  g_string_append_c (quoted, '"');
  value->kind = SVL_NODE_STRING;
  return svl_node_append_encodable (document, node, svl_text_of_string (quoted), value->stored,
                                    error);
}

static SvlTree *
parse_fragment (const SvlDocument *document,
                SvlNode parent,
                SvlText stored,
                guint32 tag,
                GError **error)
{
  g_autoptr (SvlTree) fragment = NULL;
  const SvlSpan *top;

  if (parent == SVL_NO_NODE)
    return svl_parse_root_fragment (&svl_paradox_format, stored, error);

  /* Where a key has no value, that only shows at the next key. */
  if (svl_text_ends_in (stored, "="))
    svl_fail (error, SVL_ERROR_REFUSED, _ ("A key needs a value, such as \"\" for none"));
  else
    fragment =
      svl_parse_fragment (&svl_paradox_format, svl_text (""), stored, svl_text ("\n"), error);
  if (!fragment)
    return NULL;

  top = &svl_tree_get_spans (fragment)[1];
  if (top->name == SVL_NO_NAME && top->has_value &&
      svl_place_is_bare_root (svl_node_get_body (document, parent))) {
    svl_fail (error, SVL_ERROR_MALFORMED, _ ("The text must start with a key, as in %s"),
              svl_paradox_format.example_child);
    return NULL;
  }
  return g_steal_pointer (&fragment);
}

static guint32
get_children_start (SvlPlace body)
{
  const char *text = body.tree->text.data;

  if (svl_place_is_bare_root (body))
    return body.span->content;
  return (guint32) (svl_scan_to (text + body.span->content, SVL_CHAR_BRACE) + 1 - text);
}

/* A brace that closes nothing is kept as a comment is, and is never copied. */
static const char *
skip_comment (const char *p, const char *end)
{
  const char *line_end = *p == '#' ? memchr (p, '\n', (gsize) (end - p)) : p + (*p == '}');

  return line_end ? line_end : end;
}

static const SvlListStyle style = { "", " ", skip_comment };

static void
make_lead (const SvlDocument *document,
           SvlNode parent,
           SvlNode sibling,
           SvlNodeKind kind,
           GString *out)
{
  if (svl_place_is_bare_root (svl_node_get_body (document, parent)))
    g_string_append (out, svl_node_get_line_end (document, parent));
  else
    svl_list_make_lead (&style, document, parent, sibling, out);
}

static void
lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  if (patch->body.span->has_value)
    svl_leaf_lay_out (patch, pieces);
  else
    svl_list_lay_out (&style, document, patch, svl_place_is_bare_root (patch->body) ? "" : "}",
                      pieces);
}

static SvlMatch
probe_headed (SvlText content)
{
  ParadoxHeader header;

  return svl_paradox_read_header (content, &header) && header.kind == 0 ? SVL_MATCH_CERTAIN
                                                                        : SVL_MATCH_NO;
}

/* The metadata is the first entry, so its length changes as that of the entry has. */
static gboolean
renew_header (const SvlDocument *document, SvlNode root, GString *content, GError **error)
{
  SvlNode was = svl_place_get_first_child (svl_node_get_home (document, root));
  SvlNode is = svl_node_get_first_child (document, root);
  const SvlSpan *span = was == SVL_NO_NODE ? NULL : svl_node_get_home (document, was).span;
  char digits[PARADOX_LENGTH_DIGITS + 1];
  ParadoxHeader header;
  guint64 length;

  if (!span || !svl_paradox_read_header (svl_text_of_string (content), &header) ||
      header.metadata_length < span->end - span->start)
    return TRUE;
  if (is == SVL_NO_NODE || svl_node_get_name_id (document, is) != (SvlName) span->name)
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("The save has to start with its metadata"));

  length = header.metadata_length + svl_node_get_size (document, is) - (span->end - span->start);
  g_snprintf (digits, sizeof digits, "%08x", (guint) length);
  if (length != header.metadata_length)
    memcpy (content->str + PARADOX_LENGTH_OFFSET, digits, PARADOX_LENGTH_DIGITS);
  return TRUE;
}

static gboolean
finish_headed (const SvlDocument *document, SvlNode root, GString *content, GError **error)
{
  return renew_header (document, root, content, error) &&
         svl_check_reads_back (document, root, content, error);
}

static void
append_opener (const SvlDocument *document, SvlNode block, GString *out)
{
  if (!svl_place_is_bare_root (svl_node_get_body (document, block)))
    g_string_append (out, "_={\n");
}

static const SvlMending mending = {
  .find_children = svl_block_find_children,
  .append_closer = svl_block_append_closer,
  .has_bare_values = TRUE,
  .append_opener = append_opener,
  .find_start = svl_block_find_line,
  .is_out_of_place = svl_block_is_out_of_place,
  .separator = "",
  .guesses = (const SvlMendGuess[]){ NULL },
};

#define PARADOX_FORMAT                                                                             \
  .name = "paradox", .title = N_ ("Paradox text"), .paths = SVL_PATHS_POINTER,                     \
  .flags = SVL_FORMAT_KEYS_REPEAT, .begin = svl_paradox_begin, .parse = svl_paradox_parse,         \
  .end = g_free, .get_raw_value = svl_place_get_unquoted, .decode = decode, .encode = encode,      \
  .parse_fragment = parse_fragment, .lay_out = lay_out,                                            \
  .describe_type = svl_paradox_describe_type, .check_operation = svl_check_root_is_kept,           \
  .mending = &mending, .get_children_start = get_children_start, .make_lead = make_lead,           \
  .example_child = "name=\"value\""

const SvlFormat svl_paradox_format = { PARADOX_FORMAT, .probe = svl_paradox_probe,
                                       .finish = svl_check_reads_back };

const SvlFormat svl_paradox_headed_format = { PARADOX_FORMAT, .probe = probe_headed,
                                              .finish = finish_headed };
