/* A seal tells whether bytes have changed, and which bit it was if only one has: their xxHash, and
 * the exclusive or of the positions of their set bits. */

#pragma once

#include "base/text.h"

#define SVL_SEAL_SIZE 12

void svl_seal_write (char *seal, SvlText bytes);

/* Returns FALSE if @bytes are not those that were sealed. A single flipped bit is put right in
 * place instead, and @flipped is then set to the byte that had it. */
gboolean svl_seal_check (const char *seal, char *bytes, gsize length, const char **flipped);

static inline void
svl_flip_bit (char *bytes, gsize bit)
{
  bytes[bit / 8] = (char) (bytes[bit / 8] ^ 1 << bit % 8);
}
