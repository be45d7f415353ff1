/* Sixteen bytes of text at once. Comparing a chunk with a character compares each of its bytes, and
 * the compiler makes that one instruction where the processor has one. */

#pragma once

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "base/text.h"

#define SVL_CHUNK_SIZE 16

typedef guint8 SvlChunk __attribute__ ((vector_size (SVL_CHUNK_SIZE)));

/* What a comparison gives: -1 for each byte where it holds, and 0 for the rest. */
typedef gint8 SvlChunkTest __attribute__ ((vector_size (SVL_CHUNK_SIZE)));

/* All sixteen bytes from @p have to be readable. */
static inline SvlChunk
svl_chunk_load (const char *p)
{
  SvlChunk chunk;

  memcpy (&chunk, p, sizeof chunk);
  return chunk;
}

/* A bit for each byte where @test holds. The first byte's is the lowest. */
static inline guint
svl_chunk_get_bits (SvlChunkTest test)
{
#ifdef __SSE2__
  return (guint) _mm_movemask_epi8 ((__m128i) test);
#else
  /* The product gathers the top bit of each byte in its own top byte. */
  const guint64 top_bits = G_GUINT64_CONSTANT (0x8080808080808080);
  const guint64 gather = G_GUINT64_CONSTANT (0x0002040810204081);
  guint64 halves[2];

  memcpy (halves, &test, sizeof halves);
  return (guint) ((GUINT64_FROM_LE (halves[0]) & top_bits) * gather >> 56 |
                  (GUINT64_FROM_LE (halves[1]) & top_bits) * gather >> 56 << 8);
#endif
}

/* The place of the first byte where @test holds, or SVL_CHUNK_SIZE. */
static inline guint
svl_chunk_find (SvlChunkTest test)
{
  return (guint) __builtin_ctz (svl_chunk_get_bits (test) | 1U << SVL_CHUNK_SIZE);
}

/* The first @length bytes of @chunk, and zeros after them. */
static inline SvlChunk
svl_chunk_keep (SvlChunk chunk, gsize length)
{
  static const char ones_then_zeros[2 * SVL_CHUNK_SIZE] = { [0 ... SVL_CHUNK_SIZE - 1] = '\xFF' };

  return chunk & svl_chunk_load (ones_then_zeros + SVL_CHUNK_SIZE - length);
}

/* Past any white space, in text that ends in a NUL with a chunk to spare after it. */
static inline const char *
svl_skip_padded_space (const char *p)
{
  guint length;

  if (G_LIKELY ((guchar) p[0] > ' '))
    return p;
  if (p[0] == ' ' && (guchar) p[1] > ' ')
    return p + 1;

  do {
    SvlChunk chunk = svl_chunk_load (p);

    length =
      svl_chunk_find (~((chunk == ' ') | (chunk == '\n') | (chunk == '\t') | (chunk == '\r')));
    p += length;
  } while (length == SVL_CHUNK_SIZE);
  return p;
}
