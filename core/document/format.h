/* A format: how to tell a kind of save, parse it into spans, read its values and write edits into
 * it. Nothing outside a format's folder knows its punctuation or its bytes.
 *
 * A node's span runs from its key to the end of its value, and its children lie within it, in
 * order. Saving copies every span that was not edited, and asks the format to lay out the rest.
 * data/docs/adding-a-format.md walks through a new one.
 *
 * The hooks may run on any thread, and their errors name neither a file nor a path. */

#pragma once

#include "document/revision.h"

typedef struct _SvlBuilder SvlBuilder;
typedef struct _SvlMending SvlMending;

/* How sure a probe is. Candidates are tried from the surest down, and the first that reads whole is
 * taken. */
typedef enum {
  SVL_MATCH_NO,
  SVL_MATCH_POSSIBLE, /* Not enough to call a file damaged. */
  SVL_MATCH_LIKELY,
  SVL_MATCH_CERTAIN, /* A magic number. */
} SvlMatch;

typedef enum {
  /* It has no encoding or padding of NULs, and people read it in the shared notation. */
  SVL_FORMAT_BINARY = 1 << 0,
  SVL_FORMAT_KEYS_REPEAT = 1 << 1,
  /* It is looked for inside the values of other documents too, where it must be a likely match. */
  SVL_FORMAT_NESTS = 1 << 2,
  /* The bytes of a node do not lie together. The `start` and `end` of its spans only measure them,
   * and finish() writes all of the content. */
  SVL_FORMAT_SCATTERED = 1 << 3,
  /* Its nodes start lines, as make_lead() indents them. See inspect/source/margins.h. */
  SVL_FORMAT_LINES = 1 << 4,
  SVL_FORMAT_INDENTED = 1 << 5, /* Its indentation says what lies within what. */
  /* A duplicate is assembled from the notation, since stored bytes may count on their place. */
  SVL_FORMAT_COPIES_SOURCE = 1 << 6,
  /* It is only a list of inner documents, so a pattern's stars go into them unasked. */
  SVL_FORMAT_LETS_PATTERNS_IN = 1 << 7,
} SvlFormatFlags;

/* A value on its way into a node. */
typedef struct {
  SvlText text; /* Plain UTF-8. Bytes come as pairs of hexadecimal digits. */
  gboolean may_change_type;
  SvlOddities allowed; /* The departures from its syntax that the file has already. */

  /* The format fills these in. The kind and the tag start as the node's. */
  GString *stored;   /* For SvlPatch.value. */
  GString *reads_as; /* Starts as the text. To change if, say, 0.10 will be read back as 0.1. */
  SvlNodeKind kind;
  guint32 tag;
  const char *warning; /* A translated sentence, if the game may not like it. */
} SvlNewValue;

/* The stored form of a node that was typed. */
typedef struct {
  GString *stored;
  guint32 tag; /* For parse_fragment(), where the bytes do not say what they are. */
} SvlAssembled;

typedef enum {
  SVL_OPERATION_SET,
  SVL_OPERATION_REMOVE,
  SVL_OPERATION_DUPLICATE,
  SVL_OPERATION_REPLACE,
  SVL_OPERATION_ADD_CHILD,
} SvlOperation;

struct _SvlFormat {
  const char *name;  /* For --format and --json. The dialects of one syntax share it. */
  const char *title; /* Marked for translation. */
  SvlPathStyle paths;
  SvlFormatFlags flags;
  guint32 leading_tag;  /* The bit in the tags of members that, like attributes, must come first. */
  guint32 trailing_tag; /* The bit in the tag of one that must stay last. */
  guint32 repeating_tag; /* The bit for a container whose keys repeat, where not all do. */

  /* Reading. */

  /* Looks at no more than the first few kilobytes, which may be all that @content has of a file. */
  SvlMatch (*probe) (SvlText content);
  gpointer (*begin) (SvlBuilder *builder);
  /* Parses to about @stop. Returns FALSE once it has come to the end, damage or a limit. */
  gboolean (*parse) (gpointer state, const char *stop);
  void (*end) (gpointer state);

  /* Values. */

  /* The value without its quotes, tags or length. Unless the span is `escaped`, that is the value
   * itself, and valid UTF-8. */
  SvlText (*get_raw_value) (SvlPlace body);
  /* Appends what the raw value of an escaped span stands for, as valid UTF-8. */
  void (*decode) (SvlPlace body, SvlText raw, GString *out);
  /* Keeps the type, the width and the quoting where it can, and refuses what does not fit. */
  gboolean (*encode) (const SvlDocument *document,
                      SvlNode node,
                      SvlNewValue *value,
                      GError **error);

  /* Structure. */

  /* Parses the stored form of one child of @parent, which is SVL_NO_NODE for the root of a text
   * format. @tag is that of the node which is copied, or what assemble() gave, or 0. */
  SvlTree *(*parse_fragment) (const SvlDocument *document,
                              SvlNode parent,
                              SvlText stored,
                              guint32 tag,
                              GError **error);
  /* Fills @pieces with the stored form of a patched node. Its children's sizes are final. For a
   * repair, a container that is `torn` has to be closed after the last of them. */
  void (*lay_out) (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces);

  /* The rest may be NULL. */

  /* Such as "int16" or "Vector2", or NULL. It lives as long as @tree. */
  const char *(*describe_type) (const SvlTree *tree, guint32 tag);
  /* The type to write before a member's key in the notation, or NULL for an ordinary string. */
  const char *(*describe_key) (const SvlDocument *document, SvlNode node);
  /* What @node refers to by the format's own means, or SVL_NO_NODE. */
  SvlNode (*get_link_target) (const SvlDocument *document, SvlNode node);

  /* Makes @stored, the stored form of @node, have its name and then @suffix for a name. Needed
   * unless keys repeat or it copies source. */
  void (*extend_name) (const SvlDocument *document,
                       SvlNode node,
                       const char *suffix,
                       GString *stored);
  /* Fails with the reason if the format cannot do that to @node safely. */
  gboolean (*check_operation) (const SvlDocument *document,
                               SvlNode node,
                               SvlOperation operation,
                               GError **error);
  /* Amends @content, the laid-out bytes of the document whose root is @root, where they hold what
   * does not nest: offsets, frames, the numbers of shared objects. */
  gboolean (*finish) (const SvlDocument *document, SvlNode root, GString *content, GError **error);

  /* Only for text. */

  /* Lets a repair mend tokens and go on after garbage. Without it, what is before is kept. */
  const SvlMending *mending;
  /* Does decode() for about SVL_STEP_BYTES at the start of @raw, and moves past them. @state starts
   * as 0. */
  void (*decode_step) (SvlPlace body, SvlText *raw, guint *state, GString *out);
  /* Where the first child's lead starts in a container. Without it, nodes have no leads. */
  guint32 (*get_children_start) (SvlPlace body);
  /* Appends the lead for a new child of @kind, modelled on @sibling unless that is SVL_NO_NODE. */
  void (*make_lead) (const SvlDocument *document,
                     SvlNode parent,
                     SvlNode sibling,
                     SvlNodeKind kind,
                     GString *out);
  /* Appends the escape, within a string, for a character that the file's encoding lacks. */
  void (*append_escape) (gunichar c, GString *out);
  /* The encoding that the start of @content declares, interned and in lower case, or NULL. */
  const char *(*get_declared_encoding) (SvlText content);
  const char *example_child; /* Shown where a new member is typed, unless JSON's will do. */

  /* Only for binary: appends a member's key for the notation, where its name leaves something out
   * that assemble() needs. */
  void (*append_source_name) (SvlPlace body, SvlText name, GString *out);
  /* Only for binary: appends the stored form of @node in @typed, which was read from the shared
   * notation, as a child of @parent. */
  gboolean (*assemble) (const SvlDocument *typed,
                        SvlNode node,
                        const SvlDocument *document,
                        SvlNode parent,
                        SvlAssembled *out,
                        GError **error);
};

/* The format of the document that @node belongs to, which may be one inside a value. */
static inline const SvlFormat *
svl_node_get_format (const SvlDocument *document, SvlNode node)
{
  return svl_node_get_home (document, node).tree->format;
}

/* Appends @text for a place in @node, with an escape for each character that the file's encoding
 * lacks or may lack. Fails if the format has no escape for one that it lacks. */
gboolean svl_node_append_encodable (const SvlDocument *document,
                                    SvlNode node,
                                    SvlText text,
                                    GString *out,
                                    GError **error);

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
