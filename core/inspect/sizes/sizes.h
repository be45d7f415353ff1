/* Where a document's bytes go. Each byte is the own byte of exactly one node, and so of one path
 * pattern. The white space and comma before a node are its own, and what stands outside the root is
 * the root's. The members of a map whose keys look like ids are one pattern. Immutable and counted.
 */

#pragma once

#include "inspect/layout/weight-tree.h"
#include "inspect/paths/patterns.h"

typedef struct _SvlSizes SvlSizes;

/* The nodes of one pattern. */
typedef struct {
  guint32 count;
  guint64 bytes;
  guint64 own_bytes; /* Without their children. */
} SvlSizeGroup;

/* Measures the nodes as they are stored, unless @stored_bytes gives the own bytes of each node in
 * another form. That array is indexed by node, up to svl_document_get_node_limit(), and is not
 * kept. */
SvlSizes *svl_sizes_new (SvlDocument *document,
                         const guint32 *stored_bytes,
                         const SvlProgress *progress,
                         GError **error);
SvlSizes *svl_sizes_ref (SvlSizes *sizes);
void svl_sizes_unref (SvlSizes *sizes);

SvlPatterns *svl_sizes_get_patterns (const SvlSizes *sizes);
/* FALSE if they came from `stored_bytes`. */
gboolean svl_sizes_are_of_spans (const SvlSizes *sizes);
guint64 svl_sizes_get_total (const SvlSizes *sizes);
SvlSizeGroup svl_sizes_get_group (const SvlSizes *sizes, SvlPatternId pattern);

/* The bytes of @node, with what is within it. */
guint64 svl_sizes_of_node (const SvlSizes *sizes, SvlNode node);

/* The groups as a tree, in which an item's index is its pattern's id. */
SvlWeightTree *svl_sizes_get_tree (const SvlSizes *sizes);

/* An array of every SvlPatternId, those with the most own bytes first. */
GArray *svl_sizes_rank_patterns (const SvlSizes *sizes);

/* What the tile of a pattern is called. */
char *svl_dup_pattern_name (const SvlPatterns *patterns, SvlPatternId id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlSizes, svl_sizes_unref)
