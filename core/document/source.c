/* The text of nodes and documents, with the edits spliced in. */

#include "document/revision.h"

typedef struct {
  const GArray *pieces;
  guint next;
} Frame;

typedef struct {
  GString *out;
  gsize to_skip;
  gsize room;
} Sink;

static void
write_text (Sink *sink, SvlText text)
{
  gsize skipped = MIN (sink->to_skip, text.length);

  sink->to_skip -= skipped;
  text = (SvlText){ text.data + skipped, text.length - skipped };

  if (text.length > sink->room) {
    text.length = sink->room;
    while (text.length > 0 && (text.data[text.length] & 0xC0) == 0x80)
      text.length--;
    sink->room = text.length;
  }
  svl_append_text (sink->out, text);
  sink->room -= text.length;
}

static void
write_node (Sink *sink, const SvlDocument *document, SvlNode node)
{
  g_autoptr (GArray) stack = NULL;
  const SvlPatch *patch = svl_node_get_patch (document, node);

  if (!patch) {
    SvlPlace home = svl_node_get_home (document, node);

    write_text (sink, svl_place_get_text (home, home.span->start, home.span->end));
    return;
  }

  stack = g_array_new (FALSE, FALSE, sizeof (Frame));
  while (sink->room > 0 && (patch || stack->len > 0)) {
    Frame *top;

    if (patch) {
      Frame frame = { svl_patch_get_pieces (document, g_steal_pointer (&patch)), 0 };

      g_array_append_val (stack, frame);
    }

    top = &g_array_index (stack, Frame, stack->len - 1);
    if (top->next == top->pieces->len) {
      g_array_set_size (stack, stack->len - 1);
    } else {
      const SvlPiece *piece = &g_array_index (top->pieces, SvlPiece, top->next++);

      write_text (sink, piece->text);
      patch = svl_node_get_patch (document, piece->node);
    }
  }
}

void
svl_node_append_source (const SvlDocument *document, SvlNode node, gsize max_bytes, GString *out)
{
  write_node (&(Sink){ out, 0, max_bytes }, document, node);
}

void
svl_node_append_value_source (const SvlDocument *document,
                              SvlNode node,
                              gsize max_bytes,
                              GString *out)
{
  const SvlSpan *body = svl_node_get_body (document, node).span;
  gboolean has_key = svl_document_get_syntax (document) == SVL_SYNTAX_JSON;

  write_node (&(Sink){ out, has_key ? body->content - body->start : 0, max_bytes }, document, node);
}

guint64
svl_node_get_size (const SvlDocument *document, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (document, node);
  const SvlSpan *span;

  if (patch)
    return patch->size;

  span = svl_node_get_home (document, node).span;
  return span->end - span->start;
}

SvlText
svl_node_get_lead (const SvlDocument *document, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (document, node);
  SvlPlace home = svl_node_get_home (document, node);
  const SvlSpan *previous, *parent;
  guint32 start = home.span->start;

  if (patch && patch->lead)
    return (SvlText){ patch->lead, g_ref_string_length (patch->lead) };
  if (home.span->parent == SVL_NO_NODE)
    return (SvlText){ "", 0 };

  parent = &svl_tree_get_spans (home.tree)[home.span->parent];
  previous = svl_place_find_previous (home);
  if (home.span->kind == SVL_NODE_ATTRIBUTE) {
    while (svl_is_space (home.tree->text.data[start - 1]))
      start--;
  } else if (previous && previous->kind != SVL_NODE_ATTRIBUTE) {
    start = previous->end;
  } else {
    start = parent->content + (parent->kind == SVL_NODE_ELEMENT ? 0 : 1);
  }
  return svl_place_get_text (home, start, home.span->start);
}

guint64
svl_node_get_offset (const SvlDocument *document, SvlNode node)
{
  while (node >= document->n_spans)
    node = svl_node_get_parent (document, node);
  return document->spans[node].start;
}

guint64
svl_document_get_size (const SvlDocument *document)
{
  const SvlSpan *root = &document->spans[0];

  return document->origin->base->text.length - (root->end - root->start) +
         svl_node_get_size (document, 0);
}

GBytes *
svl_document_dup_text (const SvlDocument *document)
{
  SvlText base = svl_buffer_get_text (&document->origin->base->text);
  const SvlSpan *root = &document->spans[0];
  GString *text;

  if (!document->patches)
    return g_bytes_new_with_free_func (base.data, base.length, (GDestroyNotify) svl_document_unref,
                                       svl_document_ref ((SvlDocument *) document));

  text = g_string_sized_new (svl_document_get_size (document));
  svl_append_text (text, (SvlText){ base.data, root->start });
  svl_node_append_source (document, 0, G_MAXSIZE, text);
  svl_append_text (text, (SvlText){ base.data + root->end, base.length - root->end });
  return g_string_free_to_bytes (text);
}
