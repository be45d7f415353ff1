/* Finds out whether text is UTF-8, and what it claims to be. */

#pragma once

#include "base/text.h"

/* All zeros is the start. */
typedef struct {
  gsize position; /* How much is known to be valid. */
  gboolean has_non_ascii;
  gboolean is_invalid; /* A character that the end of the text cuts in two does not count. */
} SvlUtf8Check;

/* Checks a piece more. Returns TRUE while there is more to check. */
gboolean svl_utf8_check_step (SvlUtf8Check *check, SvlText text);

/* The encoding in an XML declaration, interned and in lower case, or NULL. */
const char *svl_get_declared_encoding (SvlText text);

/* Whether this system knows @encoding, as one that is not Unicode and leaves ASCII as it is. */
gboolean svl_is_legacy_encoding (const char *encoding);
