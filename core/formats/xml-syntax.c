/* Reading XML's values, and writing edits into XML in the layout that the file has. */

#include "formats/xml.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"

#define REPLACEMENT_CHARACTER 0xFFFD

static const struct {
  char character;
  const char *reference;
} entities[] = {
  { '&', "&amp;" }, { '<', "&lt;" }, { '>', "&gt;" }, { '"', "&quot;" }, { '\'', "&apos;" },
};

static gboolean
has_end_tag (const SvlSpan *element)
{
  return element->content < element->end;
}

static guint32
get_content_end (SvlPlace element)
{
  guint32 offset = element.span->end;

  while (has_end_tag (element.span) && element.tree->text.data[--offset] != '<')
    continue;
  return offset;
}

/* For an element that had children when it was read, this is the blank after the last of them. */
static SvlText
get_raw_value (SvlPlace body)
{
  const SvlSpan *span = body.span;
  const SvlSpan *last;

  if (span->kind != SVL_NODE_ELEMENT)
    return svl_place_get_text (body, span->content,
                               span->end - (span->kind == SVL_NODE_ATTRIBUTE ? 1 : 0));

  last = span->has_value ? NULL : svl_place_find_last_child (body);
  return svl_place_get_text (body,
                             last && last->kind != SVL_NODE_ATTRIBUTE ? last->end : span->content,
                             get_content_end (body));
}

const char *
svl_xml_read_character (const char *p, gunichar *c)
{
  int base = p[2] == 'x' ? 16 : 10;
  const char *digits = p + (base == 16 ? 3 : 2);

  *c = 0;
  for (p = digits; g_ascii_isxdigit (*p) && g_ascii_xdigit_value (*p) < base && *c <= 0x10FFFF; p++)
    *c = *c * (gunichar) base + (gunichar) g_ascii_xdigit_value (*p);
  return p > digits && *p == ';' && *c <= 0x10FFFF ? p + 1 : NULL;
}

static const char *
decode_reference (SvlText rest, GString *out)
{
  const char *end;
  gunichar c;

  for (guint i = 0; i < G_N_ELEMENTS (entities); i++) {
    if (svl_text_has_prefix (rest, entities[i].reference)) {
      g_string_append_c (out, entities[i].character);
      return rest.data + strlen (entities[i].reference);
    }
  }

  end = svl_xml_read_character (rest.data, &c);
  g_string_append_unichar (out, g_unichar_validate (c) ? c : REPLACEMENT_CHARACTER);
  return end;
}

/* Every line end reads as LF, and in an attribute all white space reads as a space. */
static const char *
decode_character (const char *p, const char *end, SvlNodeKind kind, GString *out)
{
  if (kind == SVL_NODE_ATTRIBUTE && svl_is_space (*p))
    g_string_append_c (out, ' ');
  else
    g_string_append_c (out, *p == '\r' ? '\n' : *p);
  return p + (p[0] == '\r' && p + 1 < end && p[1] == '\n' ? 2 : 1);
}

/* Copies the character at @p, and those after it that need no decoding, in one go. */
static const char *
decode_run (const char *p, const char *end, SvlNodeKind kind, GString *out)
{
  static const guint8 ends_run[256] = { ['\t'] = 1, ['\n'] = 1, ['\r'] = 1, ['&'] = 1, ['<'] = 1 };
  const char *start = p = decode_character (p, end, kind, out);

  while (p < end && !ends_run[(guchar) *p])
    p++;
  svl_append_text (out, svl_text_between (start, p));
  return p;
}

static const char *
find (const char *p, const char *end, const char *terminator)
{
  return memmem (p, (gsize) (end - p), terminator, strlen (terminator));
}

/* The scanner has made sure that every reference and every piece of markup is whole. */
static void
decode (SvlText raw, SvlNodeKind kind, GString *out)
{
  const char *end = raw.data + raw.length;

  for (const char *p = raw.data; p < end;) {
    SvlText rest = svl_text_between (p, end);

    if (*p == '&') {
      p = decode_reference (rest, out);
    } else if (*p != '<') {
      p = decode_run (p, end, kind, out);
    } else if (svl_text_has_prefix (rest, SVL_CDATA_START)) {
      const char *close = find (p, end, SVL_CDATA_END);

      for (p += strlen (SVL_CDATA_START); p < close;)
        p = decode_run (p, close, kind, out);
      p += strlen (SVL_CDATA_END);
    } else {
      p = p[1] == '?' ? find (p + 2, end, "?>") + 2 : find (p + 4, end, "-->") + 3;
    }
  }
}

static void
append_escape (gunichar c, GString *out)
{
  g_string_append_printf (out, "&#x%X;", c);
}

void
svl_xml_append_escaped (SvlText value, char quote, GString *out)
{
  for (gsize i = 0; i < value.length; i++) {
    char c = value.data[i];
    const char *reference = NULL;

    for (guint k = 0; k < G_N_ELEMENTS (entities); k++)
      if (c == entities[k].character && (c == quote || (c != '"' && c != '\'')))
        reference = entities[k].reference;

    if (reference)
      g_string_append (out, reference);
    else if ((guchar) c < ' ' && (quote || (c != '\n' && c != '\t')))
      append_escape ((gunichar) c, out);
    else
      g_string_append_c (out, c);
  }
}

gboolean
svl_xml_is_name (SvlText name)
{
  for (gsize i = 0; i < name.length; i++) {
    char c = name.data[i];

    if (!g_ascii_isalnum (c) && (guchar) c < 0x80 && c != '_' && c != ':' &&
        (i == 0 || (c != '-' && c != '.')))
      return FALSE;
  }
  return name.length > 0;
}

static gboolean
encode_as_cdata (const SvlDocument *document, SvlText value, GString *out)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize i = 0; i < value.length; i++)
    if ((guchar) value.data[i] < ' ' && value.data[i] != '\n' && value.data[i] != '\t')
      return FALSE;
  if (!svl_document_append_encodable (document, value, text) || strstr (text->str, SVL_CDATA_END))
    return FALSE;

  g_string_append_printf (out, SVL_CDATA_START "%s" SVL_CDATA_END, text->str);
  return TRUE;
}

static void
encode (const SvlDocument *document, SvlNode node, SvlNodeKind kind, SvlText value, GString *out)
{
  SvlPlace body = svl_node_get_body (document, node);
  g_autoptr (GString) escaped = g_string_new (NULL);

  if (svl_text_has_prefix (get_raw_value (body), SVL_CDATA_START) &&
      encode_as_cdata (document, value, out))
    return;

  svl_xml_append_escaped (
    value, kind == SVL_NODE_ATTRIBUTE ? body.tree->text.data[body.span->end - 1] : '\0', escaped);
  svl_document_append_encodable (document, svl_text_of_string (escaped), out);
}

static SvlTree *
parse_fragment (SvlText source, SvlNodeKind parent_kind, GError **error)
{
  if (svl_text_has_prefix (source, "<"))
    return svl_grammar_parse_fragment (&svl_xml_grammar, "<_>", source, "</_>", error);

  if (!memchr (source.data, '=', source.length)) {
    svl_fail (
      error, SVL_ERROR_MALFORMED,
      _ ("The text must be an element, such as <item/>, or an attribute, such as count=\"2\""));
    return NULL;
  }
  return svl_grammar_parse_fragment (&svl_xml_grammar, "<_ ", source, "/>", error);
}

static void
make_lead (const SvlDocument *document,
           SvlNode parent,
           SvlNode sibling,
           SvlNodeKind kind,
           GString *out)
{
  SvlText lead = sibling == SVL_NO_NODE ? (SvlText){ "", 0 }
                                        : svl_node_get_lead (document, sibling);

  if (kind == SVL_NODE_ATTRIBUTE)
    svl_append_text (out, lead.length > 0 ? lead : svl_text (" "));
  else if (sibling == SVL_NO_NODE)
    svl_node_append_inner_indent (document, parent, out);
  else
    svl_append_text (out,
                     svl_text_strip (lead).length == 0 && !memchr (lead.data, '\n', lead.length)
                       ? lead
                       : svl_lead_get_indent (lead));
}

/* Adds the attributes, and returns the first link that is not one. */
static SvlNode
lay_out_attributes (const SvlDocument *document,
                    const SvlPatch *patch,
                    guint32 *cursor,
                    GArray *pieces)
{
  SvlNode child = patch->first_child;

  for (; child != SVL_NO_NODE && svl_node_get_kind (document, child) == SVL_NODE_ATTRIBUTE;
       child = svl_node_get_next_link (document, child)) {
    SvlText lead = svl_node_step_lead (document, child, cursor);

    if (!svl_node_is_removed (document, child)) {
      svl_pieces_add_text (pieces, lead);
      svl_pieces_add_node (pieces, document, child);
    }
  }
  return child;
}

static void
lay_out_children (const SvlDocument *document, SvlNode child, guint32 *cursor, GArray *pieces)
{
  for (; child != SVL_NO_NODE; child = svl_node_get_next_link (document, child)) {
    SvlText lead = svl_node_step_lead (document, child, cursor);

    if (!svl_node_is_removed (document, child)) {
      svl_pieces_add_text (pieces, lead);
      svl_pieces_add_node (pieces, document, child);
    } else {
      SvlText comments = svl_text_strip (lead);

      if (comments.length > 0)
        svl_pieces_add_text (pieces, svl_text_between (lead.data, comments.data + comments.length));
    }
  }
}

static gboolean
has_live_link (const SvlDocument *document, SvlNode link)
{
  return link != SVL_NO_NODE && (!svl_node_is_removed (document, link) ||
                                 svl_node_get_next_sibling (document, link) != SVL_NO_NODE);
}

static void
lay_out_element (const SvlDocument *document, const SvlPatch *patch, GArray *pieces)
{
  SvlPlace body = patch->body;
  SvlText name = svl_document_get_name (document, body.span->name);
  guint32 cursor = body.span->start + 1 + (guint32) name.length;
  guint32 content_end = get_content_end (body);
  gboolean has_children, must_open;
  SvlNode child;

  svl_pieces_add_text (pieces, svl_place_get_text (body, body.span->start, cursor));
  child = lay_out_attributes (document, patch, &cursor, pieces);
  has_children = has_live_link (document, child);
  must_open = !has_end_tag (body.span) && (has_children || (patch->value && *patch->value));
  svl_pieces_add_text (pieces, must_open ? svl_text (">")
                                         : svl_place_get_text (body, cursor, body.span->content));

  cursor = body.span->content;
  lay_out_children (document, child, &cursor, pieces);
  if (patch->value)
    svl_pieces_add_text (pieces, svl_text (patch->value));
  else if (has_children && patch->closing_lead && cursor == content_end)
    svl_pieces_add_text (pieces, svl_text (patch->closing_lead));
  else
    svl_pieces_add_text (pieces, svl_place_get_text (body, cursor, content_end));

  svl_pieces_add_text (pieces, svl_place_get_text (body, content_end, body.span->end));
  if (must_open) {
    svl_pieces_add_text (pieces, svl_text ("</"));
    svl_pieces_add_text (pieces, name);
    svl_pieces_add_text (pieces, svl_text (">"));
  }
}

static void
lay_out (const SvlDocument *document, const SvlPatch *patch, GArray *pieces)
{
  SvlPlace body = patch->body;
  SvlText raw;

  if (patch->kind == SVL_NODE_ELEMENT) {
    lay_out_element (document, patch, pieces);
    return;
  }

  raw = get_raw_value (body);
  svl_pieces_add_text (pieces, svl_place_get_text (body, body.span->start, body.span->content));
  svl_pieces_add_text (pieces, patch->value ? svl_text (patch->value) : raw);
  svl_pieces_add_text (
    pieces, svl_place_get_text (body, body.span->content + (guint32) raw.length, body.span->end));
}

const SvlSyntax svl_xml_syntax = {
  .id = SVL_SYNTAX_XML,
  .get_raw_value = get_raw_value,
  .decode = decode,
  .encode = encode,
  .append_escape = append_escape,
  .parse_fragment = parse_fragment,
  .make_lead = make_lead,
  .lay_out = lay_out,
};
