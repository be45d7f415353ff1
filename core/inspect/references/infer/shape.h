/* What a value looks like, which says how much it means when it equals an id. */

#pragma once

#include "base/text.h"

typedef enum {
  SVL_SHAPE_OTHER,  /* No id looks like this: a fraction, a boolean, a long text. */
  SVL_SHAPE_NONE,   /* A usual spelling of "refers to nothing". "0" is a number. */
  SVL_SHAPE_NUMBER, /* A whole number that is small enough to be a quantity. */
  SVL_SHAPE_LONG,   /* A whole number of ten digits or more. */
  SVL_SHAPE_GUID,
  SVL_SHAPE_TYPED, /* unit:12 */
  SVL_SHAPE_TOKEN, /* Letters and digits without spaces: Human1 */
  SVL_SHAPE_WORD,  /* Any other short text. */
  SVL_SHAPE_PATH,  /* ../../unit[2] */
  SVL_N_SHAPES,
} SvlValueShape;

#define SVL_MAX_NUMBER_DIGITS 9

SvlValueShape svl_shape_of (SvlText text);

/* Whether no field would be called @name, so that it is the key of a map: a number, a GUID, or the
 * path of an asset or an object. */
gboolean svl_name_is_key (SvlText name);

/* What stands between the ids of a packed list. */
#define SVL_PACKING_SEPARATORS ",;| \t\r\n"

/* Takes the first part of a packed list off @rest. It is empty at the end. */
SvlText svl_take_packed_part (SvlText *rest);

/* Whether @text is several things that could be ids, as "4,9,12" is. */
gboolean svl_is_packed (SvlText text);

/* The length of the GUID that @text starts with, or 0. */
gsize svl_measure_guid (SvlText text);

/* The value of text whose shape is SVL_SHAPE_NUMBER. */
gint64 svl_read_small_number (SvlText text);

/* Whether @text is an SVL_SHAPE_NUMBER without a sign or a leading zero, as most values are. */
static inline gboolean
svl_read_plain_number (SvlText text, guint32 *number)
{
  if (text.length == 0 || text.length > SVL_MAX_NUMBER_DIGITS ||
      (text.data[0] == '0' && text.length > 1))
    return FALSE;

  *number = 0;
  for (gsize i = 0; i < text.length; i++) {
    if (text.data[i] < '0' || text.data[i] > '9')
      return FALSE;
    *number = *number * 10 + (guint32) (text.data[i] - '0');
  }
  return TRUE;
}

/* The shape that stands for all those that one id space can mix with @shape. */
static inline SvlValueShape
svl_shape_get_family (SvlValueShape shape)
{
  return shape == SVL_SHAPE_LONG   ? SVL_SHAPE_NUMBER
         : shape == SVL_SHAPE_WORD ? SVL_SHAPE_TOKEN
                                   : shape;
}

/* Whether nothing would equal an id of @shape by chance. */
static inline gboolean
svl_shape_is_distinctive (SvlValueShape shape)
{
  return shape == SVL_SHAPE_LONG || shape == SVL_SHAPE_GUID || shape == SVL_SHAPE_TYPED;
}
