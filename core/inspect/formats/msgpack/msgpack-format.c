/* Reading MessagePack's values, and writing them no narrower than they were. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/msgpack/msgpack-private.h"
#include "inspect/formats/packed/packed-writer.h"

static gboolean
is_fixint (guint code)
{
  return code < SVL_MSGPACK_FIXMAP || code >= SVL_MSGPACK_NEGATIVE;
}

static gboolean
is_number (guint code)
{
  return is_fixint (code) || (code >= SVL_MSGPACK_FLOAT32 && code < SVL_MSGPACK_FIXEXT1);
}

static SvlNumberType
get_number_type (guint code)
{
  if (is_fixint (code))
    return SVL_NUMBER_INT8;
  if (code < SVL_MSGPACK_UINT8)
    return SVL_NUMBER_FLOAT32 + (code - SVL_MSGPACK_FLOAT32);
  return code < SVL_MSGPACK_INT8 ? SVL_NUMBER_UINT8 + (code - SVL_MSGPACK_UINT8)
                                 : SVL_NUMBER_INT8 + (code - SVL_MSGPACK_INT8);
}

static SvlItemSort
get_sort (guint code)
{
  char head[1] = { (char) code };

  return svl_msgpack_read_item (head, head + 1).sort;
}

static const char *
describe_code (guint32 tag)
{
  static const char *const names[SVL_ITEM_INVALID + 1] = {
    [SVL_ITEM_BOOLEAN] = "bool", [SVL_ITEM_NULL] = "null", [SVL_ITEM_TEXT] = "string",
    [SVL_ITEM_BYTES] = "bytes",  [SVL_ITEM_LIST] = "list", [SVL_ITEM_MAP] = "map",
  };
  guint code = svl_packed_get_code (tag);

  if (is_number (code))
    return is_fixint (code) ? "int" : svl_number_type_get_name (get_number_type (code));
  return get_sort (code) == SVL_ITEM_TEXT && tag & SVL_TAG_BYTES ? "string<bytes>"
                                                                 : names[get_sort (code)];
}

static SvlText
get_raw_value (const SvlTree *tree, guint32 tag, const char *start, const char *end)
{
  SvlItem item = svl_msgpack_read_item (start, end);

  return svl_text_between (
    item.sort == SVL_ITEM_TEXT || item.sort == SVL_ITEM_BYTES ? start + item.head : start, end);
}

static void
decode (SvlPlace body, SvlText raw, GString *out)
{
  guint code = (guchar) *raw.data;

  if (is_number (code))
    svl_number_decode (get_number_type (code), SVL_BIG_ENDIAN, raw.data + !is_fixint (code), out);
  else
    g_string_append (out, code == SVL_MSGPACK_NIL    ? "null"
                          : code == SVL_MSGPACK_TRUE ? "true"
                                                     : "false");
}

/* @first is the code for an argument of @width bytes, and those that follow it double that. */
static void
append_sized (GString *out, guint first, guint width, guint64 size, guint model)
{
  guint code = first;

  for (; width < 4 && (size >> 8 * width > 0 || (model > code && model <= code + 2 / width));
       width *= 2)
    code++;
  g_string_append_c (out, (char) code);
  svl_append_uint (out, width, SVL_BIG_ENDIAN, size);
}

void
svl_msgpack_append_head (GString *out, SvlItemSort sort, guint64 size, guint model)
{
  static const struct {
    guint8 fixed, n_fixed, sized, width;
  } forms[] = {
    [SVL_ITEM_TEXT] = { SVL_MSGPACK_FIXSTR, 32, SVL_MSGPACK_STR8, 1 },
    [SVL_ITEM_BYTES] = { 0, 0, SVL_MSGPACK_BIN8, 1 },
    [SVL_ITEM_LIST] = { SVL_MSGPACK_FIXARRAY, 16, SVL_MSGPACK_ARRAY16, 2 },
    [SVL_ITEM_MAP] = { SVL_MSGPACK_FIXMAP, 16, SVL_MSGPACK_MAP16, 2 },
  };

  if (size < forms[sort].n_fixed && (get_sort (model) != sort || model < SVL_MSGPACK_NIL))
    g_string_append_c (out, (char) (forms[sort].fixed + size));
  else
    append_sized (out, forms[sort].sized, forms[sort].width, size, model);
}

void
svl_msgpack_append_extension (GString *out, gint64 type, SvlText data, guint model)
{
  guint exponent = g_bit_storage ((gulong) data.length) - 1;
  gboolean was_sized = svl_msgpack_is_extension (model) && model < SVL_MSGPACK_FIXEXT1;

  if (exponent <= 4 && data.length == 1U << exponent && !was_sized)
    g_string_append_c (out, (char) (SVL_MSGPACK_FIXEXT1 + exponent));
  else
    append_sized (out, SVL_MSGPACK_EXT8, 1, data.length, model);
  svl_append_text (g_string_append_c (out, (char) type), data);
}

static gboolean
write_integer (SvlPackedWriter *writer, SvlText text, SvlNumberType type)
{
  gboolean is_signed = type <= SVL_NUMBER_INT64, is_negative;
  guint step = type == SVL_N_NUMBER_TYPES ? 0 : type % 4;
  guint64 magnitude, bits;

  if (!svl_packed_read_integer (writer, text, (guint64) 1 << 63, &is_negative, &magnitude))
    return FALSE;

  bits = is_negative ? -magnitude : magnitude;
  if (type == SVL_N_NUMBER_TYPES && magnitude <= (is_negative ? 32 : 127)) {
    g_string_append_c (writer->out, (char) bits);
    return TRUE;
  }

  is_signed = is_negative || (is_signed && magnitude <= G_MAXINT64);
  while (step < 3 && (magnitude - (guint) is_negative) >> ((8U << step) - (guint) is_signed) > 0)
    step++;
  g_string_append_c (writer->out,
                     (char) ((is_signed ? SVL_MSGPACK_INT8 : SVL_MSGPACK_UINT8) + step));
  svl_append_uint (writer->out, 1U << step, SVL_BIG_ENDIAN, bits);
  return TRUE;
}

static gboolean
write_number (SvlPackedWriter *writer, const SvlPackedValue *value)
{
  SvlNumberType type = svl_packed_find_number_type (value);

  if (!svl_packed_is_float (value))
    return write_integer (writer, value->text, type);

  type = type == SVL_NUMBER_FLOAT32 ? type : SVL_NUMBER_FLOAT64;
  g_string_append_c (writer->out, (char) (SVL_MSGPACK_FLOAT32 + (type - SVL_NUMBER_FLOAT32)));
  return svl_number_encode (type, SVL_BIG_ENDIAN, value->text, writer->out, writer->error);
}

/* A table of data may start with a map that says where each of its compressed parts is. */
static gboolean
is_indexed (const SvlPackedValue *value, gint64 type)
{
  return type == SVL_MSGPACK_LZ4_BLOCK && value->holder &&
         svl_packed_is_type (value->holder, "documents");
}

static gboolean
write_string (SvlPackedWriter *writer, SvlPackedValue *value)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  gboolean is_text = !value->type || svl_packed_is_type (value, "string");
  gint64 type = 0;
  gboolean is_extension = svl_packed_has_argument (value->type, "ext", &type) &&
                          type == (gint8) type;

  if (!is_text && !is_extension && !svl_packed_is_type (value, "bytes"))
    return svl_packed_fail_type (writer, value);
  if (is_indexed (value, type))
    return svl_fail (writer->error, SVL_ERROR_REFUSED,
                     _ ("It is a compressed part of a table whose offsets an edit would break"));
  if (!is_text && !svl_packed_read_bytes (writer, value, bytes))
    return FALSE;

  if (is_extension) {
    svl_msgpack_append_extension (writer->out, type, value->text, value->code);
  } else {
    svl_msgpack_append_head (writer->out, is_text ? SVL_ITEM_TEXT : SVL_ITEM_BYTES,
                             value->text.length, value->code);
    svl_append_text (writer->out, value->text);
  }
  return TRUE;
}

static gboolean
write_value (SvlPackedWriter *writer, SvlPackedValue *value)
{
  switch (value->kind) {
  case SVL_NODE_NUMBER:
    return write_number (writer, value);
  case SVL_NODE_STRING:
    return write_string (writer, value);
  case SVL_NODE_OBJECT:
  case SVL_NODE_ARRAY:
    svl_msgpack_append_head (
      writer->out, value->kind == SVL_NODE_OBJECT ? SVL_ITEM_MAP : SVL_ITEM_LIST, value->count, 0);
    return TRUE;
  default:
    g_string_append_c (writer->out, (char) (value->kind == SVL_NODE_NULL ? SVL_MSGPACK_NIL
                                            : *value->text.data == 't'   ? SVL_MSGPACK_TRUE
                                                                         : SVL_MSGPACK_FALSE));
    return TRUE;
  }
}

static void
lay_out_anew (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  g_autoptr (GString) head = g_string_new (NULL);
  guint code = svl_packed_get_code (patch->tag);
  guint32 count;

  svl_patch_measure_children (document, patch, &count);
  svl_msgpack_append_head (head, get_sort (code), count, code);
  svl_pieces_add_copy (pieces, svl_text_of_string (head));
  svl_pieces_add_children (pieces, document, patch);
}

const SvlPackedFormat svl_msgpack_format = {
  {
    SVL_PACKED_HOOKS,
    .name = "msgpack",
    .title = N_ ("MessagePack"),
    .probe = svl_msgpack_probe,
    .parse = svl_msgpack_parse,
    .decode = decode,
    .lay_out = svl_packed_lay_out,
    .describe_type = svl_packed_describe_type,
    .check_operation = svl_packed_check_operation,
    .finish = svl_packed_finish,
  },
  .key_types = { [SVL_KEY_BYTES] = "bytes" },
  .parser_size = sizeof (SvlPackedParser),
  .get_raw_value = get_raw_value,
  .describe_code = describe_code,
  .write_value = write_value,
  .lay_out_anew = lay_out_anew,
};
