#include "document/syntax.h"

/* An element's children may have changed since it was parsed, and with them what it is. */
static gboolean
patched_element_has_value (const SvlDocument *document, SvlNode node)
{
  gboolean has_attributes = FALSE;

  SVL_FOREACH_CHILD (child, document, node) {
    if (svl_node_get_kind (document, child) != SVL_NODE_ATTRIBUTE)
      return FALSE;
    has_attributes = TRUE;
  }
  return !has_attributes || svl_text_strip (svl_node_get_written_value (document, node)).length > 0;
}

gboolean
svl_node_has_value (const SvlDocument *document, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (document, node);

  if (!patch)
    return svl_node_get_home (document, node).span->has_value;
  return patch->kind == SVL_NODE_ELEMENT ? patched_element_has_value (document, node)
                                         : patch->body.span->has_value;
}

SvlText
svl_node_get_written_value (const SvlDocument *document, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (document, node);
  gsize quote;

  if (!patch || !patch->value)
    return document->origin->syntax->get_raw_value (svl_node_get_body (document, node));

  quote = patch->kind == SVL_NODE_STRING ? 1 : 0;
  return (SvlText){ patch->value + quote, g_ref_string_length (patch->value) - 2 * quote };
}

SvlText
svl_node_get_raw_value (const SvlDocument *document, SvlNode node)
{
  return svl_node_has_value (document, node) ? svl_node_get_written_value (document, node)
                                             : (SvlText){ "", 0 };
}

SvlText
svl_node_get_value (const SvlDocument *document, SvlNode node, GString *scratch)
{
  const SvlSyntax *syntax = document->origin->syntax;
  SvlText raw;

  if (G_LIKELY (!svl_node_get_patch (document, node))) {
    SvlPlace home = svl_node_get_home (document, node);

    if (!home.span->has_value)
      return (SvlText){ "", 0 };
    raw = syntax->get_raw_value (home);
    if (G_LIKELY (!home.span->escaped))
      return raw;
  } else {
    raw = svl_node_get_raw_value (document, node);
  }

  g_string_truncate (scratch, 0);
  syntax->decode (raw, svl_node_get_kind (document, node), scratch);
  return svl_text_of_string (scratch);
}

char *
svl_node_dup_value (const SvlDocument *document, SvlNode node)
{
  g_autoptr (GString) scratch = NULL;
  SvlText value;

  if (!svl_node_has_value (document, node))
    return NULL;

  scratch = g_string_new (NULL);
  value = svl_node_get_value (document, node, scratch);
  /* That turns a NUL into U+FFFD, where a plain copy would end at it. */
  return g_utf8_make_valid (value.data, (gssize) value.length);
}

SvlValueType
svl_node_get_value_type (const SvlDocument *document, SvlNode node)
{
  SvlText raw;

  if (!svl_node_has_value (document, node))
    return SVL_VALUE_NONE;

  switch (svl_node_get_kind (document, node)) {
  case SVL_NODE_STRING:
    return SVL_VALUE_STRING;
  case SVL_NODE_NUMBER:
    return SVL_VALUE_NUMBER;
  case SVL_NODE_BOOLEAN:
    return SVL_VALUE_BOOLEAN;
  case SVL_NODE_NULL:
    return SVL_VALUE_NULL;
  default:
    raw = svl_text_strip (svl_node_get_written_value (document, node));
    if (svl_text_is_number (raw))
      return SVL_VALUE_NUMBER;
    return svl_text_is_boolean (raw) ? SVL_VALUE_BOOLEAN : SVL_VALUE_STRING;
  }
}
