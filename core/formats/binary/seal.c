#include "formats/binary/seal.h"

#include <xxhash.h>

#include "formats/binary/wire.h"

#define PARITY_OFFSET 8

static guint32
compute_parity (SvlText bytes)
{
  guint32 parity = 0;
  guint8 all = 0;

  for (gsize i = 0; i < bytes.length; i++) {
    guint8 byte = (guint8) bytes.data[i];

    all ^= byte;
    parity ^= (guint32) (i * 8) * (guint32) __builtin_parity (byte);
  }
  for (guint32 bit = 0; bit < 8; bit++)
    parity ^= bit * ((guint) all >> bit & 1U);
  return parity;
}

void
svl_seal_write (char *seal, SvlText bytes)
{
  svl_wire_put_u64 (seal, XXH3_64bits (bytes.data, bytes.length));
  svl_wire_put_u32 (seal + PARITY_OFFSET, compute_parity (bytes));
}

gboolean
svl_seal_check (const char *seal, char *bytes, gsize length, const char **flipped)
{
  guint64 checksum = svl_wire_get_u64 (seal);
  guint32 bit;

  if (XXH3_64bits (bytes, length) == checksum)
    return TRUE;

  bit = compute_parity ((SvlText){ bytes, length }) ^ svl_wire_get_u32 (seal + PARITY_OFFSET);
  if (bit / 8 >= length)
    return FALSE;

  svl_flip_bit (bytes, bit);
  if (XXH3_64bits (bytes, length) == checksum) {
    *flipped = bytes + bit / 8;
    return TRUE;
  }
  svl_flip_bit (bytes, bit);
  return FALSE;
}
