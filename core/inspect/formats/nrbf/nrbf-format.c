/* Reading the values and links of a .NET stream, and what may be done to them. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/nrbf/nrbf-private.h"
#include "inspect/formats/numbers.h"

#define PROBED_BYTES 1024
#define SHORTEST_ENCODED 20

static const char *
describe_type (const SvlTree *tree, guint32 tag)
{
  static const char *const names[] = {
    [SVL_NRBF_FORM_STRING] = "string", [SVL_NRBF_FORM_NULL] = "null",
    [SVL_NRBF_FORM_LINK] = "link",     [SVL_NRBF_FORM_BYTES] = "bytes",
    [SVL_NRBF_FORM_ROW] = "list",      [SVL_NRBF_FORM_STREAMS] = "list",
  };

  if (tag & SVL_NRBF_TAG_TYPE)
    return svl_names_get (tree->types, tag & SVL_NRBF_TAG_TYPE).data;
  return svl_nrbf_tag_get_primitive (tag)
           ? svl_nrbf_primitives[svl_nrbf_tag_get_primitive (tag)].name
           : names[svl_nrbf_tag_get_form (tag)];
}

static SvlText
get_raw_value (SvlPlace body)
{
  guint32 tag = svl_place_get_tag (body);
  SvlNrbfSite site = svl_nrbf_get_site (body);
  SvlReader in = svl_nrbf_stream_read_at (site.stream, site.slot);
  SvlNrbfRecord record;

  switch (svl_nrbf_tag_get_form (tag)) {
  case SVL_NRBF_FORM_BARE:
    return svl_nrbf_take_primitive (&in, svl_nrbf_tag_get_primitive (tag));
  case SVL_NRBF_FORM_NULL:
    return svl_text ("null");
  case SVL_NRBF_FORM_LINK:
    svl_nrbf_read_record (site.stream, &in, &record);
    return (SvlText){ record.start + 1, 4 };
  default:
    svl_nrbf_site_read (&site, &record);
    return body.span->has_value ? record.value : svl_text ("");
  }
}

static void
decode (SvlPlace body, SvlText raw, GString *out)
{
  guint32 tag = svl_place_get_tag (body);

  if (svl_nrbf_tag_get_form (tag) == SVL_NRBF_FORM_LINK)
    g_string_append_printf (out, "#%u", svl_get_u32 (raw.data));
  else if (svl_nrbf_tag_get_form (tag) == SVL_NRBF_FORM_STRING)
    svl_append_valid_utf8 (out, raw);
  else
    svl_nrbf_decode_primitive (svl_nrbf_tag_get_primitive (tag), raw, out);
}

static gboolean
encode_link (const SvlDocument *document, SvlNode node, SvlNewValue *value, GError **error)
{
  SvlPlace body = svl_node_get_body (document, node);
  guint32 entry = value->tag & SVL_NRBF_TAG_ENTRY, id;

  if (svl_text_is (value->text, "null")) {
    value->kind = SVL_NODE_NULL;
    value->tag = svl_nrbf_make_tag (SVL_NRBF_FORM_NULL, 0, 0) | entry;
    return TRUE;
  }

  value->kind = SVL_NODE_STRING;
  value->tag = svl_place_get_tag (body);
  if (!svl_nrbf_find_link_id (document, node, value->text, &id, error))
    return FALSE;

  svl_append_u32 (value->stored, id);
  g_string_printf (value->reads_as, "#%u", id);
  return TRUE;
}

static gboolean
encode_null (const SvlDocument *document, SvlNode node, SvlNewValue *value, GError **error)
{
  const SvlNrbfField *field;
  g_autofree char *type = svl_nrbf_dup_child_type (document, svl_node_get_parent (document, node),
                                                   svl_node_get_name (document, node), &field);
  g_auto (GStrv) pair =
    svl_nrbf_split_arguments (type && (value->tag & SVL_NRBF_TAG_ENTRY) ? type : "");
  const char *declared = *pair ? pair[1] : type;

  if (declared && !g_str_equal (declared, "string") && !g_str_equal (declared, "object"))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("It is a place for a %s. Edit its source to put one there"), declared);

  value->kind = SVL_NODE_STRING;
  value->tag = svl_nrbf_make_tag (SVL_NRBF_FORM_STRING, 0, 0) | (value->tag & SVL_NRBF_TAG_ENTRY);
  svl_append_text (value->stored, value->text);
  return TRUE;
}

/* What is stored is the bare value. Its record is made when the stream is written. */
static gboolean
encode (const SvlDocument *document, SvlNode node, SvlNewValue *value, GError **error)
{
  SvlNrbfPrimitive primitive = svl_nrbf_tag_get_primitive (value->tag);

  switch (svl_nrbf_tag_get_form (svl_place_get_tag (svl_node_get_body (document, node)))) {
  case SVL_NRBF_FORM_LINK:
    return encode_link (document, node, value, error);
  case SVL_NRBF_FORM_NULL:
    return encode_null (document, node, value, error);
  case SVL_NRBF_FORM_STRING:
    svl_append_text (value->stored, value->text);
    return TRUE;
  case SVL_NRBF_FORM_BYTES:
    return svl_bytes_encode (value->text, value->stored, error);
  default:
    if (!svl_nrbf_encode_primitive (primitive, value->text, value->stored, error))
      return FALSE;
    svl_nrbf_decode_primitive (primitive, svl_text_of_string (value->stored),
                               g_string_truncate (value->reads_as, 0));
    return TRUE;
  }
}

/* Only the size matters, since finish() does the writing. */
static void
lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  const SvlSpan *span = patch->body.span, *spans = svl_tree_get_spans (patch->body.tree);
  guint32 own = span->end - span->start;

  if (patch->value)
    own -= MIN (own, (guint32) get_raw_value (patch->body).length);
  for (const SvlSpan *child = span + 1; !span->has_value && child < spans + span->after;
       child = spans + child->after)
    own -= child->end - child->start;

  svl_pieces_add_text (pieces, svl_place_get_text (patch->body, 0, own));
  if (patch->value)
    svl_pieces_add_text (pieces, svl_patch_get_string (patch->value));
  svl_pieces_add_children (pieces, document, patch);
}

static void
append_source_name (SvlPlace body, SvlText name, GString *out)
{
  SvlPlace parent = { body.tree, &svl_tree_get_spans (body.tree)[body.span->parent] };
  SvlNrbfRecord record = { 0 };
  SvlNrbfSite site;

  if (svl_nrbf_tag_get_form (svl_place_get_tag (parent)) == SVL_NRBF_FORM_OBJECT) {
    site = svl_nrbf_get_site (parent);
    svl_nrbf_site_read (&site, &record);
  }
  for (guint i = 0; record.class && i < record.class->n_fields; i++) {
    if (svl_text_is (name, record.class->fields[i].name)) {
      name = record.class->fields[i].stored_name;
      break;
    }
  }
  svl_append_valid_utf8 (out, name);
}

/* No formatter writes a run of nulls for the fields of an object, but the format allows it. */
static gboolean
is_in_run (const SvlDocument *document, SvlNode node, SvlNrbfForm around)
{
  SvlNrbfSite site = svl_nrbf_get_site (svl_node_get_home (document, node));
  SvlNrbfRecord record;

  if (around != SVL_NRBF_FORM_OBJECT || svl_nrbf_get_form (document, node) != SVL_NRBF_FORM_NULL)
    return FALSE;

  svl_nrbf_site_read (&site, &record);
  return svl_nrbf_record_is_null (&record) && record.count > 1;
}

static gboolean
is_raw_collection (const SvlDocument *document, SvlNode node)
{
  return node != SVL_NO_NODE && svl_nrbf_get_form (document, node) == SVL_NRBF_FORM_OBJECT &&
         svl_nrbf_get_class (document, node)->collection;
}

/* A collection that is shown as its fields has counts and keys that must agree with its items. */
static gboolean
check_bookkeeping (const SvlDocument *document,
                   SvlNode holder,
                   gboolean keeps_place,
                   GError **error)
{
  SvlNode outer = holder != SVL_NO_NODE ? svl_node_get_own_parent (document, holder) : holder;
  const SvlNrbfField *field;
  g_autofree char *type = NULL;

  if (is_raw_collection (document, outer)) {
    type = svl_nrbf_dup_child_type (document, outer, svl_node_get_name (document, holder), &field);
    if (keeps_place && type && field->role == SVL_NRBF_ROLE_ITEMS)
      return TRUE;
  } else if (!is_raw_collection (document, holder)) {
    return TRUE;
  }
  return svl_fail (error, SVL_ERROR_REFUSED,
                   _ ("This collection is shown as .NET stores it, and its fields must agree with "
                      "each other. Only the values in it can be changed"));
}

static gboolean
check_operation (const SvlDocument *document, SvlNode node, SvlOperation operation, GError **error)
{
  SvlNode holder = operation == SVL_OPERATION_ADD_CHILD ? node
                                                        : svl_node_get_own_parent (document, node);
  SvlNrbfForm around = holder != SVL_NO_NODE ? svl_nrbf_get_form (document, holder)
                                             : SVL_NRBF_FORM_STREAMS;
  gboolean keeps_place = operation == SVL_OPERATION_SET || operation == SVL_OPERATION_REPLACE;

  if (!check_bookkeeping (document, holder, keeps_place, error))
    return FALSE;
  if (around == SVL_NRBF_FORM_STREAMS && operation != SVL_OPERATION_SET)
    return svl_fail (
      error, SVL_ERROR_REFUSED,
      _ ("The game reads its .NET streams one after another, so only their parts can be changed"));
  if (around == SVL_NRBF_FORM_OBJECT && (!keeps_place || is_in_run (document, node, around)))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The fields of a .NET object are fixed by its class"));
  if (around >= SVL_NRBF_FORM_GRID && around != SVL_NRBF_FORM_STREAMS &&
      (!keeps_place || svl_nrbf_get_form (document, node) == SVL_NRBF_FORM_ROW))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The rows of an array of several dimensions all have one length. Change "
                        "its items, or the source of the whole array"));
  if (operation == SVL_OPERATION_DUPLICATE && around == SVL_NRBF_FORM_LIST &&
      svl_nrbf_class_has (svl_nrbf_get_class (document, holder), SVL_NRBF_IS_UNIQUE))
    return svl_fail (
      error, SVL_ERROR_REFUSED,
      _ ("No new key can be made up for the copy, and the game would not load one twice. "
         "Paste it with another"));
  return operation != SVL_OPERATION_REPLACE || svl_nrbf_check_unused (document, node, error);
}

/* A stream that is one string of JSON, script or base64 is only the envelope of that. */
static SvlMatch
probe (SvlText content)
{
  SvlText rest = svl_bytes_slice (content, SVL_NRBF_HEADER_LENGTH, PROBED_BYTES);
  SvlReader in = svl_reader (svl_bytes_from (content, SVL_NRBF_HEADER_LENGTH + 5));
  gboolean has_space = FALSE, has_syntax = FALSE;
  SvlText string;

  if (!svl_nrbf_starts_stream (content))
    return SVL_MATCH_NO;
  if (svl_bytes_get_byte (rest, 0) != SVL_NRBF_STRING)
    return SVL_MATCH_CERTAIN;

  string = svl_nrbf_take_string (&in);
  if (svl_nrbf_starts_stream (svl_bytes_from (svl_text_between (in.at, in.end), 1)))
    return SVL_MATCH_CERTAIN;

  for (gsize i = 0; i < MIN (string.length, PROBED_BYTES); i++) {
    has_space |= string.data[i] == ' ';
    has_syntax |= string.data[i] && strchr ("{[<=\n", string.data[i]);
  }
  return in.status != SVL_READ_OK || has_syntax || (!has_space && string.length >= SHORTEST_ENCODED)
           ? SVL_MATCH_NO
           : SVL_MATCH_CERTAIN;
}

const SvlFormat svl_nrbf_format = {
  .name = "nrbf",
  .title = N_ (".NET BinaryFormatter"),
  .paths = SVL_PATHS_POINTER,
  .flags = SVL_FORMAT_BINARY | SVL_FORMAT_NESTS | SVL_FORMAT_SCATTERED | SVL_FORMAT_COPIES_SOURCE,
  .probe = probe,
  .begin = svl_nrbf_parser_new,
  .parse = svl_nrbf_parser_parse,
  .end = svl_nrbf_parser_free,
  .get_raw_value = get_raw_value,
  .decode = decode,
  .encode = encode,
  .parse_fragment = svl_nrbf_parse_fragment,
  .lay_out = lay_out,
  .describe_type = describe_type,
  .get_link_target = svl_nrbf_get_link_target,
  .check_operation = check_operation,
  .finish = svl_nrbf_finish,
  .append_source_name = append_source_name,
  .assemble = svl_nrbf_assemble,
};
