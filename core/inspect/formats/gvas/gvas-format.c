/* Reading the values of Unreal's saves, and writing edits with their sizes and counts. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/gvas/gvas-private.h"

static const SvlGvasType *
get_type (SvlPlace body)
{
  return svl_gvas_get_type (body.tree, svl_place_get_tag (body));
}

static const char *
describe_type (const SvlTree *tree, guint32 tag)
{
  return svl_gvas_get_noted_type (tree, tag)->name;
}

static gboolean
is_truth_a_flag (SvlPlace body)
{
  return get_type (body)->kind == SVL_GVAS_BOOL && svl_gvas_get_dialect (body.tree)->has_new_tags &&
         (svl_place_get_tag (body) & SVL_GVAS_TAG_MEMBER);
}

static SvlText
get_raw_value (SvlPlace body)
{
  SvlText stored = svl_place_get_text (body, body.span->content, body.span->end);

  if (is_truth_a_flag (body))
    return (SvlText){ *stored.data & SVL_GVAS_TRUE_FLAG ? "\1" : "", 1 };
  return svl_gvas_get_raw (get_type (body), stored);
}

static void
decode (SvlPlace body, SvlText raw, GString *out)
{
  svl_gvas_decode_raw (get_type (body), raw, out);
}

static gboolean
encode (const SvlDocument *document, SvlNode node, SvlNewValue *value, GError **error)
{
  SvlPlace body = svl_node_get_body (document, node);
  const SvlGvasType *type = get_type (body);
  char *flags;

  if (!svl_gvas_encode_leaf (type, value->text, value->stored, error))
    return FALSE;

  if (type->kind <= SVL_GVAS_GUID && type->kind != SVL_GVAS_STRING)
    svl_gvas_decode_raw (type, svl_text_of_string (value->stored),
                         g_string_truncate (value->reads_as, 0));
  if (is_truth_a_flag (body)) {
    flags = value->stored->str;
    *flags = (char) ((body.tree->text.data[body.span->content] & ~SVL_GVAS_TRUE_FLAG) |
                     (*flags ? SVL_GVAS_TRUE_FLAG : 0));
  }
  return TRUE;
}

static void
append_source_name (SvlPlace body, SvlText name, GString *out)
{
  SvlReader in = svl_reader (svl_place_get_text (body, body.span->start, body.span->end));
  SvlGvasTag tag;

  if (!(svl_place_get_tag (body) & SVL_GVAS_TAG_MEMBER) ||
      !svl_gvas_read_tag (&in, svl_gvas_get_dialect (body.tree), &tag)) {
    svl_append_text (out, name);
    return;
  }

  svl_gvas_decode_string (tag.name, out);
  if (tag.index > 0)
    g_string_append_printf (out, "[%u]", tag.index);
  if (tag.guid) {
    svl_gvas_decode_raw (&(SvlGvasType){ .kind = SVL_GVAS_GUID },
                         (SvlText){ tag.guid, SVL_GVAS_GUID_LENGTH }, g_string_append_c (out, '{'));
    g_string_append_c (out, '}');
  }
}

/* A key that is a number may outgrow its type, and then stays as it is. */
static void
extend_name (const SvlDocument *document, SvlNode node, const char *suffix, GString *stored)
{
  const SvlGvasType *key =
    svl_gvas_get_node_type (document, svl_node_get_parent (document, node))->key;
  const SvlGvasType *type = key ? key : &(SvlGvasType){ .kind = SVL_GVAS_STRING };
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GString) renamed = g_string_new (NULL);
  SvlReader in = svl_reader (svl_text_of_string (stored));
  gsize length;

  svl_gvas_skip_leaf (&in, type, NULL);
  length = (gsize) (in.at - stored->str);
  svl_gvas_decode_raw (type, svl_gvas_get_raw (type, (SvlText){ stored->str, length }), name);
  g_string_insert (name, key ? -1 : (gssize) svl_gvas_shorten_name (svl_text_of_string (name)),
                   suffix);
  if (svl_gvas_encode_leaf (type, svl_text_of_string (name), renamed, NULL))
    g_string_insert_len (g_string_erase (stored, 0, (gssize) length), 0, renamed->str,
                         (gssize) renamed->len);
}

static gboolean
check_set (const SvlDocument *document, SvlNode node, GError **error)
{
  SvlPlace body = svl_node_get_body (document, node);

  if (get_type (body)->kind == SVL_GVAS_OPTIONS)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("These bytes say how much of the save follows, so they cannot be set"));
  if (get_type (body)->kind == SVL_GVAS_TEXT && body.span->content == body.span->end)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("This version of Unreal cannot store a string in an empty Text"));
  return TRUE;
}

/* An old tag does not say whether the bytes of an array are enumerators. Only their size does. */
static gboolean
is_last_enumerator (const SvlDocument *document, SvlNode array, SvlNode first)
{
  const SvlGvasType *type = svl_gvas_get_node_type (document, array);

  return g_str_equal (type->name, "Array<Byte>") &&
         svl_node_get_next_sibling (document, first) == SVL_NO_NODE;
}

static gboolean
check_operation (const SvlDocument *document, SvlNode node, SvlOperation operation, GError **error)
{
  gboolean is_adding = operation == SVL_OPERATION_ADD_CHILD;
  SvlNode holder = is_adding ? node : svl_node_get_own_parent (document, node);
  SvlNode first;
  const SvlGvasType *type;

  if (operation == SVL_OPERATION_SET)
    return check_set (document, node, error);
  if (holder == SVL_NO_NODE)
    return TRUE;

  type = svl_gvas_get_node_type (document, holder);
  first = svl_node_get_first_child (document, holder);
  if ((svl_node_get_tag (document, node) & SVL_GVAS_TAG_TRAILER) ||
      (first != SVL_NO_NODE &&
       svl_text_is (svl_node_get_name (document, first), SVL_GVAS_OWN_BODY_NAME)))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The game reads these bytes in its own way, so they can only be set"));
  if (type->kind == SVL_GVAS_RECORD && operation != SVL_OPERATION_REPLACE)
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("The fields of a %s are fixed"), type->name);
  if ((type->traits & SVL_GVAS_AT_MOST_ONE) && first != SVL_NO_NODE &&
      (is_adding || operation == SVL_OPERATION_DUPLICATE))
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("An Optional holds one value at most"));
  if (operation == SVL_OPERATION_REMOVE && is_last_enumerator (document, holder, first))
    return svl_fail (
      error, SVL_ERROR_REFUSED,
      _ ("Without its last name, this array could not be told from an empty array of "
         "bytes. Remove the whole array, or replace its source by bytes \"\""));
  if (operation == SVL_OPERATION_DUPLICATE && type->kind == SVL_GVAS_MAP &&
      (type->key->kind == SVL_GVAS_GUID || type->key->kind == SVL_GVAS_BOOL ||
       (type->key->kind == SVL_GVAS_STRING &&
        (svl_gvas_type_is (type->key, "Enum") || svl_gvas_type_is (type->key, "Byte")))))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("No new key of type %s can be made up for the copy. Paste it with one"),
                     type->key->name);
  return TRUE;
}

/* The parts of a node as it will be written. */
typedef struct {
  GString *head;
  guint64 size;  /* Of all that follows the head. */
  guint32 count; /* Of its children. */
  SvlText tail;  /* After them, unless there is a trailer. */
  SvlNode trailer;
} Parts;

/* Sets the size in a member's tag, and returns where its count is. */
static gsize
renew_tags (Parts *parts, const SvlPatch *patch)
{
  const SvlGvasDialect *dialect = svl_gvas_get_dialect (patch->body.tree);
  GString *head = parts->head;
  SvlReader in = svl_reader (svl_text_of_string (head));
  SvlGvasTag outer, inner;
  gsize payload, n_before;

  if (!(patch->tag & SVL_GVAS_TAG_MEMBER) || !svl_gvas_read_tag (&in, dialect, &outer))
    return head->len - 4;

  payload = (gsize) (in.at - head->str);
  n_before = head->len - payload;
  svl_put_u32 (head->str + (outer.size_at - head->str), n_before + parts->size);
  if (!svl_gvas_has_inner_tag (get_type (patch->body), dialect))
    return head->len - 4;

  svl_reader_take_u32 (&in);
  if (svl_gvas_read_tag (&in, dialect, &inner) && inner.size == outer.size - n_before)
    svl_put_u32 (head->str + (inner.size_at - head->str), parts->size);
  return payload;
}

static void
renew_length (Parts *parts, const SvlDocument *document, const SvlGvasLength *length)
{
  guint64 end = parts->head->len + parts->size;
  guint64 after_members = parts->trailer != SVL_NO_NODE
                            ? svl_node_get_size (document, parts->trailer)
                            : parts->tail.length;

  if (length->overrun >= 0)
    end += SVL_GVAS_NONE.length + (guint) length->overrun - after_members;
  svl_put_u32 (parts->head->str + length->at, end - length->from);
}

static SvlText
get_tail (const SvlPatch *patch)
{
  SvlPlace body = patch->body;
  const SvlSpan *last;

  if (get_type (body)->kind != SVL_GVAS_PROPERTIES)
    return svl_text ("");
  if (!(patch->tag & SVL_GVAS_TAG_ROOT))
    return SVL_GVAS_NONE;
  if (body.span->torn)
    return (SvlText){ "\5\0\0\0None\0\0\0\0", SVL_GVAS_NONE.length + 4 };

  last = svl_place_find_last_child (body);
  return svl_place_get_text (body, last ? last->end : body.span->content, body.span->end);
}

static void
lay_out_container (const SvlDocument *document,
                   const SvlPatch *patch,
                   Parts *parts,
                   SvlPieces *pieces)
{
  const SvlGvasType *type = get_type (patch->body);
  const SvlGvasLength *length = &((const SvlGvasData *) patch->body.tree->data)->length;
  gsize count_at;

  SVL_FOREACH_LINK (child, document, patch)
    if (svl_node_get_tag (document, child) & SVL_GVAS_TAG_TRAILER)
      parts->trailer = child;
  parts->tail = parts->trailer == SVL_NO_NODE ? get_tail (patch) : svl_text ("");
  parts->size = svl_patch_measure_children (document, patch, &parts->count) + parts->tail.length;

  count_at = renew_tags (parts, patch);
  if (type->kind == SVL_GVAS_LIST || type->kind == SVL_GVAS_MAP)
    svl_put_u32 (parts->head->str + count_at, parts->count);
  else if (type->traits & SVL_GVAS_SIZED)
    svl_put_u32 (parts->head->str + count_at, parts->size);
  else if ((patch->tag & SVL_GVAS_TAG_ROOT) && length->from > 0)
    renew_length (parts, document, length);

  svl_pieces_add_copy (pieces, svl_text_of_string (parts->head));
  svl_pieces_add_children (pieces, document, patch);
  svl_pieces_add_text (pieces, parts->tail);
}

static void
lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  const SvlSpan *span = patch->body.span;
  SvlText head = svl_place_get_text (patch->body, span->start, span->content);
  g_autoptr (GString) copy = NULL;
  Parts parts = { .trailer = SVL_NO_NODE };

  if (span->has_value && !patch->value) {
    svl_pieces_add_text (pieces, svl_place_get_text (patch->body, span->start, span->end));
  } else if (patch->kind == SVL_NODE_BOOLEAN) {
    svl_pieces_add_text (pieces, head);
    svl_pieces_add_text (pieces, svl_patch_get_string (patch->value));
    svl_pieces_add_text (pieces, svl_place_get_text (patch->body, span->content + 1, span->end));
  } else if (span->has_value) {
    parts.head = copy = g_string_new_len (head.data, (gssize) head.length);
    parts.size = g_ref_string_length (patch->value);
    renew_tags (&parts, patch);
    svl_pieces_add_copy (pieces, svl_text_of_string (copy));
    svl_pieces_add_text (pieces, svl_patch_get_string (patch->value));
  } else {
    parts.head = copy = g_string_new_len (head.data, (gssize) head.length);
    lay_out_container (document, patch, &parts, pieces);
  }

  if (parts.size > G_MAXINT32)
    svl_pieces_fail (pieces, _ ("A property of an Unreal save holds 2 GB at most"));
}

#define SHARED_MEMBERS                                                                             \
  .name = "gvas", .paths = SVL_PATHS_POINTER, .flags = SVL_FORMAT_BINARY | SVL_FORMAT_NESTS,       \
  .trailing_tag = SVL_GVAS_TAG_TRAILER, .begin = svl_gvas_parser_new,                              \
  .parse = svl_gvas_parser_parse, .end = svl_gvas_parser_free, .get_raw_value = get_raw_value,     \
  .decode = decode, .encode = encode, .parse_fragment = svl_gvas_parse_fragment,                   \
  .lay_out = lay_out, .describe_type = describe_type, .extend_name = extend_name,                  \
  .check_operation = check_operation, .example_child = "\"Name\": int32 0",                        \
  .append_source_name = append_source_name, .assemble = svl_gvas_assemble,                         \
  .finish = svl_gvas_check_readings

const SvlFormat svl_gvas_format = {
  SHARED_MEMBERS,
  .title = N_ ("Unreal GVAS"),
  .probe = svl_gvas_probe,
};

const SvlFormat svl_gvas_properties_format = {
  SHARED_MEMBERS,
  .title = N_ ("Unreal properties"),
  .probe = svl_gvas_probe_properties,
};
