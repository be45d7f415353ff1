/* Reading Godot's values and links, and writing edits with their counts and lengths. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/godot-binary/variant-private.h"

static const char *
describe_type (const SvlTree *tree, guint32 tag)
{
  guint32 id = (tag & ~SVL_TAG_BYTES) >> SVL_VARIANT_NAME_SHIFT;

  return id > 0 ? svl_names_get (tree->types, id).data : svl_variant_tag_get_name (tag);
}

static guint32
take_tag (SvlReader *in, const SvlVariantData *data)
{
  return svl_variant_take_tag (in, data, svl_variant_get_types_by_code (data->coding),
                               &(guint32){ 0 });
}

static const char *
describe_key (const SvlDocument *document, SvlNode node)
{
  SvlNode parent = svl_node_get_own_parent (document, node);
  SvlPlace body = svl_node_get_body (document, node);
  SvlReader in = svl_reader (svl_place_get_text (body, body.span->start, body.span->end));
  guint32 tag;

  if (parent == SVL_NO_NODE ||
      svl_variant_tag_get_type (svl_node_get_tag (document, parent)) != SVL_VARIANT_DICTIONARY ||
      svl_place_get_tag (body) == SVL_VARIANT_ENTRY)
    return NULL;

  tag = take_tag (&in, body.tree->data);
  return svl_variant_tag_get_type (tag) == SVL_VARIANT_STRING ? NULL
                                                              : svl_variant_tag_get_name (tag);
}

/* @stored starts at its `content`. */
static SvlText
find_raw_value (const SvlVariantData *data, guint32 tag, SvlText stored)
{
  SvlVariantType type = svl_variant_tag_get_type (tag);
  gboolean has_word = !(tag & SVL_VARIANT_TAG_BARE) && type != SVL_VARIANT_OPAQUE &&
                      type != SVL_VARIANT_RAW;
  gboolean has_form = type == SVL_VARIANT_SUB_RESOURCE || type == SVL_VARIANT_EXT_RESOURCE;
  SvlReader in = svl_reader (svl_bytes_from (stored, has_form ? 8 : has_word ? 4 : 0));

  return svl_variant_type_is_container (type) ? svl_text ("")
                                              : svl_variant_take_body (&in, data, tag);
}

static SvlText
get_raw_value (SvlPlace body)
{
  return find_raw_value (body.tree->data, svl_place_get_tag (body),
                         svl_place_get_text (body, body.span->content, body.span->end));
}

static void
decode (SvlPlace body, SvlText raw, GString *out)
{
  svl_variant_decode (body.tree->data, svl_place_get_tag (body), raw, out);
}

static SvlNode
get_link_target (const SvlDocument *document, SvlNode node)
{
  guint32 tag = svl_node_get_tag (document, node);
  const SvlVariantResource *resource;
  const SvlPatch *patch;
  SvlPlace body;

  if (svl_variant_tag_get_type (tag) != SVL_VARIANT_SUB_RESOURCE &&
      svl_variant_tag_get_type (tag) != SVL_VARIANT_EXT_RESOURCE)
    return SVL_NO_NODE;

  patch = svl_node_get_patch (document, node);
  body = svl_node_get_body (document, node);
  resource = svl_variant_find_resource (
    body.tree->data, tag,
    svl_get_u32 (patch && patch->value ? patch->value + 8 : get_raw_value (body).data));
  return resource && resource->span > 0
           ? svl_tree_get_node (svl_tree_get_whole (body.tree), resource->span - 1)
           : SVL_NO_NODE;
}

static guint32
infer_tag (SvlText text)
{
  if (svl_text_is_number (text))
    return svl_text_is_integer (text) ? SVL_VARIANT_INT : SVL_VARIANT_FLOAT;
  if (svl_text_is (text, "true") || svl_text_is (text, "false"))
    return SVL_VARIANT_BOOL;
  return svl_text_is (text, "null") ? SVL_VARIANT_NULL : SVL_VARIANT_STRING;
}

/* A Variant may be of any type, so where none is declared a null takes that of the text, and so
 * does a number or a boolean that is forced. */
static guint32
choose_tag (const SvlDocument *document, SvlNode node, const SvlNewValue *value)
{
  guint32 tag = svl_place_get_tag (svl_node_get_body (document, node)),
          inferred = infer_tag (value->text);
  SvlVariantType type = svl_variant_tag_get_type (tag);
  SvlNode parent = svl_node_get_own_parent (document, node);

  if ((type == SVL_VARIANT_SUB_RESOURCE || type == SVL_VARIANT_EXT_RESOURCE) &&
      inferred == SVL_VARIANT_NULL)
    return SVL_VARIANT_NULL_OBJECT;
  if ((tag & SVL_VARIANT_TAG_BARE) || type > SVL_VARIANT_FLOAT || inferred == type ||
      (type == SVL_VARIANT_FLOAT && inferred == SVL_VARIANT_INT) ||
      (type != SVL_VARIANT_NULL && !value->may_change_type) ||
      svl_variant_get_wanted_tag (document, parent) != SVL_VARIANT_N_TYPES)
    return tag;
  return inferred | (tag & SVL_VARIANT_TAG_RECORD);
}

static gboolean
encode (const SvlDocument *document, SvlNode node, SvlNewValue *value, GError **error)
{
  const SvlVariantData *data = svl_node_get_body (document, node).tree->data;

  value->tag = svl_variant_tag_fit (choose_tag (document, node, value), value->text);
  if (svl_variant_tag_get_type (value->tag) == SVL_VARIANT_FLOAT && data->has_wide_reals &&
      !(value->tag & SVL_VARIANT_TAG_BARE))
    value->tag |= SVL_VARIANT_TAG_WIDE;
  value->kind = svl_variant_type_get_node_kind (svl_variant_tag_get_type (value->tag));
  if (!svl_variant_encode (data, value->tag, value->text, value->stored, error))
    return FALSE;

  if (!(value->tag & SVL_TAG_BYTES))
    svl_variant_decode (data, value->tag,
                        find_raw_value (data, value->tag, svl_text_of_string (value->stored)),
                        g_string_truncate (value->reads_as, 0));
  return TRUE;
}

static gboolean
check_operation (const SvlDocument *document, SvlNode node, SvlOperation operation, GError **error)
{
  SvlNode holder = operation == SVL_OPERATION_ADD_CHILD ? node
                                                        : svl_node_get_own_parent (document, node);
  SvlVariantType own = svl_variant_tag_get_type (svl_node_get_tag (document, node));
  SvlVariantType around = holder != SVL_NO_NODE
                            ? svl_variant_tag_get_type (svl_node_get_tag (document, holder))
                            : SVL_VARIANT_ARRAY;

  if (operation == SVL_OPERATION_SET)
    return own < SVL_VARIANT_RID || own > SVL_VARIANT_SIGNAL ||
           svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("A %s means nothing outside the running game, so it cannot be set"),
                     svl_variant_types[own].name);
  if ((around >= SVL_VARIANT_FILE && around <= SVL_VARIANT_INTERNALS) ||
      around == SVL_VARIANT_EXTERNALS)
    return svl_fail (
      error, SVL_ERROR_REFUSED,
      _ ("Godot refers to the resources of a file by their places, so only what is in them "
         "can be changed"));
  if (svl_variant_types[around].fields && operation != SVL_OPERATION_REPLACE)
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("The fields of a %s are fixed"),
                     svl_variant_types[around].name);
  if (operation == SVL_OPERATION_DUPLICATE && own == SVL_VARIANT_ENTRY)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("No new key of type %s can be made up for the copy. Paste it with one"),
                     svl_node_get_type_name (document, svl_node_get_first_child (document, node)));
  if (operation == SVL_OPERATION_DUPLICATE && own == SVL_VARIANT_RAW)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The game reads these bytes in its own way, so they can only be set"));
  if (operation == SVL_OPERATION_REMOVE && around == SVL_VARIANT_RECORDS &&
      svl_node_get_next_sibling (document, svl_node_get_first_child (document, holder)) ==
        SVL_NO_NODE)
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("It is all that the save has"));
  return TRUE;
}

static gboolean
is_counted (SvlVariantType type)
{
  return type == SVL_VARIANT_DICTIONARY || type == SVL_VARIANT_OBJECT ||
         type == SVL_VARIANT_INTERNAL || type == SVL_VARIANT_ARRAY || type >= SVL_VARIANT_EXTERNALS;
}

static void
lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  const SvlSpan *span = patch->body.span;
  SvlVariantType type = svl_variant_tag_get_type (patch->tag);
  SvlText stored = svl_place_get_text (
    patch->body, span->start, span->has_value && !patch->value ? span->end : span->content);
  g_autoptr (GString) head = g_string_new_len (stored.data, (gssize) stored.length);
  guint32 count;
  guint64 size = svl_patch_measure_children (document, patch, &count);

  if (patch->value)
    svl_append_text (head, svl_patch_get_string (patch->value));
  if (is_counted (type))
    svl_put_u32 (head->str + head->len - 4, count);
  if (patch->tag & SVL_VARIANT_TAG_RECORD)
    svl_put_u32 (head->str, head->len - 4 + size);

  svl_pieces_add_copy (pieces, svl_text_of_string (head));
  svl_pieces_add_children (pieces, document, patch);
  if (type == SVL_VARIANT_FILE)
    svl_pieces_add_text (pieces, svl_text ("RSRC"));
}

#define SHARED_MEMBERS                                                                             \
  .name = "godot-binary", .paths = SVL_PATHS_POINTER, .begin = svl_variant_parser_new,             \
  .end = svl_variant_parser_free, .get_raw_value = get_raw_value, .decode = decode,                \
  .encode = encode, .parse_fragment = svl_variant_parse_fragment, .lay_out = lay_out,              \
  .describe_type = describe_type, .describe_key = describe_key,                                    \
  .check_operation = check_operation, .assemble = svl_variant_assemble

const SvlFormat svl_godot_binary_resource_format = {
  SHARED_MEMBERS,
  .title = N_ ("Godot binary resource"),
  .flags = SVL_FORMAT_BINARY | SVL_FORMAT_COPIES_SOURCE,
  .probe = svl_variant_probe_resource,
  .parse = svl_variant_parse_resource,
  .get_link_target = get_link_target,
  .finish = svl_variant_finish_resource,
};

const SvlFormat svl_godot_records_format = {
  SHARED_MEMBERS,
  .title = N_ ("Godot store_var"),
  .flags = SVL_FORMAT_BINARY | SVL_FORMAT_COPIES_SOURCE,
  .probe = svl_variant_probe_records,
  .parse = svl_variant_parse_records,
  .finish = svl_variant_finish_records,
};

const SvlFormat svl_godot_variant_format = {
  SHARED_MEMBERS,
  .title = N_ ("Godot var_to_bytes"),
  .flags = SVL_FORMAT_BINARY | SVL_FORMAT_COPIES_SOURCE | SVL_FORMAT_NESTS,
  .probe = svl_variant_probe_lone,
  .parse = svl_variant_parse_lone,
};
