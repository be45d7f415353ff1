/* The short names that a parser has met lately. Most of a save's nodes have one of them, and it is
 * found here in a few instructions, whatever its length. All zeros is an empty cache. */

#pragma once

#include "base/chunk.h"
#include "document/names.h"

#define SVL_NAME_CACHE_BITS 10

typedef struct {
  guint64 spellings[1 << SVL_NAME_CACHE_BITS][2];
  SvlName ids[1 << SVL_NAME_CACHE_BITS];
} SvlNameCache;

/* Like svl_names_intern(), for a name in a builder's text that has no NUL in it. */
static inline SvlName
svl_name_cache_intern (SvlNameCache *cache, SvlNames *names, SvlText name)
{
  const guint64 golden_ratio = G_GUINT64_CONSTANT (0x9E3779B97F4A7C15);
  guint64 spelling[2], slot;
  SvlChunk chunk;

  if (name.length == 0 || name.length > SVL_CHUNK_SIZE)
    return svl_names_intern (names, name);

  chunk = svl_chunk_keep (svl_chunk_load (name.data), name.length);
  memcpy (spelling, &chunk, sizeof spelling);
  slot = (spelling[0] + 3 * spelling[1]) * golden_ratio >> (64 - SVL_NAME_CACHE_BITS);

  if (G_UNLIKELY (cache->spellings[slot][0] != spelling[0] ||
                  cache->spellings[slot][1] != spelling[1])) {
    memcpy (cache->spellings[slot], spelling, sizeof spelling);
    cache->ids[slot] = svl_names_intern (names, name);
  }
  return cache->ids[slot];
}
