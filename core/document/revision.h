/* The inside of a document, for core/document, the formats and the edits only.
 *
 * Every revision shares one origin: the tree that was read, and the fragments and names that edits
 * have appended since. A revision itself is only a table of patches, by node.
 *
 * - A node has a *home*, the span that says where it stands, and a *body*, the span that gives its
 *   name, text and children. They are the same until its source is rewritten.
 * - A removed node stays in its parent's list, marked. So the text between the parsed siblings is
 *   always found from their spans, and taking a removal back restores every byte.
 * - Each ancestor of a patched node is patched too, and a parent's id is below its children's.
 * - A patch is shared between revisions, and is never changed once committed.
 * - A patch is *settled* once its size is known. The ancestors of one that is not are not either.
 */

#pragma once

#include "document/patch-table.h"
#include "document/pieces.h"
#include "document/tree.h"

typedef struct _SvlChildIndex SvlChildIndex;

struct _SvlPatch {
  SvlPlace body;
  SvlNodeKind kind;
  guint32 tag;
  SvlNode first_child; /* These two links do not skip removed nodes. */
  SvlNode next;
  gboolean removed;
  const SvlSpan *added_to; /* For a node that an edit added, the body that its parent had then. */

  /* These are GRefStrings, or NULL. */
  char *value;           /* In place of the body's, as its format encoded it. */
  char *text;            /* What that reads as. */
  char *lead;            /* What stands before a node that an edit added. */
  char *closing_lead;    /* What stands before the end of a container that was empty when read. */
  gboolean is_rewrapped; /* The value follows from edits to the document inside it. */
  const char *warning;   /* Why the game may not load the value, or NULL. */

  /* A counted box for the index of a list that differs from the body's; NULL if it does not. */
  SvlChildIndex **index;

  /* Worked out when it is settled. */
  gboolean is_settled;
  gboolean is_committed;
  guint64 size;
  char *fault;       /* As in SvlPieces. */
  SvlPieces *pieces; /* NULL if they are so many that they are laid out again when needed. */
};

/* How the tree of an inner document hangs in the value that holds it. */
struct _SvlMount {
  SvlNode root;
  double scale; /* The bytes of the outermost document that one of its own stands for. */

  /* Gives @patch, the holder's, the value that follows from the edits inside. */
  gboolean (*rewrap) (const SvlMount *mount,
                      const SvlDocument *document,
                      SvlNode holder,
                      SvlPatch *patch,
                      GError **error);
  void (*free) (SvlMount *mount);
};

typedef struct {
  SvlTree *base;
  GPtrArray *inner_trees; /* NULL if no value holds a document. */
  const SvlTree **trees;  /* By span of the base, if one does. */
  gboolean lets_patterns_in;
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
  const SvlSpan *spans; /* These three are the origin's, at hand. */
  const SvlTree *const *trees;
  guint32 n_spans;
  guint32 node_limit;
  guint32 name_limit;
  SvlPatchTable *patches;
  gboolean is_pruned; /* An edit may have taken a span of the base away along with its parent. */
  gatomicrefcount references;
};

/* Takes @tree. */
SvlDocument *svl_document_new (SvlTree *tree);

/* A new revision that is the same as @document, for an edit to patch. */
SvlDocument *svl_document_new_revision (SvlDocument *document);

/* Gives a fragment its ids and keeps it. Its node is @top, or a new one for SVL_NO_NODE. */
SvlPlace svl_document_add_fragment (SvlDocument *document,
                                    SvlTree *fragment,
                                    SvlNode parent,
                                    SvlNode top);

/* Makes @document fit for any patch of @other, with its nodes and names. */
void svl_document_widen (SvlDocument *document, const SvlDocument *other);

SvlPlace svl_document_find_in_fragments (const SvlDocument *document, SvlNode node);

static inline const SvlPatch *
svl_node_get_patch (const SvlDocument *document, SvlNode node)
{
  return svl_patch_table_get (document->patches, node);
}

static inline SvlPlace
svl_node_get_home (const SvlDocument *document, SvlNode node)
{
  if (G_LIKELY (node < document->n_spans))
    return (SvlPlace){ document->trees ? document->trees[node] : document->origin->base,
                       &document->spans[node] };
  return svl_document_find_in_fragments (document, node);
}

static inline SvlPlace
svl_node_get_body (const SvlDocument *document, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (document, node);

  return patch ? patch->body : svl_node_get_home (document, node);
}

static inline guint32
svl_node_get_tag (const SvlDocument *document, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (document, node);

  return patch ? patch->tag : svl_place_get_tag (svl_node_get_home (document, node));
}

/* The tree that was read of the document that @node belongs to, which may be an inner one. */
static inline const SvlTree *
svl_node_get_whole_tree (const SvlDocument *document, SvlNode node)
{
  return svl_tree_get_whole (svl_node_get_home (document, node).tree);
}

/* The parent of @node within its own document, so SVL_NO_NODE for an inner root too. */
SvlNode svl_node_get_own_parent (const SvlDocument *document, SvlNode node);

/* The links of a list with its removed nodes still in it. */
SvlNode svl_node_get_first_link (const SvlDocument *document, SvlNode node);
SvlNode svl_node_get_next_link (const SvlDocument *document, SvlNode node);

/* Visits those links of a patch, but for the root of a document inside its value. */
#define SVL_FOREACH_LINK(child, document, patch)                                                   \
  for (SvlNode child = (patch)->first_child;                                                       \
       (child) != SVL_NO_NODE && !svl_node_is_inner_root (document, child);                        \
       (child) = svl_node_get_next_link (document, child))

/* The first child that was parsed in @place, or SVL_NO_NODE. */
SvlNode svl_place_get_first_child (SvlPlace place);

/* A patch that changes nothing yet, or a copy of the one that @node has. */
SvlPatch *svl_patch_new (const SvlDocument *document, SvlNode node);
SvlPatch *svl_patch_ref (const SvlPatch *patch);
void svl_patch_unref (SvlPatch *patch);

/* Records that the children of @patch, or their names, are no longer those of its body. */
void svl_patch_reset_index (SvlPatch *patch);
void svl_child_index_free (SvlChildIndex *index);

/* Replaces one of a patch's GRefStrings with a copy of @text, or with NULL. */
void svl_patch_set_string (char **string, const GString *text);

static inline SvlText
svl_patch_get_string (char *string)
{
  return (SvlText){ string, g_ref_string_length (string) };
}

/* Works out the size of a draft's patch of @node, whose children's patches are settled. */
void svl_patch_settle (const SvlDocument *document, SvlNode node, SvlPatch *patch);
void svl_patch_unsettle (SvlPatch *patch);

/* The patch of @node or NULL, after settling it and those within it. */
const SvlPatch *svl_node_get_settled_patch (const SvlDocument *document, SvlNode node);

/* Like svl_node_get_value(), but also the blank text of an element with only attributes. */
SvlText svl_node_get_written_value (const SvlDocument *document, SvlNode node, GString *scratch);

/* The value that was read in @body. */
SvlText svl_place_get_value (SvlPlace body, GString *scratch);

/* Fills @out, which is empty, with the document whose root is @root, as svl_document_encode() gives
 * the outermost. */
gboolean svl_root_encode (const SvlDocument *document, SvlNode root, GString *out, GError **error);
