/* Pairs the items of two lists that have no ids. As in a patience diff, items that can be told
 * from all others become anchors, and the stretches between anchors are matched on their own:
 * first by whole items, then by the items' fields, and last by edit distance. */

#include "inspect/compare/matching.h"

typedef enum {
  BY_ITEM,
  BY_FIELD,
  BY_DISTANCE,
} Stage;

/* Arrays are indexed by SvlSide. */
typedef struct {
  const SvlNode *items[2];
  guint32 lengths[2];
} Stretch;

typedef struct {
  guint32 at[2];
} Anchor;

static gboolean
are_equal (const SvlMatching *matching, SvlNode old, SvlNode new)
{
  return matching->sides[SVL_OLD].digests[old] == matching->sides[SVL_NEW].digests[new];
}

/* Pairs the equal items at both ends, and takes them off @stretch. */
static void
trim (SvlMatching *matching, Stretch *stretch)
{
  const SvlNode **items = stretch->items;
  guint32 *lengths = stretch->lengths;

  for (; lengths[0] && lengths[1] && are_equal (matching, *items[0], *items[1]);
       lengths[0]--, lengths[1]--)
    svl_matching_pair (matching, *items[0]++, *items[1]++);

  while (lengths[0] && lengths[1] &&
         are_equal (matching, items[0][lengths[0] - 1], items[1][lengths[1] - 1]))
    svl_matching_pair (matching, items[0][--lengths[0]], items[1][--lengths[1]]);
}

/* The marks of an item are the nodes that may tell it from others: itself, or its children. */
static SvlNode
get_first_mark (const SvlDocument *document, Stage stage, SvlNode item)
{
  return stage == BY_ITEM ? item : svl_node_get_first_child (document, item);
}

#define FOREACH_MARK(mark, document, stage, item)                                                  \
  for (SvlNode mark = get_first_mark (document, stage, item); (mark) != SVL_NO_NODE;               \
       (mark) = (stage) == BY_ITEM ? SVL_NO_NODE : svl_node_get_next_sibling (document, mark))

static void
count_marks (const SvlMatching *matching,
             const Stretch *stretch,
             Stage stage,
             SvlDigestTable *table)
{
  gsize n_marks = 0;

  for (SvlSide side = SVL_OLD; side <= SVL_NEW; side++) {
    for (guint32 i = 0; i < stretch->lengths[side]; i++) {
      FOREACH_MARK (mark, matching->sides[side].document, stage, stretch->items[side][i])
      {
        n_marks++;
      }
    }
  }
  svl_digest_table_reset (table, n_marks);

  for (SvlSide side = SVL_OLD; side <= SVL_NEW; side++) {
    for (guint32 i = 0; i < stretch->lengths[side]; i++) {
      FOREACH_MARK (mark, matching->sides[side].document, stage, stretch->items[side][i])
      {
        SvlDigestSlot *slot = svl_digest_table_find (table, matching->sides[side].digests[mark]);

        slot->counts[side]++;
        slot->items[side] = i;
      }
    }
  }
}

/* For each old item, the new one that most of its unique marks point to (by a majority vote). */
static GArray *
find_candidates (const SvlMatching *matching, const Stretch *stretch, Stage stage)
{
  const SvlMatchSide *old = &matching->sides[SVL_OLD];
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Anchor));
  g_auto (SvlDigestTable) table = { 0 };

  count_marks (matching, stretch, stage, &table);
  for (guint32 i = 0; i < stretch->lengths[SVL_OLD]; i++) {
    Anchor anchor = { { i } };
    int lead = 0;

    FOREACH_MARK (mark, old->document, stage, stretch->items[SVL_OLD][i])
    {
      const SvlDigestSlot *slot = svl_digest_table_find (&table, old->digests[mark]);

      if (slot->counts[SVL_OLD] != 1 || slot->counts[SVL_NEW] != 1)
        continue;
      if (lead == 0)
        anchor.at[SVL_NEW] = slot->items[SVL_NEW];
      lead += anchor.at[SVL_NEW] == slot->items[SVL_NEW] ? 1 : -1;
    }
    if (lead > 0)
      g_array_append_val (candidates, anchor);
  }
  return candidates;
}

/* The longest run of @candidates that is in order in both lists. */
static GArray *
keep_in_order (const GArray *candidates)
{
  const Anchor *all = (const Anchor *) candidates->data;
  g_autofree guint32 *tails = g_new (guint32, candidates->len);
  g_autofree guint32 *previous = g_new (guint32, candidates->len);
  GArray *anchors = g_array_new (FALSE, FALSE, sizeof (Anchor));
  guint32 length = 0;

  for (guint32 i = 0; i < candidates->len; i++) {
    guint32 low = 0;

    for (guint32 high = length; low < high;) {
      guint32 middle = low + (high - low) / 2;

      if (all[tails[middle]].at[SVL_NEW] < all[i].at[SVL_NEW])
        low = middle + 1;
      else
        high = middle;
    }
    previous[i] = low > 0 ? tails[low - 1] : 0;
    tails[low] = i;
    length = MAX (length, low + 1);
  }

  g_array_set_size (anchors, length);
  for (guint32 i = length > 0 ? tails[length - 1] : 0; length > 0; i = previous[i])
    g_array_index (anchors, Anchor, --length) = all[i];
  return anchors;
}

/* What lies before anchor @index, or after the last one if that is their number. */
static Stretch
get_gap (const Stretch *stretch, const GArray *anchors, guint index)
{
  Stretch gap;

  for (SvlSide side = SVL_OLD; side <= SVL_NEW; side++) {
    guint32 start = index > 0 ? g_array_index (anchors, Anchor, index - 1).at[side] + 1 : 0;
    guint32 end = index < anchors->len ? g_array_index (anchors, Anchor, index).at[side]
                                       : stretch->lengths[side];

    gap.items[side] = stretch->items[side] + start;
    gap.lengths[side] = end - start;
  }
  return gap;
}

/* An unpaired item costs 1, and so does a changed value. Two containers with nothing in common cost
 * as much as removing one and adding the other. */
static double
measure_pair (const SvlMatching *matching, SvlNode old, SvlNode new)
{
  const SvlDocument *old_document = matching->sides[SVL_OLD].document;
  const SvlDocument *new_document = matching->sides[SVL_NEW].document;
  double n_children = 0;
  double n_unequal = 0;

  if (are_equal (matching, old, new))
    return 0;

  old = svl_node_get_first_child (old_document, old);
  new = svl_node_get_first_child (new_document, new);
  while (old != SVL_NO_NODE && new != SVL_NO_NODE) {
    n_children++;
    n_unequal += !are_equal (matching, old, new);
    old = svl_node_get_next_sibling (old_document, old);
    new = svl_node_get_next_sibling (new_document, new);
  }
  return n_unequal > 0 ? 2 * n_unequal / n_children : 1;
}

/* The cost of pairing the items just as they come. */
static double
measure_stretch (const SvlMatching *matching, const Stretch *stretch)
{
  guint32 shorter = MIN (stretch->lengths[SVL_OLD], stretch->lengths[SVL_NEW]);
  double cost = MAX (stretch->lengths[SVL_OLD], stretch->lengths[SVL_NEW]) - shorter;

  for (guint32 i = 0; i < shorter; i++)
    cost += measure_pair (matching, stretch->items[SVL_OLD][i], stretch->items[SVL_NEW][i]);
  return cost;
}

/* Values can be equal by chance, as in a grid of heights that all changed. Anchors like those
 * would only shift the lists against each other. */
static gboolean
anchors_help (const SvlMatching *matching, const Stretch *stretch, const GArray *anchors)
{
  double cost = 0;

  for (guint i = 0; i <= anchors->len; i++) {
    Stretch gap = get_gap (stretch, anchors, i);

    /* The anchor after the gap counts too. */
    if (i < anchors->len)
      cost += measure_pair (matching, gap.items[SVL_OLD][gap.lengths[SVL_OLD]],
                            gap.items[SVL_NEW][gap.lengths[SVL_NEW]]);
    cost += measure_stretch (matching, &gap);
  }
  return cost <= measure_stretch (matching, stretch) + 1e-6;
}

/* Recurses once for each stage. */
static void
match_stretch (SvlMatching *matching, Stretch stretch, Stage stage)
{
  g_autoptr (GArray) candidates = NULL;
  g_autoptr (GArray) anchors = NULL;

  trim (matching, &stretch);
  if (stretch.lengths[SVL_OLD] == 0 || stretch.lengths[SVL_NEW] == 0)
    return;
  if (stretch.lengths[SVL_OLD] == 1 && stretch.lengths[SVL_NEW] == 1) {
    svl_matching_pair (matching, *stretch.items[SVL_OLD], *stretch.items[SVL_NEW]);
    return;
  }
  if (stage == BY_DISTANCE) {
    svl_match_by_distance (matching, stretch.items, stretch.lengths);
    return;
  }

  candidates = find_candidates (matching, &stretch, stage);
  anchors = keep_in_order (candidates);
  if (!anchors_help (matching, &stretch, anchors))
    g_array_set_size (anchors, 0);

  for (guint i = 0; i <= anchors->len; i++) {
    Stretch gap = get_gap (&stretch, anchors, i);

    match_stretch (matching, gap, stage + 1);
    if (i < anchors->len)
      svl_matching_pair (matching, gap.items[SVL_OLD][gap.lengths[SVL_OLD]],
                         gap.items[SVL_NEW][gap.lengths[SVL_NEW]]);
  }
}

void
svl_match_items (SvlMatching *matching, const SvlNode *const lists[2], const guint32 lengths[2])
{
  match_stretch (matching, (Stretch){ { lists[0], lists[1] }, { lengths[0], lengths[1] } },
                 BY_ITEM);
}
