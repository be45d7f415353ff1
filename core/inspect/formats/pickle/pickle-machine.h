/* A pickle names a container after its contents, so it is parsed in two passes. The first follows
 * the opcodes, with cells that only say where each value lies. The second makes spans of the cells.
 *
 * What returns a boolean here returns FALSE once the pass has to stop. */

#pragma once

#include "inspect/formats/pickle/pickle-private.h"

#define SVL_NO_CELL 0 /* The first is not used. */

typedef enum {
  SVL_CELL_LEAF,
  SVL_CELL_SHARED, /* A leaf that has a number. `index` is its shared value, as in the next. */
  SVL_CELL_USE,
  SVL_CELL_BOX,
} SvlCellSort;

typedef struct {
  guint32 start;
  guint32 end;
  guint32 next; /* Its sibling. Keys and values take turns. */
  guint32 index : SVL_SHARED_BITS;
  guint32 sort : 2;
  guint32 part : 3;
} SvlPickleCell;

/* The rest of a container's cell, or of one that names a class. */
typedef struct {
  guint32 tag;
  guint32 first;
  guint32 last;
  guint32 open; /* Its children, and the opcodes that add them, lie from here to `close`. */
  guint32 close;
  guint32 shared; /* 1 more than its index, or 0. */
  guint32 span;
  guint8 content; /* The SvlPicklePart that a known class stands for. */
  guint8 is_torn;
  guint8 is_unbuilt;
  guint8 is_part; /* It is the items or entries of an object, and no value of its own. */
} SvlBox;

typedef struct {
  guint32 height; /* Of the stack. */
  guint32 offset;
} SvlStackMark;

typedef struct {
  SvlPackedParser parent;
  SvlSharing *sharing;
  enum {
    SVL_PICKLE_BETWEEN,
    SVL_PICKLE_RUNNING,
    SVL_PICKLE_BUILDING
  } pass;

  /* These are of one document. Until it is built, a shared value's `span` is its cell. */
  SvlBuffer cells;
  SvlBuffer boxes;
  SvlBuffer stack; /* Of cells' indexes. */
  SvlBuffer marks; /* Of SvlStackMark. */
  SvlBuffer memo;  /* By number, 1 more than the index of a shared value. */
  guint32 n_numbers;
  guint32 first_shared;
  guint32 key_span; /* The first of the outermost key that is being read. */
  SvlName *names;   /* By shared value from the first, once it has been a key. */

  guint32 dropped; /* The cells that were popped last, and where that ended. */
  const char *dropped_end;
  const char *frame_end;
  gboolean reuses_numbers;

  const char *damage; /* Where the first pass had to stop, or NULL. */
  const char *cause;
} SvlPickleParser;

static inline SvlPickleCell *
svl_pickle_get_cell (const SvlPickleParser *self, guint32 index)
{
  return (SvlPickleCell *) (void *) self->cells.data + index;
}

/* NULL unless the cell has one. */
static inline SvlBox *
svl_pickle_get_box (const SvlPickleParser *self, guint32 index)
{
  const SvlPickleCell *cell = svl_pickle_get_cell (self, index);

  return cell->sort == SVL_CELL_BOX ? (SvlBox *) (void *) self->boxes.data + cell->index : NULL;
}

/* 0 unless the cell has a box. */
static inline guint
svl_pickle_get_box_code (const SvlPickleParser *self, guint32 index)
{
  const SvlBox *box = svl_pickle_get_box (self, index);

  return box ? svl_packed_get_code (box->tag) : 0;
}

static inline guint32 *
svl_pickle_get_stack (const SvlPickleParser *self)
{
  return (guint32 *) (void *) self->stack.data;
}

static inline guint32
svl_pickle_get_height (const SvlPickleParser *self)
{
  return (guint32) (self->stack.length / sizeof (guint32));
}

/* The height of the stack at its last mark, below which no opcode reaches. */
static inline guint32
svl_pickle_get_floor (const SvlPickleParser *self)
{
  return self->marks.length > 0
           ? ((const SvlStackMark *) (void *) (self->marks.data + self->marks.length))[-1].height
           : 0;
}

/* The cell on top of the stack, or SVL_NO_CELL if a mark is. */
static inline guint32
svl_pickle_peek (const SvlPickleParser *self)
{
  guint32 height = svl_pickle_get_height (self);

  return height > svl_pickle_get_floor (self) ? svl_pickle_get_stack (self)[height - 1]
                                              : SVL_NO_CELL;
}

static inline gboolean
svl_pickle_push (SvlPickleParser *self, guint32 start, guint32 end, SvlCellSort sort, guint32 index)
{
  guint32 id = (guint32) (self->cells.length / sizeof (SvlPickleCell));
  SvlPickleCell *cell = svl_packed_extend (&self->parent, &self->cells, sizeof *cell);
  guint32 *top = cell ? svl_packed_extend (&self->parent, &self->stack, sizeof id) : NULL;

  if (G_UNLIKELY (!top || index > SVL_MOST_SHARED))
    return top && svl_sharing_fail_count (&self->parent);

  *cell = (SvlPickleCell){ start, end, SVL_NO_CELL, index & SVL_MOST_SHARED, sort & 3 };
  *top = id;
  return TRUE;
}

/* pickle-stack.c: what the opcodes do to cells. Each is at @at, and ends at @end. */

/* Notes damage at the cursor. */
gboolean svl_pickle_fail (SvlPickleParser *self, const char *cause);
gboolean svl_pickle_fail_stack (SvlPickleParser *self);

/* These two say which cells on top of the stack an opcode takes, and where those start. */
gboolean svl_pickle_pop_mark (SvlPickleParser *self, SvlStackMark *from);
gboolean svl_pickle_count_back (SvlPickleParser *self, guint32 count, SvlStackMark *from);

/* Takes the cells from @height off the stack as siblings, and returns the first. */
guint32 svl_pickle_chain (SvlPickleParser *self, guint32 height);

/* Replaces the cells by a container of them. */
gboolean svl_pickle_collect (SvlPickleParser *self, guint32 tag, SvlStackMark from, guint32 end);

/* Adds the cells to the one below them, as to a container that has @code. */
gboolean svl_pickle_add_items (SvlPickleParser *self, guint code, SvlStackMark from, guint32 end);

gboolean svl_pickle_build (SvlPickleParser *self, guint32 end);
gboolean svl_pickle_push_class (SvlPickleParser *self,
                                SvlText module,
                                SvlText name,
                                guint32 start,
                                guint32 end);

/* The cells are a class, its arguments and perhaps those with names. */
gboolean svl_pickle_call (SvlPickleParser *self,
                          const char *suffix,
                          SvlStackMark from,
                          guint32 end);

/* pickle-damage.c: makes one value of what is on the stack. */
gboolean svl_pickle_fold (SvlPickleParser *self);

/* pickle-machine.c. Returns TRUE while the first pass has more to do. */
gboolean svl_pickle_run (SvlPickleParser *self, const char *stop);

/* pickle-tree.c */
gboolean svl_pickle_parse (gpointer state, const char *stop);
void svl_pickle_clear_parser (SvlPackedParser *parser);
