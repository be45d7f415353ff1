/* The inside of a document, for core/document and the syntaxes only.
 *
 * Every revision shares one origin: the tree that was read, and the fragments and names that edits
 * have appended since. A revision itself is only a table of patches, by node.
 *
 * - A node has a *home*, the span that says where it stands, and a *body*, the span that gives its
 *   name, text and children. They are the same until its source is rewritten.
 * - A removed node stays in its parent's list, marked. So the text between the parsed siblings is
 *   always found from their spans, and taking a removal back restores every byte.
 * - Each ancestor of a patched node is patched too, and a parent's id is below its children's.
 * - A patch is shared between revisions, and is never changed once committed. */

#pragma once

#include "document/tree.h"

typedef struct _SvlSyntax SvlSyntax;
typedef struct _SvlChildIndex SvlChildIndex;

/* A stretch of a patched node's source: text, or else a patched child. */
typedef struct {
  SvlText text;
  SvlNode node;
} SvlPiece;

typedef struct {
  SvlPlace body;
  SvlNodeKind kind;
  SvlNode first_child; /* These two links do not skip removed nodes. */
  SvlNode next;
  gboolean removed;
  const SvlSpan *added_to; /* For a node that an edit added, the body that its parent had then. */

  /* These are GRefStrings, or NULL. */
  char *value;        /* In place of the body's: escaped, and in JSON with its quotes. */
  char *lead;         /* What stands before a node that an edit added. */
  char *closing_lead; /* What stands before the end of a container that was empty when read. */

  /* A counted box for the index of a list that differs from the body's; NULL if it does not. */
  SvlChildIndex **index;

  /* Worked out at the commit. */
  GArray *pieces;
  guint64 size;
} SvlPatch;

typedef struct {
  const SvlSyntax *syntax;
  SvlTree *base;
  const char *charset;     /* Interned, or NULL. */
  guint32 *stored_offsets; /* Of each node of a binary save, and of its end; or NULL. */
  gatomicrefcount references;

  GMutex lock; /* Over the rest, which only ever grows. */
  GPtrArray *fragments;
  SvlNames *added_names;
  SvlNode next_id;
  GHashTable *indexes; /* Of lists as they were parsed, by node. */
} SvlOrigin;

struct _SvlDocument {
  SvlOrigin *origin;
  const SvlSpan *spans; /* The base's, at hand. */
  guint32 n_spans;
  guint32 node_limit;
  guint32 name_limit;
  GHashTable *patches; /* NULL if there are none. */
  gatomicrefcount references;
};

/* Takes @tree. */
SvlDocument *svl_document_new (const SvlSyntax *syntax, SvlTree *tree, const char *charset);

/* A new revision that is the same as @document, for an edit to patch. */
SvlDocument *svl_document_new_revision (SvlDocument *document);

/* Gives a fragment its ids and keeps it. Its node is @top, or a new one for SVL_NO_NODE. */
SvlPlace svl_document_add_fragment (SvlDocument *document,
                                    SvlTree *fragment,
                                    SvlNode parent,
                                    SvlNode top);

/* Widens the limits of @document to take in every node and name of @other. */
void svl_document_widen (SvlDocument *document, const SvlDocument *other);

SvlPlace svl_document_find_in_fragments (const SvlDocument *document, SvlNode node);

static inline const SvlPatch *
svl_node_get_patch (const SvlDocument *document, SvlNode node)
{
  return document->patches ? g_hash_table_lookup (document->patches, GUINT_TO_POINTER (node))
                           : NULL;
}

static inline SvlPlace
svl_node_get_home (const SvlDocument *document, SvlNode node)
{
  if (G_LIKELY (node < document->n_spans))
    return (SvlPlace){ document->origin->base, &document->spans[node] };
  return svl_document_find_in_fragments (document, node);
}

static inline SvlPlace
svl_node_get_body (const SvlDocument *document, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (document, node);

  return patch ? patch->body : svl_node_get_home (document, node);
}

/* The links of a list with its removed nodes still in it. */
SvlNode svl_node_get_first_link (const SvlDocument *document, SvlNode node);
SvlNode svl_node_get_next_link (const SvlDocument *document, SvlNode node);

/* The first child that was parsed in @place, or SVL_NO_NODE. */
SvlNode svl_place_get_first_child (SvlPlace place);

/* A patch that changes nothing yet, or a copy of the one that @node has. */
SvlPatch *svl_patch_new (const SvlDocument *document, SvlNode node);
SvlPatch *svl_patch_ref (const SvlPatch *patch);
void svl_patch_unref (SvlPatch *patch);

/* Records that the children of @patch, or their names, are no longer those of its body. */
void svl_patch_reset_index (SvlPatch *patch);
void svl_child_index_free (SvlChildIndex *index);

/* Adds to a patch's pieces. Text that follows on from the last piece joins it. */
void svl_pieces_add_text (GArray *pieces, SvlText text);
void svl_pieces_add_node (GArray *pieces, const SvlDocument *document, SvlNode node);

/* Like svl_node_get_raw_value(), but also the blank text of an element with only attributes. */
SvlText svl_node_get_written_value (const SvlDocument *document, SvlNode node);

/* Lays @patch out first if an edit has touched it since. */
const GArray *svl_patch_get_pieces (const SvlDocument *document, const SvlPatch *patch);
