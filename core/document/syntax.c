#include "document/syntax.h"

static gboolean
can_encode (const char *charset, SvlText text)
{
  g_autofree char *converted = NULL;

  if (!charset)
    return TRUE;

  converted = g_convert (text.data, (gssize) text.length, charset, "UTF-8", NULL, NULL, NULL);
  return converted != NULL;
}

gboolean
svl_document_append_encodable (const SvlDocument *document, SvlText text, GString *out)
{
  const SvlOrigin *origin = document->origin;

  if (can_encode (origin->charset, text)) {
    svl_append_text (out, text);
    return TRUE;
  }

  for (const char *p = text.data; p < text.data + text.length; p = g_utf8_next_char (p)) {
    SvlText character = svl_text_between (p, g_utf8_next_char (p));

    if (character.length == 1 || can_encode (origin->charset, character))
      svl_append_text (out, character);
    else
      origin->syntax->append_escape (g_utf8_get_char (p), out);
  }
  return FALSE;
}

SvlText
svl_lead_get_indent (SvlText lead)
{
  const char *end = lead.data + lead.length;
  const char *start = end;

  while (start > lead.data && (start[-1] == ' ' || start[-1] == '\t'))
    start--;
  if (start == lead.data || start[-1] != '\n')
    return (SvlText){ end, 0 };

  start--;
  return svl_text_between (start > lead.data && start[-1] == '\r' ? start - 1 : start, end);
}

void
svl_node_append_inner_indent (const SvlDocument *document, SvlNode parent, GString *out)
{
  SvlText indent = svl_lead_get_indent (svl_node_get_lead (document, parent));
  SvlText outer;
  gsize shared;

  if (indent.length == 0)
    return;

  /* One level is however much deeper @parent stands than its own parent. */
  outer =
    svl_lead_get_indent (svl_node_get_lead (document, svl_node_get_parent (document, parent)));
  shared = MAX (outer.length, indent.data[0] == '\r' ? 2U : 1U);
  svl_append_text (out, indent);
  if (indent.length > shared)
    svl_append_text (out, (SvlText){ indent.data + shared, indent.length - shared });
}
