/* Several XML roots. An element cannot be an item of a list, so each document is a value here, and
 * opens as a document inside a value does. */

#include <glib/gi18n-lib.h>

#include "base/bytes.h"
#include "base/error.h"
#include "formats/list-layout.h"
#include "formats/parser.h"
#include "formats/xml/xml.h"
#include "inspect/formats/series/series.h"

#define FIRST_WINDOW 1024

/* The document that @text starts with, from as little of it as holds its root. */
static SvlDocument *
parse_first (SvlText text)
{
  for (gsize window = FIRST_WINDOW;; window *= 4) {
    g_autoptr (SvlDocument) document =
      svl_parse_as (&svl_xml_format, svl_bytes_slice (text, 0, window), NULL);

    if (window >= text.length || (document && !document->spans->torn))
      return g_steal_pointer (&document);
  }
}

static gpointer
begin (SvlBuilder *builder)
{
  const char *root =
    svl_find_root (svl_text_between (builder->cursor, builder->limit), svl_xml_starts_here);

  builder->cursor = root ? root : builder->cursor;
  svl_builder_open (builder, SVL_NODE_ARRAY, SVL_NO_NAME, builder->cursor, builder->cursor);
  return builder;
}

static gboolean
parse (gpointer state, const char *stop)
{
  SvlBuilder *builder = state;

  while (!builder->error && builder->cursor < stop) {
    const char *start = builder->cursor;
    g_autoptr (SvlDocument) document = parse_first (svl_text_between (start, builder->limit));
    const SvlDamage *damage = document ? svl_document_get_damage (document) : NULL;

    if (!document || document->spans->torn) {
      svl_builder_damage (builder, start + (damage ? damage->offset : 0),
                          damage ? damage->cause : _ ("More text follows the end of the save."));
      return svl_series_judge_damage (builder);
    }

    builder->cursor += document->spans->end;
    if (!svl_builder_add (builder, SVL_NODE_STRING, SVL_NO_NAME, start, start, builder->cursor) ||
        !svl_series_advance (builder, "<"))
      return FALSE;
  }
  return !builder->error;
}

static void
end (gpointer state)
{
}

static SvlText
get_raw_value (SvlPlace body)
{
  return svl_place_get_text (body, body.span->start, body.span->end);
}

static gboolean
check_is_document (SvlText text, GError **error)
{
  g_autoptr (SvlDocument) document = svl_parse_as (&svl_xml_format, text, NULL);

  return (document && svl_text_has_prefix (text, "<") && document->spans->end == text.length &&
          !svl_document_get_damage (document)) ||
         svl_fail (error, SVL_ERROR_MALFORMED, _ ("The text must be one whole XML document"));
}

static gboolean
encode (const SvlDocument *document, SvlNode node, SvlNewValue *value, GError **error)
{
  return check_is_document (value->text, error) &&
         svl_node_append_encodable (document, node, value->text, value->stored, error);
}

static SvlTree *
parse_fragment (const SvlDocument *document,
                SvlNode parent,
                SvlText source,
                guint32 tag,
                GError **error)
{
  return check_is_document (source, error)
           ? svl_parse_fragment (&svl_xml_series_format, svl_text (""), source, svl_text ("<_/>"),
                                 error)
           : NULL;
}

static gboolean
check_operation (const SvlDocument *document, SvlNode node, SvlOperation operation, GError **error)
{
  if (operation == SVL_OPERATION_SET)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("This is a whole document; set a value within it"));
  return svl_series_check_operation (document, node, operation, error);
}

static guint32
get_children_start (SvlPlace body)
{
  return body.span->start;
}

static void
make_lead (const SvlDocument *document,
           SvlNode parent,
           SvlNode sibling,
           SvlNodeKind kind,
           GString *out)
{
  svl_series_make_lead (document, parent, out);
}

static void
lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  if (patch->body.span->has_value)
    svl_leaf_lay_out (patch, pieces);
  else
    svl_series_lay_out (document, patch, pieces);
}

static void
append_escape (gunichar c, GString *out)
{
  svl_xml_format.append_escape (c, out);
}

static const char *
get_declared_encoding (SvlText content)
{
  return svl_xml_format.get_declared_encoding (content);
}

const SvlFormat svl_xml_series_format = {
  .name = "xml",
  .title = N_ ("Several XML documents"),
  .paths = SVL_PATHS_POINTER,
  .flags = SVL_FORMAT_LETS_PATTERNS_IN,
  .probe = svl_series_probe,
  .begin = begin,
  .parse = parse,
  .end = end,
  .get_raw_value = get_raw_value,
  .encode = encode,
  .parse_fragment = parse_fragment,
  .lay_out = lay_out,
  .check_operation = check_operation,
  .get_children_start = get_children_start,
  .make_lead = make_lead,
  .append_escape = append_escape,
  .get_declared_encoding = get_declared_encoding,
  .example_child = "<name>value</name>",
};
