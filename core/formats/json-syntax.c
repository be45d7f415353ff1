/* Reading JSON's values, and writing edits into JSON in the layout that the file has. */

#include "formats/json.h"

#include "base/json-writer.h"

#define REPLACEMENT_CHARACTER 0xFFFD

static SvlText
get_raw_value (SvlPlace body)
{
  guint32 quote = body.span->kind == SVL_NODE_STRING ? 1 : 0;

  return svl_place_get_text (body, body.span->content + quote, body.span->end - quote);
}

static gunichar
read_code_unit (const char *digits)
{
  gunichar unit = 0;

  for (guint i = 0; i < 4; i++)
    unit = unit * 16 + (gunichar) g_ascii_xdigit_value (digits[i]);
  return unit;
}

/* @p is at the "u" of an escape. Returns where the character ends. */
static const char *
decode_unicode (const char *p, const char *end, GString *out)
{
  gunichar c = read_code_unit (p + 1);

  p += 5;
  if (c >= 0xD800 && c < 0xDC00 && end - p >= 6 && p[0] == '\\' && p[1] == 'u' &&
      (read_code_unit (p + 2) & 0xFC00) == 0xDC00) {
    c = 0x10000 + ((c - 0xD800) << 10) + (read_code_unit (p + 2) - 0xDC00);
    p += 6;
  }
  g_string_append_unichar (out, g_unichar_validate (c) ? c : REPLACEMENT_CHARACTER);
  return p;
}

static void
decode (SvlText raw, SvlNodeKind kind, GString *out)
{
  static const char letters[] = "bfnrt";
  const char *end = raw.data + raw.length;
  const char *p = raw.data;

  for (const char *backslash; (backslash = memchr (p, '\\', (gsize) (end - p)));) {
    const char *letter = strchr (letters, backslash[1]);

    svl_append_text (out, svl_text_between (p, backslash));
    if (backslash[1] == 'u') {
      p = decode_unicode (backslash + 1, end, out);
    } else {
      g_string_append_c (out, letter ? "\b\f\n\r\t"[letter - letters] : backslash[1]);
      p = backslash + 2;
    }
  }
  svl_append_text (out, svl_text_between (p, end));
}

static void
append_escape (gunichar c, GString *out)
{
  if (c < 0x10000)
    g_string_append_printf (out, "\\u%04x", c);
  else
    g_string_append_printf (out, "\\u%04x\\u%04x", 0xD800 + ((c - 0x10000) >> 10),
                            0xDC00 + (c & 0x3FF));
}

static void
encode (const SvlDocument *document, SvlNode node, SvlNodeKind kind, SvlText value, GString *out)
{
  g_autoptr (GString) quoted = g_string_new (NULL);

  if (kind == SVL_NODE_STRING) {
    svl_json_append_quoted (quoted, value);
    value = svl_text_of_string (quoted);
  }
  svl_document_append_encodable (document, value, out);
}

static SvlTree *
parse_fragment (SvlText source, SvlNodeKind parent_kind, GError **error)
{
  g_autoptr (SvlTree) member = NULL;
  const SvlSpan *span;

  if (parent_kind == SVL_NODE_OBJECT)
    return svl_grammar_parse_fragment (&svl_json_grammar, "{", source, "\n}", error);

  member = svl_grammar_parse_fragment (&svl_json_grammar, "{", source, "\n}", NULL);
  if (member) {
    span = &svl_tree_get_spans (member)[1];
    source = svl_place_get_text ((SvlPlace){ member, span }, span->content, span->end);
  }
  return svl_grammar_parse_fragment (&svl_json_grammar, "[", source, "\n]", error);
}

/* The text between two values is white space, comments and at most one comma. */

static gboolean
has_comment (SvlText gap)
{
  return memchr (gap.data, '/', gap.length) != NULL;
}

static const char *
find_comma (SvlText gap)
{
  const char *end = gap.data + gap.length;

  for (const char *p = gap.data; p && p < end;
       p = *p == '/' ? svl_json_skip_comment (p, end) : p + 1)
    if (*p == ',')
      return p;
  return NULL;
}

static void
add_without_comma (GArray *pieces, SvlText gap)
{
  const char *comma = find_comma (gap);

  if (comma) {
    svl_pieces_add_text (pieces, svl_text_between (gap.data, comma));
    gap = svl_text_between (comma + 1, gap.data + gap.length);
  }
  svl_pieces_add_text (pieces, gap);
}

/* Whether the file puts a space after its commas, going by the colon of the nearest key. */
static gboolean
is_spaced (const SvlDocument *document, SvlNode node)
{
  for (; node != SVL_NO_NODE; node = svl_node_get_parent (document, node)) {
    SvlPlace body = svl_node_get_body (document, node);

    if (body.span->name != SVL_NO_NAME)
      return body.tree->text.data[body.span->content - 1] == ' ';
  }
  return FALSE;
}

/* The lead of a new child always has its comma. lay_out() leaves that out if it comes first. */
static void
make_lead (const SvlDocument *document,
           SvlNode parent,
           SvlNode sibling,
           SvlNodeKind kind,
           GString *out)
{
  SvlText lead = { "", 0 };

  if (sibling != SVL_NO_NODE) {
    SvlNode next = svl_node_get_next_link (document, sibling);

    lead = svl_node_get_lead (document, sibling);
    if (!find_comma (lead) && next != SVL_NO_NODE)
      lead = svl_node_get_lead (document, next);
  }

  if (find_comma (lead) && !has_comment (lead)) {
    svl_append_text (out, lead);
    return;
  }

  g_string_append_c (out, ',');
  if (sibling == SVL_NO_NODE)
    svl_node_append_inner_indent (document, parent, out);
  svl_append_text (out, svl_lead_get_indent (lead));
  if (out->len == 1 && is_spaced (document, sibling == SVL_NO_NODE ? parent : sibling))
    g_string_append_c (out, ' ');
}

/* What stands between the opening bracket and whichever child comes first. @lead is that child's.
 */
static SvlText
get_opening (const SvlDocument *document, const SvlPatch *patch, SvlText lead)
{
  SvlNode first_parsed = svl_place_get_first_child (patch->body);

  if (first_parsed == SVL_NO_NODE)
    return svl_lead_get_indent (lead);

  lead = svl_node_get_lead (document, first_parsed);
  return has_comment (lead) ? svl_lead_get_indent (lead) : lead;
}

static void
add_lead (const SvlDocument *document,
          const SvlPatch *patch,
          SvlText lead,
          SvlText previous_lead,
          GArray *pieces)
{
  gboolean is_first = previous_lead.data == NULL;

  if (is_first && !has_comment (lead)) {
    svl_pieces_add_text (pieces, get_opening (document, patch, lead));
  } else if (is_first) {
    add_without_comma (pieces, lead);
  } else if (find_comma (lead)) {
    svl_pieces_add_text (pieces, lead);
  } else if (has_comment (lead)) {
    svl_pieces_add_text (pieces, svl_text (","));
    svl_pieces_add_text (pieces, lead);
  } else {
    /* It was first until an edit added a child before it, whose lead has a comma. */
    svl_pieces_add_text (pieces, previous_lead);
  }
}

static void
lay_out_container (const SvlDocument *document, const SvlPatch *patch, GArray *pieces)
{
  SvlPlace body = patch->body;
  guint32 cursor = body.span->content + 1;
  SvlText previous_lead = { NULL, 0 };
  SvlText tail;

  svl_pieces_add_text (pieces, svl_place_get_text (body, body.span->start, cursor));
  for (SvlNode child = patch->first_child; child != SVL_NO_NODE;
       child = svl_node_get_next_link (document, child)) {
    SvlText lead = svl_node_step_lead (document, child, &cursor);

    if (!svl_node_is_removed (document, child)) {
      add_lead (document, patch, lead, previous_lead, pieces);
      svl_pieces_add_node (pieces, document, child);
      previous_lead = lead;
    } else if (has_comment (lead)) {
      add_without_comma (pieces, lead);
    }
  }

  tail = svl_place_get_text (body, cursor, body.span->end - 1);
  if (!previous_lead.data)
    add_without_comma (pieces, tail);
  else if (patch->closing_lead && !memchr (tail.data, '\n', tail.length) && !has_comment (tail))
    svl_pieces_add_text (pieces, svl_text (patch->closing_lead));
  else
    svl_pieces_add_text (pieces, tail);
  svl_pieces_add_text (pieces, svl_place_get_text (body, body.span->end - 1, body.span->end));
}

static void
lay_out (const SvlDocument *document, const SvlPatch *patch, GArray *pieces)
{
  const SvlSpan *span = patch->body.span;

  if (!span->has_value) {
    lay_out_container (document, patch, pieces);
    return;
  }

  svl_pieces_add_text (pieces, svl_place_get_text (patch->body, span->start,
                                                   patch->value ? span->content : span->end));
  if (patch->value)
    svl_pieces_add_text (pieces, svl_text (patch->value));
}

const SvlSyntax svl_json_syntax = {
  .id = SVL_SYNTAX_JSON,
  .get_raw_value = get_raw_value,
  .decode = decode,
  .encode = encode,
  .append_escape = append_escape,
  .parse_fragment = parse_fragment,
  .make_lead = make_lead,
  .lay_out = lay_out,
};
