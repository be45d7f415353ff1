/* Naming pickle's types, and saving edits. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/packed/renumber.h"
#include "inspect/formats/pickle/pickle-machine.h"

#define FRAME_LENGTH_WIDTH 8

const char *const svl_pickle_part_names[SVL_N_PARTS] = { "#value", "#args",    "#kwargs",
                                                         "#items", "#entries", "#state" };

SvlPicklePart
svl_pickle_get_content_part (SvlText class_name)
{
  static const struct {
    const char *name;
    SvlPicklePart part;
  } classes[] = {
    { "__builtin__.set", SVL_PART_ITEMS },
    { "__builtin__.frozenset", SVL_PART_ITEMS },
    { "builtins.set", SVL_PART_ITEMS },
    { "builtins.frozenset", SVL_PART_ITEMS },
    { "collections.deque", SVL_PART_ITEMS },
    { "collections.OrderedDict", SVL_PART_ENTRIES },
    { "renpy.python.RevertableList", SVL_PART_ITEMS },
    { "renpy.python.RevertableDict", SVL_PART_ENTRIES },
    { "renpy.revertable.RevertableList", SVL_PART_ITEMS },
    { "renpy.revertable.RevertableDict", SVL_PART_ENTRIES },
  };

  for (guint i = 0; i < G_N_ELEMENTS (classes); i++)
    if (svl_text_is (class_name, classes[i].name))
      return classes[i].part;
  return SVL_PART_VALUE;
}

static const char *
describe_code (guint32 tag)
{
  static const char *const names[256] = {
    [SVL_OP_EMPTY_LIST] = "list",   [SVL_OP_LIST] = "list",
    [SVL_OP_EMPTY_DICT] = "map",    [SVL_OP_DICT] = "map",
    [SVL_OP_EMPTY_SET] = "set",     [SVL_OP_FROZENSET] = "frozenset",
    [SVL_OP_TUPLE] = "tuple",       [SVL_PICKLE_STEPS] = "steps",
    [SVL_PICKLE_OPAQUE] = "opaque", [SVL_PICKLE_BOOLEAN_LINE] = "bool",
  };
  guint code = svl_packed_get_code (tag);
  const char *name = names[code] ? names[code] : svl_pickle_opcodes[code].type;

  if (tag & SVL_TAG_BYTES && g_str_has_prefix (name, "str"))
    return g_str_equal (name, "str") ? "str<bytes>" : "string<bytes>";
  return name;
}

/* The name in the tag of a class is its value. */
static const char *
describe_type (const SvlTree *tree, guint32 tag)
{
  return svl_packed_get_code (tag) == SVL_OP_GLOBAL ? "class"
                                                    : svl_packed_describe_type (tree, tag);
}

static const SvlPackedShape *
find_shape (SvlPlace body)
{
  const SvlBuffer *all = &((const SvlSharing *) body.tree->data)->shapes;
  const SvlPackedShape *shapes = (const SvlPackedShape *) (const void *) all->data;
  guint32 index = (guint32) (body.span - svl_tree_get_spans (body.tree));
  gsize low = 0, high = all->length / sizeof *shapes;

  while (low < high) {
    gsize middle = low + (high - low) / 2;

    if (svl_tree_get_node (body.tree, shapes[middle].span) < index)
      low = middle + 1;
    else
      high = middle;
  }
  return &shapes[low];
}

static void
add_op (SvlPieces *pieces, guint code)
{
  svl_pieces_add_copy (pieces, (SvlText){ &(char){ (char) code }, 1 });
}

/* Protocol 0 has no opcode that adds many at once. */
static void
add_one_by_one (const SvlDocument *document, const SvlPatch *patch, guint code, SvlPieces *pieces)
{
  SVL_FOREACH_LINK (child, document, patch) {
    if (!svl_node_is_removed (document, child)) {
      svl_pieces_add_node (pieces, document, child);
      add_op (pieces, code);
    }
  }
}

static void
lay_out_anew (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  const SvlPackedShape *shape = find_shape (patch->body);
  guint code = svl_packed_get_code (patch->tag), end = svl_pickle_get_batch_end (code);
  gboolean is_closed = svl_pickle_is_closed (code);

  svl_pieces_add_text (
    pieces, svl_place_get_text (patch->body, patch->body.span->content, shape->head_end));
  if (code == SVL_PICKLE_NO_FIELDS)
    add_op (pieces, SVL_OP_EMPTY_DICT);

  if (!is_closed && end != SVL_OP_ADDITEMS &&
      svl_pickle_get_habits (patch->body.tree) & SVL_PICKLE_IS_TEXT) {
    add_one_by_one (document, patch, end == SVL_OP_APPENDS ? SVL_OP_APPEND : SVL_OP_SETITEM,
                    pieces);
  } else {
    add_op (pieces, SVL_OP_MARK);
    svl_pieces_add_children (pieces, document, patch);
    add_op (pieces, is_closed ? code : end);
  }

  if (code == SVL_PICKLE_NO_FIELDS || code == SVL_PICKLE_UNBUILT)
    add_op (pieces, SVL_OP_BUILD);
  svl_pieces_add_text (pieces,
                       svl_place_get_text (patch->body, shape->tail_start, shape->tail_end));
}

/* Whether @node is a plain list or dict, and one of the parts of an object. */
static gboolean
is_plain_part (const SvlDocument *document, SvlNode node)
{
  SvlNode object = node != SVL_NO_NODE ? svl_node_get_own_parent (document, node) : node;
  guint32 tag = object != SVL_NO_NODE ? svl_node_get_tag (document, node) : 0;

  return (tag == SVL_OP_EMPTY_DICT || tag == SVL_OP_EMPTY_LIST) &&
         svl_packed_get_code (svl_node_get_tag (document, object)) == SVL_PICKLE_PARTS;
}

static gboolean
links_to_part (const SvlDocument *document, SvlNode node)
{
  SVL_FOREACH_NODE (each, document, node) {
    SvlNode target = svl_node_get_link_target (document, each);

    if (is_plain_part (document, target) && !svl_node_is_within (document, target, node))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_last_attribute_of_collection (const SvlDocument *document, SvlNode node)
{
  SvlNode state = svl_node_get_own_parent (document, node), object;

  if (!is_plain_part (document, state) ||
      !svl_text_is (svl_node_get_name (document, state), svl_pickle_part_names[SVL_PART_STATE]))
    return FALSE;

  object = svl_node_get_parent (document, state);
  return svl_node_get_n_children (document, state) == 1 &&
         svl_pickle_get_content_part (svl_text (svl_node_get_type_name (document, object))) !=
           SVL_PART_VALUE;
}

/* Whether @node is all that one step of making an object adds to it. */
static gboolean
is_last_of_contents (const SvlDocument *document, SvlNode node)
{
  SvlNode part = svl_node_get_own_parent (document, node);
  SvlNode object = part != SVL_NO_NODE ? svl_node_get_own_parent (document, part) : part;
  SvlText name;

  if (object == SVL_NO_NODE || svl_node_get_first_child (document, part) != node ||
      svl_node_get_next_sibling (document, node) != SVL_NO_NODE)
    return FALSE;
  if (g_strcmp0 (svl_node_get_type_name (document, object), "steps") == 0)
    return svl_node_get_position (document, part) > 0;

  name = svl_node_get_name (document, part);
  return is_plain_part (document, part) &&
         (svl_text_is (name, svl_pickle_part_names[SVL_PART_ITEMS]) ||
          svl_text_is (name, svl_pickle_part_names[SVL_PART_ENTRIES]));
}

/* An edit must not change which parts an object is shown as. */
static gboolean
check_operation (const SvlDocument *document, SvlNode node, SvlOperation operation, GError **error)
{
  gboolean is_removal = operation == SVL_OPERATION_REMOVE;

  if (!svl_packed_check_operation (document, node, operation, error))
    return FALSE;
  if ((is_removal || operation == SVL_OPERATION_REPLACE) && links_to_part (document, node))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("It links to a part of another object, such as its “#state”. Without the "
                        "link, that object would read back with other paths"));
  if (is_removal && is_last_attribute_of_collection (document, node))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("Without its last attribute, the collection would read back with other "
                        "paths. Replace the source of the collection instead"));
  if (is_removal && is_last_of_contents (document, node))
    return svl_fail (
      error, SVL_ERROR_REFUSED,
      _ ("Pickle stores no empty list of what is added to an object. Replace the source "
         "of the object instead"));
  return TRUE;
}

static void
spell_mark (const SvlSharing *whole,
            SvlMarkKind kind,
            gboolean is_symbol,
            guint32 number,
            GString *out)
{
  gboolean is_use = kind == SVL_MARK_USE;

  if (!is_use && whole->habits & SVL_PICKLE_MEMOIZES) {
    g_string_append_c (out, (char) SVL_OP_MEMOIZE);
  } else if (whole->habits & SVL_PICKLE_IS_TEXT) {
    g_string_append_printf (out, "%c%u\n", is_use ? SVL_OP_GET : SVL_OP_PUT, number);
  } else if (number <= G_MAXUINT8) {
    g_string_append_c (g_string_append_c (out, is_use ? SVL_OP_BINGET : SVL_OP_BINPUT),
                       (char) number);
  } else {
    g_string_append_c (out, is_use ? SVL_OP_LONG_BINGET : SVL_OP_LONG_BINPUT);
    svl_append_uint (out, 4, SVL_LITTLE_ENDIAN, number);
  }
}

/* A frame runs to the next, to where one ended, or to the end of its document. */
static void
measure_frames (const GArray *marks, gsize end, GString *content)
{
  for (guint i = marks->len; i > 0; i--) {
    const SvlMark *mark = &g_array_index (marks, SvlMark, i - 1);

    if (mark->kind == SVL_MARK_FRAME && mark->length > 0)
      svl_put_uint (content->str + mark->offset + 1, FRAME_LENGTH_WIDTH, SVL_LITTLE_ENDIAN,
                    end - mark->offset - mark->length);
    end = mark->offset;
  }
}

static gboolean
finish (const SvlDocument *document, SvlNode root, GString *content, GError **error)
{
  const SvlDamage *damage = svl_node_get_whole_tree (document, root)->damage;
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (SvlMark));

  if (!damage && !svl_node_get_patch (document, root))
    return TRUE;
  if (!svl_renumber (document, root, spell_mark, content, marks, error))
    return FALSE;

  /* A repair ends with the last value, unless that is in a list of whole documents. */
  if (damage &&
      (damage->node != SVL_NO_NODE || !svl_packed_is_documents (svl_node_get_tag (document, root))))
    g_string_append_c (content, SVL_OP_STOP);
  measure_frames (marks, svl_text_strip_nuls (svl_text_of_string (content)).length, content);
  return TRUE;
}

const SvlPackedFormat svl_pickle_format = {
  {
    SVL_PACKED_HOOKS,
    .name = "pickle",
    .title = N_ ("Python pickle"),
    .probe = svl_pickle_probe,
    .parse = svl_pickle_parse,
    .decode = svl_pickle_decode,
    .lay_out = svl_packed_lay_out,
    .describe_type = describe_type,
    .get_link_target = svl_sharing_get_link_target,
    .check_operation = check_operation,
    .finish = finish,
  },
  .documents = SVL_DOCUMENTS_FIXED,
  .key_types = { [SVL_KEY_BYTES] = "bytes", [SVL_KEY_RAW_STRING] = "str" },
  .has_number_keys = TRUE,
  .parser_size = sizeof (SvlPickleParser),
  .clear_parser = svl_pickle_clear_parser,
  .get_raw_value = svl_pickle_get_raw_value,
  .describe_code = describe_code,
  .write_key = svl_pickle_write_key,
  .write_value = svl_pickle_write_value,
  .write_end = svl_pickle_write_end,
  .lay_out_anew = lay_out_anew,
};
