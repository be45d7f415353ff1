/* What a document needs to know about XML or JSON. core/formats has one of these for each. */

#pragma once

#include "document/revision.h"

struct _SvlSyntax {
  SvlSyntaxId id;

  /* The value in @body without its quotes or tags. */
  SvlText (*get_raw_value) (SvlPlace body);

  /* Appends what the raw value of a node of @kind stands for. */
  void (*decode) (SvlText raw, SvlNodeKind kind, GString *out);

  /* Appends the SvlPatch.value that makes @node hold @value, as a node of @kind. */
  void (*encode) (const SvlDocument *document,
                  SvlNode node,
                  SvlNodeKind kind,
                  SvlText value,
                  GString *out);

  /* Appends the escape for a character that the file's encoding lacks. */
  void (*append_escape) (gunichar c, GString *out);

  /* Parses the source of one child of a @parent_kind as a fragment. */
  SvlTree *(*parse_fragment) (SvlText source, SvlNodeKind parent_kind, GError **error);

  /* Appends the lead for a new child of @kind, modelled on @sibling unless that is SVL_NO_NODE. */
  void (*make_lead) (const SvlDocument *document,
                     SvlNode parent,
                     SvlNode sibling,
                     SvlNodeKind kind,
                     GString *out);

  /* Fills @pieces with the source of a patched node. */
  void (*lay_out) (const SvlDocument *document, const SvlPatch *patch, GArray *pieces);
};

/* Appends @text, with an escape for each character that the file's encoding lacks. Returns FALSE if
 * there was one. */
gboolean svl_document_append_encodable (const SvlDocument *document, SvlText text, GString *out);

/* The line break and indentation that @lead ends with. Empty if its node does not start a line. */
SvlText svl_lead_get_indent (SvlText lead);

/* Appends the line break and indentation for a first child of @parent, if @parent starts a line. */
void svl_node_append_inner_indent (const SvlDocument *document, SvlNode parent, GString *out);

/* For going through a list in order, removed nodes included. Returns the lead of @node, and moves
 * @cursor, an offset into the parent's body, past @node unless an edit added that. */
static inline SvlText
svl_node_step_lead (const SvlDocument *document, SvlNode node, guint32 *cursor)
{
  SvlPlace home = svl_node_get_home (document, node);
  guint32 start = *cursor;

  if (home.tree->is_fragment && home.span->parent == 0)
    return svl_node_get_lead (document, node);

  *cursor = home.span->end;
  return svl_place_get_text (home, start, home.span->start);
}

static inline gboolean
svl_node_is_removed (const SvlDocument *document, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (document, node);

  return patch && patch->removed;
}
