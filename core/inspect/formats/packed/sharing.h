/* Values that a file numbers, so that later places can use them by that number.
 *
 * A later use of a leaf reads as that leaf, and setting either changes that one place. A later use
 * of a container is a link. The numbers are left as they were read until the save is written: the
 * parser marks each place that gives or uses one, and renumber.c goes by those marks. */

#pragma once

#include "inspect/formats/packed/packed-parser.h"

typedef struct {
  guint32 start; /* Of the whole value. */
  guint32 end;
  guint32 span; /* SVL_NO_NODE if it is no node, as within a key. */
  guint32 number;
  guint32 last_use; /* An offset, or 0. */
  guint32 tag;
  guint8 kind;
  guint8 is_escaped;
  guint8 is_symbol;  /* It is numbered apart, and equal bytes are the same symbol. */
  guint8 is_outside; /* A fragment links to it, and `span` is its node in the document. */
} SvlShared;

typedef enum {
  SVL_MARK_DEFINE,
  SVL_MARK_USE,
  SVL_MARK_RESTART, /* A document starts, with numbers of its own. */
  SVL_MARK_FRAME,   /* A pickle's frame starts, or ends if the mark has no length. */
} SvlMarkKind;

#define SVL_SHARED_BITS 26
#define SVL_MOST_SHARED ((1U << SVL_SHARED_BITS) - 1)
#define SVL_LONGEST_MARK 15

/* There is one for most keys of a save, so it is small. */
typedef struct {
  guint32 offset;
  guint32 shared : SVL_SHARED_BITS; /* An index. */
  guint32 length : 4;               /* Of the bytes that spell the number. */
  guint32 kind : 2;
} SvlMark;

/* The bytes of a container that stay when its children come or go. */
typedef struct {
  guint32 span;
  guint32 head_end;
  guint32 tail_start;
  guint32 tail_end;
} SvlPackedShape;

/* The data of a tree. */
typedef struct {
  SvlBuffer shared;  /* Of SvlShared. */
  SvlBuffer marks;   /* Of SvlMark, by offset. */
  SvlBuffer shapes;  /* Of SvlPackedShape by span, if the bytes alone do not tell. */
  guint habits;      /* The format's own flags for how the file is written. */
  guint32 first_new; /* If not 0, the file spells its numbers, and they are all below this. */
  GHashTable *paths; /* What the links read as, by the index of what they use. May be NULL. */
} SvlSharing;

/* Creates it if need be. */
SvlSharing *svl_sharing_ensure (SvlTree *tree);

static inline SvlShared *
svl_sharing_get (const SvlSharing *sharing, guint32 index)
{
  return (SvlShared *) (void *) sharing->shared.data + index;
}

static inline guint32
svl_sharing_count (const SvlSharing *sharing)
{
  return (guint32) (sharing->shared.length / sizeof (SvlShared));
}

static inline const SvlMark *
svl_sharing_get_marks_end (const SvlSharing *sharing)
{
  return sharing->marks.data
           ? (const SvlMark *) (const void *) (sharing->marks.data + sharing->marks.length)
           : NULL;
}

static inline gboolean
svl_shared_is_container (const SvlShared *shared)
{
  return shared->kind == SVL_NODE_OBJECT || shared->kind == SVL_NODE_ARRAY;
}

/* Room for one more item of @size at the end of @items, or NULL when a limit is hit. */
static inline gpointer
svl_packed_extend (SvlPackedParser *parser, SvlBuffer *items, gsize size)
{
  if (G_UNLIKELY (items->capacity - items->length <= size) &&
      !svl_buffer_reserve (items, size, &parser->builder->error))
    return NULL;

  items->length += size;
  return items->data + items->length - size;
}

/* While parsing. The tree has its sharing already, and FALSE means that a limit is hit. */

gboolean svl_sharing_fail_count (SvlPackedParser *parser);

/* Room for one more, or NULL. Where there are many, filling this in is quicker than a copy. */
static inline SvlShared *
svl_sharing_extend (SvlPackedParser *parser)
{
  SvlSharing *sharing = parser->builder->tree->data;

  return G_LIKELY (sharing->shared.length < SVL_MOST_SHARED * sizeof (SvlShared)) ||
             svl_sharing_fail_count (parser)
           ? svl_packed_extend (parser, &sharing->shared, sizeof (SvlShared))
           : NULL;
}

static inline gboolean
svl_sharing_add (SvlPackedParser *parser, SvlShared shared)
{
  SvlShared *added = svl_sharing_extend (parser);

  if (added)
    *added = shared;
  return added != NULL;
}

static inline gboolean
svl_sharing_mark (SvlPackedParser *parser, SvlMarkKind kind, guint32 index, SvlText spelling)
{
  SvlSharing *sharing = parser->builder->tree->data;
  SvlMark *mark = svl_packed_extend (parser, &sharing->marks, sizeof *mark);

  if (G_UNLIKELY (!mark))
    return FALSE;

  *mark = (SvlMark){ svl_builder_offset (parser->builder, spelling.data), index & SVL_MOST_SHARED,
                     spelling.length & SVL_LONGEST_MARK, kind & 3 };
  if (kind == SVL_MARK_USE)
    svl_sharing_get (sharing, index)->last_use = mark->offset;
  return TRUE;
}

/* Adds the node for a use of @shared, which is marked at @start. */
static inline gboolean
svl_sharing_add_use (SvlPackedParser *parser,
                     const SvlShared *shared,
                     const char *start,
                     const char *end)
{
  if (svl_shared_is_container (shared))
    return svl_packed_add (parser, SVL_NODE_STRING, SVL_PACKED_LINK, FALSE, start, end);
  return svl_packed_add (parser, shared->kind, shared->tag | SVL_PACKED_SHARED, shared->is_escaped,
                         start, end);
}

/* Stands for @node, which is outside the fragment that is being parsed. */
gboolean svl_sharing_add_outside (SvlPackedParser *parser, SvlNode node);

/* Notes that the span which will be added next is @shared. */
static inline void
svl_shared_claim_span (SvlShared *shared, const SvlPackedParser *parser)
{
  shared->span = parser->n_open_keys > 0 ? SVL_NO_NODE
                                         : svl_tree_get_n_spans (parser->builder->tree);
}

/* A span has been put before all others. These two take a tree without sharing too. */
void svl_sharing_shift_spans (SvlTree *tree);

/* Gives the links their values, once all is parsed. @document is NULL unless it is a fragment. */
void svl_sharing_name_targets (SvlTree *tree, const SvlDocument *document);

/* Afterwards. */

/* The first mark at or after @offset, or the end of the marks. */
const SvlMark *svl_sharing_find_mark (const SvlSharing *sharing, guint32 offset);

/* The index of what the node at @body uses. */
guint32 svl_sharing_find_use (SvlPlace body);

/* The index of what the node at @body is, or SVL_NO_NODE if it has no number. */
guint32 svl_sharing_find_own (SvlPlace body);

/* Whether something after @body links to it, or to a container within it. */
gboolean svl_sharing_is_linked_to (SvlPlace body);

/* May be SVL_NO_NODE, or a node that has since been removed. */
SvlNode svl_shared_get_node (const SvlShared *shared, const SvlTree *tree);

SvlText svl_sharing_get_path (const SvlSharing *sharing, guint32 index);

/* For SvlFormat.get_link_target. */
SvlNode svl_sharing_get_link_target (const SvlDocument *document, SvlNode node);
