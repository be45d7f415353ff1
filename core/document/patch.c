#include "document/syntax.h"

static char *
acquire_string (char *string)
{
  return string ? g_ref_string_acquire (string) : NULL;
}

SvlPatch *
svl_patch_new (const SvlDocument *document, SvlNode node)
{
  const SvlPatch *old = svl_node_get_patch (document, node);
  SvlPatch *patch = g_atomic_rc_box_new0 (SvlPatch);

  if (old) {
    *patch = *old;
    patch->value = acquire_string (old->value);
    patch->lead = acquire_string (old->lead);
    patch->closing_lead = acquire_string (old->closing_lead);
    patch->index = old->index ? g_atomic_rc_box_acquire (old->index) : NULL;
  } else {
    patch->body = svl_node_get_home (document, node);
    patch->kind = svl_node_get_kind (document, node);
    patch->first_child = svl_node_get_first_link (document, node);
    patch->next = svl_node_get_next_link (document, node);
    patch->size = svl_node_get_size (document, node);
  }
  patch->pieces = NULL;
  return patch;
}

SvlPatch *
svl_patch_ref (const SvlPatch *patch)
{
  return g_atomic_rc_box_acquire ((SvlPatch *) patch);
}

static void
clear_index_box (gpointer box)
{
  g_clear_pointer ((SvlChildIndex **) box, svl_child_index_free);
}

static void
release_index (SvlPatch *patch)
{
  if (patch->index)
    g_atomic_rc_box_release_full (g_steal_pointer (&patch->index), clear_index_box);
}

static void
clear_patch (gpointer data)
{
  SvlPatch *patch = data;

  g_clear_pointer (&patch->value, g_ref_string_release);
  g_clear_pointer (&patch->lead, g_ref_string_release);
  g_clear_pointer (&patch->closing_lead, g_ref_string_release);
  g_clear_pointer (&patch->pieces, g_array_unref);
  release_index (patch);
}

void
svl_patch_unref (SvlPatch *patch)
{
  g_atomic_rc_box_release_full (patch, clear_patch);
}

void
svl_patch_reset_index (SvlPatch *patch)
{
  release_index (patch);
  patch->index = g_atomic_rc_box_new0 (SvlChildIndex *);
}

void
svl_pieces_add_text (GArray *pieces, SvlText text)
{
  SvlPiece *last = pieces->len > 0 ? &g_array_index (pieces, SvlPiece, pieces->len - 1) : NULL;
  SvlPiece piece = { text, SVL_NO_NODE };

  if (last && last->node == SVL_NO_NODE && last->text.data + last->text.length == text.data)
    last->text.length += text.length;
  else if (text.length > 0)
    g_array_append_val (pieces, piece);
}

void
svl_pieces_add_node (GArray *pieces, const SvlDocument *document, SvlNode node)
{
  SvlPiece piece = { { "", 0 }, node };

  if (svl_node_get_patch (document, node)) {
    g_array_append_val (pieces, piece);
  } else {
    SvlPlace home = svl_node_get_home (document, node);

    svl_pieces_add_text (pieces, svl_place_get_text (home, home.span->start, home.span->end));
  }
}

const GArray *
svl_patch_get_pieces (const SvlDocument *document, const SvlPatch *patch)
{
  if (!patch->pieces) {
    /* Only a draft's patch lacks them, and that still belongs to one thread. */
    GArray *pieces = ((SvlPatch *) patch)->pieces = g_array_new (FALSE, FALSE, sizeof (SvlPiece));

    document->origin->syntax->lay_out (document, patch, pieces);
  }
  return patch->pieces;
}
