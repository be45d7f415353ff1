#include "base/scalar.h"

/* Reads the usual integers and decimals, exactly and far faster than strtod() does. */
static gboolean
parse_plain_number (SvlText text, SvlScalar *number)
{
  const char *end = text.data + text.length;
  gboolean negative = text.length > 0 && *text.data == '-';
  const char *first = text.data + negative;
  const char *point = NULL;
  guint64 digits = 0;

  for (const char *p = first; p < end; p++) {
    if (*p == '.' && !point && p > first)
      point = p;
    else if (*p < '0' || *p > '9' || __builtin_mul_overflow (digits, 10, &digits) ||
             __builtin_add_overflow (digits, *p - '0', &digits))
      return FALSE;
  }

  if (first == end || (negative && (digits == 0 || digits - 1 > G_MAXINT64)))
    return FALSE;

  if (point) {
    number->kind = SVL_SCALAR_DECIMAL;
    number->decimal.mantissa = (gint64) (negative ? -digits : digits);
    number->decimal.places = (guint) (end - point - 1);
    return digits < (guint64) 1 << DBL_MANT_DIG && end - point - 1 <= SVL_MAX_DECIMAL_PLACES;
  }

  number->kind = negative ? SVL_SCALAR_INTEGER : SVL_SCALAR_UNSIGNED;
  number->natural = negative ? -digits : digits;
  return TRUE;
}

const SvlScalar *
svl_scalar_as_number (const SvlScalar *scalar, SvlScalar *parsed)
{
  SvlText text;

  if (!svl_scalar_is_text (scalar))
    return scalar;
  if (svl_text_is_word (scalar->text)) {
    parsed->kind = SVL_SCALAR_NONE;
    return parsed;
  }
  if (parse_plain_number (scalar->text, parsed))
    return parsed;

  text = svl_text_strip (scalar->text);
  if (text.length < scalar->text.length && parse_plain_number (text, parsed))
    return parsed;

  if (svl_text_is_boolean (text))
    *parsed = (SvlScalar){ SVL_SCALAR_BOOLEAN, .boolean = g_ascii_tolower (*text.data) == 't' };
  else
    parsed->kind = svl_text_to_double (text, &parsed->real) ? SVL_SCALAR_DOUBLE : SVL_SCALAR_NONE;
  return parsed;
}

gboolean
svl_scalar_convert_to_double (const SvlScalar *scalar, double *number)
{
  SvlScalar parsed;

  scalar = svl_scalar_as_number (scalar, &parsed);
  switch (scalar->kind) {
  case SVL_SCALAR_BOOLEAN:
    *number = scalar->boolean ? 1 : 0;
    return TRUE;
  case SVL_SCALAR_INTEGER:
    *number = (double) scalar->integer;
    return TRUE;
  case SVL_SCALAR_UNSIGNED:
    *number = (double) scalar->natural;
    return TRUE;
  case SVL_SCALAR_DECIMAL:
    *number = svl_decimal_to_double (scalar->decimal.mantissa, scalar->decimal.places);
    return TRUE;
  case SVL_SCALAR_FLOAT:
  case SVL_SCALAR_DOUBLE:
    *number = scalar->real;
    return TRUE;
  default:
    return FALSE;
  }
}

gboolean
svl_scalar_convert_to_int (const SvlScalar *scalar, gint64 *number)
{
  SvlScalar parsed;
  double real;

  scalar = svl_scalar_as_number (scalar, &parsed);
  if (scalar->kind == SVL_SCALAR_INTEGER)
    *number = scalar->integer;
  else if (scalar->kind == SVL_SCALAR_UNSIGNED)
    *number = (gint64) MIN (scalar->natural, G_MAXINT64);
  else if (svl_scalar_to_double (scalar, &real) && !isnan (real))
    *number = real >= 0x1p63 ? G_MAXINT64 : (gint64) MAX (real, -0x1p63);
  else
    return FALSE;
  return TRUE;
}

gboolean
svl_scalar_to_uint (const SvlScalar *scalar, guint64 *number)
{
  SvlScalar parsed;
  double real;

  scalar = svl_scalar_as_number (scalar, &parsed);
  if (scalar->kind == SVL_SCALAR_UNSIGNED)
    *number = scalar->natural;
  else if (scalar->kind == SVL_SCALAR_INTEGER)
    *number = (guint64) MAX (scalar->integer, 0);
  else if (svl_scalar_to_double (scalar, &real) && !isnan (real))
    *number = real >= 0x1p64 ? G_MAXUINT64 : (guint64) MAX (real, 0);
  else
    return FALSE;
  return TRUE;
}

typedef union {
  gint8 int8;
  guint8 uint8;
  gint16 int16;
  guint16 uint16;
  gint32 int32;
  guint32 uint32;
  gint64 int64;
  guint64 uint64;
  float single;
  double real;
} Number;

gsize
svl_type_get_size (SvlType type)
{
  static const guint8 sizes[] = { 1, 1, 2, 2, 4, 4, 8, 8, sizeof (float), sizeof (double) };

  return sizes[type];
}

static Number
narrow (gint64 wide, SvlType type)
{
  switch (type) {
  case SVL_TYPE_INT8:
    return (Number){ .int8 = (gint8) CLAMP (wide, G_MININT8, G_MAXINT8) };
  case SVL_TYPE_UINT8:
    return (Number){ .uint8 = (guint8) CLAMP (wide, 0, G_MAXUINT8) };
  case SVL_TYPE_INT16:
    return (Number){ .int16 = (gint16) CLAMP (wide, G_MININT16, G_MAXINT16) };
  case SVL_TYPE_UINT16:
    return (Number){ .uint16 = (guint16) CLAMP (wide, 0, G_MAXUINT16) };
  case SVL_TYPE_INT32:
    return (Number){ .int32 = (gint32) CLAMP (wide, G_MININT32, G_MAXINT32) };
  case SVL_TYPE_UINT32:
    return (Number){ .uint32 = (guint32) CLAMP (wide, 0, G_MAXUINT32) };
  default:
    return (Number){ .int64 = wide };
  }
}

gboolean
svl_scalar_to_type (const SvlScalar *scalar, SvlType type, gpointer number)
{
  Number result;

  if (type == SVL_TYPE_FLOAT || type == SVL_TYPE_DOUBLE) {
    if (!svl_scalar_to_double (scalar, &result.real))
      return FALSE;
    if (type == SVL_TYPE_FLOAT)
      result.single = svl_narrow_to_float (result.real);
  } else if (type == SVL_TYPE_UINT64) {
    if (!svl_scalar_to_uint (scalar, &result.uint64))
      return FALSE;
  } else {
    if (!svl_scalar_to_int (scalar, &result.int64))
      return FALSE;
    result = narrow (result.int64, type);
  }

  memcpy (number, &result, svl_type_get_size (type));
  return TRUE;
}

SvlScalar
svl_scalar_of_type (SvlType type, gconstpointer number)
{
  Number n = { .uint64 = 0 };

  memcpy (&n, number, svl_type_get_size (type));
  switch (type) {
  case SVL_TYPE_INT8:
    return (SvlScalar){ SVL_SCALAR_INTEGER, .integer = (gint64) n.int8 };
  case SVL_TYPE_UINT8:
    return (SvlScalar){ SVL_SCALAR_INTEGER, .integer = n.uint8 };
  case SVL_TYPE_INT16:
    return (SvlScalar){ SVL_SCALAR_INTEGER, .integer = n.int16 };
  case SVL_TYPE_UINT16:
    return (SvlScalar){ SVL_SCALAR_INTEGER, .integer = n.uint16 };
  case SVL_TYPE_INT32:
    return (SvlScalar){ SVL_SCALAR_INTEGER, .integer = n.int32 };
  case SVL_TYPE_UINT32:
    return (SvlScalar){ SVL_SCALAR_INTEGER, .integer = n.uint32 };
  case SVL_TYPE_INT64:
    return (SvlScalar){ SVL_SCALAR_INTEGER, .integer = n.int64 };
  case SVL_TYPE_UINT64:
    return (SvlScalar){ SVL_SCALAR_UNSIGNED, .natural = n.uint64 };
  case SVL_TYPE_FLOAT:
    return (SvlScalar){ SVL_SCALAR_FLOAT, .real = n.single };
  default:
    return (SvlScalar){ SVL_SCALAR_DOUBLE, .real = n.real };
  }
}

static SvlText
print_decimal (guint64 magnitude, gboolean negative, guint places, char *digits)
{
  char *end = digits + SVL_SCALAR_DIGITS;
  char *p = end;

  for (guint n = 0; magnitude > 0 || n <= places; n++, magnitude /= 10) {
    if (n == places && places > 0)
      *--p = '.';
    *--p = (char) ('0' + magnitude % 10);
  }
  if (negative)
    *--p = '-';
  return svl_text_between (p, end);
}

static SvlText
print_signed (gint64 number, guint places, char *digits)
{
  return print_decimal (number < 0 ? -(guint64) number : (guint64) number, number < 0, places,
                        digits);
}

/* Finds the shortest decimal that gives @real back, if it is of an everyday size. That is most of a
 * game's numbers, and many times faster than printf(). */
static gboolean
find_decimal (double real, gboolean is_float, gint64 *mantissa, guint *places)
{
  double scale = 1;

  if (!(fabs (real) >= 1e-4 && fabs (real) < 1e7))
    return FALSE;

  for (*places = 0; fabs (real) * scale < 1e15; ++*places) {
    double back;

    *mantissa = llround (real * scale);
    back = svl_decimal_to_double (*mantissa, *places);
    if (is_float ? (float) back == (float) real : back == real)
      return TRUE;
    scale *= 10;
  }
  return FALSE;
}

/* With the fewest of the usual numbers of digits that give @real back. */
static SvlText
print_real (double real, gboolean is_float, char *digits)
{
  static const char *const formats[2][5] = { { "%.15g", "%.16g", "%.17g" },
                                             { "%.6g", "%.7g", "%.8g", "%.9g" } };
  gint64 mantissa;
  guint places;

  if (find_decimal (real, is_float, &mantissa, &places))
    return print_signed (mantissa, places, digits);
  if (!isfinite (real))
    return svl_text (isnan (real) ? "NaN" : real > 0 ? "Infinity" : "-Infinity");

  for (const char *const *format = formats[is_float]; *format; format++) {
    SvlScalar printed = { SVL_SCALAR_TEXT, .text = svl_text (g_ascii_formatd (
                                             digits, SVL_SCALAR_DIGITS, *format, real)) };
    double back = 0;

    svl_scalar_to_double (&printed, &back);
    if (is_float ? (float) back == (float) real : back == real)
      break;
  }
  return svl_text (digits);
}

SvlText
svl_scalar_to_text (const SvlScalar *scalar, char digits[SVL_SCALAR_DIGITS])
{
  switch (scalar->kind) {
  case SVL_SCALAR_BOOLEAN:
    return svl_text (scalar->boolean ? "true" : "false");
  case SVL_SCALAR_INTEGER:
    return print_signed (scalar->integer, 0, digits);
  case SVL_SCALAR_UNSIGNED:
    return print_decimal (scalar->natural, FALSE, 0, digits);
  case SVL_SCALAR_DECIMAL:
    return print_signed (scalar->decimal.mantissa, scalar->decimal.places, digits);
  case SVL_SCALAR_FLOAT:
  case SVL_SCALAR_DOUBLE:
    return print_real (scalar->real, scalar->kind == SVL_SCALAR_FLOAT, digits);
  case SVL_SCALAR_STRING:
  case SVL_SCALAR_TEXT:
    return scalar->text;
  default:
    return svl_text ("");
  }
}
