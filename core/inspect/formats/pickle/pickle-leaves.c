/* Reading the values that are no containers. */

#include "inspect/formats/packed/big-integer.h"
#include "inspect/formats/pickle/pickle-private.h"

#define REPLACEMENT_CHARACTER 0xFFFD

/* The number in @count digits at the start of @rest, which it moves past them; or -1. */
static gint64
take_digits (SvlText *rest, guint base, guint count)
{
  gint64 number = 0;

  for (guint i = 0; i < count; i++) {
    guint digit = (guint) g_ascii_xdigit_value ((char) svl_bytes_get_byte (*rest, i));

    if (digit >= base)
      return -1;
    number = number * base + digit;
  }
  *rest = svl_bytes_from (*rest, count);
  return number;
}

/* Python 2's string, in quotes. What comes of it need not be text. */
static void
append_unquoted (SvlText rest, GString *out)
{
  static const char letters[] = "\\'\"nrtabfv", meanings[] = "\\'\"\n\r\t\a\b\f\v";

  rest = svl_text_strip (rest);
  for (rest = svl_bytes_slice (rest, 1, MAX (rest.length, 2) - 2); rest.length > 0;) {
    char c = *rest.data, next = (char) svl_bytes_get_byte (rest, 1);
    const char *letter = c == '\\' && next ? strchr (letters, next) : NULL;
    SvlText digits = svl_bytes_from (rest, next == 'x' ? 2 : 1);
    gint64 code = c != '\\' ? -1 : take_digits (&digits, next == 'x' ? 16 : 8, next == 'x' ? 2 : 3);

    g_string_append_c (out, letter ? meanings[letter - letters] : code >= 0 ? (char) code : c);
    rest = code >= 0 ? digits : svl_bytes_from (rest, letter ? 2 : 1);
  }
}

static gunichar
take_character (SvlText *rest)
{
  SvlText digits = svl_bytes_from (*rest, 2);
  gint64 code = svl_text_has_prefix (*rest, "\\u")   ? take_digits (&digits, 16, 4)
                : svl_text_has_prefix (*rest, "\\U") ? take_digits (&digits, 16, 8)
                                                     : -1;
  gunichar c = code >= 0 ? (gunichar) code : svl_bytes_get_byte (*rest, 0);

  *rest = code >= 0 ? digits : svl_bytes_from (*rest, 1);
  return c;
}

/* Latin-1, with escapes for the rest. */
static void
append_unescaped (SvlText rest, GString *out)
{
  while (rest.length > 0) {
    gunichar c = take_character (&rest);
    SvlText after = rest;
    gunichar low = c >= 0xD800 && c < 0xDC00 ? take_character (&after) : 0;

    if (low >= 0xDC00 && low < 0xE000) {
      c = 0x10000 + ((c - 0xD800) << 10) + (low - 0xDC00);
      rest = after;
    }
    g_string_append_unichar (out, g_unichar_validate (c) ? c : REPLACEMENT_CHARACTER);
  }
}

void
svl_pickle_append_string (SvlOp op, GString *out)
{
  if (op.code == SVL_OP_STRING)
    append_unquoted (op.operand, out);
  else if (op.code == SVL_OP_UNICODE)
    append_unescaped (op.operand, out);
  else
    svl_append_text (out, op.operand);
}

static SvlText
get_digits (SvlOp op)
{
  SvlText digits = svl_text_strip (op.operand);

  digits.length -= digits.length > 0 && digits.data[digits.length - 1] == 'L';
  return digits;
}

static gboolean
is_readable (SvlOp op)
{
  g_autoptr (GString) text = NULL;

  switch (op.code) {
  case SVL_OP_INT:
  case SVL_OP_LONG:
    return svl_text_is_integer (get_digits (op));
  case SVL_OP_LONG4:
    return op.operand.length <= SVL_LONGEST_BIG_INTEGER;
  case SVL_OP_STRING:
    append_unquoted (op.operand, text = g_string_new (NULL));
    return svl_text_is_utf8 (svl_text_of_string (text));
  default:
    return svl_pickle_opcodes[op.code].type != NULL;
  }
}

SvlPickleLeaf
svl_pickle_describe_unusual_leaf (guint code, SvlText operand)
{
  SvlOp op = { code, operand };
  const SvlOpcode *opcode = &svl_pickle_opcodes[op.code];

  if (!is_readable (op))
    return (SvlPickleLeaf){ SVL_PICKLE_OPAQUE | SVL_TAG_BYTES, SVL_NODE_STRING, TRUE };
  if (op.code == SVL_OP_INT &&
      (svl_text_is (get_digits (op), "00") || svl_text_is (get_digits (op), "01")))
    return (SvlPickleLeaf){ SVL_PICKLE_BOOLEAN_LINE, SVL_NODE_BOOLEAN, TRUE };
  if (opcode->kind != SVL_NODE_STRING || opcode->form == SVL_OPERAND_LINES)
    return (SvlPickleLeaf){ op.code, opcode->kind, TRUE };
  if (g_str_has_prefix (opcode->type, "byte") || !svl_text_is_utf8 (op.operand))
    return (SvlPickleLeaf){ op.code | SVL_TAG_BYTES, SVL_NODE_STRING, TRUE };
  return (SvlPickleLeaf){ op.code, SVL_NODE_STRING, FALSE };
}

SvlText
svl_pickle_get_raw_value (const SvlTree *tree, guint32 tag, const char *start, const char *end)
{
  SvlOp op = svl_pickle_read_op (start, end);

  if (svl_packed_get_code (tag) == SVL_OP_GLOBAL)
    return svl_packed_get_type_name (tree, tag);
  if (svl_packed_get_code (tag) == SVL_PICKLE_OPAQUE || op.end == start + 1)
    return svl_text_between (start, op.end);
  return op.operand;
}

static void
append_long (SvlText bytes, GString *out)
{
  g_autoptr (GString) magnitude = g_string_new_len (bytes.data, (gssize) bytes.length);
  gboolean is_negative = bytes.length > 0 && bytes.data[bytes.length - 1] & 0x80;

  if (is_negative)
    svl_big_integer_negate (magnitude);
  svl_big_integer_append (is_negative, svl_text_of_string (magnitude), out);
}

void
svl_pickle_decode (SvlPlace body, SvlText raw, GString *out)
{
  SvlOp op = { svl_packed_get_code (svl_place_get_tag (body)), raw };

  switch (op.code) {
  case SVL_OP_NONE:
    g_string_append (out, "null");
    break;
  case SVL_OP_NEWTRUE:
  case SVL_OP_NEWFALSE:
  case SVL_PICKLE_BOOLEAN_LINE:
    g_string_append (
      out, op.code == SVL_OP_NEWTRUE || svl_text_is (get_digits (op), "01") ? "true" : "false");
    break;
  case SVL_OP_BININT1:
  case SVL_OP_BININT2:
  case SVL_OP_BININT:
    svl_number_decode (raw.length == 4 ? SVL_NUMBER_INT32 : SVL_NUMBER_UINT8 + (raw.length == 2),
                       SVL_LITTLE_ENDIAN, raw.data, out);
    break;
  case SVL_OP_INT:
  case SVL_OP_LONG:
    svl_append_text (out, get_digits (op));
    break;
  case SVL_OP_LONG1:
  case SVL_OP_LONG4:
    append_long (raw, out);
    break;
  case SVL_OP_BINFLOAT:
    svl_number_decode (SVL_NUMBER_FLOAT64, SVL_BIG_ENDIAN, raw.data, out);
    break;
  case SVL_OP_FLOAT:
    svl_packed_decode_c_float (raw, out);
    break;
  default:
    svl_pickle_append_string (op, out);
  }
}
