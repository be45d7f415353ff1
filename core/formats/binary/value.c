#include "formats/binary/value.h"

#include <math.h>

static guint64
store_signed (gint64 number)
{
  return number < 0 ? ~((guint64) number << 1) : (guint64) number << 1;
}

static gboolean
store_scalar (const SvlScalar *scalar, SvlWireValue *value)
{
  switch (scalar->kind) {
  case SVL_SCALAR_BOOLEAN:
    *value = (SvlWireValue){ SVL_WIRE_BOOLEAN, .word = scalar->boolean ? 1 : 0 };
    return TRUE;
  case SVL_SCALAR_UNSIGNED:
  case SVL_SCALAR_INTEGER:
    if (scalar->kind == SVL_SCALAR_UNSIGNED && scalar->natural > G_MAXINT64)
      *value = (SvlWireValue){ SVL_WIRE_NATURAL, .word = scalar->natural };
    else
      *value = (SvlWireValue){ SVL_WIRE_INTEGER, .word = store_signed (scalar->integer) };
    return TRUE;
  case SVL_SCALAR_DECIMAL:
    value->type = SVL_WIRE_DECIMAL;
    value->word = store_signed (scalar->decimal.mantissa) << SVL_WIRE_LOW_BITS |
                  (scalar->decimal.places - 1);
    return scalar->decimal.places - 1 <= SVL_WIRE_LOW_MASK;
  case SVL_SCALAR_DOUBLE:
    *value = (SvlWireValue){ SVL_WIRE_DOUBLE, .word = scalar->natural };
    return isfinite (scalar->real);
  default:
    return FALSE;
  }
}

static gboolean
prints_as (const SvlScalar *scalar, SvlText text)
{
  char digits[SVL_SCALAR_DIGITS];

  return svl_text_equal (svl_scalar_to_text (scalar, digits), text);
}

SvlWireValue
svl_wire_value_from_text (SvlText text, SvlWireType fallback)
{
  SvlScalar written = { SVL_SCALAR_TEXT, .text = text };
  SvlWireValue value;
  SvlScalar parsed;

  if (text.length < SVL_SCALAR_DIGITS &&
      store_scalar (svl_scalar_as_number (&written, &parsed), &value) && prints_as (&parsed, text))
    return value;
  return (SvlWireValue){ fallback, .text = text };
}

void
svl_wire_swap_numbers (gpointer numbers, SvlType type, gsize count)
{
  gsize size = svl_type_get_size (type);
  char *number = numbers;

  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    return;

  for (; count > 0; count--, number += size) {
    for (gsize i = 0; i < size / 2; i++) {
      char byte = number[i];

      number[i] = number[size - 1 - i];
      number[size - 1 - i] = byte;
    }
  }
}

SvlScalar
svl_wire_get_number (const char *at, SvlType type)
{
  char number[sizeof (guint64)];

  memcpy (number, at, svl_type_get_size (type));
  svl_wire_swap_numbers (number, type, 1);
  return svl_scalar_of_type (type, number);
}

void
svl_wire_array_from_text (SvlText text, SvlType type, GString *numbers, SvlWireValue *value)
{
  const char *end = text.data + text.length;

  g_string_truncate (numbers, 0);
  for (const char *start = text.data; text.length > 0 && start <= end;) {
    const char *space = memchr (start, ' ', (gsize) (end - start));
    SvlScalar word = { SVL_SCALAR_TEXT, .text = svl_text_between (start, space ? space : end) };
    char number[sizeof (guint64)];
    SvlScalar stored;

    if (!svl_scalar_to_type (&word, type, number))
      return;
    stored = svl_scalar_of_type (type, number);
    if (!prints_as (&stored, word.text))
      return;

    svl_wire_swap_numbers (number, type, 1);
    svl_append_text (numbers, (SvlText){ number, svl_type_get_size (type) });
    start += word.text.length + 1;
  }
  *value = (SvlWireValue){ SVL_WIRE_NUMBERS, .word = type, .text = svl_text_of_string (numbers) };
}

static void
append_scalar (GString *out, SvlScalar scalar)
{
  char digits[SVL_SCALAR_DIGITS];

  svl_append_text (out, svl_scalar_to_text (&scalar, digits));
}

SvlText
svl_wire_value_to_text (const SvlWireValue *value, GString *scratch)
{
  SvlScalar scalar;

  svl_wire_value_to_scalar (value, SVL_SCALAR_STRING, &scalar);
  if (svl_scalar_is_text (&scalar))
    return scalar.text;

  append_scalar (g_string_truncate (scratch, 0), scalar);
  if (value->type == SVL_WIRE_NUMBERS) {
    SvlType type = (SvlType) value->word;

    for (gsize at = 0; at < value->text.length; at += svl_type_get_size (type)) {
      if (at > 0)
        g_string_append_c (scratch, ' ');
      append_scalar (scratch, svl_wire_get_number (value->text.data + at, type));
    }
  }
  return svl_text_of_string (scratch);
}
