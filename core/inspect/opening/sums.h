/* Lengths and checksums that a save stores of its own content. They are found by their values, so
 * that no game's header needs code of its own. */

#pragma once

#include "base/text.h"

typedef enum {
  SVL_SUM_SHA256,
  SVL_SUM_SHA1,
  SVL_SUM_MD5,
  SVL_SUM_CRC32,
  SVL_SUM_LENGTH,
} SvlSumKind;

typedef enum {
  SVL_STYLE_HEX,
  SVL_STYLE_UPPER_HEX,
  SVL_STYLE_BASE64,
  SVL_STYLE_BIG_ENDIAN, /* Which is also how a digest's own bytes stand. */
  SVL_STYLE_LITTLE_ENDIAN,
  SVL_STYLE_DECIMAL,
  SVL_STYLE_SIGNED_DECIMAL,
  SVL_STYLE_SEVEN_BITS,
} SvlSumStyle;

typedef struct {
  SvlSumKind kind;
  SvlSumStyle style;
  guint layer;          /* Of what it is the sum. */
  gboolean is_stripped; /* Of that without the blanks around it. */
  guint addend;         /* A length may count bytes of the header too. */
  gsize offset;
  gsize length;
} SvlStoredSum;

/* The marks in @text, ascending, as an array of SvlStoredSum. @layers is an array of GBytes. A
 * length may also count @text itself, or what follows the mark in it, and then @n_further bytes
 * more. */
GArray *svl_sums_find (SvlText text, const GPtrArray *layers, gsize n_further);

/* Whether all of @value is a sum of @subject, spelled as text. If so, it fills in @mark. */
gboolean svl_sum_match (SvlText value, SvlText subject, SvlStoredSum *mark);

/* Appends @text with each of its @marks made right for @layers. Fails if a length no longer fits.
 */
gboolean svl_sums_renew (const GArray *marks,
                         SvlText text,
                         const GPtrArray *layers,
                         GString *out,
                         GError **error);

/* Whether @text, apart from its @marks, has what looks like a checksum or a signature. */
gboolean svl_text_looks_sealed (SvlText text, const GArray *marks);

/* Such as "MD5", or NULL for a length. */
const char *svl_sum_kind_get_name (SvlSumKind kind);
