/* The second pass: makes spans of the cells. A frame's `n_left` is the next cell to add to it, and
 * a container's `own` is its own cell. */

#include "inspect/formats/pickle/pickle-machine.h"

#define CELLS_PER_STEP 4096

/* Tuples that share tuples could make a key of any size. */
#define MOST_SPANS_IN_KEY 64

/* How a container is shown. */
typedef struct {
  SvlNodeKind kind;
  guint32 tag;
  guint32 first;
  SvlPackedShape shape;
} View;

static const char *
get_text (const SvlPickleParser *self, guint32 offset)
{
  return self->parent.builder->text + offset;
}

/* Whether the cell is a container with @code, which nothing else refers to. */
static gboolean
is_private (const SvlPickleParser *self, guint32 id, guint code)
{
  const SvlBox *box = svl_pickle_get_box (self, id);

  return box && box->tag == code &&
         (!box->shared || svl_sharing_get (self->sharing, box->shared - 1)->last_use == 0);
}

static gboolean
is_empty_state (const SvlPickleParser *self, guint32 id)
{
  const SvlPickleCell *cell = svl_pickle_get_cell (self, id);

  if (cell->part != SVL_PART_STATE || cell->next)
    return FALSE;
  return cell->sort == SVL_CELL_LEAF
           ? *get_text (self, cell->start) == SVL_OP_NONE
           : is_private (self, id, SVL_OP_EMPTY_DICT) && !svl_pickle_get_box (self, id)->first;
}

/* Shows an object as its one part that matters, if it has no other. */
static void
simplify (const SvlPickleParser *self, const SvlBox *box, View *view)
{
  SvlPicklePart wanted = box->content != SVL_PART_VALUE ? box->content : SVL_PART_STATE;
  guint code = wanted == SVL_PART_ITEMS ? SVL_OP_EMPTY_LIST : SVL_OP_EMPTY_DICT;
  guint32 part = svl_pickle_get_cell (self, box->first)->part == wanted ? box->first : SVL_NO_CELL;
  guint32 rest = part ? svl_pickle_get_cell (self, part)->next : box->first;
  const SvlBox *inner = part ? svl_pickle_get_box (self, part) : box;

  if ((part && !is_private (self, part, code)) ||
      (rest && (wanted == SVL_PART_STATE || !is_empty_state (self, rest))))
    return;

  if (wanted == SVL_PART_STATE)
    code = !part ? SVL_PICKLE_NO_FIELDS : box->is_unbuilt ? SVL_PICKLE_UNBUILT : SVL_PICKLE_FIELDS;
  view->kind = wanted == SVL_PART_ITEMS ? SVL_NODE_ARRAY : SVL_NODE_OBJECT;
  view->tag = (box->tag & SVL_PACKED_NAME_MASK) | code;
  view->first = part ? inner->first : SVL_NO_CELL;
  view->shape.head_end = inner->open;
  view->shape.tail_start = inner->close;
}

static gboolean
open_box (SvlPickleParser *self, guint32 id)
{
  SvlPackedParser *parser = &self->parent;
  const SvlPickleCell *cell = svl_pickle_get_cell (self, id);
  SvlBox *box = svl_pickle_get_box (self, id);
  guint code = svl_packed_get_code (box->tag);
  gboolean is_map = code == SVL_OP_EMPTY_DICT || code == SVL_OP_DICT || code == SVL_PICKLE_PARTS;
  View view = { is_map ? SVL_NODE_OBJECT : SVL_NODE_ARRAY,
                box->tag,
                box->first,
                { svl_tree_get_n_spans (parser->builder->tree), box->open, box->close,
                  cell->end } };
  SvlPackedShape *shape;

  if (code == SVL_PICKLE_PARTS)
    simplify (self, box, &view);
  if (parser->n_open_keys == 0) {
    if (!(shape = svl_packed_extend (parser, &self->sharing->shapes, sizeof *shape)))
      return FALSE;
    *shape = view.shape;
    box->span = shape->span;
  }

  if (!svl_packed_open (parser, view.kind, view.tag, view.first, get_text (self, cell->start)))
    return FALSE;

  parser->frame->own = id;
  parser->frame->has_keys &= !(view.tag & SVL_PACKED_FIXED);
  return TRUE;
}

/* A key is named by its value, so a tuple in it is spelled out even where it is only used. */
static gboolean
is_spelled_out (const SvlPickleParser *self, const SvlShared *used)
{
  guint code = used->is_outside ? 0 : svl_pickle_get_box_code (self, used->span);

  return (code == SVL_OP_TUPLE || code == SVL_OP_FROZENSET) &&
         !svl_pickle_get_box (self, used->span)->is_torn &&
         svl_tree_get_n_spans (self->parent.builder->tree) - self->key_span < MOST_SPANS_IN_KEY;
}

G_ALWAYS_INLINE static inline gboolean
add_cell (SvlPickleParser *self, guint32 id)
{
  SvlPackedParser *parser = &self->parent;
  const SvlPickleCell *cell = svl_pickle_get_cell (self, id);
  const char *start = get_text (self, cell->start), *end = get_text (self, cell->end);
  const SvlShared *shared;
  SvlPickleLeaf leaf;

  switch ((SvlCellSort) cell->sort) {
  case SVL_CELL_LEAF:
    leaf = svl_pickle_describe_leaf (parser, svl_pickle_read_op (start, end));
    return svl_packed_add (parser, leaf.kind, leaf.tag, leaf.is_escaped, start, end);
  case SVL_CELL_SHARED:
    shared = svl_sharing_get (self->sharing, cell->index);
    return svl_packed_add (parser, shared->kind, shared->tag, shared->is_escaped, start, end);
  case SVL_CELL_USE:
    shared = svl_sharing_get (self->sharing, cell->index);
    if (G_UNLIKELY (parser->n_open_keys > 0) && is_spelled_out (self, shared)) {
      parser->key_start = parser->key_start ? parser->key_start : start;
      return open_box (self, shared->span);
    }
    return svl_sharing_add_use (parser, shared, start, end);
  default:
    if (svl_pickle_get_box_code (self, id) != SVL_OP_GLOBAL)
      return open_box (self, id);
    return svl_packed_add (parser, SVL_NODE_STRING, svl_pickle_get_box (self, id)->tag, FALSE,
                           start, end);
  }
}

/* SVL_NO_NAME unless the cell is a plain string, or uses one. */
static inline SvlName
find_name (SvlPickleParser *self, const SvlPickleCell *cell)
{
  gboolean is_use = cell->sort == SVL_CELL_USE;
  SvlName unshared = SVL_NO_NAME;
  SvlName *name = is_use ? &self->names[cell->index - self->first_shared] : &unshared;
  guint32 start;
  SvlOp op;

  if (G_LIKELY (*name != SVL_NO_NAME) || cell->sort == SVL_CELL_BOX ||
      (is_use && svl_sharing_get (self->sharing, cell->index)->kind != SVL_NODE_STRING))
    return *name;

  start = is_use ? svl_sharing_get (self->sharing, cell->index)->start : cell->start;
  op = svl_pickle_read_op (get_text (self, start), self->parent.builder->limit);
  if (is_use && svl_sharing_get (self->sharing, cell->index)->tag != op.code)
    return SVL_NO_NAME;

  if (op.code == SVL_OP_SHORT_BINUNICODE || op.code == SVL_OP_BINUNICODE ||
      (op.code == SVL_OP_SHORT_BINSTRING && svl_packed_is_ascii (op.operand)))
    *name = svl_packed_intern (&self->parent, op.operand);
  return *name;
}

static gboolean
add_unusual_key (SvlPickleParser *self, guint32 id)
{
  if (self->parent.n_open_keys == 0)
    self->key_span = svl_tree_get_n_spans (self->parent.builder->tree);
  if (!svl_packed_begin_key (&self->parent))
    return FALSE;

  self->parent.frame->n_left = SVL_NO_CELL;
  return add_cell (self, id);
}

static inline gboolean
add_next (SvlPickleParser *self)
{
  SvlPackedParser *parser = &self->parent;
  guint32 id = parser->frame->n_left;
  const SvlPickleCell *cell = svl_pickle_get_cell (self, id);
  SvlName name;

  parser->frame->n_left = cell->next;
  if (svl_packed_needs_key (parser)) {
    if (G_UNLIKELY ((name = find_name (self, cell)) == SVL_NO_NAME))
      return add_unusual_key (self, id);

    svl_packed_set_key (parser, get_text (self, cell->start), name, SVL_KEY_STRING);
    id = cell->next;
    parser->frame->n_left = svl_pickle_get_cell (self, id)->next;
  } else if (svl_packed_get_code (parser->frame->tag) == SVL_PICKLE_PARTS &&
             !parser->frame->has_keys) {
    name =
      svl_names_intern (parser->builder->tree->names, svl_text (svl_pickle_part_names[cell->part]));
    svl_packed_set_key (parser, get_text (self, cell->start), name, SVL_KEY_STRING);
  }
  return add_cell (self, id);
}

/* Returns FALSE at the end of the document too. */
static gboolean
build (SvlPickleParser *self)
{
  SvlPackedParser *parser = &self->parent;

  for (guint i = 0; i < CELLS_PER_STEP; i++) {
    const SvlPackedFrame *frame = parser->frame;

    if (frame->n_left != SVL_NO_CELL) {
      if (!add_next (self))
        return FALSE;
    } else if (frame->role == SVL_FRAME_KEY) {
      svl_packed_end_key (parser);
    } else if (frame->role == SVL_FRAME_FILE || svl_pickle_get_box (self, frame->own)->is_torn) {
      return FALSE;
    } else {
      svl_packed_close (parser, get_text (self, svl_pickle_get_cell (self, frame->own)->end));
    }
  }
  return TRUE;
}

static gboolean
begin_running (SvlPickleParser *self)
{
  SvlPackedParser *parser = &self->parent;
  SvlPickleCell *none;

  self->sharing = svl_sharing_ensure (parser->builder->tree);
  self->cells.length = self->boxes.length = self->stack.length = self->memo.length = 0;
  self->cells.wants_huge_pages = self->boxes.wants_huge_pages = self->memo.wants_huge_pages =
    self->sharing->marks.wants_huge_pages;
  self->n_numbers = 0;
  self->first_shared = svl_sharing_count (self->sharing);
  self->pass = SVL_PICKLE_RUNNING;
  if (!(none = svl_packed_extend (parser, &self->cells, sizeof *none)))
    return FALSE;

  *none = (SvlPickleCell){ 0 };
  return parser->is_fragment ||
         svl_sharing_mark (parser, SVL_MARK_RESTART, 0, (SvlText){ parser->builder->cursor });
}

static gboolean
begin_building (SvlPickleParser *self)
{
  if (self->parent.builder->error || (self->damage && !svl_pickle_fold (self)))
    return FALSE;

  g_free (self->names);
  self->names = g_new0 (SvlName, svl_sharing_count (self->sharing) - self->first_shared);
  self->parent.frame->n_left = svl_pickle_chain (self, 0);
  self->pass = SVL_PICKLE_BUILDING;
  return TRUE;
}

/* Tells the shared values where they have ended up. */
static void
end_building (SvlPickleParser *self)
{
  SvlSharing *sharing = self->sharing;

  for (guint32 i = self->first_shared; i < svl_sharing_count (sharing); i++) {
    SvlShared *shared = svl_sharing_get (sharing, i);
    const SvlBox *box = shared->is_outside ? NULL : svl_pickle_get_box (self, shared->span);

    if (shared->is_outside)
      continue;
    shared->end = svl_pickle_get_cell (self, shared->span)->end;
    shared->span = box ? box->span : SVL_NO_NODE;
    sharing->first_new = MAX (sharing->first_new, shared->number + 1);
  }

  if (sharing->habits & SVL_PICKLE_MEMOIZES || self->reuses_numbers)
    sharing->first_new = 0;
  self->pass = SVL_PICKLE_BETWEEN;
}

/* Only one that says its protocol, or has as little reason to as the one before. */
static gboolean
starts_document (const SvlPickleParser *self)
{
  const SvlBuilder *builder = self->parent.builder;
  SvlText rest = svl_text_between (builder->cursor, builder->limit);
  SvlOp op;

  if (!self->sharing || self->sharing->habits & SVL_PICKLE_PROTOCOL_MASK)
    return svl_bytes_get_byte (rest, 0) == SVL_OP_PROTO;

  for (op.end = rest.data; (op = svl_pickle_read_op (op.end, builder->limit)).end;)
    if (op.code == SVL_OP_STOP)
      return TRUE;
  return svl_pickle_probe (rest) != SVL_MATCH_NO;
}

gboolean
svl_pickle_parse (gpointer state, const char *stop)
{
  SvlPickleParser *self = state;
  SvlPackedParser *parser = state;

  /* A file may have many small documents, so a step goes on until it has done some work. */
  while (self->pass != SVL_PICKLE_BUILDING || !build (self)) {
    if (self->pass == SVL_PICKLE_BUILDING) {
      end_building (self);
      if (self->damage || parser->builder->error)
        return !parser->builder->error && svl_packed_damage (parser, self->damage, self->cause);
    }

    if (self->pass == SVL_PICKLE_BETWEEN &&
        !((parser->frame->n_left > 0 ||
           svl_packed_next_document (parser, starts_document (self))) &&
          begin_running (self)))
      return FALSE;
    if (svl_pickle_run (self, stop))
      return TRUE;
    if (!begin_building (self))
      return FALSE;
  }
  return TRUE;
}

void
svl_pickle_clear_parser (SvlPackedParser *parser)
{
  SvlPickleParser *self = (SvlPickleParser *) parser;

  svl_buffer_clear (&self->cells);
  svl_buffer_clear (&self->boxes);
  svl_buffer_clear (&self->stack);
  svl_buffer_clear (&self->marks);
  svl_buffer_clear (&self->memo);
  g_free (self->names);
}
