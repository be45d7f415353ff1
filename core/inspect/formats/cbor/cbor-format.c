/* Reading CBOR's values, and writing them no narrower than they were. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/error.h"
#include "inspect/formats/cbor/cbor-private.h"
#include "inspect/formats/packed/packed-writer.h"
#include "inspect/formats/packed/sharing.h"

#define HALF_SIGN 0x8000
#define HALF_INFINITY 0x7C00
#define HALF_NAN 0x7E00
#define HALF_FRACTION_BITS 10
#define HALF_LOWEST_EXPONENT (-24)

static SvlItemSort
get_sort (guint code)
{
  char head[1] = { (char) code };

  return svl_cbor_read_item (head, head + 1).sort;
}

/* By sign, and then by width. */
static const char *const integer_types[2][5] = {
  { "int", "uint8", "uint16", "uint32", "uint64" },
  { "int", "nint8", "nint16", "nint32", "nint64" },
};

static const char *
describe_code (guint32 tag)
{
  static const char *const floats[] = { "float16", "float32", "float64" };
  guint code = svl_packed_get_code (tag), minor = code & SVL_CBOR_MINOR_MASK;

  switch (get_sort (code)) {
  case SVL_ITEM_INTEGER:
    return integer_types[code >> 5][MAX (minor + 1, SVL_CBOR_ONE_BYTE) - SVL_CBOR_ONE_BYTE];
  case SVL_ITEM_FLOAT:
    return floats[code - SVL_CBOR_FLOAT16];
  case SVL_ITEM_BOOLEAN:
    return "bool";
  case SVL_ITEM_NULL:
    return code == SVL_CBOR_NULL ? "null" : "undefined";
  case SVL_ITEM_TEXT:
    return tag & SVL_TAG_BYTES ? "string<bytes>" : "string";
  case SVL_ITEM_BYTES:
    return "bytes";
  case SVL_ITEM_LIST:
    return "list";
  case SVL_ITEM_MAP:
    return "map";
  default:
    return tag & SVL_TAG_BYTES ? "opaque" : "string";
  }
}

static SvlText
get_raw_value (const SvlTree *tree, guint32 tag, const char *start, const char *end)
{
  SvlItem item = svl_cbor_read_item (start, end);

  return svl_text_between (
    item.sort == SVL_ITEM_TEXT || item.sort == SVL_ITEM_BYTES ? start + item.head : start, end);
}

static double
from_half (guint bits)
{
  int exponent = (int) (bits & HALF_INFINITY) >> HALF_FRACTION_BITS;
  guint fraction = bits & ((1 << HALF_FRACTION_BITS) - 1);
  double size = ldexp (fraction | (exponent > 0 ? 1 << HALF_FRACTION_BITS : 0),
                       MAX (exponent - 1, 0) + HALF_LOWEST_EXPONENT);

  if ((bits & HALF_INFINITY) == HALF_INFINITY)
    size = fraction ? NAN : INFINITY;
  return bits & HALF_SIGN ? -size : size;
}

/* Returns FALSE unless it is exact. Halves of one sign are ordered as their bits are. */
static gboolean
to_half (double number, guint *bits)
{
  guint size = 0;

  for (guint bit = HALF_SIGN >> 1; bit > 0; bit >>= 1)
    if ((size | bit) <= HALF_INFINITY && from_half (size | bit) <= fabs (number))
      size |= bit;

  *bits = isnan (number) ? HALF_NAN : size | (signbit (number) ? HALF_SIGN : 0);
  return isnan (number) || from_half (*bits) == number;
}

static void
decode (SvlPlace body, SvlText raw, GString *out)
{
  const char *end = raw.data + raw.length;
  SvlItem item = svl_cbor_read_item (raw.data, end);
  guint code = (guchar) *raw.data;

  if (code < SVL_CBOR_NEGATIVE) {
    g_string_append_printf (out, "%" G_GUINT64_FORMAT, item.argument);
  } else if (code < SVL_CBOR_BYTES && item.argument == G_MAXUINT64) {
    g_string_append (out, "-18446744073709551616");
  } else if (code < SVL_CBOR_BYTES) {
    g_string_append_printf (out, "-%" G_GUINT64_FORMAT, item.argument + 1);
  } else if (item.sort == SVL_ITEM_CHUNKS) {
    for (const char *p = raw.data + 1; p < end - 1; p += item.head + item.argument) {
      item = svl_cbor_read_item (p, end);
      svl_append_text (out, (SvlText){ p + item.head, item.argument });
    }
  } else if (code == SVL_CBOR_FLOAT16) {
    svl_packed_append_float (from_half ((guint) item.argument), out);
  } else if (item.sort == SVL_ITEM_FLOAT) {
    svl_number_decode (SVL_NUMBER_FLOAT32 + (code - SVL_CBOR_FLOAT32), SVL_BIG_ENDIAN, raw.data + 1,
                       out);
  } else {
    g_string_append (out, code == SVL_CBOR_TRUE    ? "true"
                          : code == SVL_CBOR_FALSE ? "false"
                                                   : "null");
  }
}

/* The head is no narrower than that of @model, which is the first byte of another. */
static void
append_head (GString *out, guint major, guint64 argument, guint model)
{
  guint minor = model & SVL_CBOR_MINOR_MASK;

  if (minor < SVL_CBOR_ONE_BYTE || minor > SVL_CBOR_EIGHT_BYTES)
    minor = (guint) MIN (argument, SVL_CBOR_ONE_BYTE);
  while (minor >= SVL_CBOR_ONE_BYTE && minor < SVL_CBOR_EIGHT_BYTES &&
         argument >> (8U << (minor - SVL_CBOR_ONE_BYTE)) > 0)
    minor++;

  g_string_append_c (out, (char) (major | minor));
  if (minor >= SVL_CBOR_ONE_BYTE)
    svl_append_uint (out, 1U << (minor - SVL_CBOR_ONE_BYTE), SVL_BIG_ENDIAN, argument);
}

static gboolean
write_integer (SvlPackedWriter *writer, const SvlPackedValue *value)
{
  gboolean is_negative;
  guint64 magnitude;
  guint model = 0;

  if (!svl_packed_read_integer (writer, value->text, G_MAXUINT64, &is_negative, &magnitude))
    return FALSE;

  for (guint i = 1; i < G_N_ELEMENTS (integer_types[0]); i++)
    if (svl_packed_is_type (value, integer_types[0][i]) ||
        svl_packed_is_type (value, integer_types[1][i]))
      model = SVL_CBOR_ONE_BYTE + i - 1;
  append_head (writer->out, is_negative ? SVL_CBOR_NEGATIVE : SVL_CBOR_UNSIGNED,
               magnitude - (guint) is_negative, model);
  return TRUE;
}

/* Writers choose the narrowest float that is exact, so a narrow one says nothing of the game's own
 * type, and widens rather than lose digits. */
static gboolean
write_float (SvlPackedWriter *writer, const SvlPackedValue *value)
{
  g_autoptr (GString) single = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean is_half = svl_packed_is_type (value, "float16");
  double number, narrowed;
  guint half;

  if (!svl_packed_read_float (writer, value->text, &number))
    return FALSE;

  if (is_half && to_half (number, &half)) {
    append_head (writer->out, SVL_CBOR_SIMPLE, half, SVL_CBOR_FLOAT16);
    return TRUE;
  }

  if ((is_half || svl_packed_is_type (value, "float32")) &&
      svl_number_encode (SVL_NUMBER_FLOAT32, SVL_BIG_ENDIAN, value->text, single, NULL))
    svl_number_decode (SVL_NUMBER_FLOAT32, SVL_BIG_ENDIAN, single->str, text);
  if (svl_text_to_double (svl_text_of_string (text), &narrowed) &&
      (narrowed == number || isnan (number))) {
    svl_append_text (g_string_append_c (writer->out, (char) SVL_CBOR_FLOAT32),
                     svl_text_of_string (single));
    return TRUE;
  }
  return svl_number_encode (SVL_NUMBER_FLOAT64, SVL_BIG_ENDIAN, value->text,
                            g_string_append_c (writer->out, (char) SVL_CBOR_FLOAT64),
                            writer->error);
}

static gboolean
write_string (SvlPackedWriter *writer, SvlPackedValue *value)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  gboolean is_text = !value->type || g_str_has_prefix (value->type, "string");

  if (!is_text && !svl_packed_is_type (value, "bytes") && !svl_packed_is_type (value, "opaque"))
    return svl_packed_fail_type (writer, value);
  if (!is_text && !svl_packed_read_bytes (writer, value, bytes))
    return FALSE;

  if (!svl_packed_is_type (value, "opaque"))
    append_head (writer->out, is_text ? SVL_CBOR_TEXT : SVL_CBOR_BYTES, value->text.length,
                 value->type ? value->code : 0);
  svl_append_text (writer->out, value->text);
  return TRUE;
}

/* Leaves @value with the type of the item itself. A value that is set keeps the tags it has. */
static gboolean
write_tags (SvlPackedWriter *writer, SvlPackedValue *value)
{
  g_auto (GStrv) tags = g_strsplit (value->type, ".", -1);
  guint64 number;

  for (guint i = 0; writer->typed && tags[i]; i++) {
    if (!g_str_has_prefix (tags[i], "tag") ||
        !g_ascii_string_to_unsigned (tags[i] + strlen ("tag"), 10, 0, G_MAXUINT64, &number, NULL) ||
        number == SVL_CBOR_TAG_SHAREABLE || number == SVL_CBOR_TAG_STRING_TABLE)
      return svl_packed_fail_type (writer, value);
    append_head (writer->out, SVL_CBOR_TAG, number, 0);
  }

  if (writer->typed)
    value->type = value->is_bytes ? "bytes" : NULL;
  else
    value->type = describe_code (value->code | (value->is_bytes ? SVL_TAG_BYTES : 0));
  return TRUE;
}

static gboolean
write_value (SvlPackedWriter *writer, SvlPackedValue *value)
{
  guint simple = SVL_CBOR_NULL;

  if (value->type && g_str_has_prefix (value->type, "tag") && !write_tags (writer, value))
    return FALSE;

  switch (value->kind) {
  case SVL_NODE_NUMBER:
    return (svl_packed_is_float (value) ? write_float : write_integer) (writer, value);
  case SVL_NODE_STRING:
    return write_string (writer, value);
  case SVL_NODE_OBJECT:
  case SVL_NODE_ARRAY:
    append_head (writer->out, value->kind == SVL_NODE_OBJECT ? SVL_CBOR_MAP : SVL_CBOR_LIST,
                 value->count, 0);
    return TRUE;
  default:
    if (value->kind == SVL_NODE_BOOLEAN)
      simple = *value->text.data == 't' ? SVL_CBOR_TRUE : SVL_CBOR_FALSE;
    else if (svl_packed_is_type (value, "undefined"))
      simple = SVL_CBOR_UNDEFINED;
    g_string_append_c (writer->out, (char) simple);
    return TRUE;
  }
}

static void
lay_out_anew (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  g_autoptr (GString) head = g_string_new (NULL);
  guint code = svl_packed_get_code (patch->tag);
  gboolean is_endless = (code & SVL_CBOR_MINOR_MASK) == SVL_CBOR_ENDLESS;
  guint32 count;

  svl_patch_measure_children (document, patch, &count);
  if (is_endless)
    g_string_append_c (head, (char) code);
  else
    append_head (head, code & SVL_CBOR_MAJOR_MASK, count, code);

  svl_pieces_add_copy (pieces, svl_text_of_string (head));
  svl_pieces_add_children (pieces, document, patch);
  if (is_endless)
    svl_pieces_add_text (pieces, svl_text ("\xFF"));
}

static gboolean
can_set_alone (const SvlDocument *document, SvlNode node, guint habits)
{
  SvlPlace body = svl_node_get_body (document, node);
  guint32 tag = svl_place_get_tag (body);

  if (habits & SVL_CBOR_NUMBERS_STRINGS && body.span->kind != SVL_NODE_NUMBER &&
      body.span->kind != SVL_NODE_BOOLEAN)
    return FALSE;
  return !(tag & SVL_PACKED_SHARED) &&
         !strstr (svl_packed_get_type_name (body.tree, tag).data, "tag28");
}

static gboolean
check_operation (const SvlDocument *document, SvlNode node, SvlOperation operation, GError **error)
{
  const SvlSharing *sharing = svl_node_get_whole_tree (document, node)->data;

  if (!sharing)
    return svl_packed_check_operation (document, node, operation, error);
  return (operation == SVL_OPERATION_SET && can_set_alone (document, node, sharing->habits)) ||
         svl_fail (error, SVL_ERROR_REFUSED,
                   _ ("This file refers to earlier items by their numbers, which such an edit "
                      "could change. Only a number or the like that is not shared can be set"));
}

const SvlPackedFormat svl_cbor_format = {
  {
    SVL_PACKED_HOOKS,
    .name = "cbor",
    .title = N_ ("CBOR"),
    .probe = svl_cbor_probe,
    .parse = svl_cbor_parse,
    .decode = decode,
    .lay_out = svl_packed_lay_out,
    .describe_type = svl_packed_describe_type,
    .get_link_target = svl_sharing_get_link_target,
    .check_operation = check_operation,
    .finish = svl_packed_finish,
  },
  .key_types = { [SVL_KEY_BYTES] = "bytes" },
  .parser_size = sizeof (SvlCborParser),
  .clear_parser = svl_cbor_clear_parser,
  .get_raw_value = get_raw_value,
  .describe_code = describe_code,
  .write_value = write_value,
  .lay_out_anew = lay_out_anew,
};
