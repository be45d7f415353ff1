/* Between stored values, scalars and text. Each stored value stands for exactly one text. */

#pragma once

#include "formats/binary/cursor.h"

/* A boolean or a number if one stands for @text, or else @fallback with the text itself. */
SvlWireValue svl_wire_value_from_text (SvlText text, SvlWireType fallback);

/* An array of @type, in @numbers, if one stands for @text. Otherwise @value is left alone. */
void svl_wire_array_from_text (SvlText text, SvlType type, GString *numbers, SvlWireValue *value);

/* The text of a value that is not a record. An array's numbers have a space between them. It may
 * point into @scratch. */
SvlText svl_wire_value_to_text (const SvlWireValue *value, GString *scratch);

/* Turns numbers between this machine's byte order and the file's. */
void svl_wire_swap_numbers (gpointer numbers, SvlType type, gsize count);

/* The number of @type that is stored at @at. */
SvlScalar svl_wire_get_number (const char *at, SvlType type);

static inline gint64
svl_wire_get_signed (guint64 word)
{
  return (gint64) (word >> 1 ^ -(word & 1));
}

/* A record and an array have none. A string is given @string_kind. */
G_ALWAYS_INLINE static inline void
svl_wire_value_to_scalar (const SvlWireValue *value, SvlScalarKind string_kind, SvlScalar *scalar)
{
  if (value->type == SVL_WIRE_INTEGER) {
    scalar->kind = SVL_SCALAR_INTEGER;
    scalar->integer = svl_wire_get_signed (value->word);
  } else if (value->type == SVL_WIRE_DECIMAL) {
    scalar->kind = SVL_SCALAR_DECIMAL;
    scalar->decimal.mantissa = svl_wire_get_signed (value->word >> SVL_WIRE_LOW_BITS);
    scalar->decimal.places = (guint) (value->word & SVL_WIRE_LOW_MASK) + 1;
  } else if (value->type == SVL_WIRE_STRING || value->type == SVL_WIRE_NUMERAL) {
    scalar->kind = value->type == SVL_WIRE_STRING ? string_kind : SVL_SCALAR_TEXT;
    scalar->text = value->text;
  } else if (value->type == SVL_WIRE_BOOLEAN) {
    scalar->kind = SVL_SCALAR_BOOLEAN;
    scalar->boolean = value->word != 0;
  } else if (value->type == SVL_WIRE_NATURAL || value->type == SVL_WIRE_DOUBLE) {
    scalar->kind = value->type == SVL_WIRE_NATURAL ? SVL_SCALAR_UNSIGNED : SVL_SCALAR_DOUBLE;
    scalar->natural = value->word;
  } else {
    scalar->kind = value->type == SVL_WIRE_NULL ? SVL_SCALAR_NULL : SVL_SCALAR_NONE;
  }
}
