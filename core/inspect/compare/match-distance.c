/* Pairs two lists with the fewest changes, additions and removals, by Ukkonen's method of following
 * each diagonal as far as it goes. The search gives up after MOST_EDITS, keeps the path that got
 * furthest and starts again from there, so its time grows in step with the lists. */

#include "inspect/compare/matching.h"

#define MOST_EDITS 96

typedef enum {
  MOVE_CHANGE,
  MOVE_REMOVE,
  MOVE_ADD,
} Move;

/* How far some number of edits gets along one diagonal, where new position = old position +
 * diagonal. Positions are in the old list, and -1 where the diagonal cannot be reached. */
typedef struct {
  gint64 start; /* Just after the last edit. */
  gint64 end;   /* After the equal items that follow it. */
  Move move;
} Reach;

typedef struct {
  SvlMatching *matching;
  const SvlNode *old;
  const SvlNode *new;
  gint64 n_old;
  gint64 n_new;
  Reach *reaches;
} Search;

/* The diagonal that each move comes from, relative to the one that it leads to. */
static const int origins[] = { [MOVE_CHANGE] = 0, [MOVE_REMOVE] = 1, [MOVE_ADD] = -1 };

static Reach *
get_reach (const Search *search, int edits, int diagonal)
{
  return &search->reaches[edits * edits + edits + diagonal];
}

static Reach
extend (const Search *search, int edits, int diagonal)
{
  const guint64 *old_digests = search->matching->sides[SVL_OLD].digests;
  const guint64 *new_digests = search->matching->sides[SVL_NEW].digests;
  gint64 limit = MIN (search->n_old, search->n_new - diagonal);
  Reach reach = { edits == 0 ? 0 : -1 };

  for (Move move = MOVE_CHANGE; move <= MOVE_ADD; move++) {
    int origin = diagonal + origins[move];
    gint64 from = ABS (origin) < edits ? get_reach (search, edits - 1, origin)->end : -1;
    gint64 to = from + (move != MOVE_ADD);

    if (from >= 0 && to <= limit && to > reach.start)
      reach = (Reach){ to, to, move };
  }

  for (reach.end = reach.start; reach.end >= 0 && reach.end < limit; reach.end++)
    if (old_digests[search->old[reach.end]] != new_digests[search->new[reach.end + diagonal]])
      break;
  return reach;
}

static void
pair_along_path (const Search *search, int edits, int diagonal)
{
  for (; edits >= 0; edits--) {
    const Reach *reach = get_reach (search, edits, diagonal);

    for (gint64 i = reach->start - (edits > 0 && reach->move == MOVE_CHANGE); i < reach->end; i++)
      svl_matching_pair (search->matching, search->old[i], search->new[i + diagonal]);
    diagonal += origins[reach->move];
  }
}

/* Pairs as much as MOST_EDITS allow, and takes it off the lists. */
static void
advance (Search *search)
{
  gint64 furthest = -1; /* The items of both lists that the best path has passed. */
  int best_edits = 0;
  int best = 0;
  gint64 passed;

  for (int edits = 0; edits <= MOST_EDITS && furthest < search->n_old + search->n_new; edits++) {
    for (int diagonal = -edits; diagonal <= edits; diagonal++) {
      Reach reach = extend (search, edits, diagonal);

      *get_reach (search, edits, diagonal) = reach;
      if (reach.end >= 0 && 2 * reach.end + diagonal > furthest) {
        furthest = 2 * reach.end + diagonal;
        best_edits = edits;
        best = diagonal;
      }
    }
  }

  pair_along_path (search, best_edits, best);
  passed = get_reach (search, best_edits, best)->end;
  search->old += passed;
  search->n_old -= passed;
  search->new += passed + best;
  search->n_new -= passed + best;
}

void
svl_match_by_distance (SvlMatching *matching,
                       const SvlNode *const lists[2],
                       const guint32 lengths[2])
{
  gsize n_rows = MIN (MAX (lengths[SVL_OLD], lengths[SVL_NEW]), MOST_EDITS) + 1;
  g_autofree Reach *reaches = g_new (Reach, n_rows * n_rows);
  Search search = {
    matching, lists[SVL_OLD], lists[SVL_NEW], lengths[SVL_OLD], lengths[SVL_NEW], reaches,
  };

  while (search.n_old > 0 && search.n_new > 0)
    advance (&search);
}
