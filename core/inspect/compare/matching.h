/* Decides which node of one save is which in the other. */

#pragma once

#include "inspect/compare/comparison.h"
#include "inspect/digests/digests.h"

/* The arrays are indexed by node. */
typedef struct {
  SvlReferences *references;
  SvlDocument *document;
  guint8 *roles;    /* An entity that is matched by its id is SVL_ROLE_UNORDERED. */
  guint64 *digests; /* Only while matching. */
  SvlNode *partners;
} SvlMatchSide;

typedef struct {
  SvlMatchSide sides[2];
  SvlName *new_names; /* For each name of the old save, its id in the new one, or SVL_NO_INDEX. */
} SvlMatching;

/* Fills @matching, which is to be cleared even if this fails. */
gboolean svl_matching_init (SvlMatching *matching,
                            SvlReferences *old,
                            SvlReferences *new,
                            const char *const *ignored,
                            const SvlProgress *progress,
                            GError **error);
void svl_matching_clear (SvlMatching *matching);

const SvlMatching *svl_comparison_get_matching (const SvlComparison *comparison);

static inline void
svl_matching_pair (SvlMatching *matching, SvlNode old, SvlNode new)
{
  matching->sides[SVL_OLD].partners[old] = new;
  matching->sides[SVL_NEW].partners[new] = old;
}

/* Whether two partners are so unlike, as an array and a string are, that one replaces the other
 * whole. Their children are then not matched. */
gboolean svl_matching_is_replaced (const SvlMatching *matching, SvlNode old, SvlNode new);

/* Whether two partners differ in parent or in name. */
gboolean svl_matching_is_moved (const SvlMatching *matching, SvlNode old, SvlNode new);

/* Pairs the entities, and gives them and their unstable ids and references their roles. */
void svl_match_entities (SvlMatching *matching);

/* Pairs the items of two lists in order, in time that grows in step with their length. @lists and
 * @lengths are indexed by SvlSide. */
void svl_match_items (SvlMatching *matching,
                      const SvlNode *const lists[2],
                      const guint32 lengths[2]);

/* The same, with the fewest changes among items that are equal or not. */
void svl_match_by_distance (SvlMatching *matching,
                            const SvlNode *const lists[2],
                            const guint32 lengths[2]);
