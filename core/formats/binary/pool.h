/* Distinct texts, each with the number of times that it was added. */

#pragma once

#include "base/text.h"

typedef struct {
  SvlText text;
  guint32 id; /* Counts up in the order of first use. */
  guint32 n_uses;
  guint32 rank; /* Set by svl_pool_rank(). */
} SvlPoolEntry;

typedef struct _SvlPool SvlPool;

SvlPool *svl_pool_new (void);
void svl_pool_free (SvlPool *pool);

/* Copies @text if it is new. The entry lasts as long as @pool. */
const SvlPoolEntry *svl_pool_add (SvlPool *pool, SvlText text);

/* The entries with at least @min_uses, the most used first so that they get the shortest numbers.
 */
GPtrArray *svl_pool_rank (SvlPool *pool, guint32 min_uses);

/* Every entry, by id. */
const GPtrArray *svl_pool_get_entries (const SvlPool *pool);
