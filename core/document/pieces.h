/* The stored form of a patched node, as a format lays it out: stretches of bytes, and the patched
 * children between them. */

#pragma once

#include "document/patch-table.h"

typedef struct {
  SvlText text;
  SvlNode node; /* A patched child in place of text, or SVL_NO_NODE. */
} SvlPiece;

typedef struct {
  GArray *list;         /* Of SvlPiece. */
  GStringChunk *copies; /* May be NULL. */
  guint64 size;
  char *fault; /* Why it cannot be written, as a GRefString; or NULL. */
} SvlPieces;

SvlPieces *svl_pieces_new (void);
void svl_pieces_free (SvlPieces *pieces);

/* Borrows @text, which has to live as long as the patch does. */
void svl_pieces_add_text (SvlPieces *pieces, SvlText text);
void svl_pieces_add_copy (SvlPieces *pieces, SvlText text);
void svl_pieces_add_node (SvlPieces *pieces, const SvlDocument *document, SvlNode node);

/* Adds the children of @patch that are not removed, with nothing between them. */
void svl_pieces_add_children (SvlPieces *pieces,
                              const SvlDocument *document,
                              const SvlPatch *patch);

/* For a length that outgrows its field, say. Saving then fails with this translated sentence. */
void svl_pieces_fail (SvlPieces *pieces, const char *fault);

/* The size of what svl_pieces_add_children() adds. @count may be NULL. */
guint64 svl_patch_measure_children (const SvlDocument *document,
                                    const SvlPatch *patch,
                                    guint32 *count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlPieces, svl_pieces_free)
