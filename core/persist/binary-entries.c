#include <glib/gi18n-lib.h>

#include "formats/binary/value.h"
#include "persist/binary-input.h"
#include "persist/numbers.h"

/* What the state of an entry holds. */
enum {
  SHAPE,
  START,
  END,
  NEXT_AT,
  NEXT_PLACE, /* The fields that next() has begun, and the values that are left of the last. */
  FIND_PLACE, /* The fields that find() has passed, and their bytes. */
};

static const SvlBackend xml_backend, json_backend;

G_GNUC_NO_INLINE static gboolean
fail (const SvlBinaryTree *tree)
{
  *tree->fault = _("Its checksums match, but it holds a record that is not valid");
  return FALSE;
}

static inline SvlCursor
get_start (const SvlEntry *record)
{
  return svl_cursor_start (
    record->state[SHAPE].pointer,
    svl_text_between (record->state[START].pointer, record->state[END].pointer));
}

/* Moves @cursor to the start of @field, which does not lie before it. */
static gboolean
skip_to (const SvlBinaryTree *tree, SvlCursor *cursor, const SvlWireField *field)
{
  SvlWireValue value;

  while (cursor->left > 0 || cursor->next < field) {
    if (!svl_cursor_take (cursor, &tree->dictionary, &value))
      return fail (tree);
  }
  return TRUE;
}

/* As in text, an element that has attributes has no value if that is blank. */
G_GNUC_NO_INLINE static void
find_own_value (const SvlBinaryTree *tree, SvlEntry *element)
{
  SvlCursor cursor = get_start (element);
  SvlWireValue value = { 0 };

  if (!skip_to (tree, &cursor, cursor.shape->end - 1))
    return;

  if (!svl_cursor_take (&cursor, &tree->dictionary, &value))
    fail (tree);
  else if (value.type != SVL_WIRE_STRING || svl_text_strip (value.text).length > 0)
    svl_wire_value_to_scalar (&value, SVL_SCALAR_TEXT, &element->value);
}

G_ALWAYS_INLINE static inline void
open_container (SvlBinaryTree *tree, const SvlWireValue *value, SvlEntry *entry)
{
  entry->value.kind = SVL_SCALAR_NONE;
  entry->owner = tree;
  entry->state[START].pointer = entry->state[NEXT_AT].pointer = value->text.data;
  entry->state[END].pointer = value->text.data + value->text.length;
  entry->state[NEXT_PLACE].halves[0] = entry->state[NEXT_PLACE].halves[1] = 0;
  entry->state[FIND_PLACE].halves[0] = entry->state[FIND_PLACE].halves[1] = 0;
}

G_ALWAYS_INLINE static inline SvlNodeKind
get_leaf_kind (const SvlWireField *field, SvlWireType type, gboolean is_json)
{
  static const guint8 of_role[] = {
    [SVL_ROLE_CHILD] = SVL_NODE_ELEMENT,
    [SVL_ROLE_ATTRIBUTE] = SVL_NODE_ATTRIBUTE,
    [SVL_ROLE_TEXT] = SVL_NODE_TEXT,
  };
  static const guint8 of_type[] = {
    [SVL_WIRE_NULL] = SVL_NODE_NULL,      [SVL_WIRE_BOOLEAN] = SVL_NODE_BOOLEAN,
    [SVL_WIRE_INTEGER] = SVL_NODE_NUMBER, [SVL_WIRE_NATURAL] = SVL_NODE_NUMBER,
    [SVL_WIRE_DECIMAL] = SVL_NODE_NUMBER, [SVL_WIRE_DOUBLE] = SVL_NODE_NUMBER,
    [SVL_WIRE_STRING] = SVL_NODE_STRING,  [SVL_WIRE_NUMERAL] = SVL_NODE_NUMBER,
  };

  return is_json ? of_type[type] : of_role[field->role];
}

/* Makes @child the next value of @cursor. */
G_ALWAYS_INLINE static inline gboolean
take_child (SvlBinaryTree *tree, SvlCursor *cursor, SvlEntry *child, gboolean is_json)
{
  SvlWireValue value = { 0 };

  if (G_UNLIKELY (!svl_cursor_take (cursor, &tree->dictionary, &value)))
    return fail (tree);

  child->name = svl_cursor_get_field (cursor)->name;
  if (value.type < SVL_WIRE_NUMBERS) {
    child->backend = NULL;
    child->kind = get_leaf_kind (svl_cursor_get_field (cursor), value.type, is_json);
    svl_wire_value_to_scalar (&value, is_json ? SVL_SCALAR_STRING : SVL_SCALAR_TEXT, &child->value);
    if (G_UNLIKELY (child->kind == SVL_NODE_TEXT && value.type == SVL_WIRE_STRING))
      child->value.text = svl_text_strip (value.text);
  } else if (value.type == SVL_WIRE_NUMBERS) {
    child->kind = SVL_NODE_ARRAY;
    child->value.kind = SVL_SCALAR_NONE;
    svl_entry_set_numbers (child, (SvlType) value.word, value.text);
  } else {
    open_container (tree, &value, child);
    child->backend = is_json ? &json_backend : &xml_backend;
    child->kind = !is_json                ? SVL_NODE_ELEMENT
                  : value.shape->is_array ? SVL_NODE_ARRAY
                                          : SVL_NODE_OBJECT;
    child->state[SHAPE].pointer = value.shape;
    if (G_UNLIKELY (value.shape->has_value))
      find_own_value (tree, child);
  }
  return TRUE;
}

G_ALWAYS_INLINE static inline gboolean
next_child (SvlEntry *parent, SvlEntry *child, gboolean is_json)
{
  const SvlShape *shape = parent->state[SHAPE].pointer;
  guint32 *place = parent->state[NEXT_PLACE].halves;
  SvlCursor cursor = { parent->state[NEXT_AT].pointer, parent->state[END].pointer, shape,
                       shape->first + place[0], place[1] };

  if ((cursor.left == 0 && cursor.next == shape->end - shape->has_value) ||
      !take_child (parent->owner, &cursor, child, is_json))
    return FALSE;

  parent->state[NEXT_AT].pointer = cursor.at;
  place[0] = (guint32) (cursor.next - shape->first);
  place[1] = (guint32) cursor.left;
  return TRUE;
}

static inline gboolean
is_called (const SvlWireField *field, const char *key)
{
  for (gsize i = 0; i < field->name.length; i++) {
    if (key[i] != field->name.data[i] || key[i] == '\0')
      return FALSE;
  }
  return key[field->name.length] == '\0';
}

/* Moves @cursor to a field called @key: the next such, or else the first. Only the shape is read to
 * learn that there is none. */
G_GNUC_NO_INLINE static gboolean
seek_field (const SvlEntry *parent, const char *key, SvlCursor *cursor)
{
  const SvlWireField *end = cursor->shape->end - cursor->shape->has_value;
  const SvlWireField *from = cursor->next;

  for (const SvlWireField *field = from; field < end; field++) {
    if (is_called (field, key))
      return skip_to (parent->owner, cursor, field);
  }

  *cursor = get_start (parent);
  for (const SvlWireField *field = cursor->next; field < from; field++) {
    if (is_called (field, key))
      return skip_to (parent->owner, cursor, field);
  }
  return FALSE;
}

G_ALWAYS_INLINE static inline gboolean
find_child (SvlEntry *parent, const char *key, SvlEntry *child, gboolean is_json)
{
  guint32 *place = parent->state[FIND_PLACE].halves;
  SvlCursor cursor = get_start (parent);

  cursor.next += place[0];
  cursor.at += place[1];
  if (cursor.next == cursor.shape->end - cursor.shape->has_value || !is_called (cursor.next, key)) {
    SvlCursor sought = cursor;

    if (!seek_field (parent, key, &sought))
      return FALSE;
    cursor = sought;
  }

  if (!take_child (parent->owner, &cursor, child, is_json))
    return FALSE;

  /* It only ever stands between fields. */
  if (cursor.left == 0) {
    place[0] = (guint32) (cursor.next - cursor.shape->first);
    place[1] = (guint32) (cursor.at - (const char *) parent->state[START].pointer);
  }
  return TRUE;
}

static gboolean
next_xml (SvlEntry *parent, SvlEntry *child)
{
  return next_child (parent, child, FALSE);
}

static gboolean
next_json (SvlEntry *parent, SvlEntry *child)
{
  return next_child (parent, child, TRUE);
}

static gboolean
find_xml (SvlEntry *parent, const char *key, SvlEntry *child)
{
  return find_child (parent, key, child, FALSE);
}

static gboolean
find_json (SvlEntry *parent, const char *key, SvlEntry *child)
{
  return find_child (parent, key, child, TRUE);
}

static guint64
get_size (const SvlEntry *entry)
{
  return svl_text_between (entry->state[START].pointer, entry->state[END].pointer).length;
}

static const SvlBackend xml_backend = { next_xml, find_xml, get_size };
static const SvlBackend json_backend = { next_json, find_json, get_size };

void
svl_binary_tree_init (SvlBinaryTree *tree,
                      const SvlBinary *binary,
                      const char **fault,
                      SvlEntry *root)
{
  SvlWireValue body = { SVL_WIRE_RECORD, .text = svl_binary_get_body (binary) };
  SvlEntry top = { svl_binary_get_syntax (binary) == SVL_SYNTAX_JSON ? &json_backend
                                                                     : &xml_backend };

  *tree = (SvlBinaryTree){ *svl_binary_get_dictionary (binary), fault };
  open_container (tree, &body, &top);
  top.state[SHAPE].pointer = tree->dictionary.top;
  *root = (SvlEntry){ .name = svl_text ("") };
  svl_entry_next (&top, root);
}
