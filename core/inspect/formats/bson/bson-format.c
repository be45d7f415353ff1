/* Reading BSON's values, and writing them. A number keeps its type, since games check that. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/bson/bson-private.h"
#include "inspect/formats/packed/packed-writer.h"

static const SvlBsonType *
get_type (guint32 tag)
{
  return &svl_bson_types[svl_packed_get_code (tag)];
}

static const char *
describe_code (guint32 tag)
{
  if (get_type (tag)->layout == SVL_BSON_TEXT && tag & SVL_TAG_BYTES)
    return "string<bytes>";
  return get_type (tag)->name ? get_type (tag)->name : "opaque";
}

static SvlText
get_raw_value (const SvlTree *tree, guint32 tag, const char *start, const char *end)
{
  if (get_type (tag)->layout == SVL_BSON_TEXT)
    return svl_text_between (start + SVL_BSON_LENGTH_WIDTH, end - 1);
  if (svl_packed_get_code (tag) == SVL_BSON_BINARY)
    return svl_text_between (start + SVL_BSON_LENGTH_WIDTH + 1, end);
  return svl_text_between (start, end);
}

static void
decode (SvlPlace body, SvlText raw, GString *out)
{
  const SvlBsonType *type = get_type (svl_place_get_tag (body));

  if (type->kind == SVL_NODE_NUMBER)
    svl_number_decode (type->number, SVL_LITTLE_ENDIAN, raw.data, out);
  else
    g_string_append (out, type->kind == SVL_NODE_NULL ? "null" : *raw.data ? "true" : "false");
}

static guint
choose_untyped (const SvlPackedValue *value)
{
  static const guint8 codes[] = {
    [SVL_NODE_OBJECT] = SVL_BSON_MAP,    [SVL_NODE_ARRAY] = SVL_BSON_LIST,
    [SVL_NODE_STRING] = SVL_BSON_STRING, [SVL_NODE_BOOLEAN] = SVL_BSON_BOOLEAN,
    [SVL_NODE_NULL] = SVL_BSON_NULL,
  };
  double number;

  if (value->kind != SVL_NODE_NUMBER)
    return codes[value->kind];
  if (svl_packed_is_float (value))
    return SVL_BSON_FLOAT64;
  return svl_text_to_double (value->text, &number) && number >= G_MININT32 && number <= G_MAXINT32
           ? SVL_BSON_INT32
           : SVL_BSON_INT64;
}

/* 0 if there is none. */
static guint
choose_code (const SvlPackedWriter *writer, const SvlPackedValue *value, gint64 *subtype)
{
  if (value->kind == SVL_NODE_STRING && svl_packed_has_argument (value->type, "binary", subtype))
    return *subtype == (guint8) *subtype ? SVL_BSON_BINARY : 0;
  if (value->type && !writer->typed)
    return value->code;

  for (guint code = 1; value->type && code < G_N_ELEMENTS (svl_bson_types); code++)
    if (svl_bson_types[code].kind == value->kind &&
        svl_packed_is_type (value, svl_bson_types[code].name))
      return code;
  return value->type && value->kind == SVL_NODE_STRING ? 0 : choose_untyped (value);
}

static gboolean
write_string (SvlPackedWriter *writer, SvlPackedValue *value, gint64 subtype)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  const SvlBsonType *type = get_type (value->code);
  gboolean is_text = type->layout == SVL_BSON_TEXT;

  if (!is_text && !svl_packed_read_bytes (writer, value, bytes))
    return FALSE;
  if (type->layout == SVL_BSON_FIXED && value->text.length != type->extra)
    return svl_fail (writer->error, SVL_ERROR_REFUSED,
                     g_dngettext (GETTEXT_PACKAGE, "It holds exactly %u byte",
                                  "It holds exactly %u bytes", type->extra),
                     type->extra);

  if (is_text || value->code == SVL_BSON_BINARY)
    svl_append_uint (writer->out, SVL_BSON_LENGTH_WIDTH, SVL_LITTLE_ENDIAN,
                     value->text.length + (gsize) is_text);
  if (value->code == SVL_BSON_BINARY)
    g_string_append_c (writer->out, (char) subtype);
  svl_append_text (writer->out, value->text);
  if (is_text)
    g_string_append_c (writer->out, '\0');
  return TRUE;
}

/* The byte for the type comes first, and is not known yet. Until then, `code` says where it is. */
static gboolean
write_key (SvlPackedWriter *writer, SvlPackedValue *member, SvlPackedKey key)
{
  GString *out = writer->out;

  member->code = (guint) out->len;
  g_string_append_c (out, '?');
  if (key != SVL_KEY_BYTES)
    svl_append_text (out, member->name);
  else if (!svl_bytes_encode (member->name, out, writer->error))
    return FALSE;

  if (strlen (out->str + member->code) != out->len - member->code)
    return svl_fail (writer->error, SVL_ERROR_REFUSED, _ ("A key in BSON cannot hold a NUL"));
  g_string_append_c (out, '\0');
  return TRUE;
}

static void
append_index (GString *out, guint code, guint32 index)
{
  g_string_append_printf (out, "%c%u", code, index);
  g_string_append_c (out, '\0');
}

static gboolean
write_value (SvlPackedWriter *writer, SvlPackedValue *value)
{
  gboolean is_top = !writer->typed || value->node == writer->top;
  gint64 subtype = 0;
  guint code = choose_code (writer, value, &subtype);

  if (code == 0 ||
      (value->holder && svl_packed_is_type (value->holder, "documents") && code != SVL_BSON_MAP))
    return svl_packed_fail_type (writer, value);

  if (value->name.data)
    writer->out->str[value->code] = (char) code;
  else if (!is_top)
    append_index (writer->out, code, value->position);
  if (is_top)
    writer->tag = code;
  value->code = code;
  value->offset = writer->out->len;

  if (value->kind == SVL_NODE_NUMBER)
    return svl_number_encode (get_type (code)->number, SVL_LITTLE_ENDIAN, value->text, writer->out,
                              writer->error);
  if (value->kind == SVL_NODE_STRING)
    return write_string (writer, value, subtype);
  if (value->kind == SVL_NODE_BOOLEAN)
    g_string_append_c (writer->out, *value->text.data == 't');
  else if (svl_packed_is_container (value))
    svl_append_uint (writer->out, SVL_BSON_LENGTH_WIDTH, SVL_LITTLE_ENDIAN, 0);
  return TRUE;
}

static gboolean
write_end (SvlPackedWriter *writer, SvlPackedValue *container)
{
  g_string_append_c (writer->out, '\0');
  svl_put_uint (writer->out->str + container->offset, SVL_BSON_LENGTH_WIDTH, SVL_LITTLE_ENDIAN,
                writer->out->len - container->offset);
  return TRUE;
}

/* The keys of a list's items, one after the other. They count up from 0, unless the game has other
 * ideas: then each keeps its own, and a new one takes that of the item before it. */
static GString *
list_keys (const SvlDocument *document, const SvlPatch *patch)
{
  const char *text = patch->body.tree->text.data;
  guint32 cursor = patch->body.span->content + SVL_BSON_LENGTH_WIDTH, index = 0;
  const char *key = svl_place_get_first_child (patch->body) == SVL_NO_NODE ? "0"
                                                                           : text + cursor + 1;
  gboolean is_counted = g_str_equal (key, "0");
  GString *keys = g_string_new (NULL);

  SVL_FOREACH_LINK (child, document, patch) {
    SvlPlace home = svl_node_get_home (document, child);
    guint code = svl_packed_get_code (svl_node_get_tag (document, child));

    if (!home.tree->is_fragment || home.span->parent != 0) {
      key = text + cursor + 1;
      cursor = home.span->end;
    }
    if (svl_node_is_removed (document, child))
      continue;

    if (is_counted)
      append_index (keys, code, index++);
    else
      g_string_append_len (g_string_append_c (keys, (char) code), key, (gssize) strlen (key) + 1);
  }
  return keys;
}

static void
add_items (const SvlDocument *document, const SvlPatch *patch, const char *keys, SvlPieces *pieces)
{
  SVL_FOREACH_LINK (child, document, patch) {
    if (!svl_node_is_removed (document, child)) {
      SvlText key = { keys, strlen (keys) + 1 };

      svl_pieces_add_copy (pieces, key);
      svl_pieces_add_node (pieces, document, child);
      keys += key.length;
    }
  }
}

static void
lay_out_container (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  g_autoptr (GString) keys = patch->kind == SVL_NODE_ARRAY ? list_keys (document, patch) : NULL;
  char length[SVL_BSON_LENGTH_WIDTH];
  guint64 size = sizeof length + svl_patch_measure_children (document, patch, NULL) +
                 (keys ? keys->len : 0) + 1;

  if (size > G_MAXINT32)
    svl_pieces_fail (pieces, _ ("A document in BSON holds 2 GiB at most"));

  svl_put_uint (length, sizeof length, SVL_LITTLE_ENDIAN, size);
  svl_pieces_add_copy (pieces, (SvlText){ length, sizeof length });
  if (keys)
    add_items (document, patch, keys->str, pieces);
  else
    svl_pieces_add_children (pieces, document, patch);
  svl_pieces_add_text (pieces, (SvlText){ "", 1 });
}

static void
lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  const SvlSpan *span = patch->body.span;
  char code = (char) svl_packed_get_code (patch->tag);

  if (svl_packed_is_documents (patch->tag)) {
    svl_packed_lay_out (document, patch, pieces);
    return;
  }

  if (span->start < span->content) {
    svl_pieces_add_copy (pieces, (SvlText){ &code, 1 });
    svl_pieces_add_text (pieces, svl_place_get_text (patch->body, span->start + 1, span->content));
  }
  if (!span->has_value)
    lay_out_container (document, patch, pieces);
  else
    svl_pieces_add_text (pieces, patch->value
                                   ? svl_patch_get_string (patch->value)
                                   : svl_place_get_text (patch->body, span->content, span->end));
}

const SvlPackedFormat svl_bson_format = {
  {
    SVL_PACKED_HOOKS,
    .name = "bson",
    .title = N_ ("BSON"),
    .probe = svl_bson_probe,
    .parse = svl_bson_parse,
    .decode = decode,
    .lay_out = lay_out,
    .describe_type = svl_packed_describe_type,
    .check_operation = svl_packed_check_operation,
    .finish = svl_packed_finish,
  },
  .key_types = { [SVL_KEY_BYTES] = "bytes" },
  .parser_size = sizeof (SvlPackedParser),
  .get_raw_value = get_raw_value,
  .describe_code = describe_code,
  .write_key = write_key,
  .write_value = write_value,
  .write_end = write_end,
};
