/* Writing containers and objects. Each is given the number of its node, so that links can use it;
 * saving numbers them anew. */

#include "inspect/formats/pickle/pickle-private.h"

typedef struct {
  SvlText label;
  guint code; /* NEWOBJ, REDUCE or OBJ. */
} Class;

/* Its label is empty if @type names none. */
static Class
read_class (const char *type)
{
  Class class = { svl_text (type && strpbrk (type, ".:") ? type : ""), SVL_OP_NEWOBJ };

  if (g_str_has_suffix (class.label.data, SVL_PICKLE_CALL_SUFFIX))
    return (Class){ { type, strlen (type) - strlen (SVL_PICKLE_CALL_SUFFIX) }, SVL_OP_REDUCE };
  if (g_str_has_suffix (class.label.data, SVL_PICKLE_OLD_STYLE_SUFFIX))
    return (Class){ { type, strlen (type) - strlen (SVL_PICKLE_OLD_STYLE_SUFFIX) }, SVL_OP_OBJ };
  return class;
}

static void
append_op (SvlPackedWriter *writer, guint code)
{
  g_string_append_c (writer->out, (char) code);
}

static void
put (SvlPackedWriter *writer, const SvlPackedValue *value)
{
  if (writer->is_in_key)
    return;

  append_op (writer, SVL_OP_LONG_BINPUT);
  svl_append_uint (writer->out, 4, SVL_LITTLE_ENDIAN, value->node);
  writer->numbers[value->node] = value->node;
}

static SvlPicklePart
find_part (SvlText name)
{
  SvlPicklePart part = SVL_N_PARTS - 1;

  while (part > SVL_PART_VALUE && !svl_text_is (name, svl_pickle_part_names[part]))
    part--;
  return part;
}

static SvlPicklePart
get_part (const SvlPackedValue *value)
{
  return value->holder && value->holder->code == SVL_PICKLE_PARTS && value->name.data
           ? find_part (value->name)
           : SVL_PART_VALUE;
}

/* A bit for each part that @value has, or 0 unless it has only parts, in their order. */
static guint
list_parts (const SvlPackedWriter *writer, const SvlPackedValue *value)
{
  guint parts = 0;

  SVL_FOREACH_CHILD (child, writer->typed, value->node) {
    SvlPicklePart part = find_part (svl_node_get_name (writer->typed, child));

    if (part == SVL_PART_VALUE || parts >> part)
      return 0;
    parts |= 1U << part;
  }
  return parts;
}

/* A set that an old protocol writes as a call takes its items as an argument. */
static gboolean
is_called_set (Class class)
{
  return svl_pickle_get_content_part (class.label) == SVL_PART_ITEMS &&
         memcmp (class.label.data + class.label.length - strlen ("set"), "set", strlen ("set")) ==
           0;
}

/* Its class and its arguments have been written. */
static void
call (SvlPackedWriter *writer, const SvlPackedValue *object, gboolean has_keywords)
{
  append_op (writer, has_keywords ? SVL_OP_NEWOBJ_EX : read_class (object->type).code);
  put (writer, object);
}

static gboolean
open_object (SvlPackedWriter *writer, SvlPackedValue *value, Class class)
{
  SvlPicklePart content = svl_pickle_get_content_part (class.label);
  guint parts = list_parts (writer, value);

  if (class.code == SVL_OP_OBJ)
    append_op (writer, SVL_OP_MARK);
  if (!svl_pickle_write_class (writer, SVL_OP_GLOBAL, class.label))
    return FALSE;

  value->code = SVL_PICKLE_PARTS;
  if (parts & 1U << SVL_PART_ARGUMENTS)
    return class.code != SVL_OP_OBJ || svl_packed_fail_type (writer, value);
  if (is_called_set (class)) {
    value->code = SVL_OP_REDUCE;
    g_string_append (writer->out, "(](");
    return value->kind == SVL_NODE_ARRAY || svl_packed_fail_type (writer, value);
  }

  if (class.code != SVL_OP_OBJ)
    append_op (writer, SVL_OP_EMPTY_TUPLE);
  call (writer, value, FALSE);
  if (parts)
    return !(parts & 1U << SVL_PART_KEYWORDS) || svl_packed_fail_type (writer, value);

  if (value->kind == SVL_NODE_ARRAY)
    value->code = SVL_OP_EMPTY_LIST;
  else
    value->code = content == SVL_PART_ENTRIES ? SVL_OP_EMPTY_DICT : SVL_PICKLE_FIELDS;
  if (value->count > 0)
    g_string_append (writer->out, value->code == SVL_PICKLE_FIELDS ? "}(" : "(");
  return TRUE;
}

static guint
choose_container (const SvlPackedWriter *writer, const SvlPackedValue *value)
{
  if (value->kind == SVL_NODE_OBJECT)
    return SVL_OP_EMPTY_DICT;
  if (svl_packed_is_type (value, "set"))
    return SVL_OP_EMPTY_SET;
  if (svl_packed_is_type (value, "frozenset"))
    return SVL_OP_FROZENSET;
  return svl_packed_is_type (value, "tuple") || writer->is_in_key ||
             get_part (value) == SVL_PART_ARGUMENTS
           ? SVL_OP_TUPLE
           : SVL_OP_EMPTY_LIST;
}

/* Writes what makes a part a part of its object. */
static void
end_part (SvlPackedWriter *writer, const SvlPackedValue *value)
{
  SvlPicklePart part = get_part (value);

  if (part == SVL_PART_STATE)
    append_op (writer, SVL_OP_BUILD);
  else if (part == SVL_PART_KEYWORDS ||
           (part == SVL_PART_ARGUMENTS &&
            !(list_parts (writer, value->holder) & 1U << SVL_PART_KEYWORDS)))
    call (writer, value->holder, part == SVL_PART_KEYWORDS);
}

gboolean
svl_pickle_write_value (SvlPackedWriter *writer, SvlPackedValue *value)
{
  SvlPicklePart part = get_part (value);
  gboolean is_batch = part == SVL_PART_ITEMS || part == SVL_PART_ENTRIES;
  Class class = read_class (value->type);

  if (svl_packed_is_type (value, "steps") ||
      (is_batch && value->kind != (part == SVL_PART_ITEMS ? SVL_NODE_ARRAY : SVL_NODE_OBJECT)))
    return svl_packed_fail_type (writer, value);

  if (!svl_packed_is_container (value)) {
    if (!svl_pickle_write_leaf (writer, value))
      return FALSE;
    end_part (writer, value);
    return TRUE;
  }
  if (class.label.length > 0 && !is_batch)
    return open_object (writer, value, class);

  value->code = choose_container (writer, value);
  if (!is_batch && !svl_pickle_is_closed (value->code)) {
    append_op (writer, value->code);
    put (writer, value);
  }
  if (value->count > 0 || svl_pickle_is_closed (value->code))
    append_op (writer, SVL_OP_MARK);
  return TRUE;
}

gboolean
svl_pickle_write_end (SvlPackedWriter *writer, SvlPackedValue *container)
{
  if (svl_pickle_is_closed (container->code)) {
    append_op (writer, container->code);
    put (writer, container);
  } else if (container->code == SVL_OP_REDUCE) {
    g_string_append (writer->out, "et");
    call (writer, container, FALSE);
  } else if (container->count > 0 && container->code != SVL_PICKLE_PARTS) {
    append_op (writer, svl_pickle_get_batch_end (container->code));
    if (container->code == SVL_PICKLE_FIELDS)
      append_op (writer, SVL_OP_BUILD);
  }
  end_part (writer, container);
  return TRUE;
}

gboolean
svl_pickle_write_key (SvlPackedWriter *writer, SvlPackedValue *member, SvlPackedKey key)
{
  return member->holder->code == SVL_PICKLE_PARTS ||
         svl_packed_write_key (writer, member->name, key);
}
