/* XML as a format: reading and writing its values and names. */

#include "formats/xml/xml.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/limits.h"
#include "formats/xml/xml-writer.h"

#define REPLACEMENT_CHARACTER 0xFFFD
#define LONGEST_DECLARATION 256
#define LONGEST_ENCODING_NAME 40

static const struct {
  char character;
  const char *reference;
} entities[] = {
  { '&', "&amp;" }, { '<', "&lt;" }, { '>', "&gt;" }, { '"', "&quot;" }, { '\'', "&apos;" },
};

guint32
svl_xml_get_content_end (SvlPlace element)
{
  guint32 offset = element.span->end;

  while (svl_xml_has_end_tag (element.span) && element.tree->text.data[--offset] != '<')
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
                             svl_xml_get_content_end (body));
}

static const char *
read_numeric_reference (const char *p, gunichar *c)
{
  int base = p[2] == 'x' ? 16 : 10;
  const char *digits = p + (base == 16 ? 3 : 2);

  *c = 0;
  for (p = digits; g_ascii_isxdigit (*p) && g_ascii_xdigit_value (*p) < base && *c <= 0x10FFFF; p++)
    *c = *c * (gunichar) base + (gunichar) g_ascii_xdigit_value (*p);
  return p > digits && *p == ';' && *c <= 0x10FFFF ? p + 1 : NULL;
}

const char *
svl_xml_read_reference (const char *p, gunichar *c)
{
  if (p[1] == '#')
    return read_numeric_reference (p, c);

  for (guint i = 0; i < G_N_ELEMENTS (entities); i++) {
    gsize length = strlen (entities[i].reference);

    if (strncmp (p, entities[i].reference, length) == 0) {
      *c = (gunichar) entities[i].character;
      return p + length;
    }
  }
  return NULL;
}

static const char *
decode_reference (const char *p, GString *out)
{
  gunichar c = 0;
  const char *end = svl_xml_read_reference (p, &c);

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
unescape_some (SvlText *raw, SvlNodeKind kind, guint *is_in_cdata, GString *out)
{
  const char *end = raw->data + raw->length;
  const char *stop = raw->data + MIN (raw->length, SVL_STEP_BYTES);
  const char *p = raw->data;

  if (stop < end && stop[-1] == '\r' && *stop == '\n')
    stop++;

  while (p < stop) {
    if (*is_in_cdata) {
      const char *close = find (p, stop + MIN (end - stop, 2), SVL_CDATA_END);

      while (p < (close ? close : stop))
        p = decode_run (p, close ? close : stop, kind, out);
      *is_in_cdata = !close;
      p += close ? strlen (SVL_CDATA_END) : 0;
    } else if (*p == '&') {
      p = decode_reference (p, out);
    } else if (*p != '<') {
      p = decode_run (p, stop, kind, out);
    } else if (svl_text_has_prefix (svl_text_between (p, end), SVL_CDATA_START)) {
      *is_in_cdata = TRUE;
      p += strlen (SVL_CDATA_START);
    } else {
      p = p[1] == '?' ? find (p + 2, end, "?>") + 2 : find (p + 4, end, "-->") + 3;
    }
  }
  *raw = svl_text_between (p, end);
}

void
svl_xml_unescape (SvlText raw, SvlNodeKind kind, GString *out)
{
  for (guint is_in_cdata = FALSE; raw.length > 0;)
    unescape_some (&raw, kind, &is_in_cdata, out);
}

static void
decode (SvlPlace body, SvlText raw, GString *out)
{
  svl_xml_unescape (raw, (SvlNodeKind) body.span->kind, out);
}

static void
decode_step (SvlPlace body, SvlText *raw, guint *state, GString *out)
{
  unescape_some (raw, (SvlNodeKind) body.span->kind, state, out);
}

static void
append_escape (gunichar c, GString *out)
{
  g_string_append_printf (out, "&#x%X;", c);
}

/* Whether @value has a character that XML 1.0 cannot hold, even as a reference. */
static gboolean
has_forbidden_character (SvlText value)
{
  for (gsize i = 0; i < value.length; i++) {
    SvlText rest = { value.data + i, value.length - i };

    if ((guchar) *rest.data < ' ' ? !svl_is_space (*rest.data)
                                  : svl_text_has_prefix (rest, "\xEF\xBF\xBE") ||
                                      svl_text_has_prefix (rest, "\xEF\xBF\xBF"))
      return TRUE;
  }
  return FALSE;
}

/* An escape means nothing in CDATA. */
static gboolean
encode_as_cdata (const SvlDocument *document, SvlNode node, SvlText value, GString *out)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (has_forbidden_character (value) || memchr (value.data, '\r', value.length) ||
      !svl_node_append_encodable (document, node, value, text, NULL) || text->len != value.length ||
      strstr (text->str, SVL_CDATA_END))
    return FALSE;

  g_string_append_printf (out, SVL_CDATA_START "%s" SVL_CDATA_END, text->str);
  return TRUE;
}

static gboolean
encode (const SvlDocument *document, SvlNode node, SvlNewValue *value, GError **error)
{
  SvlPlace body = svl_node_get_body (document, node);
  char quote = value->kind == SVL_NODE_ATTRIBUTE ? body.tree->text.data[body.span->end - 1] : '\0';
  g_autoptr (GString) escaped = g_string_new (NULL);

  if (svl_text_has_prefix (get_raw_value (body), SVL_CDATA_START) &&
      encode_as_cdata (document, node, value->text, value->stored))
    return TRUE;

  if (!(value->allowed & SVL_ODDITY_CONTROL_CHARACTER) && has_forbidden_character (value->text))
    value->warning = _ ("The new value has a control character that XML does not allow, so a "
                        "strict parser will refuse the save.");
  svl_xml_append_escaped (value->text, quote, escaped);
  return svl_node_append_encodable (document, node, svl_text_of_string (escaped), value->stored,
                                    error);
}

/* Whether CDATA in @source has what append_escape() wrote, which would silently become the value.
 */
static gboolean
has_escape_in_cdata (SvlText source)
{
  const char *end = source.data + source.length;

  for (const char *p = source.data; p && (p = find (p, end, SVL_CDATA_START));) {
    const char *close = find (p, end, SVL_CDATA_END);

    if (close && find (p, close, "&#x"))
      return TRUE;
    p = close;
  }
  return FALSE;
}

static SvlTree *
parse_fragment (const SvlDocument *document,
                SvlNode parent,
                SvlText source,
                guint32 tag,
                GError **error)
{
  const char *charset = document->origin->base->charset.name;
  SvlPlace place = svl_node_get_home (document, parent == SVL_NO_NODE ? 0 : parent);
  g_autoptr (SvlTree) tree = NULL;

  if (charset && has_escape_in_cdata (source))
    svl_fail (error, SVL_ERROR_REFUSED,
              _ ("The text has CDATA, and characters that %s cannot hold"), charset);
  else if (svl_text_has_prefix (source, "<"))
    tree = svl_parse_fragment (&svl_xml_format, svl_text ("<_>"), source, svl_text ("</_>"), error);
  else if (memchr (source.data, '=', source.length))
    tree = svl_parse_fragment (&svl_xml_format, svl_text ("<_ "), source, svl_text ("/>"), error);
  else
    svl_fail (
      error, SVL_ERROR_MALFORMED,
      _ ("The text must be an element, such as <item/>, or an attribute, such as count=\"2\""));
  return tree && svl_xml_judge (tree, place, error) ? g_steal_pointer (&tree) : NULL;
}

/* Only an attribute needs a name of its own. */
static void
extend_name (const SvlDocument *document, SvlNode node, const char *suffix, GString *source)
{
  g_string_insert (source, (gssize) svl_node_get_name (document, node).length, suffix);
}

static guint32
get_children_start (SvlPlace body)
{
  return body.span->content;
}

static const char *
get_declared_encoding (SvlText content)
{
  g_autofree char *head = g_strndup (content.data, MIN (content.length, LONGEST_DECLARATION));
  char *start = strchr (head, '<');
  char *end = start && g_str_has_prefix (start, "<?xml") ? strstr (start, "?>") : NULL;
  char *name = end ? g_strstr_len (start, end - start, "encoding") : NULL;
  g_autofree char *lower = NULL;
  gsize length = 0;

  if (!name)
    return NULL;

  name += strlen ("encoding");
  name += strspn (name, " =\"'");
  while (g_ascii_isalnum (name[length]) || name[length] == '-' || name[length] == '_')
    length++;
  if (length == 0 || length > LONGEST_ENCODING_NAME)
    return NULL;

  lower = g_ascii_strdown (name, (gssize) length);
  return g_intern_string (lower);
}

static SvlMatch
probe (SvlText content)
{
  return svl_find_root (content, svl_xml_starts_here) ? SVL_MATCH_LIKELY : SVL_MATCH_NO;
}

const SvlFormat svl_xml_format = {
  .name = "xml",
  .title = N_ ("XML"),
  .paths = SVL_PATHS_XML,
  .flags = SVL_FORMAT_NESTS,
  .probe = probe,
  .begin = svl_xml_parser_new,
  .parse = svl_xml_parser_parse,
  .end = svl_xml_parser_free,
  .get_raw_value = get_raw_value,
  .decode = decode,
  .encode = encode,
  .parse_fragment = parse_fragment,
  .lay_out = svl_xml_lay_out,
  .extend_name = extend_name,
  .decode_step = decode_step,
  .get_children_start = get_children_start,
  .make_lead = svl_xml_make_lead,
  .append_escape = append_escape,
  .get_declared_encoding = get_declared_encoding,
  .example_child = "<name>value</name>",
};
