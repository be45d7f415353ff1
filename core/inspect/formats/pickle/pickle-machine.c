/* The first pass: follows the opcodes. */

#include "inspect/formats/pickle/pickle-machine.h"

#include <glib/gi18n-lib.h>

/* A writer that leaves out the numbers it does not use may leave gaps. */
#define SPARE_NUMBERS 65536

/* The memo is cleared this far beyond the number at hand. */
#define NUMBERS_AHEAD 64

G_ALWAYS_INLINE static inline guint32
read_number (SvlOp op)
{
  if (op.code == SVL_OP_BINGET || op.code == SVL_OP_BINPUT)
    return (guchar) *op.operand.data;
  if (op.code == SVL_OP_GET || op.code == SVL_OP_PUT)
    return op.operand.length + strlen ("p\n") <= SVL_LONGEST_MARK &&
               svl_text_is_integer (svl_text_strip (op.operand)) &&
               g_ascii_isdigit (op.operand.data[0])
             ? svl_bytes_get_decimal (op.operand)
             : G_MAXINT32;
  return (guint32) svl_get_uint (op.operand.data, 4, SVL_LITTLE_ENDIAN);
}

/* Where @number is remembered, or NULL. */
static inline guint32 *
make_slot (SvlPickleParser *self, guint32 number)
{
  SvlBuilder *builder = self->parent.builder;
  gsize needed = ((gsize) number + 1) * sizeof number;

  if (G_UNLIKELY (number > (gsize) (builder->limit - builder->text) + SPARE_NUMBERS)) {
    svl_pickle_fail_stack (self);
    return NULL;
  }

  if (G_UNLIKELY (needed > self->memo.length)) {
    gsize missing = needed - self->memo.length + NUMBERS_AHEAD * sizeof number;
    char *added = svl_packed_extend (&self->parent, &self->memo, missing);

    if (!added)
      return NULL;
    memset (added, 0, missing);
  }
  return (guint32 *) (void *) self->memo.data + number;
}

static inline gboolean
put (SvlPickleParser *self, guint32 number, SvlText spelling)
{
  SvlPackedParser *parser = &self->parent;
  guint32 top = svl_pickle_peek (self), index = svl_sharing_count (self->sharing);
  SvlPickleCell *cell = svl_pickle_get_cell (self, top);
  SvlBox *box = svl_pickle_get_box (self, top);
  guint32 *slot = top ? make_slot (self, number) : NULL;
  guint32 end = svl_builder_offset (parser->builder, spelling.data + spelling.length);
  SvlPickleLeaf leaf = { .kind = SVL_NODE_OBJECT };
  SvlShared *shared;

  if (G_UNLIKELY (!slot))
    return svl_pickle_fail_stack (self);

  if (!box)
    leaf = svl_pickle_describe_leaf (
      parser, svl_pickle_read_op (parser->builder->text + cell->start, parser->builder->limit));
  else if (svl_packed_get_code (box->tag) == SVL_OP_GLOBAL)
    leaf = (SvlPickleLeaf){ box->tag, SVL_NODE_STRING };

  if (box && box->open == cell->end)
    box->open = box->close = end;
  if (box) {
    box->shared = index + 1;
  } else if (cell->sort == SVL_CELL_LEAF) {
    cell->sort = SVL_CELL_SHARED;
    cell->index = index & SVL_MOST_SHARED;
  }

  cell->end = end;
  self->reuses_numbers |= *slot != 0;
  self->n_numbers += *slot == 0;
  *slot = index + 1;
  if (!(shared = svl_sharing_extend (parser)))
    return FALSE;

  *shared = (SvlShared){
    cell->start, end, top, number, 0, leaf.tag, (guint8) leaf.kind, (guint8) leaf.is_escaped
  };
  return svl_sharing_mark (parser, SVL_MARK_DEFINE, index, spelling);
}

/* A tuple that holds itself is written twice: its contents are popped, and the tuple that was made
 * within them is fetched. Those contents have no other place in the tree. */
static gboolean
restore_dropped (SvlPickleParser *self, guint32 end)
{
  SvlStackMark from;
  SvlBox *box;

  if (!svl_pickle_count_back (self, 1, &from))
    return FALSE;

  from.offset = svl_pickle_get_cell (self, self->dropped)->start;
  if (!svl_pickle_collect (self, SVL_PICKLE_STEPS | SVL_PACKED_FIXED, from, end))
    return FALSE;

  box = svl_pickle_get_box (self, svl_pickle_peek (self));
  for (box->first = self->dropped; svl_pickle_get_cell (self, self->dropped)->next;)
    self->dropped = svl_pickle_get_cell (self, self->dropped)->next;
  svl_pickle_get_cell (self, self->dropped)->next = box->last;
  return TRUE;
}

static inline gboolean
get (SvlPickleParser *self, guint32 number, SvlText spelling)
{
  SvlPackedParser *parser = &self->parent;
  guint32 start = svl_builder_offset (parser->builder, spelling.data);
  guint32 end = start + (guint32) spelling.length;
  guint32 index = number < self->memo.length / sizeof number
                    ? ((const guint32 *) (void *) self->memo.data)[number]
                    : 0;

  if (G_UNLIKELY (index == 0)) {
    if (!parser->document || !(number & SVL_PICKLE_OUTSIDE))
      return svl_pickle_fail (self, _ ("A link leads to nothing."));
    if (!svl_sharing_add_outside (parser, number & ~SVL_PICKLE_OUTSIDE))
      return FALSE;
    index = svl_sharing_count (self->sharing);
  }

  return svl_sharing_mark (parser, SVL_MARK_USE, index - 1, spelling) &&
         svl_pickle_push (self, start, end, SVL_CELL_USE, index - 1) &&
         (G_LIKELY (self->dropped_end != spelling.data) || !self->dropped ||
          restore_dropped (self, end));
}

static gboolean
pop (SvlPickleParser *self, guint code, const char *end)
{
  guint32 last = svl_pickle_peek (self), first;
  guint32 later = self->dropped_end == end - 1 ? self->dropped : SVL_NO_CELL;
  SvlStackMark from;

  if (code == SVL_OP_POP && last ? !svl_pickle_count_back (self, 1, &from)
                                 : !svl_pickle_pop_mark (self, &from))
    return FALSE;

  first = svl_pickle_chain (self, from.height);
  if (first)
    svl_pickle_get_cell (self, last)->next = later;
  self->dropped = first ? first : later;
  self->dropped_end = end;
  return TRUE;
}

/* Returns FALSE unless the cell is a string, or uses one. */
static gboolean
append_name (const SvlPickleParser *self, guint32 id, GString *out)
{
  const SvlBuilder *builder = self->parent.builder;
  const SvlPickleCell *cell = svl_pickle_get_cell (self, id);
  SvlOp op;

  if (cell->sort == SVL_CELL_USE && !svl_sharing_get (self->sharing, cell->index)->is_outside)
    cell = svl_pickle_get_cell (self, svl_sharing_get (self->sharing, cell->index)->span);

  op = svl_pickle_read_op (builder->text + cell->start, builder->limit);
  if (cell->sort == SVL_CELL_BOX || g_strcmp0 (svl_pickle_opcodes[op.code].type, "string") != 0)
    return FALSE;

  svl_pickle_append_string (op, out);
  return TRUE;
}

static gboolean
name_class_from_stack (SvlPickleParser *self, guint32 end)
{
  g_autoptr (GString) module = g_string_new (NULL);
  g_autoptr (GString) name = g_string_new (NULL);
  SvlStackMark from;

  if (!svl_pickle_count_back (self, 2, &from) ||
      !append_name (self, svl_pickle_get_stack (self)[from.height], module) ||
      !append_name (self, svl_pickle_peek (self), name))
    return svl_pickle_fail_stack (self);

  svl_pickle_chain (self, from.height);
  return svl_pickle_push_class (self, svl_text_of_string (module), svl_text_of_string (name),
                                from.offset, end);
}

static gboolean
name_class (SvlPickleParser *self, SvlText lines, guint32 start, guint32 end)
{
  SvlText name = lines;

  svl_bytes_skip_past (&name, "\n");
  return svl_pickle_push_class (self, svl_text_strip (svl_text_between (lines.data, name.data)),
                                svl_text_strip (name), start, end);
}

/* An instance of one of Python 2's old-style classes. Its arguments are no tuple of their own. */
static gboolean
instantiate (SvlPickleParser *self, guint code, SvlText lines, guint32 start, guint32 end)
{
  SvlStackMark from, arguments;
  guint32 *cells, tuple;

  if (!svl_pickle_pop_mark (self, &from))
    return FALSE;

  arguments = (SvlStackMark){ from.height + (code == SVL_OP_OBJ), start };
  if (arguments.height > svl_pickle_get_height (self))
    return svl_pickle_fail_stack (self);
  if (arguments.height < svl_pickle_get_height (self))
    arguments.offset =
      svl_pickle_get_cell (self, svl_pickle_get_stack (self)[arguments.height])->start;
  if (!svl_pickle_collect (self, SVL_OP_TUPLE | SVL_PACKED_FIXED, arguments, start) ||
      (code == SVL_OP_INST && !name_class (self, lines, start, end)))
    return FALSE;

  if (code == SVL_OP_INST) {
    cells = svl_pickle_get_stack (self) + from.height;
    tuple = cells[0];
    cells[0] = cells[1];
    cells[1] = tuple;
  }
  return svl_pickle_call (self, SVL_PICKLE_OLD_STYLE_SUFFIX, from, end);
}

static inline gboolean
push_mark (SvlPickleParser *self, guint32 start)
{
  SvlStackMark *mark = svl_packed_extend (&self->parent, &self->marks, sizeof *mark);

  if (mark)
    *mark = (SvlStackMark){ svl_pickle_get_height (self), start };
  return mark != NULL;
}

static gboolean
begin_frame (SvlPickleParser *self, SvlText spelling)
{
  const char *end = spelling.data + spelling.length;
  guint64 length = svl_get_uint (spelling.data + 1, 8, SVL_LITTLE_ENDIAN);

  self->frame_end = length < (guint64) (self->parent.builder->limit - end) ? end + length : NULL;
  return svl_sharing_mark (&self->parent, SVL_MARK_FRAME, 0, spelling);
}

static gboolean
collect_marked (SvlPickleParser *self, guint code, guint32 end)
{
  SvlStackMark from;

  if (!svl_pickle_pop_mark (self, &from))
    return FALSE;

  /* That is how protocol 0 starts a list or a dict. */
  if (from.height == svl_pickle_get_height (self) && (code == SVL_OP_LIST || code == SVL_OP_DICT))
    code = code == SVL_OP_LIST ? SVL_OP_EMPTY_LIST : SVL_OP_EMPTY_DICT;
  return svl_pickle_collect (self, code, from, end);
}

static inline gboolean
join (SvlPickleParser *self, guint code, guint32 start, guint32 end)
{
  SvlStackMark from = { svl_pickle_get_height (self), start };

  switch (code) {
  case SVL_OP_MARK:
    return push_mark (self, start);
  case SVL_OP_EMPTY_LIST:
  case SVL_OP_EMPTY_DICT:
  case SVL_OP_EMPTY_SET:
    return svl_pickle_collect (self, code, from, end);
  case SVL_OP_EMPTY_TUPLE:
    return svl_pickle_collect (self, SVL_OP_TUPLE, from, end);
  case SVL_OP_TUPLE1:
  case SVL_OP_TUPLE2:
  case SVL_OP_TUPLE3:
    return svl_pickle_count_back (self, code - SVL_OP_TUPLE1 + 1, &from) &&
           svl_pickle_collect (self, SVL_OP_TUPLE, from, end);
  case SVL_OP_APPEND:
    return svl_pickle_count_back (self, 1, &from) &&
           svl_pickle_add_items (self, SVL_OP_EMPTY_LIST, from, end);
  case SVL_OP_SETITEM:
    return svl_pickle_count_back (self, 2, &from) &&
           svl_pickle_add_items (self, SVL_OP_EMPTY_DICT, from, end);
  case SVL_OP_APPENDS:
  case SVL_OP_SETITEMS:
  case SVL_OP_ADDITEMS:
    return svl_pickle_pop_mark (self, &from) &&
           svl_pickle_add_items (self,
                                 code == SVL_OP_APPENDS    ? SVL_OP_EMPTY_LIST
                                 : code == SVL_OP_SETITEMS ? SVL_OP_EMPTY_DICT
                                                           : SVL_OP_EMPTY_SET,
                                 from, end);
  case SVL_OP_REDUCE:
  case SVL_OP_NEWOBJ:
  case SVL_OP_NEWOBJ_EX:
    return svl_pickle_count_back (self, code == SVL_OP_NEWOBJ_EX ? 3 : 2, &from) &&
           svl_pickle_call (self, code == SVL_OP_REDUCE ? SVL_PICKLE_CALL_SUFFIX : "", from, end);
  case SVL_OP_BUILD:
    return svl_pickle_build (self, end);
  case SVL_OP_BINPERSID:
  case SVL_OP_READONLY_BUFFER:
    return svl_pickle_count_back (self, 1, &from) &&
           svl_pickle_collect (self, SVL_PICKLE_STEPS | SVL_PACKED_FIXED, from, end);
  default:
    return collect_marked (self, code, end);
  }
}

static inline gboolean
follow (SvlPickleParser *self, SvlOp op)
{
  SvlBuilder *builder = self->parent.builder;
  SvlText spelling = svl_text_between (builder->cursor, op.end);
  guint32 start = svl_builder_offset (builder, builder->cursor);
  guint32 end = svl_builder_offset (builder, op.end);

  if (svl_pickle_opcodes[op.code].kind != 0) {
    if (op.code == SVL_OP_SHORT_BINSTRING || op.code == SVL_OP_STRING)
      self->sharing->habits |= SVL_PICKLE_IS_PYTHON_2;
    return svl_pickle_push (self, start, end, SVL_CELL_LEAF, 0);
  }

  switch (op.code) {
  case SVL_OP_GET:
  case SVL_OP_BINGET:
  case SVL_OP_LONG_BINGET:
    return get (self, read_number (op), spelling);
  case SVL_OP_MEMOIZE:
    self->sharing->habits |= SVL_PICKLE_MEMOIZES;
    return put (self, self->n_numbers, spelling);
  case SVL_OP_PUT:
  case SVL_OP_BINPUT:
  case SVL_OP_LONG_BINPUT:
    self->sharing->habits |= op.code == SVL_OP_PUT ? SVL_PICKLE_IS_TEXT : 0;
    return put (self, read_number (op), spelling);
  case SVL_OP_PROTO:
    self->sharing->habits &= ~(guint) SVL_PICKLE_PROTOCOL_MASK;
    self->sharing->habits |= (guchar) *op.operand.data;
    return TRUE;
  case SVL_OP_FRAME:
    return begin_frame (self, spelling);
  case SVL_OP_GLOBAL:
    return name_class (self, op.operand, start, end);
  case SVL_OP_STACK_GLOBAL:
    return name_class_from_stack (self, end);
  case SVL_OP_INST:
  case SVL_OP_OBJ:
    return instantiate (self, op.code, op.operand, start, end);
  case SVL_OP_POP:
  case SVL_OP_POP_MARK:
    return pop (self, op.code, op.end);
  default:
    return join (self, op.code, start, end);
  }
}

/* For an opcode that is not whole, or is the last. */
static gboolean
end_run (SvlPickleParser *self, guint code)
{
  SvlPackedParser *parser = &self->parent;
  gboolean is_over = parser->is_fragment ? parser->builder->cursor == parser->builder->limit
                                         : code == SVL_OP_STOP;

  if (!is_over && svl_pickle_opcodes[code].form == SVL_OPERAND_INVALID)
    return svl_pickle_fail (self, _ ("A value has a type that is not known."));
  if (!is_over) {
    parser->builder->cursor = parser->builder->limit;
    return svl_pickle_fail (self, NULL);
  }
  if (self->marks.length > 0 || svl_pickle_get_height (self) != 1U + parser->frame->has_keys)
    return svl_pickle_fail_stack (self);

  parser->builder->cursor += !parser->is_fragment;
  return FALSE;
}

gboolean
svl_pickle_run (SvlPickleParser *self, const char *stop)
{
  SvlBuilder *builder = self->parent.builder;

  while (builder->cursor < stop) {
    SvlOp op = svl_pickle_read_op (builder->cursor, builder->limit);

    if (G_UNLIKELY (builder->cursor == self->frame_end) &&
        !svl_sharing_mark (&self->parent, SVL_MARK_FRAME, 0, (SvlText){ builder->cursor }))
      return FALSE;
    if (G_UNLIKELY (!op.end || op.code == SVL_OP_STOP))
      return end_run (self, op.code);
    if (!follow (self, op))
      return FALSE;
    builder->cursor = op.end;
  }
  return TRUE;
}
