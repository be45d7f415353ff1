#pragma once

#include "formats/builder.h"

extern const SvlFormat svl_xml_format;

#define SVL_CDATA_START "<![CDATA["
#define SVL_CDATA_END "]]>"

/* Whether an element or an attribute may be called @name. It may start with a digit, as in games.
 */
gboolean svl_xml_is_name (SvlText name);
gboolean svl_xml_is_name_character (gunichar c, gboolean is_first);

/* Reads the reference whose "&" is at @p. Returns where it ends, or NULL. */
const char *svl_xml_read_reference (const char *p, gunichar *c);

/* Appends what the raw value of a node of @kind stands for. */
void svl_xml_unescape (SvlText raw, SvlNodeKind kind, GString *out);

/* The parser, which starts at the builder's cursor, or after a header line there. */
gboolean svl_xml_starts_here (SvlText text);
gpointer svl_xml_parser_new (SvlBuilder *builder);
gboolean svl_xml_parser_parse (gpointer state, const char *stop);
void svl_xml_parser_free (gpointer state);

/* Fails if libxml2 finds fault with @fragment, which is to go in at @place. libxml2 refuses every
 * oddity, so it has no say on a fragment with one, nor where it would refuse the save as it was
 * read. */
gboolean svl_xml_judge (const SvlTree *fragment, SvlPlace place, GError **error);

/* The hooks that lay out edits. */
guint32 svl_xml_get_content_end (SvlPlace element);
void svl_xml_make_lead (const SvlDocument *document,
                        SvlNode parent,
                        SvlNode sibling,
                        SvlNodeKind kind,
                        GString *out);
void svl_xml_lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces);

static inline gboolean
svl_xml_has_end_tag (const SvlSpan *element)
{
  return element->content < element->end;
}
