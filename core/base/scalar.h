/* One value of a save, in whichever form its format keeps it, and what a game can ask it to be. */

#pragma once

#include <float.h>
#include <math.h>
#include <saveloupe/record.h>

#include "base/text.h"

typedef enum {
  SVL_SCALAR_NONE, /* A container has no value. */
  SVL_SCALAR_NULL,
  SVL_SCALAR_BOOLEAN,
  SVL_SCALAR_INTEGER,
  SVL_SCALAR_UNSIGNED,
  SVL_SCALAR_DECIMAL,
  SVL_SCALAR_FLOAT, /* In `real`, but with no more digits than a float has. */
  SVL_SCALAR_DOUBLE,
  SVL_SCALAR_STRING,
  SVL_SCALAR_TEXT, /* As written, and a number or a boolean if it reads as one. */
} SvlScalarKind;

#define SVL_MAX_DECIMAL_PLACES 22

typedef struct {
  SvlScalarKind kind;
  union {
    gboolean boolean;
    gint64 integer;
    guint64 natural;
    struct {
      gint64 mantissa; /* Of less than 2^53 either way. */
      guint places;    /* The digits after the point, up to SVL_MAX_DECIMAL_PLACES. */
    } decimal;
    double real;
    SvlText text;
  };
} SvlScalar;

static inline gboolean
svl_scalar_is_text (const SvlScalar *scalar)
{
  return scalar->kind == SVL_SCALAR_STRING || scalar->kind == SVL_SCALAR_TEXT;
}

/* Exactly what reading its digits would give. */
static inline double
svl_decimal_to_double (gint64 mantissa, guint places)
{
  static const double powers[SVL_MAX_DECIMAL_PLACES + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
  };

  return (double) mantissa / powers[places];
}

static inline float
svl_narrow_to_float (double number)
{
  return (float) (fabs (number) > FLT_MAX && isfinite (number) ? copysign (FLT_MAX, number)
                                                               : number);
}

/* Whether the start of @text alone shows that it is neither a number nor a boolean. */
static inline gboolean
svl_text_is_word (SvlText text)
{
  guchar first = text.length > 0 ? (guchar) text.data[0] : 0;

  return first >= 'A' && first != 'I' && first != 'N' && (first | 0x20) != 't' &&
         (first | 0x20) != 'f';
}

/* Gives @scalar itself unless it is text, which is read into @parsed. */
const SvlScalar *svl_scalar_as_number (const SvlScalar *scalar, SvlScalar *parsed);

/* These return FALSE, and leave the result alone, if @scalar is no number or boolean. What is out
 * of range is clamped. */
gboolean svl_scalar_convert_to_int (const SvlScalar *scalar, gint64 *number);
gboolean svl_scalar_to_uint (const SvlScalar *scalar, guint64 *number);
gboolean svl_scalar_convert_to_double (const SvlScalar *scalar, double *number);
gboolean svl_scalar_to_type (const SvlScalar *scalar, SvlType type, gpointer number);

/* The same, without a call for what a binary save mostly holds. */
static inline gboolean
svl_scalar_to_int (const SvlScalar *scalar, gint64 *number)
{
  if (scalar->kind != SVL_SCALAR_INTEGER)
    return svl_scalar_convert_to_int (scalar, number);

  *number = scalar->integer;
  return TRUE;
}

static inline gboolean
svl_scalar_to_double (const SvlScalar *scalar, double *number)
{
  if (scalar->kind == SVL_SCALAR_INTEGER)
    *number = (double) scalar->integer;
  else if (scalar->kind == SVL_SCALAR_DECIMAL)
    *number = svl_decimal_to_double (scalar->decimal.mantissa, scalar->decimal.places);
  else if (scalar->kind == SVL_SCALAR_BOOLEAN)
    *number = scalar->boolean ? 1 : 0;
  else
    return svl_scalar_convert_to_double (scalar, number);
  return TRUE;
}

/* @number need not be aligned. */
SvlScalar svl_scalar_of_type (SvlType type, gconstpointer number);
gsize svl_type_get_size (SvlType type);

#define SVL_SCALAR_DIGITS 48

/* The text of any value, which is empty for none and for null. That of a number is in @digits. */
SvlText svl_scalar_to_text (const SvlScalar *scalar, char digits[SVL_SCALAR_DIGITS]);
