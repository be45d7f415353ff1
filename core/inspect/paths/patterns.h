/* Sorts every node of a document into one path pattern: its path without the indices in XML, and
 * with a star for each array index in JSON. The patterns form a tree of their own. The members of a
 * map can be one pattern too, with a star for their keys: references/infer/maps.h finds maps. */

#pragma once

#include "base/progress.h"
#include "document/document.h"

typedef struct _SvlPatterns SvlPatterns;

/* Ids are dense, the root's is 0, and a parent's is below its children's. */
typedef guint32 SvlPatternId;
#define SVL_NO_PATTERN ((SvlPatternId) G_MAXUINT32)

typedef struct {
  SvlPatternId parent;
  SvlName name; /* SVL_NO_NAME for the items of arrays, and the members of maps. */
  gboolean is_attribute;
  gboolean is_keyed; /* Its nodes are the members of a map. */
  guint32 count;
  SvlNode first; /* The first of its nodes. */
} SvlPattern;

/* For a GHashTable of SvlPattern. They go by the step from the parent, and not by the nodes. */
guint svl_pattern_hash (gconstpointer key);
gboolean svl_pattern_equal (gconstpointer a, gconstpointer b);

/* One pass over @document, on which it keeps a reference. Immutable and counted. */
SvlPatterns *svl_patterns_new (SvlDocument *document, const SvlProgress *progress, GError **error);
/* The same, where @is_key says of each name whether it is a map's key. */
SvlPatterns *svl_patterns_new_with_keys (SvlDocument *document,
                                         const guint8 *is_key,
                                         const SvlProgress *progress,
                                         GError **error);
/* Those that are left if each pattern that @is_key marks is one with its marked siblings. */
SvlPatterns *svl_patterns_new_merged (SvlPatterns *patterns, const guint8 *is_key);
SvlPatterns *svl_patterns_ref (SvlPatterns *patterns);
void svl_patterns_unref (SvlPatterns *patterns);

SvlDocument *svl_patterns_get_document (const SvlPatterns *patterns);
guint32 svl_patterns_get_count (const SvlPatterns *patterns);
const SvlPattern *svl_patterns_get (const SvlPatterns *patterns, SvlPatternId id);
SvlPatternId svl_patterns_of_node (const SvlPatterns *patterns, SvlNode node);

/* Its `count` nodes, in document order. */
const SvlNode *svl_patterns_get_nodes (const SvlPatterns *patterns, SvlPatternId id);

/* Such as "/save/entities/entity/@id". */
char *svl_patterns_dup_text (const SvlPatterns *patterns, SvlPatternId id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlPatterns, svl_patterns_unref)
