#include <glib/gi18n-lib.h>

#include "inspect/formats/pickle/pickle-machine.h"

gboolean
svl_pickle_fail (SvlPickleParser *self, const char *cause)
{
  if (!self->damage) {
    self->damage = self->parent.builder->cursor;
    self->cause = cause;
  }
  return FALSE;
}

gboolean
svl_pickle_fail_stack (SvlPickleParser *self)
{
  return svl_pickle_fail (self, _ ("A step does not suit the values before it."));
}

gboolean
svl_pickle_pop_mark (SvlPickleParser *self, SvlStackMark *from)
{
  if (self->marks.length == 0)
    return svl_pickle_fail_stack (self);

  self->marks.length -= sizeof *from;
  memcpy (from, self->marks.data + self->marks.length, sizeof *from);
  return TRUE;
}

gboolean
svl_pickle_count_back (SvlPickleParser *self, guint32 count, SvlStackMark *from)
{
  if (svl_pickle_get_height (self) - svl_pickle_get_floor (self) < count)
    return svl_pickle_fail_stack (self);

  from->height = svl_pickle_get_height (self) - count;
  from->offset = svl_pickle_get_cell (self, svl_pickle_get_stack (self)[from->height])->start;
  return TRUE;
}

guint32
svl_pickle_chain (SvlPickleParser *self, guint32 height)
{
  guint32 first = SVL_NO_CELL;

  for (guint32 i = svl_pickle_get_height (self); i > height; i--) {
    svl_pickle_get_cell (self, svl_pickle_get_stack (self)[i - 1])->next = first;
    first = svl_pickle_get_stack (self)[i - 1];
  }
  self->stack.length = height * sizeof first;
  return first;
}

/* Moves the cells from @height on to the end of @box. */
static void
adopt (SvlPickleParser *self, SvlBox *box, guint32 height)
{
  guint32 last;

  if (height == svl_pickle_get_height (self))
    return;

  last = svl_pickle_get_stack (self)[svl_pickle_get_height (self) - 1];
  *(box->last ? &svl_pickle_get_cell (self, box->last)->next : &box->first) =
    svl_pickle_chain (self, height);
  box->last = last;
}

gboolean
svl_pickle_collect (SvlPickleParser *self, guint32 tag, SvlStackMark from, guint32 end)
{
  guint32 index = (guint32) (self->boxes.length / sizeof (SvlBox));
  guint code = svl_packed_get_code (tag);
  gboolean is_closed = svl_pickle_is_closed (code);
  SvlBox *box;

  if (code == SVL_OP_DICT && (svl_pickle_get_height (self) - from.height) % 2)
    return svl_pickle_fail_stack (self);
  if (!(box = svl_packed_extend (&self->parent, &self->boxes, sizeof *box)))
    return FALSE;

  *box = (SvlBox){ tag, .open = is_closed ? from.offset : end, .close = end, .span = SVL_NO_NODE };
  adopt (self, box, from.height);
  return svl_pickle_push (self, from.offset, end, SVL_CELL_BOX, index);
}

/* Makes the cell on top of the stack one that can have parts. */
static gboolean
make_object (SvlPickleParser *self)
{
  guint32 top = svl_pickle_peek (self);
  guint code = svl_pickle_get_box_code (self, top);
  SvlStackMark from;

  return code == SVL_PICKLE_PARTS || code == SVL_PICKLE_STEPS ||
         (svl_pickle_count_back (self, 1, &from) &&
          svl_pickle_collect (self, SVL_PICKLE_STEPS | SVL_PACKED_FIXED, from,
                              svl_pickle_get_cell (self, top)->end));
}

/* Gives @part, which is on no stack, to the cell on top of the stack. */
static gboolean
add_part (SvlPickleParser *self, guint32 part, SvlPicklePart role, guint32 end)
{
  SvlBox *box;

  if (!make_object (self))
    return FALSE;

  box = svl_pickle_get_box (self, svl_pickle_peek (self));
  *(box->last ? &svl_pickle_get_cell (self, box->last)->next : &box->first) = part;
  box->last = part;
  svl_pickle_get_cell (self, part)->part = role & 7;
  svl_pickle_get_cell (self, part)->next = SVL_NO_CELL;
  svl_pickle_get_cell (self, svl_pickle_peek (self))->end = end;
  return TRUE;
}

/* The cell that takes items for @holder as a container with @code would, or SVL_NO_CELL. */
static guint32
find_taker (const SvlPickleParser *self, guint32 holder, guint code)
{
  const SvlBox *box = svl_pickle_get_box (self, holder);

  if (svl_pickle_get_box_code (self, holder) == code)
    return holder;
  return box && box->last && svl_pickle_get_box_code (self, box->last) == code &&
             svl_pickle_get_box (self, box->last)->is_part
           ? box->last
           : SVL_NO_CELL;
}

gboolean
svl_pickle_add_items (SvlPickleParser *self, guint code, SvlStackMark from, guint32 end)
{
  guint32 holder, taker;
  SvlBox *box;

  if (from.height <= svl_pickle_get_floor (self) ||
      (code == SVL_OP_EMPTY_DICT && (svl_pickle_get_height (self) - from.height) % 2))
    return svl_pickle_fail_stack (self);

  holder = svl_pickle_get_stack (self)[from.height - 1];
  if ((taker = find_taker (self, holder, code))) {
    adopt (self, box = svl_pickle_get_box (self, taker), from.height);
    box->close = svl_pickle_get_cell (self, taker)->end = end;
    svl_pickle_get_cell (self, holder)->end = end;
    return TRUE;
  }

  if (!svl_pickle_collect (self, code, from, end))
    return FALSE;

  taker = svl_pickle_chain (self, from.height);
  box = svl_pickle_get_box (self, taker);
  box->open = from.offset;
  box->is_part = TRUE;
  return add_part (self, taker, code == SVL_OP_EMPTY_DICT ? SVL_PART_ENTRIES : SVL_PART_ITEMS, end);
}

gboolean
svl_pickle_build (SvlPickleParser *self, guint32 end)
{
  SvlStackMark from;

  return svl_pickle_count_back (self, 2, &from) &&
         add_part (self, svl_pickle_chain (self, from.height + 1), SVL_PART_STATE, end);
}

/* A name with dots of its own, as of a class within a class, follows a colon. */
gboolean
svl_pickle_push_class (SvlPickleParser *self,
                       SvlText module,
                       SvlText name,
                       guint32 start,
                       guint32 end)
{
  g_autofree char *label = g_strdup_printf ("%.*s%c%.*s", (int) module.length, module.data,
                                            memchr (name.data, '.', name.length) ? ':' : '.',
                                            (int) name.length, name.data);
  guint32 tag = SVL_OP_GLOBAL;

  if (!svl_packed_name_type (&self->parent, svl_text (label), &tag) ||
      !svl_pickle_collect (self, tag, (SvlStackMark){ svl_pickle_get_height (self), start }, end))
    return FALSE;

  svl_pickle_get_box (self, svl_pickle_peek (self))->content =
    svl_pickle_get_content_part (svl_text (label));
  return TRUE;
}

/* NULL unless the cell names a class, or uses one that does. */
static const SvlBox *
get_class (const SvlPickleParser *self, guint32 id)
{
  const SvlPickleCell *cell = svl_pickle_get_cell (self, id);
  const SvlShared *used = cell->sort == SVL_CELL_USE ? svl_sharing_get (self->sharing, cell->index)
                                                     : NULL;

  id = used && !used->is_outside ? used->span : id;
  return svl_pickle_get_box_code (self, id) == SVL_OP_GLOBAL ? svl_pickle_get_box (self, id) : NULL;
}

static gboolean
is_called (const SvlPickleParser *self, const SvlBox *class, const char *name)
{
  return svl_text_is (svl_packed_get_type_name (self->parent.builder->tree, class->tag), name);
}

/* What a call makes. */
typedef struct {
  const SvlBox *class;
  const char *suffix;
  guint32 part; /* The cell of its first part, if it has one. */
  SvlPicklePart role;
} Call;

/* Old protocols have no opcodes for sets and new objects, and call these instead. */
static void
see_through (const SvlPickleParser *self, Call *call)
{
  guint32 cells[4] = { svl_pickle_get_box (self, call->part)->first }, content;
  guint code;

  for (guint i = 1; i < G_N_ELEMENTS (cells); i++)
    cells[i] = svl_pickle_get_cell (self, cells[i - 1])->next;

  if (call->class->content == SVL_PART_ITEMS && !cells[1] &&
      svl_pickle_get_box_code (self, cells[0]) == SVL_OP_EMPTY_LIST) {
    *call = (Call){ call->class, call->suffix, cells[0], SVL_PART_ITEMS };
    return;
  }

  content = cells[2];
  if (!content || cells[3] || !get_class (self, cells[0]) ||
      !(is_called (self, call->class, "copy_reg._reconstructor") ||
        is_called (self, call->class, "copyreg._reconstructor")))
    return;

  code = svl_pickle_get_box_code (self, content);
  if (self->parent.builder->text[svl_pickle_get_cell (self, content)->start] == SVL_OP_NONE &&
      !code)
    *call = (Call){ get_class (self, cells[0]), "" };
  else if (code == SVL_OP_EMPTY_LIST || code == SVL_OP_EMPTY_DICT)
    *call = (Call){ get_class (self, cells[0]), "", content,
                    code == SVL_OP_EMPTY_LIST ? SVL_PART_ITEMS : SVL_PART_ENTRIES };
}

/* Most objects are made from a class that is only used, and no arguments. Those two cells, which
 * were made last, are then no longer needed. */
static void
reclaim_call (SvlPickleParser *self, const guint32 *cells)
{
  if (cells[0] + 2 == self->cells.length / sizeof (SvlPickleCell) && cells[1] == cells[0] + 1 &&
      svl_pickle_get_cell (self, cells[0])->sort == SVL_CELL_USE &&
      !svl_pickle_get_box (self, cells[1])->shared) {
    self->cells.length -= 2 * sizeof (SvlPickleCell);
    self->boxes.length -= sizeof (SvlBox);
  }
}

gboolean
svl_pickle_call (SvlPickleParser *self, const char *suffix, SvlStackMark from, guint32 end)
{
  const guint32 *cells = svl_pickle_get_stack (self) + from.height;
  guint32 keywords = svl_pickle_get_height (self) - from.height > 2 ? cells[2] : SVL_NO_CELL, tag;
  Call call = { get_class (self, cells[0]), suffix, cells[1], SVL_PART_ARGUMENTS };
  guint8 content;

  if (!call.class)
    return svl_pickle_collect (self, SVL_PICKLE_STEPS | SVL_PACKED_FIXED, from, end);

  if (!keywords && svl_pickle_get_box_code (self, call.part) == SVL_OP_TUPLE) {
    if (!svl_pickle_get_box (self, call.part)->first)
      call.part = SVL_NO_CELL;
    else if (g_str_equal (suffix, SVL_PICKLE_CALL_SUFFIX))
      see_through (self, &call);
  }

  /* The class says how many arguments there are. */
  if (call.role == SVL_PART_ARGUMENTS && svl_pickle_get_box_code (self, call.part) == SVL_OP_TUPLE)
    svl_pickle_get_box (self, call.part)->tag |= SVL_PACKED_FIXED;

  content = call.class->content;
  tag = (call.class->tag & SVL_PACKED_NAME_MASK) | SVL_PICKLE_PARTS | SVL_PACKED_FIXED;
  if (*call.suffix) {
    GString *type = g_string_assign (
      self->parent.scratch, svl_packed_get_type_name (self->parent.builder->tree, tag).data);

    if (!svl_packed_name_type (&self->parent,
                               svl_text_of_string (g_string_append (type, call.suffix)), &tag))
      return FALSE;
  }

  if (!call.part)
    reclaim_call (self, cells);
  self->stack.length = from.height * sizeof *cells;
  if (!svl_pickle_collect (self, tag, from, end))
    return FALSE;

  svl_pickle_get_box (self, svl_pickle_peek (self))->content = content;
  return (!call.part || add_part (self, call.part, call.role, end)) &&
         (!keywords || add_part (self, keywords, SVL_PART_KEYWORDS, end));
}
