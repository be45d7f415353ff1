/* A document: a save's content, and a tree of nodes that point into it.
 *
 * A document is immutable and counted, so any thread may read it without a lock. An edit makes a
 * new revision that shares nearly everything with the old one (see edit.h). A node keeps its id in
 * every revision that has it. Names and values are valid UTF-8, whatever the format.
 *
 * A value may hold a document of its own, such as JSON in a string. It stays a value, and has the
 * root of that inner document as its last child.
 *
 * Nothing here recurses, and nothing built on it should: a file may be SVL_MAX_DEPTH deep. */

#pragma once

#include "base/text.h"

typedef struct _SvlDocument SvlDocument;

/* Ids are small and dense. In an unedited document they count up in document order from 0. */
typedef guint32 SvlNode;
#define SVL_NO_NODE ((SvlNode) G_MAXUINT32)

/* An interned name, small and dense. Equal names have equal ids within one document. */
typedef guint32 SvlName;
/* The name of a JSON root, and of an array's items. */
#define SVL_NO_NAME ((SvlName) 0)

/* How paths are spelled, which goes with the kinds of node: XML's, or JSON's in all other formats.
 */
typedef enum {
  SVL_PATHS_XML,
  SVL_PATHS_POINTER,
} SvlPathStyle;

typedef enum {
  SVL_NODE_ELEMENT, /* Its children are its attributes, then its elements and texts. */
  SVL_NODE_ATTRIBUTE,
  SVL_NODE_TEXT, /* Text beside elements, named "#text". An element's sole text is its value. */
  SVL_NODE_OBJECT,
  SVL_NODE_ARRAY,
  SVL_NODE_STRING,
  SVL_NODE_NUMBER,
  SVL_NODE_BOOLEAN,
  SVL_NODE_NULL,
} SvlNodeKind;

/* In XML a value counts as a number or a boolean if it reads as one. */
typedef enum {
  SVL_VALUE_NONE, /* A container. */
  SVL_VALUE_STRING,
  SVL_VALUE_NUMBER,
  SVL_VALUE_BOOLEAN,
  SVL_VALUE_NULL,
} SvlValueType;

typedef enum {
  SVL_DAMAGE_TRUNCATED,
  SVL_DAMAGE_ZERO_FILLED,
  SVL_DAMAGE_MALFORMED,
} SvlDamageKind;

/* Broken structure. The document holds what came before it. */
typedef struct {
  SvlDamageKind kind;
  guint64 offset;
  SvlNode node; /* The innermost node still open there, which is torn like all of its ancestors.
                 * SVL_NO_NODE if the root is whole. */
  char *cause;  /* A translated sentence with the detail, or NULL. */
} SvlDamage;

SvlDocument *svl_document_ref (SvlDocument *document);
void svl_document_unref (SvlDocument *document);

/* Drops a reference like svl_document_unref(), but frees a piece at a time, each well under a
 * millisecond. Call it again while it returns TRUE. */
gboolean svl_document_release_step (SvlDocument *document);

SvlPathStyle svl_document_get_path_style (const SvlDocument *document);
SvlNode svl_document_get_root (const SvlDocument *document);

/* The length of the whole content, with whatever stands before and after the root. */
guint64 svl_document_get_size (const SvlDocument *document);

/* That content with the edits spliced in. To store it, use svl_document_encode(). */
GBytes *svl_document_dup_text (const SvlDocument *document);

/* The same as its format would have it in a file. Fails if the edits do not fit there. */
GBytes *svl_document_encode (const SvlDocument *document, GError **error);

/* NULL if the structure is whole. */
const SvlDamage *svl_document_get_damage (const SvlDocument *document);

/* Every node's id is below this, so it sizes an array that is indexed by node. */
guint32 svl_document_get_node_limit (const SvlDocument *document);

/* Whether this revision has @node, which may be any id from any revision of the same document. */
gboolean svl_document_contains (const SvlDocument *document, SvlNode node);

/* Every name's id is below this. */
guint32 svl_document_get_name_limit (const SvlDocument *document);
/* SVL_NO_NAME if no node was ever called that. An attribute's name has no "@". */
SvlName svl_document_find_name (const SvlDocument *document, SvlText name);
/* Decoded, and followed by a NUL. Empty for SVL_NO_NAME. */
SvlText svl_document_get_name (const SvlDocument *document, SvlName name);

/* Structure. These take constant time, and give SVL_NO_NODE where there is none. */

SvlNodeKind svl_node_get_kind (const SvlDocument *document, SvlNode node);
SvlName svl_node_get_name_id (const SvlDocument *document, SvlNode node);
/* Followed by a NUL, and lives as long as @document. */
SvlText svl_node_get_name (const SvlDocument *document, SvlNode node);
SvlNode svl_node_get_parent (const SvlDocument *document, SvlNode node);
SvlNode svl_node_get_first_child (const SvlDocument *document, SvlNode node);
SvlNode svl_node_get_next_sibling (const SvlDocument *document, SvlNode node);

/* The node after @node in document order, staying within @top. */
SvlNode svl_node_get_next (const SvlDocument *document, SvlNode node, SvlNode top);
/* The same, but past the descendants of @node. */
SvlNode svl_node_skip (const SvlDocument *document, SvlNode node, SvlNode top);

#define SVL_FOREACH_CHILD(child, document, parent)                                                 \
  for (SvlNode child = svl_node_get_first_child (document, parent); (child) != SVL_NO_NODE;        \
       (child) = svl_node_get_next_sibling (document, child))

/* Visits @top and everything in it, in document order. */
#define SVL_FOREACH_NODE(node, document, top)                                                      \
  for (SvlNode node = (top); (node) != SVL_NO_NODE;                                                \
       (node) = svl_node_get_next (document, node, top))

/* Whether @node is @ancestor or lies within it. */
gboolean svl_node_is_within (const SvlDocument *document, SvlNode node, SvlNode ancestor);

/* An array of SvlNode, from the root down to @node. Empty for SVL_NO_NODE. */
GArray *svl_node_list_lineage (const SvlDocument *document, SvlNode node);

/* The first child called @name, be it an attribute, an element or a member. A linear search. */
SvlNode svl_node_find_child (const SvlDocument *document, SvlNode node, const char *name);

/* Documents inside values. */

gboolean svl_document_has_inner (const SvlDocument *document);
/* Whether a pattern's stars and double slashes go into them unasked. */
gboolean svl_document_lets_patterns_in (const SvlDocument *document);
gboolean svl_node_is_inner_root (const SvlDocument *document, SvlNode node);
gboolean svl_node_is_inside_value (const SvlDocument *document, SvlNode node);
/* The root of the document inside the value of @node, or SVL_NO_NODE. */
SvlNode svl_node_get_inner_root (const SvlDocument *document, SvlNode node);

/* For a walk that stays outside them: SVL_NO_NODE in place of an inner root. */
static inline SvlNode
svl_node_unless_inner (const SvlDocument *document, SvlNode node)
{
  return svl_node_is_inner_root (document, node) ? SVL_NO_NODE : node;
}

/* What the format of the document that @node belongs to is like. */

const char *svl_node_get_format_name (const SvlDocument *document, SvlNode node);
SvlPathStyle svl_node_get_path_style (const SvlDocument *document, SvlNode node);
/* In a binary format a node's stored form is no text. */
gboolean svl_node_is_binary (const SvlDocument *document, SvlNode node);
/* Whether it is usual for a child of @node to have the name of another. */
gboolean svl_node_may_repeat_keys (const SvlDocument *document, SvlNode node);

/* Positions, from 0. A long list is indexed when first asked, and answers quickly after that. */

guint32 svl_node_get_n_children (const SvlDocument *document, SvlNode node);
SvlNode svl_node_get_nth_child (const SvlDocument *document, SvlNode node, guint32 position);
guint32 svl_node_get_position (const SvlDocument *document, SvlNode node);
/* Its place, from 1, among the siblings of the same name; 0 if there are no others. */
guint32 svl_node_get_occurrence (const SvlDocument *document, SvlNode node);
/* Indexes the largest lists now, so that a worker can spare the main thread the wait. */
void svl_document_index_large_lists (const SvlDocument *document);

/* Values. */

/* FALSE for a container: an object, an array, or an element that holds elements or has nothing
 * but attributes. An element with neither text nor attributes has the empty value. */
gboolean svl_node_has_value (const SvlDocument *document, SvlNode node);
SvlValueType svl_node_get_value_type (const SvlDocument *document, SvlNode node);

/* The decoded value, which is empty for a container. It points into @document, or into @scratch
 * if it had escapes, so it lasts until @scratch is next used. */
SvlText svl_node_get_value (const SvlDocument *document, SvlNode node, GString *scratch);

/* A copy of the decoded value, or NULL for a container. */
char *svl_node_dup_value (const SvlDocument *document, SvlNode node);

/* For showing: the same as svl_node_get_value(), but of a long value only its start, which may be
 * cut within a character and have its escapes. Its time does not follow the length. */
SvlText svl_node_peek_value (const SvlDocument *document, SvlNode node, GString *scratch);

/* For comparing and measuring, but no text: the value as it is stored, without its quotes, tags or
 * length. That of an edited node is its decoded value. */
SvlText svl_node_get_raw_value (const SvlDocument *document, SvlNode node);

/* The type that it is stored as, such as "int16" or "Vector2", or NULL if its format has none. */
const char *svl_node_get_type_name (const SvlDocument *document, SvlNode node);

/* Bytes that are no text are a string whose value is their hexadecimal digits. */
gboolean svl_node_holds_bytes (const SvlDocument *document, SvlNode node);

/* The node that @node refers to by its format's own means, as with a shared object; or SVL_NO_NODE.
 */
SvlNode svl_node_get_link_target (const SvlDocument *document, SvlNode node);

/* The stored form of a node is an element with its tags, an attribute or member with its name, or
 * an array's item. In a text format it is the node's source (see inspect/source/source.h). */

guint64 svl_node_get_size (const SvlDocument *document, SvlNode node);

/* Appends it, or no more than its first @max_bytes, and with @with_key FALSE without a member's
 * key. Text is cut between characters. */
void svl_node_append_stored (const SvlDocument *document,
                             SvlNode node,
                             gboolean with_key,
                             gsize max_bytes,
                             GString *out);

/* The white space, comments and comma that were read between @node and the sibling, tag or bracket
 * before it. Empty for a root, and in a binary format. Its time follows the depth of that sibling.
 */
SvlText svl_node_get_lead (const SvlDocument *document, SvlNode node);

/* Where @node starts in the text that was read. Edits do not shift it, and a node that an edit
 * added, or that lies inside a value, has the offset of its nearest ancestor that was read there.
 */
guint64 svl_node_get_offset (const SvlDocument *document, SvlNode node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlDocument, svl_document_unref)
